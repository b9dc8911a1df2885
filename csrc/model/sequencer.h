/* What the blitter's files share.
 *
 *   blitter_write.c   the registers
 *   blitter_slot.c    one slot, by all the rules
 *   blitter_cycle.c   one cycle, by all the rules
 *   blitter_tick.c    one cycle, by a shortcut while the blitter is steady
 *   blitter_finish.c  whole words and dots at a time, while it is steady
 *
 * The blitter is steady when it is idle, or when one token goes round stages that do not change and
 * no write is pending. All three ways to run it take the steps in area.h and line.h. */
#ifndef MODEL_SEQUENCER_H
#define MODEL_SEQUENCER_H

#include "area.h"
#include "line.h"

/* BlitrefBlitter.word_ends */
enum {
    ENDED_NOW = 1 << 0,
    ENDED_1_CYCLE_AGO = 1 << 1,
    ENDED_2_CYCLES_AGO = 1 << 2,
    ENDED_3_CYCLES_AGO = 1 << 3,
};

enum {
    START_UP_SLOTS = 2,
};

/* The halves of a pointer, in BlitrefBlitter.unsure.pointer */
enum {
    HIGH_HALF,
    LOW_HALF,
};

/* These work in any state. Their names are exported from the archive, hence the prefix. */
BlitrefCycle blitref_sequencer_slot(BlitrefBlitter *blitter, const BlitrefRam *ram);
BlitrefCycle blitref_sequencer_cycle(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free);

/* Whether the slots to come are plain enough for the shortcuts, which move just one token and raise
 * no doubts but those of area.h and line.h. */
bool blitref_sequencer_plain(const BlitrefBlitter *blitter);

static inline void doubt_pointer(BlitrefBlitter *blitter, BlitrefChannel channel, uint32_t doubts)
{
    blitter->unsure.pointer[channel][HIGH_HALF] |= doubts;
    blitter->unsure.pointer[channel][LOW_HALF] |= doubts;
}

/* WinUAE makes one more result for each dot, in stage 1 of the last pass, and BZERO sees it. */
static inline bool line_zero_in_doubt(const BlitrefBlitter *blitter)
{
    return blitter->zero && (blitter->regs.bltcon0 & BLITREF_MINTERM);
}

static inline bool stores_words(const BlitrefBlitterRegs *regs)
{
    return (regs->bltcon0 & BLITREF_USED) && !(regs->bltcon1 & BLITREF_LINE);
}

/* Begins a cycle. Returns whether a result has just come through to D, which takes two cycles, free
 * or not. Of two results in a row, the second replaces the first on the way. */
static inline bool result_arrives(BlitrefBlitter *blitter)
{
    blitter->word_ends = (uint8_t)(blitter->word_ends << 1);
    return (blitter->word_ends & (ENDED_2_CYCLES_AGO | ENDED_3_CYCLES_AGO)) == ENDED_2_CYCLES_AGO;
}

/* Counts a word, or a pass of a dot. */
static inline void count_word(BlitrefBlitter *blitter)
{
    if (++blitter->x == blitter->width) {
        blitter->x = 0;
        blitter->rows_left--;
    }
}

static inline bool on_last_word(const BlitrefBlitter *blitter)
{
    return blitter->rows_left == 1 && ends_row(blitter);
}

/* What the sequencer would leave after the last slot of a steady blit. */
static inline void end_steady_blit(BlitrefBlitter *blitter)
{
    blitter->busy = blitter->steady = false;
    blitter->tokens = 0;
    blitter->stage = BLITREF_STAGE_DRAIN;
}

static inline void record_result(BlitrefBlitter *blitter)
{
    BlitrefResults *results = &blitter->results;
    if (blitter->result != 0) {
        results->last_nonzero = results->count;
        results->nonzero++;
        results->bits |= blitter->result;
    }
    results->count++;
}

#endif
