#include "tb/pipeline.h"

enum {
    AWAKE_CYCLES = 32, /* after a blit or a write, in which a late access is still seen */
    EVENTFUL = CYCLE_BEAM | CYCLE_WRITE | CYCLE_READ_CLXDAT | CYCLE_RESET,
};

static bool writes_to_blitter(const PlannedCycle *planned)
{
    return (planned->cycle.flags & CYCLE_WRITE) && register_is_blitters(planned->cycle.reg);
}

static bool writes_size(const PlannedCycle *planned)
{
    return (planned->cycle.flags & CYCLE_WRITE) && starts_blit(planned->cycle.reg, true);
}

bool pipeline_has_blit(Pipeline *pipeline)
{
    return pipeline->blits.in_burst || writes_size(pipeline_ahead(pipeline, 0)) ||
           writes_size(pipeline_ahead(pipeline, 1));
}

/* The cycles of reset are not free, or a blitter whose reset is synchronous could use the first. */
void pipeline_reset(Pipeline *pipeline)
{
    const PlannedCycle reset = {.cycle.flags = CYCLE_RESET};
    *pipeline_ahead(pipeline, 0) = *pipeline_ahead(pipeline, 1) = reset;
    pipeline->dmacon = BLITTER_DMA;
    pipeline->dma_flags[0] = pipeline->dma_flags[1] = CYCLE_DMA_ON;
    blits_begin(&pipeline->blits, &pipeline->harness);
    frames_begin(&pipeline->frames, &pipeline->harness);
}

void pipeline_store(Pipeline *pipeline, uint32_t address, const uint16_t *words, uint32_t count)
{
    blits_before_poke(&pipeline->blits, address, count);
    rams_poke(&pipeline->harness.rams, address, words, count);
}

/* Running a cycle */

static void announce_write(Pipeline *pipeline, const PlannedCycle *planned)
{
    const uint16_t reg = planned->cycle.reg;
    const uint16_t value = cycle_word(&planned->cycle);
    if (reg == REGISTER_INTREQ) {
        blits_intreq(&pipeline->blits, value);
    } else if (register_is_ecs_blitters(reg)) { /* which OCS must ignore */
        pipeline->harness.outcome->used |= SET_OF(FEATURE_ECS);
    }
    harness_notify(&pipeline->harness, &(Event){.kind = EVENT_WRITE,
                                                .line = pipeline->harness.line,
                                                .step = planned->step,
                                                .checked = blits_are_checked(&pipeline->blits),
                                                .busy = blits_under_way(&pipeline->blits),
                                                .copper = planned->action == ACTION_COPPER_WRITE,
                                                .reg = reg,
                                                .value = value});
}

/* In a frame an idle blitter is not clocked, from a while after its last work until two cycles
 * before the next write to it. */
static bool blitter_is_awake(Pipeline *pipeline, const PlannedCycle *planned)
{
    if (!(planned->cycle.flags & CYCLE_BEAM) || pipeline->blits.in_burst ||
        pipeline->harness.setup.logs || planned->action == ACTION_READ_BZERO) {
        pipeline->awake = AWAKE_CYCLES;
    }
    return pipeline->awake > 0 && pipeline->awake-- > 0;
}

static void run_eventful(Pipeline *pipeline, PlannedCycle *planned)
{
    Harness *harness = &pipeline->harness;
    Cycle *cycle = &planned->cycle;
    const Action action = planned->action;
    const bool had_beam = cycle->flags & CYCLE_BEAM;
    if (action == ACTION_STORE) {
        pipeline_store(pipeline, planned->address, &(uint16_t){cycle_word(cycle)}, 1);
    }
    if (!(cycle->flags & CYCLE_WRITE)) {
        harness_add_junk(harness, cycle);
    } else if (!(cycle->flags & CYCLE_DISPLAY_DMA)) {
        announce_write(pipeline, planned);
    }
    cycle->flags |= blitter_is_awake(pipeline, planned) ? CYCLE_BLITTER : 0;
    harness->golden.doubted_channels = planned->doubted;
    frames_before_cycle(&pipeline->frames, cycle, pipeline->blits.in_burst);
    if (cycle->flags & CYCLE_BLITTER) {
        blits_cycle(&pipeline->blits, cycle);
    } else if (cycle->flags & CYCLE_BEAM) {
        golden_finish_cycle(&harness->golden, cycle);
        harness_give(harness, cycle, (Pins){0});
    }
    frames_after_cycle(&pipeline->frames, cycle, had_beam, action == ACTION_READ_CLXDAT);
    if (action == ACTION_READ_BZERO) {
        blits_read_status(&pipeline->blits, true);
    }
}

