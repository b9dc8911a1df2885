/* The steps of one dot in line mode. */
#ifndef MODEL_LINE_H
#define MODEL_LINE_H

#include "channels.h"

static inline BlitrefCycle line_fetch_b(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefCycle cycle = channel_fetch(blitter, ram, BLITREF_B);
    blitter->previous_b = cycle.data;
    pointer_move(&blitter->regs.pointer[BLITREF_B], blitter->regs.modulo[BLITREF_B]);
    return cycle;
}

static inline BlitrefCycle line_fetch_c(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    return uses(blitter, BLITREF_C) ? channel_fetch(blitter, ram, BLITREF_C) : NO_ACCESS;
}

static inline uint16_t line_combine(BlitrefBlitter *blitter)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    const uint16_t a = (regs->data[BLITREF_A] & regs->bltafwm) >> shift_of(regs->bltcon0);
    blitter->held_b = (regs->data[BLITREF_B] >> shift_of(regs->bltcon1) & 1) ? ALL_ONES : 0;

    const uint16_t dot = minterm_apply(blitter->terms, a, blitter->held_b, regs->data[BLITREF_C]);
    blitter->zero &= dot == 0;
    return dot;
}

/* It is USEC, not USED, that lets a dot be written. */
static inline BlitrefCycle line_store(BlitrefBlitter *blitter, const BlitrefRam *ram, uint16_t dot)
{
    const bool dropped = blitter->row_has_dot && (blitter->regs.bltcon1 & BLITREF_SING);
    blitter->row_has_dot = true;
    return uses(blitter, BLITREF_C) && !dropped ? channel_store(blitter, ram, dot) : NO_ACCESS;
}

/* ASH and BSH are the top bits of their registers, so they wrap by themselves. */
static inline void line_count_shift(uint16_t *bltcon, int step)
{
    *bltcon = (uint16_t)(*bltcon + step * (1 << BLITREF_SHIFT_POSITION));
}

static inline void line_step(BlitrefBlitter *blitter, bool along_x, bool backwards)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    const int step = backwards ? -1 : 1;
    if (along_x) {
        if (shift_of(regs->bltcon0) == (backwards ? 0 : WORD_BITS - 1)) {
            pointer_move(&regs->pointer[BLITREF_C], step * WORD_BYTES);
        }
        line_count_shift(&regs->bltcon0, step);
    } else {
        pointer_move(&regs->pointer[BLITREF_C], step * regs->modulo[BLITREF_C]);
        blitter->row_has_dot = false;
    }
}

/* Bresenham's algorithm, with the error term in BLTAPT. */
static inline void line_advance(BlitrefBlitter *blitter)
{
    enum {
        ERROR_SIGN = 0x8000,
    };
    BlitrefBlitterRegs *regs = &blitter->regs;
    const bool x_major = regs->bltcon1 & BLITREF_SUD;
    const bool straight = regs->bltcon1 & BLITREF_SIGN;

    line_step(blitter, x_major, regs->bltcon1 & BLITREF_AUL);
    if (!straight) {
        line_step(blitter, !x_major, regs->bltcon1 & BLITREF_SUL);
    }
    if (uses(blitter, BLITREF_A)) {
        pointer_move(&regs->pointer[BLITREF_A],
                     straight ? regs->modulo[BLITREF_B] : regs->modulo[BLITREF_A]);
    }
    const unsigned sign = (regs->pointer[BLITREF_A] & ERROR_SIGN) ? BLITREF_SIGN : 0;
    regs->bltcon1 = (uint16_t)((regs->bltcon1 & ~(unsigned)BLITREF_SIGN) | sign);

    line_count_shift(&regs->bltcon1, -1);
    regs->pointer[BLITREF_D] = regs->pointer[BLITREF_C];
}

#endif
