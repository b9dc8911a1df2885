/* A chain of blits in time: how each follows the last, and what happens to it while it runs.
 *
 * Little here knows which rules are unsettled. Each blit is tried on the forecast, and is taken
 * back if the model raises a doubt that the case does not tolerate. */
#include "stimulus/builder.h"

enum {
    MAX_AIMED_CYCLES = 300, /* the end of a longer blit is not aimed at */
    MAX_TAKEN_PERCENT = 95,
    OTHER_DMACON_BITS = 0x7fff & ~(BLITTER_DMA | BLITREF_BPLEN | BLITREF_COPEN | BLITREF_SPREN),
    LIVE_PERCENT = 40,
    LIVE_TRIES = 12,
    LIVE_REWRITE_PERCENT = 12,
    OVERWRITTEN_WORDS = 48,
    /* The least lengths of marathons. Each overflows a counter of a likely width. */
    MARATHON_CYCLES = 70000,
    MARATHON_BLIT_COUNT = 300,
    MARATHON_WORD_COUNT = 270000,
    MARATHON_WAITS = 6, /* the blits of a case that each get a long stall, pause or idle time */
};

/* What is asked of one blit of the chain. */
typedef struct {
    bool plain;           /* only stores and writes to the blitter */
    bool back_to_back;    /* its set-up begins as the blit before it ends, without a `wait` */
    bool live;            /* it is written to while it runs */
    uint32_t least_words; /* as in a Blit */
    bool long_line;
    const Shape *shape;
    Marathon marathon;
    uint32_t length; /* of the marathon */
} Request;

/* ---- The bus ---- */

static void pause_blitter(Builder *b)
{
    const uint16_t bits = any_bits(b, BLITTER_DMA);
    add_write(b, BLITREF_DMACON, bits != 0 ? bits : BLITREF_BLTEN);
}

static void resume_blitter(Builder *b)
{
    uint16_t bits = BLITTER_DMA;
    if (chance(b, 25)) {
        /* Either bit alone is not enough, unless the other was never cleared. */
        const uint16_t first = chance(b, 50) ? BLITREF_DMAEN : BLITREF_BLTEN;
        add_write(b, BLITREF_DMACON, BLITREF_SETCLR | first);
        bits ^= first;
    }
    add_write(b, BLITREF_DMACON, BLITREF_SETCLR | bits);
}

/* A write that the blitter must ignore. */
static void add_decoy(Builder *b, uint16_t near)
{
    if (chance(b, 10)) {
        add_write(b, BLITREF_DMACON, any_bits(b, BLITREF_SETCLR | OTHER_DMACON_BITS));
        return;
    }
    const uint16_t reg = has_feature(b, FEATURE_ECS) && !has_ecs(b) && chance(b, 15)
                             ? (uint16_t)(BLITREF_BLTCON0L + 2 * below(b, 3))
                             : pick_foreign_register(b, near);
    add_write(b, reg, any_word(b));
}

static void read_status(Builder *b)
{
    const BlitrefBlitter *blitter = blitter_of(b);
    const bool bzero_defined = blitref_blitter_idle(blitter)
                                   ? blitter->regs.rows > 0 || b->options->unsettled
                                   : b->options->in_step && b->forecast.initialised;
    add_show(b, bzero_defined && chance(b, 60) ? STATEMENT_BZERO : STATEMENT_BBUSY);
}

static void idle_and_poll(Builder *b, uint32_t cycles)
{
    add_idle(b, cycles);
    if (chance(b, 30)) {
        read_status(b);
    }
}

/* Others take every cycle for a while. */
static void add_stall(Builder *b, uint32_t cycles)
{
    const ContentionKind kind = b->forecast.contention;
    const uint32_t percent = b->forecast.percent;
    add_contention(b, CONTENTION_RANDOM, 100);
    idle_and_poll(b, cycles);
    add_contention(b, kind, percent);
}

static void add_pause(Builder *b, uint32_t cycles)
{
    pause_blitter(b);
    idle_and_poll(b, cycles);
    resume_blitter(b);
}