/* Most cycles of a frame only show pixels, or fetch them. */
static inline bool is_displays_alone(const PlannedCycle *planned)
{
    const uint8_t flags = planned->cycle.flags & (uint8_t)~CYCLE_DMA_ON;
    return (flags == CYCLE_BEAM || flags == (CYCLE_BEAM | CYCLE_WRITE | CYCLE_DISPLAY_DMA)) &&
           planned->action == ACTION_NONE;
}

static ALWAYS_INLINE void run_pixels(Pipeline *pipeline, const PlannedCycle *planned)
{
    Harness *harness = &pipeline->harness;
    pipeline->frames.show_next |= (planned->cycle.flags & CYCLE_WRITE) != 0;
    harness->golden.doubted_channels = planned->doubted;
    golden_beam_cycle(&harness->golden, &planned->cycle);
    harness_give(harness, &planned->cycle, (Pins){0});
}

static inline bool only_shows_pixels(const Pipeline *pipeline, const PlannedCycle *planned)
{
    return pipeline->awake == 0 && is_displays_alone(planned) &&
           frames_take_as_it_is(&pipeline->frames, &planned->cycle);
}

void pipeline_advance(Pipeline *pipeline)
{
    Harness *harness = &pipeline->harness;
    PlannedCycle *first = pipeline_ahead(pipeline, 0);
    PlannedCycle *third = pipeline_ahead(pipeline, 2);
    Cycle *cycle = &first->cycle;
    third->cycle.flags |= pipeline->dma_flags[0];
    pipeline->dma_flags[0] = pipeline->dma_flags[1];
    if ((third->cycle.flags & (CYCLE_WRITE | CYCLE_DISPLAY_DMA)) == CYCLE_WRITE) {
        if (third->cycle.reg == BLITREF_DMACON) {
            pipeline->dmacon = register_set_clear(pipeline->dmacon, cycle_word(&third->cycle));
            pipeline->dma_flags[1] =
                (pipeline->dmacon & BLITTER_DMA) == BLITTER_DMA ? CYCLE_DMA_ON : 0;
        }
        pipeline->awake = writes_to_blitter(third) ? AWAKE_CYCLES : pipeline->awake;
    }
    pipeline->head++;
    harness->line = first->line != 0 ? first->line : harness->outcome->now.line;
    if (only_shows_pixels(pipeline, first)) {
        run_pixels(pipeline, first);
    } else {
        cycle->slot_free |= (uint8_t)(pipeline_ahead(pipeline, 0)->cycle.slot_free << 1 |
                                      third->cycle.slot_free << 2);
        if ((cycle->flags & EVENTFUL) || first->action != ACTION_NONE) {
            run_eventful(pipeline, first);
        } else {
            cycle->flags |= CYCLE_BLITTER;
            harness_add_junk(harness, cycle);
            blits_plain_cycle(&pipeline->blits, cycle);
        }
    }
    harness->outcome->now.cycle++;
}

/* Planning a cycle */

/* BBUSY once the planned cycles have run, for a copper that may be waiting for it. */
static bool foresee_bbusy(Pipeline *pipeline)
{
    BlitrefBlitter copy = pipeline->harness.golden.blitter;
    uint16_t word = 0;
    for (uint32_t i = 0; i < NOTICE_CYCLES; i++) {
        const Cycle *cycle = &pipeline_ahead(pipeline, i)->cycle;
        blitref_blitter_tick(&copy, &(BlitrefRam){&word, sizeof word}, cycle_is_slot(cycle));
        if (cycle->flags & CYCLE_WRITE) {
            blitref_blitter_write(&copy, cycle->reg, cycle_word(cycle));
        }
    }
    return copy.busy;
}

static ALWAYS_INLINE void add_beam(Pipeline *pipeline, PlannedCycle *planned)
{
    const bool bbusy = pipeline->awake > 0 && (pipeline->dmacon & BLITREF_COPEN) &&
                       pipeline_has_blit(pipeline) && foresee_bbusy(pipeline);
    const BlitrefAccess access = arbiter_move_beam(&pipeline->arbiter, bbusy);
    const bool by_copper = access.owner == BLITREF_OWNER_COPPER;
    const bool writes = access.reg != BLITREF_NO_WRITE;
    Cycle *cycle = &planned->cycle;
    cycle->flags = CYCLE_BEAM | (!writes     ? 0
                                 : by_copper ? CYCLE_WRITE
                                             : CYCLE_WRITE | CYCLE_DISPLAY_DMA);
    cycle->beam_line = access.line;
    cycle->beam_cycle = access.cycle;
    cycle->reg = access.reg;
    cycle->data = access.data;
    cycle->slot_free &= access.owner == BLITREF_OWNER_NOBODY;
    planned->by_dma = access.owner != BLITREF_OWNER_NOBODY;
    planned->doubted = access.doubted;
    if (by_copper && writes) {
        planned->step = pipeline->harness.outcome->now.step;
        planned->action = ACTION_COPPER_WRITE;
    }
}

