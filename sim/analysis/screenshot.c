/* The picture of a frame: planes in blues, sprites in yellow, and collisions in magenta and purple.
 */
#include "analysis/pictures.h"

#include <string.h>

#include "util/font.h"
#include "util/image.h"

enum {
    INK_PAPER,
    INK_TEXT,
    INK_BORDER,
    INK_SPRITE,
    INK_SPRITE_HIT,
    INK_MARK,
    SHADES = 16,
    INK_PLANES = SHADES, /* each of these is a range of shades */
    INK_PLAYFIELD_HIT = 2 * SHADES,
};

enum {
    PLAYFIELD_HIT = 0x0001, /* in CLXDAT */
    SPRITE_HITS = 0x7ffe,
    DOTS = 2 * BLITREF_LINE_END_X,
    FIRST_DOT = 2 * 64, /* nothing is shown further left */

    /* In pixels of the image. A dot is one wide and two high, and ZOOM times that when enlarged. */
    MARGIN = 16,
    SCALE = 2,
    TEXT_LINE = (FONT_HEIGHT + 5) * SCALE,
    LETTER = FONT_ADVANCE * SCALE,
    LEFT = MARGIN + 4 * LETTER,
    TOP = MARGIN + 3 * TEXT_LINE,
    ZOOM = 5,
    ZOOM_DOTS = 66,
    ZOOM_LINES = 33,
    PANEL_LEFT = LEFT + DOTS - FIRST_DOT + MARGIN,
    WIDTH = PANEL_LEFT + ZOOM * ZOOM_DOTS + MARGIN,
    HEIGHT = TOP + 2 * BLITREF_SHOWN_LINES + MARGIN,
};

typedef struct {
    int32_t line, dot; /* the line is -1 if there is no such place */
} Spot;

static void mix_inks(Colour *palette)
{
    palette[INK_PAPER] = (Colour){16, 18, 24};
    palette[INK_TEXT] = (Colour){225, 228, 235};
    palette[INK_BORDER] = (Colour){44, 46, 54};
    palette[INK_SPRITE] = (Colour){0xff, 0xee, 0x88};
    palette[INK_SPRITE_HIT] = (Colour){0xff, 0x44, 0xff};
    palette[INK_MARK] = (Colour){255, 255, 255};
    for (int shade = 0; shade < SHADES; shade++) {
        /* Few planes give only the low numbers, so neighbours get shades far apart. */
        const uint8_t light = (uint8_t)(shade * 7 % SHADES * 8);
        palette[INK_PLANES + shade] =
            (Colour){light, (uint8_t)(light * 3 / 2), (uint8_t)(light * 2)};
        palette[INK_PLAYFIELD_HIT + shade] =
            (Colour){(uint8_t)(60 + light * 3 / 4), (uint8_t)(light / 2), (uint8_t)(70 + light)};
    }
}

static uint8_t ink_at(const BlitrefCanvas *canvas, int32_t line, int32_t x)
{
    if (line < 0 || line >= BLITREF_SHOWN_LINES || x < 0 || x >= DOTS) {
        return INK_PAPER;
    }
    const BlitrefDot dot = canvas->dots[line][x];
    const int shade = dot.planes == 0 ? 0 : 1 + (dot.planes - 1) % (SHADES - 1);
    if ((dot.hits & SPRITE_HITS) != 0) {
        return INK_SPRITE_HIT;
    }
    if (dot.sprites != 0) {
        return INK_SPRITE;
    }
    if ((dot.flags & (BLITREF_DOT_WINDOW | BLITREF_DOT_COMPARED)) == 0) {
        return INK_BORDER;
    }
    return (uint8_t)((dot.hits != 0 ? INK_PLAYFIELD_HIT : INK_PLANES) + shade);
}

/* The first dot that sets one of these bits of CLXDAT, or shows one of these bits of sprites. */
static Spot find_first(const BlitrefCanvas *canvas, uint16_t hits, uint16_t sprites)
{
    for (int32_t line = 0; line < BLITREF_SHOWN_LINES; line++) {
        for (int32_t x = 0; x < DOTS; x++) {
            const BlitrefDot dot = canvas->dots[line][x];
            if ((dot.hits & hits) != 0 || (dot.sprites & sprites) != 0) {
                return (Spot){line, x};
            }
        }
    }
    return (Spot){-1, 0};
}

/* What deserves a closer look, and its caption. */
static Spot choose_spot(const BlitrefCanvas *canvas, const Failure *failure, const char **caption)
{
    /* For each bit of CLXDAT, the first pair of sprites that it speaks of, as in BlitrefDot. */
    static const uint16_t pairs[BLITREF_CLXDAT_BITS] = {
        0, 0xf, 0xf0, 0xf00, 0xf000, 0xf, 0xf0, 0xf00, 0xf000, 0xf, 0xf, 0xf, 0xf0, 0xf0, 0xf00};
    const uint16_t missing = failure != NULL ? failure->origin.missing_clxdat : 0;
    const int extra =
        failure != NULL ? g_bit_nth_lsf(failure->origin.wrong_clxdat & SPRITE_HITS, -1) : -1;
    const struct {
        uint16_t hits, sprites;
        const char *caption;
    } choices[] = {
        {missing, 0, "the hit that was missed"},
        {0, extra >= 0 ? pairs[extra] : 0, "sprite of the false hit"},
        {SPRITE_HITS, 0, "first hit of a sprite"},
        {PLAYFIELD_HIT, 0, "first hit"},
        {0, UINT16_MAX, "first pixel of a sprite"},
    };
    Spot spot = {-1, 0};
    for (size_t i = 0; spot.line < 0 && i < G_N_ELEMENTS(choices); i++) {
        spot = find_first(canvas, choices[i].hits, choices[i].sprites);
        *caption = choices[i].caption;
    }
    return spot;
}

