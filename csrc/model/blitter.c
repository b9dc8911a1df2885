/* One cycle of the blitter, by "Cycles" and "Writes during a blit" of docs/hardware.md. Begin at
 * run_cycle. */
#include "blitter_doubts.h"

/* Counts a word, or a pass of a dot. Returns whether more are to come. */
static inline bool count_word(BlitrefBlitter *blitter)
{
    if (++blitter->x != blitter->width) {
        return true;
    }
    blitter->x = 0;
    return --blitter->rows_left != 0;
}

/* "Tokens". The way into a stage follows the registers at once, but the way round it only a slot
 * later. So a token takes both ways at a stage that appears, and neither at one that goes. */
static ALWAYS_INLINE BlitrefCycle run_slot(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const bool s1 = blitter->tokens & BLITREF_TOKEN_1, s2 = blitter->tokens & BLITREF_TOKEN_2;
    const bool s3 = blitter->tokens & BLITREF_TOKEN_3, s4 = blitter->tokens & BLITREF_TOKEN_4;
    const bool has2 = blitter->has & BLITREF_TOKEN_2, has4 = blitter->has & BLITREF_TOKEN_4;
    const bool had2 = blitter->had & BLITREF_TOKEN_2, had4 = blitter->had & BLITREF_TOKEN_4;
    const bool end = had4 ? has4 && s4 : s3;

    const bool line = in_line_mode(blitter);
    BlitrefCycle cycle = line ? line_slot(blitter, ram) : area_slot(blitter, ram);
    if (end) {
        blitter->word_ends |= ENDED_NOW;
        if (!line) {
            area_make_result(blitter);
        }
    }

    bool next_word = blitter->start == SECOND_START_UP_SLOT;
    if (end && blitter->busy && blitter->start != FIRST_START_UP_SLOT) {
        if (count_word(blitter)) {
            next_word = true;
        } else {
            blitter->busy = false;
            cycle.flags |= BLITREF_CYCLE_IRQ;
        }
    }

    blitter->tokens =
        (uint8_t)((next_word ? BLITREF_TOKEN_1 : 0) | (has2 && s1 ? BLITREF_TOKEN_2 : 0) |
                  ((had2 ? has2 && s2 : s1) ? BLITREF_TOKEN_3 : 0) |
                  (has4 && s3 ? BLITREF_TOKEN_4 : 0));
    blitter->had = blitter->has;

    if (blitter->start == FIRST_START_UP_SLOT) {
        blitter->owed = false; /* it drops a D that it does not store */
    }
    if (blitter->start != 0) {
        blitter->start--;
    }
    return cycle;
}

/* A slot in the cycle after a write still uses the old pointer, modulo and direction. If it makes
 * an access with that pointer, the write is lost. */
static BlitrefCycle run_slot_after_write(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const uint16_t reg = blitter->write.reg;
    write_late_part(blitter, reg, blitter->write.old_value);
    const BlitrefCycle cycle = run_slot(blitter, ram);
    if (!(blitref_is_blitter_pointer(reg) && is_access_of(cycle, blitref_channel_of(reg)))) {
        write_late_part(blitter, reg, blitter->write.value);
    }
    return cycle;
}

/* The late part of a size write: the counters are loaded, and start-up begins. The tokens and an
 * owed D stay. */
static inline void load_size(BlitrefBlitter *blitter)
{
    blitter->rows_left = blitter->regs.rows;
    blitter->width = blitter->regs.words;
    blitter->x = 0;
    blitter->start = FIRST_START_UP_SLOT;
    blitter->busy = true;
    blitter->results = (BlitrefResults){0};
}

