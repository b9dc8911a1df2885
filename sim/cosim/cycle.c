/* Runs bus cycles on the device, and keeps the model in step.
 *
 * At the level `cycles` the two run in lock-step. Where the RTL's timing may rightly differ (a
 * lower level, a constant offset, another core on a busy bus) the model follows it from access to
 * access. */
#include "cosim/bench_state.h"

#define ALWAYS_INLINE inline __attribute__((always_inline))

_Static_assert((int)DEVICE_CHANNEL == BLITREF_CYCLE_CHANNEL &&
                   (int)DEVICE_REQUEST == BLITREF_CYCLE_ACCESS &&
                   (int)DEVICE_BUSY == BLITREF_CYCLE_BBUSY && (int)DEVICE_IRQ == BLITREF_CYCLE_IRQ,
               "the pins of the RTL and the model are compared as they are");

static void follow_access(Bench *bench, BlitrefCycle rtl)
{
    const BlitrefCycle model = blit_run_model_to_access(bench);
    trace_model(bench, model);
    if (bench->comparing) {
        scoreboard_compare_followed_access(bench, rtl, model);
    }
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
        scoreboard_fail_lockstep(bench, rtl, model);
    }
    if (!blit_under_way(bench) && bench->bzero_is_known) {
        scoreboard_compare_bzero(bench);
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
        scoreboard_fail_direction(bench, rtl, stores);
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
            blit_note_stall(bench);
        }
        if (!blit->started) {
            blit_await_start(bench, free);
        }
    }
    if (blit->pace == PACE_LOCKSTEP) {
        step_in_lockstep(bench, rtl, free);
    } else if ((rtl.flags & BLITREF_CYCLE_ACCESS) && bench->setup.standard.level >= LEVEL_ORDER) {
        follow_access(bench, rtl);
    } else {
        trace_model(bench, (BlitrefCycle){.stage = (uint8_t)bench->blitter.stage});
    }
    if (blit->open && (blit->pace == PACE_FOLLOW || blitref_blitter_idle(&bench->blitter))) {
        blit_watch_for_end(bench);
    }
    bench->outcome->now.cycle++;
}

void cycle_run(Bench *bench, uint32_t access, uint32_t own_slots)
{
    cycle(bench, access, own_slots);
}

uint64_t cycle_run_blit(Bench *bench, uint64_t most_cycles)
{
    for (; most_cycles > 0 && bench->blit.open && !bench->halted; most_cycles--) {
        cycle(bench, 0, OWN_NONE);
    }
    return most_cycles;
}
