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
    LINE_WORDS = 2,
};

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