static ALWAYS_INLINE PlannedCycle *plan(Pipeline *pipeline)
{
    PlannedCycle *planned = pipeline_ahead(pipeline, NOTICE_CYCLES);
    *planned = (PlannedCycle){.cycle.slot_free = !arbiter_contends(&pipeline->arbiter)};
    if (pipeline->arbiter.in_frame) {
        add_beam(pipeline, planned);
    }
    return planned;
}

PlannedCycle *pipeline_plan(Pipeline *pipeline)
{
    return plan(pipeline);
}

/* Whether nothing would come of running the planned cycles, or of more like them on this line. */
static bool is_dormant(Pipeline *pipeline)
{
    return !pipeline->frames.showing && pipeline->awake == 0 && pipeline->arbiter.in_frame &&
           pipeline->frames.line == pipeline->arbiter.beam.line &&
           !(pipeline_flags(pipeline) & (CYCLE_WRITE | CYCLE_READ_CLXDAT));
}

/* Whether the planned cycles are plain slots, and all that follow will be too. */
static bool is_steady(Pipeline *pipeline)
{
    const Arbiter *arbiter = &pipeline->arbiter;
    bool steady = !arbiter->in_frame && arbiter->contention == CONTENTION_NONE &&
                  !arbiter->next_is_taken && pipeline->dma_flags[0] && pipeline->dma_flags[1];
    for (uint32_t i = 0; steady && i < NOTICE_CYCLES; i++) {
        const PlannedCycle *planned = pipeline_ahead(pipeline, i);
        steady = planned->cycle.flags == CYCLE_DMA_ON && planned->cycle.slot_free &&
                 planned->action == ACTION_NONE;
    }
    return steady;
}

/* Runs on along a line for as long as only the display has work. Returns the cycles run, and leaves
 * a third one planned. */
static uint32_t run_along_line(Pipeline *pipeline, uint32_t limit)
{
    uint32_t done = 0;
    const PlannedCycle *first = pipeline_ahead(pipeline, 0);
    const bool calm = only_shows_pixels(pipeline, first) &&
                      is_displays_alone(pipeline_ahead(pipeline, 1)) &&
                      pipeline->dma_flags[0] == pipeline->dma_flags[1];
    limit = calm ? MIN(limit, BLITREF_CYCLES_PER_LINE - 1U - first->cycle.beam_cycle) : 0;
    pipeline->harness.line = pipeline->harness.outcome->now.line;
    for (PlannedCycle *third = plan(pipeline); done < limit && is_displays_alone(third); done++) {
        third->cycle.flags |= pipeline->dma_flags[0];
        run_pixels(pipeline, pipeline_ahead(pipeline, 0));
        pipeline->head++;
        pipeline->harness.outcome->now.cycle++;
        third = plan(pipeline);
    }
    return done;
}

static void run(Pipeline *pipeline, uint32_t cycles, bool while_busy)
{
    for (; blits_go_on(&pipeline->blits, cycles, while_busy); cycles--) {
        /* Such cycles need no planning, as each would leave the pipeline as it found it. */
        if (is_steady(pipeline)) {
            pipeline->arbiter.position += blits_run_free(&pipeline->blits, cycles, while_busy);
            return;
        }
        if (is_dormant(pipeline) && cycles > NOTICE_CYCLES) {
            const uint32_t calm = arbiter_skip_calm(&pipeline->arbiter, cycles - NOTICE_CYCLES - 1);
            pipeline->harness.outcome->now.cycle += calm;
            cycles -= calm;
        }
        if (pipeline->awake == 0) {
            cycles -= run_along_line(pipeline, cycles - 1);
        } else {
            pipeline_plan(pipeline);
        }
        pipeline_advance(pipeline);
    }
}

void pipeline_run(Pipeline *pipeline, uint32_t cycles)
{
    run(pipeline, cycles, false);
}

void pipeline_run_blit(Pipeline *pipeline, uint32_t cycles)
{
    run(pipeline, cycles, true);
}
