/* An `expect` must be met by the DUT and by the reference. Where the DUT is not held to the
 * reference, as at a lower level or under a waiver, it is enough that one of them meets it. */
#include "tb/expect.h"

#include <string.h>

#include "scenario/writer.h"

enum {
    QUOTED_LETTERS = 48,
};

bool expect_needs_logs(const Case *test)
{
    for (size_t i = 0; i < test->count; i++) {
        const StatementKind kind = test->statements[i].kind;
        if (kind == STATEMENT_BUS || kind == STATEMENT_SLOTS || kind == STATEMENT_TRACE ||
            kind == STATEMENT_IRQ) {
            return true;
        }
    }
    return false;
}

static bool is_text(StatementKind kind)
{
    return kind == STATEMENT_SLOTS || kind == STATEMENT_TRACE || kind == STATEMENT_IRQ;
}

/* Whether the DUT must show just what the reference does, but for its offsets. */
static bool is_held(const Driver *driver, StatementKind kind)
{
    const Policy *policy = &driver->pipeline.harness.setup.policy;
    const Blits *blits = &driver->pipeline.blits;
    const uint32_t waived = driver->pipeline.harness.board.waived | blits->last_waived;
    const bool exact = policy_is_exact(policy);
    const bool settled = !blits->in_burst || exact;
    const bool timed = exact || (policy->level == LEVEL_CYCLES && !blits->in_burst &&
                                 blits->latest.record.stalled_stages == 0);
    if (kind == STATEMENT_CLXDAT) {
        return driver->pipeline.frames.read_was_firm;
    }
    if (!(policy->compared_units & UNIT_BLITTER)) {
        return false;
    }
    switch (kind) {
    case STATEMENT_BZERO:
        return settled && !blits->zero_in_doubt && !blits->zero_differs &&
               !(driver->pipeline.harness.board.waived & ASPECT_BZERO);
    case STATEMENT_MEM:
    case STATEMENT_CRC:
        return settled && !blits->memory_differs &&
               !(driver->pipeline.harness.board.waived & ASPECT_MEMORY);
    case STATEMENT_BBUSY:
        return policy->level == LEVEL_CYCLES && settled &&
               !(driver->pipeline.harness.board.waived & ASPECT_EDGES);
    case STATEMENT_INTREQ: /* it is the model's, and stands for the DUT's by their interrupts */
        return policy->level == LEVEL_CYCLES && settled && !(waived & ASPECT_EDGES);
    case STATEMENT_BUS:
        return policy->level >= LEVEL_ORDER && settled && !(waived & ASPECT_ACCESSES) &&
               (exact || !blits->latest.chained);
    case STATEMENT_SLOTS:
    case STATEMENT_TIMING:
        return timed && !(waived & ASPECT_ACCESSES) && (exact || !blits->latest.chained);
    default:
        return exact && !blits->ever_waived;
    }
}

static uint32_t memory_crc(const BlitrefRam *ram, uint32_t address, uint32_t count)
{
    uint32_t crc = 0;
    while (count > 0) {
        const uint32_t run = MIN(count, (ram->bytes - (address & (ram->bytes - 2))) / 2);
        crc = words_crc(crc, blitref_ram_word(ram, address), run);
        address += 2 * run;
        count -= run;
    }
    return crc;
}

static uint32_t store_text(Case *holder, const GString *text, size_t length)
{
    g_autofree char *part = g_strndup(text->str, length);
    return case_store_string(holder, part);
}

