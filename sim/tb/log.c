#include "tb/log.h"

#include <inttypes.h>

#include <zlib.h>

#include "scenario/case.h"

void log_create(Log *log)
{
    *log = (Log){.slots = g_string_new(""), .trace = g_string_new(""), .irq = g_string_new("")};
}

void log_destroy(Log *log)
{
    g_string_free(log->slots, true);
    g_string_free(log->trace, true);
    g_string_free(log->irq, true);
}

static void begin_blit(Log *log)
{
    g_string_truncate(log->slots, 0);
    log->times = (BlitTimes){0};
    if (log->waited) {
        g_string_truncate(log->trace, 0);
        g_string_truncate(log->irq, 0);
        log->trace_length = log->run_cycles = 0;
    }
}

void log_clear(Log *log, bool ecs)
{
    log->monitor = (Monitor){0};
    log->ecs = ecs;
    log->waited = true;
    log->in_run = false;
    log->crc = log->pending_bytes = 0;
    begin_blit(log);
}

uint32_t log_crc(const Log *log)
{
    return (uint32_t)crc32(log->crc, log->pending, log->pending_bytes);
}

static void add_letter(GString *text, char letter)
{
    if (text->len <= MAX_SLOTS) {
        g_string_append_c(text, letter);
    }
}

static void log_access(Log *log, Pins access, char letter)
{
    BlitTimes *times = &log->times;
    times->last_access = log->monitor.now;
    times->at[STREAM_ACCESS] = times->accesses > 0 ? times->at[STREAM_ACCESS] : log->monitor.now;
    if (times->accesses++ < FIRST_ACCESSES) {
        times->first_accesses[times->accesses - 1] = access;
    }
    const int64_t position =
        MIN(times->last_access.slots - times->at[STREAM_ACCESS].slots, MAX_SLOTS);
    while ((int64_t)log->slots->len < position) {
        add_letter(log->slots, '-');
    }
    add_letter(log->slots, letter);
}

/* Returns whether the interrupt has risen. */
static bool log_edges(Log *log, const Cycle *cycle, Pins pins)
{
    const bool zero_changes = (pins.flags ^ log->monitor.flags) & PIN_ZERO;
    const uint32_t streams =
        monitor_cycle(&log->monitor, cycle, pins) |
        (zero_changes ? SET_OF(pins.flags & PIN_ZERO ? STREAM_ZERO_RISE : STREAM_ZERO_FALL) : 0);
    for (Stream stream = STREAM_BUSY_RISE; streams >> stream != 0; stream++) {
        log->times.at[stream] = streams & SET_OF(stream) ? log->monitor.now : log->times.at[stream];
    }
    log->times.interrupts += streams >> STREAM_IRQ & 1;
    return streams & SET_OF(STREAM_IRQ);
}

void log_cycle(Log *log, const Cycle *cycle, Pins pins, bool on_detour)
{
    const bool interrupts = log_edges(log, cycle, pins);
    const bool accesses = pins.flags & PIN_ACCESS;
    const bool writes = (cycle->flags & CYCLE_WRITE) && !(cycle->flags & CYCLE_DISPLAY_DMA);
    const char letter = (char)(accesses               ? 'A' + (pins.flags & PIN_CHANNEL)
                               : writes               ? 'w'
                               : cycle->slot_free & 1 ? '-'
                                                      : '.');
    if (accesses) {
        log_access(log, pins, letter);
    }
    if (log->in_run && (accesses || !on_detour)) {
        log->run_cycles++;
        add_letter(log->trace, letter);
        log->trace_length = accesses ? log->trace->len : log->trace_length;
        if (interrupts && log->irq->len <= MAX_SLOTS) {
            g_string_append_printf(log->irq, "%s%" PRIu64, log->irq->len > 0 ? " " : "",
                                   log->run_cycles);
        }
    }
    if (cycle_starts_blit(cycle, log->ecs)) {
        monitor_begin_blit(&log->monitor);
        begin_blit(log);
        log->in_run = true;
        log->waited = false;
    }
}
