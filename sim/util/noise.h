/* The random numbers of the `noise` and `contention` statements. */
#ifndef UTIL_NOISE_H
#define UTIL_NOISE_H

#include <stdint.h>

static inline uint16_t noise_draw(uint32_t *state)
{
    uint32_t x = *state;
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    *state = x;
    return (uint16_t)(x >> 16);
}

/* The AND of several draws: each one more halves the share of set bits. */
static inline uint16_t noise_word(uint32_t *state, uint32_t draws)
{
    uint16_t word = UINT16_MAX;
    for (uint32_t i = 0; i < draws; i++) {
        word &= noise_draw(state);
    }
    return word;
}

#endif