/* The `expect` that a device meets. Its payload goes into `holder`. */
static Statement observe(Driver *driver, const Lane *lane, Statement seen, Case *holder)
{
    const Log *log = &lane->log;
    seen.show = false;
    switch (seen.kind) {
    case STATEMENT_BZERO:
    case STATEMENT_BBUSY:
        seen.scalar = lane_shows(lane, seen.kind == STATEMENT_BZERO ? PIN_ZERO : PIN_BUSY);
        break;
    case STATEMENT_CLXDAT:
        seen.scalar = lane == driver->pipeline.harness.dut ? driver->pipeline.frames.dut_clxdat
                                                           : driver->pipeline.harness.golden.clxdat;
        break;
    case STATEMENT_MEM:
        seen.memory.payload = (uint32_t)holder->word_count;
        for (uint32_t i = 0; i < seen.memory.count; i++) {
            case_store_words(holder, blitref_ram_word(lane->ram, seen.memory.address + 2 * i), 1);
        }
        break;
    case STATEMENT_CRC:
        seen.memory.value = memory_crc(lane->ram, seen.memory.address, seen.memory.count);
        break;
    case STATEMENT_BUS:
        seen.scalar = log->crc;
        break;
    case STATEMENT_TIMING:
        seen.timing.lead = (uint32_t)lane->monitor.first_access.slots;
        seen.timing.busy = (uint32_t)lane->monitor.busy_fall.slots;
        break;
    case STATEMENT_INTREQ:
        seen.scalar = blits_intreq(&driver->pipeline.blits, 0);
        break;
    default:
        seen.scalar = seen.kind == STATEMENT_SLOTS ? store_text(holder, log->slots, log->slots->len)
                      : seen.kind == STATEMENT_IRQ
                          ? store_text(holder, log->irq, log->irq->len)
                          : store_text(holder, log->trace, log->trace_length);
        break;
    }
    return seen;
}

/* Each of these returns NULL, or a message to free. `who` is the device's name. */

static char *compare_words(const char *who, const Statement *statement, const uint16_t *seen,
                           const uint16_t *wanted)
{
    for (uint32_t i = 0; i < statement->memory.count; i++) {
        if (seen[i] != wanted[i]) {
            return g_strdup_printf("mem at $%06x: %s $%04x, expected $%04x",
                                   statement->memory.address + 2 * i, who, seen[i], wanted[i]);
        }
    }
    return NULL;
}

static char *compare_text(const char *who, const char *name, const char *seen, const char *wanted)
{
    size_t same = 0;
    while (seen[same] != '\0' && seen[same] == wanted[same]) {
        same++;
    }
    const size_t from = same < QUOTED_LETTERS ? 0 : same - QUOTED_LETTERS / 2;
    return seen[same] == wanted[same]
               ? NULL
               : g_strdup_printf("%s, from number %zu: %s %.*s, expected %.*s", name, from + 1, who,
                                 QUOTED_LETTERS, *seen != '\0' ? seen + from : "none",
                                 QUOTED_LETTERS, *wanted != '\0' ? wanted + from : "none");
}

static char *compare_timing(const char *who, const Statement *seen, const Statement *wanted,
                            Offsets offsets)
{
    const uint32_t lead = wanted->timing.lead;
    const uint32_t busy = wanted->timing.busy;
    return seen->timing.lead == (lead == 0 ? 0 : lead + (uint32_t)offsets.start) &&
                   seen->timing.busy == (busy == 0 ? 0 : busy + (uint32_t)offsets.busy_fall)
               ? NULL
               : g_strdup_printf("timing: %s %u %u, expected %u %u", who, seen->timing.lead,
                                 seen->timing.busy, lead, busy);
}

static char *compare_number(const char *who, const char *name, int digits, uint32_t seen,
                            uint32_t wanted)
{
    const char *prefix = digits > 1 ? "$" : "";
    return seen == wanted ? NULL
                          : g_strdup_printf("%s: %s %s%0*x, expected %s%0*x", name, who, prefix,
                                            digits, seen, prefix, digits, wanted);
}

