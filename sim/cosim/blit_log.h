/* What the RTL's pins did in the last blit. Times count from its size write, which is cycle 0. */
#ifndef COSIM_BLIT_LOG_H
#define COSIM_BLIT_LOG_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/blitter.h>

#include "util/text.h"

enum {
    LOGGED_ACCESS_BYTES = 7,
    FIRST_ACCESSES = 8,
};

/* When things happened; 0 if they did not. */
typedef struct {
    int64_t first_access, last_access;
    int64_t busy_rise, busy_fall; /* the first cycles in which BBUSY reads 1, and 0 again */
    int64_t irq;
} BlitTimes;

typedef struct {
    int64_t cycles, free_cycles;
    BlitTimes times;
    int64_t lead, busy; /* as in `expect timing` */
    int64_t busy_cycles;
    int64_t last_active; /* the count of free cycles at the last access or BBUSY */
    uint32_t interrupts;
    uint64_t accesses;
    struct {
        uint32_t accesses, lowest, highest;
    } channel[BLITREF_CHANNELS];
} BlitCounts;

/* Starts as {0}. */
typedef struct {
    BlitCounts counts;
    bool keeps_accesses; /* the members below are wanted; they cost time */
    BlitrefCycle first_accesses[FIRST_ACCESSES];
    Text slots;
    bool slots_overflow;
    uint32_t crc, unsummed_bytes;
    uint8_t unsummed[512 * LOGGED_ACCESS_BYTES];
} BlitLog;

void blit_log_start(BlitLog *log);
void blit_log_free(BlitLog *log);

/* As in `expect bus`. */
uint32_t blit_log_crc(BlitLog *log);

void blit_log_keep_access(BlitLog *log, BlitrefCycle access);

static inline void blit_times_note(BlitTimes *times, BlitrefCycle pins, int64_t cycle)
{
    if (pins.flags & BLITREF_CYCLE_BBUSY) {
        times->busy_rise = times->busy_rise != 0 ? times->busy_rise : cycle;
        times->busy_fall = cycle + 1;
    }
    if (pins.flags & BLITREF_CYCLE_IRQ) {
        times->irq = cycle;
    }
    if (pins.flags & BLITREF_CYCLE_ACCESS) {
        times->first_access = times->first_access != 0 ? times->first_access : cycle;
        times->last_access = cycle;
    }
}

/* In `pins`, BLITREF_CYCLE_IRQ is the interrupt's rising edge. */
static inline void blit_log_cycle(BlitLog *log, BlitrefCycle pins, bool free)
{
    BlitCounts *counts = &log->counts;
    counts->cycles++;
    counts->free_cycles += free;
    blit_times_note(&counts->times, pins, counts->cycles);
    if (pins.flags & BLITREF_CYCLE_BBUSY) {
        counts->busy_cycles++;
        counts->busy = counts->free_cycles + 1;
        counts->last_active = counts->free_cycles;
    }
    if (pins.flags & BLITREF_CYCLE_IRQ) {
        counts->interrupts++;
    }
    if (pins.flags & BLITREF_CYCLE_ACCESS) {
        if (counts->accesses++ == 0) {
            counts->lead = counts->free_cycles;
        }
        counts->last_active = counts->free_cycles;

        const uint32_t channel = pins.flags & BLITREF_CYCLE_CHANNEL;
        const uint32_t lowest = counts->channel[channel].lowest;
        const uint32_t highest = counts->channel[channel].highest;
        counts->channel[channel].accesses++;
        counts->channel[channel].lowest = pins.address < lowest ? pins.address : lowest;
        counts->channel[channel].highest = pins.address > highest ? pins.address : highest;
        if (log->keeps_accesses) {
            blit_log_keep_access(log, pins);
        }
    }
}

#endif