/* Names the next cycle's step. With several tokens, it is that of the one furthest on. */
static ALWAYS_INLINE BlitrefStage next_stage(const BlitrefBlitter *blitter, bool line)
{
    const unsigned tokens = blitter->tokens;
    if (blitter->start != 0) {
        return blitter->start == FIRST_START_UP_SLOT ? BLITREF_STAGE_START_2
                                                     : BLITREF_STAGE_START_3;
    }
    if (tokens == 0) {
        return (blitter->word_ends & ENDED_NOW) ? BLITREF_STAGE_DRAIN
               : result_waits(blitter)          ? BLITREF_STAGE_LAST_D
                                                : BLITREF_STAGE_IDLE;
    }
    if (!line) {
        return tokens >= BLITREF_TOKEN_4   ? BLITREF_STAGE_AREA_D
               : tokens >= BLITREF_TOKEN_3 ? BLITREF_STAGE_AREA_C
               : tokens >= BLITREF_TOKEN_2 ? BLITREF_STAGE_AREA_B
                                           : BLITREF_STAGE_AREA_A;
    }
    if (tokens >= BLITREF_TOKEN_3) {
        return !ends_row(blitter)         ? BLITREF_STAGE_LINE_C
               : uses(blitter, BLITREF_B) ? BLITREF_STAGE_LINE_CLOSE
                                          : BLITREF_STAGE_LINE_D;
    }
    return tokens >= BLITREF_TOKEN_2 ? BLITREF_STAGE_LINE_B
           : starts_row(blitter)     ? BLITREF_STAGE_LINE_OPEN
                                     : BLITREF_STAGE_LINE_GAP;
}

static ALWAYS_INLINE BlitrefCycle run_cycle(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                            bool free)
{
    const BlitrefStage stage = blitter->stage;
    const bool line = in_line_mode(blitter), after_write = blitter->write.pending;

    /* "The owed D" is dropped while USED is clear or LINE is set, which only a write changes. */
    const bool arrives = result_arrives(blitter);
    if (arrives || after_write) {
        blitter->owed = (blitter->owed || arrives) && stores_words(blitter);
    }

    /* "BZERO" reads 1 in the first slot of start-up, and shows a result only in the next cycle. */
    if (free && blitter->start == FIRST_START_UP_SLOT) {
        blitter->zero = true;
    }
    blitter->bzero_read = blitter->zero;

    BlitrefCycle cycle = NO_ACCESS;
    if (free) {
        cycle = after_write ? run_slot_after_write(blitter, ram) : run_slot(blitter, ram);
    }
    if (after_write) {
        blitter->write.pending = false;
    }
    if (stage == BLITREF_STAGE_START_1) {
        load_size(blitter);
    }

    blitter->stage = next_stage(blitter, line);
    cycle.flags |= blitter->busy ? BLITREF_CYCLE_BBUSY : 0;
    cycle.stage = (uint8_t)stage;
    return cycle;
}

/* ---- The tick. There are no more rules: these only choose a copy of run_cycle. ---- */

typedef BlitrefCycle Tick(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free);

NEVER_INLINE static BlitrefCycle tracked_cycle(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                               bool free)
{
    BlitrefBlitter before = *blitter;
    track_before_cycle(blitter, free);
    const BlitrefCycle cycle = run_cycle(blitter, ram, free);
    blitref_track_cycle(blitter, &before, cycle, free);
    blitter->steady = blitref_is_steady(blitter);
    return cycle;
}

