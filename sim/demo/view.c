#include "demo/game.h"

#include "util/font.h"

/* The palette: the scene's own colours, its sky, and then the inks. */
enum {
    SPRITE_FIRST_COLOUR = 16,
    SKY_FIRST_COLOUR = SCENE_COLOURS,
    FIRST_INK = SKY_FIRST_COLOUR + SCENE_SKY_BANDS,

    LEGEND_COLUMNS = 3,
    LEGEND_ROW_HEIGHT = FONT_HEIGHT + 3,
    LEGEND_MARGIN = 3,
    MARK_SIZE = 15,
};

/* An ink means the same in every view of both games. */
typedef enum {
    INK_BZERO_HIT,
    INK_CLXDAT_HIT,
    INK_MASK,
    INK_ENEMY,
    INK_WALL,
    INK_SPRITE,
    INK_OWN_BOX,
    INK_ONE_SIZE_BOX,
    INK_PAPER,
    INK_TEXT,
    INKS,
} Ink;

typedef enum {
    FIGURE_SOLID,
    FIGURE_OUTLINE,
    FIGURE_CORNERS,
} Figure;

enum {
    IN_GAME = 1 << VIEW_GAME,
    IN_MASKS = 1 << VIEW_MASKS,
    IN_PLANES = 1 << VIEW_PLANES,
};

static const struct {
    const char *meaning;
    Figure figure;
    uint16_t rgb;
    uint8_t legends; /* the views that use it */
} inks[INKS] = {
    [INK_BZERO_HIT] = {"hit by BZERO", FIGURE_CORNERS, 0xfff, IN_GAME | IN_MASKS | IN_PLANES},
    [INK_CLXDAT_HIT] = {"hit by CLXDAT", FIGURE_CORNERS, 0xf4f, IN_GAME | IN_MASKS | IN_PLANES},
    [INK_MASK] = {"tested mask", FIGURE_SOLID, 0x6e6, IN_MASKS | IN_PLANES},
    [INK_ENEMY] = {"enemy", FIGURE_SOLID, 0xc73, IN_MASKS | IN_PLANES},
    [INK_WALL] = {"wall or rock", FIGURE_SOLID, 0x48c, IN_PLANES},
    [INK_SPRITE] = {"sprite", FIGURE_SOLID, 0xfe8, IN_PLANES},
    [INK_OWN_BOX] = {"own box", FIGURE_OUTLINE, 0x4ff, IN_MASKS},
    [INK_ONE_SIZE_BOX] = {"one-size box", FIGURE_OUTLINE, 0x888, IN_MASKS},
    [INK_PAPER] = {.rgb = 0x000},
    [INK_TEXT] = {.rgb = 0xccc},
};

static uint8_t colour_of(Ink ink)
{
    return (uint8_t)(FIRST_INK + ink);
}

/* `step` is what each of the 16 levels of a $RGB adds. */
static Colour widen(uint16_t rgb, int step)
{
    return (Colour){(uint8_t)((rgb >> 8 & 0xf) * step), (uint8_t)((rgb >> 4 & 0xf) * step),
                    (uint8_t)((rgb & 0xf) * step)};
}

void picture_palette(const Picture *picture, Colour palette[VIEW_COLOURS])
{
    enum {
        FULL = 0x11,
        DIMMED = 0x09,
    };
    const Scene *scene = picture->scene;
    const int step = picture->view == VIEW_MASKS ? DIMMED : FULL;
    for (size_t i = 0; i < SCENE_COLOURS; i++) {
        palette[i] = widen(scene->palette[i], step);
    }
    for (size_t band = 0; band < SCENE_SKY_BANDS; band++) {
        palette[SKY_FIRST_COLOUR + band] =
            widen(scene->sky ? scene->sky[band] : scene->palette[0], step);
    }
    for (Ink ink = 0; ink < INKS; ink++) {
        palette[colour_of(ink)] = widen(inks[ink].rgb, FULL);
    }
}

