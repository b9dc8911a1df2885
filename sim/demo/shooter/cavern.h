/* The shooter's two scrolling playfields, with the display of Menace.
 *
 * Each bitmap holds its picture twice, side by side, so that the plane pointers can jump back
 * unseen. The scenery repeats, and is painted once. The landscape gets a new column every 16
 * pixels. */
#ifndef DEMO_SHOOTER_CAVERN_H
#define DEMO_SHOOTER_CAVERN_H

#include "demo/layer.h"

enum {
    CAVERN_WIDTH = 334, /* DIWSTRT $1F78, DIWSTOP $FFC6 */
    CAVERN_HEIGHT = 224,
    CAVERN_BEAM_X = 0x78,
    CAVERN_BEAM_Y = 0x1f,
};

typedef struct {
    Layer back, front;
    int32_t back_scroll, front_scroll; /* the column of each at the screen's left edge */
    Shape landscape;
    Shape slice; /* one column of it */
} Cavern;

void cavern_open(Cavern *cavern, Stage *stage);

/* Moves the front to `distance` and the back to half of it. Distances go up one at a time, and at
 * multiples of 16 no bobs may be drawn. */
void cavern_scroll(Cavern *cavern, uint32_t distance);

#endif
