/* The steps of one dot in line mode. A dot is a row of passes through the sequencer's stages,
 * normally two: the first reads C and makes the result, and the last stores it. */
#ifndef MODEL_LINE_H
#define MODEL_LINE_H

#include "channels.h"

enum {
    LINE_WIDTH = 2,      /* the only one that draws a line */
    ERROR_SIGN = 0x8000, /* of Bresenham's error term, which is kept in BLTAPT */
};

static inline bool line_has(const BlitrefBlitter *blitter, unsigned bltcon1_bit)
{
    return blitter->regs.bltcon1 & bltcon1_bit;
}

/* The step along an axis: 1, -1, or 0 for the minor axis while SIGN is set. */
static inline int line_step(const BlitrefBlitter *blitter, bool along_x)
{
    if (along_x == blitter->dot.major_is_x) {
        return blitter->dot.major_step;
    }
    return line_has(blitter, BLITREF_SIGN) ? 0 : blitter->dot.minor_step;
}

static inline void line_step_x(BlitrefBlitter *blitter)
{
    const int step = line_step(blitter, true);
    const unsigned ash = shift_of(blitter->regs.bltcon0) + (unsigned)step;
    blitter->dot.next_ash = ash % WORD_BITS;
    if (ash >= WORD_BITS) {
        pointer_move(&blitter->regs.pointer[BLITREF_C], step * WORD_BYTES);
    }
}

static inline void line_step_y_if_due(BlitrefBlitter *blitter)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    const int step = line_step(blitter, false);
    if (blitter->dot.y_step_due && step != 0 && uses(blitter, BLITREF_C)) {
        pointer_move(&regs->pointer[BLITREF_C], step * regs->modulo[BLITREF_C]);
        blitter->dot.row_has_dot = false;
    }
    blitter->dot.y_step_due = false;
}

/* B is sixteen copies of one bit of the pattern. */
static inline void line_hold_b(BlitrefBlitter *blitter)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    blitter->held_b = (uint16_t) - (regs->data[BLITREF_B] >> shift_of(regs->bltcon1) & 1);
}

/* Stage 1 of the first pass. */
static inline void line_open_dot(BlitrefBlitter *blitter)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    blitter->dot.shown = !(blitter->dot.row_has_dot && line_has(blitter, BLITREF_SING));
    blitter->dot.row_has_dot = true;
    blitter->dot.next_ash = (uint8_t)shift_of(regs->bltcon0);
    if (ends_row(blitter)) {
        return;
    }
    blitter->dot.y_step_due = true;
    if (uses(blitter, BLITREF_A)) {
        pointer_move(&regs->pointer[BLITREF_A], line_has(blitter, BLITREF_SIGN)
                                                    ? regs->modulo[BLITREF_B]
                                                    : regs->modulo[BLITREF_A]);
    }
}

/* Stage 1 of the last pass: the registers move on to the next dot. */
static ALWAYS_INLINE void line_advance(BlitrefBlitter *blitter)
{
    enum {
        ONE_SHIFT = 1 << BLITREF_SHIFT_POSITION,
    };
    BlitrefBlitterRegs *regs = &blitter->regs;
    line_step_y_if_due(blitter);
    regs->bltcon0 = (uint16_t)(blitter->dot.next_ash * ONE_SHIFT | regs->bltcon0 % ONE_SHIFT);

    /* BSH is the top of its register, so it wraps by itself. */
    const int sign = (regs->pointer[BLITREF_A] & ERROR_SIGN) ? BLITREF_SIGN : 0;
    regs->bltcon1 = (uint16_t)(((regs->bltcon1 & ~BLITREF_SIGN) | sign) - ONE_SHIFT);
    line_hold_b(blitter);

    blitter->dot.address = regs->pointer[BLITREF_D];
    regs->pointer[BLITREF_D] = regs->pointer[BLITREF_C];
}

/* Stage 2. */
static inline BlitrefCycle line_fetch_b(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    const BlitrefCycle cycle = channel_fetch(blitter, ram, BLITREF_B);
    channel_shift_b(blitter);
    if (ends_row(blitter)) {
        pointer_move(&regs->pointer[BLITREF_B], regs->modulo[BLITREF_B]);
        blitter->doubts |= BLITREF_DOUBT_LINE_SECOND_B;
        if (line_has(blitter, BLITREF_SING) && regs->modulo[BLITREF_B] != 0) {
            blitter->doubts |= BLITREF_DOUBT_LINE_SING_B;
        }
    }
    return cycle;
}

/* Stage 3 of every pass but the last. */
static ALWAYS_INLINE BlitrefCycle line_combine(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    if (!starts_row(blitter) && !line_has(blitter, BLITREF_SUD)) {
        line_step_y_if_due(blitter);
    }
    const BlitrefCycle cycle =
        uses(blitter, BLITREF_C) ? channel_fetch(blitter, ram, BLITREF_C) : NO_ACCESS;

    uint16_t a = regs->data[BLITREF_A];
    if (starts_row(blitter)) {
        a &= regs->bltafwm;
        line_hold_b(blitter);
        line_step_x(blitter);
    }
    a = (uint16_t)(a >> shift_of(regs->bltcon0));
    hold_result(blitter, minterm_apply(blitter->terms, a, blitter->held_b, regs->data[BLITREF_C]));
    return cycle;
}

/* Stage 3 of the last pass. It is USEC, not USED, that lets a dot be stored. */
static inline BlitrefCycle line_store(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    return uses(blitter, BLITREF_C) && blitter->dot.shown
               ? channel_store(blitter, ram, blitter->dot.address)
               : NO_ACCESS;
}

#endif
