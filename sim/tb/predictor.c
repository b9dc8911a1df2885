#include "tb/predictor.h"

#include "scenario/registers.h"

enum {
    RESET_CYCLES = 2,
    AWAKE_CYCLES = 32, /* after a blit or a write, in which a late access is still seen */
};

void predictor_reset(Predictor *predictor)
{
    Prediction *prediction = &predictor->prediction;
    BlitrefChips *chips = &prediction->chips;
    blitref_chips_reset(chips, prediction->memory.ram[0], chips->beam.chipset);
    chips->pixels.canvas = prediction->setup->canvas;
    arbiter_sync_beam(&predictor->arbiter);
    blits_begin(&predictor->blits, prediction);
    frames_begin(&predictor->frames, prediction);
    predictor->resetting = RESET_CYCLES;
    prediction_mark(prediction, MARK_RESET);
}

void predictor_begin(Predictor *predictor, const EnvSetup *setup, BlitrefChipset chipset,
                     Outcome *outcome)
{
    Prediction *prediction = &predictor->prediction;
    prediction->setup = setup;
    prediction->outcome = outcome;
    prediction->chips.beam.chipset = chipset;
    prediction->in_frame = predictor->asleep = false;
    rams_clear(&prediction->memory, chipset_ram_bytes(chipset));
    arbiter_begin(&predictor->arbiter, &prediction->chips);
    predictor_reset(predictor);
}

void predictor_cut_off(Predictor *predictor)
{
    if (predictor->blits.in_burst) {
        blits_end_burst(&predictor->blits);
    }
}

void predictor_poke(Predictor *predictor, uint32_t address, const uint16_t *words, uint32_t count)
{
    Prediction *prediction = &predictor->prediction;
    blits_before_poke(&predictor->blits, address, count);
    rams_poke(&prediction->memory, address, words, count);
    Mark *mark = steps_mark(&prediction->steps, MARK_POKE, prediction_moment(prediction), words,
                            count * sizeof *words);
    mark->poke.address = address;
    mark->poke.count = count;
}

/* ---- One cycle ---- */

/* A core must ignore its register bus while nothing is written. */
static ALWAYS_INLINE void add_junk(Cycle *cycle, uint64_t seed)
{
    const uint32_t junk = (uint32_t)seed * 0x9e3779b1U;
    cycle->reg = junk >> 23 & (REGISTER_SPACE - 2);
    cycle->data = (uint64_t)(junk >> 8) << BLITREF_FIRST_WORD;
}

static uint64_t junk_seed(const Prediction *prediction)
{
    return prediction->setup->policy.quiet_bus ? 0 : prediction->outcome->now.cycle + 1;
}

/* Call it before the tick. */
static void begin_insight(Prediction *prediction)
{
    const BlitrefBlitter *blitter = &prediction->chips.blitter;
    prediction->insight = (Insight){.tokens = blitter->tokens,
                                    .start = blitter->start,
                                    .cycle = prediction->outcome->now.cycle};
}

/* And this just before the step is added. */
static void end_insight(Prediction *prediction, Pins pins)
{
    const BlitrefBlitter *blitter = &prediction->chips.blitter;
    Insight *insight = &prediction->insight;
    blitref_chips_show_pixels(&prediction->chips);
    insight->owed =
        blitter->owed || ((pins.flags & PIN_STORE) && !(blitter->regs.bltcon1 & BLITREF_LINE));
    insight->clxdat = blitref_pixels_peek(&prediction->chips.pixels);
    prediction->steps.insights[prediction->steps.count] = *insight;
}

/* Follows what the blitter has just done, and gives its pins. */
static ALWAYS_INLINE Pins follow_blitter(Predictor *predictor, Cycle cycle, BlitrefCycle tick)
{
    Prediction *prediction = &predictor->prediction;
    const BlitrefBlitter *blitter = &prediction->chips.blitter;
    Pins pins = golden_pins(blitter, tick);
    pins.insight = tick.stage | (blitter->bzero_in_doubt ? INSIGHT_ZERO_IN_DOUBT : 0);
    if (pins.flags & PIN_STORE) {
        rams_mark_store(&prediction->memory, pins.address);
    }
    if (predictor->blits.in_burst) {
        blits_follow(&predictor->blits, cycle, pins);
    }
    return pins;
}