/* Lets the blit run to any of its cycles, and most often to one of its first or its last. */
static void idle_into_blit(Builder *b)
{
    if (chance(b, 20)) {
        add_idle(b, below(b, 4));
        return;
    }
    const int32_t busy = (int32_t)forecast_busy_cycles(b->forecast, MAX_AIMED_CYCLES);
    const int32_t cycles = chance(b, 25) ? busy + between(b, -5, 2) : between(b, 0, busy);
    add_idle(b, (uint32_t)MAX(cycles, 0));
}

static void disturb_blit(Builder *b)
{
    idle_into_blit(b);
    if (chance(b, 20)) {
        add_decoy(b, BLITREF_BLTSIZE);
    } else if (chance(b, 40)) {
        add_stall(b, pick_long_tailed(b, 16));
    } else {
        add_pause(b, chance(b, 50) ? below(b, 5) : pick_long_tailed(b, 16));
    }
}

/* ---- Writes ---- */

static void add_small_size(Builder *b)
{
    const uint32_t rows = up_to(b, 4);
    add_write(b, BLITREF_BLTSIZE, blitref_bltsize(rows, up_to(b, 4)));
}

static uint16_t any_blitter_register(Builder *b)
{
    uint16_t reg;
    do {
        reg = BLITREF_BLTCON0 | any_bits(b, BLITREF_BLTCON0 - 2);
    } while (!blitref_is_blitter_register(reg, true));
    return reg;
}

static bool is_size_or_ecs(uint16_t reg)
{
    return reg >= BLITREF_BLTSIZE && reg <= BLITREF_BLTSIZH;
}

/* Writes that the set-up may or may not undo. */
static void add_stray_writes(Builder *b)
{
    while (chance(b, 15)) {
        const uint16_t reg = any_blitter_register(b);
        if (!is_size_or_ecs(reg)) {
            add_write(b, reg, pick_word(b));
        }
    }
    /* BLTBDAT is shifted as it is written, with bits of the word before it coming in. */
    for (uint32_t loads = chance(b, 10) ? up_to(b, 2) : 0; loads > 0; loads--) {
        if (chance(b, 70)) {
            add_write(b, BLITREF_BLTCON1, any_word(b));
        }
        add_write(b, BLITREF_BLTBDAT, pick_word(b));
    }
}

/* Flips one bit, or many, of a running blit's BLTCON0 or BLTCON1. */
static void change_control(Builder *b, uint16_t reg)
{
    const BlitrefBlitterRegs *regs = &blitter_of(b)->regs;
    const bool first = reg == BLITREF_BLTCON0;
    uint16_t flipped = (uint16_t)(chance(b, 50) ? any_word(b) : 1U << below(b, WORD_BITS));
    if (first && chance(b, 60)) {
        flipped = chance(b, 50) ? flipped & (uint16_t)~CHANNEL_FIELD
                                : blitref_use_bit(below(b, BLITREF_CHANNELS));
    }
    flipped = added_chance(b, LIVE_REWRITE_PERCENT) ? 0 : flipped;
    const uint16_t bltcon0 = regs->bltcon0 ^ (first ? flipped : 0);
    const uint16_t bltcon1 = regs->bltcon1 ^ (first ? 0 : flipped & (uint16_t)~BLITREF_LINE);
    if (blit_controls_allowed(b, bltcon0, bltcon1)) {
        add_write(b, reg, first ? bltcon0 : bltcon1);
    }
}

/* Turning fill off under D alone is the one settled way to freeze a blit. */
static bool freeze_fill(Builder *b)
{
    const BlitrefBlitterRegs *regs = &blitter_of(b)->regs;
    const uint16_t unfilled = regs->bltcon1 & (uint16_t)~FILL_FIELD;
    const bool freezes = (regs->bltcon0 & CHANNEL_FIELD) == BLITREF_USED &&
                         unfilled != regs->bltcon1 && added_chance(b, 20) &&
                         blit_controls_allowed(b, regs->bltcon0, unfilled);
    if (freezes) {
        add_write(b, BLITREF_BLTCON1, unfilled);
    }
    return freezes;
}

