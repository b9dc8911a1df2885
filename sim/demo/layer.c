#include "demo/layer.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "util/memory.h"

enum {
    SHIFT_ROOM = 16,
};

void layer_open(Layer *layer, Stage *stage, int32_t width, int32_t height, int32_t depth,
                BlitrefLayout layout)
{
    *layer = (Layer){.stage = stage, .solid_plane = depth};
    layer->bitmap = stage_bitmap(stage, width, height, depth, layout);
    layer->truth = stage_canvas(stage, width, height);
    layer->background = stage_canvas(stage, width, height);
}

static void cut(Layer *layer, Body body)
{
    const Shape *shape = body.shape;
    stage_require(layer->stage, blitref_bob_draw(&layer->stage->chip, &layer->bitmap, &shape->image,
                                                 &shape->cutter, body.x, body.y));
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
    stage_require(layer->stage, blitref_bitmap_clear(&layer->stage->chip, &layer->bitmap, box));
    canvas_fill(&layer->truth, box, 0);
    canvas_fill(&layer->background, box, 0);
}

void layer_draw(Layer *layer, Body body)
{
    assert(layer->bob_count < LAYER_BOBS);
    BlitrefBitmap *saved = &layer->saved[layer->bob_count];
    if (saved->depth == 0) {
        *saved = stage_bitmap(layer->stage, LAYER_BOB_SIZE + SHIFT_ROOM, LAYER_BOB_SIZE,
                              layer->bitmap.depth, BLITREF_INTERLEAVED);
    }
    layer->drawn[layer->bob_count++] = body_frame(body);
    stage_require(layer->stage,
                  blitref_bob_save(&layer->stage->chip, &layer->bitmap, body_frame(body), saved));
    cut(layer, body);
}

void layer_restore(Layer *layer)
{
    while (layer->bob_count > 0) {
        const size_t last = --layer->bob_count;
        stage_require(layer->stage, blitref_bob_restore(&layer->stage->chip, &layer->bitmap,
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
    stage_require(layer->stage, blitref_mask_test(&layer->stage->chip, &plane, &body.shape->mask,
                                                  body.x, body.y, &hit));
    Contact contact = canvas_contact(body_solid(body), layer_solid(layer));
    contact.found = stage_check(layer->stage, question, hit, contact.found);
    return contact;
}

void layer_verify(const Layer *layer)
{
    const BlitrefBitmap *bitmap = &layer->bitmap;
    uint8_t *row = memory_allocate((size_t)bitmap->width, 1);
    for (int32_t y = 0; y < bitmap->height && stage_running(layer->stage); y++) {
        stage_require(layer->stage, blitref_bitmap_view(&layer->stage->chip, bitmap,
                                                        (1U << bitmap->depth) - 1, y, row));
        for (int32_t x = 0; x < bitmap->width; x++) {
            if (row[x] != canvas_get(&layer->truth, x, y)) {
                stage_fail(layer->stage,
                           "pixel %" PRId32 ", %" PRId32 " of the bitmap at $%05" PRIx32
                           " has colour %d, but should have %d",
                           x, y, bitmap->address, row[x], canvas_get(&layer->truth, x, y));
            }
        }
    }
    free(row);
}
