#include "tb/harness.h"

#include <string.h>

#include "util/watchdog.h"

enum {
    /* In the waves of a known failure, round its origin. */
    TICKS_BEFORE = 8 * BLITREF_CYCLES_PER_LINE,
    TICKS_AFTER = 4 * BLITREF_CYCLES_PER_LINE,
    AFTERMATH_CYCLES = 12,
    WAVES_SECONDS = 300, /* in one clock, the FST writer may compress all that it has gathered */
};

/* Life */

void harness_create(Harness *harness, const DeviceType *dut, const DeviceType *ref)
{
    harness->lane_count = ref != NULL ? 3 : 2;
    harness->dut = &harness->lanes[1];
    harness->ref = &harness->lanes[ref != NULL ? 2 : 0];
    rams_create(&harness->rams, harness->lane_count);
    scoreboard_create(&harness->board);
    for (uint32_t i = 0; i < harness->lane_count; i++) {
        Lane *lane = &harness->lanes[i];
        lane->type = i == 0 ? NULL : i == 1 ? dut : ref;
        lane->device = lane->type != NULL ? lane->type->create(lane->type) : NULL;
        lane->ram = &harness->rams.ram[i];
        log_create(&lane->log);
    }
}

void harness_destroy(Harness *harness)
{
    for (uint32_t i = 0; i < harness->lane_count; i++) {
        Lane *lane = &harness->lanes[i];
        if (i > 0) {
            lane->type->destroy(lane->device);
        }
        log_destroy(&lane->log);
    }
    scoreboard_destroy(&harness->board);
    rams_destroy(&harness->rams);
}

void harness_begin(Harness *harness, const EnvSetup *setup, BlitrefChipset chipset,
                   Outcome *outcome)
{
    /* The case before may have failed, and left stores that no monitor has seen. */
    if (harness->setup.policy.hidden_stores || harness->setup.waves != NULL) {
        rams_mark_all(&harness->rams);
    }
    *outcome = (Outcome){0};
    harness->setup = *setup;
    harness->setup.waves = harness->dut->type->annotate != NULL ? setup->waves : NULL;
    harness->outcome = outcome;
    harness->ticks = harness->count = harness->line = 0;
    harness->limit = harness->setup.waves != NULL ? 1 : MAX_BATCH;
    harness->in_frame = harness->cut_short = harness->on_detour = false;
    harness->notes = (WaveNotes){0};
    harness->store_round++;
    harness->zero_differs = false;
    watchdog_feed();
    scoreboard_begin(&harness->board, &harness->setup.policy, outcome);
    rams_clear(&harness->rams, chipset_ram_bytes(chipset));
    golden_power_up(&harness->golden, chipset, harness->rams.ram[0]);
    harness->golden.pixels.canvas = setup->canvas;
    for (uint32_t i = 0; i < harness->lane_count; i++) {
        Lane *lane = &harness->lanes[i];
        monitor_reset(&lane->monitor, chipset != BLITREF_OCS);
        log_clear(&lane->log);
        if (i > 0) {
            lane->type->power_up(lane->device, (int)chipset, lane->ram->words, lane->ram->bytes,
                                 lane == harness->dut ? harness->setup.waves : NULL);
        }
    }
}

void harness_notify(const Harness *harness, Event *event)
{
    event->line = event->line != 0 ? event->line : harness->outcome->now.line;
    event->golden = &harness->golden;
    event->chipset = (int)harness->golden.chipset;
    event->in_frame = harness->in_frame;
    for (size_t i = 0; i < harness->setup.subscriber_count; i++) {
        const Subscriber *subscriber = &harness->setup.subscribers[i];
        subscriber->notify(subscriber->context, event);
    }
}

/* Waves */

