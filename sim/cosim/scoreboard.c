/* Runs bus cycles, and compares the RTL's blitter with the model's.
 *
 * At the level `cycles` the two run in lock-step. Where the RTL's timing may rightly differ (a
 * lower level, a constant offset, another core on a busy bus) the model follows it from access to
 * access. Either way, memory and BZERO are compared when the blit is over. */
#include "cosim/bench_state.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    QUIET_CYCLES = 16,      /* free ones without BBUSY or an access: another core has finished */
    PATIENCE_PER_WORD = 32, /* free cycles; ours needs 6 at most */
    PATIENCE_PER_BLIT = 1024,
    ACCESS_FLAGS = BLITREF_CYCLE_ACCESS | BLITREF_CYCLE_CHANNEL,
    STORE_FLAGS = BLITREF_CYCLE_ACCESS | BLITREF_D,
};

#define ALWAYS_INLINE inline __attribute__((always_inline))

_Static_assert((int)DEVICE_CHANNEL == BLITREF_CYCLE_CHANNEL &&
                   (int)DEVICE_REQUEST == BLITREF_CYCLE_ACCESS &&
                   (int)DEVICE_BUSY == BLITREF_CYCLE_BBUSY && (int)DEVICE_IRQ == BLITREF_CYCLE_IRQ,
               "the pins of the RTL and the model are compared as they are");

static char channel_letter(BlitrefCycle access)
{
    return (char)('A' + (access.flags & BLITREF_CYCLE_CHANNEL));
}

static bool same_access(BlitrefCycle rtl, BlitrefCycle model)
{
    return ((rtl.address ^ model.address) | (uint32_t)(rtl.data ^ model.data) |
            ((rtl.flags ^ model.flags) & ACCESS_FLAGS)) == 0;
}

typedef struct {
    char words[sizeof "D at $000000"];
} AccessName;

static AccessName name_access(BlitrefCycle access)
{
    AccessName name = {"none"};
    if (access.flags & BLITREF_CYCLE_ACCESS) {
        snprintf(name.words, sizeof name.words, "%c at $%06x", channel_letter(access),
                 access.address & 0xffffff);
    }
    return name;
}

static void fail_access(Bench *bench, BlitrefCycle rtl, BlitrefCycle model)
{
    const AccessName rtl_name = name_access(rtl);
    const AccessName model_name = name_access(model);
    const uint32_t flags = rtl.flags ^ model.flags;
    if (flags & BLITREF_CYCLE_ACCESS) {
        const bool lockstep = bench->blit.pace == PACE_LOCKSTEP;
        bench_fail(bench, lockstep ? FAILURE_ACCESS_CYCLE : FAILURE_ACCESS_COUNT,
                   "%s access (mem_req): RTL %s, model %s", lockstep ? "this cycle's" : "the next",
                   rtl_name.words, model_name.words);
    } else if (flags & BLITREF_CYCLE_CHANNEL) {
        bench_fail(bench, FAILURE_CHANNEL, "channel (mem_chan): RTL %s, model %s", rtl_name.words,
                   model_name.words);
    } else if (rtl.address != model.address) {
        bench_fail(bench, FAILURE_ADDRESS, "address of %c (mem_addr): RTL $%06x, model $%06x",
                   channel_letter(rtl), rtl.address, model.address);
    } else {
        bench_fail(bench, FAILURE_DATA, "data of %s (mem_wdata): RTL $%04x, model $%04x",
                   rtl_name.words, rtl.data, model.data);
    }
}

static void compare_bzero(Bench *bench)
{
    const bool rtl = bench->pin_flags & DEVICE_ZERO;
    if (rtl != blitref_blitter_zero(&bench->blitter)) {
        bench_fail(bench, FAILURE_BZERO, "BZERO: RTL %d, model %d", rtl, !rtl);
    }
}

void scoreboard_compare_memory(Bench *bench)
{
    uint32_t address = 0;
    if (bench->comparing && !bench->halted && rams_find_difference(&bench->rams, &address)) {
        bench_fail(bench, FAILURE_MEMORY, "memory at $%06x: RTL $%04x, model $%04x", address,
                   *blitref_ram_word(&bench->rams.rtl, address),
                   *blitref_ram_word(&bench->rams.model, address));
    }
}

static inline BlitrefCycle tick_model(Bench *bench, bool free)
{
    const BlitrefCycle model = blitref_blitter_tick(&bench->blitter, &bench->rams.model, free);
    if ((model.flags & ACCESS_FLAGS) == STORE_FLAGS) {
        rams_mark_blitted(&bench->rams, model.address);
    }
    return model;
}

