#include "tb/driver.h"

enum {
    AWAKE_CYCLES = 32,  /* after a blit or a write, in which a late access is still seen */
    CLOSING_CYCLES = 4, /* at the end of a case, likewise */
    STARVED_CYCLES = 8, /* more than can be free after the bus was taken away for good */
    EVENTFUL = CYCLE_BEAM | CYCLE_WRITE | CYCLE_READ_CLXDAT | CYCLE_RESET,
};

static bool halted(const Driver *driver)
{
    return harness_halted(&driver->harness);
}

static bool writes_to_blitter(const PlannedCycle *planned)
{
    return (planned->cycle.flags & CYCLE_WRITE) && register_is_blitters(planned->cycle.reg);
}

static bool writes_size(const PlannedCycle *planned)
{
    return (planned->cycle.flags & CYCLE_WRITE) && starts_blit(planned->cycle.reg, true);
}

static bool blit_in_sight(const Driver *driver)
{
    return driver->blits.in_burst || writes_size(&driver->ahead[0]) ||
           writes_size(&driver->ahead[1]);
}

/* Running a cycle */

static void add_junk(const Harness *harness, Cycle *cycle)
{
    const uint32_t junk = ((uint32_t)harness->outcome->now.cycle + 1) * 0x9e3779b1U;
    cycle->reg = harness->setup.policy.quiet_bus ? 0 : junk >> 23 & (REGISTER_SPACE - 2);
    cycle->data = harness->setup.policy.quiet_bus ? 0 : (uint64_t)(junk >> 8) << BLITREF_FIRST_WORD;
}

static void store(Driver *driver, uint32_t address, const uint16_t *words, uint32_t count)
{
    blits_before_poke(&driver->blits, address, count);
    rams_poke(&driver->harness.rams, address, words, count);
}

static void announce_write(Driver *driver, const PlannedCycle *planned)
{
    const uint16_t reg = planned->cycle.reg;
    const uint16_t value = cycle_word(&planned->cycle);
    if (reg == REGISTER_INTREQ) {
        blits_intreq(&driver->blits, value);
    }
    harness_notify(&driver->harness, (Event){.kind = EVENT_WRITE,
                                             .line = driver->harness.line,
                                             .step = planned->step,
                                             .checked = blits_are_checked(&driver->blits),
                                             .busy = blits_under_way(&driver->blits),
                                             .copper = planned->action == ACTION_COPPER_WRITE,
                                             .reg = reg,
                                             .value = value});
}

/* In a frame an idle blitter is not clocked, from a while after its last work until two cycles
 * before the next write to it. */
static bool blitter_is_awake(Driver *driver, const PlannedCycle *planned)
{
    if (!(planned->cycle.flags & CYCLE_BEAM) || driver->blits.in_burst ||
        writes_to_blitter(planned) || writes_to_blitter(&driver->ahead[0]) ||
        writes_to_blitter(&driver->ahead[1]) || driver->harness.setup.logs) {
        driver->awake = AWAKE_CYCLES;
    }
    return driver->awake > 0 && driver->awake-- > 0;
}

static void run_eventful(Driver *driver, PlannedCycle *planned)
{
    Harness *harness = &driver->harness;
    Cycle *cycle = &planned->cycle;
    const Action action = planned->action;
    const bool had_beam = cycle->flags & CYCLE_BEAM;
    const bool was_in_frame = harness->in_frame;
    if (action == ACTION_STORE) {
        store(driver, planned->address, &(uint16_t){cycle_word(cycle)}, 1);
    }
    if (!(cycle->flags & CYCLE_WRITE)) {
        add_junk(harness, cycle);
    } else if (!(cycle->flags & CYCLE_DISPLAY_DMA)) {
        announce_write(driver, planned);
    }
    const bool reads_status = action == ACTION_READ_BBUSY || action == ACTION_READ_BZERO;
    cycle->flags |= blitter_is_awake(driver, planned) || reads_status ? CYCLE_BLITTER : 0;
    harness->golden.doubted_channels = planned->doubted;
    frames_before_cycle(&driver->frames, cycle, driver->blits.in_burst);
    if (cycle->flags & CYCLE_BLITTER) {
        blits_cycle(&driver->blits, cycle);
    } else if (cycle->flags & CYCLE_BEAM) {
        golden_finish_cycle(&harness->golden, cycle);
        harness_give(harness, cycle, (Pins){0});
    }
    frames_after_cycle(&driver->frames, cycle, had_beam, action == ACTION_READ_CLXDAT);
    if (reads_status) {
        blits_read_status(&driver->blits, action == ACTION_READ_BZERO);
    }
    if (was_in_frame && !harness->in_frame) {
        driver->arbiter.beam.notes = (BlitrefNotes){0};
    }
}

