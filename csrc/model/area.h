/* The steps of one word in area mode. */
#ifndef MODEL_AREA_H
#define MODEL_AREA_H

#include "channels.h"

static inline bool area_fills(const BlitrefBlitter *blitter)
{
    return blitter->regs.bltcon1 & (BLITREF_IFE | BLITREF_EFE);
}

/* D runs a word behind, so it adds its modulo when the sources have begun the next row. */
static inline bool area_adds_modulo(const BlitrefBlitter *blitter, BlitrefChannel channel)
{
    return channel == BLITREF_D ? starts_row(blitter) : ends_row(blitter);
}

static inline void area_move(BlitrefBlitter *blitter, BlitrefChannel channel)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    int32_t bytes = WORD_BYTES;
    if (area_adds_modulo(blitter, channel)) {
        bytes += regs->modulo[channel];
        if (regs->modulo[channel] == INT16_MIN && blitter->descending) {
            blitter->doubts |= BLITREF_DOUBT_LEAST_MODULO;
        }
    }
    pointer_move(&regs->pointer[channel], blitter->descending ? -bytes : bytes);
}

static ALWAYS_INLINE BlitrefCycle area_fetch(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                             BlitrefChannel source)
{
    const BlitrefCycle cycle = channel_fetch(blitter, ram, source);
    area_move(blitter, source);
    if (source == BLITREF_B) {
        channel_shift_b(blitter);
        blitter->unsure.held_b = false;
    }
    return cycle;
}

/* Stores the result that is owed. */
static ALWAYS_INLINE BlitrefCycle area_store(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefCycle cycle = channel_store(blitter, ram, blitter->regs.pointer[BLITREF_D]);
    area_move(blitter, BLITREF_D);
    blitter->owed = false;
    return cycle;
}

static inline uint16_t area_shifted_a(BlitrefBlitter *blitter)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    const uint16_t previous = blitter->previous_a;
    uint16_t word = regs->data[BLITREF_A];
    if (starts_row(blitter)) {
        word &= regs->bltafwm;
    }
    if (ends_row(blitter)) {
        word &= regs->bltalwm;
    }
    blitter->previous_a = word;
    return shift_word(word, previous, shift_of(regs->bltcon0), regs->bltcon1 & BLITREF_DESC);
}

/* Makes a word's result from the registers as they stand. */
static ALWAYS_INLINE void area_combine(BlitrefBlitter *blitter)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    uint16_t result = minterm_apply(blitter->terms, area_shifted_a(blitter), blitter->held_b,
                                    regs->data[BLITREF_C]);
    if (starts_row(blitter)) {
        blitter->fill_carry = regs->bltcon1 & BLITREF_FCI;
    }
    if (area_fills(blitter)) {
        result = fill_word(result, regs->bltcon1 & BLITREF_EFE, &blitter->fill_carry);
    }
    hold_result(blitter, result);
}

#endif
