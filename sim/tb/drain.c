#include "tb/drain.h"

#include <inttypes.h>

enum {
    POLL_CYCLES = 3 + NOTICE_CYCLES, /* a free one, two for BBUSY to show it, and their notice */
};

/* A follower that has done all that the golden model did need not be watched for more, so the next
 * write can reach it as soon as it would from a program that polls BBUSY. */
static bool has_finished(const Harness *harness, const Lane *lane)
{
    const Monitor *own = &lane->monitor;
    const Monitor *golden = &harness->lanes[0].monitor;
    const bool awaits_irq =
        harness->setup.policy.level == LEVEL_CYCLES && own->interrupts != golden->interrupts;
    return monitor_is_quiet(own) ||
           (blitref_blitter_idle(&harness->golden.blitter) && harness->board.waived == 0 &&
            own->accesses == golden->accesses && !awaits_irq && own->was_busy == golden->was_busy &&
            ((own->flags ^ golden->flags) & (PIN_BUSY | PIN_ZERO)) == 0);
}

static bool is_running(const Harness *harness, const Lane *lane, int64_t timeout)
{
    return !has_finished(harness, lane) && lane->monitor.now.slots <= timeout;
}

static void check_ending(Harness *harness, int64_t timeout)
{
    const Policy *policy = &harness->setup.policy;
    const bool ref_hangs = policy->equivalence && !has_finished(harness, harness->ref);
    const Lane *hung = ref_hangs ? harness->ref : harness->dut;
    if (has_finished(harness, harness->dut) == ref_hangs) {
        scoreboard_fail(&harness->board, FAILURE_HANG, NULL,
                        "the blit never finishes: BBUSY after %" PRId64 " free cycles: %s %s, %s 0",
                        timeout, ref_hangs ? policy->ref_name : policy->dut_name,
                        lane_shows(hung, PIN_BUSY) ? "1" : "0 but still on the bus",
                        ref_hangs ? policy->dut_name : policy->ref_name);
        return;
    }
    const char *rule = monitor_check_ending(&harness->dut->monitor, &harness->lanes[0].monitor);
    if (rule != NULL && !policy->equivalence) {
        scoreboard_fail(&harness->board, FAILURE_BUS_RULE, rule, "%s", rule);
    }
}

void drain_followers(Harness *harness, int64_t timeout)
{
    const Lane *last = &harness->lanes[harness->lane_count - 1];
    while (!harness_halted(harness) &&
           (is_running(harness, harness->dut, timeout) || is_running(harness, last, timeout))) {
        harness_begin_detour(harness, true);
        harness_detour(harness, (Cycle){.slot_free = 1});
        harness_flush(harness);
    }
    harness_end_detour(harness);
    if (!harness_halted(harness)) {
        check_ending(harness, timeout);
    }
}

static bool has_fallen(const Lane *lane)
{
    return lane->monitor.was_busy && !lane_shows(lane, PIN_BUSY);
}

/* Free cycles come one at a time, so that none is left over for the last D. */
bool drain_to_last_d(Harness *harness, int64_t timeout)
{
    const Policy *policy = &harness->setup.policy;
    const Lane *dut = harness->dut;
    harness_flush(harness);
    if (policy->equivalence || policy->offsets.busy_fall < policy->offsets.start) {
        return false;
    }
    /* Half of the time is kept for a core that cannot use a lone free cycle. */
    while (!harness_halted(harness) && !has_fallen(dut) && !monitor_is_quiet(&dut->monitor) &&
           dut->monitor.now.slots < timeout / 2) {
        harness_begin_detour(harness, true);
        for (int i = 0; i < POLL_CYCLES; i++) {
            harness_detour(harness, (Cycle){.slot_free = i == 0});
        }
        harness_flush(harness);
    }
    harness_end_detour(harness);
    return has_fallen(dut);
}
