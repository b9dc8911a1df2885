/* An attached pair of hardware sprites: 16 pixels wide, in 15 colours. */
#ifndef DEMO_SPRITE_H
#define DEMO_SPRITE_H

#include "demo/stage.h"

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

/* Shows the lists on sprites 2 x pair and the next, from a beam position. */
void sprite_show(Stage *stage, const SpritePair *sprite, int32_t pair, int32_t x, int32_t y);

/* Reads the beam position back from the list in chip RAM. */
void sprite_locate(const BlitrefChip *chip, const SpritePair *sprite, int32_t *x, int32_t *y);

#endif
