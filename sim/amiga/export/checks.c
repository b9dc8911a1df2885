/* Makes the operations that look at the machine, and finds the model's answer to each. */
#include "amiga/export/exporter.h"

#include "scenario/writer.h"

static void save(const Exporter *exporter, Statement statement)
{
    if (exporter->scenario != NULL) {
        writer_append_statement(exporter->scenario, exporter->request->test, &statement);
    }
}

void save_statement(Exporter *exporter)
{
    Run *run = &exporter->run;
    if (run->statement != NULL && !run->is_saved) {
        Statement statement = *run->statement;
        if (statement.kind == STATEMENT_FRAME) {
            statement.scalar = 0; /* the player does not poll, but reads once at the end */
        }
        save(exporter, statement);
        run->is_saved = true;
    }
}

bool blit_in_doubt(Exporter *exporter)
{
    const uint32_t harmless = BLITREF_DOUBTS_ACCESSES | BLITREF_DOUBTS_BZERO;
    exporter->run.blit_in_doubt |= (exporter->dry_run->chips.blitter.doubts & ~harmless) != 0;
    return exporter->run.blit_in_doubt;
}

static void note_answer(Run *run, uint32_t value)
{
    const uint16_t words[] = {(uint16_t)(value >> 16), (uint16_t)value};
    run->answers = words_crc(run->answers, words, 2);
}

typedef struct {
    Operation operation;
    const Statement *statement; /* NULL for a check that the exporter adds */
    uint32_t address, count;    /* of memory */
} Observation;

static void put_value(GByteArray *code, Operation operation, uint32_t value)
{
    if (operation < OP_CLXDAT) {
        put_number(code, value);
    } else {
        put_bytes(code, value, operation == OP_CRC ? 4 : 2);
    }
}

static uint32_t expected_value(const Case *test, const Statement *statement, uint32_t i)
{
    return statement->kind == STATEMENT_MEM   ? test->words[statement->memory.payload + i]
           : statement->kind == STATEMENT_CRC ? statement->memory.value
                                              : statement->scalar;
}

static void save_check(Exporter *exporter, Observation observation, uint32_t value)
{
    static const uint8_t kinds[] = {
        [OP_BZERO] = STATEMENT_BZERO,   [OP_BBUSY] = STATEMENT_BBUSY,
        [OP_INTREQ] = STATEMENT_INTREQ, [OP_CLXDAT] = STATEMENT_CLXDAT,
        [OP_CRC] = STATEMENT_CRC,
    };
    const uint8_t kind = kinds[observation.operation];
    exporter->run.is_saved |= observation.statement != NULL;
    save(exporter,
         kind == STATEMENT_CRC
             ? (Statement){kind, .memory = {observation.address, observation.count, {value}}}
             : (Statement){kind, .scalar = value});
}

/* `values` are the model's: one, or a word each for OP_MEM. */
static void put_observation(Exporter *exporter, Observation observation, const uint32_t *values,
                            uint32_t doubt)
{
    const Case *test = exporter->request->test;
    const Statement *statement = observation.statement;
    Run *run = &exporter->run;
    const uint32_t count = observation.operation == OP_MEM ? observation.count : 1;
    const bool is_given = statement != NULL && !statement->show;
    const bool shows = !is_given && !exporter->request->add_checks;

    for (uint32_t i = 0; i < count; i++) {
        note_answer(run, values[i]);
        /* A doubt about the model does not excuse a value that the model does not give. */
        if (is_given && expected_value(test, statement, i) != values[i]) {
            doubt = 0;
            if (run->exported.unmet_line == 0) {
                run->exported.unmet_line = statement->line;
            }
        }
    }
    run->observes = true;
    if (!is_given && !shows) {
        save_check(exporter, observation, values[0]);
    }
    if (shows) {
        put_byte(exporter->code, OP_SHOW);
    } else {
        run->exported.checks++;
        note_answer(run, doubt);
        put_doubt(exporter, doubt);
    }
    put_byte(exporter->code, observation.operation);
    put_number(exporter->code, statement != NULL ? statement->line - test->line : 0);
    if (observation.operation >= OP_MEM) {
        put_block(exporter->code, observation.address, observation.count);
    }
    for (uint32_t i = 0; i < count && !shows; i++) {
        put_value(exporter->code, observation.operation,
                  is_given ? expected_value(test, statement, i) : values[i]);
    }
}

