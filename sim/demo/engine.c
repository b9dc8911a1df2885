#include "demo/engine.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include <blitref/register_map.h>

enum {
    /* The RAM below stays zero: it is the empty list of every sprite that is not used. */
    FIRST_ADDRESS = 0x400,

    START_CYCLES = 3,
    CLOSING_CYCLES = 2,

    CROWDED = 10, /* pixels: a hit that lasts gets one mark, not a smear */
};

static void count_blit(Engine *engine, uint16_t bltsize)
{
    const uint32_t rows = blitref_size_rows(BLITREF_BLTSIZE, bltsize);
    const uint32_t words = blitref_size_words(BLITREF_BLTSIZE, bltsize);
    const uint16_t use = engine->bltcon0;
    const uint32_t slots =
        2U + (use & BLITREF_USEB ? 1U : 0U) + (use & BLITREF_USEC && use & BLITREF_USED ? 1U : 0U);
    engine->spent.blits++;
    engine->spent.tests += !(use & BLITREF_USED);
    engine->spent.cycles += START_CYCLES + slots * rows * words + CLOSING_CYCLES;
}

static void metered_write(void *context, uint16_t reg, uint16_t value)
{
    Engine *engine = context;
    if (reg == BLITREF_BLTCON0) {
        engine->bltcon0 = value;
    } else if (reg == BLITREF_BLTSIZE) {
        count_blit(engine, value);
    }
    engine->inner->write(engine->inner->context, reg, value);
}

static const BlitrefChip *inner_chip(const void *context)
{
    return ((const Engine *)context)->inner;
}

static uint16_t pass_read(void *context, uint16_t reg)
{
    return inner_chip(context)->read(inner_chip(context)->context, reg);
}

static void pass_wait(void *context)
{
    inner_chip(context)->wait(inner_chip(context)->context);
}

static void pass_frame(void *context)
{
    inner_chip(context)->frame(inner_chip(context)->context);
}

static void pass_poke(void *context, uint32_t address, const uint16_t *words, uint32_t count)
{
    inner_chip(context)->poke(inner_chip(context)->context, address, words, count);
}

static void pass_peek(void *context, uint32_t address, uint16_t *words, uint32_t count)
{
    inner_chip(context)->peek(inner_chip(context)->context, address, words, count);
}

void engine_open(Engine *engine, const DemoOptions *options, const BlitrefChip *chip,
                 const bool *stop, GString *problem)
{
    *engine = (Engine){
        .options = options,
        .chip = {engine, chip->ram_bytes, metered_write, pass_read, pass_wait, pass_frame,
                 pass_poke, pass_peek},
        .inner = chip,
        .random = {options->seed},
        .energy = ENGINE_FULL_ENERGY,
        .stop = stop,
        .problem = problem,
        .free_address = FIRST_ADDRESS,
        .owned = g_ptr_array_new_with_free_func(g_free),
    };
}

void engine_close(Engine *engine)
{
    g_ptr_array_unref(engine->owned);
}

bool engine_running(const Engine *engine)
{
    return !engine->failed && !*engine->stop;
}

void engine_next_frame(Engine *engine)
{
    engine->frame++;
    for (size_t i = 0; i < ENGINE_MARKS; i++) {
        engine->marks[i].frames_left -= engine->marks[i].frames_left > 0;
    }
}

void *engine_allocate(Engine *engine, size_t bytes)
{
    void *memory = g_malloc0(bytes);
    g_ptr_array_add(engine->owned, memory);
    return memory;
}

Canvas engine_canvas(Engine *engine, int32_t width, int32_t height)
{
    return (Canvas){width, height, engine_allocate(engine, (size_t)width * (size_t)height)};
}

uint32_t engine_reserve(Engine *engine, uint32_t bytes)
{
    const uint32_t address = engine->free_address;
    engine->free_address += bytes;
    return address;
}

BlitrefBitmap engine_bitmap(Engine *engine, int32_t width, int32_t height, int32_t depth,
                            BlitrefLayout layout)
{
    BlitrefBitmap bitmap = blitref_bitmap(0, width, height, depth, layout);
    bitmap.address = engine_reserve(engine, blitref_bitmap_bytes(&bitmap));
    return bitmap;
}