/* Puts a cycle at the end of the queue, and runs the one at its head. */
static inline void push(Driver *driver, PlannedCycle last)
{
    Harness *harness = &driver->harness;
    Outcome *outcome = harness->outcome;
    last.cycle.flags |= driver->dma_flags[0];
    driver->dma_flags[0] = driver->dma_flags[1];
    if ((last.cycle.flags & CYCLE_WRITE) && last.cycle.reg == BLITREF_DMACON) {
        driver->dmacon = register_set_clear(driver->dmacon, cycle_word(&last.cycle));
        driver->dma_flags[1] = (driver->dmacon & BLITTER_DMA) == BLITTER_DMA ? CYCLE_DMA_ON : 0;
    }
    PlannedCycle first = driver->ahead[0];
    first.cycle.slot_free |=
        (uint8_t)(driver->ahead[1].cycle.slot_free << 1 | last.cycle.slot_free << 2);
    driver->ahead[0] = driver->ahead[1];
    driver->ahead[1] = last;

    harness->line = first.line != 0 ? first.line : outcome->now.line;
    if ((first.cycle.flags & EVENTFUL) || first.action != ACTION_NONE) {
        run_eventful(driver, &first);
    } else {
        first.cycle.flags |= CYCLE_BLITTER;
        add_junk(harness, &first.cycle);
        blits_cycle(&driver->blits, &first.cycle);
    }
    outcome->now.cycle++;
}

/* Planning a cycle */

/* BBUSY once the planned cycles have run, for a copper that may be waiting for it. */
static bool foresee_bbusy(const Driver *driver)
{
    const BlitrefBlitter *blitter = &driver->harness.golden.blitter;
    if (!(driver->dmacon & BLITREF_COPEN) || !blit_in_sight(driver)) {
        return blitter->busy;
    }
    BlitrefBlitter copy = *blitter;
    uint16_t word = 0;
    for (size_t i = 0; i < NOTICE_CYCLES; i++) {
        const Cycle *cycle = &driver->ahead[i].cycle;
        blitref_blitter_tick(&copy, &(BlitrefRam){&word, sizeof word}, cycle_is_slot(cycle));
        if (cycle->flags & CYCLE_WRITE) {
            blitref_blitter_write(&copy, cycle->reg, cycle_word(cycle));
        }
    }
    return copy.busy;
}

static void add_beam(Driver *driver, PlannedCycle *planned)
{
    const BlitrefAccess access = arbiter_move_beam(&driver->arbiter, foresee_bbusy(driver));
    const bool by_copper = access.owner == BLITREF_OWNER_COPPER;
    Cycle *cycle = &planned->cycle;
    cycle->flags = CYCLE_BEAM;
    cycle->beam_line = access.line;
    cycle->beam_cycle = access.cycle;
    planned->by_dma = access.owner != BLITREF_OWNER_NOBODY;
    planned->doubted = access.doubted;
    cycle->slot_free &= !planned->by_dma;
    if (access.reg != BLITREF_NO_WRITE) {
        cycle->flags |= CYCLE_WRITE | (by_copper ? 0 : CYCLE_DISPLAY_DMA);
        cycle->reg = access.reg;
        cycle->data = access.data;
        planned->step = driver->harness.outcome->now.step;
        planned->action = by_copper ? ACTION_COPPER_WRITE : ACTION_NONE;
    }
}

static inline PlannedCycle plan(Driver *driver)
{
    PlannedCycle planned = {.cycle.slot_free = !arbiter_contends(&driver->arbiter)};
    if (driver->arbiter.in_frame) {
        add_beam(driver, &planned);
    }
    return planned;
}

static void step(Driver *driver)
{
    push(driver, plan(driver));
}

