/* A tiny bitmap font for labels: capitals, digits and some punctuation. */
#ifndef UTIL_FONT_H
#define UTIL_FONT_H

#include <stdint.h>

#include "util/image.h"

enum {
    FONT_HEIGHT = 7,
    FONT_ADVANCE = 6, /* five columns and a gap */
};

/* Draws from the top left corner (x, y), `scale` times enlarged and clipped to the image. Small
 * letters come out as capitals, and a character that the font lacks as a question mark. */
void font_draw(Image *image, int32_t x, int32_t y, int32_t scale, uint8_t colour, const char *text);

#endif
