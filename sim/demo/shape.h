/* A bob's picture and masks, held twice: in chip RAM for the blitter, and as pixels for the truth.
 */
#ifndef DEMO_SHAPE_H
#define DEMO_SHAPE_H

#include "demo/stage.h"

typedef struct {
    Canvas art, solid;
    BlitrefBitmap image;
    BlitrefBitmap cutter; /* all that is drawn */
    BlitrefBitmap mask;   /* what collides */
    BlitrefBox box;       /* around what collides */
} Shape;

/* A shape at a position; an unused slot has no shape. */
typedef struct {
    const Shape *shape;
    int32_t x, y;
} Body;

/* The art is poked and the blitter makes its mask. All of it collides. */
Shape shape_load(Stage *stage, Canvas art, int32_t depth);

/* Leaves only the colours with one of `planes` to collide, less `margin` pixels all round. */
void shape_narrow(Stage *stage, Shape *shape, uint8_t planes, int32_t margin);

/* What collides, as a one-plane shape to draw. */
Shape shape_silhouette(const Shape *shape);

static inline Solid body_solid(Body body)
{
    return (Solid){&body.shape->solid, CANVAS_ANY_COLOUR, body.x, body.y};
}

static inline BlitrefBox body_frame(Body body)
{
    return (BlitrefBox){body.x, body.y, body.shape->art.width, body.shape->art.height};
}

/* The shape with its middle at x, y. */
static inline Body body_centred(const Shape *shape, int32_t x, int32_t y)
{
    return (Body){shape, x - shape->art.width / 2, y - shape->art.height / 2};
}

#endif