/* Whether nothing would come of running the planned cycles, or of more like them on this line. */
static bool is_dormant(const Driver *driver)
{
    const PlannedCycle *ahead = driver->ahead;
    return driver->awake == 0 && !driver->frames.showing && driver->arbiter.in_frame &&
           driver->frames.line == driver->arbiter.beam.line &&
           !((ahead[0].cycle.flags | ahead[1].cycle.flags) & (CYCLE_WRITE | CYCLE_READ_CLXDAT));
}

static void run(Driver *driver, uint32_t cycles)
{
    while (cycles > 0 && !halted(driver)) {
        if (cycles > NOTICE_CYCLES && is_dormant(driver)) {
            const uint32_t calm = arbiter_skip_calm(&driver->arbiter, cycles - NOTICE_CYCLES - 1);
            driver->harness.outcome->now.cycle += calm;
            cycles -= calm;
        }
        step(driver);
        cycles--;
    }
}

static void run_owed(Driver *driver)
{
    run(driver, driver->owed);
    driver->owed = 0;
    driver->raw = false;
}

void driver_catch_up(Driver *driver)
{
    run_owed(driver);
    harness_flush(&driver->harness);
}

/* Registers */

void driver_write(Driver *driver, uint16_t reg, uint16_t value)
{
    const Place *now = &driver->harness.outcome->now;
    PlannedCycle planned = plan(driver);
    while (planned.by_dma) {
        push(driver, planned);
        planned = plan(driver);
    }
    if (planned.cycle.flags & CYCLE_BEAM) {
        planned.doubted = blitref_beam_write(&driver->arbiter.beam, reg, value).doubted;
    } else {
        arbiter_set(&driver->arbiter, reg, value);
    }
    planned.cycle.flags |= CYCLE_WRITE;
    planned.cycle.slot_free = 0;
    planned.cycle.reg = reg;
    planned.cycle.data = (uint64_t)value << BLITREF_FIRST_WORD;
    planned.line = now->line;
    planned.step = now->step;
    push(driver, planned);
    step(driver);
    driver->owed = WRITE_CYCLES;
    driver->raw = false;
}

static void leave_reset(Driver *driver)
{
    run_owed(driver);
    while (driver->ahead[0].cycle.flags & CYCLE_RESET) {
        step(driver);
    }
}

uint16_t driver_read_dmaconr(Driver *driver, bool for_bzero)
{
    const BlitrefBlitter *blitter = &driver->harness.golden.blitter;
    leave_reset(driver);
    const bool has_action = driver->ahead[0].action != ACTION_NONE;
    if (!has_action) {
        driver->ahead[0].action = for_bzero ? ACTION_READ_BZERO : ACTION_READ_BBUSY;
    }
    step(driver);
    if (has_action) {
        blits_read_status(&driver->blits, for_bzero);
    }
    return (uint16_t)(driver->dmacon | (blitter->busy ? BLITREF_BBUSY : 0) |
                      (blitter->bzero_read ? BLITREF_BZERO : 0));
}

static void read_clxdat(Driver *driver, Action action)
{
    leave_reset(driver);
    while (driver->ahead[0].by_dma) {
        step(driver);
    }
    driver->ahead[0].cycle.flags |= CYCLE_READ_CLXDAT;
    driver->ahead[0].cycle.read_pixel = LAST_PIXEL;
    driver->ahead[0].action = (uint8_t)action;
    step(driver);
    driver->owed = 1;
}

uint16_t driver_read_clxdat(Driver *driver)
{
    read_clxdat(driver, ACTION_READ_CLXDAT);
    return driver->harness.golden.clxdat;
}

/* Time */

void driver_idle(Driver *driver, uint32_t cycles)
{
    if (cycles > 0) {
        run_owed(driver);
        driver->owed = MIN(cycles, NOTICE_CYCLES);
        run(driver, cycles - driver->owed);
    }
}

/* Returns why the blit can never end, or NULL once it has. */
static const char *finish_blit(Driver *driver)
{
    const BlitrefBlitter *blitter = &driver->harness.golden.blitter;
    run_owed(driver);
    for (uint32_t starved = 0; driver->blits.in_burst && !halted(driver); step(driver)) {
        const char *obstacle =
            blitref_blitter_stuck(blitter) ? "the blit is stuck, as it has lost its token"
            : !driver->dma_flags[1]        ? "blitter DMA is off"
            : arbiter_is_never_free(&driver->arbiter) ? "contention leaves the blit no cycle"
                                                      : NULL;
        const bool copper_may_help = driver->arbiter.in_frame && (driver->dmacon & BLITREF_COPEN);
        starved = obstacle != NULL && !copper_may_help ? starved + 1 : 0;
        if (starved > STARVED_CYCLES) {
            return obstacle;
        }
    }
    return NULL;
}

