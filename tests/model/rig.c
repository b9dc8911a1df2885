#include "model/rig.h"

#include <glib.h>
#include <string.h>

void rig_start(Rig *rig, bool ecs, uint32_t ram_bytes)
{
    g_free(rig->ram.words);
    *rig = (Rig){.ram = {g_malloc0(ram_bytes), ram_bytes}};
    blitref_blitter_reset(&rig->blitter, ecs);
}

void rig_free(Rig *rig)
{
    g_free(rig->ram.words);
}

static void log_access(BlitLog *log, BlitrefCycle cycle)
{
    const uint32_t parts[] = {cycle.flags & BLITREF_CYCLE_CHANNEL, cycle.address, cycle.data};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        log->bus_hash = log->bus_hash * 31 + parts[i];
    }

    if (log->first_access == 0) {
        log->first_access = log->cycles;
    }
    const size_t slot = log->cycles - log->first_access;
    if (slot < LOGGED_SLOTS) {
        const size_t logged = strlen(log->slots);
        memset(&log->slots[logged], '-', slot - logged);
        log->slots[slot] = cycle_letter(cycle);
    }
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
    while (rig->blitter.stage != BLITREF_STAGE_IDLE) {
        rig_tick(rig, true);
    }
}

void rig_write(Rig *rig, uint16_t reg, uint16_t value)
{
    rig_tick(rig, false);
    blitref_blitter_write(&rig->blitter, reg, value);
    if (rig->blitter.stage == BLITREF_STAGE_START_1) {
        rig->log = (BlitLog){0};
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
