/* The blitter's sequencer: which step passes in each cycle, and what the pins show. */
#include <blitref/blitter.h>

#include "area.h"
#include "line.h"

static BlitrefStage first_slot(const BlitrefBlitter *blitter)
{
    return (blitter->regs.bltcon1 & BLITREF_LINE) ? BLITREF_STAGE_LINE_OPEN : BLITREF_STAGE_AREA_A;
}

static inline void record(BlitrefResults *results, uint16_t result)
{
    results->last_nonzero = result ? results->count : results->last_nonzero;
    results->nonzero += result != 0;
    results->bits |= result;
    results->count++;
}

/* Passes a slot after which the blit goes on. */
static inline BlitrefCycle pass(BlitrefBlitter *blitter, BlitrefCycle cycle, BlitrefStage next)
{
    blitter->stage = next;
    cycle.flags |= BLITREF_CYCLE_BBUSY;
    return cycle;
}

/* Passes the last slot of a word or dot. BBUSY is already 0 in the last of them all. */
static inline BlitrefCycle pass_last(BlitrefBlitter *blitter, BlitrefCycle cycle)
{
    if (blitter->rows_left != 0) {
        return pass(blitter, cycle, first_slot(blitter));
    }
    blitter->stage = BLITREF_STAGE_DRAIN;
    cycle.flags |= BLITREF_CYCLE_IRQ;
    return cycle;
}

static inline BlitrefCycle end_word(BlitrefBlitter *blitter, BlitrefCycle cycle)
{
    record(&blitter->results, area_combine(blitter));
    return pass_last(blitter, cycle);
}

static inline BlitrefCycle end_dot(BlitrefBlitter *blitter, BlitrefCycle cycle)
{
    blitter->rows_left--;
    return pass_last(blitter, cycle);
}

static inline BlitrefCycle area_slot_1(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    return pass(blitter, area_fetch(blitter, ram, BLITREF_A),
                uses(blitter, BLITREF_B) ? BLITREF_STAGE_AREA_B : BLITREF_STAGE_AREA_C);
}

static inline BlitrefCycle area_slot_3(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefCycle cycle =
        uses(blitter, BLITREF_C) ? area_fetch(blitter, ram, BLITREF_C) : area_store(blitter, ram);
    return area_has_slot_4(blitter) ? pass(blitter, cycle, BLITREF_STAGE_AREA_D)
                                    : end_word(blitter, cycle);
}

static inline BlitrefCycle line_slot_d(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const uint16_t dot = line_combine(blitter);
    const BlitrefCycle cycle = line_store(blitter, ram, dot);
    record(&blitter->results, dot);
    line_advance(blitter);
    return uses(blitter, BLITREF_B) ? pass(blitter, cycle, BLITREF_STAGE_LINE_CLOSE)
                                    : end_dot(blitter, cycle);
}

static inline BlitrefCycle free_cycle(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    switch (blitter->stage) {
    case BLITREF_STAGE_START_1:
        blitter->zero = true;
        return pass(blitter, NO_ACCESS, BLITREF_STAGE_START_2);
    case BLITREF_STAGE_START_2:
        blitter->zero = true; /* the first cycle may not have been free */
        return pass(blitter, NO_ACCESS, BLITREF_STAGE_START_3);
    case BLITREF_STAGE_START_3:
        return pass(blitter, NO_ACCESS, first_slot(blitter));

    case BLITREF_STAGE_AREA_A:
        return area_slot_1(blitter, ram);
    case BLITREF_STAGE_AREA_B:
        return pass(blitter, area_fetch(blitter, ram, BLITREF_B), BLITREF_STAGE_AREA_C);
    case BLITREF_STAGE_AREA_C:
        return area_slot_3(blitter, ram);
    case BLITREF_STAGE_AREA_D: /* without C, slot 3 has left nothing to store */
        return end_word(blitter, area_store(blitter, ram));

    case BLITREF_STAGE_LINE_OPEN:
        return pass(blitter, NO_ACCESS,
                    uses(blitter, BLITREF_B) ? BLITREF_STAGE_LINE_B : BLITREF_STAGE_LINE_C);
    case BLITREF_STAGE_LINE_B:
        return pass(blitter, line_fetch_b(blitter, ram), BLITREF_STAGE_LINE_C);
    case BLITREF_STAGE_LINE_C:
        return pass(blitter, line_fetch_c(blitter, ram), BLITREF_STAGE_LINE_GAP);
    case BLITREF_STAGE_LINE_GAP:
        return pass(blitter, NO_ACCESS, BLITREF_STAGE_LINE_D);
    case BLITREF_STAGE_LINE_D:
        return line_slot_d(blitter, ram);
    case BLITREF_STAGE_LINE_CLOSE:
        return end_dot(blitter, NO_ACCESS);

    case BLITREF_STAGE_DRAIN:
        blitter->stage = BLITREF_STAGE_LAST_D;
        return NO_ACCESS;
    case BLITREF_STAGE_LAST_D:
        blitter->stage = BLITREF_STAGE_IDLE;
        return area_store(blitter, ram);
    default:
        return NO_ACCESS;
    }
}

/* Only the steps that do not need the bus pass. */
static inline BlitrefCycle taken_cycle(BlitrefBlitter *blitter)
{
    switch (blitter->stage) {
    case BLITREF_STAGE_IDLE:
        return NO_ACCESS;
    case BLITREF_STAGE_START_1:
        return pass(blitter, NO_ACCESS, BLITREF_STAGE_START_2);
    case BLITREF_STAGE_DRAIN:
        blitter->stage = BLITREF_STAGE_LAST_D;
        return NO_ACCESS;
    case BLITREF_STAGE_LAST_D:
        blitter->stage = area_owes_d(blitter) ? BLITREF_STAGE_LAST_D : BLITREF_STAGE_IDLE;
        return NO_ACCESS;
    default:
        return (BlitrefCycle){.flags = BLITREF_CYCLE_BBUSY};
    }
}

BlitrefCycle blitref_blitter_tick(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free)
{
    const BlitrefStage stage = blitter->stage;
    BlitrefCycle cycle = free ? free_cycle(blitter, ram) : taken_cycle(blitter);
    cycle.stage = (uint8_t)stage;
    return cycle;
}
