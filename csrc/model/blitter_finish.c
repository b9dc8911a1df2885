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

static ALWAYS_INLINE void run_word(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    if (uses(blitter, BLITREF_A)) {
        area_fetch(blitter, ram, BLITREF_A);
    }
    if (uses(blitter, BLITREF_B)) {
        area_fetch(blitter, ram, BLITREF_B);
    }
    if (uses(blitter, BLITREF_C)) {
        area_fetch(blitter, ram, BLITREF_C);
    }
    if (blitter->owed) {
        area_store(blitter, ram);
    }
    area_combine(blitter);
    count_word(blitter);
    blitter->owed = uses(blitter, BLITREF_D);
}

/* From a word's first slot to the blit's last. */
NEVER_INLINE static uint64_t run_words(BlitrefBlitter *blitter, BlitrefRam ram)
{
    BlitrefBlitter copy = *blitter;
    const uint32_t words = blitref_blitter_words_left(blitter);
    /* As it will be by D's slot. */
    copy.owed |= uses(&copy, BLITREF_D) && (copy.word_ends & ENDED_NOW);
    while (copy.rows_left != 0) {
        /* Apart, since the words inside a row have no masks and no modulos. */
        while (!starts_row(&copy) && !ends_row(&copy)) {
            run_word(&copy, &ram);
        }
        run_word(&copy, &ram);
    }
    copy.owed = false; /* the last result is still on its way */
    end_steady_blit(&copy);
    *blitter = copy;
    return pass_time(blitter, words);
}

/* From a dot's first slot to that of the last dot, in a line without USEB. */
NEVER_INLINE static uint64_t run_dots(BlitrefBlitter *blitter, BlitrefRam ram)
{
    BlitrefBlitter copy = *blitter;
    const uint32_t dots = copy.rows_left - 1;
    copy.width = LINE_WIDTH; /* as it was, but now the compiler knows */
    for (; copy.rows_left != 1; copy.rows_left--) {
        copy.x = 0;
        line_open_dot(&copy);
        line_combine(&copy, &ram);

        copy.x = 1;
        line_advance(&copy);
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
        if (blitter->steady && blitter->stage == BLITREF_STAGE_LINE_OPEN &&
            !uses(blitter, BLITREF_B)) {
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