static void add_live_write(Builder *b)
{
    if (freeze_fill(b)) {
        return;
    }
    const uint16_t reg =
        chance(b, 20) ? (uint16_t)(BLITREF_BLTCON0 + 2 * below(b, 2)) : any_blitter_register(b);
    if (reg == BLITREF_BLTCON0 || reg == BLITREF_BLTCON1) {
        change_control(b, reg);
    } else if (!is_size_or_ecs(reg)) {
        add_write(b, reg, pick_rewrite(b, reg, pick_word(b), LIVE_REWRITE_PERCENT));
    } else if (reg == BLITREF_BLTSIZE || !has_feature(b, FEATURE_ECS)) {
        add_small_size(b);
    } else if (reg == BLITREF_BLTCON0L) {
        add_write(b, reg, pick_rewrite(b, reg, any_word(b), LIVE_REWRITE_PERCENT));
    } else if (reg == BLITREF_BLTSIZV || b->forecast.latched_rows <= BLITREF_OCS_MAX_WORDS) {
        add_write(b, reg, (uint16_t)up_to(b, 4));
    }
}

static void add_live_writes(Builder *b)
{
    do {
        idle_into_blit(b);
        const bool paused = b->contended && chance(b, 15);
        if (paused) {
            pause_blitter(b);
        }
        do {
            add_live_write(b);
        } while (chance(b, 25));
        if (paused) {
            resume_blitter(b);
        }
    } while (chance(b, 35));

    Forecast end = b->forecast;
    forecast_wait(&end);
    if (blitref_blitter_stuck(&end.chips.blitter)) {
        idle_and_poll(b, pick_long_tailed(b, 16));
        add_small_size(b);
    }
}

static void add_setup(Builder *b, const Blit *blit, uint32_t first, uint32_t end, bool decoys)
{
    for (const SetupWrite *write = &blit->setup[first]; write < &blit->setup[end]; write++) {
        if (write->is_long) {
            add_long_write(b, write->reg, write->value);
        } else {
            add_write(b, write->reg, (uint16_t)write->value);
        }
        if (decoys && chance(b, 5)) {
            add_decoy(b, write->reg);
        }
    }
}

static void add_size(Builder *b, const Blit *blit, bool decoys)
{
    if (!blit->by_bltsizh) {
        add_write(b, BLITREF_BLTSIZE, blitref_bltsize(blit->rows, blit->words));
        return;
    }
    /* The bits above each field are to be ignored. */
    const uint32_t above = blit->shape == NULL && chance(b, 25) ? any_word(b) : 0;
    if (blit->rows != b->forecast.latched_rows || !b->forecast.initialised || blit->shape != NULL ||
        added_chance(b, 25)) {
        add_write(b, BLITREF_BLTSIZV,
                  (uint16_t)(above * BLITREF_ECS_MAX_ROWS + blit->rows % BLITREF_ECS_MAX_ROWS));
        if (decoys && chance(b, 10)) {
            add_decoy(b, BLITREF_BLTSIZV);
        }
    }
    add_write(b, BLITREF_BLTSIZH,
              (uint16_t)(above * BLITREF_ECS_MAX_WORDS + blit->words % BLITREF_ECS_MAX_WORDS));
}

/* ---- Ways to start a blit ---- */

/* Registers are not latched: with DMA off, what is written after the size still counts. */
static void start_while_paused(Builder *b, const Blit *blit)
{
    const uint32_t before_size = pick_index(b, blit->setup_count + 1);
    add_setup(b, blit, 0, before_size, true);
    pause_blitter(b);
    if (chance(b, 15)) {
        add_small_size(b); /* never runs */
    }
    add_size(b, blit, true);
    add_setup(b, blit, before_size, blit->setup_count, true);
    if (has_ecs(b) && chance(b, 15)) {
        add_write(b, BLITREF_BLTSIZV, (uint16_t)up_to(b, 8)); /* for the next */
    }
    blit_add_data(b, blit);
    idle_and_poll(b, chance(b, 20) ? pick_long_tailed(b, 16) : 0);
    resume_blitter(b);
}

