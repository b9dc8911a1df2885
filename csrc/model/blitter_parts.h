/* What the blitter's files share.
 *
 *   blitter.c          one cycle by the rules of docs/hardware.md, with area.h and line.h
 *   blitter_write.c    the registers
 *   blitter_doubts.c   looks on, and raises doubts and effects; it changes nothing that a rule
 * reads blitter_finish.c   the fast path: whole rows and dots at a time
 *
 * The blitter is steady while it is idle, or runs an ordinary blit that no write is disturbing.
 * Then its stage says where its one token is, and blitter_doubts.c has nothing to look out for. */
#ifndef MODEL_BLITTER_PARTS_H
#define MODEL_BLITTER_PARTS_H

#include "area.h"
#include "line.h"

/* BlitrefBlitter.start */
enum {
    FIRST_START_UP_SLOT = 2,
    SECOND_START_UP_SLOT = 1,
};

/* BlitrefBlitter.word_ends */
enum {
    ENDED_NOW = 1 << 0,
    ENDED_1_CYCLE_AGO = 1 << 1,
    ENDED_2_CYCLES_AGO = 1 << 2,
    ENDED_3_CYCLES_AGO = 1 << 3,
};

/* Whether a D is owed, or a result is on its way to being so. */
static inline bool result_waits(const BlitrefBlitter *blitter)
{
    return blitter->owed || (blitter->word_ends & (ENDED_NOW | ENDED_1_CYCLE_AGO));
}

/* Begins a cycle. Returns whether a D comes to be owed in it, two cycles after a word's last slot.
 * Of two words that end in consecutive cycles, only the first makes one owed. */
static inline bool result_arrives(BlitrefBlitter *blitter)
{
    blitter->word_ends = (uint8_t)(blitter->word_ends << 1);
    return (blitter->word_ends & (ENDED_2_CYCLES_AGO | ENDED_3_CYCLES_AGO)) == ENDED_2_CYCLES_AGO;
}

/* The part of a write that a slot in the next cycle does not see: its address is settled by then.
 */
static inline void write_late_part(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    if (blitref_is_blitter_pointer(reg)) {
        pointer_write(&blitter->regs.pointer[blitref_channel_of(reg)], reg, value);
    } else if (blitref_is_blitter_modulo(reg)) {
        blitter->regs.modulo[blitref_channel_of(reg)] = modulo_from(value);
    } else if (reg == BLITREF_BLTCON1) {
        blitter->descending = value & BLITREF_DESC;
    }
}

#endif
