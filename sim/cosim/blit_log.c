#include "cosim/blit_log.h"

#include <zlib.h>

#include "scenario/limits.h"

void blit_log_start(BlitLog *log)
{
    log->counts = (BlitCounts){0};
    for (uint32_t channel = 0; channel < BLITREF_CHANNELS; channel++) {
        log->counts.channel[channel].lowest = UINT32_MAX;
    }
    text_clear(&log->slots);
    log->slots_overflow = false;
    log->crc = log->unsummed_bytes = 0;
}

void blit_log_free(BlitLog *log)
{
    text_free(&log->slots);
}

uint32_t blit_log_crc(BlitLog *log)
{
    log->crc = (uint32_t)crc32(log->crc, log->unsummed, log->unsummed_bytes);
    log->unsummed_bytes = 0;
    return log->crc;
}

static void keep_slot(BlitLog *log, char letter)
{
    const size_t position = (size_t)(log->counts.free_cycles - log->counts.lead);
    if (position >= LIMIT_SLOTS) {
        log->slots_overflow = true;
        return;
    }
    while (log->slots.len < position) {
        text_append_character(&log->slots, '-');
    }
    text_append_character(&log->slots, letter);
}

void blit_log_keep_access(BlitLog *log, BlitrefCycle access)
{
    const char letter = (char)('A' + (access.flags & BLITREF_CYCLE_CHANNEL));
    if (log->counts.accesses <= FIRST_ACCESSES) {
        log->first_accesses[log->counts.accesses - 1] = access;
    }
    keep_slot(log, letter);

    uint8_t *bytes = &log->unsummed[log->unsummed_bytes];
    bytes[0] = (uint8_t)letter;
    bytes[1] = (uint8_t)(access.address >> 24);
    bytes[2] = (uint8_t)(access.address >> 16);
    bytes[3] = (uint8_t)(access.address >> 8);
    bytes[4] = (uint8_t)access.address;
    bytes[5] = (uint8_t)(access.data >> 8);
    bytes[6] = (uint8_t)access.data;
    log->unsummed_bytes += LOGGED_ACCESS_BYTES;
    if (log->unsummed_bytes == sizeof log->unsummed) {
        blit_log_crc(log);
    }
}
