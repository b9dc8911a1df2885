/* Shapes, layers and sprites: all that is held both in chip RAM and as true pixels. */
#include "demo/engine.h"

#include <assert.h>
#include <inttypes.h>

static BlitrefBitmap new_mask(Engine *engine, const Canvas *art)
{
    return engine_bitmap(engine, art->width, art->height, 1, BLITREF_PLANAR);
}

static void find_solid(Shape *shape, uint8_t planes, int32_t margin)
{
    canvas_silhouette(&shape->solid, &shape->art, planes, margin);
    shape->box = canvas_bounds(&shape->solid);
}

Shape shape_load(Engine *engine, Canvas art, int32_t depth)
{
    Shape shape = {.art = art, .solid = engine_canvas(engine, art.width, art.height)};
    shape.image = engine_bitmap(engine, art.width, art.height, depth, BLITREF_PLANAR);
    shape.cutter = shape.mask = new_mask(engine, &art);
    engine_upload(engine, &shape.image, &art);
    engine_require(
        engine, blitref_mask_build(&engine->chip, &shape.cutter, &shape.image, (1U << depth) - 1));
    find_solid(&shape, CANVAS_ANY_COLOUR, 0);
    return shape;
}

void shape_narrow(Engine *engine, Shape *shape, uint8_t planes, int32_t margin)
{
    const BlitrefBitmap whole = new_mask(engine, &shape->art);
    shape->mask = new_mask(engine, &shape->art);
    engine_require(engine, blitref_mask_build(&engine->chip, &whole, &shape->image, planes));
    engine_require(engine, blitref_mask_trim(&engine->chip, &shape->mask, &whole, margin));
    find_solid(shape, planes, margin);
}

Shape shape_silhouette(const Shape *shape)
{
    return (Shape){shape->solid, shape->solid, shape->mask, shape->mask, shape->mask, shape->box};
}

void layer_open(Layer *layer, Engine *engine, int32_t width, int32_t height, int32_t depth,
                BlitrefLayout layout)
{
    *layer = (Layer){.engine = engine, .solid_plane = depth};
    layer->bitmap = engine_bitmap(engine, width, height, depth, layout);
    layer->truth = engine_canvas(engine, width, height);
    layer->background = engine_canvas(engine, width, height);
}

static void cut(Layer *layer, Body body)
{
    const Shape *shape = body.shape;
    engine_require(layer->engine, blitref_bob_draw(&layer->engine->chip, &layer->bitmap,
                                                   &shape->image, &shape->cutter, body.x, body.y));
    canvas_paint(&layer->truth, &shape->art, shape->image.depth, body.x, body.y);
}

void layer_paint(Layer *layer, Body body)
{
    assert(layer->bob_count == 0);
    cut(layer, body);
    canvas_copy(&layer->background, &layer->truth, body_frame(body));
}

void layer_clear(Layer *layer, BlitrefBox box)
{
    assert(layer->bob_count == 0);
    engine_require(layer->engine, blitref_bitmap_clear(&layer->engine->chip, &layer->bitmap, box));
    canvas_fill(&layer->truth, box, 0);
    canvas_fill(&layer->background, box, 0);
}

void layer_draw(Layer *layer, Body body)
{
    assert(layer->bob_count < LAYER_BOBS);
    BlitrefBitmap *saved = &layer->saved[layer->bob_count];
    if (saved->depth == 0) {
        *saved = engine_bitmap(layer->engine, LAYER_BOB_SIZE + WORD_PIXELS, LAYER_BOB_SIZE,
                               layer->bitmap.depth, BLITREF_INTERLEAVED);
    }
    layer->drawn[layer->bob_count++] = body_frame(body);
    engine_require(layer->engine,
                   blitref_bob_save(&layer->engine->chip, &layer->bitmap, body_frame(body), saved));
    cut(layer, body);
}

void layer_restore(Layer *layer)
{
    while (layer->bob_count > 0) {
        const size_t last = --layer->bob_count;
        engine_require(layer->engine, blitref_bob_restore(&layer->engine->chip, &layer->bitmap,
                                                          layer->drawn[last], &layer->saved[last]));
        canvas_copy(&layer->truth, &layer->background, layer->drawn[last]);
    }
}

