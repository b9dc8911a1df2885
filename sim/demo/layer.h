/* A screen that bobs are drawn on: by the blitter in chip RAM, and pixel by pixel for the truth. */
#ifndef DEMO_LAYER_H
#define DEMO_LAYER_H

#include "demo/shape.h"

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

#endif
