/* A snapshot stands in for the start of a case with the RAM and registers that it leaves. Hidden
 * latches, time and the copper's writes are lost, so the result is only a candidate to try. */
#include "stimulus/search.h"

#include <string.h>

enum {
    SECTIONS = 16,
    GAP_WORDS = 48, /* so many zeros end a poke */
};

typedef struct {
    size_t played; /* statements */
    BlitrefRam ram;
    BlitrefBlitter blitter;
    uint16_t values[REGISTER_WORDS]; /* as last written; DMACON as it stands */
    Statement contention;
} Snapshot;

static void snapshot_reset(Snapshot *snapshot, const Case *test)
{
    memset(snapshot->values, 0, sizeof snapshot->values);
    snapshot->values[BLITREF_DMACON / 2] = BLITTER_DMA;
    blitref_blitter_reset(&snapshot->blitter, test->chipset != BLITREF_OCS);
}

static void snapshot_start(Snapshot *snapshot, const Case *test)
{
    const uint32_t bytes = case_ram_bytes(test);
    *snapshot = (Snapshot){.ram = {g_malloc0(bytes), bytes}};
    snapshot_reset(snapshot, test);
}

static void snapshot_finish_blit(Snapshot *snapshot)
{
    if ((snapshot->values[BLITREF_DMACON / 2] & BLITTER_DMA) == BLITTER_DMA) {
        blitref_blitter_finish(&snapshot->blitter, &snapshot->ram);
    }
}

static void snapshot_write(Snapshot *snapshot, WordWrite write)
{
    uint16_t *value = &snapshot->values[write.reg % REGISTER_SPACE / 2];
    *value = write.reg == BLITREF_DMACON ? blitref_set_clear(*value, write.value) : write.value;
    if (write.reg == BLITREF_CLXCON) {
        snapshot->values[BLITREF_CLXCON2 / 2] = 0;
    }
    blitref_blitter_write(&snapshot->blitter, write.reg, write.value);
    snapshot_finish_blit(snapshot);
}

static void snapshot_advance(Snapshot *snapshot, const Case *test, size_t end)
{
    for (; snapshot->played < end; snapshot->played++) {
        const Statement *statement = &test->statements[snapshot->played];
        WordWrite writes[2];
        const size_t count = statement_all_writes(test, statement, writes);
        for (size_t i = 0; i < count; i++) {
            snapshot_write(snapshot, writes[i]);
        }
        if (statement_stores(statement)) {
            uint32_t noise = statement->memory.value;
            for (uint32_t i = 0; i < statement->memory.count; i++) {
                *blitref_ram_word(&snapshot->ram, statement->memory.address + 2 * i) =
                    statement_stored_word(test, statement, i, &noise);
            }
        } else if (statement_has_raw(statement, RAW_STORE)) {
            *blitref_ram_word(&snapshot->ram, statement->cycles.target) =
                test->words[statement->cycles.data];
        } else if (statement->kind == STATEMENT_CONTENTION) {
            snapshot->contention = *statement;
        } else if (statement->kind == STATEMENT_RESET) {
            snapshot_reset(snapshot, test);
        }
    }
}

static void poke_ram(Case *test, const BlitrefRam *ram)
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

/* What to write to each register: the blitter's have moved on, and some must not be written. */
static void snapshot_values(const Snapshot *snapshot, uint16_t values[REGISTER_WORDS])
{
    const BlitrefBlitterRegs *regs = &snapshot->blitter.regs;
    memcpy(values, snapshot->values, sizeof snapshot->values);
    values[BLITREF_BLTCON0 / 2] = regs->bltcon0;
    values[BLITREF_BLTCON1 / 2] = regs->bltcon1;
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        uint16_t *pointer = &values[blitref_pointer_register(channel) / 2];
        pointer[0] = (uint16_t)(regs->pointer[channel] >> WORD_BITS);
        pointer[1] = (uint16_t)regs->pointer[channel];
        if (channel != BLITREF_D) {
            values[blitref_data_register(channel) / 2] = regs->data[channel];
        }
    }
    if (values[BLITREF_BLTSIZV / 2] == 0) {
        values[BLITREF_BLTSIZV / 2] = (uint16_t)regs->rows;
    }
    values[BLITREF_BLTSIZE / 2] = values[BLITREF_BLTSIZH / 2] = values[BLITREF_BLTCON0L / 2] = 0;
    values[BLITREF_COPJMP1 / 2] = values[BLITREF_COPJMP2 / 2] = values[BLITREF_DMACON / 2] = 0;
}

