/* What the blitter's channels do in area and line mode alike. */
#ifndef MODEL_CHANNELS_H
#define MODEL_CHANNELS_H

#include <blitref/blitter.h>

#include "datapath.h"

/* A slot in which the bus is left alone. */
#define NO_ACCESS ((BlitrefCycle){0})

static inline bool uses(const BlitrefBlitter *blitter, BlitrefChannel channel)
{
    return blitter->regs.bltcon0 & (BLITREF_USEA >> channel);
}

static inline BlitrefCycle channel_access(const BlitrefBlitter *blitter, const BlitrefRam *ram,
                                          BlitrefChannel channel, uint16_t data)
{
    return (BlitrefCycle){
        .address = blitter->regs.pointer[channel] & (ram->bytes - 1),
        .data = data,
        .flags = (uint8_t)(BLITREF_CYCLE_ACCESS | channel),
    };
}

/* Reads a source into its data register. */
static inline BlitrefCycle channel_fetch(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                         BlitrefChannel source)
{
    const uint16_t word = *blitref_ram_word(ram, blitter->regs.pointer[source]);
    blitter->regs.data[source] = word;
    return channel_access(blitter, ram, source, word);
}

static inline BlitrefCycle channel_store(const BlitrefBlitter *blitter, const BlitrefRam *ram,
                                         uint16_t word)
{
    if (blitter->ecs && (blitter->regs.bltcon1 & BLITREF_DOFF)) {
        return NO_ACCESS;
    }
    *blitref_ram_word(ram, blitter->regs.pointer[BLITREF_D]) = word;
    return channel_access(blitter, ram, BLITREF_D, word);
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
