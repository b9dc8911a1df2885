#include "model/rig.h"

#include <stdlib.h>
#include <zlib.h>

#include "util/memory.h"

static void clear_log(BlitLog *log)
{
    text_clear(&log->slots);
    *log = (BlitLog){.slots = log->slots};
}

void rig_start(Rig *rig, bool ecs, uint32_t ram_bytes)
{
    free(rig->ram.words);
    rig->ram = (BlitrefRam){memory_allocate(ram_bytes / 2, sizeof(uint16_t)), ram_bytes};
    blitref_blitter_reset(&rig->blitter, ecs);
    clear_log(&rig->log);
}

void rig_free(Rig *rig)
{
    free(rig->ram.words);
    text_free(&rig->log.slots);
}

static void log_access(BlitLog *log, BlitrefCycle cycle)
{
    const uint8_t record[] = {
        (uint8_t)('A' + (cycle.flags & BLITREF_CYCLE_CHANNEL)),
        (uint8_t)(cycle.address >> 24),
        (uint8_t)(cycle.address >> 16),
        (uint8_t)(cycle.address >> 8),
        (uint8_t)cycle.address,
        (uint8_t)(cycle.data >> 8),
        (uint8_t)cycle.data,
    };
    log->bus_crc = (uint32_t)crc32(log->bus_crc, record, sizeof record);

    if (log->first_access == 0) {
        log->first_access = log->last_access = log->cycles;
    }
    for (uint32_t unused = log->last_access + 1; unused < log->cycles; unused++) {
        text_append(&log->slots, "-");
    }
    text_append_bytes(&log->slots, record, 1);
    log->last_access = log->cycles;
}

BlitrefCycle rig_tick(Rig *rig, bool free)
{
    const BlitrefCycle cycle = blitref_blitter_tick(&rig->blitter, &rig->ram, free);
    BlitLog *log = &rig->log;
    log->cycles += free;
    log->interrupts += (cycle.flags & BLITREF_CYCLE_IRQ) != 0;
    if (log->done == 0 && !(cycle.flags & BLITREF_CYCLE_BBUSY)) {
        log->done = log->cycles;
    }
    if (cycle.flags & BLITREF_CYCLE_ACCESS) {
        assert_true(free);
        assert_true(cycle.address < rig->ram.bytes);
        assert_int_equal(cycle.data, rig->ram.words[cycle.address / 2]);
        log_access(log, cycle);
    }
    return cycle;
}

void rig_run(Rig *rig)
{
    while (!blitref_blitter_idle(&rig->blitter)) {
        rig_tick(rig, true);
    }
}

void rig_write(Rig *rig, uint16_t reg, uint16_t value)
{
    rig_tick(rig, false);
    blitref_blitter_write(&rig->blitter, reg, value);
    if (rig->blitter.stage == BLITREF_STAGE_START_1) {
        clear_log(&rig->log);
    }
}

void rig_write_pointer(Rig *rig, BlitrefChannel channel, uint32_t address)
{
    static const uint16_t HIGH_WORD[] = {BLITREF_BLTAPTH, BLITREF_BLTBPTH, BLITREF_BLTCPTH,
                                         BLITREF_BLTDPTH};
    rig_write(rig, HIGH_WORD[channel], (uint16_t)(address >> 16));
    rig_write(rig, (uint16_t)(HIGH_WORD[channel] + 2), (uint16_t)address);
}

void rig_write_modulo(Rig *rig, BlitrefChannel channel, int32_t bytes)
{
    static const uint16_t MODULO[] = {BLITREF_BLTAMOD, BLITREF_BLTBMOD, BLITREF_BLTCMOD,
                                      BLITREF_BLTDMOD};
    rig_write(rig, MODULO[channel], (uint16_t)bytes);
}

void rig_write_size(Rig *rig, uint32_t rows, uint32_t words)
{
    rig_write(rig, BLITREF_BLTSIZE, (uint16_t)(rows << 6 | words));
}

void ram_randomise(const BlitrefRam *ram, Random *random)
{
    for (uint32_t i = 0; i < ram->bytes / 2; i++) {
        ram->words[i] = random_word(random);
    }
}