void engine_upload(Engine *engine, const BlitrefBitmap *bitmap, const Canvas *art)
{
    const uint32_t count = blitref_bitmap_bytes(bitmap) / sizeof(uint16_t);
    g_autofree uint16_t *words = g_new0(uint16_t, count);
    for (int32_t plane = 0; plane < bitmap->depth; plane++) {
        for (int32_t y = 0; y < art->height; y++) {
            uint16_t *row =
                words + ((uint32_t)plane * bitmap->plane_step + (uint32_t)y * bitmap->row_step) /
                            sizeof *words;
            for (int32_t x = 0; x < art->width; x++) {
                if (canvas_get(art, x, y) >> plane & 1) {
                    row[x / WORD_PIXELS] |= (uint16_t)(0x8000 >> x % WORD_PIXELS);
                }
            }
        }
    }
    engine->chip.poke(engine->chip.context, bitmap->address, words, count);
}

void engine_write(Engine *engine, int32_t reg, int32_t value)
{
    engine->chip.write(engine->chip.context, (uint16_t)reg, (uint16_t)value);
}

void engine_write_pointer(Engine *engine, int32_t reg, uint32_t address)
{
    engine_write(engine, reg, (int32_t)(address >> 16));
    engine_write(engine, reg + 2, (uint16_t)address);
}

void engine_charge(const Engine *engine, Cost before, Cost *account)
{
    account->blits += engine->spent.blits - before.blits;
    account->tests += engine->spent.tests - before.tests;
    account->cycles += engine->spent.cycles - before.cycles;
}

void engine_fail(Engine *engine, const char *format, ...)
{
    if (!engine_running(engine)) {
        return;
    }
    engine->failed = true;
    g_string_append_printf(engine->problem, "in frame %" PRIu32 ", ", engine->frame);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(engine->problem, format, arguments);
    va_end(arguments);
}

void engine_require(Engine *engine, BlitrefStatus status)
{
    if (status != BLITREF_OK) {
        engine_fail(engine, "libblitref refused a call with error %d", (int)status);
    }
}

Question *engine_question(Engine *engine, const char *text, const char *answered_by)
{
    assert(engine->question_count < ENGINE_QUESTIONS);
    Question *question = &engine->questions[engine->question_count++];
    *question = (Question){.text = text, .answered_by = answered_by};
    return question;
}

bool engine_check(Engine *engine, Question *question, bool answer, bool truth)
{
    if (answer != truth) {
        engine_fail(engine, "%s: %s says %s, but pixel by pixel it is a %s", question->text,
                    question->answered_by, answer ? "hit" : "miss", truth ? "hit" : "miss");
    }
    question->hits += answer;
    question->misses += !answer;
    return answer;
}

bool engine_drain(Engine *engine)
{
    engine->energy_lost++;
    if (--engine->energy > 0) {
        return false;
    }
    engine->energy = ENGINE_FULL_ENERGY;
    return true;
}

void engine_mark(Engine *engine, MarkerKind kind, int32_t x, int32_t y)
{
    for (size_t i = 0; i < ENGINE_MARKS; i++) {
        const Marker *mark = &engine->marks[i];
        if (mark->frames_left > 0 && mark->kind == kind && abs(mark->x - x) < CROWDED &&
            abs(mark->y - y) < CROWDED) {
            engine->marks[i] = (Marker){x, y, kind, ENGINE_MARK_FRAMES};
            return;
        }
    }
    engine->marks[engine->marks_made++ % ENGINE_MARKS] = (Marker){x, y, kind, ENGINE_MARK_FRAMES};
}

void engine_report(const Engine *engine, GString *report)
{
    const Cost *total = &engine->spent;
    g_string_append_printf(report,
                           "%" PRIu32 " frames, %" PRIu64 " blits, %" PRIu64 " blitter cycles\n",
                           engine->frame, total->blits, total->cycles);
    g_string_append_printf(report, "score %" PRIu32 ", energy lost %" PRIu64 "\n\n", engine->score,
                           engine->energy_lost);
    g_string_append_printf(report, "%-30s %-7s %9s %9s\n", "Checked pixel by pixel", "By", "Hits",
                           "Misses");
    for (size_t i = 0; i < engine->question_count; i++) {
        const Question *question = &engine->questions[i];
        g_string_append_printf(report, "%-30s %-7s %9" PRIu64 " %9" PRIu64 "\n", question->text,
                               question->answered_by, question->hits, question->misses);
    }
}
