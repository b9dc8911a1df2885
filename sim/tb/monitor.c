#include "tb/monitor.h"

#include <glib.h>

enum {
    DMA_OFF_GRACE = 2,     /* cycles, for a core that asks for the bus ahead */
    MAX_BUSY_LINGER = 64,  /* slots from the last access to the fall of BBUSY */
    MAX_SLOWNESS = 16,     /* against the chip, in work that makes no access */
    SPARE_TOKEN_SLOTS = 8, /* for which a write in one blit can disturb the next */
};

void monitor_reset(Monitor *monitor, bool ecs)
{
    *monitor = (Monitor){.ecs = ecs, .unstarted = true};
}

void monitor_note_write(Monitor *monitor, uint16_t reg)
{
    if (!starts_blit(reg, monitor->ecs)) {
        monitor->disturbed |= blitter_has_register(reg, monitor->ecs);
        return;
    }
    const bool recent =
        !monitor->unstarted && monitor->now.slots - monitor->last_active < SPARE_TOKEN_SLOTS;
    *monitor = (Monitor){
        .now.blit = monitor->now.blit + 1,
        .dma_off = monitor->dma_off,
        .flags = monitor->flags,
        .was_busy = monitor->flags & PIN_BUSY,
        .disturbed = (monitor->flags & PIN_BUSY) || (monitor->disturbed && recent),
        .ecs = monitor->ecs,
    };
}

/* BBUSY may fall before the last D. An accepted offset may put it earlier still. */
static bool access_outlasts_busy(const Monitor *monitor, const Cycle *cycle, Pins pins,
                                 const Offsets *offsets)
{
    const int64_t limit = monitor->busy_fall.slots + MAX(offsets->start - offsets->busy_fall, 0);
    const int64_t slot = monitor->now.slots + cycle_is_slot(cycle);
    if (monitor->disturbed || !monitor->was_busy || (monitor->flags & PIN_BUSY) || slot <= limit) {
        return false;
    }
    return !(pins.flags & PIN_STORE) || monitor->last_access.slots > limit;
}

static const char *check_access(const Monitor *monitor, const Cycle *cycle, Pins pins,
                                const Policy *policy)
{
    const int64_t grace = policy->level == LEVEL_CYCLES ? 0 : DMA_OFF_GRACE;
    if (!(cycle->flags & CYCLE_DMA_ON) && monitor->dma_off >= grace) {
        return "an access while dma_on is low";
    }
    if (monitor_is_quiet(monitor) && !(pins.flags & PIN_BUSY)) {
        return "an access from an idle blitter";
    }
    if (access_outlasts_busy(monitor, cycle, pins, &policy->offsets)) {
        return "BBUSY falls with more work left than the last D";
    }
    return NULL;
}

const char *monitor_check(const Monitor *monitor, const Cycle *cycle, Pins pins,
                          const Policy *policy)
{
    const uint32_t rises = pins.flags & ~monitor->flags;
    if ((rises & PIN_BUSY) && monitor->unstarted) {
        return "BBUSY is up without a size write";
    }
    if ((rises & PIN_BUSY) && monitor->busy_rise.cycles != 0) {
        return "BBUSY falls and rises again without a size write";
    }
    if ((rises & PIN_IRQ) && monitor_is_quiet(monitor)) {
        return "an interrupt from an idle blitter";
    }
    return pins.flags & PIN_ACCESS ? check_access(monitor, cycle, pins, policy) : NULL;
}

static int64_t linger(const Monitor *monitor)
{
    return MAX(monitor->busy_fall.slots - monitor->last_access.slots, 0);
}

const char *monitor_check_ending(const Monitor *monitor, const Monitor *golden)
{
    if (!monitor->was_busy && monitor->accesses > 0) {
        return "BBUSY stays down during a blit";
    }
    if (!monitor->disturbed && golden->busy_fall.cycles != 0 &&
        linger(monitor) > MAX_BUSY_LINGER + MAX_SLOWNESS * linger(golden)) {
        return "BBUSY stays up long after the last access";
    }
    return NULL;
}