/* Before the DUT's next cycle, which is a batch by itself. */
static void annotate(Harness *harness, const Cycle *cycle, Pins ref)
{
    const Failure *known = harness->setup.waves_around;
    const Outcome *outcome = harness->outcome;
    const uint64_t tick = harness->ticks;
    const bool fatal = known != NULL && failure_is_fatal(known->kind);
    if (fatal ? outcome->now.cycle + TICKS_BEFORE < known->place.cycle
              : known != NULL && tick + TICKS_BEFORE < known->origin.tick) {
        return;
    }
    WaveNotes *notes = &harness->notes;
    const BlitrefBlitter *blitter = &harness->golden.blitter;
    const Pins golden = harness->lanes[0].pins[0];
    const bool golden_reads =
        (cycle->flags & CYCLE_READ_CLXDAT) && (cycle->flags & (CYCLE_BLITTER | CYCLE_BEAM));
    golden_show_pixels(&harness->golden);
    notes->cycle = outcome->now.cycle;
    notes->line = harness->line;
    notes->ref = ref;
    notes->ref_stage = golden.insight & INSIGHT_STAGE;
    notes->ref_owed =
        blitter->owed || ((golden.flags & PIN_STORE) && !(blitter->regs.bltcon1 & BLITREF_LINE));
    notes->ref_clxdat =
        golden_reads ? harness->golden.clxdat : blitref_pixels_peek(&harness->golden.pixels);
    notes->mismatch = known == NULL && outcome->failure.kind != FAILURE_NONE;
    if (known != NULL && !fatal && tick >= known->origin.tick) {
        notes->wrong_clxdat = known->origin.wrong_clxdat;
        notes->mismatch = known->origin.wrong_clxdat == 0 &&
                          (tick == known->origin.tick || outcome->failure.kind != FAILURE_NONE);
        notes->mismatch_pixel = known->origin.pixel;
    }
    harness->dut->type->annotate(harness->dut->device, notes);

    /* The golden model has run this cycle already, so these are its state in the next. */
    notes->ref_tokens = blitter->tokens;
    notes->ref_start = blitter->start;
}

uint64_t harness_find_store(const Harness *harness, uint32_t address)
{
    const Lane *lanes[] = {harness->dut, harness->ref};
    for (size_t i = 0; i < G_N_ELEMENTS(lanes); i++) {
        const StoreTime *store = &lanes[i]->stores[address / 2 % STORES_KEPT];
        if (store->address == address && store->round == harness->store_round) {
            return store->tick;
        }
    }
    return harness->ticks;
}

/* A crash would take the file with it, so its waves end just before. */
static bool waves_are_complete(const Harness *harness)
{
    const Failure *known = harness->setup.waves_around;
    return known != NULL &&
           (failure_is_fatal(known->kind) ? harness->outcome->now.cycle >= known->place.cycle
                                          : harness->ticks > known->origin.tick + TICKS_AFTER);
}

int64_t harness_end(Harness *harness)
{
    const Lane *dut = harness->dut;
    Outcome *outcome = harness->outcome;
    int64_t mismatch_ns = -1;
    outcome->tally.cycles = outcome->now.cycle;
    if (harness->setup.waves == NULL) {
        return mismatch_ns;
    }
    const Cycle plain = {.slot_free = ALL_FREE, .flags = CYCLE_BLITTER | CYCLE_DMA_ON};
    for (int i = 0; outcome->failure.kind != FAILURE_NONE && i < AFTERMATH_CYCLES; i++) {
        Pins pins = harness->lanes[0].pins[0] = golden_cycle(&harness->golden, &plain);
        annotate(harness, &plain, pins);
        dut->type->run(dut->device, &plain, &pins, 1);
        harness->ticks++;
        outcome->now.cycle++;
    }
    watchdog_allow(WAVES_SECONDS);
    const char *error = dut->type->end_waves(dut->device, &mismatch_ns);
    if (error != NULL) {
        outcome->failure.kind = FAILURE_NONE;
        outcome_fail(outcome, FAILURE_ERROR, error);
    }
    return mismatch_ns;
}

/* From the pins to the scoreboard */

static void watch_lane(Harness *harness, Lane *lane, uint32_t i)
{
    const Cycle *cycle = &harness->cycles[i];
    const Policy *policy = &harness->setup.policy;
    const Pins pins = lane->pins[i];
    Scoreboard *board = &harness->board;
    if (lane == harness->dut && policy->timed && !policy->equivalence) {
        const char *rule = monitor_check(&lane->monitor, cycle, pins, policy);
        if (rule != NULL) {
            scoreboard_fail(board, FAILURE_BUS_RULE, rule, "%s", rule);
        }
    }
    const uint32_t streams = monitor_cycle(&lane->monitor, cycle, pins);
    if (pins.flags & PIN_STORE) {
        rams_mark_store(&harness->rams, pins.address);
        lane->stores[pins.address / 2 % STORES_KEPT] =
            (StoreTime){board->tick, pins.address, harness->store_round};
    }
    if (harness->setup.logs && (!harness->on_detour || (pins.flags & PIN_ACCESS))) {
        log_cycle(&lane->log, &lane->monitor, cycle, pins, streams);
    }
    const bool compared =
        (lane == harness->dut || lane == harness->ref) && (policy->compared_units & UNIT_BLITTER);
    for (Stream stream = 0; compared && streams >> stream != 0; stream++) {
        if (streams & SET_OF(stream)) {
            scoreboard_put(board, lane == harness->dut ? SIDE_DUT : SIDE_REF, stream,
                           &(Transaction){lane->monitor.now, board->tick, pins});
        }
    }
    if (cycle->flags & CYCLE_WRITE) {
        monitor_note_write(&lane->monitor, cycle->reg);
    }
}

