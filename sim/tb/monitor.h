/* A monitor watches one device's blitter. It turns the pins into transactions, and checks the rules
 * of the bus, which need no reference. */
#ifndef TB_MONITOR_H
#define TB_MONITOR_H

#include "device/model.h"
#include "tb/policy.h"

enum {
    QUIET_SLOTS = 16,  /* without BBUSY or an access, after which any blitter counts as idle */
    DMA_OFF_GRACE = 2, /* cycles in which only the level `cycles` forbids an access */
};

/* The size write is cycle 0, and a slot counts from its own cycle on. */
typedef struct {
    int64_t cycles, slots;
    uint64_t blit; /* the size writes since reset */
} Stamp;

typedef struct {
    Stamp now;
    int64_t last_active; /* the slot of the latest access or BBUSY */
    int64_t dma_off;     /* the cycles for which dma_on has been low */
    uint64_t accesses;   /* since the owner last zeroed it */

    /* Since the size write. A time of 0 is "never". */
    int64_t last_access; /* its slot */
    Stamp busy_fall;
    bool accessed, was_busy, busy_rose;

    uint8_t flags; /* the pins of the latest cycle */
} Monitor;

/* The rule of the bus that this cycle breaks. Call it before monitor_cycle(). */
BusRule monitor_check(const Monitor *monitor, const Cycle *cycle, Pins pins,
                      const Offsets *offsets);

/* The same for the rules on a whole blit, once it has ended. The golden model's monitor says how
 * much of the blit's end makes no access. */
BusRule monitor_check_ending(const Monitor *monitor, const Monitor *golden);

/* Call it after monitor_cycle() for a cycle in which the size is written. */
void monitor_begin_blit(Monitor *monitor);

static inline bool monitor_is_quiet(const Monitor *monitor)
{
    return !(monitor->flags & PIN_BUSY) &&
           (monitor->now.blit == 0 || monitor->now.slots - monitor->last_active >= QUIET_SLOTS);
}

/* In cycles, from its fall. */
static inline int64_t monitor_since_bbusy(const Monitor *monitor)
{
    return monitor->now.cycles - monitor->busy_fall.cycles;
}

/* Whether the same pins would from now on tell both the same. */
static inline bool monitors_agree(const Monitor *one, const Monitor *other)
{
    return one->flags == other->flags && one->dma_off == other->dma_off &&
           one->accesses == other->accesses &&
           ((monitor_is_quiet(one) && monitor_is_quiet(other)) ||
            ((one->flags & PIN_BUSY) && one->now.cycles == other->now.cycles &&
             one->last_access == other->last_access && one->busy_rose == other->busy_rose));
}

/* Takes the pins of a cycle, and returns the set of streams that have a transaction in it. */
static inline uint32_t monitor_cycle(Monitor *monitor, const Cycle *cycle, Pins pins)
{
    const uint32_t changed = pins.flags ^ monitor->flags;
    uint32_t streams = 0;
    monitor->flags = pins.flags;
    monitor->now.cycles++;
    monitor->now.slots += cycle_is_slot(cycle);
    monitor->dma_off = cycle->flags & CYCLE_DMA_ON ? 0 : monitor->dma_off + 1;
    if (pins.flags & (PIN_ACCESS | PIN_BUSY)) {
        monitor->last_active = monitor->now.slots;
    }
    if (pins.flags & PIN_ACCESS) {
        streams = SET_OF(STREAM_ACCESS);
        monitor->accesses++;
        monitor->accessed = true;
        monitor->last_access = monitor->now.slots;
    }
    if (changed & pins.flags & PIN_BUSY) {
        streams |= SET_OF(STREAM_BUSY_RISE);
        monitor->was_busy = monitor->busy_rose = true;
    } else if (changed & PIN_BUSY) {
        streams |= SET_OF(STREAM_BUSY_FALL);
        monitor->busy_fall = monitor->now;
    }
    return streams | (changed & pins.flags & PIN_IRQ ? SET_OF(STREAM_IRQ) : 0);
}

#endif
