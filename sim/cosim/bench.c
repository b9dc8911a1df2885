#include "cosim/bench_state.h"

#include <stdlib.h>
#include <string.h>

#include "util/memory.h"
#include "util/watchdog.h"
#include "dut/device.h"

enum {
    CLOSING_CYCLES = 4,    /* at the end of a case, to catch a stray access */
    AFTERMATH_CYCLES = 12, /* in the waves, after a failure */
};

/* After one of these, another core's blitter may rightly compute something else. */
static const UnsettledSet excusing =
    SET_OF(UNSETTLED_WRITE_DURING_BLIT) | SET_OF(UNSETTLED_LINE_WITHOUT_A) |
    SET_OF(UNSETTLED_LINE_WITH_B) | SET_OF(UNSETTLED_LINE_WIDTH) | SET_OF(UNSETTLED_B_AFTER_LINE) |
    SET_OF(UNSETTLED_DOFF) | SET_OF(UNSETTLED_LOWEST_MODULO);

Bench *bench_create(const DeviceApi *api)
{
    Bench *bench = memory_allocate(1, sizeof *bench);
    bench->api = api;
    bench->device = api->create();
    rams_create(&bench->rams);
    return bench;
}

void bench_destroy(Bench *bench)
{
    bench->api->destroy(bench->device);
    rams_destroy(&bench->rams);
    blit_log_free(&bench->log);
    free(bench);
}

void bench_fail(Bench *bench, FailureKind kind, const char *format, ...)
{
    if (bench->halted) {
        return;
    }
    bench->halted = true;
    const bool excusable = kind != FAILURE_CLXDAT && kind != FAILURE_STOPPED;
    if (excusable && !bench->strict_blitter && (bench->unsettled & excusing) != 0) {
        bench->outcome->tally.excused_cases = 1;
        return;
    }
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    outcome_fail(bench->outcome, kind, text_string(&message));
    text_free(&message);
    trace_mismatch(bench);
}

bool bench_check_running(Bench *bench)
{
    const char *reason = bench->api->stop_reason(bench->device);
    if (reason != NULL) {
        bench_fail(bench, FAILURE_STOPPED, "the simulation stopped: %s", reason);
    }
    return reason == NULL;
}

bool bench_halted(const Bench *bench)
{
    return bench->halted;
}

void bench_notify(const Bench *bench, Event event)
{
    if (event.line == 0) {
        event.line = bench->outcome->now.line;
    }
    for (size_t i = 0; i < bench->setup.observer_count; i++) {
        const Subscriber *observer = &bench->setup.observers[i];
        observer->notify(observer->context, &event);
    }
}

void bench_relies_on(Bench *bench, Unsettled situation, uint32_t line)
{
    if ((bench->unsettled & SET_OF(situation)) == 0) {
        bench->unsettled |= SET_OF(situation);
        bench_notify(bench, (Event){.kind = EVENT_UNSETTLED, .line = line, .situation = situation});
    }
}

static void write_shadows(Bench *bench, uint16_t reg, uint16_t value)
{
    registers_write(&bench->registers, reg, value);
    blitref_collision_write(&bench->collision, reg, value);
    bench->blitter_dma = registers_dma_on(&bench->registers, BLITREF_BLTEN);
}