static void refuse(Driver *driver, const char *what, const char *cause)
{
    g_autofree char *message = g_strconcat(what, ": ", cause, NULL);
    harness_flush(&driver->harness);
    outcome_fail(driver->harness.outcome, FAILURE_ERROR, message);
}

void driver_wait(Driver *driver)
{
    Harness *harness = &driver->harness;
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
    arbiter_set_contention(&driver->arbiter, kind, percent, seed);
}

/* Frames */

/* The last cycle before it clears CLXDAT, by a read that is compared like any other. */
static void begin_frame(Driver *driver)
{
    while (driver->ahead[0].cycle.flags & CYCLE_BEAM || driver->ahead[1].cycle.flags & EVENTFUL) {
        step(driver);
    }
    frames_end(&driver->frames);
    driver->frames.raw = false;
    driver->ahead[1].cycle.flags |= CYCLE_READ_CLXDAT;
    driver->owed = NOTICE_CYCLES;
    arbiter_begin_frame(&driver->arbiter);
}

/* A frame is under way for the stimulus until its last cycle has passed, not just been planned. */
static bool is_in_frame(const Driver *driver)
{
    return driver->arbiter.in_frame || (!driver->frames.raw && driver->owed < NOTICE_CYCLES &&
                                        (driver->ahead[driver->owed].cycle.flags & CYCLE_BEAM));
}

void driver_beam(Driver *driver, uint32_t line, uint32_t cycle)
{
    const uint32_t target = MIN(line * BLITREF_CYCLES_PER_LINE + cycle, FRAME_END);
    if (!is_in_frame(driver)) {
        begin_frame(driver);
    }
    const Cycle *head = &driver->ahead[0].cycle;
    const int64_t next_to_run =
        driver->arbiter.in_frame ? (int64_t)arbiter_beam_position(&driver->arbiter) - NOTICE_CYCLES
                                 : head->beam_line * BLITREF_CYCLES_PER_LINE + head->beam_cycle;
    if (target < next_to_run + driver->owed) {
        g_autofree char *place =
            g_strdup_printf("it is at line %d, cycle %d",
                            (int)(next_to_run + driver->owed) / BLITREF_CYCLES_PER_LINE,
                            (int)(next_to_run + driver->owed) % BLITREF_CYCLES_PER_LINE);
        refuse(driver, "the beam has passed this place", place);
        return;
    }
    const uint32_t cycles = (uint32_t)(target - next_to_run);
    driver->owed = target == FRAME_END ? 0 : MIN(cycles, NOTICE_CYCLES);
    run(driver, cycles - driver->owed);
}

void driver_frame(Driver *driver, uint32_t poll_interval)
{
    if (!is_in_frame(driver)) {
        begin_frame(driver);
    }
    driver->frames.poll_interval = poll_interval;
    driver_beam(driver, BLITREF_SHOWN_LINES, 0);
}

/* Spelt-out cycles */

static PlannedCycle plan_raw(Driver *driver, const RawCycle *raw)
{
    const Place *now = &driver->harness.outcome->now;
    PlannedCycle planned = {
        .cycle = {.data = raw->data,
                  .reg = raw->reg,
                  .beam_line = raw->beam_line,
                  .beam_cycle = raw->beam_cycle,
                  .read_pixel = LAST_PIXEL,
                  .slot_free = !(raw->flags & (RAW_TAKEN | RAW_WRITE)),
                  .flags = raw->flags & RAW_BEAM ? CYCLE_BEAM : 0},
        .line = now->line,
        .step = now->step,
        .address = raw->address,
        .action = raw->flags & RAW_STORE ? ACTION_STORE : ACTION_NONE,
    };
    if ((raw->flags & RAW_WRITE) && register_holds_pixels(raw->reg)) {
        planned.cycle.flags |= CYCLE_WRITE | CYCLE_DISPLAY_DMA;
    } else if (raw->flags & RAW_WRITE) {
        planned.cycle.flags |= CYCLE_WRITE;
        arbiter_set(&driver->arbiter, raw->reg, cycle_word(&planned.cycle));
    } else if ((raw->flags & RAW_READ) && raw->reg == BLITREF_CLXDAT) {
        planned.cycle.flags |= CYCLE_READ_CLXDAT;
        planned.action = ACTION_READ_CLXDAT;
    } else if (raw->flags & RAW_READ) {
        planned.action = ACTION_READ_BZERO;
    }
    return planned;
}