static void watch_cycle(Harness *harness, uint32_t i)
{
    const Cycle *cycle = &harness->cycles[i];
    const bool ecs = harness->golden.chipset != BLITREF_OCS;
    const bool compared = harness->setup.policy.compared_units & UNIT_BLITTER;
    const Lane *dut = harness->dut;
    const Lane *ref = harness->ref;
    Scoreboard *board = &harness->board;
    board->tick = harness->ticks + i;
    for (uint32_t n = harness->on_detour; n < (compared ? harness->lane_count : 1); n++) {
        if (cycle->flags & CYCLE_RESET) {
            monitor_reset(&harness->lanes[n].monitor, ecs);
        } else {
            watch_lane(harness, &harness->lanes[n], i);
        }
    }
    const bool zero_differs = lane_shows(dut, PIN_ZERO) != lane_shows(ref, PIN_ZERO);
    harness->zero_tick = harness->zero_differs && zero_differs ? harness->zero_tick : board->tick;
    harness->zero_differs = zero_differs;
    if (!compared || harness->on_detour) {
        return;
    }
    const bool known = !(harness->lanes[0].pins[i].insight & INSIGHT_ZERO_IN_DOUBT);
    const bool ref_zero = lane_shows(ref, PIN_ZERO);
    scoreboard_running_zero(board, known ? lane_shows(dut, PIN_ZERO) : ref_zero, ref_zero,
                            cycle_is_slot(cycle));
    if ((cycle->flags & CYCLE_WRITE) && starts_blit(cycle->reg, ecs)) {
        scoreboard_size_write(board, lane_shows(dut, PIN_BUSY) || lane_shows(ref, PIN_BUSY));
    }
}

/* Whether a cycle in which the DUT's pins are the golden model's can tell nothing new. */
static bool mirrors_golden(const Harness *harness)
{
    const Policy *policy = &harness->setup.policy;
    return !harness->on_detour && !harness->setup.logs && !policy->equivalence &&
           policy->offsets.start == 0 &&
           memcmp(&harness->dut->monitor, &harness->ref->monitor, sizeof(Monitor)) == 0 &&
           scoreboard_is_even(&harness->board);
}

/* Passes such cycles, which are nearly all, with one monitor. Returns the first that is not one. */
static uint32_t pass_mirrored(Harness *harness, uint32_t i, uint32_t end)
{
    Lane *golden = &harness->lanes[0];
    const Pins *duts = harness->dut->pins;
    const uint32_t offset_pins =
        policy_widest_offset(&harness->setup.policy) != 0 ? PIN_BUSY | PIN_IRQ : 0;
    for (; i < end; i++) {
        const Cycle *cycle = &harness->cycles[i];
        const Pins ref = golden->pins[i];
        if (!(cycle->flags & CYCLE_BLITTER)) {
            continue;
        }
        if (memcmp(&duts[i], &golden->pins[i], offsetof(Pins, insight)) != 0 ||
            ((ref.flags ^ golden->monitor.flags) & offset_pins) || (cycle->flags & CYCLE_RESET) ||
            ((cycle->flags & CYCLE_WRITE) && starts_blit(cycle->reg, true))) {
            break;
        }
        monitor_cycle(&golden->monitor, cycle, ref);
        if (ref.flags & PIN_STORE) {
            rams_mark_store(&harness->rams, ref.address);
        }
        if (cycle->flags & CYCLE_WRITE) {
            monitor_note_write(&golden->monitor, cycle->reg);
        }
    }
    harness->dut->monitor = golden->monitor;
    return i;
}

/* Returns the cycle in which the case failed, or `end`. */
static uint32_t watch_batch(Harness *harness, uint32_t end)
{
    for (uint32_t i = 0; i < end; i++) {
        if ((harness->cycles[i].flags & CYCLE_BLITTER) && mirrors_golden(harness)) {
            i = pass_mirrored(harness, i, end);
        }
        if (i < end && (harness->cycles[i].flags & CYCLE_BLITTER)) {
            watch_cycle(harness, i);
            if (harness_halted(harness)) {
                return i;
            }
        }
    }
    return end;
}

