#include "tb/blits.h"

#include <stdlib.h>

#include "scenario/registers.h"

enum {
    TIMEOUT_PER_BURST = 1024, /* in slots */
    TIMEOUT_PER_WORD = 32,    /* the chip needs 6 at most */
    KEPT_FEATURES = SET_OF(FEATURE_CONTENTION) | SET_OF(FEATURE_LIVE),
    SPARE_TOKEN_DOUBTS = BLITREF_DOUBT_TOKENS | BLITREF_DOUBT_RESTART,
};

static const Policy *policy_of(const Blits *blits)
{
    return &blits->prediction->setup->policy;
}

static const BlitrefBlitter *blitter_of(const Blits *blits)
{
    return &blits->prediction->chips.blitter;
}

void blits_begin(Blits *blits, Prediction *prediction)
{
    *blits = (Blits){.prediction = prediction};
}

static void waive(Blits *blits, Reason reason, uint32_t doubts)
{
    const Policy *policy = policy_of(blits);
    Mark *mark = prediction_mark(blits->prediction, MARK_WAIVER);
    mark->waiver.reason = reason;
    mark->waiver.doubts = doubts;
    mark->waiver.timeout = blits->timeout;
    mark->waiver.zero = blitref_blitter_zero(blitter_of(blits));
    if (reason != REASON_LOST_B) { /* which depends on how the DUT has done so far */
        blits->off |= policy_waiver(policy, reason, policy_keeps_step(policy), doubts).off;
    }
}

/* ---- Blits ---- */

static void describe(Blits *blits, FeatureSet more)
{
    const BlitrefBlitterRegs *regs = &blits->record.start;
    const bool line = regs->bltcon1 & BLITREF_LINE;
    const bool fill = regs->bltcon1 & (BLITREF_IFE | BLITREF_EFE);
    Place *now = &blits->prediction->outcome->now;
    now->features = (now->features & KEPT_FEATURES) | more |
                    SET_OF(line   ? FEATURE_LINE
                           : fill ? FEATURE_FILL
                                  : FEATURE_AREA) |
                    (line || (regs->bltcon0 & BLITREF_USED) ? 0 : SET_OF(FEATURE_BZERO)) |
                    (blitter_of(blits)->ecs ? SET_OF(FEATURE_ECS) : 0);
    now->controls = (uint32_t)regs->bltcon0 << 16 | regs->bltcon1;
    now->row_bytes = (uint32_t)abs(line ? regs->modulo[BLITREF_C]
                                        : 2 * (int32_t)regs->words + regs->modulo[BLITREF_D]);
    now->used |= blits->started ? now->features : 0;
    prediction_mark_place(blits->prediction);
}

static void add_feature(Blits *blits, Feature feature)
{
    if (!(blits->prediction->outcome->now.features & SET_OF(feature))) {
        describe(blits, SET_OF(feature));
    }
}

static void close_blit(Blits *blits, const BlitrefBlitter *blitter)
{
    BlitRecord *record = &blits->record;
    for (BlitrefChannel channel = 0; channel < BLITREF_CHANNELS; channel++) {
        blits->accesses += record->channel[channel].accesses;
    }
    if (!blits->started) {
        return;
    }
    record->end = blitter->regs;
    record->zero = blitref_blitter_zero(blitter);
    record->results = blitter->results;
    blits->burst.blits++;
    blits->burst.words += record->results.count;
    blits->burst.zero_blits += record->zero;
    blits->burst.features |= blits->prediction->outcome->now.features;
    const AspectSet off = blits->off & level_aspects(policy_of(blits)->level) & BLIT_ASPECTS;
    prediction_notify(blits->prediction, &(Event){.kind = EVENT_BLIT,
                                                  .line = record->line,
                                                  .checked = blits_are_checked(blits) && off == 0,
                                                  .blit = record});
}

void blits_after_size(Blits *blits, uint16_t reg, const BlitrefBlitter *before)
{
    const BlitrefBlitterRegs *regs = &blitter_of(blits)->regs;
    Place *now = &blits->prediction->outcome->now;
    if (blits->in_burst) {
        close_blit(blits, before);
    }
    blits->timeout = (blits->in_burst && !blits->fallen ? blits->timeout : TIMEOUT_PER_BURST) +
                     (int64_t)TIMEOUT_PER_WORD * regs->rows * MAX(regs->words, 2);
    blits->record =
        (BlitRecord){.line = now->line, .by_bltsizh = reg == BLITREF_BLTSIZH, .start = *regs};
    blits->chained = blits->in_burst;
    blits->in_burst = true;
    blits->enabled = blits->started = blits->fallen = false;
    now->features = blits->chained ? SET_OF(FEATURE_LIVE) : 0;
    now->size_step = now->step;
    describe(blits, 0);
}