/* Cycles without the beam, a write or a read. Returns how many: fewer if a burst ends. */
static uint32_t run_plain(Predictor *predictor, uint32_t limit)
{
    Prediction *prediction = &predictor->prediction;
    BlitrefChips *chips = &prediction->chips;
    const bool quiet_bus = prediction->setup->policy.quiet_bus;
    const bool in_burst = predictor->blits.in_burst;
    Place *now = &prediction->outcome->now;
    Moment moment = prediction_moment(prediction);
    for (uint32_t done = 1; done <= limit; done++) {
        const bool free = !arbiter_takes(&predictor->arbiter, false);
        Cycle cycle = {.slot_free = free,
                       .flags = CYCLE_BLITTER | (blitref_chips_dma_on(chips) ? CYCLE_DMA_ON : 0)};
        add_junk(&cycle, quiet_bus ? 0 : moment.cycle + 1);
        const Pins pins = follow_blitter(predictor, cycle, blitref_chips_step_blitter(chips, free));
        steps_add(&prediction->steps, cycle, pins, moment);
        if (in_burst && blitref_blitter_idle(&chips->blitter)) {
            blits_end_burst(&predictor->blits);
            limit = done;
        }
        now->cycle = ++moment.cycle;
    }
    return limit;
}

/* It gets the free cycles that it was promised when it fell asleep. */
static void wake_blitter(Predictor *predictor)
{
    const BlitrefChips *chips = &predictor->prediction.chips;
    const bool dma_on = blitref_chips_dma_on(chips);
    const Cycle idle = {.slot_free = 1, .flags = CYCLE_BLITTER | (dma_on ? CYCLE_DMA_ON : 0)};
    for (int i = 0; predictor->asleep && i < NOTICE_CYCLES; i++) {
        prediction_insert(&predictor->prediction, idle,
                          golden_pins(&chips->blitter, (BlitrefCycle){0}));
    }
    predictor->asleep = false;
    predictor->awake = AWAKE_CYCLES;
}

/* In a frame an idle blitter is not clocked, from a while after its last work. */
static bool clocks_blitter(Predictor *predictor, const Cycle *cycle)
{
    if (!(cycle->flags & CYCLE_BEAM) || predictor->blits.in_burst ||
        predictor->prediction.setup->logs ||
        ((cycle->flags & CYCLE_WRITE) && blitref_is_blitter_register(cycle->reg, true))) {
        wake_blitter(predictor);
    } else if (!predictor->asleep && predictor->awake-- == 0) {
        predictor->asleep = true;
        steps_release(&predictor->prediction.steps);
    }
    return !predictor->asleep;
}

static void announce_write(Predictor *predictor, const Cycle *cycle, bool by_copper)
{
    Prediction *prediction = &predictor->prediction;
    if (blitref_is_ecs_blitter_register(cycle->reg)) { /* which OCS must ignore */
        prediction->outcome->now.used |= SET_OF(FEATURE_ECS);
    }
    prediction_notify(prediction, &(Event){.kind = EVENT_WRITE,
                                           .checked = blits_are_checked(&predictor->blits),
                                           .busy = blits_under_way(&predictor->blits),
                                           .copper = by_copper,
                                           .reg = cycle->reg,
                                           .value = cycle_word(cycle)});
    if (blitref_is_blitter_register(cycle->reg, prediction->chips.blitter.ecs)) {
        blits_before_write(&predictor->blits, cycle->reg, cycle_word(cycle));
    }
}

/* Any cycle. `cycle` has its write, its read and its place. Returns what the read gives. */
static uint16_t run_any(Predictor *predictor, Cycle cycle, const BlitrefRequest *request,
                        bool asked)
{
    Prediction *prediction = &predictor->prediction;
    Frames *frames = &predictor->frames;
    const bool had_beam = cycle.flags & CYCLE_BEAM;
    const bool starts = cycle_starts_blit(&cycle, prediction->chips.blitter.ecs);
    BlitrefBlitter before;
    uint16_t clxdat = 0;
    cycle.flags |= clocks_blitter(predictor, &cycle) ? CYCLE_BLITTER : 0;
    if (!(cycle.flags & CYCLE_WRITE)) {
        add_junk(&cycle, junk_seed(prediction));
    } else if (!(cycle.flags & CYCLE_DISPLAY_DMA)) {
        announce_write(predictor, &cycle, !request->writes);
    }
    if (starts && predictor->blits.in_burst) {
        before = prediction->chips.blitter;
    }
    frames_before_cycle(frames, &cycle, predictor->blits.in_burst);

    /* The model cannot stop within a cycle, so a read sees none of its pixels or all. */
    const bool reads = cycle.flags & CYCLE_READ_CLXDAT;
    const bool reads_first = reads && had_beam && cycle.read_pixel == 0;
    if (reads_first) {
        frames_read(frames, &cycle, false);
    }
    const bool has_waves = prediction->setup->waves != NULL;
    if (has_waves) {
        begin_insight(prediction);
    }
    const BlitrefBusCycle bus = blitref_chips_tick(&prediction->chips, request);
    cycle.slot_free = bus.free;
    cycle.flags |= bus.dma_on ? CYCLE_DMA_ON : 0;
    const Pins pins = follow_blitter(predictor, cycle, bus.blitter);
    if (has_waves) {
        end_insight(prediction, pins);
    }
    if (reads && !reads_first) {
        clxdat = frames_read(frames, &cycle, asked);
    }
    if (cycle.flags & (CYCLE_BLITTER | CYCLE_BEAM)) {
        steps_add(&prediction->steps, cycle, pins, prediction_moment(prediction));
    }
    frames_after_cycle(frames, &cycle, had_beam);
    if (starts) {
        blits_after_size(&predictor->blits, cycle.reg, &before);
    }
    if (predictor->blits.in_burst && blitref_blitter_idle(&prediction->chips.blitter)) {
        blits_end_burst(&predictor->blits);
    }
    prediction->outcome->now.cycle++;
    return clxdat;
}

