#include "demo/stage.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "util/memory.h"

enum {
    /* The RAM below stays zero: it is the empty list of every sprite that is not used. */
    FIRST_ADDRESS = 0x400,
    WORD_PIXELS = 16,
};

void stage_open(Stage *stage, const DemoOptions *options, const BlitrefChip *chip, const bool *stop,
                Text *problem)
{
    *stage = (Stage){
        .options = options,
        .random = {options->seed},
        .energy = STAGE_FULL_ENERGY,
        .stop = stop,
        .problem = problem,
        .free_address = FIRST_ADDRESS,
    };
    stage->chip = meter_attach(&stage->meter, chip);
}

void stage_close(Stage *stage)
{
    for (size_t i = 0; i < stage->owned_count; i++) {
        free(stage->owned[i]);
    }
    free(stage->owned);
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
    stage->owned = memory_reserve(stage->owned, &stage->owned_capacity, stage->owned_count + 1,
                                  sizeof *stage->owned);
    return stage->owned[stage->owned_count++] = memory_allocate(bytes, 1);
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
    uint16_t *words = memory_allocate(count, sizeof *words);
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
    free(words);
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

void stage_fail(Stage *stage, const char *format, ...)
{
    if (!stage_running(stage)) {
        return;
    }
    stage->failed = true;
    text_printf(stage->problem, "in frame %" PRIu32 ", ", stage->frame);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(stage->problem, format, arguments);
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

void stage_report(const Stage *stage, Text *report)
{
    const Cost *total = &stage->meter.total;
    text_printf(report, "%" PRIu32 " frames, %" PRIu64 " blits, %" PRIu64 " blitter cycles\n",
                stage->frame, total->blits, total->cycles);
    text_printf(report, "score %" PRIu32 ", energy lost %" PRIu64 "\n\n", stage->score,
                stage->energy_lost);
    text_printf(report, "%-30s %-7s %9s %9s\n", "Checked pixel by pixel", "By", "Hits", "Misses");
    for (size_t i = 0; i < stage->question_count; i++) {
        const Question *question = &stage->questions[i];
        text_printf(report, "%-30s %-7s %9" PRIu64 " %9" PRIu64 "\n", question->text,
                    question->answered_by, question->hits, question->misses);
    }
}
