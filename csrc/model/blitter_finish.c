/* Runs a blit to its end with the same steps as the sequencer, but without its stages. The loops
 * work on copies of the blitter and the RAM's bounds, which no store to RAM can alias. */
#include <blitref/blitter.h>

#include "area.h"
#include "line.h"

enum {
    FEWEST_AREA_SLOTS = 2,
    LINE_SLOTS = 4,
    LINE_SLOTS_WITH_B = 6,
};

/* From the first slot of a word to the last slot of the blit. Returns the cycles taken. */
static uint64_t run_words(BlitrefBlitter *blitter, BlitrefRam ram)
{
    BlitrefBlitter copy = *blitter;
    const uint64_t words = (uint64_t)(copy.rows_left - 1) * copy.regs.words + copy.words_left;
    while (copy.rows_left != 0) {
        area_fetch(&copy, &ram, BLITREF_A);
        area_fetch(&copy, &ram, BLITREF_B);
        area_fetch(&copy, &ram, BLITREF_C);
        area_store(&copy, &ram);
        area_combine(&copy);
    }
    copy.stage = BLITREF_STAGE_DRAIN;
    *blitter = copy;
    return words * ((unsigned)FEWEST_AREA_SLOTS + uses(&copy, BLITREF_B) + area_has_slot_4(&copy));
}

/* The same from the first slot of a dot. */
static uint64_t run_dots(BlitrefBlitter *blitter, BlitrefRam ram)
{
    BlitrefBlitter copy = *blitter;
    const uint64_t dots = copy.rows_left;
    for (; copy.rows_left != 0; copy.rows_left--) {
        if (uses(&copy, BLITREF_B)) {
            line_fetch_b(&copy, &ram);
        }
        line_fetch_c(&copy, &ram);
        line_store(&copy, &ram, line_combine(&copy));
        line_advance(&copy);
    }
    copy.stage = BLITREF_STAGE_DRAIN;
    *blitter = copy;
    return dots * (uses(&copy, BLITREF_B) ? LINE_SLOTS_WITH_B : LINE_SLOTS);
}

uint64_t blitref_blitter_finish(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const bool is_line = blitter->regs.bltcon1 & BLITREF_LINE;
    uint64_t cycles = 0;
    while (!blitref_blitter_idle(blitter)) {
        if (is_line && blitter->stage == BLITREF_STAGE_LINE_OPEN) {
            cycles += run_dots(blitter, *ram);
        } else if (!is_line && blitter->stage == BLITREF_STAGE_AREA_A) {
            cycles += run_words(blitter, *ram);
        } else {
            blitref_blitter_tick(blitter, ram, true);
            cycles++;
        }
    }
    return cycles;
}

uint32_t blitref_blitter_words_left(const BlitrefBlitter *blitter)
{
    return blitter->rows_left;
}
