/* The steps of one word in area mode. */
#ifndef MODEL_AREA_H
#define MODEL_AREA_H

#include "channels.h"

static inline bool area_fills(const BlitrefBlitter *blitter)
{
    return blitter->regs.bltcon1 & (BLITREF_IFE | BLITREF_EFE);
}

static inline bool area_has_slot_4(const BlitrefBlitter *blitter)
{
    return uses(blitter, BLITREF_D) && (uses(blitter, BLITREF_C) || area_fills(blitter));
}

static inline bool area_starts_row(const BlitrefBlitter *blitter)
{
    return blitter->words_left == blitter->regs.words;
}

static inline bool area_ends_row(const BlitrefBlitter *blitter)
{
    return blitter->words_left == 1;
}

static inline void area_move(BlitrefBlitter *blitter, BlitrefChannel channel, bool ends_row)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    const int32_t bytes = WORD_BYTES + (ends_row ? regs->modulo[channel] : 0);
    pointer_move(&regs->pointer[channel], (regs->bltcon1 & BLITREF_DESC) ? -bytes : bytes);
}

static inline BlitrefCycle area_fetch(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                      BlitrefChannel source)
{
    if (!uses(blitter, source)) {
        return NO_ACCESS;
    }
    const BlitrefCycle cycle = channel_fetch(blitter, ram, source);
    area_move(blitter, source, area_ends_row(blitter));
    if (source == BLITREF_B) {
        channel_shift_b(blitter);
    }
    return cycle;
}

static inline bool area_owes_d(const BlitrefBlitter *blitter)
{
    return blitter->d_waits && uses(blitter, BLITREF_D);
}

/* Writes the previous word's result. */
static inline BlitrefCycle area_store(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    if (!area_owes_d(blitter)) {
        return NO_ACCESS;
    }
    const BlitrefCycle cycle = channel_store(blitter, ram, blitter->held_d);
    area_move(blitter, BLITREF_D, blitter->d_ends_row);
    blitter->d_waits = false;
    return cycle;
}

static inline uint16_t area_shifted_a(BlitrefBlitter *blitter)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    const uint16_t previous = blitter->previous_a;
    uint16_t word = regs->data[BLITREF_A];
    if (area_starts_row(blitter)) {
        word &= regs->bltafwm;
    }
    if (area_ends_row(blitter)) {
        word &= regs->bltalwm;
    }
    blitter->previous_a = word;
    return shift_word(word, previous, shift_of(regs->bltcon0), regs->bltcon1 & BLITREF_DESC);
}

/* Ends a word, once its sources are in: holds its result for D, and counts it. */
static inline uint16_t area_combine(BlitrefBlitter *blitter)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    uint16_t result = minterm_apply(blitter->terms, area_shifted_a(blitter), blitter->held_b,
                                    regs->data[BLITREF_C]);
    if (area_starts_row(blitter)) {
        blitter->fill_carry = regs->bltcon1 & BLITREF_FCI;
    }
    if (area_fills(blitter)) {
        result = fill_word(result, regs->bltcon1 & BLITREF_EFE, &blitter->fill_carry);
    }
    blitter->zero &= result == 0;
    blitter->held_d = result;
    blitter->d_waits = true;
    blitter->d_ends_row = area_ends_row(blitter);

    if (--blitter->words_left == 0) {
        blitter->words_left = regs->words;
        blitter->rows_left--;
    }
    return result;
}

#endif