static void observe_memory(Exporter *exporter, Observation observation)
{
    uint16_t *words = g_new(uint16_t, observation.count + 1);
    uint32_t *values = g_new(uint32_t, observation.count + 1);
    exporter->host.peek(&exporter->host, observation.address, words, observation.count);
    for (uint32_t i = 0; i < observation.count; i++) {
        values[i] = words[i];
    }
    if (observation.operation == OP_CRC) {
        values[0] = words_crc(0, words, observation.count);
    }
    put_observation(exporter, observation, values, blit_in_doubt(exporter) ? UINT32_MAX : 0);
    g_free(words);
    g_free(values);
}

static void observe_flag(Exporter *exporter, Operation operation, const Statement *statement)
{
    const DryRun *dry_run = exporter->dry_run;
    const BlitrefBlitter *blitter = &dry_run->chips.blitter;
    const uint32_t value = operation == OP_BZERO ? blitref_blitter_zero(blitter)
                           : operation == OP_BBUSY
                               ? blitter->busy
                               : (dry_run->chips.intreq & BLITREF_INTREQ_BLIT) != 0;
    /* On an A1000, BBUSY rises only with the blit's first slot. */
    const bool has_no_slot_yet =
        blitter->stage == BLITREF_STAGE_START_1 || blitter->stage == BLITREF_STAGE_START_2;
    const bool doubt = blit_in_doubt(exporter) ||
                       (operation == OP_BZERO && blitter->bzero_in_doubt) ||
                       (operation == OP_BBUSY && has_no_slot_yet);
    put_observation(exporter, (Observation){operation, statement, 0, 0}, &value, doubt);
}

void check_clxdat(Exporter *exporter, const Statement *statement)
{
    BlitrefPixels *pixels = &exporter->dry_run->chips.pixels;
    const BlitrefLineHits hits = blitref_pixels_hits(pixels);
    const uint32_t value = blitref_pixels_read(pixels);
    take_display(exporter);
    exporter->run.hits_unread = false;
    if (exporter->run.pixels_between_frames ||
        (statement == NULL && !exporter->request->add_checks)) {
        exporter->run.exported.dropped[OMIT_UNTIMED_READ] += statement != NULL;
        put_byte(exporter->code, OP_DISCARD);
    } else {
        put_observation(exporter, (Observation){OP_CLXDAT, statement, 0, 0}, &value,
                        blitref_doubtful_bits(&hits));
    }
}

/* A page more on each side shows a blit that goes too far. */
void check_drawing(Exporter *exporter)
{
    DryRun *dry_run = exporter->dry_run;
    for (uint32_t first = 0, end = 0;
         exporter->request->add_checks && dry_run_next_run(dry_run, PAGE_DRAWN, &first, &end);) {
        for (uint32_t page = first; page < end; page++) {
            dry_run->pages[page] &= (uint8_t)~PAGE_DRAWN;
        }
        const uint32_t from = first > 0 ? first - 1 : 0;
        const uint32_t to = MIN(end + 1, exporter->host.ram_bytes / PAGE_BYTES);
        if (from < to) {
            observe_memory(
                exporter, (Observation){OP_CRC, NULL, from * PAGE_BYTES, (to - from) * PAGE_WORDS});
        }
    }
}

void check_hits(Exporter *exporter)
{
    if (exporter->request->add_checks && exporter->run.hits_unread) {
        check_clxdat(exporter, NULL);
    }
}

void check_blit(Exporter *exporter)
{
    if (exporter->request->add_checks) {
        save_statement(exporter);
        if (exporter->run.statement->kind != STATEMENT_WAIT) {
            save(exporter, (Statement){.kind = STATEMENT_WAIT});
        }
        observe_flag(exporter, OP_BZERO, NULL);
        check_drawing(exporter);
    }
}

void check_statement(Exporter *exporter, Operation operation, const Statement *statement)
{
    if (operation == OP_CLXDAT) {
        check_clxdat(exporter, statement);
    } else if (operation < OP_MEM) {
        observe_flag(exporter, operation, statement);
    } else if (statement->memory.count != 0 ||
               (operation == OP_CRC && !statement->show && statement->memory.value != 0)) {
        /* To look at no words is no check, unless it must fail. */
        const bool is_added = statement->show && exporter->request->add_checks;
        observe_memory(exporter, (Observation){is_added ? OP_CRC : operation, statement,
                                               statement->memory.address, statement->memory.count});
    }
}