static void draw_box(Image *image, int32_t x, int32_t y, int32_t width, int32_t height)
{
    image_fill(image, x - 2, y - 2, width + 4, 2, INK_MARK);
    image_fill(image, x - 2, y + height, width + 4, 2, INK_MARK);
    image_fill(image, x - 2, y, 2, height, INK_MARK);
    image_fill(image, x + width, y, 2, height, INK_MARK);
}

static void draw_frame(Image *image, const BlitrefCanvas *canvas)
{
    char label[16];
    for (int32_t line = 0; line < BLITREF_SHOWN_LINES; line++) {
        for (int32_t x = FIRST_DOT; x < DOTS; x++) {
            image_fill(image, LEFT + x - FIRST_DOT, TOP + 2 * line, 1, 2, ink_at(canvas, line, x));
        }
        if (line % 32 == 0) {
            g_snprintf(label, sizeof label, "%3d", line);
            font_draw(image, MARGIN, TOP + 2 * line - FONT_HEIGHT, SCALE, INK_TEXT, label);
            image_fill(image, LEFT - 6, TOP + 2 * line, 6, 1, INK_TEXT);
        }
    }
    for (int32_t x = FIRST_DOT; x < DOTS - 4 * LETTER; x += 2 * 64) {
        g_snprintf(label, sizeof label, "x %d", x / 2);
        font_draw(image, LEFT + x - FIRST_DOT + 4, TOP - TEXT_LINE + 4, SCALE, INK_TEXT, label);
        image_fill(image, LEFT + x - FIRST_DOT, TOP - 8, 1, 8, INK_TEXT);
    }
}

static void draw_close_up(Image *image, const BlitrefCanvas *canvas, Spot spot, const char *caption)
{
    const Spot corner = {spot.line - ZOOM_LINES / 2, (spot.dot & ~1) + 1 - ZOOM_DOTS / 2};
    for (int32_t y = 0; y < ZOOM_LINES; y++) {
        for (int32_t x = 0; x < ZOOM_DOTS; x++) {
            image_fill(image, PANEL_LEFT + ZOOM * x, TOP + 2 * ZOOM * y, ZOOM, 2 * ZOOM,
                       ink_at(canvas, corner.line + y, corner.dot + x));
        }
    }
    draw_box(image, PANEL_LEFT + ZOOM * (ZOOM_DOTS / 2 - 1), TOP + ZOOM * (ZOOM_LINES - 1),
             2 * ZOOM, 2 * ZOOM);
    draw_box(image, LEFT + corner.dot - FIRST_DOT, TOP + 2 * corner.line, ZOOM_DOTS,
             2 * ZOOM_LINES);
    g_autofree char *place = g_strdup_printf("line %d, x %d", spot.line, spot.dot / 2);
    const int32_t below = TOP + 2 * ZOOM * ZOOM_LINES + MARGIN;
    font_draw(image, PANEL_LEFT, below, SCALE, INK_MARK, caption);
    font_draw(image, PANEL_LEFT, below + TEXT_LINE, SCALE, INK_MARK, place);
}

static void draw_legend(Image *image)
{
    static const struct {
        uint8_t ink;
        const char *meaning;
    } keys[] = {
        {INK_SPRITE_HIT, "a sprite collides"},
        {INK_PLAYFIELD_HIT + 1, "odd and even planes do"},
        {INK_SPRITE, "sprites"},
        {INK_PLANES + 1, "planes"},
        {INK_BORDER, "border"},
    };
    int32_t y = HEIGHT - MARGIN - (int32_t)G_N_ELEMENTS(keys) * TEXT_LINE;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++, y += TEXT_LINE) {
        image_fill(image, PANEL_LEFT, y, FONT_HEIGHT * SCALE, FONT_HEIGHT * SCALE, keys[i].ink);
        font_draw(image, PANEL_LEFT + TEXT_LINE, y, SCALE, INK_TEXT, keys[i].meaning);
    }
}

/* On two lines if it must be, broken at a space. */
static void draw_title(Image *image, const char *title)
{
    const size_t fits = (WIDTH - 2 * MARGIN) / LETTER;
    const char *space = strlen(title) > fits ? memrchr(title, ' ', fits) : NULL;
    g_autofree char *first = g_strndup(title, space != NULL ? (size_t)(space - title) : fits);
    font_draw(image, MARGIN, MARGIN, SCALE, INK_TEXT, first);
    font_draw(image, MARGIN, MARGIN + TEXT_LINE, SCALE, INK_TEXT, space != NULL ? space + 1 : "");
}

bool screenshot_save_png(const char *path, const BlitrefCanvas *canvas, const Failure *failure,
                         GString *error)
{
    Image image = image_make(WIDTH, HEIGHT);
    mix_inks(image.palette);
    draw_title(&image, failure != NULL ? failure->message
                                       : "the last frame, as the collision logic sees it");
    draw_frame(&image, canvas);
    draw_legend(&image);
    const char *caption = NULL;
    const Spot spot = choose_spot(canvas, failure, &caption);
    if (spot.line >= 0) {
        draw_close_up(&image, canvas, spot, caption);
    }
    const bool saved = image_save_png(path, &image, error);
    image_free(&image);
    return saved;
}

bool case_needs_canvas(const Case *test)
{
    for (size_t i = 0; i < test->count; i++) {
        if (test->statements[i].kind == STATEMENT_SCREENSHOT) {
            return true;
        }
    }
    return false;
}
