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

static inline uint32_t rotate_right(uint32_t bits, unsigned places)
{
    return bits >> (places & 31) | bits << (-places & 31);
}

/* Shifts right, or left if descending, with bits of the previous word coming in. Either way that is
 * a rotation of the two words. */
static inline uint16_t shift_word(uint16_t word, uint16_t previous, unsigned shift, bool descending)
{
    const uint32_t both = (uint32_t)previous << WORD_BITS | word;
    return (uint16_t)rotate_right(both, descending ? 0U - shift : shift);
}

/* Bits 0, 1, 4 and 5 as the lowest bits of four 16-bit lanes. */
static inline uint64_t lanes_of(unsigned bits)
{
    const unsigned four = (bits & 0x03) | (bits >> 2 & 0x0c);
    return four * UINT64_C(0x0000200040008001) & UINT64_C(0x0001000100010001);
}

/* Any function of A, B and C is an XOR of some of the products 1, C, A and AC, and of those times
 * B. Each product has a lane, which is 0 if it is not needed. Otherwise it is all ones in terms[0],
 * and 1 in terms[1], ready to be multiplied by B. */
static inline void minterm_expand(uint8_t minterm, uint64_t terms[2])
{
    unsigned needed = minterm; /* becomes bit 4a + 2b + c for each product */
    needed ^= (needed & 0x55) << 1;
    needed ^= (needed & 0x33) << 2;
    needed ^= (needed & 0x0f) << 4;
    terms[0] = lanes_of(needed) * ALL_ONES;
    terms[1] = lanes_of(needed >> 2);
}

/* Where the sources have the bits a, b and c, the result has bit 4a + 2b + c of the minterm. This
 * folds the eight lanes to four with B, to two with A and to one with C. */
static inline uint16_t minterm_apply(const uint64_t terms[2], uint16_t a, uint16_t b, uint16_t c)
{
    const uint64_t four = terms[0] ^ terms[1] * b;
    const uint32_t two = (uint32_t)four ^ ((uint32_t)(four >> 2 * WORD_BITS) & a * 0x00010001U);
    return (uint16_t)(two ^ (two >> WORD_BITS & c));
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