static char *find_miss(Driver *driver, const Lane *lane, const Case *test, const Statement *wanted)
{
    const Policy *policy = &driver->pipeline.harness.setup.policy;
    const bool is_dut = lane == driver->pipeline.harness.dut;
    const char *who = is_dut ? policy->dut_name : policy->ref_name;
    const char *name = observation_names[wanted->kind - STATEMENT_BZERO];
    Case holder = {0};
    const Statement seen = observe(driver, lane, *wanted, &holder);
    char *miss = NULL;
    if (is_text(wanted->kind)) {
        miss =
            compare_text(who, name, &holder.strings[seen.scalar], &test->strings[wanted->scalar]);
    } else if (wanted->kind == STATEMENT_MEM) {
        miss = compare_words(who, wanted, holder.words, &test->words[wanted->memory.payload]);
    } else if (wanted->kind == STATEMENT_TIMING) {
        miss = compare_timing(who, &seen, wanted, is_dut ? policy->offsets : (Offsets){0});
    } else if (wanted->kind == STATEMENT_CRC) {
        miss = compare_number(who, name, 8, seen.memory.value, wanted->memory.value);
    } else {
        const int digits = wanted->kind == STATEMENT_BUS      ? 8
                           : wanted->kind == STATEMENT_CLXDAT ? 4
                                                              : 1;
        miss = compare_number(who, name, digits, seen.scalar, wanted->scalar);
    }
    case_free(&holder);
    return miss;
}

static void check(Driver *driver, const Case *test, const Statement *wanted)
{
    Harness *harness = &driver->pipeline.harness;
    const Policy *policy = &harness->setup.policy;
    Tally *tally = &harness->outcome->tally;
    if (policy->equivalence) {
        tally->unchecked_expects++;
        return;
    }
    const uint8_t unit = wanted->kind == STATEMENT_CLXDAT ? UNIT_COLLISION : UNIT_BLITTER;
    const bool held = is_held(driver, wanted->kind);
    const bool shown = policy->compared_units & unit;
    g_autofree char *by_ref = find_miss(driver, harness->ref, test, wanted);
    g_autofree char *by_dut =
        shown ? find_miss(driver, harness->dut, test, wanted) : g_strdup(by_ref);
    if (held ? by_dut != NULL || by_ref != NULL : by_dut != NULL && by_ref != NULL) {
        scoreboard_fail(&harness->board, FAILURE_EXPECT, NULL, "%s",
                        held && by_dut != NULL ? by_dut : by_ref);
    }
    *(held && (policy->units & unit) ? &tally->expects : &tally->unchecked_expects) += 1;
}

static void show(Driver *driver, const Statement *statement, GString *shown)
{
    const Harness *harness = &driver->pipeline.harness;
    const uint8_t unit = statement->kind == STATEMENT_CLXDAT ? UNIT_COLLISION : UNIT_BLITTER;
    const bool has_unit = harness->setup.policy.compared_units & unit;
    Case holder = {0};
    const Statement seen =
        observe(driver, has_unit ? harness->dut : harness->lanes, *statement, &holder);
    if (is_text(seen.kind) && strlen(&holder.strings[seen.scalar]) > MAX_SLOTS) {
        g_string_append_printf(shown, "; more than %d characters, too many for `expect %s`\n",
                               MAX_SLOTS, observation_names[seen.kind - STATEMENT_BZERO]);
    } else {
        writer_append_statement(shown, &holder, &seen);
    }
    case_free(&holder);
}

void expect_observe(Driver *driver, const Case *test, const Statement *statement)
{
    Harness *harness = &driver->pipeline.harness;
    if (statement->kind == STATEMENT_CLXDAT) {
        driver_read_clxdat(driver);
    } else if (statement->kind == STATEMENT_BZERO || statement->kind == STATEMENT_BBUSY) {
        driver_read_dmaconr(driver, statement->kind == STATEMENT_BZERO);
    } else {
        driver_catch_up(driver);
    }
    if (harness_halted(harness)) {
        return;
    }
    if (!statement->show) {
        check(driver, test, statement);
    } else if (harness->setup.shown != NULL) {
        show(driver, statement, harness->setup.shown);
    }
}
