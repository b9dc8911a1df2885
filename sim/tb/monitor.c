#include "tb/monitor.h"

#include <glib.h>

enum {
    MAX_BUSY_LINGER = 64, /* slots from the last access to the fall of BBUSY */
    MAX_SLOWNESS = 16,    /* against the chip, in work that makes no access */
};

void monitor_begin_blit(Monitor *monitor)
{
    *monitor = (Monitor){
        .now.blit = monitor->now.blit + 1,
        .dma_off = monitor->dma_off,
        .accesses = monitor->accesses,
        .was_busy = monitor->flags & PIN_BUSY,
        .flags = monitor->flags,
    };
}

/* BBUSY may fall before the last D. An offset may put it earlier still. */
static bool access_outlasts_busy(const Monitor *monitor, const Cycle *cycle, Pins pins,
                                 const Offsets *offsets)
{
    const int32_t early = offsets->of[STREAM_ACCESS] - offsets->of[STREAM_BUSY_FALL];
    const int64_t limit = monitor->busy_fall.slots + MAX(early, 0);
    const int64_t slot = monitor->now.slots + cycle_is_slot(cycle);
    if (!monitor->was_busy || (monitor->flags & PIN_BUSY) || slot <= limit) {
        return false;
    }
    return !(pins.flags & PIN_STORE) || monitor->last_access > limit;
}

static BusRule check_access(const Monitor *monitor, const Cycle *cycle, Pins pins,
                            const Offsets *offsets)
{
    if (monitor_is_quiet(monitor) && !(pins.flags & PIN_BUSY)) {
        return RULE_ACCESS_WHILE_IDLE;
    }
    if (!(cycle->flags & CYCLE_DMA_ON)) {
        return RULE_ACCESS_WITHOUT_DMA;
    }
    return access_outlasts_busy(monitor, cycle, pins, offsets) ? RULE_BUSY_FALLS_EARLY : RULE_NONE;
}

BusRule monitor_check(const Monitor *monitor, const Cycle *cycle, Pins pins, const Offsets *offsets)
{
    const uint32_t rises = pins.flags & ~monitor->flags;
    if ((rises & PIN_BUSY) && monitor->now.blit == 0) {
        return RULE_BUSY_WITHOUT_BLIT;
    }
    if ((rises & PIN_BUSY) && monitor->busy_rose) {
        return RULE_BUSY_TWICE;
    }
    if ((rises & PIN_IRQ) && monitor_is_quiet(monitor)) {
        return RULE_IRQ_WHILE_IDLE;
    }
    return pins.flags & PIN_ACCESS ? check_access(monitor, cycle, pins, offsets) : RULE_NONE;
}

static int64_t linger(const Monitor *monitor)
{
    return MAX(monitor->busy_fall.slots - monitor->last_access, 0);
}

BusRule monitor_check_ending(const Monitor *monitor, const Monitor *golden)
{
    if (!monitor->was_busy && monitor->accessed) {
        return RULE_BLIT_WITHOUT_BUSY;
    }
    /* A late write may have given the model alone a last D. */
    const int64_t quiet_work = monitor->accessed ? linger(golden) : golden->busy_fall.slots;
    return golden->busy_fall.cycles != 0 &&
                   linger(monitor) > MAX_BUSY_LINGER + MAX_SLOWNESS * quiet_work
               ? RULE_BUSY_FALLS_LATE
               : RULE_NONE;
}
