#include "demo/bursts.h"

#include "demo/art.h"

enum {
    BURST_SIZE = 28,
};

void bursts_load(Bursts *bursts, Stage *stage, int32_t depth, const uint8_t colours[3],
                 int32_t pace)
{
    *bursts = (Bursts){.pace = pace};
    for (int32_t age = 0; age < BURST_SHAPES; age++) {
        bursts->shapes[age] =
            shape_load(stage, art_burst(stage, BURST_SIZE, age, BURST_SHAPES, colours), depth);
    }
}

void bursts_start(Bursts *bursts, int32_t x, int32_t y)
{
    const size_t slot = bursts->started++ % BURST_SLOTS;
    bursts->slots[slot].x = x;
    bursts->slots[slot].y = y;
    bursts->slots[slot].steps_left = BURST_SHAPES * bursts->pace;
}

void bursts_step(Bursts *bursts, Layer *layer, int32_t scroll)
{
    for (size_t slot = 0; slot < BURST_SLOTS; slot++) {
        if (bursts->slots[slot].steps_left > 0) {
            const int32_t age = BURST_SHAPES - 1 - --bursts->slots[slot].steps_left / bursts->pace;
            layer_draw(layer, body_centred(&bursts->shapes[age], bursts->slots[slot].x + scroll,
                                           bursts->slots[slot].y));
        }
    }
}
