/* Turns the calls of a Host back into statements. */
#include "scenario/host.h"
#include "scenario/writer.h"

enum {
    FLUSH_STATEMENTS = 4096,
};

static void flush(Recorder *recorder)
{
    Case *test = recorder->test;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < test->count; i++) {
        writer_append_statement(text, test, &test->statements[i]);
    }
    fputs(text->str, recorder->file);
    test->count = test->word_count = test->string_length = 0;
}

/* The host to pass a call on to, or NULL once the recorder has halted. */
static Host *inner_of(Host *host)
{
    return host->halted ? NULL : ((Recorder *)host)->inner;
}

static Case *case_of(Host *host)
{
    return ((Recorder *)host)->test;
}

static void end_call(Recorder *recorder)
{
    recorder->host.halted = recorder->inner->halted;
    if (recorder->file != NULL && recorder->test->count >= FLUSH_STATEMENTS) {
        flush(recorder);
    }
}

static void add(Host *host, Statement statement)
{
    Recorder *recorder = (Recorder *)host;
    statement.line = recorder->line;
    case_add(recorder->test, statement);
    end_call(recorder);
}

static void begin_statement(Host *host, uint32_t line)
{
    Recorder *recorder = (Recorder *)host;
    host->halted |= recorder->steps == 0;
    if (!host->halted) {
        recorder->steps--;
        recorder->line = line;
        recorder->inner->begin_statement(recorder->inner, line);
    }
}

static void record_write(Host *host, uint16_t reg, uint16_t value)
{
    Host *inner = inner_of(host);
    if (inner != NULL) {
        inner->write(inner, reg, value);
        add(host, (Statement){.kind = STATEMENT_WRITE, .write = {reg, false, value}});
    }
}

static uint16_t record_read(Host *host, uint16_t reg)
{
    Host *inner = inner_of(host);
    if (inner == NULL) {
        return 0;
    }
    const uint16_t value = inner->read(inner, reg);
    add(host, reg == BLITREF_CLXDAT
                  ? (Statement){.kind = STATEMENT_CLXDAT, .scalar = value}
                  : (Statement){.kind = STATEMENT_BZERO, .scalar = (value & BLITREF_BZERO) != 0});
    return value;
}

static void record_idle(Host *host, uint32_t cycles)
{
    Host *inner = inner_of(host);
    if (inner != NULL) {
        inner->idle(inner, cycles);
        add(host, (Statement){.kind = STATEMENT_IDLE, .scalar = cycles});
    }
}

static void record_wait(Host *host)
{
    Host *inner = inner_of(host);
    if (inner != NULL) {
        inner->wait(inner);
        add(host, (Statement){.kind = STATEMENT_WAIT});
    }
}

static void record_beam(Host *host, uint32_t line, uint32_t cycle)
{
    Host *inner = inner_of(host);
    if (inner != NULL) {
        inner->beam(inner, line, cycle);
        add(host, (Statement){.kind = STATEMENT_BEAM, .beam = {line, cycle}});
    }
}

static void record_frame(Host *host, uint32_t poll_interval)
{
    Host *inner = inner_of(host);
    if (inner != NULL) {
        inner->frame(inner, poll_interval);
        add(host, (Statement){.kind = STATEMENT_FRAME, .scalar = poll_interval});
    }
}

static void record_contention(Host *host, ContentionKind kind, uint32_t percent, uint32_t seed)
{
    Host *inner = inner_of(host);
    if (inner != NULL) {
        inner->contention(inner, kind, percent, seed);
        add(host, (Statement){.kind = STATEMENT_CONTENTION, .contention = {kind, percent, seed}});
    }
}

static void record_reset(Host *host)
{
    Host *inner = inner_of(host);
    if (inner != NULL) {
        inner->reset(inner);
        add(host, (Statement){.kind = STATEMENT_RESET});
    }
}

static void record_cycles(Host *host, const RawCycle *cycles, size_t count)
{
    Recorder *recorder = (Recorder *)host;
    Host *inner = inner_of(host);
    if (inner != NULL) {
        inner->cycles(inner, cycles, count);
        for (size_t i = 0; i < count; i++) {
            RawCycle cycle = cycles[i];
            cycle.line = recorder->line = cycle.line != 0 ? cycle.line : recorder->line;
            case_add_cycles(recorder->test, &cycle, 1);
        }
        end_call(recorder);
    }
}

static void record_poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    Host *inner = inner_of(host);
    if (inner != NULL && count > 0) {
        inner->poke(inner, address, words, count);
        const uint32_t payload = case_store_words(case_of(host), words, count);
        add(host, (Statement){.kind = STATEMENT_POKE,
                              .memory = {.address = address % host->ram_bytes & ~1U,
                                         .count = count,
                                         .payload = payload}});
    }
}

static void pass_peek(Host *host, uint32_t address, uint16_t *words, uint32_t count)
{
    Host *inner = ((Recorder *)host)->inner;
    inner->peek(inner, address, words, count);
}

static void record_observation(Host *host, const Case *test, const Statement *statement)
{
    Host *inner = inner_of(host);
    if (inner == NULL) {
        return;
    }
    inner->observe(inner, test, statement);
    Statement copy = *statement;
    const StatementKind kind = statement->kind;
    if (kind == STATEMENT_PICTURE || kind == STATEMENT_SCREENSHOT) {
        copy.picture.name = case_store_string(case_of(host), &test->strings[copy.picture.name]);
    } else if (!copy.show && kind == STATEMENT_MEM) {
        copy.memory.payload =
            case_store_words(case_of(host), &test->words[copy.memory.payload], copy.memory.count);
    } else if (!copy.show &&
               (kind == STATEMENT_SLOTS || kind == STATEMENT_TRACE || kind == STATEMENT_IRQ)) {
        copy.scalar = case_store_string(case_of(host), &test->strings[copy.scalar]);
    }
    add(host, copy);
}

Host *recorder_start(Recorder *recorder, Host *inner, Case *test)
{
    *recorder = (Recorder){
        .host =
            {
                .ram_bytes = inner->ram_bytes,
                .halted = inner->halted,
                .begin_statement = begin_statement,
                .write = record_write,
                .read = record_read,
                .idle = record_idle,
                .wait = record_wait,
                .beam = record_beam,
                .frame = record_frame,
                .contention = record_contention,
                .reset = record_reset,
                .cycles = record_cycles,
                .poke = record_poke,
                .peek = pass_peek,
                .observe = record_observation,
            },
        .inner = inner,
        .test = test,
        .steps = UINT64_MAX,
    };
    return &recorder->host;
}

void recorder_finish(Recorder *recorder)
{
    Host *host = &recorder->host;
    record_wait(host);
    if (!host->halted) {
        const uint32_t count = host->ram_bytes / 2;
        g_autofree uint16_t *words = g_new(uint16_t, count);
        pass_peek(host, 0, words, count);
        add(host, (Statement){.kind = STATEMENT_CRC,
                              .memory = {.count = count, .value = words_crc(0, words, count)}});
    }
    if (recorder->file != NULL) {
        flush(recorder);
    }
}
