#include "demo/stage.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include <blitref/regs.h>

enum {
    /* The RAM below stays zero: it is the empty list of every sprite that is not used. */
    FIRST_ADDRESS = 0x400,

    START_CYCLES = 3,
    CLOSING_CYCLES = 2,
    MAX_ROWS = 1024,
    MAX_WORDS = 64,
};

static void count_blit(Stage *stage, uint16_t bltsize)
{
    const uint32_t rows = bltsize / MAX_WORDS ? bltsize / MAX_WORDS : MAX_ROWS;
    const uint32_t words = bltsize % MAX_WORDS ? bltsize % MAX_WORDS : MAX_WORDS;
    const uint16_t use = stage->bltcon0;
    const uint32_t slots =
        2U + (use & BLITREF_USEB ? 1U : 0U) + (use & BLITREF_USEC && use & BLITREF_USED ? 1U : 0U);
    stage->spent.blits++;
    stage->spent.tests += !(use & BLITREF_USED);
    stage->spent.cycles += START_CYCLES + slots * rows * words + CLOSING_CYCLES;
}

static void metered_write(void *context, uint16_t reg, uint16_t value)
{
    Stage *stage = context;
    if (reg == BLITREF_BLTCON0) {
        stage->bltcon0 = value;
    } else if (reg == BLITREF_BLTSIZE) {
        count_blit(stage, value);
    }
    stage->inner->write(stage->inner->context, reg, value);
}

static const BlitrefChip *inner_chip(const void *context)
{
    return ((const Stage *)context)->inner;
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

void stage_open(Stage *stage, const DemoOptions *options, const BlitrefChip *chip, const bool *stop,
                GString *problem)
{
    *stage = (Stage){
        .options = options,
        .chip = {stage, chip->ram_bytes, metered_write, pass_read, pass_wait, pass_frame, pass_poke,
                 pass_peek},
        .inner = chip,
        .random = {options->seed},
        .energy = STAGE_FULL_ENERGY,
        .stop = stop,
        .problem = problem,
        .free_address = FIRST_ADDRESS,
        .owned = g_ptr_array_new_with_free_func(g_free),
    };
}

void stage_close(Stage *stage)
{
    g_ptr_array_unref(stage->owned);
}

bool stage_running(const Stage *stage)
{
    return !stage->failed && !*stage->stop;
}

void stage_next_frame(Stage *stage)
{
    stage->frame++;
    for (size_t i = 0; i < STAGE_MARKS; i++) {
        stage->marks[i].frames_left -= stage->marks[i].frames_left > 0;
    }
}

void *stage_allocate(Stage *stage, size_t bytes)
{
    void *memory = g_malloc0(bytes);
    g_ptr_array_add(stage->owned, memory);
    return memory;
}

Canvas stage_canvas(Stage *stage, int32_t width, int32_t height)
{
    return (Canvas){width, height, stage_allocate(stage, (size_t)width * (size_t)height)};
}

uint32_t stage_reserve(Stage *stage, uint32_t bytes)
{
    const uint32_t address = stage->free_address;
    stage->free_address += bytes;
    return address;
}

BlitrefBitmap stage_bitmap(Stage *stage, int32_t width, int32_t height, int32_t depth,
                           BlitrefLayout layout)
{
    BlitrefBitmap bitmap = blitref_bitmap(0, width, height, depth, layout);
    bitmap.address = stage_reserve(stage, blitref_bitmap_bytes(&bitmap));
    return bitmap;
}

void stage_upload(Stage *stage, const BlitrefBitmap *bitmap, const Canvas *art)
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
    stage->chip.poke(stage->chip.context, bitmap->address, words, count);
}

void stage_write(Stage *stage, int32_t reg, int32_t value)
{
    stage->chip.write(stage->chip.context, (uint16_t)reg, (uint16_t)value);
}

void stage_write_pointer(Stage *stage, int32_t reg, uint32_t address)
{
    stage_write(stage, reg, (int32_t)(address >> 16));
    stage_write(stage, reg + 2, (uint16_t)address);
}

void stage_charge(const Stage *stage, Cost before, Cost *account)
{
    account->blits += stage->spent.blits - before.blits;
    account->tests += stage->spent.tests - before.tests;
    account->cycles += stage->spent.cycles - before.cycles;
}

void stage_fail(Stage *stage, const char *format, ...)
{
    if (!stage_running(stage)) {
        return;
    }
    stage->failed = true;
    g_string_append_printf(stage->problem, "in frame %" PRIu32 ", ", stage->frame);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(stage->problem, format, arguments);
    va_end(arguments);
}

void stage_require(Stage *stage, BlitrefStatus status)
{
    if (status != BLITREF_OK) {
        stage_fail(stage, "libblitref refused a call with error %d", (int)status);
    }
}

Question *stage_question(Stage *stage, const char *text, const char *answered_by)
{
    assert(stage->question_count < STAGE_QUESTIONS);
    Question *question = &stage->questions[stage->question_count++];
    *question = (Question){.text = text, .answered_by = answered_by};
    return question;
}

bool stage_check(Stage *stage, Question *question, bool answer, bool truth)
{
    if (answer != truth) {
        stage_fail(stage, "%s: %s says %s, but pixel by pixel it is a %s", question->text,
                   question->answered_by, answer ? "hit" : "miss", truth ? "hit" : "miss");
    }
    question->hits += answer;
    question->misses += !answer;
    return answer;
}

bool stage_drain(Stage *stage)
{
    stage->energy_lost++;
    if (--stage->energy > 0) {
        return false;
    }
    stage->energy = STAGE_FULL_ENERGY;
    return true;
}

void stage_mark(Stage *stage, MarkKind kind, int32_t x, int32_t y)
{
    enum {
        CROWDED = 10
    }; /* pixels: a hit that lasts gets one mark, not a smear */
    for (size_t i = 0; i < STAGE_MARKS; i++) {
        const Mark *mark = &stage->marks[i];
        if (mark->frames_left > 0 && mark->kind == kind && abs(mark->x - x) < CROWDED &&
            abs(mark->y - y) < CROWDED) {
            stage->marks[i] = (Mark){x, y, kind, STAGE_MARK_FRAMES};
            return;
        }
    }
    stage->marks[stage->marks_made++ % STAGE_MARKS] = (Mark){x, y, kind, STAGE_MARK_FRAMES};
}

void stage_report(const Stage *stage, GString *report)
{
    const Cost *total = &stage->spent;
    g_string_append_printf(report,
                           "%" PRIu32 " frames, %" PRIu64 " blits, %" PRIu64 " blitter cycles\n",
                           stage->frame, total->blits, total->cycles);
    g_string_append_printf(report, "score %" PRIu32 ", energy lost %" PRIu64 "\n\n", stage->score,
                           stage->energy_lost);
    g_string_append_printf(report, "%-30s %-7s %9s %9s\n", "Checked pixel by pixel", "By", "Hits",
                           "Misses");
    for (size_t i = 0; i < stage->question_count; i++) {
        const Question *question = &stage->questions[i];
        g_string_append_printf(report, "%-30s %-7s %9" PRIu64 " %9" PRIu64 "\n", question->text,
                               question->answered_by, question->hits, question->misses);
    }
}
