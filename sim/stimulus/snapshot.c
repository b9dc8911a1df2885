/* A snapshot stands in for the start of a case with the RAM and registers that it leaves. Hidden
 * latches, time and the copper's writes are lost, so the result is only a candidate to try. */
#include "stimulus/search.h"

#include <blitref/chips.h>

enum {
    SECTIONS = 16,
    GAP_WORDS = 48, /* so many zeros end a poke */
};

typedef struct {
    size_t played; /* statements */
    BlitrefChips chips;
    Statement contention;
} Snapshot;

static void snapshot_start(Snapshot *snapshot, const Case *test)
{
    const uint32_t bytes = case_ram_bytes(test);
    *snapshot = (Snapshot){0};
    blitref_chips_reset(&snapshot->chips, (BlitrefRam){g_malloc0(bytes), bytes}, test->chipset);
}

/* A blit is over as soon as it has DMA. */
static void snapshot_write(BlitrefChips *chips, WordWrite write)
{
    blitref_chips_tick(
        chips,
        &(BlitrefRequest){.takes = true, .writes = true, .reg = write.reg, .value = write.value});
    if ((chips->dmacon & BLITTER_DMA) == BLITTER_DMA) {
        blitref_blitter_finish(&chips->blitter, &chips->ram);
    }
}

static void snapshot_advance(Snapshot *snapshot, const Case *test, size_t end)
{
    BlitrefChips *chips = &snapshot->chips;
    for (; snapshot->played < end; snapshot->played++) {
        const Statement *statement = &test->statements[snapshot->played];
        WordWrite writes[2];
        const size_t count = statement_all_writes(test, statement, writes);
        for (size_t i = 0; i < count; i++) {
            snapshot_write(chips, writes[i]);
        }
        if (statement_stores(statement)) {
            uint32_t noise = statement->memory.value;
            for (uint32_t i = 0; i < statement->memory.count; i++) {
                *blitref_ram_word(&chips->ram, statement->memory.address + 2 * i) =
                    statement_stored_word(test, statement, i, &noise);
            }
        } else if (statement_has_raw(statement, RAW_STORE)) {
            *blitref_ram_word(&chips->ram, statement->cycles.target) =
                test->words[statement->cycles.data];
        } else if (statement->kind == STATEMENT_CONTENTION) {
            snapshot->contention = *statement;
        } else if (statement->kind == STATEMENT_RESET) {
            blitref_chips_reset(chips, chips->ram, test->chipset);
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

/* Adds a write that changes something, and joins the halves of a pointer. */
static void restore_word(Case *test, uint16_t held[REGISTER_WORDS], uint16_t reg, uint16_t value)
{
    if (value == held[reg / 2]) {
        return;
    }
    held[reg / 2] = value;
    if (register_is_pointer(reg)) {
        case_write_long(test, reg, (uint32_t)value << WORD_BITS);
    } else if (!register_is_pointer(reg - 2)) {
        case_write(test, reg, value);
    } else if (held[reg / 2 - 1] != 0) {
        test->statements[test->count - 1].write.value |= value;
    } else {
        case_write_long(test, reg - 2, value);
    }
}

static void restore_registers(Case *test, const BlitrefChips *chips)
{
    uint16_t held[REGISTER_WORDS] = {0};
    BlitrefWrite writes[BLITREF_MAX_STATE_WRITES];
    const size_t count = blitref_blitter_state_writes(&chips->blitter, writes);
    for (size_t i = 0; i < count; i++) {
        restore_word(test, held, writes[i].reg, writes[i].value);
    }
    for (uint16_t reg = BLITREF_COPCON; reg < (uint16_t)REGISTER_SPACE; reg += 2) {
        if (register_name(reg) != NULL && !blitref_is_blitter_register(reg, true) &&
            reg != BLITREF_COPJMP1 && reg != BLITREF_COPJMP2 && reg != BLITREF_DMACON) {
            restore_word(test, held, reg, blitref_beam_peek(&chips->beam, reg));
        }
    }
    const uint16_t dmacon = chips->dmacon;
    if ((dmacon & BLITTER_DMA) != BLITTER_DMA) {
        case_write(test, BLITREF_DMACON, BLITTER_DMA & ~dmacon);
    }
    if ((dmacon & ~BLITTER_DMA) != 0) {
        case_write(test, BLITREF_DMACON, BLITREF_SETCLR | (dmacon & (uint16_t)~BLITTER_DMA));
    }
}

/* Starts a candidate with pokes and writes that lead from reset to the snapshot. */
static void begin_from_snapshot(Search *search, const Snapshot *snapshot)
{
    Case *test = search_begin(search, 0);
    if (snapshot->contention.kind == STATEMENT_CONTENTION) {
        case_add(test, snapshot->contention);
    }
    poke_ram(test, &snapshot->chips.ram);
    restore_registers(test, &snapshot->chips);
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
    g_free(snapshot.chips.ram.words);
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
    for (size_t first = 0, end; first < count && !found && !search_is_spent(search); first = end) {
        end = section_end(&search->best, first + count / SECTIONS);
        snapshot_advance(&snapshot, &search->best, first);
        begin_from_snapshot(search, &snapshot);
        search_keep(search, first, end);
        found = search->candidate.count < count && search_try(search);
    }
    g_free(snapshot.chips.ram.words);
    return found;
}