/* Draws the ink's figure so that it just fills the box. */
static void draw_figure(Canvas *canvas, Ink ink, BlitrefBox box)
{
    const Figure figure = inks[ink].figure;
    for (int32_t y = 0; y < box.height; y++) {
        for (int32_t x = 0; x < box.width; x++) {
            const int32_t inset_x = MIN(x, box.width - 1 - x);
            const int32_t inset_y = MIN(y, box.height - 1 - y);
            const bool on_edge = MIN(inset_x, inset_y) == 0;
            const bool near_corner = MAX(inset_x, inset_y) <= box.width / 4;
            if (figure == FIGURE_SOLID || (on_edge && (figure == FIGURE_OUTLINE || near_corner))) {
                canvas_set(canvas, box.x + x, box.y + y, colour_of(ink));
            }
        }
    }
}

static bool in_legend(View view, Ink ink)
{
    return (inks[ink].legends >> view & 1) != 0;
}

static void draw_legend(Picture *picture)
{
    Image image = canvas_image(&picture->canvas);
    const int32_t column_width = picture->canvas.width / LEGEND_COLUMNS;
    int32_t entry = 0;
    for (Ink ink = 0; ink < INKS; ink++) {
        if (in_legend(picture->view, ink)) {
            const int32_t x = LEGEND_MARGIN + entry % LEGEND_COLUMNS * column_width;
            const int32_t y =
                picture->scene->height + LEGEND_MARGIN + entry / LEGEND_COLUMNS * LEGEND_ROW_HEIGHT;
            draw_figure(&picture->canvas, ink, (BlitrefBox){x, y, FONT_HEIGHT, FONT_HEIGHT});
            font_draw(&image, x + LEGEND_ROW_HEIGHT, y, 1, colour_of(INK_TEXT), inks[ink].meaning);
            entry++;
        }
    }
}

