/* Seeded rock for the shooter. Each picture joins up with itself from right to left; its width is a
 * multiple of 80. */
#ifndef DEMO_SHOOTER_ROCK_H
#define DEMO_SHOOTER_ROCK_H

#include "demo/stage.h"

/* Distant pillars, in colours 1-3. */
Canvas rock_scenery(Stage *stage, int32_t width, int32_t height);

/* A roof and a floor of boulders in colours 4-7, with harmless growths in 1-3. */
Canvas rock_landscape(Stage *stage, int32_t width, int32_t height);

#endif
