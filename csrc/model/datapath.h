/* The blitter's shifter, minterm logic and fill, as functions of words. */
#ifndef MODEL_DATAPATH_H
#define MODEL_DATAPATH_H

#include <stdbool.h>
#include <stdint.h>

#include "registers.h"

/* ASH of BLTCON0, or BSH of BLTCON1. */
static inline unsigned shift_of(uint16_t bltcon)
{
    return bltcon >> BLITREF_SHIFT_POSITION;
}

/* Shifts right, or left if descending, with bits of the previous word coming in. */
static inline uint16_t shift_word(uint16_t word, uint16_t previous, unsigned shift, bool descending)
{
    if (descending) {
        return (uint16_t)(((uint32_t)word << WORD_BITS | previous) >> (WORD_BITS - shift));
    }
    return (uint16_t)(((uint32_t)previous << WORD_BITS | word) >> shift);
}

/* Any function of A, B and C is an XOR of some of the products 1, A, B, AB, C, AC, BC and ABC.
 * Each product gets a 16-bit lane of `terms`, in that order, which is all ones if it is needed. */
static inline void minterm_expand(uint8_t minterm, uint64_t terms[2])
{
    unsigned needed = minterm; /* becomes bit 4a + 2b + c for each product */
    needed ^= (needed & 0x55) << 1;
    needed ^= (needed & 0x33) << 2;
    needed ^= (needed & 0x0f) << 4;

    terms[0] = terms[1] = 0;
    for (unsigned product = 0; product < 8; product++) {
        const unsigned a = product >> 2, b = product >> 1 & 1, c = product & 1;
        if (needed >> product & 1) {
            terms[c] |= (uint64_t)ALL_ONES << (WORD_BITS * (2 * b + a));
        }
    }
}

/* Folds the eight lanes to four with C, to two with B and to one with A. */
static inline uint16_t minterm_apply(const uint64_t terms[2], uint16_t a, uint16_t b, uint16_t c)
{
    const uint64_t four = terms[0] ^ (terms[1] & c * UINT64_C(0x0001000100010001));
    const uint64_t two = four ^ (four >> 2 * WORD_BITS & b * UINT64_C(0x00010001));
    return (uint16_t)(two ^ (two >> WORD_BITS & a));
}

static inline bool minterm_uses_a(uint16_t bltcon0)
{
    return (bltcon0 ^ bltcon0 >> 4) & 0x0f;
}

static inline bool minterm_uses_b(uint16_t bltcon0)
{
    return (bltcon0 ^ bltcon0 >> 2) & 0x33;
}

/* The carry that leaves each bit is the parity of the bits up to it and the carry that came in.
 * That is the exclusive fill; the inclusive one keeps the closing edges too. */
static inline uint16_t fill_word(uint16_t word, bool exclusive, bool *carry)
{
    unsigned parity = word;
    parity ^= parity << 1;
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= 0U - *carry;
    *carry = parity >> (WORD_BITS - 1) & 1;
    return (uint16_t)(exclusive ? parity : parity | word);
}

#endif
