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

static inline bool bltcon1_has(const BlitrefBlitter *blitter, unsigned bits)
{
    return blitter->regs.bltcon1 & bits;
}

static inline bool in_line_mode(const BlitrefBlitter *blitter)
{
    return bltcon1_has(blitter, BLITREF_LINE);
}

static inline bool has_doff(const BlitrefBlitter *blitter)
{
    return bltcon1_has(blitter, BLITREF_DOFF) && blitter->ecs;
}

static inline bool starts_row(const BlitrefBlitter *blitter)
{
    return blitter->x == 0;
}

static inline bool ends_row(const BlitrefBlitter *blitter)
{
    return blitter->x + 1 == blitter->width;
}

static inline bool is_access_of(BlitrefCycle cycle, BlitrefChannel channel)
{
    return (cycle.flags & (BLITREF_CYCLE_ACCESS | BLITREF_CYCLE_CHANNEL)) ==
           (BLITREF_CYCLE_ACCESS | channel);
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

/* B goes through its shifter when BLTBDAT is loaded, by a fetch or by a write. */
static inline void load_source(BlitrefBlitter *blitter, BlitrefChannel source, uint16_t word)
{
    blitter->regs.data[source] = word;
    if (source == BLITREF_B) {
        blitter->held_b = shift_word(word, blitter->previous_b, shift_of(blitter->regs.bltcon1),
                                     bltcon1_has(blitter, BLITREF_DESC));
        blitter->previous_b = word;
    }
}

static inline BlitrefCycle channel_fetch(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                         BlitrefChannel source)
{
    const uint32_t address = blitter->regs.pointer[source];
    const uint16_t word = *blitref_ram_word(ram, address);
    load_source(blitter, source, word);
    blitter->last_fetched = word;
    return channel_access(ram, source, address, word);
}

/* With DOFF nothing drives the bus, so it still carries the word that was fetched last. */
static inline BlitrefCycle channel_store(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                         uint32_t address)
{
    const uint16_t word = has_doff(blitter) ? blitter->last_fetched : blitter->result;
    *blitref_ram_word(ram, address) = word;
    return channel_access(ram, BLITREF_D, address, word);
}

/* Holds the result of a word or dot for D. Any result but zero clears BZERO. */
static inline void hold_result(BlitrefBlitter *blitter, uint16_t result)
{
    BlitrefResults *results = &blitter->results;
    blitter->result = result;
    if (result != 0) {
        blitter->zero = false;
        results->last_nonzero = results->count;
        results->nonzero++;
        results->bits |= result;
    }
    results->count++;
}

#endif