Picture picture_new(Engine *engine, const Scene *scene, View view)
{
    int32_t entries = 0;
    for (Ink ink = 0; ink < INKS; ink++) {
        entries += in_legend(view, ink);
    }
    const int32_t rows = (entries + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS;
    const int32_t height = scene->height + LEGEND_MARGIN + rows * LEGEND_ROW_HEIGHT;
    Picture picture = {engine, scene, view, engine_canvas(engine, scene->width, height)};
    canvas_fill(&picture.canvas, (BlitrefBox){0, 0, scene->width, height}, colour_of(INK_PAPER));
    draw_legend(&picture);
    return picture;
}

/* Which planes to draw, and how. */
typedef struct {
    uint32_t planes;
    uint8_t colour;
    bool flat; /* every pixel gets `colour`; otherwise it is added to the pixel's own */
} Brush;

static Brush flat_brush(uint32_t planes, Ink ink)
{
    return (Brush){planes, colour_of(ink), true};
}

/* The bitmaps are of one size; the planes of each follow those of the one before. */
static void draw_bitmaps(Picture *picture, const BlitrefBitmap *bitmaps, int32_t count, Brush brush,
                         int32_t left, int32_t top)
{
    const int32_t width = bitmaps->width;
    uint8_t *rows = g_malloc0_n((size_t)count, (size_t)width);
    for (int32_t y = 0; y < bitmaps->height; y++) {
        for (int32_t i = 0; i < count; i++) {
            const uint32_t own = brush.planes >> i * bitmaps->depth & ((1U << bitmaps->depth) - 1);
            engine_require(picture->engine,
                           blitref_bitmap_view(&picture->engine->chip, &bitmaps[i], own, y,
                                               rows + (ptrdiff_t)i * width));
        }
        for (int32_t x = 0; x < width; x++) {
            int32_t colour = 0;
            for (int32_t i = 0; i < count; i++) {
                colour |= rows[i * width + x] << i * bitmaps->depth;
            }
            if (colour != 0) {
                canvas_set(&picture->canvas, left + x, top + y,
                           (uint8_t)(brush.colour + (brush.flat ? 0 : colour)));
            }
        }
    }
    g_free(rows);
}

static void draw_background(Picture *picture)
{
    const Scene *scene = picture->scene;
    const bool planes = picture->view == VIEW_PLANES;
    canvas_fill(&picture->canvas, (BlitrefBox){0, 0, scene->width, scene->height},
                planes ? colour_of(INK_PAPER) : 0);
    for (int32_t band = 0; band < SCENE_SKY_BANDS && !planes; band++) {
        canvas_fill(
            &picture->canvas,
            (BlitrefBox){0, band * SCENE_SKY_BAND_LINES, scene->width, SCENE_SKY_BAND_LINES},
            (uint8_t)(SKY_FIRST_COLOUR + band));
    }
}

static void draw_fields(Picture *picture)
{
    const bool planes = picture->view == VIEW_PLANES;
    for (size_t i = 0; i < SCENE_FIELDS; i++) {
        const Field *field = &picture->scene->fields[i];
        if (field->roles & (planes ? FIELD_WALLS | FIELD_ENEMIES : FIELD_SHOWN)) {
            const Ink ink = field->roles & FIELD_WALLS ? INK_WALL : INK_ENEMY;
            const Brush brush = planes ? flat_brush(layer_solid(field->layer).bits, ink)
                                       : (Brush){UINT32_MAX, field->first_colour, false};
            const int32_t hidden_words = field->scroll / WORD_PIXELS;
            const int32_t left = -(field->scroll % WORD_PIXELS);
            BlitrefBitmap in_view = field->layer->bitmap;
            in_view.address += (uint32_t)hidden_words * WORD_BYTES;
            in_view.width = picture->canvas.width - left;
            draw_bitmaps(picture, &in_view, 1, brush, left, field->top);
        }
    }
}

static void draw_sprites(Picture *picture)
{
    const Scene *scene = picture->scene;
    const Brush brush = picture->view == VIEW_PLANES
                            ? flat_brush(scene->sprite_solid_bits, INK_SPRITE)
                            : (Brush){UINT32_MAX, SPRITE_FIRST_COLOUR, false};
    for (size_t i = 0; i < SCENE_SPRITES && scene->sprites[i]; i++) {
        int32_t x;
        int32_t y;
        sprite_locate(&picture->engine->chip, scene->sprites[i], &x, &y);
        draw_bitmaps(picture, scene->sprites[i]->data, SPRITE_HALVES, brush, x - scene->beam_x,
                     y - scene->beam_y);
    }
}

/* The outline goes just outside the box, so that it hides none of what is in it. */
static void draw_box(Picture *picture, Ink ink, BlitrefBox box, int32_t x, int32_t y)
{
    draw_figure(&picture->canvas, ink,
                (BlitrefBox){x + box.x - 1, y + box.y - 1, box.width + 2, box.height + 2});
}

static void draw_enemies_as_tested(Picture *picture, int32_t scroll)
{
    const Methods *methods = picture->scene->methods;
    for (size_t i = methods->count; i-- > 0;) {
        const BlitrefObject *enemy = &methods->table[i];
        if (enemy->mask) {
            const int32_t x = enemy->x - scroll;
            draw_box(picture, INK_ONE_SIZE_BOX, methods->list[i].box, x, enemy->y);
            draw_bitmaps(picture, enemy->mask, 1, flat_brush(1, INK_ENEMY), x, enemy->y);
            draw_box(picture, INK_OWN_BOX, enemy->box, x, enemy->y);
        }
    }
}

static void draw_tests(Picture *picture)
{
    const Scene *scene = picture->scene;
    for (size_t i = 0; i < SCENE_FIELDS && picture->view == VIEW_MASKS; i++) {
        if (scene->fields[i].roles & FIELD_ENEMIES) {
            draw_enemies_as_tested(picture, scene->fields[i].scroll);
        }
    }
    for (size_t i = 0; i < SCENE_MASKS; i++) {
        const Body body = scene->masks[i];
        if (body.shape) {
            draw_bitmaps(picture, &body.shape->mask, 1, flat_brush(1, INK_MASK), body.x, body.y);
        }
    }
}

void picture_draw(Picture *picture)
{
    Picture above_legend = *picture;
    above_legend.canvas.height = picture->scene->height;
    draw_background(&above_legend);
    draw_fields(&above_legend);
    draw_sprites(&above_legend);
    if (picture->view != VIEW_GAME) {
        draw_tests(&above_legend);
    }
    for (size_t i = 0; i < ENGINE_MARKS; i++) {
        const Marker *mark = &picture->engine->marks[i];
        if (mark->frames_left > 0) {
            draw_figure(&above_legend.canvas,
                        mark->kind == MARKER_BY_BLITTER ? INK_BZERO_HIT : INK_CLXDAT_HIT,
                        (BlitrefBox){mark->x - MARK_SIZE / 2, mark->y - MARK_SIZE / 2, MARK_SIZE,
                                     MARK_SIZE});
        }
    }
}
