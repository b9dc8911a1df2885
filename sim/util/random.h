/* Seeded random choices (SplitMix64), the same on every machine. */
#ifndef UTIL_RANDOM_H
#define UTIL_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

/* Any state is a good seed. */
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t x = random->state += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static inline uint16_t random_word(Random *random)
{
    return (uint16_t)random_next(random);
}

/* From 0 up to, not including, `bound`. */
static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

/* From `lowest` to `highest`, both included. */
static inline int32_t random_between(Random *random, int32_t lowest, int32_t highest)
{
    return lowest + (int32_t)random_below(random, (uint32_t)(highest - lowest) + 1);
}

static inline bool random_percent(Random *random, uint32_t percent)
{
    return random_below(random, 100) < percent;
}

#endif
