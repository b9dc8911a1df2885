/* The parts of the display that make a line's pixels: playfields.c and sprites.c. */
#ifndef MODEL_DISPLAY_H
#define MODEL_DISPLAY_H

#include <blitref/collision.h>

#include "row.h"

enum {
    SPRITE_GROUPS = BLITREF_SPRITES / 2,
    HIRES_PHASES = 2, /* the first and the second hires pixel of each lores one */
};

/* What the registers say of each line's display fetch. */
typedef struct {
    unsigned planes;  /* how many are shown */
    unsigned words;   /* of each plane */
    unsigned first_x; /* without scroll */
    bool hires;
} Fetch;

/* Where the odd and the even planes match CLXCON. */
typedef struct {
    Row odd, even;
} Matches;

/* The opaque pixels of the sprites that count, on one line. */
typedef struct {
    Row groups[SPRITE_GROUPS];
} SpriteRows;

/* Sixteen pixels of one sprite. */
typedef struct {
    uint16_t x;
    uint16_t opaque;
} SpriteSlice;

Fetch blitref_playfields_fetch(const BlitrefCollision *unit);

/* Reads the next line of the planes. In lores it fills only the first of the `matches`. */
void blitref_playfields_next(BlitrefCollision *unit, const BlitrefRam *ram, const Fetch *fetch,
                             Matches matches[HIRES_PHASES]);

void blitref_sprites_write(BlitrefCollision *unit, uint16_t reg, uint16_t value);
void blitref_sprites_begin_frame(BlitrefCollision *unit);

/* Reads the next line of each sprite, as if the display fetch took none of their cycles. */
void blitref_sprites_next(BlitrefCollision *unit, const BlitrefRam *ram,
                          SpriteSlice slices[BLITREF_SPRITES]);

#endif
