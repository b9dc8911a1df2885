/* Draws the figures of docs/techniques.md from the games' graphics: main_figures FOLDER. */
#include <stdio.h>
#include <string.h>

#include "demo/game.h"
#include "demo/maze.h"
#include "demo/shooter.h"
#include "util/font.h"

enum {
    WIDTH = 200,
    HEIGHT = 64,
    SCALE = 3,
    CAPTION_Y = HEIGHT - FONT_HEIGHT - 2,
    THIRD = WIDTH / 3,
};

/* After the 16 colours of the maze. */
enum {
    PAPER = 16,
    GRID,
    INK,
    FIRST,
    SECOND,
    OVERLAP,
    FOURTH
};

static const Colour inks[] = {{0x11, 0x11, 0x22}, {0x44, 0x44, 0x66}, {0xdd, 0xdd, 0xee},
                              {0x44, 0x88, 0xcc}, {0xff, 0xcc, 0x55}, {0xff, 0x22, 0x44},
                              {0x66, 0xcc, 0x66}};

typedef struct {
    Engine engine;
    Canvas page;
} Sheet;

static void caption(Sheet *sheet, int32_t middle, int32_t y, const char *text)
{
    Image image = canvas_image(&sheet->page);
    font_draw(&image, middle - (int32_t)strlen(text) * FONT_ADVANCE / 2, y, 1, INK, text);
}

static void outline(Sheet *sheet, BlitrefBox box)
{
    canvas_fill(&sheet->page, (BlitrefBox){box.x - 1, box.y - 1, box.width + 2, box.height + 2},
                GRID);
    canvas_fill(&sheet->page, box, PAPER);
}

/* Draws what is solid in one colour, and in red where it meets something drawn in FIRST. */
static void stamp(Sheet *sheet, Solid solid, uint8_t colour)
{
    for (int32_t y = 0; y < solid.canvas->height; y++) {
        for (int32_t x = 0; x < solid.canvas->width; x++) {
            const bool meets = canvas_get(&sheet->page, solid.x + x, solid.y + y) == FIRST;
            if (canvas_get(solid.canvas, x, y) & solid.bits) {
                canvas_set(&sheet->page, solid.x + x, solid.y + y, meets ? OVERLAP : colour);
            }
        }
    }
}

static void put(Sheet *sheet, const Drawing *drawing, uint8_t bits, int32_t x, int32_t y,
                uint8_t colour)
{
    const Canvas art = art_draw(&sheet->engine, drawing);
    stamp(sheet, (Solid){&art, bits, x, y}, colour);
}

static void mask_against_plane(Sheet *sheet)
{
    for (int32_t hit = 0; hit <= 1; hit++) {
        const int32_t x = 26 + hit * WIDTH / 2;
        outline(sheet, (BlitrefBox){x, 16, 32, 16});
        canvas_fill(&sheet->page, (BlitrefBox){x + 16, 16, 1, 16}, GRID);
        canvas_fill(&sheet->page, (BlitrefBox){x + 23, 4, 24, 44}, FIRST);
        put(sheet, &maze_helicopter, CANVAS_ANY_COLOUR, x + 5 + 5 * hit, 16, SECOND);
        caption(sheet, x + 24, CAPTION_Y, hit ? "ASH 10: BZERO 0" : "ASH 5: BZERO 1");
    }
}

static void interleaved_planes(Sheet *sheet)
{
    enum {
        ROWS = 6,
        DEPTH = 4
    };
    static const uint8_t planes[DEPTH] = {FIRST, FOURTH, SECOND, OVERLAP};
    for (int32_t i = 0; i < ROWS * DEPTH; i++) {
        canvas_fill(&sheet->page, (BlitrefBox){20, 4 + 2 * i, 60, 1}, planes[i / ROWS]);
        canvas_fill(&sheet->page, (BlitrefBox){120, 4 + 2 * i, 60, 1}, planes[i % DEPTH]);
    }
    caption(sheet, 50, CAPTION_Y, "planar");
    caption(sheet, 150, CAPTION_Y, "interleaved");
}

static void bob_against_bob(Sheet *sheet)
{
    static const char *const captions[] = {"no blit", "BZERO 1", "BZERO 0"};
    static const int32_t places[][2] = {{34, 2}, {8, 6}, {26, 19}};
    for (int32_t i = 0; i < 3; i++) {
        const int32_t x = 10 + i * THIRD;
        outline(sheet, (BlitrefBox){x, 3, 48, 48});
        outline(sheet, (BlitrefBox){x + 16, 3 + 16, 16, 16});
        put(sheet, &maze_helicopter, CANVAS_ANY_COLOUR, x + 16, 3 + 16, FIRST);
        put(sheet, &maze_enemies[3][0], CANVAS_ANY_COLOUR, x + places[i][0], 3 + places[i][1],
            SECOND);
        caption(sheet, x + 24, CAPTION_Y, captions[i]);
    }
}

