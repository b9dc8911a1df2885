#include "tb/devices.h"

#include "util/watchdog.h"

static void create_lane(Lane *lane, const DeviceType *type, const BlitrefRam *ram)
{
    lane->type = type;
    lane->device = type != NULL ? type->create(type) : NULL;
    lane->ram = ram;
    log_create(&lane->log);
}

static void destroy_lane(Lane *lane)
{
    if (lane->type != NULL) {
        lane->type->destroy(lane->device);
    }
    log_destroy(&lane->log);
}

void devices_create(Devices *devices, const DeviceType *dut, const DeviceType *ref)
{
    rams_create(&devices->rams, ref != NULL ? 3 : 2);
    scoreboard_create(&devices->board);
    create_lane(&devices->model, NULL, &devices->rams.ram[0]);
    create_lane(&devices->dut, dut, &devices->rams.ram[1]);
    create_lane(&devices->other, ref, &devices->rams.ram[2]);
    devices->ref = ref != NULL ? &devices->other : &devices->model;
}

void devices_destroy(Devices *devices)
{
    destroy_lane(&devices->model);
    destroy_lane(&devices->dut);
    destroy_lane(&devices->other);
    scoreboard_destroy(&devices->board);
    rams_destroy(&devices->rams);
}

static bool is_about_to_die(const Devices *devices)
{
    const Failure *known = devices->setup->known;
    return known != NULL && failure_is_fatal(known->kind) &&
           !time_is_before(outcome_device_time(devices->outcome), known->origin.time);
}

bool devices_are_alive(Devices *devices)
{
    if (!devices->board.device_gone && is_about_to_die(devices)) {
        scoreboard_lose_device(&devices->board, devices->setup->known);
    }
    return !devices->board.device_gone;
}

static void begin_lane(const Devices *devices, Lane *lane, BlitrefChipset chipset,
                       const char *waves)
{
    log_clear(&lane->log, chipset != BLITREF_OCS);
    lane->flags = 0;
    if (lane->type != NULL && !is_about_to_die(devices)) {
        lane->type->power_up(lane->device, (int)chipset, lane->ram->words, lane->ram->bytes, waves);
    }
}

void devices_begin(Devices *devices, const EnvSetup *setup, BlitrefChipset chipset,
                   Outcome *outcome)
{
    devices->setup = setup;
    devices->outcome = outcome;
    devices->on_detour = false;
    devices->last = (Cycle){0};
    watchdog_feed();
    scoreboard_begin(&devices->board, &setup->policy, chipset, setup->results, outcome);
    waves_begin(&devices->waves, setup, devices->dut.type, devices->dut.device, outcome);
    rams_clear(&devices->rams, chipset_ram_bytes(chipset));
    begin_lane(devices, &devices->model, chipset, NULL);
    begin_lane(devices, &devices->dut, chipset, setup->waves);
    begin_lane(devices, &devices->other, chipset, NULL);
}

/* ---- Running ---- */

/* The DUT runs last, so that its waves can show the reference. Returns the cycles that all ran, and
 * the device that stopped. */
static uint32_t run(Devices *devices, const Cycle *cycles, uint32_t count, const Pins *expected,
                    Insight insight, const Lane **stopped)
{
    Lane *lanes[] = {&devices->other, &devices->dut};
    watchdog_feed();
    devices->outcome->run_cycles += (uint64_t)count * MAX(devices->dut.type->denise_clocks, 1);
    for (size_t i = lanes[0]->type == NULL; i < G_N_ELEMENTS(lanes) && count > 0; i++) {
        Lane *lane = lanes[i];
        if (lane == &devices->dut && devices->setup->waves != NULL) {
            waves_annotate(&devices->waves, *expected,
                           devices->ref->type != NULL ? devices->ref->pins[0] : *expected, insight);
        }
        const uint32_t done = (uint32_t)lane->type->run(lane->device, cycles, lane->pins, count);
        *stopped = done < count ? lane : *stopped;
        count = done;
    }
    return count;
}

static void report_stop(Devices *devices, const Lane *lane)
{
    Failure failure =
        failure_make((Symptom){.kind = FAILURE_STOPPED}, &devices->outcome->playing, "");
    g_snprintf(failure.message, sizeof failure.message, "the %s stopped: %s",
               lane == &devices->dut ? "simulation" : "reference",
               lane->type->stop_reason(lane->device));
    failure.origin.time = outcome_device_time(devices->outcome);
    scoreboard_lose_device(&devices->board, &failure);
    rams_mark_all(&devices->rams); /* the other has run further than it was watched */
}

static ALWAYS_INLINE void log_lane(const Devices *devices, Lane *lane, const Cycle *cycle,
                                   Pins pins)
{
    if (devices->setup->sums_bus) {
        log_sum_cycle(&lane->log, cycle, pins);
    }
    if (devices->setup->logs) {
        log_cycle(&lane->log, cycle, pins, devices->on_detour);
    }
}

static ALWAYS_INLINE void watch(Devices *devices, Lane *lane, const Cycle *cycle, Pins pins)
{
    lane->flags = pins.flags;
    if (pins.flags & PIN_STORE) {
        rams_mark_store(&devices->rams, pins.address);
    }
    log_lane(devices, lane, cycle, pins);
}