/* Resets the device, then turns blitter DMA on. None of this counts as the case's cycles. */
static void reset_device(Bench *bench)
{
    const uint16_t dmacon = BLITREF_SETCLR | BLITREF_DMAEN | BLITREF_BLTEN;
    const struct {
        uint32_t access, own_slots;
    } slots[] = {
        {DEVICE_RESET, OWN_NONE},
        {DEVICE_RESET, OWN_AFTER_NEXT},
        {0, OWN_NEXT},
        {device_access(DEVICE_WRITE, BLITREF_DMACON, dmacon), OWN_THIS},
        {0, OWN_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        const uint32_t free = ~slots[i].own_slots & 7;
        const uint32_t inputs = slots[i].access | free << DEVICE_FREE_POSITION;
        bench->pin_flags = bench->api->slot(bench->device, inputs, 0).flags;
        if (i == 0) {
            frame_settle_pixels(bench);
        }
    }
    write_shadows(bench, BLITREF_DMACON, dmacon);
    bench_check_running(bench);
}

void bench_begin(Bench *bench, const BenchSetup *setup, Outcome *outcome)
{
    const Standard *standard = &setup->standard;
    *outcome = (Outcome){0};
    watchdog_feed();
    bench->outcome = outcome;
    bench->setup = *setup;
    bench->strict_blitter = standard->unsettled || !bench->api->users_blitter;
    bench->strict_collision = standard->unsettled || !bench->api->users_collision;
    bench->exact = standard->level == LEVEL_CYCLES &&
                   memcmp(&standard->offsets, &(Offsets){0}, sizeof(Offsets)) == 0;
    bench->comparing = true;
    bench->halted = false;
    bench->unsettled = 0;
    bench->blit = (Blit){.pace = bench->exact ? PACE_LOCKSTEP : PACE_FOLLOW};
    bench->bzero_is_known = bench->strict_blitter;
    bench->b_is_from_line = false;
    bench->held_write.waiting = false;
    bench->owed_cycles = 0;
    bench->notes =
        (DeviceNotes){.model_clxdat = BLITREF_CLXDAT_EMPTY, .allowed_clxdat = UINT16_MAX};
    bench->registers = (Registers){0};
    bench->doubtful_clxdat = 0;
    bench->log.keeps_accesses = setup->keeps_accesses;

    blit_log_start(&bench->log);
    rams_clear(&bench->rams, setup->ecs ? BLITREF_ECS_RAM_BYTES : BLITREF_OCS_RAM_BYTES);
    bus_start(&bench->bus, &bench->registers, &bench->rams.rtl);
    blitref_blitter_reset(&bench->blitter, setup->ecs);
    blitref_collision_reset(&bench->collision);
    bench->api->power_up(bench->device, setup->ecs, setup->waves.path);
    bench_notify(bench, (Event){.kind = EVENT_CASE, .ecs = setup->ecs});
    reset_device(bench);
}

void bench_next_statement(Bench *bench, uint32_t line)
{
    watchdog_feed();
    bench->outcome->now.line = line;
    bench->outcome->now.step++;
}

static void run_unless_halted(Bench *bench, uint32_t access, uint32_t own_slots)
{
    if (!bench->halted) {
        cycle_run(bench, access, own_slots);
    }
}

static void run_plain_cycles(Bench *bench, uint32_t cycles)
{
    for (; cycles > 0 && !bench->halted; cycles--) {
        cycle_run(bench, 0, OWN_NONE);
    }
}

static void play_held_write(Bench *bench, bool another_follows)
{
    const uint16_t reg = bench->held_write.reg;
    const uint16_t value = bench->held_write.value;
    const uint32_t later_line = bench->outcome->now.line;
    bench->held_write.waiting = false;
    if (bench->halted) {
        return;
    }
    bench->outcome->now.line = bench->held_write.line;

    const bool busy = blit_under_way(bench);
    bench_notify(bench, (Event){.kind = EVENT_WRITE, .reg = reg, .value = value, .busy = busy});
    blit_before_write(bench, reg);
    run_unless_halted(bench, device_access(DEVICE_WRITE, reg, value),
                      OWN_THIS | (another_follows ? OWN_AFTER_NEXT : OWN_NONE));
    write_shadows(bench, reg, value);
    blit_after_write(bench, reg, value);
    run_unless_halted(bench, 0, another_follows ? OWN_NEXT : OWN_NONE);
    bench->outcome->now.line = later_line;
}

void bench_catch_up(Bench *bench)
{
    if (bench->held_write.waiting) {
        play_held_write(bench, false);
    }
    run_plain_cycles(bench, bench->owed_cycles);
    bench->owed_cycles = 0;
}

void bench_write(Bench *bench, uint16_t reg, uint16_t value)
{
    if (bench->held_write.waiting) {
        play_held_write(bench, true);
    } else {
        bench->owed_cycles = 0;
        run_unless_halted(bench, 0, OWN_AFTER_NEXT);
        run_unless_halted(bench, 0, OWN_NEXT);
    }
    bench->held_write.waiting = true;
    bench->held_write.reg = reg;
    bench->held_write.value = value;
    bench->held_write.line = bench->outcome->now.line;
}

void bench_idle(Bench *bench, uint32_t cycles)
{
    if (cycles > 0) {
        const uint32_t owed = cycles < NOTICE_CYCLES ? cycles : NOTICE_CYCLES;
        bench_catch_up(bench);
        run_plain_cycles(bench, cycles - owed);
        bench->owed_cycles = owed;
    }
}

void bench_wait(Bench *bench)
{
    bench_catch_up(bench);
    if (bench->blitter_dma && !bus_is_never_free(&bench->bus)) {
        cycle_run_blit(bench, UINT64_MAX);
    }
}

static uint16_t read_dmaconr(Bench *bench)
{
    const uint16_t rtl = bench->api->register_data(bench->device);
    const uint32_t wanted = registers_get(&bench->registers, BLITREF_DMACON) |
                            (bench->pin_flags & DEVICE_BUSY ? BLITREF_BBUSY : 0) |
                            (bench->pin_flags & DEVICE_ZERO ? BLITREF_BZERO : 0);
    if (rtl != wanted) {
        bench_fail(bench, FAILURE_DMACONR, "DMACONR: RTL $%04x, model $%04x", rtl, wanted);
    }
    return rtl;
}

static uint16_t read_clxdat(Bench *bench)
{
    const uint16_t rtl = bench->api->register_data(bench->device);
    frame_compare_clxdat(bench, rtl, blitref_collision_read(&bench->collision), "as read");
    bench_notify(bench, (Event){.kind = EVENT_CLXDAT, .value = rtl});
    /* The strobe must be off the bus before a unit with latency is given time to clear. */
    run_plain_cycles(bench, 1);
    frame_settle_pixels(bench);
    bench->doubtful_clxdat = 0;
    trace_clxdat(bench, BLITREF_CLXDAT_EMPTY, UINT16_MAX);
    return rtl;
}

uint16_t bench_read(Bench *bench, uint16_t reg)
{
    bench_catch_up(bench);
    run_unless_halted(bench, device_access(DEVICE_READ, reg, 0), OWN_NONE);
    if (bench->halted) {
        return 0;
    }
    return reg == BLITREF_CLXDAT ? read_clxdat(bench) : read_dmaconr(bench);
}

void bench_set_contention(Bench *bench, ContentionKind contention, uint32_t percent, uint32_t seed)
{
    bench_catch_up(bench);
    bus_set_contention(&bench->bus, contention, percent, seed);
}

const Rams *bench_rams(Bench *bench)
{
    /* With no blit in sight the RAMs cannot change, and the next write need lose no time. */
    if (bench->blit.open ||
        (bench->held_write.waiting && starts_blit(bench->held_write.reg, bench->setup.ecs))) {
        bench_catch_up(bench);
    }
    return &bench->rams;
}

Rams *bench_rams_to_poke(Bench *bench)
{
    bench_rams(bench);
    /* At this level the model runs later, so it would see the new words and the RTL might not. */
    if (bench->setup.standard.level == LEVEL_RESULTS && blit_under_way(bench)) {
        scoreboard_stop_comparing(bench);
    }
    return &bench->rams;
}

BlitLog *bench_log(Bench *bench)
{
    return &bench->log;
}

BlitTimes bench_model_times(const Bench *bench)
{
    return bench->blit.model_times;
}

int64_t bench_end(Bench *bench)
{
    bench_wait(bench);
    run_plain_cycles(bench, CLOSING_CYCLES);
    if (!bench->blit.open) {
        scoreboard_compare_memory(bench);
    }
    bench->outcome->tally.cycles = bench->outcome->now.cycle;
    if (bench->setup.waves.path == NULL) {
        return -1;
    }
    for (uint32_t i = 0; bench->halted && i < AFTERMATH_CYCLES; i++) {
        cycle_run(bench, 0, OWN_NONE);
    }
    return bench->api->end_waves(bench->device);
}