static void one_against_many(Sheet *sheet)
{
    static const int32_t places[][2] = {{14, 18}, {73, 13}, {103, 25}, {166, 18}};
    put(sheet, &maze_helicopter, CANVAS_ANY_COLOUR, 92, 22, FIRST);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        put(sheet, &maze_enemies[i][0], CANVAS_ANY_COLOUR, places[i][0], places[i][1], SECOND);
    }
    caption(sheet, 24, CAPTION_Y, "0: far");
    caption(sheet, 76, 3, "1: miss");
    caption(sheet, 114, CAPTION_Y, "2: hit");
    caption(sheet, 168, 3, "3: unasked");
}

static void generous_mask(Sheet *sheet)
{
    static const char *const captions[] = {"picture", "exact", "trimmed"};
    const Canvas art = art_draw(&sheet->engine, &maze_helicopter);
    Canvas solid = engine_canvas(&sheet->engine, art.width, art.height);
    canvas_paint(&sheet->page, &art, 8, 26, 20);
    for (int32_t i = 0; i < 3; i++) {
        if (i > 0) {
            canvas_silhouette(&solid, &art, CANVAS_ANY_COLOUR, i - 1);
            stamp(sheet, (Solid){&art, CANVAS_ANY_COLOUR, 26 + i * THIRD, 20}, GRID);
            stamp(sheet, (Solid){&solid, 1, 26 + i * THIRD, 20}, SECOND);
        }
        caption(sheet, 34 + i * THIRD, CAPTION_Y, captions[i]);
    }
}

static void boxes(Sheet *sheet)
{
    const Canvas mite = art_draw(&sheet->engine, &shooter_aliens[ALIEN_MITE]);
    outline(sheet, (BlitrefBox){34, 14, 32, 24});
    outline(sheet, (BlitrefBox){143, 20, mite.width, mite.height});
    for (int32_t x = 0; x < WIDTH; x += WIDTH / 2) {
        stamp(sheet, (Solid){&mite, SOLID_COLOURS, x + 43, 20}, FIRST);
        put(sheet, &shooter_missiles[WEAPON_NORMAL], CANVAS_ANY_COLOUR, x + 29, 15, SECOND);
    }
    caption(sheet, 50, CAPTION_Y, "32 x 24: hit");
    caption(sheet, 150, CAPTION_Y, "own box: miss");
}

static void bzero_then_boxes(Sheet *sheet)
{
    for (int32_t hit = 0; hit <= 1; hit++) {
        const int32_t x = 36 + hit * WIDTH / 2;
        outline(sheet, (BlitrefBox){x, 14, 32, 24});
        put(sheet, &shooter_aliens[ALIEN_MANTA], SOLID_COLOURS, x, 14, FIRST);
        put(sheet, &shooter_missiles[WEAPON_NORMAL], CANVAS_ANY_COLOUR, x - 4 + 8 * hit, 16,
            SECOND);
        caption(sheet, x + 14, CAPTION_Y, hit ? "BZERO 0: search" : "BZERO 1: done");
    }
}

static bool save(const Sheet *sheet, const char *folder, const char *name)
{
    Image image = canvas_enlarge(&sheet->page, SCALE);
    picture_palette(&(Picture){.scene = &(Scene){.palette = maze_palette}}, image.palette);
    memcpy(&image.palette[PAPER], inks, sizeof inks);
    g_autofree char *path = g_strdup_printf("%s/technique-%s.png", folder, name);
    g_autoptr(GString) error = g_string_new(NULL);
    const bool saved = image_save_png(path, &image, error);
    if (!saved) {
        fprintf(stderr, "%s\n", error->str);
    }
    image_free(&image);
    return saved;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*draw)(Sheet *);
    } figures[] = {{"01", mask_against_plane}, {"03", interleaved_planes}, {"04", bob_against_bob},
                   {"05", one_against_many},   {"06", generous_mask},      {"09", boxes},
                   {"10", bzero_then_boxes}};
    if (argc != 2) {
        fputs("usage: main_figures FOLDER\n", stderr);
        return STATUS_ERROR;
    }
    /* The engine has no chip: it only owns the canvases. */
    Sheet sheet = {.engine.owned = g_ptr_array_new_with_free_func(g_free)};
    sheet.page = engine_canvas(&sheet.engine, WIDTH, HEIGHT);
    bool saved = true;
    for (size_t i = 0; i < G_N_ELEMENTS(figures) && saved; i++) {
        canvas_fill(&sheet.page, (BlitrefBox){0, 0, WIDTH, HEIGHT}, PAPER);
        figures[i].draw(&sheet);
        saved = save(&sheet, argv[1], figures[i].name);
    }
    engine_close(&sheet.engine);
    return saved ? STATUS_PASSED : STATUS_ERROR;
}
