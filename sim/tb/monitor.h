/* A monitor watches one device's blitter. It turns the pins into transactions, keeps the times of
 * the last blit, and checks the rules of the bus, which need no reference. */
#ifndef TB_MONITOR_H
#define TB_MONITOR_H

#include "device/model.h"
#include "scenario/registers.h"
#include "tb/policy.h"

enum {
    QUIET_SLOTS = 16, /* without BBUSY or an access, after which any blitter counts as idle */
};

/* Each kind of transaction is a stream of its own, as an offset may move one against another. */
typedef enum {
    STREAM_ACCESS,
    STREAM_BUSY_RISE,
    STREAM_BUSY_FALL,
    STREAM_IRQ, /* its rising edge */
    STREAMS,
} Stream;

/* A moment. The size write is cycle 0, and a slot counts from its own cycle on. */
typedef struct {
    int64_t cycles, slots;
    uint64_t blit; /* the size writes so far */
} Stamp;

typedef struct {
    Stamp at;
    uint64_t tick; /* see Failure.origin */
    Pins pins;
} Transaction;

/* It has no pointers and no padding, so two monitors can be compared and copied as they are. */
typedef struct {
    Stamp now;
    int64_t last_active; /* the slot of the latest access or BBUSY */
    int64_t dma_off;     /* the cycles for which dma_on has been low */

    /* Since the size write. A time of 0 is "never". */
    uint64_t accesses, interrupts;
    Stamp first_access, last_access, busy_rise, busy_fall, irq;

    uint32_t flags;      /* the pins of the latest cycle */
    bool was_busy;       /* since the size write */
    bool disturbed;      /* a register has been written since the size write */
    bool ecs, unstarted; /* no size write since reset */
} Monitor;

void monitor_reset(Monitor *monitor, bool ecs);

/* Returns the rule of the bus that this cycle breaks, or NULL. Call it before monitor_cycle(). */
const char *monitor_check(const Monitor *monitor, const Cycle *cycle, Pins pins,
                          const Policy *policy);

/* The same for the rules on a whole blit, once it has ended. The golden model's monitor says how
 * much of the blit's end makes no access. */
const char *monitor_check_ending(const Monitor *monitor, const Monitor *golden);

void monitor_note_write(Monitor *monitor, uint16_t reg);

static inline bool starts_blit(uint16_t reg, bool ecs)
{
    return reg == BLITREF_BLTSIZE || (ecs && reg == BLITREF_BLTSIZH);
}

static inline bool blitter_has_register(uint16_t reg, bool ecs)
{
    return register_is_blitters(reg) && (ecs || reg < BLITREF_BLTCON0L || reg > BLITREF_BLTSIZH);
}

static inline bool monitor_is_quiet(const Monitor *monitor)
{
    return !(monitor->flags & PIN_BUSY) &&
           (monitor->unstarted || monitor->now.slots - monitor->last_active >= QUIET_SLOTS);
}

/* Takes the pins of a cycle, and returns the set of streams that have a transaction in it, at
 * `now`. A write in that cycle goes to monitor_note_write() afterwards. */
static inline uint32_t monitor_cycle(Monitor *monitor, const Cycle *cycle, Pins pins)
{
    const uint32_t changed = pins.flags ^ monitor->flags;
    uint32_t streams = 0;
    monitor->flags = pins.flags;
    const Stamp now = {monitor->now.cycles + 1, monitor->now.slots + cycle_is_slot(cycle),
                       monitor->now.blit};
    monitor->now = now;
    monitor->dma_off = cycle->flags & CYCLE_DMA_ON ? 0 : monitor->dma_off + 1;
    if (pins.flags & (PIN_ACCESS | PIN_BUSY)) {
        monitor->last_active = now.slots;
        monitor->was_busy |= (pins.flags & PIN_BUSY) != 0;
    }
    if (pins.flags & PIN_ACCESS) {
        streams = 1U << STREAM_ACCESS;
        if (monitor->accesses++ == 0) {
            monitor->first_access = now;
        }
        monitor->last_access = now;
    }
    if (changed & PIN_BUSY) {
        const bool rises = pins.flags & PIN_BUSY;
        streams |= 1U << (rises ? STREAM_BUSY_RISE : STREAM_BUSY_FALL);
        *(rises ? &monitor->busy_rise : &monitor->busy_fall) = now;
    }
    if (changed & pins.flags & PIN_IRQ) {
        streams |= 1U << STREAM_IRQ;
        monitor->irq = now;
        monitor->interrupts++;
    }
    return streams;
}

#endif
