/* Pictures with a byte for each pixel, and the per-pixel truth about collisions. Nothing here knows
 * of words, shifts or chips. */
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/collide.h>

#include "util/image.h"

enum {
    CANVAS_ANY_COLOUR = 0xff,
};

/* Colour 0 is transparent. */
typedef struct {
    int32_t width, height;
    uint8_t *pixels;
} Canvas;

/* A canvas at a position. A pixel of it is solid if its colour has any of `bits`. */
typedef struct {
    const Canvas *canvas;
    uint8_t bits;
    int32_t x, y;
} Solid;

typedef struct {
    bool found;
    int32_t x, y;
} Contact;

/* Outside the canvas, pixels read as 0 and cannot be set. */
static inline uint8_t canvas_get(const Canvas *canvas, int32_t x, int32_t y)
{
    const bool inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
    return inside ? canvas->pixels[y * canvas->width + x] : 0;
}

static inline void canvas_set(Canvas *canvas, int32_t x, int32_t y, uint8_t colour)
{
    if (x >= 0 && x < canvas->width && y >= 0 && y < canvas->height) {
        canvas->pixels[y * canvas->width + x] = colour;
    }
}

/* The same pixels, with a black palette. */
static inline Image canvas_image(const Canvas *canvas)
{
    return (Image){.width = (uint32_t)canvas->width,
                   .height = (uint32_t)canvas->height,
                   .pixels = canvas->pixels};
}

/* A new image, for image_free. */
Image canvas_enlarge(const Canvas *canvas, int32_t scale);

void canvas_fill(Canvas *canvas, BlitrefBox box, uint8_t colour);

/* Copies a box to the same place. */
void canvas_copy(Canvas *to, const Canvas *from, BlitrefBox box);

/* Where `art` is not transparent, replaces the colour bits below `depth`. */
void canvas_paint(Canvas *canvas, const Canvas *art, int32_t depth, int32_t x, int32_t y);

/* Sets `solid` to 1 where all of the art within `margin` pixels has any of `bits`. */
void canvas_silhouette(Canvas *solid, const Canvas *art, uint8_t bits, int32_t margin);

/* The smallest box around what is not transparent. */
BlitrefBox canvas_bounds(const Canvas *canvas);

/* The first pixel that is solid in both. It takes as long as the first one is large. */
Contact canvas_contact(Solid first, Solid second);

#endif
