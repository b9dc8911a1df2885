/* Compares what the RTL's blitter did with what the model's did, and puts a difference in words. */
#include "cosim/bench_state.h"

#include <inttypes.h>
#include <stdio.h>

static char channel_letter(BlitrefCycle access)
{
    return (char)('A' + (access.flags & BLITREF_CYCLE_CHANNEL));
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

void scoreboard_fail_access(Bench *bench, BlitrefCycle rtl, BlitrefCycle model)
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

void scoreboard_fail_lockstep(Bench *bench, BlitrefCycle rtl, BlitrefCycle model)
{
    const uint32_t flags = rtl.flags ^ model.flags;
    if (!same_access(rtl, model)) {
        scoreboard_fail_access(bench, rtl, model);
    } else if (flags & BLITREF_CYCLE_BBUSY) {
        const bool busy = rtl.flags & BLITREF_CYCLE_BBUSY;
        bench_fail(bench, FAILURE_BBUSY, "BBUSY: RTL %d, model %d", busy, !busy);
    } else {
        const bool irq = rtl.flags & BLITREF_CYCLE_IRQ;
        bench_fail(bench, FAILURE_IRQ, "interrupt (irq): RTL %d, model %d", irq, !irq);
    }
    trace_mismatch(bench);
}

void scoreboard_fail_direction(Bench *bench, BlitrefCycle rtl, bool stores)
{
    bench_fail(bench, FAILURE_CHANNEL, "mem_we of channel %c: RTL %d, model %d",
               channel_letter(rtl), stores, !stores);
}

void scoreboard_compare_bzero(Bench *bench)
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

static void compare_time(Bench *bench, FailureKind kind, const char *what, int64_t rtl,
                         int64_t model, int32_t offset)
{
    if (rtl != model + offset) {
        bench_fail(bench, kind,
                   "%s, in cycles from the size write: RTL %" PRId64 ", model %" PRId64 "%+d", what,
                   rtl, model, offset);
    }
}

void scoreboard_compare_followed_access(Bench *bench, BlitrefCycle rtl, BlitrefCycle model)
{
    if (!same_access(rtl, model)) {
        scoreboard_fail_access(bench, rtl, model);
    } else if (bench->blit.timed) {
        compare_time(bench, FAILURE_ACCESS_CYCLE, name_access(rtl).words, bench->log.counts.cycles,
                     bench->blit.model_cycles, bench->setup.standard.offsets.start);
    }
}

void scoreboard_compare_followed_times(Bench *bench)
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

void scoreboard_stop_comparing(Bench *bench)
{
    bench->comparing = false;
    bench->outcome->tally.unchecked_cases = 1;
}
