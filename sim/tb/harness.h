/* The harness holds the devices, gives them cycles, and brings their pins through the monitors to
 * the scoreboard.
 *
 * The golden model leads: it runs each cycle at once, and the stimulus gets its answers from it.
 * The followers, which are the DUT and any other reference, run the same cycles later, in batches.
 * Whoever wants to look at them, or to change what the scoreboard enforces, flushes first. */
#ifndef TB_HARNESS_H
#define TB_HARNESS_H

#include "tb/env.h"
#include "tb/rams.h"
#include "tb/scoreboard.h"

#define ALWAYS_INLINE inline __attribute__((always_inline)) /* for the work of every cycle */

enum {
    MAX_BATCH = 256,
    ALL_FREE = 7, /* as `slot_free` */
    STORES_KEPT = 4096,
};

typedef struct {
    uint64_t tick;
    uint32_t address, round;
} StoreTime;

typedef struct {
    const DeviceType *type;
    Device *device;
    const BlitrefRam *ram;
    Monitor monitor;
    Log log;
    Pins pins[MAX_BATCH];
    StoreTime stores[STORES_KEPT]; /* by the low bits of the address */
} Lane;

typedef struct {
    EnvSetup setup;
    Outcome *outcome;
    Scoreboard board;
    Rams rams;

    Golden golden;
    Lane lanes[MAX_RAMS]; /* the golden model's, and then the followers' */
    uint32_t lane_count;
    Lane *dut, *ref;

    uint32_t line; /* of the cycle being given */
    bool in_frame;
    bool cut_short; /* the waves have all that they need */

    /* The batch. */
    Cycle cycles[MAX_BATCH];
    struct {
        uint64_t cycle;
        uint32_t line;
    } places[MAX_BATCH];
    uint32_t count, limit;
    uint64_t ticks; /* the cycles that the followers have run */

    /* A detour: see below. */
    bool on_detour;
    uint8_t promised; /* the `slot_free` of the blitter's last cycle before it */
    Cycle detour[NOTICE_CYCLES];

    /* For the waves. Memory and the final BZERO are compared long after they went wrong. */
    WaveNotes notes;
    uint32_t store_round; /* grows whenever the memories have been compared */
    bool zero_differs;
    uint64_t zero_tick; /* since which it has */
} Harness;

void harness_create(Harness *harness, const DeviceType *dut, const DeviceType *ref);
void harness_destroy(Harness *harness);

void harness_begin(Harness *harness, const EnvSetup *setup, BlitrefChipset chipset,
                   Outcome *outcome);

/* Returns the time of the mismatch in the waves, or -1. */
int64_t harness_end(Harness *harness);

/* Lets the followers catch up. */
void harness_flush(Harness *harness);

/* A detour is some cycles for the followers' blitters alone, while the golden model stands still.
 * It keeps what `slot_free` has promised them, on the way in and on the way out. `harness_detour`
 * takes a cycle whose `slot_free` has only bit 0. To begin on a detour, or to end outside one, does
 * nothing. */
void harness_begin_detour(Harness *harness, bool dma_on);
void harness_detour(Harness *harness, Cycle cycle);
void harness_end_detour(Harness *harness);

/* The tick at which the DUT, or else the reference, stored a word that differs; or the present. */
uint64_t harness_find_store(const Harness *harness, uint32_t address);

/* Fills in what all events have. */
void harness_notify(const Harness *harness, Event *event);

static inline bool harness_halted(const Harness *harness)
{
    return harness->outcome->failure.kind != FAILURE_NONE || harness->cut_short;
}

/* The tick of the next cycle that is given. */
static inline uint64_t harness_next_tick(const Harness *harness)
{
    return harness->ticks + harness->count;
}

static inline bool lane_shows(const Lane *lane, uint32_t pin)
{
    return (lane->monitor.flags & pin) != 0;
}

static inline void harness_add_junk(const Harness *harness, Cycle *cycle)
{
    const uint32_t junk = harness->setup.policy.quiet_bus
                              ? 0
                              : ((uint32_t)harness->outcome->now.cycle + 1) * 0x9e3779b1U;
    cycle->reg = junk >> 23 & (REGISTER_SPACE - 2);
    cycle->data = (uint64_t)(junk >> 8) << BLITREF_FIRST_WORD;
}

/* Gives the followers a cycle, in which the golden model showed `pins`. */
static inline void harness_give(Harness *harness, const Cycle *cycle, Pins pins)
{
    const uint32_t i = harness->count++;
    harness->cycles[i] = *cycle;
    harness->lanes[0].pins[i] = pins;
    harness->places[i].cycle = harness->outcome->now.cycle;
    harness->places[i].line = harness->line;
    if (harness->count == harness->limit) {
        harness_flush(harness);
    }
}

#endif
