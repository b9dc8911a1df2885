/* How Agnus and Denise both read the display's registers. Each keeps its own copy of them. */
#ifndef MODEL_DISPLAY_H
#define MODEL_DISPLAY_H

#include <blitref/beam.h>

#include "registers.h"

enum {
    LAST_BLANK_LINE = 25,
    ALL_PLANES = 0x00ff, /* sets of channels */
    ODD_PLANES = 0x0055,
    EVEN_PLANES = 0x00aa,
    ALL_CHANNELS = 0xffff,
    FMODE_SPRITES_POSITION = 2,
    FMODE_UNSETTLED = 2,
    SPRITE_REGISTER_BYTES = BLITREF_SPRPOS(1) - BLITREF_SPRPOS(0),
};

static inline unsigned min_of(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

/* The number of the lowest member of a set that is not empty. */
static inline unsigned first_member(unsigned set)
{
    return (unsigned)__builtin_ctz(set);
}

static inline bool in_range(unsigned value, unsigned first, unsigned end)
{
    return value >= first && value < end;
}

static inline bool chipset_has(BlitrefChipset chipset, unsigned reg)
{
    switch (reg) {
    case BLITREF_BPLCON3:
    case BLITREF_BEAMCON0:
    case BLITREF_DIWHIGH:
        return chipset >= BLITREF_ECS;
    case BLITREF_BPLPTH(7):
    case BLITREF_BPLPTH(7) + POINTER_LOW_WORD:
    case BLITREF_BPLPTH(8):
    case BLITREF_BPLPTH(8) + POINTER_LOW_WORD:
    case BLITREF_BPLDAT(7):
    case BLITREF_BPLDAT(8):
    case BLITREF_BPLCON4:
    case BLITREF_CLXCON2:
    case BLITREF_FMODE:
        return chipset == BLITREF_AGA;
    default:
        return reg % WORD_BYTES == 0 && reg < WORD_BYTES * BLITREF_REGISTER_WORDS;
    }
}

static inline bool is_sprite_register(unsigned reg)
{
    return in_range(reg, BLITREF_SPRPOS(0), BLITREF_SPRPOS(BLITREF_SPRITES));
}

/* For a BPLnDAT: n - 1. */
static inline unsigned plane_of(unsigned reg)
{
    return (reg - BLITREF_BPLDAT(1U)) / WORD_BYTES;
}

static inline unsigned sprite_of(unsigned reg)
{
    return (reg - BLITREF_SPRPOS(0)) / SPRITE_REGISTER_BYTES;
}

/* Whether a sprite's register is DATA or DATB, and not POS or CTL. */
static inline bool is_sprite_data(unsigned reg)
{
    return reg % SPRITE_REGISTER_BYTES >= BLITREF_SPRDATA(0) - BLITREF_SPRPOS(0);
}

/* The words in an access, for the field of FMODE in bits 1-0. */
static inline unsigned fmode_words(unsigned field)
{
    return 1U << ((field & 1) + (field >> 1 & 1));
}

/* The number of planes in BPLCON0. */
static inline unsigned planes_asked(BlitrefChipset chipset, unsigned bplcon0)
{
    const bool bit_3 = chipset == BLITREF_AGA && (bplcon0 & BLITREF_BPU3);
    return (bplcon0 >> BLITREF_PLANES_POSITION & 7) + (bit_3 ? 8 : 0);
}

/* Whether that number is taken as 0. Seven in lores never is, although it takes AGA to fetch them.
 */
static inline bool too_many_planes(BlitrefChipset chipset, unsigned bplcon0, unsigned fmode)
{
    const bool narrow_hires = (bplcon0 & BLITREF_HIRES) && fmode_words(fmode) == 1;
    return planes_asked(chipset, bplcon0) > (narrow_hires ? 4 : BLITREF_AGA_PLANES);
}

static inline BlitrefEdges window_edges(const BlitrefWindow *window, bool with_diwhigh)
{
    const unsigned start = window->diwstrt, stop = window->diwstop;
    const unsigned implied = 0x2000 | (stop & 0x8000 ? 0 : 0x0100);
    const unsigned high = with_diwhigh ? window->diwhigh : implied;
    return (BlitrefEdges){
        .left = (uint16_t)((start & 0xff) | (high >> 5 & 1) << 8),
        .right = (uint16_t)((stop & 0xff) | (high >> 13 & 1) << 8),
        .top = (uint16_t)(start >> 8 | (high & 7) << 8),
        .bottom = (uint16_t)(stop >> 8 | (high >> 8 & 7) << 8),
    };
}

/* Takes DIWSTRT, DIWSTOP or DIWHIGH. */
static inline void window_write(BlitrefWindow *window, unsigned reg, uint16_t value)
{
    enum {
        START = 1,
        STOP = 2
    };
    if (reg == BLITREF_DIWSTRT) {
        window->diwstrt = value;
        window->under_diwhigh &= STOP;
    } else if (reg == BLITREF_DIWSTOP) {
        window->diwstop = value;
        window->under_diwhigh &= START;
    } else {
        window->diwhigh = value;
        window->under_diwhigh = START | STOP;
    }
    window->edges = window_edges(window, window->under_diwhigh == (START | STOP));
    window->alternative = window_edges(window, window->under_diwhigh != 0);
}

static inline bool lines_open_after(const BlitrefEdges *edges, bool open, unsigned line)
{
    return line != edges->bottom && (open || line == edges->top);
}

#endif
