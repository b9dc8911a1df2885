/* What one device's blitter did, for the `expect` lines and the probes that ask about its timing.
 */
#ifndef TB_LOG_H
#define TB_LOG_H

#include <string.h>

#include <glib.h>

#include "tb/monitor.h"

enum {
    FIRST_ACCESSES = 8,
    ACCESS_BYTES = 7, /* in the CRC of `expect bus` */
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
    uint32_t crc; /* without the bytes that are pending, as zlib is slow on a few at a time */
    uint32_t pending_bytes;
    uint8_t pending[512 * ACCESS_BYTES];

    /* Of the run: the blits from the first size write after a `wait`. */
    GString *trace, *irq;
    size_t trace_length; /* up to its last access */
    uint64_t run_cycles;
    bool in_run, waited;
} Log;

void log_create(Log *log);
void log_destroy(Log *log);
void log_clear(Log *log, bool ecs);

/* Of the last blit's accesses. */
uint32_t log_crc(const Log *log);

/* All that the CRC needs of a cycle. */
static inline void log_sum_cycle(Log *log, const Cycle *cycle, Pins pins)
{
    if (pins.flags & PIN_ACCESS) {
        if (log->pending_bytes == sizeof log->pending) {
            log->crc = log_crc(log);
            log->pending_bytes = 0;
        }
        uint8_t *bytes = &log->pending[log->pending_bytes];
        log->pending_bytes += ACCESS_BYTES;
        const uint32_t address = GUINT32_TO_BE(pins.address);
        const uint16_t data = GUINT16_TO_BE(pins.data);
        bytes[0] = (uint8_t)('A' + (pins.flags & PIN_CHANNEL));
        memcpy(bytes + 1, &address, sizeof address);
        memcpy(bytes + 1 + sizeof address, &data, sizeof data);
    }
    if (cycle_starts_blit(cycle, log->ecs)) {
        log->crc = log->pending_bytes = 0;
    }
}

/* All the rest. Of a detour, the trace shows only the accesses. */
void log_cycle(Log *log, const Cycle *cycle, Pins pins, bool on_detour);

#endif
