/* "Area mode" of docs/hardware.md: what a slot does with the bus, and how a word's result is made.
 */
#ifndef MODEL_AREA_H
#define MODEL_AREA_H

#include "channels.h"

static inline bool area_fills(const BlitrefBlitter *blitter)
{
    return bltcon1_has(blitter, BLITREF_IFE | BLITREF_EFE);
}

static inline bool stores_words(const BlitrefBlitter *blitter)
{
    return uses(blitter, BLITREF_D) && !in_line_mode(blitter);
}

/* D runs a word behind, so it adds its modulo when the sources have begun the next row. */
static inline bool area_adds_modulo(const BlitrefBlitter *blitter, BlitrefChannel channel)
{
    return channel == BLITREF_D ? starts_row(blitter) : ends_row(blitter);
}

/* A pointer moves 2 bytes with each access, and by its modulo too at the end of a row. */
static inline void area_move(BlitrefBlitter *blitter, BlitrefChannel channel)
{
    const int32_t modulo = area_adds_modulo(blitter, channel) ? blitter->regs.modulo[channel] : 0;
    const int32_t bytes = WORD_BYTES + modulo;
    pointer_move(&blitter->regs.pointer[channel], blitter->descending ? -bytes : bytes);
}

static ALWAYS_INLINE BlitrefCycle area_fetch(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                             BlitrefChannel source)
{
    const BlitrefCycle cycle = channel_fetch(blitter, ram, source);
    area_move(blitter, source);
    return cycle;
}

static ALWAYS_INLINE BlitrefCycle area_store(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefCycle cycle = channel_store(blitter, ram, blitter->regs.pointer[BLITREF_D]);
    area_move(blitter, BLITREF_D);
    blitter->owed = false;
    return cycle;
}

/* Stages 1, 2 and 3 fetch A, B and C. If several sources ask, C fetches, even with USEC clear. An
 * owed D takes a slot in which no source fetches and stage 1 is not passing. */
static ALWAYS_INLINE BlitrefCycle area_slot(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const bool a_asks = (blitter->tokens & BLITREF_TOKEN_1) && uses(blitter, BLITREF_A);
    const bool b_asks = (blitter->tokens & BLITREF_TOKEN_2) && uses(blitter, BLITREF_B);
    const bool c_asks = (blitter->tokens & BLITREF_TOKEN_3) && uses(blitter, BLITREF_C);
    if (c_asks || (a_asks && b_asks)) {
        return area_fetch(blitter, ram, BLITREF_C);
    }
    if (b_asks) {
        return area_fetch(blitter, ram, BLITREF_B);
    }
    if (a_asks) {
        return area_fetch(blitter, ram, BLITREF_A);
    }
    if (blitter->owed && !(blitter->tokens & BLITREF_TOKEN_1)) {
        return area_store(blitter, ram);
    }
    return NO_ACCESS;
}

/* Masks and shifts A, applies the minterm and fills, with the registers as they stand. */
static ALWAYS_INLINE void area_make_result(BlitrefBlitter *blitter)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    uint16_t masked = regs->data[BLITREF_A];
    if (starts_row(blitter)) {
        masked &= regs->bltafwm;
        blitter->fill_carry = bltcon1_has(blitter, BLITREF_FCI);
    }
    if (ends_row(blitter)) {
        masked &= regs->bltalwm;
    }
    const uint16_t a = shift_word(masked, blitter->previous_a, shift_of(regs->bltcon0),
                                  bltcon1_has(blitter, BLITREF_DESC));
    blitter->previous_a = masked;

    uint16_t result = minterm_apply(blitter->terms, a, blitter->held_b, regs->data[BLITREF_C]);
    if (area_fills(blitter)) {
        result = fill_word(result, bltcon1_has(blitter, BLITREF_EFE), &blitter->fill_carry);
    }
    hold_result(blitter, result);
}

#endif
