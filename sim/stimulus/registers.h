/* The layout of the registers, where fuzzing and its coverage need more than regs.h tells. */
#ifndef STIMULUS_REGISTERS_H
#define STIMULUS_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/blitter.h>

#include "scenario/case.h"
#include "scenario/registers.h"

enum {
    WORD_BITS = 16,
    SHIFT_FIELD = 0xf000,
    CHANNEL_FIELD = BLITREF_USEA | BLITREF_USEB | BLITREF_USEC | BLITREF_USED,
    FILL_FIELD = BLITREF_IFE | BLITREF_EFE,
    PLANES_FIELD = 7 << BLITREF_PLANES_POSITION,
    CLXCON_SPRITES = 0xf000,
    CLXCON_ENABLE_POSITION = 6,
    OCS_MAX_WORDS = 64,
    OCS_MAX_ROWS = 1024,
    ECS_MAX_WORDS = 2048,
    ECS_MAX_ROWS = 32768,
    LINE_WORDS = 2,
};

static inline uint16_t channel_enable(BlitrefChannel channel)
{
    return (uint16_t)(BLITREF_USEA >> channel);
}

/* Each group of registers is in the order C, B, A, D. */
static inline unsigned channel_place(BlitrefChannel channel)
{
    return channel == BLITREF_D ? BLITREF_D : BLITREF_C - channel;
}

static inline uint16_t channel_pointer_register(BlitrefChannel channel)
{
    return (uint16_t)(BLITREF_BLTCPTH + 4 * channel_place(channel));
}

static inline uint16_t channel_modulo_register(BlitrefChannel channel)
{
    return (uint16_t)(BLITREF_BLTCMOD + 2 * channel_place(channel));
}

static inline uint16_t channel_data_register(BlitrefChannel source)
{
    return (uint16_t)(BLITREF_BLTCDAT + 2 * channel_place(source));
}

static inline uint16_t bltsize_of(uint32_t rows, uint32_t words)
{
    return (uint16_t)(rows * OCS_MAX_WORDS + words % OCS_MAX_WORDS);
}

/* Whether a blit with this BLTCON1 runs from high addresses to low ones. */
static inline bool bltcon1_descends(uint16_t bltcon1)
{
    return (bltcon1 & (BLITREF_LINE | BLITREF_DESC)) == BLITREF_DESC;
}

/* Whether this is the high word of a pointer. */
static inline bool register_is_pointer(uint16_t reg)
{
    return register_pointer_name(reg) != NULL;
}

#endif