void blits_take_news(Blits *blits, Cycle cycle, Pins pins)
{
    Prediction *prediction = blits->prediction;
    BlitrefBlitter *blitter = &prediction->chips.blitter;
    const bool writes = (cycle.flags & CYCLE_WRITE) && blitref_is_blitter_register(cycle.reg, true);
    blits->enabled |= (cycle.flags & CYCLE_DMA_ON) != 0;
    if (!blits->started && cycle_is_slot(&cycle)) {
        blits->started = true;
        if (pins.flags & PIN_STORE) { /* the last D of the blit before has moved it on */
            blits->record.start.pointer[BLITREF_D] = blitter->regs.pointer[BLITREF_D];
        }
        describe(blits, 0);
    } else if (!blits->started) {
        blits->record.start = blitter->regs;
    }
    if (!cycle_is_slot(&cycle)) {
        blits->record.stalled_stages |= SET_OF(pins.insight & INSIGHT_STAGE);
        blits->record.paused |= !(cycle.flags & CYCLE_DMA_ON);
        if (policy_of(blits)->timed && !writes) { /* an untimed DUT never meets the bus */
            add_feature(blits, FEATURE_CONTENTION);
        }
    }
    if (blitter->effects != 0) {
        add_feature(blits, FEATURE_LIVE);
        prediction_notify(
            prediction,
            &(Event){.kind = EVENT_EFFECTS, .line = blits->write_line, .set = blitter->effects});
    }
    const uint32_t doubts = blitter->doubts;
    if (doubts != 0) {
        waive(blits, doubts & BLITREF_DOUBTS_OPEN ? REASON_NO_RULE : REASON_UNSETTLED, doubts);
        if (doubts & SPARE_TOKEN_DOUBTS) {
            waive(blits, REASON_SPARE_TOKEN, doubts);
        }
        prediction_notify(
            prediction,
            &(Event){.kind = EVENT_UNSETTLED, .line = blits->write_line, .set = doubts});
    }
    if (doubts != 0 || ((cycle.flags & CYCLE_WRITE) && (writes || cycle.reg == BLITREF_DMACON))) {
        describe(blits, 0); /* for its new traits */
    }
    blitter->effects = blitter->doubts = 0;
}

/* Whether the last D of the blit before may still be owed, though the DUT may have stored it. */
static bool is_between_blits(const Blits *blits)
{
    return blits->in_burst && blits->chained && !blits->started;
}

void blits_end_burst(Blits *blits)
{
    const bool cut_off = !blitref_blitter_idle(blitter_of(blits));
    if (cut_off && (blits_under_way(blits) || is_between_blits(blits))) {
        waive(blits, REASON_CUT_OFF, 0);
    }
    close_blit(blits, blitter_of(blits));
    Mark *mark = prediction_mark(blits->prediction, MARK_IDLE);
    mark->end.burst = blits->burst;
    mark->end.timeout = blits->timeout;
    mark->end.accesses = blits->accesses;
    mark->end.zero = blitref_blitter_zero(blitter_of(blits));
    mark->end.cut_off = cut_off;
    blits->in_burst = false;
    blits->burst = (Burst){0};
    blits->accesses = blits->off = 0;
    blits->idle_since = blits->prediction->outcome->now.cycle + 1;
}

/* ---- What meets a blit ---- */

static bool changes_stages(const BlitrefBlitterRegs *regs, uint16_t reg, uint16_t value)
{
    const uint16_t channels = BLITREF_USEA | BLITREF_USEB | BLITREF_USEC | BLITREF_USED;
    const uint16_t modes = BLITREF_LINE | BLITREF_IFE | BLITREF_EFE;
    return (reg == BLITREF_BLTCON0 && ((value ^ regs->bltcon0) & channels)) ||
           (reg == BLITREF_BLTCON1 && ((value ^ regs->bltcon1) & modes));
}

/* Whether it brings into use the word that B's shifter holds. */
static bool reveals_b(const BlitrefBlitterRegs *regs, uint16_t reg, uint16_t value)
{
    return reg == BLITREF_BLTBDAT ||
           (reg == BLITREF_BLTCON0 && (regs->bltcon0 & ~value & BLITREF_USEB)) ||
           (reg == BLITREF_BLTCON1 && ((value ^ regs->bltcon1) & BLITREF_LINE));
}

