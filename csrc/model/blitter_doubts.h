/* The calls with which blitter_doubts.c follows the blitter. Its functions are exported from the
 * archive, hence their prefix. */
#ifndef MODEL_BLITTER_DOUBTS_H
#define MODEL_BLITTER_DOUBTS_H

#include "blitter_parts.h"

enum {
    PROMPT_START_UP = 2, /* cycles from the size write to the first slot, on a free bus */
};

/* Before a write to a blitter that is not idle. */
void blitref_track_live_write(BlitrefBlitter *blitter, uint16_t reg, uint16_t value);

/* After a cycle that was not steady. `seen` is a copy from before it, which this may change. */
void blitref_track_cycle(BlitrefBlitter *blitter, BlitrefBlitter *seen, BlitrefCycle cycle,
                         bool free);

/* See blitter_parts.h. No write may be pending. */
bool blitref_is_steady(const BlitrefBlitter *blitter);

/* WinUAE makes one more result for each dot, in stage 1 of the last pass, and BZERO sees it. */
static inline bool line_zero_in_doubt(const BlitrefBlitter *blitter)
{
    return blitter->zero && (blitter->regs.bltcon0 & BLITREF_MINTERM);
}

/* Before every cycle of a blit, steady or not: the doubts that an ordinary blit has too. */
static ALWAYS_INLINE void track_before_cycle(BlitrefBlitter *blitter, bool free)
{
    if (blitter->start != 0 || blitter->stage == BLITREF_STAGE_START_1) {
        if (blitter->history.cycles_since_size < UINT8_MAX) {
            blitter->history.cycles_since_size++;
        }
        if (free) {
            blitter->history.slot_bltcon0 = blitter->regs.bltcon0;
        }
    }
    const bool at_stage_2 =
        (blitter->tokens & (BLITREF_TOKEN_2 | BLITREF_TOKEN_3)) == BLITREF_TOKEN_2;
    if (free && at_stage_2 && in_line_mode(blitter) && uses(blitter, BLITREF_B) &&
        ends_row(blitter)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_SECOND_B;
    }
    if (blitter->start == FIRST_START_UP_SLOT) {
        /* All agree on when BZERO rises only if start-up is prompt. */
        const bool prompt = free && blitter->history.cycles_since_size == PROMPT_START_UP;
        blitter->bzero_in_doubt = !blitter->zero && !prompt;
    } else {
        blitter->bzero_in_doubt =
            in_line_mode(blitter) && blitter->tokens != 0 && line_zero_in_doubt(blitter) &&
            !(starts_row(blitter) && blitter->rows_left == blitter->regs.rows);
    }
}

/* Before every write: what a register held is no longer in doubt, but what it is given may be. */
static ALWAYS_INLINE void track_write(BlitrefBlitter *blitter, uint16_t reg)
{
    if (blitref_is_blitter_pointer(reg)) {
        blitter->in_doubt.pointer[blitref_channel_of(reg)][(reg & POINTER_LOW_WORD) != 0] = 0;
    } else if (reg == BLITREF_BLTCON0) {
        blitter->in_doubt.ash = false;
    } else if (reg == BLITREF_BLTBDAT) { /* the shifter takes SING for DESC */
        const uint16_t bltcon1 = blitter->regs.bltcon1;
        blitter->in_doubt.held_b =
            all_set(bltcon1, BLITREF_LINE | BLITREF_SING) && shift_of(bltcon1) != 0;
    } else if (blitref_starts_blit(reg, true)) {
        blitter->in_doubt.previous_a = blitter->tokens != 0;
        blitter->in_doubt.row_has_dot = reg == BLITREF_BLTSIZH && blitter->dot.row_has_dot;
        blitter->history.cycles_since_size = 0;
    }
}

#endif
