#include "tb/driver.h"

enum {
    CLOSING_CYCLES = 4, /* at the end of a case, in which a stray access is still seen */
    STARVED_CYCLES = 8, /* more than can be free after the bus was taken away for good */
};

static Place *now(Driver *driver)
{
    return &driver->pipeline.harness.outcome->now;
}

static bool halted(const Driver *driver)
{
    return harness_halted(&driver->pipeline.harness);
}

static PlannedCycle *ahead(Driver *driver, uint32_t cycles)
{
    return pipeline_ahead(&driver->pipeline, cycles);
}

/* One cycle, even if the case has halted. */
static void step(Driver *driver)
{
    pipeline_plan(&driver->pipeline);
    pipeline_advance(&driver->pipeline);
}

static void run_owed(Driver *driver)
{
    pipeline_run(&driver->pipeline, driver->owed);
    driver->owed = 0;
    driver->raw = false;
}

void driver_catch_up(Driver *driver)
{
    run_owed(driver);
    harness_flush(&driver->pipeline.harness);
}

static void refuse(Driver *driver, const char *what, const char *cause)
{
    g_autofree char *message = g_strconcat(what, ": ", cause, NULL);
    harness_flush(&driver->pipeline.harness);
    outcome_fail(driver->pipeline.harness.outcome, FAILURE_ERROR, message);
}

/* Registers */

void driver_write(Driver *driver, uint16_t reg, uint16_t value)
{
    Pipeline *pipeline = &driver->pipeline;
    PlannedCycle *planned = pipeline_plan(pipeline);
    while (planned->by_dma) {
        pipeline_advance(pipeline);
        planned = pipeline_plan(pipeline);
    }
    if (planned->cycle.flags & CYCLE_BEAM) {
        planned->doubted = blitref_beam_write(&pipeline->arbiter.beam, reg, value).doubted;
    } else {
        arbiter_set(&pipeline->arbiter, reg, value);
    }
    planned->cycle.flags |= CYCLE_WRITE;
    planned->cycle.slot_free = 0;
    planned->cycle.reg = reg;
    planned->cycle.data = (uint64_t)value << BLITREF_FIRST_WORD;
    planned->line = now(driver)->line;
    planned->step = now(driver)->step;
    pipeline_advance(pipeline);
    step(driver);
    driver->owed = WRITE_CYCLES;
    driver->raw = false;
}

static void leave_reset(Driver *driver)
{
    run_owed(driver);
    while (ahead(driver, 0)->cycle.flags & CYCLE_RESET) {
        step(driver);
    }
}

uint16_t driver_read_dmaconr(Driver *driver, bool for_bzero)
{
    Pipeline *pipeline = &driver->pipeline;
    const BlitrefBlitter *blitter = &pipeline->harness.golden.blitter;
    leave_reset(driver);
    pipeline->awake = MAX(pipeline->awake, 1);
    step(driver);
    blits_read_status(&pipeline->blits, for_bzero);
    return (uint16_t)(pipeline->dmacon | (blitter->busy ? BLITREF_BBUSY : 0) |
                      (blitter->bzero_read ? BLITREF_BZERO : 0));
}

static void read_clxdat(Driver *driver, Action action)
{
    leave_reset(driver);
    while (ahead(driver, 0)->by_dma) {
        step(driver);
    }
    PlannedCycle *next = ahead(driver, 0);
    next->cycle.flags |= CYCLE_READ_CLXDAT;
    next->cycle.read_pixel = LAST_PIXEL;
    next->action = (uint8_t)action;
    step(driver);
    driver->owed = 1;
}

uint16_t driver_read_clxdat(Driver *driver)
{
    read_clxdat(driver, ACTION_READ_CLXDAT);
    return driver->pipeline.harness.golden.clxdat;
}

/* Time */

void driver_idle(Driver *driver, uint32_t cycles)
{
    if (cycles > 0) {
        run_owed(driver);
        driver->owed = MIN(cycles, NOTICE_CYCLES);
        pipeline_run(&driver->pipeline, cycles - driver->owed);
    }
}

/* Why the blit can go no further, or NULL. */
static const char *find_obstacle(const Pipeline *pipeline)
{
    if (pipeline->arbiter.in_frame && (pipeline->dmacon & BLITREF_COPEN)) {
        return NULL; /* the copper may yet clear it away */
    }
    return blitref_blitter_stuck(&pipeline->harness.golden.blitter)
               ? "the blit is stuck, as it has lost its token"
           : !pipeline->dma_flags[1]                   ? "blitter DMA is off"
           : arbiter_is_never_free(&pipeline->arbiter) ? "contention leaves the blit no cycle"
                                                       : NULL;
}