static void write_in_burst(Blits *blits, uint16_t reg, uint16_t value)
{
    const BlitrefBlitterRegs *regs = &blitter_of(blits)->regs;
    const bool starts = blitref_starts_blit(reg, true);
    const bool bears = register_bears_on_last_d(regs, reg, value);
    if (blits->fallen) {
        waive(blits,
              bears    ? REASON_WRITE_TO_LAST_D
              : starts ? REASON_SIZE_AFTER_BBUSY
                       : REASON_WRITE_AFTER_BBUSY,
              0);
    } else if (blits->enabled) {
        waive(blits,
              starts                             ? REASON_LIVE_SIZE
              : changes_stages(regs, reg, value) ? REASON_LIVE_STAGES
                                                 : REASON_LIVE_WRITE,
              0);
    } else if (blits->chained && bears) {
        waive(blits, REASON_LIVE_WRITE, 0);
    }
    if (reveals_b(regs, reg, value)) {
        waive(blits, REASON_LOST_B, 0);
    }
    if (reg == BLITREF_BLTSIZV) { /* some take it for this blit's height */
        blits->timeout += (int64_t)TIMEOUT_PER_WORD * (value + 1) * regs->words;
    }
}

void blits_before_write(Blits *blits, uint16_t reg, uint16_t value)
{
    Prediction *prediction = blits->prediction;
    const bool starts = blitref_starts_blit(reg, true);
    blits->write_line = prediction->outcome->now.line;
    if (blits->in_burst) {
        write_in_burst(blits, reg, value);
    } else if (starts || reg == BLITREF_BLTBDAT || reg == BLITREF_BLTCON0L) {
        Mark *mark = prediction_mark(prediction, MARK_REGISTERS);
        mark->registers.coming = reg;
        mark->registers.blitter = prediction->chips.blitter;
    }
    if (starts && !blits->in_burst) {
        prediction_mark(prediction, MARK_BURST);
    }
    if (reg != BLITREF_BLTBDAT || !blits->in_burst) {
        prediction->steps.written |= REGISTER_SET_OF(reg);
    }
}

/* Whether the blit may come to any of these words. It errs on the side of yes. */
static bool may_reach(const BlitrefBlitterRegs *regs, uint32_t ram_bytes, uint32_t address,
                      uint32_t count)
{
    const bool line = regs->bltcon1 & BLITREF_LINE;
    for (BlitrefChannel channel = 0; channel < BLITREF_CHANNELS; channel++) {
        const int64_t row = 2 * (int64_t)regs->words;
        const int64_t modulo = regs->modulo[line && channel == BLITREF_D ? BLITREF_C : channel];
        const int64_t stride = line ? llabs(modulo) + row : row + modulo;
        const int64_t span = stride * (regs->rows - 1);
        const int64_t up = MAX(span, 0) + row;
        const int64_t down = line ? up : MAX(-span, 0);
        const int64_t below = !line && (regs->bltcon1 & BLITREF_DESC) ? up : down;
        const int64_t lowest = regs->pointer[channel] - below - 2 * (int64_t)count;
        if ((line || (regs->bltcon0 & blitref_use_bit(channel))) &&
            ((address - lowest) & (ram_bytes - 1)) <= up + down + 2 * (int64_t)count) {
            return true;
        }
    }
    return false;
}

void blits_before_poke(Blits *blits, uint32_t address, uint32_t count)
{
    if (is_between_blits(blits) ||
        (blits_under_way(blits) &&
         may_reach(&blits->record.start, blits->prediction->chips.ram.bytes, address, count))) {
        waive(blits, REASON_LIVE_POKE, 0);
    }
}

void blits_read_zero(const Blits *blits)
{
    const BlitrefBlitter *blitter = blitter_of(blits);
    const Policy *policy = policy_of(blits);
    const bool in_doubt = blitter->bzero_in_doubt && !(policy->strict_units & UNIT_BLITTER);
    const bool compared = !in_doubt && !(blits->off & ASPECT(BZERO)) &&
                          (!blits->in_burst || policy->level == LEVEL_CYCLES);
    prediction_notify(blits->prediction,
                      &(Event){.kind = EVENT_BZERO,
                               .checked = compared && (policy->units & UNIT_BLITTER),
                               .busy = blits->in_burst && !blits->fallen,
                               .value = blitter->bzero_read});
}