/* Starts a candidate with pokes and writes that lead from reset to the snapshot. */
static void begin_from_snapshot(Search *search, const Snapshot *snapshot)
{
    Case *test = search_begin(search, 0);
    if (snapshot->contention.kind == STATEMENT_CONTENTION) {
        case_add(test, snapshot->contention);
    }
    poke_ram(test, &snapshot->ram);
    uint16_t values[REGISTER_WORDS];
    snapshot_values(snapshot, values);
    for (uint16_t reg = 0; reg < (uint16_t)REGISTER_SPACE; reg += 2) {
        const uint16_t *value = &values[reg / 2];
        if (register_is_pointer(reg) && (value[0] | value[1]) != 0) {
            case_write_long(test, reg, (uint32_t)value[0] << WORD_BITS | value[1]);
            reg += 2;
        } else if (*value != 0 && register_name(reg) != NULL &&
                   (reg != BLITREF_BLTSIZV || test->chipset != BLITREF_OCS)) {
            case_write(test, reg, *value);
        }
    }
    const uint16_t dmacon = snapshot->values[BLITREF_DMACON / 2];
    if ((dmacon & BLITTER_DMA) != BLITTER_DMA) {
        case_write(test, BLITREF_DMACON, BLITTER_DMA & ~dmacon);
    }
    if ((dmacon & ~BLITTER_DMA) != 0) {
        case_write(test, BLITREF_DMACON, BLITREF_SETCLR | (dmacon & (uint16_t)~BLITTER_DMA));
    }
}

bool rewrite_as_snapshot(Search *search, size_t index)
{
    const Case *best = &search->best;
    const Statement *statement = &best->statements[index];
    const bool ends = statement->kind == STATEMENT_WAIT && index + 1 < best->count;
    if (!ends && statement->kind != STATEMENT_FRAME && statement->kind != STATEMENT_BEAM &&
        !statement_writes_size(best, statement)) {
        return false;
    }
    Snapshot snapshot;
    snapshot_start(&snapshot, best);
    snapshot_advance(&snapshot, best, index + ends);
    begin_from_snapshot(search, &snapshot);
    g_free(snapshot.ram.words);
    return search_try_with_rest(search, index + ends);
}

/* Raw cycles have no `wait`, but a program reads a result before it goes on. */
static bool ends_section(const Statement *statement)
{
    return statement->kind == STATEMENT_WAIT || statement->kind == STATEMENT_FRAME ||
           statement_has_raw(statement, RAW_READ);
}

/* The end of the first blit or frame from `index` on, with the reads that follow it. */
static size_t section_end(const Case *test, size_t index)
{
    while (index < test->count && !ends_section(&test->statements[index++])) {
    }
    while (index < test->count && (statement_is_observation(&test->statements[index]) ||
                                   ends_section(&test->statements[index]))) {
        index++;
    }
    return MIN(index, test->count);
}

bool rewrite_as_one_section(Search *search)
{
    const size_t count = search->best.count;
    Snapshot snapshot;
    snapshot_start(&snapshot, &search->best);
    bool found = false;
    for (size_t first = 0, end; first < count && !found && !search_timed_out(search); first = end) {
        end = section_end(&search->best, first + count / SECTIONS);
        snapshot_advance(&snapshot, &search->best, first);
        begin_from_snapshot(search, &snapshot);
        search_keep(search, first, end);
        found = search->candidate.count < count && search_try(search);
    }
    g_free(snapshot.ram.words);
    return found;
}
