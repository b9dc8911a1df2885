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
    log->crc = 0;
    if (log->waited) {
        g_string_truncate(log->trace, 0);
        g_string_truncate(log->irq, 0);
        log->trace_length = log->run_cycles = 0;
    }
}

void log_clear(Log *log)
{
    log->waited = true;
    log->in_run = false;
    begin_blit(log);
}

static void add_letter(GString *text, char letter)
{
    if (text->len <= MAX_SLOTS) {
        g_string_append_c(text, letter);
    }
}

static void log_access(Log *log, const Monitor *monitor, Pins access, char letter)
{
    const uint8_t bytes[] = {
        (uint8_t)letter,
        (uint8_t)(access.address >> 24),
        (uint8_t)(access.address >> 16),
        (uint8_t)(access.address >> 8),
        (uint8_t)access.address,
        (uint8_t)(access.data >> 8),
        (uint8_t)access.data,
    };
    log->crc = (uint32_t)crc32(log->crc, bytes, sizeof bytes);
    if (monitor->accesses <= FIRST_ACCESSES) {
        log->first_accesses[monitor->accesses - 1] = access;
    }
    const int64_t position = MIN(monitor->now.slots - monitor->first_access.slots, MAX_SLOTS);
    while ((int64_t)log->slots->len < position) {
        add_letter(log->slots, '-');
    }
    add_letter(log->slots, letter);
}

void log_cycle(Log *log, const Monitor *monitor, const Cycle *cycle, Pins pins, uint32_t streams)
{
    const bool accesses = pins.flags & PIN_ACCESS;
    const bool writes = (cycle->flags & CYCLE_WRITE) && !(cycle->flags & CYCLE_DISPLAY_DMA);
    const char letter = (char)(accesses               ? 'A' + (pins.flags & PIN_CHANNEL)
                               : writes               ? 'w'
                               : cycle->slot_free & 1 ? '-'
                                                      : '.');
    if (accesses) {
        log_access(log, monitor, pins, letter);
    }
    if (log->in_run) {
        log->run_cycles++;
        add_letter(log->trace, letter);
        log->trace_length = accesses ? log->trace->len : log->trace_length;
        if ((streams & 1U << STREAM_IRQ) && log->irq->len <= MAX_SLOTS) {
            g_string_append_printf(log->irq, "%s%" PRIu64, log->irq->len > 0 ? " " : "",
                                   log->run_cycles);
        }
    }
    if (writes && starts_blit(cycle->reg, monitor->ecs)) {
        begin_blit(log);
        log->in_run = true;
        log->waited = false;
    }
}
