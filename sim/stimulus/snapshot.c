#include "stimulus/snapshot.h"

#include <stdlib.h>

#include "util/memory.h"
#include "stimulus/search.h"

enum {
    GAP_WORDS = 48
}; /* so many zeros end a poke */

void snapshot_start(Snapshot *snapshot, const Case *test)
{
    const uint32_t bytes = case_ram_bytes(test);
    *snapshot = (Snapshot){
        .ram = {memory_allocate(bytes / 2, sizeof(uint16_t)), bytes},
        .dmacon = BLITTER_DMA,
    };
    blitref_blitter_reset(&snapshot->blitter, (test->chipset != BLITREF_OCS));
}

void snapshot_free(Snapshot *snapshot)
{
    free(snapshot->ram.words);
}

static void play_store(Snapshot *snapshot, const Case *test, const Statement *statement)
{
    uint32_t state = statement->memory.value;
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        *blitref_ram_word(&snapshot->ram, statement->memory.address + 2 * i) =
            statement_stored_word(test, statement, i, &state);
    }
}

static void play_write(Snapshot *snapshot, WordWrite write)
{
    blitref_blitter_write(&snapshot->blitter, write.reg, write.value);
    snapshot->values[write.reg % REGISTER_SPACE / 2] = write.value;
    if (write.reg == BLITREF_DMACON) {
        const uint16_t bits = write.value & BLITREF_DMACON_BITS;
        snapshot->dmacon &= (uint16_t)~bits;
        snapshot->dmacon |= write.value & BLITREF_SETCLR ? bits : 0;
    }
}

void snapshot_advance(Snapshot *snapshot, const Case *test, size_t end)
{
    for (; snapshot->played < end; snapshot->played++) {
        const Statement *statement = &test->statements[snapshot->played];
        WordWrite writes[2];
        const size_t count = statement_word_writes(statement, writes);
        for (size_t i = 0; i < count; i++) {
            play_write(snapshot, writes[i]);
        }
        if (statement_stores(statement)) {
            play_store(snapshot, test, statement);
        } else if (statement->kind == STATEMENT_CONTENTION) {
            snapshot->contention = *statement;
        } else if (statement->kind == STATEMENT_WAIT) {
            blitref_blitter_finish(&snapshot->blitter, &snapshot->ram);
        }
    }
}

static void add_ram(const BlitrefRam *ram, Case *test)
{
    const uint32_t words = ram->bytes / 2;
    for (uint32_t first = 0; first < words; first++) {
        if (ram->words[first] == 0) {
            continue;
        }
        uint32_t last = first;
        for (uint32_t i = first; i < words && i <= last + GAP_WORDS; i++) {
            last = ram->words[i] != 0 ? i : last;
        }
        case_poke(test, 2 * first, &ram->words[first], last - first + 1);
        first = last;
    }
}

static void add_word(Case *test, uint16_t reg, uint16_t value)
{
    if (value != 0) {
        case_write(test, reg, value);
    }
}

static void add_long(Case *test, uint16_t reg, uint32_t value)
{
    if (value != 0) {
        case_write_long(test, reg, value);
    }
}

static void add_blitter(const Snapshot *snapshot, Case *test)
{
    const BlitrefBlitterRegs *regs = &snapshot->blitter.regs;
    add_word(test, BLITREF_BLTCON0, regs->bltcon0);
    add_word(test, BLITREF_BLTCON1, regs->bltcon1);
    add_word(test, BLITREF_BLTAFWM, regs->bltafwm);
    add_word(test, BLITREF_BLTALWM, regs->bltalwm);
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        add_long(test, channel_pointer_register(channel), regs->pointer[channel]);
        add_word(test, channel_modulo_register(channel), (uint16_t)regs->modulo[channel]);
        if (channel != BLITREF_D) {
            add_word(test, channel_data_register(channel), regs->data[channel]);
        }
    }
    if ((test->chipset != BLITREF_OCS)) {
        const uint16_t bltsizv = snapshot->values[BLITREF_BLTSIZV / 2];
        add_word(test, BLITREF_BLTSIZV, bltsizv != 0 ? bltsizv : (uint16_t)regs->rows);
    }
}

static void add_display(const Snapshot *snapshot, Case *test)
{
    const uint16_t end = BLITREF_SPRPOS(BLITREF_SPRITES);
    for (uint16_t reg = BLITREF_DIWSTRT; reg < end; reg += 2) {
        const uint16_t *value = &snapshot->values[reg / 2];
        if (register_is_pointer(reg)) {
            add_long(test, reg, (uint32_t)value[0] << WORD_BITS | value[1]);
            reg += 2;
        } else if (reg != BLITREF_DMACON) {
            add_word(test, reg, *value);
        }
    }
    add_word(test, BLITREF_DMACON, BLITTER_DMA & ~snapshot->dmacon);
    const uint16_t others = snapshot->dmacon & (BLITREF_DMACON_BITS ^ BLITTER_DMA);
    add_word(test, BLITREF_DMACON, others != 0 ? BLITREF_SETCLR | others : 0);
}

void snapshot_add_to(const Snapshot *snapshot, Case *test)
{
    if (snapshot->contention.kind == STATEMENT_CONTENTION) {
        case_add(test, snapshot->contention);
    }
    add_ram(&snapshot->ram, test);
    add_blitter(snapshot, test);
    add_display(snapshot, test);
}