static void watch_devices(Devices *devices, const Cycle *cycle, Moment moment, uint32_t i,
                          const Pins *expected)
{
    Scoreboard *board = &devices->board;
    const Pins *dut = &devices->dut.pins[i];
    watch(devices, &devices->dut, cycle, *dut);
    if (devices->other.type != NULL) {
        devices->other.pins[i].insight = expected->insight;
        watch(devices, &devices->other, cycle, devices->other.pins[i]);
        scoreboard_step(board, cycle, moment, dut, &devices->other.pins[i]);
    } else if (devices->on_detour) {
        scoreboard_detour(board, cycle, *dut);
    } else {
        scoreboard_step(board, cycle, moment, dut, expected);
    }
    if (!board->identical && (dut->flags & PIN_STORE)) {
        const size_t place = dut->address / 2 % STORES_KEPT;
        devices->stores[place].time = outcome_device_time(devices->outcome);
        devices->stores[place].address = dut->address;
        devices->stores[place].epoch = devices->epoch;
    }
}

static void play_batch(Devices *devices, const Steps *steps, uint32_t first, uint32_t count)
{
    const Lane *stopped = NULL;
    const Cycle *cycles = &steps->cycles[first];
    const Pins *expected = &steps->expected[first];
    place_move(&devices->outcome->playing, steps->moments[first]);
    const uint32_t ran = devices_are_alive(devices) ? run(devices, cycles, count, expected,
                                                          steps->insights[first], &stopped)
                                                    : 0;
    const uint32_t compared = devices->setup->policy.compared_units & UNIT_BLITTER ? ran : 0;
    const uint32_t passable = !devices->setup->logs && !devices->other.type ? compared : 0;
    const bool sums_bus = devices->setup->sums_bus;
    uint32_t last = count;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t clocks = cycles[i].flags & (CYCLE_BLITTER | CYCLE_RESET);
        if (clocks != CYCLE_BLITTER) {
            last = clocks != 0 ? i : last;
            continue;
        }
        last = i;
        if (expected[i].flags & PIN_STORE) {
            devices->model.ram->words[expected[i].address / 2] = expected[i].data;
            rams_mark_store(&devices->rams, expected[i].address);
        }
        if (i >= passable ||
            !scoreboard_pass(&devices->board, &cycles[i], &devices->dut.pins[i], &expected[i])) {
            log_lane(devices, &devices->model, &cycles[i], expected[i]);
            if (i < compared) {
                watch_devices(devices, &cycles[i], steps->moments[first + i], i, &expected[i]);
            }
        } else if (sums_bus) {
            log_sum_cycle(&devices->model.log, &cycles[i], expected[i]);
            log_sum_cycle(&devices->dut.log, &cycles[i], expected[i]);
        }
    }
    if (last < count) {
        devices->last = cycles[last];
        devices->model.flags = expected[last].flags;
        devices->dut.flags = last < compared ? devices->dut.pins[last].flags : devices->dut.flags;
    }
    if (stopped != NULL) {
        place_move(&devices->outcome->playing, steps->moments[first + ran]);
        report_stop(devices, stopped);
    }
}

void devices_play(Devices *devices, const Steps *steps, uint32_t first, uint32_t end)
{
    const uint32_t batch = devices->setup->waves != NULL ? 1 : end - first;
    for (; first < end && !devices->outcome->cut_short; first += batch) {
        devices->outcome->detour_cycles = 0;
        play_batch(devices, steps, first, batch);
    }
}

/* ---- Detours ---- */

static Cycle promised(const Devices *devices, int ahead)
{
    return (Cycle){.slot_free = devices->last.slot_free >> ahead & 1};
}

static void advance_detour(Devices *devices, Cycle next)
{
    const Place *playing = &devices->outcome->playing;
    const Pins still = {.flags = devices->model.flags & (PIN_BUSY | PIN_ZERO)};
    const Lane *stopped = NULL;
    Cycle *ahead = devices->detour;
    Cycle cycle = ahead[0];
    cycle.slot_free |= (uint8_t)(ahead[1].slot_free << 1 | next.slot_free << 2);
    next.flags |= cycle.flags & (CYCLE_BLITTER | CYCLE_DMA_ON);
    ahead[0] = ahead[1];
    ahead[1] = next;
    devices->outcome->detour_cycles++;
    if (devices_are_alive(devices) &&
        run(devices, &cycle, 1, &still, devices->waves.insight, &stopped) > 0) {
        watch_devices(devices, &cycle, (Moment){playing->cycle, playing->line, playing->step}, 0,
                      &still);
    } else if (stopped != NULL) {
        report_stop(devices, stopped);
    }
}

void devices_detour(Devices *devices, Cycle cycle, bool dma_on)
{
    for (int i = 0; !devices->on_detour && i < NOTICE_CYCLES; i++) {
        devices->detour[i] = promised(devices, i + 1);
        devices->detour[i].flags = CYCLE_BLITTER | (dma_on ? CYCLE_DMA_ON : 0);
    }
    devices->on_detour = true;
    advance_detour(devices, cycle);
}

/* The last two that are put in only show through `slot_free`. */
void devices_end_detour(Devices *devices)
{
    for (int i = 0; devices->on_detour && i < NOTICE_CYCLES; i++) {
        advance_detour(devices, promised(devices, i + 1));
    }
    devices->on_detour = false;
}
