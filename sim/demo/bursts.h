/* Explosions: bobs that collide with nothing. */
#ifndef DEMO_BURSTS_H
#define DEMO_BURSTS_H

#include "demo/layer.h"

enum {
    BURST_SLOTS = 4,
    BURST_SHAPES = 5,
};

typedef struct {
    Shape shapes[BURST_SHAPES];
    int32_t pace; /* steps that each shape lasts */
    struct {
        int32_t x, y, steps_left;
    } slots[BURST_SLOTS];
    size_t started;
} Bursts;

void bursts_load(Bursts *bursts, Stage *stage, int32_t depth, const uint8_t colours[3],
                 int32_t pace);

/* Around a point of the screen. */
void bursts_start(Bursts *bursts, int32_t x, int32_t y);

/* Draws and ages them, on a layer whose column `scroll` is at the screen's left edge. */
void bursts_step(Bursts *bursts, Layer *layer, int32_t scroll);

#endif