/* ---- Cycles as the beam shares them out ---- */

void predictor_begin_frame(Predictor *predictor)
{
    frames_read_at_rest(&predictor->frames);
    predictor->frames.raw = false;
    blitref_chips_begin_frame(&predictor->prediction.chips);
}

void predictor_end_frame(Predictor *predictor)
{
    if (predictor->prediction.chips.beam_runs) {
        blitref_chips_end_frame(&predictor->prediction.chips);
        arbiter_sync_beam(&predictor->arbiter);
    }
    frames_end(&predictor->frames);
}

static ALWAYS_INLINE Cycle cycle_of(const BlitrefAccess *access)
{
    const uint8_t write = access->reg == BLITREF_NO_WRITE         ? 0
                          : access->owner == BLITREF_OWNER_COPPER ? CYCLE_WRITE
                                                                  : CYCLE_WRITE | CYCLE_DISPLAY_DMA;
    return (Cycle){.data = access->data,
                   .reg = access->reg,
                   .beam_line = access->line,
                   .beam_cycle = access->cycle,
                   .flags = CYCLE_BEAM | write};
}

/* What the stimulus wants of a cycle: `flags` is 0, CYCLE_WRITE or CYCLE_READ_CLXDAT. */
typedef struct {
    uint8_t flags;
    uint16_t reg, value; /* of the write; a read gives its value here */
    bool asked;
} Wish;

/* Returns whether the cycle was free for it. */
static bool run_wish(Predictor *predictor, const BlitrefAccess *access, bool taken, Wish *wish)
{
    const bool granted = access == NULL || access->owner == BLITREF_OWNER_NOBODY;
    const bool writes = granted && wish->flags == CYCLE_WRITE;
    Cycle cycle = access != NULL ? cycle_of(access) : (Cycle){0};
    cycle.flags |= granted ? wish->flags : 0;
    cycle.read_pixel = LAST_PIXEL;
    if (writes) {
        cycle.reg = wish->reg;
        cycle.data = (uint64_t)wish->value << BLITREF_FIRST_WORD;
    }
    if (writes && access == NULL) {
        arbiter_write(&predictor->arbiter, wish->reg, wish->value);
    }
    const BlitrefRequest request = {taken || writes, writes, wish->reg, wish->value, access};
    const uint16_t clxdat = run_any(predictor, cycle, &request, granted && wish->asked);
    wish->value = wish->flags == CYCLE_WRITE ? wish->value : clxdat;
    if (access != NULL && predictor->prediction.chips.beam.line == BLITREF_SHOWN_LINES) {
        predictor_end_frame(predictor);
    }
    return granted;
}

static void grant(Predictor *predictor, Wish *wish)
{
    BlitrefChips *chips = &predictor->prediction.chips;
    for (bool granted = false; !granted;) {
        const bool taken = arbiter_takes(&predictor->arbiter, false);
        const bool has_beam = chips->beam_runs;
        const BlitrefAccess access = has_beam ? blitref_chips_move_beam(chips) : (BlitrefAccess){0};
        granted = run_wish(predictor, has_beam ? &access : NULL, taken, wish);
    }
}

void predictor_write(Predictor *predictor, uint16_t reg, uint16_t value)
{
    grant(predictor, &(Wish){CYCLE_WRITE, reg, value, false});
}

uint16_t predictor_read_clxdat(Predictor *predictor, bool asked)
{
    Wish wish = {.flags = CYCLE_READ_CLXDAT, .asked = asked};
    grant(predictor, &wish);
    return wish.value;
}

/* Most cycles of a frame only show pixels or fetch them, or lie in a line that is left out. Returns
 * how many it has run, up to `limit`. */
