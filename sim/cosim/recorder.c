#include "cosim/recorder.h"

#include <stdlib.h>

#include <blitref/regs.h>

#include "util/memory.h"
#include "cosim/observation.h"
#include "scenario/writer.h"

enum {
    FLUSH_STATEMENTS = 4096,
};

static void flush(Recorder *recorder)
{
    Case *test = recorder->test;
    Text text = {0};
    for (size_t i = 0; i < test->count; i++) {
        writer_append_statement(&text, test, &test->statements[i]);
    }
    fputs(text_string(&text), recorder->file);
    text_free(&text);
    case_start(test, test->name, test->ecs);
}

/* Returns the case that the call's statement goes to. */
static Case *next_step(Recorder *recorder)
{
    if (recorder->file != NULL && recorder->test->count >= FLUSH_STATEMENTS) {
        flush(recorder);
    }
    recorder->full = recorder->full || --recorder->steps == 0;
    return recorder->test;
}

static void write_register(void *context, uint16_t reg, uint16_t value)
{
    Recorder *recorder = context;
    recorder->inner.write(recorder->inner.context, reg, value);
    case_write(next_step(recorder), reg, value);
}

static uint16_t read_register(void *context, uint16_t reg)
{
    Recorder *recorder = context;
    const uint16_t value = recorder->inner.read(recorder->inner.context, reg);
    if (reg == BLITREF_CLXDAT) {
        case_add_scalar(next_step(recorder), STATEMENT_CLXDAT, value);
    } else {
        case_add_scalar(next_step(recorder), STATEMENT_BZERO, (value & BLITREF_BZERO) != 0);
    }
    return value;
}

static void wait_for_blitter(void *context)
{
    Recorder *recorder = context;
    recorder->inner.wait(recorder->inner.context);
    case_add_scalar(next_step(recorder), STATEMENT_WAIT, 0);
}

static void show_frame(void *context)
{
    Recorder *recorder = context;
    recorder->inner.frame(recorder->inner.context);
    case_add_scalar(next_step(recorder), STATEMENT_FRAME, 0);
}

static void poke(void *context, uint32_t address, const uint16_t *words, uint32_t count)
{
    Recorder *recorder = context;
    recorder->inner.poke(recorder->inner.context, address, words, count);
    case_poke(next_step(recorder), address, words, count);
}

static void peek(void *context, uint32_t address, uint16_t *words, uint32_t count)
{
    Recorder *recorder = context;
    recorder->inner.peek(recorder->inner.context, address, words, count);
}

void recorder_finish(Recorder *recorder)
{
    const uint32_t count = recorder->inner.ram_bytes / 2;
    uint16_t *words = memory_allocate(count, sizeof *words);
    wait_for_blitter(recorder);
    peek(recorder, 0, words, count);
    case_add(recorder->test,
             (Statement){.kind = STATEMENT_CRC,
                         .memory = {.count = count, .value = observation_crc(0, words, count)}});
    free(words);
    flush(recorder);
}

BlitrefChip recorder_chip(Recorder *recorder)
{
    return (BlitrefChip){recorder,
                         recorder->inner.ram_bytes,
                         write_register,
                         read_register,
                         wait_for_blitter,
                         show_frame,
                         poke,
                         peek};
}