static void cut_frame_short(Driver *driver)
{
    if (driver->arbiter.in_frame) {
        arbiter_end_frame(&driver->arbiter);
    }
    while ((driver->ahead[0].cycle.flags | driver->ahead[1].cycle.flags) & CYCLE_BEAM) {
        step(driver);
    }
    frames_end(&driver->frames);
}

void driver_cycles(Driver *driver, const RawCycle *cycles, size_t count)
{
    Place *now = &driver->harness.outcome->now;
    if (!driver->frames.raw) {
        cut_frame_short(driver);
        driver->frames.raw = true;
    }
    for (size_t i = 0; i < count && !halted(driver); i++) {
        now->line = cycles[i].line != 0 ? cycles[i].line : now->line;
        push(driver, plan_raw(driver, &cycles[i]));
    }
    driver->owed = NOTICE_CYCLES;
    driver->raw = true;
}

/* Memory */

/* With no blit in sight the RAM cannot change, and the next write need lose no time. Nor must
 * spelt-out cycles be parted, so there a poke overtakes those that are owed. */
void driver_poke(Driver *driver, uint32_t address, const uint16_t *words, uint32_t count)
{
    if (!driver->raw && blit_in_sight(driver)) {
        run_owed(driver);
    }
    for (PlannedCycle *planned = driver->ahead; planned < driver->ahead + NOTICE_CYCLES;
         planned++) {
        const uint32_t offset =
            (planned->address - address) & (driver->harness.golden.ram.bytes - 1);
        if (planned->action == ACTION_STORE && offset / 2 < count) {
            planned->action = ACTION_NONE;
        }
    }
    store(driver, address, words, count);
}

void driver_peek(Driver *driver, uint32_t address, uint16_t *words, uint32_t count)
{
    if (driver->raw || blit_in_sight(driver)) {
        run_owed(driver);
    }
    for (uint32_t i = 0; i < count; i++) {
        words[i] = *blitref_ram_word(&driver->harness.golden.ram, address + 2 * i);
    }
}

/* Beginning and ending */

/* The cycles of reset are not free, or a blitter whose reset is synchronous could use the first. */
static void plan_reset(Driver *driver)
{
    driver->ahead[0] = driver->ahead[1] = (PlannedCycle){.cycle.flags = CYCLE_RESET};
    driver->dmacon = BLITTER_DMA;
    driver->dma_flags[0] = driver->dma_flags[1] = CYCLE_DMA_ON;
    driver->raw = false;
    blits_begin(&driver->blits, &driver->harness);
    frames_begin(&driver->frames, &driver->harness);
}

void driver_begin(Driver *driver, const EnvSetup *setup, BlitrefChipset chipset, Outcome *outcome)
{
    harness_begin(&driver->harness, setup, chipset, outcome);
    arbiter_begin(&driver->arbiter, chipset, &driver->harness.golden.ram);
    driver->harness.golden.beam = &driver->arbiter.beam;
    plan_reset(driver);
    driver->owed = 0;
}

static void compare_all(Driver *driver)
{
    if (!halted(driver)) {
        run_owed(driver);
        cut_frame_short(driver);
        read_clxdat(driver, ACTION_NONE);
    }
    frames_end(&driver->frames);
}

void driver_reset(Driver *driver)
{
    compare_all(driver);
    push(driver, (PlannedCycle){0});
    push(driver, (PlannedCycle){0});
    blits_end(&driver->blits);
    if (driver->blits.memory_differs) {
        rams_reconcile(&driver->harness.rams, driver->harness.dut->ram, driver->harness.ref->ram);
    }
    harness_notify(&driver->harness, (Event){.kind = EVENT_RESET});
    arbiter_reset(&driver->arbiter);
    plan_reset(driver);
    driver->owed = NOTICE_CYCLES;
}

void driver_end(Driver *driver)
{
    finish_blit(driver);
    run(driver, CLOSING_CYCLES);
    compare_all(driver);
    blits_end(&driver->blits);
}
