/* What a game stands on: the chip, its memory, the dice, and the record of every answer checked. */
#ifndef DEMO_STAGE_H
#define DEMO_STAGE_H

#include <stddef.h>

#include "demo/canvas.h"
#include "demo/demo.h"
#include "util/random.h"

typedef struct {
    uint64_t blits;
    uint64_t tests;  /* the blits with D off */
    uint64_t cycles; /* on a free bus, from each size write until BZERO is final */
} Cost;

enum {
    WORD_PIXELS = 16,
    WORD_BYTES = 2,

    STAGE_QUESTIONS = 10,
    STAGE_FULL_ENERGY = 160,
    STAGE_MARKS = 32,
    STAGE_MARK_FRAMES = 8,
};

/* One kind of question that a game asks of the chip. */
typedef struct {
    const char *text, *answered_by;
    uint64_t hits, misses;
} Question;

typedef enum {
    MARK_BY_BLITTER,
    MARK_BY_DISPLAY,
    MARK_KINDS,
} MarkKind;

/* A recent hit, on the screen. */
typedef struct {
    int32_t x, y;
    MarkKind kind;
    uint32_t frames_left;
} Mark;

typedef struct {
    const DemoOptions *options;
    BlitrefChip chip; /* passes each call on to `inner`, and adds its blits to `spent` */
    const BlitrefChip *inner;
    uint16_t bltcon0;
    Cost spent;

    Random random;
    uint32_t frame;
    uint32_t score;
    int32_t energy;
    uint64_t energy_lost;

    const bool *stop;
    bool failed;
    GString *problem;

    Question questions[STAGE_QUESTIONS];
    size_t question_count;
    Mark marks[STAGE_MARKS];
    size_t marks_made;

    uint32_t free_address;
    GPtrArray *owned;
} Stage;

/* The stage must stay at this address. */
void stage_open(Stage *stage, const DemoOptions *options, const BlitrefChip *chip, const bool *stop,
                GString *problem);
void stage_close(Stage *stage);

bool stage_running(const Stage *stage);
void stage_next_frame(Stage *stage);

/* Zeroed host memory and chip RAM, which last until the stage closes. */
void *stage_allocate(Stage *stage, size_t bytes);
Canvas stage_canvas(Stage *stage, int32_t width, int32_t height);
uint32_t stage_reserve(Stage *stage, uint32_t bytes);
BlitrefBitmap stage_bitmap(Stage *stage, int32_t width, int32_t height, int32_t depth,
                           BlitrefLayout layout);

/* Pokes a canvas into a bitmap of its size. */
void stage_upload(Stage *stage, const BlitrefBitmap *bitmap, const Canvas *art);

void stage_write(Stage *stage, int32_t reg, int32_t value);
void stage_write_pointer(Stage *stage, int32_t reg, uint32_t address);

/* Adds to `account` what has been spent since `spent` was `before`. */
void stage_charge(const Stage *stage, Cost before, Cost *account);

/* Only the first failure is kept, and none once the stage has been told to stop. */
void stage_fail(Stage *stage, const char *format, ...) G_GNUC_PRINTF(2, 3);
void stage_require(Stage *stage, BlitrefStatus status);

Question *stage_question(Stage *stage, const char *text, const char *answered_by);

/* Counts the chip's answer, and fails the game if it is not the truth. Returns the answer. */
bool stage_check(Stage *stage, Question *question, bool answer, bool truth);

/* Takes a point of energy. Returns true if it was the last: the player then starts afresh. */
bool stage_drain(Stage *stage);

void stage_mark(Stage *stage, MarkKind kind, int32_t x, int32_t y);

void stage_report(const Stage *stage, GString *report);

#endif