/* As a program does that polls BBUSY, or that knows how long its blits take. The last D is still
 * owed for some of the set-up, and for most of it if the blitter gets no cycle meanwhile. */
static void start_back_to_back(Builder *b, const Blit *blit)
{
    const Forecast before = b->forecast;
    const int32_t busy = (int32_t)forecast_busy_cycles(before, MAX_AIMED_CYCLES);
    uint32_t held = 0; /* writes */
    if (b->contended && chance(b, 45)) {
        add_idle(b, (uint32_t)MAX(busy - 2, 0));
        add_contention(b, CONTENTION_RANDOM, 100);
        add_idle(b, (uint32_t)between(b, 2, 4));
        held = pick_index(b, blit->setup_count + 1);
        add_setup(b, blit, 0, held, false);
        add_contention(b, before.contention, before.percent);
    } else if (chance(b, 35)) {
        const int32_t early = between(b, 0, 4);
        add_idle(b, (uint32_t)MAX(busy - early, 0));
        for (int32_t polls = 0; polls <= early && blitter_of(b)->busy; polls++) {
            add_show(b, STATEMENT_BBUSY);
        }
    } else {
        const int32_t cycles = busy + between(b, -1, 4);
        add_idle(b, (uint32_t)MAX(cycles, 0));
    }
    add_setup(b, blit, held, blit->setup_count, false);
    blit_add_data(b, blit);
    add_size(b, blit, false);
}

static void finish_blit(Builder *b, uint32_t idle)
{
    if (blitter_of(b)->regs.rows > 0) {
        add_wait(b);
    }
    add_idle(b, idle > 0 || !chance(b, 5) ? idle : pick_long_tailed(b, 32));
    if (idle > 0 || chance(b, 15)) {
        read_status(b);
    }
}

static void start_after_wait(Builder *b, const Request *request, Blit *blit)
{
    const uint32_t idle = request->marathon == MARATHON_IDLE ? request->length : 0;
    const bool idles_after_setup = chance(b, 50);
    finish_blit(b, idles_after_setup ? 0 : idle);
    if (!b->forecast.exact && b->forecast.contention == CONTENTION_RANDOM) {
        add_contention(b, CONTENTION_RANDOM, b->forecast.percent); /* a known seed again */
    }
    add_stray_writes(b);
    blit_choose(b, blit);
    if (b->contended && request->marathon == MARATHON_NONE && chance(b, 20)) {
        start_while_paused(b, blit);
        return;
    }
    add_setup(b, blit, 0, blit->setup_count, true);
    blit_add_data(b, blit);
    if (idle > 0 && idles_after_setup) {
        idle_and_poll(b, idle);
    } else if (chance(b, 8)) {
        idle_and_poll(
            b, chance(b, 70) ? 0 : pick_long_tailed(b, 32)); /* registers and BZERO must last */
    }
    add_size(b, blit, true);
}

/* Stalls or pauses the blit for long: with its last D owed, anywhere, or in its start-up. */
static void add_long_stall(Builder *b, const Request *request)
{
    if (chance(b, 30)) {
        const uint32_t busy = forecast_busy_cycles(b->forecast, MAX_AIMED_CYCLES);
        add_idle(b, busy - MIN(busy, 2));
    } else if (chance(b, 75)) {
        idle_into_blit(b);
    }
    (request->marathon == MARATHON_STALL ? add_stall : add_pause)(b, request->length);
}

static void try_blit(Builder *b, const Request *request)
{
    Blit blit = {.no_line = request->live && !(b->tolerated & BLITREF_DOUBTS_OPEN),
                 .least_words = request->least_words,
                 .long_line = request->long_line,
                 .shape = request->shape};
    if (request->least_words == 0 && b->forecast.initialised && chance(b, 65)) {
        blit.keep_percent =
            request->back_to_back && chance(b, 25) ? 100 : (uint32_t)between(b, 15, 90);
    }

    if (request->plain) {
        blit_choose(b, &blit);
        add_setup(b, &blit, 0, blit.setup_count, false);
        blit_add_data(b, &blit);
        add_size(b, &blit, false);
    } else if (request->back_to_back && b->forecast.exact && blitter_of(b)->busy) {
        blit_choose(b, &blit);
        start_back_to_back(b, &blit);
    } else {
        start_after_wait(b, request, &blit);
    }
    b->forecast.initialised = true;

    if (request->marathon == MARATHON_STALL || request->marathon == MARATHON_PAUSE) {
        add_long_stall(b, request);
    } else if (request->live && b->forecast.exact) {
        add_live_writes(b);
    }
    while (!request->plain && b->contended && chance(b, 30)) {
        disturb_blit(b);
    }
    if (!request->plain && chance(b, 6)) {
        idle_into_blit(b);
        read_status(b);
    }
}

