/* What one device's blitter did, for the `expect` lines and the probes that ask about its timing.
 */
#ifndef TB_LOG_H
#define TB_LOG_H

#include <glib.h>

#include "tb/monitor.h"

enum {
    FIRST_ACCESSES = 8,
};

/* Of the last blit. A time of 0 is "never". */
typedef struct {
    uint64_t accesses, interrupts;
    Stamp at[STREAMS]; /* the first access, and the latest of each edge */
    Stamp last_access;
    Pins first_accesses[FIRST_ACCESSES];
} BlitTimes;

/* Each text stops growing once it is longer than MAX_SLOTS. */
typedef struct {
    Monitor monitor;
    bool ecs;

    /* Of the last blit. */
    BlitTimes times;
    GString *slots;
    uint32_t crc;

    /* Of the run: the blits from the first size write after a `wait`. */
    GString *trace, *irq;
    size_t trace_length; /* up to its last access */
    uint64_t run_cycles;
    bool in_run, waited;
} Log;

void log_create(Log *log);
void log_destroy(Log *log);
void log_clear(Log *log, bool ecs);

/* Of a detour, the trace shows only the accesses. */
void log_cycle(Log *log, const Cycle *cycle, Pins pins, bool on_detour);

#endif
