#include "demo/view.h"

/* The palette: the scene's own colours, its sky, and then ours. */
enum {
    SPRITE_FIRST_COLOUR = 16,
    SKY_FIRST_COLOUR = SCENE_COLOURS,
    BLACK = SKY_FIRST_COLOUR + SCENE_SKY_BANDS,
    SOLID_SPRITE,
    SOLID_MASK,
    SOLID_FIELD,
    MARK = SOLID_FIELD + SCENE_FIELDS,
    COLOURS_USED = MARK + MARK_KINDS,
};

static const uint16_t our_colours[COLOURS_USED - BLACK] = {0x000, 0xfe8, 0x6e6, 0xc73,
                                                           0x48c, 0x888, 0xfff, 0xf4f};

static Colour widen(uint16_t rgb)
{
    return (Colour){(uint8_t)((rgb >> 8 & 0xf) * 0x11), (uint8_t)((rgb >> 4 & 0xf) * 0x11),
                    (uint8_t)((rgb & 0xf) * 0x11)};
}

void view_palette(const Scene *scene, Colour palette[VIEW_COLOURS])
{
    for (size_t i = 0; i < SCENE_COLOURS; i++) {
        palette[i] = widen(scene->palette[i]);
    }
    for (size_t band = 0; band < SCENE_SKY_BANDS; band++) {
        palette[SKY_FIRST_COLOUR + band] = widen(scene->sky ? scene->sky[band] : scene->palette[0]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(our_colours); i++) {
        palette[BLACK + i] = widen(our_colours[i]);
    }
}

typedef struct {
    Stage *stage;
    Canvas *picture;
    View view;
} Painter;

/* How the planes of some bitmaps, taken together, come out in each view. */
typedef struct {
    uint32_t solid_planes;
    uint8_t first_colour, solid_colour;
} Ink;

/* The bitmaps are of one size; the planes of each follow those of the one before. */
static void show_bitmaps(const Painter *painter, const BlitrefBitmap *bitmaps, int32_t count,
                         Ink ink, int32_t left, int32_t top)
{
    const int32_t width = bitmaps->width;
    g_autofree uint8_t *rows = g_malloc0_n((size_t)count, (size_t)width);
    const uint32_t planes = painter->view == VIEW_PLANES ? ink.solid_planes : UINT32_MAX;
    for (int32_t y = 0; y < bitmaps->height; y++) {
        for (int32_t i = 0; i < count; i++) {
            const uint32_t own = planes >> i * bitmaps->depth & ((1U << bitmaps->depth) - 1);
            stage_require(painter->stage, blitref_bitmap_view(&painter->stage->chip, &bitmaps[i],
                                                              own, y, rows + i * width));
        }
        for (int32_t x = 0; x < width; x++) {
            int32_t colour = 0;
            for (int32_t i = 0; i < count; i++) {
                colour |= rows[i * width + x] << i * bitmaps->depth;
            }
            if (colour != 0) {
                canvas_set(painter->picture, left + x, top + y,
                           painter->view == VIEW_PLANES ? ink.solid_colour
                                                        : (uint8_t)(ink.first_colour + colour));
            }
        }
    }
}

static void show_background(const Painter *painter, const Scene *scene)
{
    canvas_fill(painter->picture, (BlitrefBox){0, 0, scene->width, scene->height},
                painter->view == VIEW_GAME ? 0 : BLACK);
    for (int32_t band = 0; band < SCENE_SKY_BANDS && painter->view == VIEW_GAME; band++) {
        canvas_fill(
            painter->picture,
            (BlitrefBox){0, band * SCENE_SKY_BAND_LINES, scene->width, SCENE_SKY_BAND_LINES},
            (uint8_t)(SKY_FIRST_COLOUR + band));
    }
}

static void show_fields(const Painter *painter, const Scene *scene)
{
    for (int32_t i = 0; i < SCENE_FIELDS; i++) {
        const Field *field = &scene->fields[i];
        if (field->role & (painter->view == VIEW_GAME ? FIELD_SHOWN : FIELD_COLLIDES)) {
            const Ink ink = {layer_solid(field->layer).bits, field->first_colour,
                             (uint8_t)(SOLID_FIELD + i)};
            show_bitmaps(painter, &field->layer->bitmap, 1, ink, -field->scroll, field->top);
        }
    }
}

static void show_sprites(const Painter *painter, const Scene *scene)
{
    const Ink ink = {scene->sprite_solid_bits, SPRITE_FIRST_COLOUR, SOLID_SPRITE};
    for (size_t i = 0; i < SCENE_SPRITES && scene->sprites[i]; i++) {
        int32_t x;
        int32_t y;
        sprite_locate(&painter->stage->chip, scene->sprites[i], &x, &y);
        show_bitmaps(painter, scene->sprites[i]->data, SPRITE_HALVES, ink, x - scene->beam_x,
                     y - scene->beam_y);
    }
}

static void show_masks(const Painter *painter, const Scene *scene)
{
    const Ink ink = {.solid_planes = 1, .solid_colour = SOLID_MASK};
    for (size_t i = 0; i < SCENE_MASKS; i++) {
        const Body body = scene->masks[i];
        if (body.shape) {
            show_bitmaps(painter, &body.shape->mask, 1, ink, body.x, body.y);
        }
    }
}

/* Four corners around the pixel that was hit. */
static void show_mark(Canvas *picture, const Mark *mark)
{
    enum {
        REACH = 7,
        ARM = 4
    };
    const uint8_t colour = (uint8_t)(MARK + mark->kind);
    for (int32_t across = -1; across <= 1; across += 2) {
        for (int32_t down = -1; down <= 1; down += 2) {
            for (int32_t along = REACH; along > REACH - ARM; along--) {
                canvas_set(picture, mark->x + across * REACH, mark->y + down * along, colour);
                canvas_set(picture, mark->x + across * along, mark->y + down * REACH, colour);
            }
        }
    }
}

void view_draw(Stage *stage, const Scene *scene, View view, Canvas *picture)
{
    const Painter painter = {stage, picture, view};
    show_background(&painter, scene);
    show_fields(&painter, scene);
    show_sprites(&painter, scene);
    if (view == VIEW_PLANES) {
        show_masks(&painter, scene);
    }
    for (size_t i = 0; i < STAGE_MARKS; i++) {
        if (stage->marks[i].frames_left > 0) {
            show_mark(picture, &stage->marks[i]);
        }
    }
}
