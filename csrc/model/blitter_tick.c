/* One cycle of the blitter. Nearly all cycles are steady, and in those the stage alone says what
 * happens. The others go to the whole sequencer. */
#include "sequencer.h"

/* Passes a slot after which the token is at `token`. */
static inline BlitrefCycle pass(BlitrefBlitter *blitter, BlitrefCycle cycle, uint8_t token,
                                BlitrefStage next)
{
    cycle.flags |= BLITREF_CYCLE_BBUSY;
    cycle.stage = (uint8_t)blitter->stage;
    blitter->tokens = token;
    blitter->stage = next;
    return cycle;
}

static inline BlitrefCycle pass_last(BlitrefBlitter *blitter, BlitrefCycle cycle, BlitrefStage next)
{
    blitter->word_ends |= ENDED_NOW;
    count_word(blitter);
    blitter->steady = !on_last_word(blitter);
    return pass(blitter, cycle, BLITREF_TOKEN_1, next);
}

static inline void begin_cycle(BlitrefBlitter *blitter)
{
    if (result_arrives(blitter)) {
        blitter->owed = stores_words(&blitter->regs);
    }
    blitter->bzero_read = blitter->zero;
    blitter->bzero_in_doubt &= blitter->zero;
}

static inline BlitrefCycle area_stage_1(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefCycle cycle =
        uses(blitter, BLITREF_A) ? area_fetch(blitter, ram, BLITREF_A) : NO_ACCESS;
    return uses(blitter, BLITREF_B) ? pass(blitter, cycle, BLITREF_TOKEN_2, BLITREF_STAGE_AREA_B)
                                    : pass(blitter, cycle, BLITREF_TOKEN_3, BLITREF_STAGE_AREA_C);
}

static inline BlitrefCycle area_stage_3_or_4(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const bool at_3 = blitter->stage == BLITREF_STAGE_AREA_C;
    BlitrefCycle cycle = NO_ACCESS;
    if (at_3 && uses(blitter, BLITREF_C)) {
        cycle = area_fetch(blitter, ram, BLITREF_C);
    } else if (blitter->owed) {
        cycle = area_store(blitter, ram);
    }
    if (at_3 && (blitter->stages & BLITREF_TOKEN_4)) {
        return pass(blitter, cycle, BLITREF_TOKEN_4, BLITREF_STAGE_AREA_D);
    }
    area_combine(blitter);
    record_result(blitter);
    return pass_last(blitter, cycle, BLITREF_STAGE_AREA_A);
}

static inline BlitrefCycle line_stage_1(BlitrefBlitter *blitter, BlitrefStage stage_3)
{
    return uses(blitter, BLITREF_B)
               ? pass(blitter, NO_ACCESS, BLITREF_TOKEN_2, BLITREF_STAGE_LINE_B)
               : pass(blitter, NO_ACCESS, BLITREF_TOKEN_3, stage_3);
}

static inline BlitrefCycle steady_slot(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    BlitrefCycle cycle;
    switch (blitter->stage) {
    case BLITREF_STAGE_AREA_A:
        return area_stage_1(blitter, ram);
    case BLITREF_STAGE_AREA_B:
        cycle = area_fetch(blitter, ram, BLITREF_B);
        return pass(blitter, cycle, BLITREF_TOKEN_3, BLITREF_STAGE_AREA_C);
    case BLITREF_STAGE_AREA_C:
    case BLITREF_STAGE_AREA_D:
        return area_stage_3_or_4(blitter, ram);

    case BLITREF_STAGE_LINE_OPEN:
        line_open_dot(blitter);
        return line_stage_1(blitter, BLITREF_STAGE_LINE_C);
    case BLITREF_STAGE_LINE_B:
        cycle = line_fetch_b(blitter, ram);
        return pass(blitter, cycle, BLITREF_TOKEN_3,
                    starts_row(blitter) ? BLITREF_STAGE_LINE_C : BLITREF_STAGE_LINE_CLOSE);
    case BLITREF_STAGE_LINE_C:
        cycle = line_combine(blitter, ram);
        record_result(blitter);
        return pass_last(blitter, cycle, BLITREF_STAGE_LINE_GAP);
    case BLITREF_STAGE_LINE_GAP:
        line_advance(blitter);
        return line_stage_1(blitter, BLITREF_STAGE_LINE_D);
    default:
        return pass_last(blitter, line_store(blitter, ram), BLITREF_STAGE_LINE_OPEN);
    }
}

BlitrefCycle blitref_blitter_tick(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free)
{
    if (!blitter->steady) {
        return blitref_sequencer_cycle(blitter, ram, free);
    }
    if (!blitter->busy) {
        return NO_ACCESS;
    }
    begin_cycle(blitter);
    if (!free) {
        return (BlitrefCycle){.flags = BLITREF_CYCLE_BBUSY, .stage = (uint8_t)blitter->stage};
    }
    return steady_slot(blitter, ram);
}
