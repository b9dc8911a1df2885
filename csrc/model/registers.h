/* The kinds of register that the blitter and the display share: pointers, modulos and DMACON. */
#ifndef MODEL_REGISTERS_H
#define MODEL_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/register_map.h>

/* For a step of a hot loop, in which most of its tests fold away. */
#define ALWAYS_INLINE __attribute__((always_inline)) inline
/* For work that would make a hot caller save registers, or run short of them. */
#define NEVER_INLINE __attribute__((noinline))
/* A fact that the compiler may build on. UBSan checks it. */
#define ASSUME(fact) ((fact) ? (void)0 : __builtin_unreachable())

enum {
    POINTER_BITS = 0x1ffffe,
    POINTER_LOW_WORD = 2, /* the bit of a register's offset that tells xPTL from xPTH */
    WORD_BITS = 16,
    WORD_BYTES = 2,
    ALL_ONES = 0xffff,
};

static inline bool all_set(unsigned value, unsigned bits)
{
    return (value & bits) == bits;
}

static inline void pointer_write(uint32_t *pointer, uint16_t reg, uint16_t value)
{
    const uint32_t high = (reg & POINTER_LOW_WORD) ? *pointer >> WORD_BITS : value;
    const uint32_t low = (reg & POINTER_LOW_WORD) ? value : *pointer & ALL_ONES;
    *pointer = (high << WORD_BITS | low) & POINTER_BITS;
}

static inline void pointer_move(uint32_t *pointer, int32_t bytes)
{
    *pointer = (*pointer + (uint32_t)bytes) & POINTER_BITS;
}

static inline int16_t modulo_from(uint16_t value)
{
    return (int16_t)((value & 0x7ffe) - (value & 0x8000));
}

static inline void dmacon_write(uint16_t *dmacon, uint16_t value)
{
    *dmacon = blitref_set_clear(*dmacon, value) & BLITREF_DMACON_BITS;
}

static inline bool dma_enabled(uint16_t dmacon, unsigned channel)
{
    return all_set(dmacon, BLITREF_DMAEN | channel);
}

#endif