static ALWAYS_INLINE BlitrefCycle steady_cycle(BlitrefBlitter *blitter, const BlitrefRam *ram,
                                               bool free, BlitrefStage stage, unsigned tokens)
{
    const unsigned start = stage == BLITREF_STAGE_START_2   ? FIRST_START_UP_SLOT
                           : stage == BLITREF_STAGE_START_3 ? SECOND_START_UP_SLOT
                                                            : 0;
    const bool line = stage >= BLITREF_STAGE_LINE_OPEN && stage <= BLITREF_STAGE_LINE_CLOSE;
    const bool ends_dot = stage == BLITREF_STAGE_LINE_D || stage == BLITREF_STAGE_LINE_CLOSE;
    if (ends_dot && blitter->rows_left == 1) {
        return tracked_cycle(blitter, ram, free);
    }
    ASSUME(blitter->stage == stage);
    ASSUME(blitter->tokens == tokens);
    ASSUME(blitter->start == start);
    ASSUME(blitter->busy == (tokens != 0 || start != 0));
    ASSUME(!blitter->write.pending);
    if (tokens != 0) {
        ASSUME(free);
        ASSUME(in_line_mode(blitter) == line);
        ASSUME(tokens != BLITREF_TOKEN_2 || uses(blitter, BLITREF_B));
        /* These change nothing, but GCC makes more of a store than of a fact. */
        blitter->has |= tokens & (BLITREF_TOKEN_2 | BLITREF_TOKEN_4);
        blitter->has &= line ? BLITREF_TOKEN_2 : UINT8_MAX;
        blitter->had = blitter->has;
    }
    if (line && tokens != BLITREF_TOKEN_2) {
        ASSUME(blitter->width == LINE_WIDTH);
        ASSUME(blitter->x == (stage >= BLITREF_STAGE_LINE_GAP));
    }
    track_before_cycle(blitter, free);
    return run_cycle(blitter, ram, free);
}

/* Each stage of a steady blit, and its token. The compiler makes a copy of run_cycle for each, from
 * which it drops all that cannot happen there. */
#define STEADY_STAGES(X)                                                                           \
    X(START_1, 0)                                                                                  \
    X(START_2, 0)                                                                                  \
    X(START_3, 0)                                                                                  \
    X(AREA_A, BLITREF_TOKEN_1)                                                                     \
    X(AREA_B, BLITREF_TOKEN_2)                                                                     \
    X(AREA_C, BLITREF_TOKEN_3)                                                                     \
    X(AREA_D, BLITREF_TOKEN_4)                                                                     \
    X(LINE_OPEN, BLITREF_TOKEN_1)                                                                  \
    X(LINE_B, BLITREF_TOKEN_2)                                                                     \
    X(LINE_C, BLITREF_TOKEN_3)                                                                     \
    X(LINE_GAP, BLITREF_TOKEN_1)                                                                   \
    X(LINE_D, BLITREF_TOKEN_3)                                                                     \
    X(LINE_CLOSE, BLITREF_TOKEN_3)                                                                 \
    X(DRAIN, 0)                                                                                    \
    X(LAST_D, 0)

#define DEFINE_TICK(stage, tokens)                                                                 \
    static BlitrefCycle steady_##stage(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free)  \
    {                                                                                              \
        return steady_cycle(blitter, ram, free, BLITREF_STAGE_##stage, tokens);                    \
    }
STEADY_STAGES(DEFINE_TICK)

/* The token waits for a slot, so the stage stays. */
static inline BlitrefCycle steady_wait(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefStage stage = blitter->stage;
    ASSUME(stage != BLITREF_STAGE_START_1);
    ASSUME(blitter->start == 0);
    ASSUME(blitter->busy);
    ASSUME(!blitter->write.pending);
    track_before_cycle(blitter, false);
    const BlitrefCycle cycle = run_cycle(blitter, ram, false);
    blitter->stage = stage;
    return cycle;
}

BlitrefCycle blitref_blitter_tick(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free)
{
#define NAME_TICK(stage, tokens) [BLITREF_STAGE_##stage] = steady_##stage,
    static Tick *const STEADY[BLITREF_STAGES] = {STEADY_STAGES(NAME_TICK)};
    if (!blitter->steady) {
        return tracked_cycle(blitter, ram, free);
    }
    if (blitter->stage == BLITREF_STAGE_IDLE) { /* or stuck */
        return (BlitrefCycle){.flags = blitter->busy ? BLITREF_CYCLE_BBUSY : 0};
    }
    if (!free && blitter->tokens != 0) {
        return steady_wait(blitter, ram);
    }
    return STEADY[blitter->stage](blitter, ram, free);
}
