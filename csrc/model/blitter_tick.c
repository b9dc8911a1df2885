/* One cycle of the blitter. Nearly all cycles are steady, and in those the stage alone says what
 * happens. The others go to blitter_cycle.c.
 *
 * Each stage has its own function, so that a cycle saves only the registers that its stage needs
 * and most of what it returns is constant. */
#include "sequencer.h"

typedef BlitrefCycle Slot(BlitrefBlitter *blitter, const BlitrefRam *ram);

static inline void move_token(BlitrefBlitter *blitter, uint8_t token, BlitrefStage stage)
{
    blitter->tokens = token;
    blitter->stage = stage;
}

/* Completes the pins of a cycle after which the blit goes on. */
static inline BlitrefCycle busy_in(BlitrefStage stage, BlitrefCycle cycle)
{
    cycle.flags |= BLITREF_CYCLE_BBUSY;
    cycle.stage = (uint8_t)stage;
    return cycle;
}

/* ---- Area mode ---- */

static ALWAYS_INLINE BlitrefCycle end_word(BlitrefBlitter *blitter, BlitrefStage stage,
                                           BlitrefCycle cycle)
{
    area_combine(blitter);
    record_result(blitter);
    blitter->word_ends |= ENDED_NOW;
    count_word(blitter);
    if (blitter->rows_left != 0) {
        move_token(blitter, BLITREF_TOKEN_1, BLITREF_STAGE_AREA_A);
        return busy_in(stage, cycle);
    }
    end_steady_blit(blitter);
    cycle.flags |= BLITREF_CYCLE_IRQ;
    cycle.stage = (uint8_t)stage;
    return cycle;
}

static BlitrefCycle area_a(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    if (uses(blitter, BLITREF_B)) {
        move_token(blitter, BLITREF_TOKEN_2, BLITREF_STAGE_AREA_B);
    } else {
        move_token(blitter, BLITREF_TOKEN_3, BLITREF_STAGE_AREA_C);
    }
    return busy_in(BLITREF_STAGE_AREA_A,
                   uses(blitter, BLITREF_A) ? area_fetch(blitter, ram, BLITREF_A) : NO_ACCESS);
}

static BlitrefCycle area_b(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    move_token(blitter, BLITREF_TOKEN_3, BLITREF_STAGE_AREA_C);
    return busy_in(BLITREF_STAGE_AREA_B, area_fetch(blitter, ram, BLITREF_B));
}

static BlitrefCycle area_c(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    BlitrefCycle cycle = NO_ACCESS;
    if (uses(blitter, BLITREF_C)) {
        cycle = area_fetch(blitter, ram, BLITREF_C);
    } else if (blitter->owed) {
        cycle = area_store(blitter, ram);
    }
    if (blitter->stages & BLITREF_TOKEN_4) {
        move_token(blitter, BLITREF_TOKEN_4, BLITREF_STAGE_AREA_D);
        return busy_in(BLITREF_STAGE_AREA_C, cycle);
    }
    return end_word(blitter, BLITREF_STAGE_AREA_C, cycle);
}

static BlitrefCycle area_d(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    return end_word(blitter, BLITREF_STAGE_AREA_D,
                    blitter->owed ? area_store(blitter, ram) : NO_ACCESS);
}

/* ---- Line mode ---- */

static inline void leave_stage_1(BlitrefBlitter *blitter, BlitrefStage stage_3)
{
    if (uses(blitter, BLITREF_B)) {
        move_token(blitter, BLITREF_TOKEN_2, BLITREF_STAGE_LINE_B);
    } else {
        move_token(blitter, BLITREF_TOKEN_3, stage_3);
    }
}

/* The line's last pass is not steady, since it may leave doubts behind. */
static inline void end_pass(BlitrefBlitter *blitter, BlitrefStage next)
{
    blitter->word_ends |= ENDED_NOW;
    count_word(blitter);
    blitter->steady = !on_last_word(blitter);
    move_token(blitter, BLITREF_TOKEN_1, next);
}

static BlitrefCycle line_open(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    (void)ram;
    line_open_dot(blitter);
    leave_stage_1(blitter, BLITREF_STAGE_LINE_C);
    return busy_in(BLITREF_STAGE_LINE_OPEN, NO_ACCESS);
}

static BlitrefCycle line_b(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    move_token(blitter, BLITREF_TOKEN_3,
               starts_row(blitter) ? BLITREF_STAGE_LINE_C : BLITREF_STAGE_LINE_CLOSE);
    return busy_in(BLITREF_STAGE_LINE_B, line_fetch_b(blitter, ram));
}

static BlitrefCycle line_c(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefCycle cycle = line_combine(blitter, ram);
    record_result(blitter);
    end_pass(blitter, BLITREF_STAGE_LINE_GAP);
    return busy_in(BLITREF_STAGE_LINE_C, cycle);
}

static BlitrefCycle line_gap(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    (void)ram;
    line_advance(blitter);
    leave_stage_1(blitter, BLITREF_STAGE_LINE_D);
    return busy_in(BLITREF_STAGE_LINE_GAP, NO_ACCESS);
}

static BlitrefCycle line_d(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefStage stage = blitter->stage;
    end_pass(blitter, BLITREF_STAGE_LINE_OPEN);
    return busy_in(stage, line_store(blitter, ram));
}

BlitrefCycle blitref_blitter_tick(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free)
{
    static Slot *const STEADY_SLOTS[BLITREF_STAGES] = {
        [BLITREF_STAGE_AREA_A] = area_a,       [BLITREF_STAGE_AREA_B] = area_b,
        [BLITREF_STAGE_AREA_C] = area_c,       [BLITREF_STAGE_AREA_D] = area_d,
        [BLITREF_STAGE_LINE_OPEN] = line_open, [BLITREF_STAGE_LINE_B] = line_b,
        [BLITREF_STAGE_LINE_C] = line_c,       [BLITREF_STAGE_LINE_GAP] = line_gap,
        [BLITREF_STAGE_LINE_D] = line_d,       [BLITREF_STAGE_LINE_CLOSE] = line_d,
    };
    if (!blitter->steady) {
        return blitref_sequencer_cycle(blitter, ram, free);
    }
    if (!blitter->busy) {
        return NO_ACCESS;
    }
    if (result_arrives(blitter)) {
        blitter->owed = stores_words(&blitter->regs);
    }
    blitter->bzero_read = blitter->zero;
    blitter->bzero_in_doubt &= blitter->zero;
    return free ? STEADY_SLOTS[blitter->stage](blitter, ram) : busy_in(blitter->stage, NO_ACCESS);
}