BlitrefBitmap layer_solid_plane(const Layer *layer)
{
    return blitref_bitmap_plane(&layer->bitmap, layer->solid_plane);
}

Solid layer_solid(const Layer *layer)
{
    return (Solid){.canvas = &layer->truth, .bits = (uint8_t)(1 << (layer->solid_plane - 1))};
}

Contact layer_test(const Layer *layer, Question *question, Body body)
{
    const BlitrefBitmap plane = layer_solid_plane(layer);
    bool hit = false;
    engine_require(layer->engine, blitref_mask_test(&layer->engine->chip, &plane, &body.shape->mask,
                                                    body.x, body.y, &hit));
    Contact contact = canvas_contact(body_solid(body), layer_solid(layer));
    contact.found = engine_check(layer->engine, question, hit, contact.found);
    return contact;
}

void layer_verify(const Layer *layer)
{
    const BlitrefBitmap *bitmap = &layer->bitmap;
    uint8_t *row = g_malloc0((size_t)bitmap->width);
    for (int32_t y = 0; y < bitmap->height && engine_running(layer->engine); y++) {
        engine_require(layer->engine, blitref_bitmap_view(&layer->engine->chip, bitmap,
                                                          (1U << bitmap->depth) - 1, y, row));
        for (int32_t x = 0; x < bitmap->width; x++) {
            if (row[x] != canvas_get(&layer->truth, x, y)) {
                engine_fail(layer->engine,
                            "pixel %" PRId32 ", %" PRId32 " of the bitmap at $%05" PRIx32
                            " has colour %d, but should have %d",
                            x, y, bitmap->address, row[x], canvas_get(&layer->truth, x, y));
            }
        }
    }
    g_free(row);
}

enum {
    CONTROL_BYTES = SPRITE_CONTROL_WORDS * sizeof(uint16_t),
};

SpritePair sprite_load(Engine *engine, const Canvas *art, BlitrefBox part)
{
    SpritePair sprite;
    Canvas bits = engine_canvas(engine, SPRITE_WIDTH, part.height);
    for (int32_t half = 0; half < SPRITE_HALVES; half++) {
        for (int32_t y = 0; y < part.height; y++) {
            for (int32_t x = 0; x < SPRITE_WIDTH; x++) {
                const uint8_t colour = canvas_get(art, part.x + x, part.y + y);
                canvas_set(&bits, x, y, (uint8_t)(colour >> half * SPRITE_HALF_DEPTH));
            }
        }
        sprite.list[half] = engine_reserve(engine, CONTROL_BYTES);
        sprite.data[half] = engine_bitmap(engine, SPRITE_WIDTH, part.height, SPRITE_HALF_DEPTH,
                                          BLITREF_INTERLEAVED);
        engine_reserve(engine, CONTROL_BYTES); /* two zero words end the list */
        engine_upload(engine, &sprite.data[half], &bits);
    }
    return sprite;
}

void sprite_place(Engine *engine, const SpritePair *sprite, int32_t x, int32_t y)
{
    for (int32_t half = 0; half < SPRITE_HALVES; half++) {
        uint16_t control[SPRITE_CONTROL_WORDS] = {0};
        engine_require(engine,
                       blitref_sprite_control(x, y, sprite->data[half].height, half == 1, control));
        engine->chip.poke(engine->chip.context, sprite->list[half], control, SPRITE_CONTROL_WORDS);
    }
}

void sprite_locate(const BlitrefChip *chip, const SpritePair *sprite, int32_t *x, int32_t *y)
{
    uint16_t control[SPRITE_CONTROL_WORDS] = {0};
    chip->peek(chip->context, sprite->list[0], control, SPRITE_CONTROL_WORDS);
    const int32_t pos = control[0];
    const int32_t ctl = control[1];
    *x = ((pos & 0xff) << 1 | (ctl & 1)) + 1;
    *y = pos >> 8 | (ctl >> 2 & 1) << 8;
}
