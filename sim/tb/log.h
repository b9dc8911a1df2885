/* What one device's blitter did, in the words of `expect bus`, `slots`, `trace` and `irq`. */
#ifndef TB_LOG_H
#define TB_LOG_H

#include <glib.h>

#include "tb/monitor.h"

enum {
    FIRST_ACCESSES = 8,
};

/* Each text stops growing once it is longer than MAX_SLOTS. */
typedef struct {
    /* Of the last blit. */
    GString *slots;
    uint32_t crc;
    Pins first_accesses[FIRST_ACCESSES];

    /* Of the run: the blits from the first size write after a `wait`. */
    GString *trace, *irq;
    size_t trace_length; /* up to its last access */
    uint64_t run_cycles;
    bool in_run, waited;
} Log;

void log_create(Log *log);
void log_destroy(Log *log);
void log_clear(Log *log);

/* Call it after monitor_cycle(), which gave `streams`, and before monitor_note_write(). */
void log_cycle(Log *log, const Monitor *monitor, const Cycle *cycle, Pins pins, uint32_t streams);

#endif
