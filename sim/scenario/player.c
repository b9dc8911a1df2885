/* Turns statements, and the calls of a BlitrefChip, into the calls of a Host. */
#include "scenario/host.h"

#include <glib.h>

enum {
    BLOCK = 1024, /* of words or cycles, handed over in one call */
};

static void store_words(Host *host, const Case *test, const Statement *statement)
{
    const uint32_t count = statement->memory.count;
    if (statement->kind == STATEMENT_POKE) {
        host->poke(host, statement->memory.address, &test->words[statement->memory.payload], count);
        return;
    }
    uint16_t words[BLOCK];
    uint32_t noise = statement->memory.value;
    for (uint32_t done = 0; done < count; done += BLOCK) {
        const uint32_t length = MIN(count - done, BLOCK);
        for (uint32_t i = 0; i < length; i++) {
            words[i] = statement_stored_word(test, statement, done + i, &noise);
        }
        host->poke(host, (statement->memory.address + 2 * done) % host->ram_bytes, words, length);
    }
}

static void write_register(Host *host, const Statement *statement)
{
    WordWrite writes[2];
    const size_t count = statement_word_writes(statement, writes);
    for (size_t i = 0; i < count; i++) {
        host->write(host, writes[i].reg, writes[i].value);
    }
}

/* Gives the last cycle of a `cycles` statement its access. */
static void add_access(RawCycle *cycle, const Case *test, const Statement *statement)
{
    cycle->flags |= statement->cycles.flags;
    if ((cycle->flags & RAW_STORE) != 0) {
        cycle->address = statement->cycles.target;
    } else {
        cycle->reg = (uint16_t)statement->cycles.target;
    }
    for (uint32_t i = 0; (cycle->flags & (RAW_WRITE | RAW_STORE)) != 0 && i < 4; i++) {
        cycle->data = cycle->data << 16 | test->words[statement->cycles.data + i];
    }
}

static void spell_cycles(Host *host, const Case *test, const Statement *statement)
{
    const char *pattern = &test->strings[statement->cycles.pattern];
    RawCycle cycles[BLOCK];
    for (size_t i = 0; pattern[i] != '\0'; i++) {
        RawCycle *cycle = &cycles[i % BLOCK];
        *cycle = (RawCycle){.flags = pattern[i] == '.' ? RAW_TAKEN : 0};
        if ((statement->cycles.flags & RAW_BEAM) != 0) {
            const uint32_t position = statement_beam_position(statement, i);
            cycle->flags |= RAW_BEAM;
            cycle->beam_line = (uint16_t)(position / BLITREF_CYCLES_PER_LINE);
            cycle->beam_cycle = (uint8_t)(position % BLITREF_CYCLES_PER_LINE);
        }
        const bool is_last = pattern[i + 1] == '\0';
        if (is_last) {
            add_access(cycle, test, statement);
        }
        if (is_last || i % BLOCK == BLOCK - 1) {
            host->cycles(host, cycles, i % BLOCK + 1);
        }
    }
}

static void play_statement(Host *host, const Case *test, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_POKE:
    case STATEMENT_FILL:
    case STATEMENT_NOISE:
        store_words(host, test, statement);
        break;
    case STATEMENT_WRITE:
        write_register(host, statement);
        break;
    case STATEMENT_WAIT:
        host->wait(host);
        break;
    case STATEMENT_IDLE:
        host->idle(host, statement->scalar);
        break;
    case STATEMENT_FRAME:
        host->frame(host, statement->scalar);
        break;
    case STATEMENT_BEAM:
        host->beam(host, statement->beam.line, statement->beam.cycle);
        break;
    case STATEMENT_CONTENTION:
        host->contention(host, statement->contention.kind, statement->contention.percent,
                         statement->contention.seed);
        break;
    case STATEMENT_RESET:
        host->reset(host);
        break;
    case STATEMENT_CYCLES:
        spell_cycles(host, test, statement);
        break;
    default:
        host->observe(host, test, statement);
        break;
    }
}

void host_play(Host *host, const Case *test)
{
    for (size_t i = 0; i < test->count && !host->halted; i++) {
        host->begin_statement(host, test->statements[i].line);
        play_statement(host, test, &test->statements[i]);
    }
}

static Host *begun(void *context)
{
    Host *host = context;
    host->begin_statement(host, 0);
    return host;
}

static void chip_write(void *context, uint16_t reg, uint16_t value)
{
    Host *host = begun(context);
    host->write(host, reg, value);
}

static uint16_t chip_read(void *context, uint16_t reg)
{
    Host *host = begun(context);
    return host->read(host, reg);
}

static void chip_wait(void *context)
{
    Host *host = begun(context);
    host->wait(host);
}

static void chip_frame(void *context)
{
    Host *host = begun(context);
    host->frame(host, 0);
}

static void chip_poke(void *context, uint32_t address, const uint16_t *words, uint32_t count)
{
    Host *host = begun(context);
    host->poke(host, address, words, count);
}

static void chip_peek(void *context, uint32_t address, uint16_t *words, uint32_t count)
{
    Host *host = context;
    host->peek(host, address, words, count);
}

BlitrefChip host_chip(Host *host)
{
    return (BlitrefChip){host,      host->ram_bytes, chip_write, chip_read,
                         chip_wait, chip_frame,      chip_poke,  chip_peek};
}
