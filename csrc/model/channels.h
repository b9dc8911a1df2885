/* What the blitter's channels do in area and line mode alike. */
#ifndef MODEL_CHANNELS_H
#define MODEL_CHANNELS_H

#include <blitref/blitter.h>

#include "datapath.h"

/* A slot in which the bus is left alone. */
#define NO_ACCESS ((BlitrefCycle){0})

static inline bool uses(const BlitrefBlitter *blitter, BlitrefChannel channel)
{
    return blitter->regs.bltcon0 & blitref_use_bit(channel);
}

static inline bool in_line_mode(const BlitrefBlitter *blitter)
{
    return blitter->regs.bltcon1 & BLITREF_LINE;
}

static inline bool starts_row(const BlitrefBlitter *blitter)
{
    return blitter->x == 0;
}

static inline bool ends_row(const BlitrefBlitter *blitter)
{
    return blitter->x + 1 == blitter->width;
}

static inline BlitrefCycle channel_access(const BlitrefRam *ram, BlitrefChannel channel,
                                          uint32_t address, uint16_t data)
{
    return (BlitrefCycle){
        .address = address & (ram->bytes - 1),
        .data = data,
        .flags = (uint8_t)(BLITREF_CYCLE_ACCESS | channel),
    };
}

/* Reads a source into its data register. */
static inline BlitrefCycle channel_fetch(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                         BlitrefChannel source)
{
    const uint32_t address = blitter->regs.pointer[source];
    const uint16_t word = *blitref_ram_word(ram, address);
    const uint32_t wrapped = address & (ram->bytes - 1);
    if (wrapped < blitter->unsure.doff_end && wrapped >= blitter->unsure.doff_first) {
        blitter->doubts |= BLITREF_DOUBT_DOFF_FETCHED;
    }
    blitter->regs.data[source] = blitter->last_fetched = word;
    return channel_access(ram, source, address, word);
}

/* Stores the result. With DOFF nothing drives the bus, so it still carries the last fetch. */
static inline BlitrefCycle channel_store(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                         uint32_t address)
{
    uint16_t word = blitter->result;
    if ((blitter->regs.bltcon1 & BLITREF_DOFF) && blitter->ecs) {
        word = blitter->last_fetched;
        blitter->doubts |= BLITREF_DOUBT_DOFF;
        const uint32_t wrapped = address & (ram->bytes - 1);
        if (blitter->unsure.doff_end == 0 || wrapped < blitter->unsure.doff_first) {
            blitter->unsure.doff_first = wrapped;
        }
        if (wrapped >= blitter->unsure.doff_end) {
            blitter->unsure.doff_end = wrapped + WORD_BYTES;
        }
    }
    *blitref_ram_word(ram, address) = word;
    return channel_access(ram, BLITREF_D, address, word);
}

/* Holds the result of a word or dot for D, and lets BZERO see it. */
static inline void hold_result(BlitrefBlitter *blitter, uint16_t result)
{
    blitter->result = result;
    blitter->zero &= result == 0;
}

/* B goes through its shifter when BLTBDAT is loaded, not when it is used. */
static inline void channel_shift_b(BlitrefBlitter *blitter)
{
    const uint16_t bltcon1 = blitter->regs.bltcon1;
    const uint16_t word = blitter->regs.data[BLITREF_B];
    blitter->held_b =
        shift_word(word, blitter->previous_b, shift_of(bltcon1), bltcon1 & BLITREF_DESC);
    blitter->previous_b = word;
}

#endif