static bool is_acceptable(const Builder *b)
{
    Forecast end = b->forecast;
    forecast_wait(&end);
    const BlitrefBlitter *blitter = &end.chips.blitter;
    /* The first edition knew no settled way to lose a token. */
    const bool lost = b->options->first_edition && (blitter->effects & BLITREF_EFFECT_TOKEN_LOST);
    const uint32_t doubts = blitter->doubts | (lost ? BLITREF_DOUBT_TOKENS : 0);
    return (doubts & ~b->tolerated) == 0 && !blitref_blitter_stuck(blitter) &&
           (may_be_live(b) || !(blitter->effects & BLITREF_EFFECT_LIVE)) && !end.stored_in_guard;
}

/* Leaves the blit running. */
static void add_blit(Builder *b, Request request)
{
    const Forecast forecast = b->forecast;
    const size_t statements = b->test->count, words = b->test->word_count;
    for (uint32_t tries = 1;; tries++) {
        try_blit(b, &request);
        if (is_acceptable(b)) {
            return;
        }
        b->forecast = forecast;
        b->test->count = statements;
        b->test->word_count = words;
        if (tries == LIVE_TRIES) {
            request.back_to_back = request.live = false;
        }
    }
}

void chain_add_plain_blit(Builder *b)
{
    add_blit(b, (Request){.plain = true});
}

void chain_add_shape(Builder *b, const Shape *shape)
{
    add_blit(b, (Request){.least_words = shape->rows * shape->words,
                          .long_line = shape->line_bits != 0,
                          .shape = shape});
    finish_blit(b, 0);
}

/* ---- The chain ---- */

static void choose_bus(Builder *b, bool live)
{
    if (!b->contended || chance(b, 30)) {
        return;
    }
    if (live || chance(b, 82)) {
        add_contention(b, CONTENTION_RANDOM, up_to(b, chance(b, 85) ? 60 : MAX_TAKEN_PERCENT));
        return;
    }
    scene_add_at_top(b);
    add_contention(b, CONTENTION_DISPLAY, 0);
    add_idle(b, up_to(b, BLITREF_CYCLES_PER_LINE / 2));
}

static void reset_again(Builder *b)
{
    /* Of a core with its own timing, a blit that is cut off cannot be compared. */
    if (chance(b, b->options->in_step ? 60 : 15)) {
        idle_into_blit(b);
    } else {
        finish_blit(b, 0);
    }
    add_reset(b);
    if (chance(b, 30)) {
        idle_and_poll(b, pick_long_tailed(b, 8)); /* a blit that was cut off must stay so */
    }
}

/* Blits of one word or dot, each of which goes on where the last ended. */
static void repeat_blit(Builder *b, uint32_t count)
{
    const bool line = blitter_of(b)->regs.bltcon1 & BLITREF_LINE;
    for (; count > 0; count--) {
        add_wait(b);
        add_write(b, BLITREF_BLTSIZE, blitref_bltsize(1, line ? LINE_WORDS : 1));
    }
}