static uint64_t run_in_frame(Predictor *predictor, uint64_t limit)
{
    Prediction *prediction = &predictor->prediction;
    BlitrefChips *chips = &prediction->chips;
    Frames *frames = &predictor->frames;
    if (predictor->asleep && !frames->showing && arbiter_can_skip(&predictor->arbiter)) {
        const uint32_t skipped = blitref_chips_skip(chips, (uint32_t)MIN(limit, UINT32_MAX));
        prediction->outcome->now.cycle += skipped;
        if (skipped > 0) {
            return skipped;
        }
    }
    const bool only_shows = predictor->asleep && frames_only_show(frames, chips->beam.cycle) &&
                            chips->blitter_dmacon == chips->dmacon &&
                            prediction->setup->waves == NULL;
    for (uint64_t done = 1;; done++) {
        const bool taken = arbiter_takes(&predictor->arbiter, false);
        const BlitrefAccess access = blitref_chips_move_beam(chips);
        if (!only_shows || access.cycle == LAST_CYCLE || access.owner == BLITREF_OWNER_COPPER) {
            run_wish(predictor, &access, taken, &(Wish){0});
            return done;
        }
        const Cycle cycle = cycle_of(&access);
        blitref_chips_show(chips, &access);
        frames->show_next |= access.reg != BLITREF_NO_WRITE;
        steps_add(&prediction->steps, cycle, (Pins){0}, prediction_moment(prediction));
        prediction->outcome->now.cycle++;
        if (done == limit) {
            return done;
        }
    }
}

/* The cycles of reset are not free, or a blitter whose reset is synchronous could use the first. */
static void run_reset(Predictor *predictor)
{
    Cycle cycle = {.flags = CYCLE_BLITTER | CYCLE_RESET};
    arbiter_takes(&predictor->arbiter, true);
    add_junk(&cycle, junk_seed(&predictor->prediction));
    prediction_insert(&predictor->prediction, cycle, (Pins){0});
    predictor->prediction.outcome->now.cycle++;
    predictor->resetting--;
    predictor->awake = AWAKE_CYCLES;
}

void predictor_run(Predictor *predictor, uint64_t cycles, bool while_busy)
{
    const Prediction *prediction = &predictor->prediction;
    for (; cycles > 0 && predictor->resetting > 0; cycles--) {
        run_reset(predictor);
    }
    while (cycles > 0 && (predictor->blits.in_burst || !while_busy) &&
           !outcome_is_settled(prediction->outcome)) {
        if (prediction->chips.beam_runs) {
            cycles -= run_in_frame(predictor, cycles);
        } else if (predictor->asleep || prediction->setup->waves != NULL) {
            grant(predictor, &(Wish){0});
            cycles--;
        } else {
            cycles -= run_plain(predictor, (uint32_t)MIN(cycles, MAX_BATCH));
        }
    }
}

/* ---- Cycles that the stimulus has spelt out ---- */

void predictor_replay(Predictor *predictor, const RawCycle *raw)
{
    const uint16_t word = (uint16_t)(raw->data >> BLITREF_FIRST_WORD);
    const bool has_beam = raw->flags & RAW_BEAM;
    const bool writes = raw->flags & RAW_WRITE;
    const bool by_dma = writes && has_beam && blitref_holds_pixels(raw->reg);
    const bool reads_clxdat = (raw->flags & RAW_READ) && raw->reg == BLITREF_CLXDAT;
    const BlitrefOwner owner = !by_dma                        ? BLITREF_OWNER_NOBODY
                               : raw->reg < BLITREF_SPRPOS(0) ? BLITREF_OWNER_PLANES
                                                              : BLITREF_OWNER_SPRITE;
    const BlitrefAccess access = {.data = raw->data,
                                  .reg = by_dma ? raw->reg : BLITREF_NO_WRITE,
                                  .line = raw->beam_line,
                                  .cycle = raw->beam_cycle,
                                  .owner = (uint8_t)owner};
    const Cycle cycle = {
        .data = raw->data,
        .reg = raw->reg,
        .beam_line = raw->beam_line,
        .beam_cycle = raw->beam_cycle,
        .read_pixel = LAST_PIXEL,
        .flags = (has_beam ? CYCLE_BEAM : 0) | (writes ? CYCLE_WRITE : 0) |
                 (by_dma ? CYCLE_DISPLAY_DMA : 0) | (reads_clxdat ? CYCLE_READ_CLXDAT : 0),
    };
    if (raw->flags & RAW_STORE) {
        predictor_poke(predictor, raw->address, &word, 1);
    }
    if (writes && !by_dma) {
        arbiter_write(&predictor->arbiter, raw->reg, word);
    }
    const BlitrefRequest request = {raw->flags & RAW_TAKEN, writes && !by_dma, raw->reg, word,
                                    has_beam ? &access : NULL};
    run_any(predictor, cycle, &request, true);
    if ((raw->flags & RAW_READ) && !reads_clxdat) {
        blits_read_zero(&predictor->blits);
    }
}
