/* What the games draw with: shapes, layers of bobs, and hardware sprites. */
#ifndef DEMO_GRAPHICS_H
#define DEMO_GRAPHICS_H

#include "demo/stage.h"

/* ---- Art ----
 * Making graphics: from rows of text, and from seeded noise. */

typedef enum {
    ART_WHOLE,
    ART_LEFT_HALF, /* mirrored to make the right */
    ART_TOP_HALF,
} ArtSymmetry;

enum {
    ART_MAX_ROWS = 32,
};

/* A character is a colour in hexadecimal, or '.' for none. The rows are equally long. */
typedef struct {
    ArtSymmetry symmetry;
    const char *rows[ART_MAX_ROWS];
} Drawing;

Canvas art_draw(Stage *stage, const Drawing *drawing);
Canvas art_flip(Stage *stage, const Canvas *art);

/* The same for the same arguments, and otherwise as good as random. */
uint32_t art_hash(uint64_t seed, int32_t x, int32_t y);

/* A wave from -128 to 128, with 256 steps to a turn. */
int32_t art_wave(int32_t phase);

/* A ring of fire for a burst's `age`, out of `ages`, in three colours from cool to hot. */
Canvas art_burst(Stage *stage, int32_t size, int32_t age, int32_t ages, const uint8_t colours[3]);

/* ---- Shapes ----
 * A bob's picture and masks, held twice: in chip RAM for the blitter, and as pixels for the truth.
 */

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

/* ---- Layers ----
 * A screen that bobs are drawn on: by the blitter in chip RAM, and pixel by pixel for the truth. */

enum {
    LAYER_BOBS = 32,
    LAYER_BOB_SIZE = 32, /* pixels, at most, each way */
};

typedef struct {
    Stage *stage;
    BlitrefBitmap bitmap;
    int32_t solid_plane;
    Canvas truth, background;

    size_t bob_count;
    BlitrefBox drawn[LAYER_BOBS];
    BlitrefBitmap saved[LAYER_BOBS];
} Layer;

/* Its last plane is the one that collides. */
void layer_open(Layer *layer, Stage *stage, int32_t width, int32_t height, int32_t depth,
                BlitrefLayout layout);

/* Change the background, while no bobs are drawn. A cleared box is whole words wide. */
void layer_paint(Layer *layer, Body body);
void layer_clear(Layer *layer, BlitrefBox box);

/* Saves the background and draws a bob; restores it under all of them. */
void layer_draw(Layer *layer, Body body);
void layer_restore(Layer *layer);

BlitrefBitmap layer_solid_plane(const Layer *layer);
Solid layer_solid(const Layer *layer);

/* Tests a mask against the solid plane by BZERO, and checks the answer. */
Contact layer_test(const Layer *layer, Question *question, Body body);

/* Fails the game unless chip RAM holds exactly the true picture. */
void layer_verify(const Layer *layer);

/* ---- Sprites ----
 * An attached pair of hardware sprites: 16 pixels wide, in 15 colours. */

enum {
    SPRITE_WIDTH = 16,
    SPRITE_HALVES = 2, /* the even sprite has a colour's low two bits, the odd one the rest */
    SPRITE_HALF_DEPTH = 2,
    SPRITE_CONTROL_WORDS = 2,
};

typedef struct {
    uint32_t list[SPRITE_HALVES];
    BlitrefBitmap data[SPRITE_HALVES];
} SpritePair;

/* Makes the two sprite lists for a part of the art that is 16 pixels wide. */
SpritePair sprite_load(Stage *stage, const Canvas *art, BlitrefBox part);

/* Puts a beam position in both lists. */
void sprite_place(Stage *stage, const SpritePair *sprite, int32_t x, int32_t y);

/* Reads the beam position back from the list in chip RAM. */
void sprite_locate(const BlitrefChip *chip, const SpritePair *sprite, int32_t *x, int32_t *y);

#endif