/* Returns why the blit can never end, or NULL once it has. */
static const char *finish_blit(Driver *driver)
{
    Pipeline *pipeline = &driver->pipeline;
    run_owed(driver);
    while (pipeline->blits.in_burst && !halted(driver)) {
        const char *obstacle = find_obstacle(pipeline);
        pipeline_run_blit(pipeline, obstacle != NULL ? STARVED_CYCLES : MAX_BATCH);
        if (obstacle != NULL && pipeline->blits.in_burst && find_obstacle(pipeline) != NULL) {
            return obstacle;
        }
    }
    return NULL;
}

void driver_wait(Driver *driver)
{
    Harness *harness = &driver->pipeline.harness;
    const char *obstacle = finish_blit(driver);
    if (obstacle != NULL) {
        refuse(driver, "this wait would never end", obstacle);
    }
    harness_flush(harness);
    for (uint32_t i = 0; i < harness->lane_count; i++) {
        harness->lanes[i].log.waited = true;
    }
}

void driver_contention(Driver *driver, ContentionKind kind, uint32_t percent, uint32_t seed)
{
    run_owed(driver);
    arbiter_set_contention(&driver->pipeline.arbiter, kind, percent, seed);
}

/* Frames */

static void cut_frame_short(Driver *driver)
{
    Pipeline *pipeline = &driver->pipeline;
    if (pipeline->arbiter.in_frame) {
        arbiter_end_frame(&pipeline->arbiter);
    }
    while (pipeline_flags(pipeline) & CYCLE_BEAM) {
        step(driver);
    }
    frames_end(&pipeline->frames);
}

/* A frame is under way for the stimulus until its last cycle has passed, not just been planned.
 * The last cycle before a new one clears CLXDAT, by a read that is compared like any other. */
static void enter_frame(Driver *driver)
{
    Pipeline *pipeline = &driver->pipeline;
    if (pipeline->arbiter.in_frame || (!pipeline->frames.raw && driver->owed < NOTICE_CYCLES &&
                                       (ahead(driver, driver->owed)->cycle.flags & CYCLE_BEAM))) {
        return;
    }
    cut_frame_short(driver);
    if (ahead(driver, 1)->cycle.flags & (CYCLE_WRITE | CYCLE_READ_CLXDAT | CYCLE_RESET)) {
        step(driver);
    }
    ahead(driver, 1)->cycle.flags |= CYCLE_READ_CLXDAT;
    driver->owed = NOTICE_CYCLES;
    pipeline->frames.raw = false;
    arbiter_begin_frame(&pipeline->arbiter);
}

void driver_beam(Driver *driver, uint32_t line, uint32_t cycle)
{
    const Arbiter *arbiter = &driver->pipeline.arbiter;
    const int32_t target = (int32_t)MIN(line * BLITREF_CYCLES_PER_LINE + cycle, FRAME_END);
    enter_frame(driver);
    const Cycle *head = &ahead(driver, 0)->cycle;
    const int32_t next_to_run = arbiter->in_frame
                                    ? (int32_t)arbiter_beam_position(arbiter) - NOTICE_CYCLES
                                    : head->beam_line * BLITREF_CYCLES_PER_LINE + head->beam_cycle;
    const int32_t reached = next_to_run + (int32_t)driver->owed;
    if (target < reached) {
        g_autofree char *place =
            g_strdup_printf("it is at line %d, cycle %d", reached / BLITREF_CYCLES_PER_LINE,
                            reached % BLITREF_CYCLES_PER_LINE);
        refuse(driver, "the beam has passed this place", place);
        return;
    }
    const uint32_t cycles = (uint32_t)(target - next_to_run);
    driver->owed = target == FRAME_END ? 0 : MIN(cycles, NOTICE_CYCLES);
    pipeline_run(&driver->pipeline, cycles - driver->owed);
}

void driver_frame(Driver *driver, uint32_t poll_interval)
{
    enter_frame(driver);
    driver->pipeline.frames.poll_interval = poll_interval;
    driver_beam(driver, BLITREF_SHOWN_LINES, 0);
}

/* Spelt-out cycles */