static void add_marathon(Builder *b, Marathon marathon, uint32_t scale)
{
    if (b->contended) {
        add_contention(b, CONTENTION_RANDOM, up_to(b, 30));
    }
    if (marathon == MARATHON_WORDS) {
        const uint32_t rows = has_ecs(b) ? BLITREF_ECS_MAX_ROWS : BLITREF_OCS_MAX_ROWS;
        if (b->contended || b->options->first_edition) { /* on a free bus, the sweep has these */
            add_blit(b,
                     (Request){.least_words = rows - pick_index(b, rows / 2), .long_line = true});
        }
        add_blit(b, (Request){.least_words = MARATHON_WORD_COUNT * MIN(scale, 4)});
    } else if (marathon == MARATHON_BLITS) {
        add_blit(b, (Request){.least_words = 1});
        repeat_blit(b, MARATHON_CYCLES / 16 * scale);
        for (uint32_t i = 0; i < MARATHON_BLIT_COUNT; i++) {
            add_blit(b, (Request){0});
        }
    } else {
        for (uint32_t i = 0; i < MARATHON_WAITS; i++) {
            const uint32_t length = MARATHON_CYCLES * (i == 1 || i == 2 ? scale : 1);
            add_blit(b, (Request){.marathon = marathon, .length = length});
        }
    }
}

static void add_chain(Builder *b)
{
    const bool live = may_be_live(b) && chance(b, LIVE_PERCENT);
    const bool back_to_back = b->options->in_step && chance(b, live ? 60 : 10);
    const uint32_t count = one_in(b, 300) ? pick_long_tailed(b, 2) + 6
                                          : up_to(b, chance(b, 85) ? 2 : 6) + back_to_back;
    const uint32_t reset_percent = count >= 8 ? 0 : chance(b, 2) ? 70 : 3;
    choose_bus(b, live);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && chance(b, reset_percent)) {
            reset_again(b);
            choose_bus(b, live);
        }
        Request request = {.back_to_back = back_to_back && chance(b, 80)};
        request.live = live && chance(b, back_to_back ? 35 : 90);
        add_blit(b, request);
    }
}

/* Writes every mask, pointer, modulo and data register during a blit, and perhaps the size. The
 * results may depend on the core's timing, or on no known rule, but the blit must still keep the
 * rules of the bus, and end. */
static void add_overwritten_blit(Builder *b)
{
    add_blit(
        b, (Request){.least_words = OVERWRITTEN_WORDS, .long_line = chance(b, 35), .plain = true});
    add_idle(b, up_to(b, OVERWRITTEN_WORDS / 2));
    for (uint32_t reg = BLITREF_BLTAFWM; reg <= BLITREF_BLTADAT; reg += 2) {
        if (blitref_is_blitter_register(reg, true) && !is_size_or_ecs((uint16_t)reg)) {
            add_write(b, (uint16_t)reg, pick_word(b));
        }
    }
    if (!(blitter_of(b)->regs.bltcon1 & BLITREF_LINE) && chance(b, 50)) {
        add_small_size(b);
    }
}

/* The first write of a program that polls BBUSY comes before the last D. If it does not bear on
 * that D, it is the one write during a blit that any core must get right, whatever its timing. */
static void add_polled_blit(Builder *b)
{
    chain_add_plain_blit(b);
    const uint32_t busy = forecast_busy_cycles(b->forecast, MAX_AIMED_CYCLES);
    const uint16_t reg = any_blitter_register(b);
    const uint16_t value = pick_word(b);
    if (busy < MAX_AIMED_CYCLES && !is_size_or_ecs(reg) &&
        !register_bears_on_last_d(&blitter_of(b)->regs, reg, value)) {
        add_idle(b, busy + 1);
        add_write(b, reg, value);
    }
}

void chain_add(Builder *b, Marathon marathon, uint32_t scale)
{
    if (b->test->chipset == BLITREF_AGA) {
        /* The width of other DMA is nothing to the blitter. */
        add_write(b, BLITREF_FMODE, any_bits(b, BLITREF_FMODE_PLANES | BLITREF_FMODE_SPRITES));
    }
    if (marathon != MARATHON_NONE) {
        add_marathon(b, marathon, scale);
    } else if (has_feature(b, FEATURE_LIVE) && one_in(b, 300)) {
        add_overwritten_blit(b);
    } else if (has_feature(b, FEATURE_LIVE) && !b->options->in_step && one_in(b, 15)) {
        add_polled_blit(b);
    } else {
        add_chain(b);
    }
    finish_blit(b, 0);
}
