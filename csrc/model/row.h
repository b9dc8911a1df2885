/* One bit for each lores pixel of a line. */
#ifndef MODEL_ROW_H
#define MODEL_ROW_H

#include <stdint.h>

#include "registers.h"

enum {
    ROW_PIXELS = 512,
    LIMB_BITS = 64,
    ROW_LIMBS = ROW_PIXELS / LIMB_BITS,
};

/* The leftmost pixel of a limb is its top bit. The extra limb takes what hangs over the end. */
typedef struct {
    uint64_t limbs[ROW_LIMBS + 1];
} Row;

/* The pixels from `left` up to, not including, `right`. */
typedef struct {
    unsigned left, right;
} Span;

/* ORs in sixteen pixels, of which the first is at x. */
static inline void row_draw(Row *row, unsigned x, uint16_t pixels)
{
    if (x >= ROW_PIXELS) {
        return;
    }
    const uint64_t aligned = (uint64_t)pixels << (LIMB_BITS - WORD_BITS);
    const unsigned offset = x % LIMB_BITS;
    row->limbs[x / LIMB_BITS] |= aligned >> offset;
    row->limbs[x / LIMB_BITS + 1] |= aligned << 1 << (LIMB_BITS - 1 - offset);
}

/* The span's pixels in a limb that it reaches. */
static inline uint64_t span_in_limb(Span span, unsigned limb)
{
    const unsigned left = limb * LIMB_BITS;
    uint64_t pixels = span.left > left ? UINT64_MAX >> (span.left - left) : UINT64_MAX;
    if (span.right < left + LIMB_BITS) {
        pixels &= ~(UINT64_MAX >> (span.right - left));
    }
    return pixels;
}

#endif
