/* Runs a blit to its end. While it is steady, whole words and dots pass at a time, with the
 * sequencer's steps but without its tokens. The loops work on copies of the blitter and the RAM's
 * bounds, which no store to RAM can alias. */
#include <limits.h>

#include "sequencer.h"

enum {
    FEWEST_SLOTS = 2, /* of a word, or of a pass of a dot */
};

uint32_t blitref_blitter_words_left(const BlitrefBlitter *blitter)
{
    if (blitter->stage == BLITREF_STAGE_START_1) {
        return blitter->regs.rows * blitter->regs.words;
    }
    return blitter->busy ? blitter->rows_left * blitter->width - blitter->x : 0;
}

/* Returns the cycles that so many words or passes took, and leaves the trace of their ends. */
static uint64_t pass_time(BlitrefBlitter *blitter, uint32_t words)
{
    const unsigned slots = (unsigned)FEWEST_SLOTS + uses(blitter, BLITREF_B) +
                           ((blitter->stages & BLITREF_TOKEN_4) != 0);
    for (uint32_t i = 0; i < words && i < CHAR_BIT / FEWEST_SLOTS; i++) {
        blitter->word_ends = (uint8_t)(blitter->word_ends << slots | ENDED_NOW);
    }
    return (uint64_t)words * slots;
}

/* From a word's first slot to the blit's last. */
static uint64_t run_words(BlitrefBlitter *blitter, BlitrefRam ram)
{
    BlitrefBlitter copy = *blitter;
    const uint32_t words = blitref_blitter_words_left(blitter);
    const bool stores = uses(&copy, BLITREF_D);
    copy.owed |= stores && (copy.word_ends & ENDED_NOW); /* as it will be by D's slot */
    for (uint32_t left = words; left != 0; left--) {
        if (uses(&copy, BLITREF_A)) {
            area_fetch(&copy, &ram, BLITREF_A);
        }
        if (uses(&copy, BLITREF_B)) {
            area_fetch(&copy, &ram, BLITREF_B);
        }
        if (uses(&copy, BLITREF_C)) {
            area_fetch(&copy, &ram, BLITREF_C);
        }
        if (copy.owed) {
            area_store(&copy, &ram);
        }
        area_combine(&copy);
        count_word(&copy);
        copy.owed = stores;
    }
    copy.owed = false; /* the last result is still on its way */
    end_steady_blit(&copy);
    *blitter = copy;
    return pass_time(blitter, words);
}

/* From a dot's first slot to that of the last dot. */
static uint64_t run_dots(BlitrefBlitter *blitter, BlitrefRam ram)
{
    BlitrefBlitter copy = *blitter;
    const uint32_t dots = copy.rows_left - 1;
    copy.width = LINE_WIDTH; /* as it was, but now the compiler knows */
    for (; copy.rows_left != 1; copy.rows_left--) {
        copy.x = 0;
        line_open_dot(&copy);
        if (uses(&copy, BLITREF_B)) {
            line_fetch_b(&copy, &ram);
        }
        line_combine(&copy, &ram);

        copy.x = 1;
        line_advance(&copy);
        if (uses(&copy, BLITREF_B)) {
            line_fetch_b(&copy, &ram);
        }
        line_store(&copy, &ram);
    }
    copy.x = 0;
    *blitter = copy;
    return pass_time(blitter, dots * LINE_WIDTH);
}

uint64_t blitref_blitter_finish(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    uint64_t cycles = 0;
    while (blitter->stage != BLITREF_STAGE_IDLE) {
        if (blitter->steady && blitter->stage == BLITREF_STAGE_LINE_OPEN) {
            cycles += run_dots(blitter, *ram);
        } else if (blitter->steady && blitter->stage == BLITREF_STAGE_AREA_A &&
                   !(blitter->word_ends & ENDED_1_CYCLE_AGO)) {
            cycles += run_words(blitter, *ram);
        }
        blitref_blitter_tick(blitter, ram, true);
        cycles++;
    }
    return cycles;
}