/* The model's next access on a free bus, or a cycle without one if the blit ends first. */
static BlitrefCycle run_model_to_access(Bench *bench)
{
    Blit *blit = &bench->blit;
    BlitrefCycle model = {0};
    while (!(model.flags & BLITREF_CYCLE_ACCESS) && !blitref_blitter_idle(&bench->blitter)) {
        model = tick_model(bench, true);
        blit_times_note(&blit->model_times, model, ++blit->model_cycles);
    }
    return model;
}

static void compare_time(Bench *bench, FailureKind kind, const char *what, int64_t rtl,
                         int64_t model, int32_t offset)
{
    if (rtl != model + offset) {
        bench_fail(bench, kind,
                   "%s, in cycles from the size write: RTL %" PRId64 ", model %" PRId64 "%+d", what,
                   rtl, model, offset);
    }
}

static void follow_access(Bench *bench, BlitrefCycle rtl)
{
    const BlitrefCycle model = run_model_to_access(bench);
    trace_model(bench, model);
    if (!bench->comparing) {
        return;
    }
    if (!same_access(rtl, model)) {
        fail_access(bench, rtl, model);
    } else if (bench->blit.timed) {
        compare_time(bench, FAILURE_ACCESS_CYCLE, name_access(rtl).words, bench->log.counts.cycles,
                     bench->blit.model_cycles, bench->setup.standard.offsets.start);
    }
}

static void fail_lockstep(Bench *bench, BlitrefCycle rtl, BlitrefCycle model)
{
    const uint32_t flags = rtl.flags ^ model.flags;
    if (!same_access(rtl, model)) {
        fail_access(bench, rtl, model);
    } else if (flags & BLITREF_CYCLE_BBUSY) {
        const bool busy = rtl.flags & BLITREF_CYCLE_BBUSY;
        bench_fail(bench, FAILURE_BBUSY, "BBUSY: RTL %d, model %d", busy, !busy);
    } else {
        const bool irq = rtl.flags & BLITREF_CYCLE_IRQ;
        bench_fail(bench, FAILURE_IRQ, "interrupt (irq): RTL %d, model %d", irq, !irq);
    }
    trace_mismatch(bench);
}

static ALWAYS_INLINE void step_in_lockstep(Bench *bench, BlitrefCycle rtl, bool free)
{
    const BlitrefCycle model = tick_model(bench, free);
    if (bench->setup.waves.path != NULL) {
        trace_model(bench, model);
    }
    if (!bench->comparing) {
        return;
    }
    const uint32_t pins = BLITREF_CYCLE_BBUSY | (bench->strict_blitter ? BLITREF_CYCLE_IRQ : 0);
    if (!same_access(rtl, model) || ((rtl.flags ^ model.flags) & pins) != 0) {
        fail_lockstep(bench, rtl, model);
    }
    if (!blit_under_way(bench) && bench->bzero_is_known) {
        compare_bzero(bench);
    }
}

static void compare_followed_times(Bench *bench)
{
    const BlitCounts *counts = &bench->log.counts;
    const BlitTimes *rtl = &counts->times;
    const BlitTimes *model = &bench->blit.model_times;
    const Offsets *offsets = &bench->setup.standard.offsets;
    compare_time(bench, FAILURE_BBUSY, "rise of BBUSY", rtl->busy_rise, model->busy_rise,
                 offsets->busy_rise);
    compare_time(bench, FAILURE_BBUSY, "fall of BBUSY", rtl->busy_fall, model->busy_fall,
                 offsets->busy_fall);
    if (counts->busy_cycles != rtl->busy_fall - rtl->busy_rise) {
        bench_fail(bench, FAILURE_BBUSY, "BBUSY during the blit: RTL 0 at times, model 1");
    }
    if (bench->strict_blitter) {
        compare_time(bench, FAILURE_IRQ, "interrupt", rtl->irq, model->irq, offsets->irq);
    }
}

static void report_blit(Bench *bench)
{
    const BlitCounts *counts = &bench->log.counts;
    BlitRecord *record = &bench->blit.record;
    record->end = bench->blitter.regs;
    record->cycles = (uint64_t)counts->times.busy_fall;
    record->zero = bench->pin_flags & DEVICE_ZERO;
    record->results = bench->blitter.results;
    for (uint32_t channel = 0; channel < BLITREF_CHANNELS; channel++) {
        record->channel[channel].accesses = counts->channel[channel].accesses;
        record->channel[channel].lowest = counts->channel[channel].lowest;
        record->channel[channel].highest = counts->channel[channel].highest;
    }
    if (bench->comparing) {
        Tally *tally = &bench->outcome->tally;
        tally->blits++;
        tally->words += record->results.count;
        tally->zero_blits += record->zero;
    }
    bench_notify(bench, (Event){.kind = EVENT_BLIT, .line = record->line, .blit = record});
}