static void plan_raw(Driver *driver, const RawCycle *raw)
{
    PlannedCycle *planned = ahead(driver, NOTICE_CYCLES);
    *planned = (PlannedCycle){
        .cycle = {.data = raw->data,
                  .reg = raw->reg,
                  .beam_line = raw->beam_line,
                  .beam_cycle = raw->beam_cycle,
                  .read_pixel = LAST_PIXEL,
                  .slot_free = !(raw->flags & (RAW_TAKEN | RAW_WRITE)),
                  .flags = raw->flags & RAW_BEAM ? CYCLE_BEAM : 0},
        .line = now(driver)->line,
        .step = now(driver)->step,
        .address = raw->address,
        .action = raw->flags & RAW_STORE ? ACTION_STORE : ACTION_NONE,
    };
    if ((raw->flags & RAW_WRITE) && register_holds_pixels(raw->reg)) {
        planned->cycle.flags |= CYCLE_WRITE | CYCLE_DISPLAY_DMA;
    } else if (raw->flags & RAW_WRITE) {
        planned->cycle.flags |= CYCLE_WRITE;
        arbiter_set(&driver->pipeline.arbiter, raw->reg, cycle_word(&planned->cycle));
    } else if ((raw->flags & RAW_READ) && raw->reg == BLITREF_CLXDAT) {
        planned->cycle.flags |= CYCLE_READ_CLXDAT;
        planned->action = ACTION_READ_CLXDAT;
    } else if (raw->flags & RAW_READ) {
        planned->action = ACTION_READ_BZERO;
    }
}

void driver_cycles(Driver *driver, const RawCycle *cycles, size_t count)
{
    Pipeline *pipeline = &driver->pipeline;
    if (!pipeline->frames.raw) {
        cut_frame_short(driver);
        pipeline->frames.raw = true;
    }
    for (size_t i = 0; i < count && !halted(driver); i++) {
        now(driver)->line = cycles[i].line != 0 ? cycles[i].line : now(driver)->line;
        plan_raw(driver, &cycles[i]);
        pipeline_advance(pipeline);
    }
    driver->owed = NOTICE_CYCLES;
    driver->raw = true;
}

/* Memory */

/* With no blit in sight the RAM cannot change, and the next write need lose no time. Nor must
 * spelt-out cycles be parted, so there a poke overtakes those that are owed. */
void driver_poke(Driver *driver, uint32_t address, const uint16_t *words, uint32_t count)
{
    Pipeline *pipeline = &driver->pipeline;
    if (!driver->raw && pipeline_has_blit(pipeline)) {
        run_owed(driver);
    }
    for (uint32_t i = 0; i < NOTICE_CYCLES; i++) {
        PlannedCycle *planned = ahead(driver, i);
        const uint32_t offset = (planned->address - address) % pipeline->harness.golden.ram.bytes;
        if (planned->action == ACTION_STORE && offset / 2 < count) {
            planned->action = ACTION_NONE;
        }
    }
    pipeline_store(pipeline, address, words, count);
}

void driver_peek(Driver *driver, uint32_t address, uint16_t *words, uint32_t count)
{
    if (driver->raw || pipeline_has_blit(&driver->pipeline)) {
        run_owed(driver);
    }
    for (uint32_t i = 0; i < count; i++) {
        words[i] = *blitref_ram_word(&driver->pipeline.harness.golden.ram, address + 2 * i);
    }
}

/* Beginning and ending */

void driver_begin(Driver *driver, const EnvSetup *setup, BlitrefChipset chipset, Outcome *outcome)
{
    Pipeline *pipeline = &driver->pipeline;
    harness_begin(&pipeline->harness, setup, chipset, outcome);
    arbiter_begin(&pipeline->arbiter, chipset, &pipeline->harness.golden.ram);
    pipeline->harness.golden.beam = &pipeline->arbiter.beam;
    pipeline_reset(pipeline);
    driver->owed = 0;
    driver->raw = false;
}

static void compare_display(Driver *driver)
{
    if (!halted(driver)) {
        run_owed(driver);
        cut_frame_short(driver);
        read_clxdat(driver, ACTION_NONE);
    }
    frames_end(&driver->pipeline.frames);
}

void driver_reset(Driver *driver)
{
    Pipeline *pipeline = &driver->pipeline;
    compare_display(driver);
    for (uint32_t i = 0; i < NOTICE_CYCLES; i++) { /* the notice that reset's cycles are taken */
        *ahead(driver, NOTICE_CYCLES) = (PlannedCycle){0};
        pipeline_advance(pipeline);
    }
    blits_end(&pipeline->blits);
    blits_reconcile(&pipeline->blits);
    harness_notify(&pipeline->harness, &(Event){.kind = EVENT_RESET});
    arbiter_reset(&pipeline->arbiter);
    pipeline_reset(pipeline);
    driver->owed = NOTICE_CYCLES;
}

void driver_end(Driver *driver)
{
    finish_blit(driver);
    pipeline_run(&driver->pipeline, CLOSING_CYCLES);
    compare_display(driver);
    blits_end(&driver->pipeline.blits);
}