/* The DUT runs last, so that its waves can show the reference. Returns the cycles that all ran. */
static uint32_t run_followers(Harness *harness, uint32_t count, const Lane **stopped)
{
    for (Lane *lane = &harness->lanes[harness->lane_count - 1]; lane >= harness->dut; lane--) {
        if (lane == harness->dut && harness->setup.waves != NULL && count > 0) {
            annotate(harness, &harness->cycles[0], harness->ref->pins[0]);
        }
        const size_t done = lane->type->run(lane->device, harness->cycles, lane->pins, count);
        *stopped = done < count ? lane : *stopped;
        count = (uint32_t)done;
    }
    return count;
}

/* Cycles past a failure are not watched, but the next case must not find what they stored. */
static void mark_unwatched_stores(Harness *harness, uint32_t first, uint32_t end)
{
    for (const Lane *lane = harness->lanes; lane < harness->lanes + harness->lane_count; lane++) {
        for (uint32_t i = first; i < end; i++) {
            rams_mark_store(&harness->rams, lane->pins[i].address);
        }
    }
}

void harness_flush(Harness *harness)
{
    Outcome *outcome = harness->outcome;
    const uint32_t count = harness->count;
    harness->count = 0;
    harness->cut_short |= count > 0 && waves_are_complete(harness);
    if (count == 0 || harness_halted(harness)) {
        mark_unwatched_stores(harness, 0, count);
        return;
    }
    const uint64_t now = outcome->now.cycle;
    const Lane *stopped = NULL;
    watchdog_allow(harness->setup.waves != NULL ? WAVES_SECONDS : WATCHDOG_SECONDS);
    outcome->now.cycle = harness->places[0].cycle; /* in case a device dies */
    const uint32_t last = watch_batch(harness, run_followers(harness, count, &stopped));
    outcome->now.cycle = now;
    if (stopped != NULL) {
        harness->board.tick = harness->ticks + last;
        scoreboard_fail(&harness->board, FAILURE_STOPPED, NULL, "the %s stopped: %s",
                        stopped == harness->dut ? "simulation" : "reference",
                        stopped->type->stop_reason(stopped->device));
    }
    if (last < count) {
        mark_unwatched_stores(harness, last, count);
        outcome->failure.place.cycle = harness->places[last].cycle;
        outcome->failure.place.line = harness->places[last].line;
    }
    for (uint32_t i = count; i > 0 && !harness->on_detour; i--) {
        if (harness->cycles[i - 1].flags & CYCLE_BLITTER) {
            harness->promised = harness->cycles[i - 1].slot_free;
            break;
        }
    }
    harness->ticks += count;
    harness->board.tick = harness->ticks;
}

/* Detours */

static Cycle promised_cycle(const Harness *harness, int ahead, uint8_t flags)
{
    return (Cycle){.slot_free = harness->promised >> ahead & 1, .flags = flags};
}

void harness_begin_detour(Harness *harness, bool dma_on)
{
    if (harness->on_detour) {
        return;
    }
    const uint8_t flags = CYCLE_BLITTER | (dma_on ? CYCLE_DMA_ON : 0);
    harness_flush(harness);
    harness->on_detour = true;
    harness->detour[0] = promised_cycle(harness, 1, flags);
    harness->detour[1] = promised_cycle(harness, 2, flags);
}

void harness_detour(Harness *harness, Cycle cycle)
{
    Cycle *ahead = harness->detour;
    Cycle first = ahead[0];
    first.slot_free |= (uint8_t)(ahead[1].slot_free << 1 | cycle.slot_free << 2);
    cycle.flags |= first.flags & (CYCLE_BLITTER | CYCLE_DMA_ON);
    ahead[0] = ahead[1];
    ahead[1] = cycle;
    harness_give(
        harness, &first,
        (Pins){.flags = (uint8_t)(harness->lanes[0].monitor.flags & (PIN_BUSY | PIN_ZERO))});
}

/* The last two that are put in only show through `slot_free`. */
void harness_end_detour(Harness *harness)
{
    if (!harness->on_detour) {
        return;
    }
    harness_detour(harness, promised_cycle(harness, 1, 0));
    harness_detour(harness, promised_cycle(harness, 2, 0));
    harness_flush(harness);
    harness->on_detour = false;
}