static void close_blit(Bench *bench, bool had_time_to_interrupt)
{
    Blit *blit = &bench->blit;
    const Level level = bench->setup.standard.level;
    blit->open = false;
    while (!blitref_blitter_idle(&bench->blitter)) {
        const BlitrefCycle model = run_model_to_access(bench);
        if ((model.flags & BLITREF_CYCLE_ACCESS) && level >= LEVEL_ORDER && bench->comparing) {
            fail_access(bench, (BlitrefCycle){0}, model);
        }
    }
    if (blit->pace == PACE_FOLLOW) {
        trace_model(bench, (BlitrefCycle){0});
    }
    if (bench->comparing) {
        scoreboard_compare_memory(bench);
        compare_bzero(bench);
        if (blit->pace == PACE_FOLLOW && blit->timed) {
            compare_followed_times(bench);
        }
        if (level == LEVEL_CYCLES && had_time_to_interrupt && bench->log.counts.interrupts != 1) {
            bench_fail(bench, FAILURE_IRQ, "interrupts in the blit (irq): RTL %u, model 1",
                       bench->log.counts.interrupts);
        }
    }
    if (!bench->halted) {
        report_blit(bench);
    }
}

static inline void watch_for_end(Bench *bench)
{
    const Blit *blit = &bench->blit;
    const BlitCounts *counts = &bench->log.counts;
    if (blit->pace == PACE_LOCKSTEP && !blitref_blitter_idle(&bench->blitter)) {
        return;
    }
    const bool ends_with_model =
        blit->pace == PACE_LOCKSTEP && bench->strict_blitter && bench->comparing;
    if (ends_with_model || counts->free_cycles - counts->last_active >= QUIET_CYCLES) {
        close_blit(bench, true);
    } else if (counts->free_cycles > blit->patience) {
        bench_fail(bench, FAILURE_HANG,
                   "the blit never finishes: BBUSY after %" PRId64
                   " free cycles: RTL %d%s, model 0",
                   blit->patience, (bench->pin_flags & DEVICE_BUSY) != 0,
                   bench->pin_flags & DEVICE_BUSY ? "" : " but still on the bus");
    }
}

static void stop_timing(Bench *bench)
{
    if (!bench->strict_blitter || bench->blit.pace == PACE_FOLLOW) {
        bench->blit.pace = PACE_FOLLOW;
        bench->blit.timed = false;
    }
}

static void note_stall(Bench *bench)
{
    BlitRecord *record = &bench->blit.record;
    if (blitref_blitter_idle(&bench->blitter)) {
        /* The model is done. A core that is later, and still timed, loses a cycle here. */
        bench->blit.timed &= bench->blit.pace == PACE_LOCKSTEP;
        return;
    }
    if (record->stalled_stages == 0) {
        blit_traits_add_feature(bench, FEATURE_CONTENTION);
        bench_relies_on(bench, UNSETTLED_BUSY_BUS_TIMING, record->line);
        stop_timing(bench);
    }
    record->stalled_stages |= SET_OF(bench->blitter.stage);
    record->paused |= !bench->blitter_dma;
}

/* Up to a blit's first free cycle. With DMA off, any core's BZERO must keep its value. */
static void await_start(Bench *bench, bool free)
{
    Blit *blit = &bench->blit;
    blit->had_dma |= bench->blitter_dma;
    if (free) {
        blit->started = bench->bzero_is_known = true;
        blit->record.start = bench->blitter.regs;
        blit_traits_note_start(bench);
    } else if (!blit->had_dma && bench->bzero_is_known && bench->comparing) {
        compare_bzero(bench);
    }
}

/* Makes the RTL's access, if it has one, and returns its pins in the model's form. */
static inline BlitrefCycle serve_access(Bench *bench, DevicePins pins, bool slot_free)
{
    BlitrefCycle rtl = {.flags = pins.flags & (DEVICE_BUSY | DEVICE_IRQ)};
    bench->read_data = junk_word(bench->outcome->now.cycle);
    if (!(pins.flags & DEVICE_REQUEST) || !slot_free) {
        return rtl;
    }
    rtl.flags |= pins.flags & ACCESS_FLAGS;
    rtl.address = pins.address & (bench->rams.rtl.bytes - 1);
    uint16_t *word = blitref_ram_word(&bench->rams.rtl, rtl.address);
    const bool stores = pins.flags & DEVICE_STORE;
    if (stores) {
        *word = pins.data;
        rams_mark_blitted(&bench->rams, rtl.address);
    } else {
        bench->read_data = *word;
    }
    rtl.data = *word;
    if (stores != ((pins.flags & DEVICE_CHANNEL) == BLITREF_D) && bench->comparing &&
        bench->setup.standard.level >= LEVEL_ORDER) {
        bench_fail(bench, FAILURE_CHANNEL, "mem_we of channel %c: RTL %d, model %d",
                   channel_letter(rtl), stores, !stores);
    }
    return rtl;
}

