/* "Line mode" of docs/hardware.md. The sequencer counts a dot as a row, and goes through its stages
 * once for each word of that row. So the width of 2 gives two passes:
 *
 *   pass    first                                 last
 *   stage   1           [2]       3               1             [2]       3
 *   slot    1                     2               3                       4
 *           error term  fetch B   C, the result,  y step, ASH,  fetch B   store
 *                                 x step          SIGN, BSH                        */
#ifndef MODEL_LINE_H
#define MODEL_LINE_H

#include "channels.h"

enum {
    LINE_WIDTH = 2,      /* the only one that draws a line */
    ERROR_SIGN = 0x8000, /* of Bresenham's error term, which is kept in BLTAPT */
};

/* The position steps along the major axis, backwards if AUL. If SIGN is clear it also steps along
 * the other, backwards if SUL. Returns 1, -1 or 0. */
static inline int line_step(const BlitrefBlitter *blitter, bool along_x)
{
    const bool is_major = along_x == bltcon1_has(blitter, BLITREF_SUD);
    const int step = bltcon1_has(blitter, is_major ? BLITREF_AUL : BLITREF_SUL) ? -1 : 1;
    return is_major || !bltcon1_has(blitter, BLITREF_SIGN) ? step : 0;
}

/* Counts ASH up or down, and moves BLTCPT a word when it wraps. */
static inline void line_step_x(BlitrefBlitter *blitter)
{
    const int step = line_step(blitter, true);
    const unsigned ash = shift_of(blitter->regs.bltcon0) + (unsigned)step;
    blitter->dot.next_ash = ash % WORD_BITS;
    if (ash >= WORD_BITS) {
        pointer_move(&blitter->regs.pointer[BLITREF_C], step * WORD_BYTES);
    }
}

/* Moves BLTCPT by BLTCMOD, once in a dot, and so begins a row for SING. */
static inline void line_step_y(BlitrefBlitter *blitter)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    const int step = line_step(blitter, false);
    if (blitter->dot.y_step_due && step != 0 && uses(blitter, BLITREF_C)) {
        pointer_move(&regs->pointer[BLITREF_C], step * regs->modulo[BLITREF_C]);
        blitter->dot.row_has_dot = false;
    }
    blitter->dot.y_step_due = false;
}

/* B is sixteen copies of bit BSH of BLTBDAT. */
static inline void line_hold_b(BlitrefBlitter *blitter)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    blitter->held_b = (regs->data[BLITREF_B] >> shift_of(regs->bltcon1) & 1) ? ALL_ONES : 0;
}

/* Slot 1. */
static inline void line_begin_dot(BlitrefBlitter *blitter)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    blitter->dot.shown = !(blitter->dot.row_has_dot && bltcon1_has(blitter, BLITREF_SING));
    blitter->dot.row_has_dot = true;
    blitter->dot.next_ash = (uint8_t)shift_of(regs->bltcon0);
    if (ends_row(blitter)) {
        return; /* with a width of 1, the position does not move */
    }
    blitter->dot.y_step_due = true;
    if (uses(blitter, BLITREF_A)) {
        pointer_move(&regs->pointer[BLITREF_A], bltcon1_has(blitter, BLITREF_SIGN)
                                                    ? regs->modulo[BLITREF_B]
                                                    : regs->modulo[BLITREF_A]);
    }
}

/* Slot 2. With a width above 2, it comes again in every pass but the last. */
static ALWAYS_INLINE BlitrefCycle line_make_result(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    if (!starts_row(blitter) && !bltcon1_has(blitter, BLITREF_SUD)) {
        line_step_y(blitter);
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

/* Slot 3. */
static ALWAYS_INLINE void line_advance(BlitrefBlitter *blitter)
{
    enum {
        ONE_SHIFT = 1 << BLITREF_SHIFT_POSITION,
    };
    BlitrefBlitterRegs *regs = &blitter->regs;
    line_step_y(blitter);
    regs->bltcon0 = (uint16_t)(blitter->dot.next_ash * ONE_SHIFT | regs->bltcon0 % ONE_SHIFT);

    /* BSH is the top of its register, so it wraps by itself as it counts down. */
    const int sign = (regs->pointer[BLITREF_A] & ERROR_SIGN) ? BLITREF_SIGN : 0;
    regs->bltcon1 = (uint16_t)(((regs->bltcon1 & ~BLITREF_SIGN) | sign) - ONE_SHIFT);
    line_hold_b(blitter);

    blitter->dot.address = regs->pointer[BLITREF_D];
    regs->pointer[BLITREF_D] = regs->pointer[BLITREF_C];
}

/* Slot 4. It is USEC, not USED, that lets a dot be stored. */
static inline BlitrefCycle line_store(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    return uses(blitter, BLITREF_C) && blitter->dot.shown
               ? channel_store(blitter, ram, blitter->dot.address)
               : NO_ACCESS;
}

/* With USEB every pass fetches the same word, and then BLTBPT gains BLTBMOD and nothing else. */
static inline BlitrefCycle line_fetch_b(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefCycle cycle = channel_fetch(blitter, ram, BLITREF_B);
    if (ends_row(blitter)) {
        pointer_move(&blitter->regs.pointer[BLITREF_B], blitter->regs.modulo[BLITREF_B]);
    }
    return cycle;
}

/* A line has several tokens only after a write for which there is no rule. The bus still carries
 * just one access. */
static ALWAYS_INLINE BlitrefCycle line_slot(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    if ((blitter->tokens & BLITREF_TOKEN_1) && starts_row(blitter)) {
        line_begin_dot(blitter);
    }
    if ((blitter->tokens & BLITREF_TOKEN_1) && ends_row(blitter)) {
        line_advance(blitter);
    }
    if (blitter->tokens & BLITREF_TOKEN_3) {
        return ends_row(blitter) ? line_store(blitter, ram) : line_make_result(blitter, ram);
    }
    if ((blitter->tokens & BLITREF_TOKEN_2) && uses(blitter, BLITREF_B)) {
        return line_fetch_b(blitter, ram);
    }
    return NO_ACCESS;
}

#endif
