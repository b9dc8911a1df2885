/* The golden model must meet an `expect`, and the scoreboard holds the DUT to the model. Where it
 * does not, as at a lower level or under a waiver, it is enough that one of the two meets it. */
#include "tb/expect.h"

#include <string.h>

#include "scenario/writer.h"

enum {
    QUOTED_LETTERS = 48,
};

void expect_ask_for_logs(const Case *test, EnvSetup *setup)
{
    for (size_t i = 0; i < test->count; i++) {
        const StatementKind kind = test->statements[i].kind;
        setup->sums_bus |= kind == STATEMENT_BUS;
        setup->logs |= kind >= STATEMENT_SLOTS && kind <= STATEMENT_IRQ;
    }
}

static AspectSet aspects_of(StatementKind kind, bool in_burst)
{
    const AspectSet timing = in_burst ? TIMING_ASPECTS : 0;
    switch (kind) {
    case STATEMENT_BZERO:
        return ASPECT(BZERO) | timing;
    case STATEMENT_MEM:
    case STATEMENT_CRC:
        return ASPECT(MEMORY) | timing;
    case STATEMENT_BUS:
        return ASPECT(ACCESSES) | ASPECT(WORDS) | timing;
    case STATEMENT_BBUSY:
        return ASPECT(BBUSY);
    case STATEMENT_SLOTS:
        return ASPECT(TIMES);
    case STATEMENT_TIMING:
        return ASPECT(TIMES) | ASPECT(BBUSY);
    case STATEMENT_INTREQ: /* it is the model's, and stands for the DUT's by their interrupts */
        return ASPECT(IRQ);
    default:
        return ASPECT(TIMES) | ASPECT(IRQ);
    }
}

static uint8_t unit_of(const Statement *statement)
{
    return statement->kind == STATEMENT_CLXDAT ? UNIT_COLLISION : UNIT_BLITTER;
}

/* Whether the DUT has anything to show. */
static bool has_unit(const Devices *devices, const Statement *statement)
{
    return (devices->setup->policy.compared_units & unit_of(statement)) &&
           !devices->board.device_gone;
}

/* Whether the scoreboard fails a DUT that shows anything else here than the golden model. */
static bool is_held(const Observation *observation)
{
    const Scoreboard *board = &observation->devices->board;
    const Policy *policy = board->policy;
    const StatementKind kind = observation->mark->observation.statement.kind;
    if (kind == STATEMENT_CLXDAT) {
        return observation->read_fully_compared;
    }
    const AspectSet aspects = aspects_of(kind, board->in_burst);
    const bool spans_blits = kind >= STATEMENT_TRACE || policy->equivalence;
    const bool in_doubt = kind == STATEMENT_BZERO && board->in_burst &&
                          !(policy->strict_units & UNIT_BLITTER) &&
                          observation->mark->observation.zero_in_doubt;
    const AspectSet unchecked = result_unchecked(&board->result, policy->level) |
                                ~level_aspects(policy->level) |
                                (spans_blits ? observation->ever_unchecked : 0) |
                                (offsets_any(&policy->offsets) ? TIMING_ASPECTS : 0);
    return !(aspects & unchecked) && !in_doubt;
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
static Statement observe(const Mark *mark, const Lane *lane, Case *holder)
{
    Statement seen = mark->observation.statement;
    const Log *log = &lane->log;
    seen.show = false;
    switch (seen.kind) {
    case STATEMENT_BZERO:
    case STATEMENT_BBUSY:
        seen.scalar = (lane->flags & (seen.kind == STATEMENT_BZERO ? PIN_ZERO : PIN_BUSY)) != 0;
        break;
    case STATEMENT_CLXDAT:
        seen.scalar = lane->clxdat;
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
        seen.scalar = log_crc(log);
        break;
    case STATEMENT_TIMING:
        seen.timing.lead = (uint32_t)log->times.at[STREAM_ACCESS].slots;
        seen.timing.busy = (uint32_t)log->times.at[STREAM_BUSY_FALL].slots;
        break;
    case STATEMENT_INTREQ:
        seen.scalar = mark->observation.intreq;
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

static char *compare_timing(const char *who, const Statement *seen, const Statement *wanted)
{
    return seen->timing.lead == wanted->timing.lead && seen->timing.busy == wanted->timing.busy
               ? NULL
               : g_strdup_printf("timing: %s %u %u, expected %u %u", who, seen->timing.lead,
                                 seen->timing.busy, wanted->timing.lead, wanted->timing.busy);
}

static char *compare_number(const char *who, const char *name, int digits, uint32_t seen,
                            uint32_t wanted)
{
    const char *prefix = digits > 1 ? "$" : "";
    return seen == wanted ? NULL
                          : g_strdup_printf("%s: %s %s%0*x, expected %s%0*x", name, who, prefix,
                                            digits, seen, prefix, digits, wanted);
}

static char *find_miss(const Mark *mark, const Lane *lane, const char *who)
{
    const Statement *wanted = &mark->observation.statement;
    const char *name = observation_names[wanted->kind - STATEMENT_BZERO];
    Case holder = {0};
    const Statement seen = observe(mark, lane, &holder);
    char *miss = NULL;
    if (statement_has_text(wanted)) {
        miss = compare_text(who, name, &holder.strings[seen.scalar], mark->payload);
    } else if (wanted->kind == STATEMENT_MEM) {
        miss = compare_words(who, wanted, holder.words, mark->payload);
    } else if (wanted->kind == STATEMENT_TIMING) {
        miss = compare_timing(who, &seen, wanted);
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

static void check(const Observation *observation)
{
    const Devices *devices = observation->devices;
    const Mark *mark = observation->mark;
    const Policy *policy = &devices->setup->policy;
    Outcome *outcome = devices->outcome;
    const bool shown = has_unit(devices, &mark->observation.statement);
    const bool held = shown && is_held(observation);
    g_autofree char *miss = find_miss(mark, &devices->model, "model");
    g_autofree char *by_dut =
        miss != NULL && shown ? find_miss(mark, &devices->dut, policy->dut_name) : NULL;
    if (miss != NULL && (held || !shown || by_dut != NULL)) {
        const bool of_dut =
            held && by_dut != NULL && !policy->equivalence && outcome->failure.kind == FAILURE_NONE;
        const Failure failure = failure_make((Symptom){.kind = FAILURE_EXPECT}, &outcome->playing,
                                             of_dut ? by_dut : miss);
        outcome_note(outcome, &failure);
    }
    const bool counts =
        held && !policy->equivalence && (policy->units & unit_of(&mark->observation.statement));
    *(counts ? &outcome->tally.expects : &outcome->tally.unchecked_expects) += 1;
}

static void show(const Devices *devices, const Mark *mark, GString *shown)
{
    const Lane *lane =
        has_unit(devices, &mark->observation.statement) ? &devices->dut : &devices->model;
    Case holder = {0};
    const Statement seen = observe(mark, lane, &holder);
    if (statement_has_text(&seen) && strlen(&holder.strings[seen.scalar]) > MAX_SLOTS) {
        g_string_append_printf(shown, "; more than %d characters, too many for `expect %s`\n",
                               MAX_SLOTS, observation_names[seen.kind - STATEMENT_BZERO]);
    } else {
        writer_append_statement(shown, &holder, &seen);
    }
    case_free(&holder);
}

void expect_observe(const Observation *observation)
{
    GString *shown = observation->devices->setup->shown;
    if (!observation->mark->observation.statement.show) {
        check(observation);
    } else if (shown != NULL) {
        show(observation->devices, observation->mark, shown);
    }
}