static ALWAYS_INLINE void cycle(Bench *bench, uint32_t access, uint32_t own_slots)
{
    Blit *blit = &bench->blit;
    if (bench->setup.waves.path != NULL && !trace_before_cycle(bench)) {
        return;
    }
    const uint32_t slot_free = bus_advance(&bench->bus) & ~own_slots;
    const bool free = (slot_free & 1) && bench->blitter_dma;
    if (access == 0 && !bench->setup.standard.quiet_bus) {
        access = junk_lines(bench->outcome->now.cycle);
    }
    const DevicePins pins = bench->api->slot(
        bench->device, access | slot_free << DEVICE_FREE_POSITION, bench->read_data);
    if (pins.flags & DEVICE_STOPPED) {
        bench_check_running(bench);
    }
    const uint8_t irq_was_high = bench->pin_flags & DEVICE_IRQ;
    bench->pin_flags = pins.flags;
    const BlitrefCycle rtl = serve_access(bench, pins, slot_free & 1);

    if (blit->open) {
        BlitrefCycle logged = rtl;
        logged.flags &= (uint8_t)~irq_was_high;
        blit_log_cycle(&bench->log, logged, free);
        if (!free) {
            note_stall(bench);
        }
        if (!blit->started) {
            await_start(bench, free);
        }
    }
    if (blit->pace == PACE_LOCKSTEP) {
        step_in_lockstep(bench, rtl, free);
    } else if ((rtl.flags & BLITREF_CYCLE_ACCESS) && bench->setup.standard.level >= LEVEL_ORDER) {
        follow_access(bench, rtl);
    } else {
        trace_model(bench, (BlitrefCycle){.stage = (uint8_t)bench->blitter.stage});
    }
    if (blit->open) {
        watch_for_end(bench);
    }
    bench->outcome->now.cycle++;
}

void scoreboard_cycle(Bench *bench, uint32_t access, uint32_t own_slots)
{
    cycle(bench, access, own_slots);
}

uint64_t scoreboard_run_blit(Bench *bench, uint64_t most_cycles)
{
    for (; most_cycles > 0 && bench->blit.open && !bench->halted; most_cycles--) {
        cycle(bench, 0, OWN_NONE);
    }
    return most_cycles;
}

void scoreboard_stop_comparing(Bench *bench)
{
    bench->comparing = false;
    bench->outcome->tally.unchecked_cases = 1;
}

static bool is_blitter_register(uint16_t reg, bool ecs)
{
    return register_is_blitters(reg) && (ecs || reg < BLITREF_BLTCON0L || reg > BLITREF_BLTSIZH);
}

void scoreboard_before_write(Bench *bench, uint16_t reg)
{
    if (!is_blitter_register(reg, bench->setup.ecs)) {
        return;
    }
    if (blit_under_way(bench)) {
        bench_relies_on(bench, UNSETTLED_WRITE_DURING_BLIT, bench->outcome->now.line);
        scoreboard_stop_comparing(bench);
    } else if (bench->blit.open && bench->blit.started && bench->comparing) {
        close_blit(bench, false);
    }
}

void scoreboard_after_write(Bench *bench, uint16_t reg, uint16_t value)
{
    blitref_blitter_write(&bench->blitter, reg, value);
    blit_traits_note_write(bench, reg);
    if (!starts_blit(reg, bench->setup.ecs)) {
        return;
    }
    const BlitrefBlitterRegs *regs = &bench->blitter.regs;
    const int64_t words = (int64_t)regs->rows * (regs->words > 2 ? regs->words : 2);
    bench->blit = (Blit){
        .open = true,
        .timed = bench->setup.standard.level == LEVEL_CYCLES,
        .pace = bench->exact ? PACE_LOCKSTEP : PACE_FOLLOW,
        .patience = PATIENCE_PER_BLIT + PATIENCE_PER_WORD * words,
        .record = {.line = bench->outcome->now.line,
                   .ecs = bench->setup.ecs,
                   .by_bltsizh = reg == BLITREF_BLTSIZH},
    };
    blit_log_start(&bench->log);
    blit_traits_note_size(bench);
    if (reg == BLITREF_BLTSIZH) {
        bench_relies_on(bench, UNSETTLED_BLTSIZH_START, bench->outcome->now.line);
        stop_timing(bench);
    }
}
