/* The one kind of blit that every technique is made of: a shape, shifted to any position and
 * clipped, combined with a target. Its callers have checked the bitmaps. */
#ifndef COLLIDE_STAMP_H
#define COLLIDE_STAMP_H

#include <blitref/regs.h>

#include "bitmap.h"

/* BLTCON0's channels and minterm. */
typedef enum {
    STAMP_TEST = BLITREF_USEA | BLITREF_USEC | 0xa0,
    STAMP_CLEAR = BLITREF_USED,                      /* whole words only */
    STAMP_COPY = BLITREF_USEA | BLITREF_USED | 0xf0, /* whole words only */
    STAMP_AND = BLITREF_USEA | BLITREF_USEC | BLITREF_USED | 0xa0,
    STAMP_OR = BLITREF_USEA | BLITREF_USEC | BLITREF_USED | 0xfa,
    STAMP_COOKIE_CUT = BLITREF_USEA | BLITREF_USEB | BLITREF_USEC | BLITREF_USED | 0xca,
} StampOperation;

/* A wider shape is stamped in tiles: BLTSIZE holds 64 words, and the shift needs one. */
enum {
    STAMP_TILE_WORDS = 63,
};

typedef struct {
    StampOperation operation;
    const BlitrefBitmap *shape;  /* A. Unless there is an image, a blit for each of its planes */
    const BlitrefBitmap *image;  /* B, or NULL. A blit for each of its planes */
    const BlitrefBitmap *target; /* C and D */
} Stamp;

/* Returns whether a STAMP_TEST hit. */
bool blitref_stamp(const BlitrefChip *chip, Stamp stamp, int32_t x, int32_t y);

#endif
