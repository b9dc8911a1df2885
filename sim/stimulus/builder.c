/* Adds statements to a generated case while the forecast follows them, and picks their values. */
#include "stimulus/builder.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ALL_FREE = 7,
    CLXDAT_READ_CYCLES = 2,
    SETTLING_CYCLES = 8, /* longer than any delay on the bus */
    POINTER_BITS = 21,
    SEPARATE_ROWS = 5, /* the most statements spent on one region */
    FREE_WORDS = 96,   /* storing this many costs no more than a statement does */
    WASTE_FACTOR = 6,  /* gaps are stored too, up to this many words for each one that counts */
};

/* ---- The forecast. It spaces statements out by "Timing" in docs/scenario.md. ---- */

/* A forecast is copied, so its chips are told again where their RAM is. */
static BlitrefChips *chips_of(Forecast *forecast)
{
    forecast->chips.ram = (BlitrefRam){&forecast->ram_word, sizeof forecast->ram_word};
    return &forecast->chips;
}

static void tick(Forecast *forecast, const WordWrite *write)
{
    BlitrefChips *chips = chips_of(forecast);
    BlitrefRequest request = {.takes = !(forecast->free & 1)};
    if (write != NULL) {
        request = (BlitrefRequest){
            .takes = true, .writes = true, .reg = write->reg, .value = write->value};
    }
    const bool taken =
        forecast->percent > 0 && noise_draw(&forecast->noise) % 100U < forecast->percent;
    forecast->free = (uint8_t)(forecast->free >> 1 | (taken ? 0 : 4));

    const bool busy = !blitref_blitter_idle(&chips->blitter);
    forecast->busy_history = (uint8_t)(forecast->busy_history << 1 | busy);
    forecast->reset_cycles = (uint8_t)MAX(forecast->reset_cycles - 1, 0);

    const uint32_t d_address = chips->blitter.regs.pointer[BLITREF_D];
    const BlitrefBusCycle cycle = blitref_chips_tick(chips, &request);
    forecast->stored_in_guard |=
        (cycle.blitter.flags & BLITREF_CYCLE_BBUSY) &&
        (d_address - forecast->guarded) % BLITREF_OCS_RAM_BYTES < forecast->guarded_bytes;
}

static bool stands_still(const Forecast *forecast)
{
    return blitref_blitter_idle(&forecast->chips.blitter) || forecast->percent == 100 ||
           (forecast->chips.dmacon & BLITTER_DMA) != BLITTER_DMA;
}

/* Of a long time in which the blitter stands still, only the two ends need the chips. */
static void pass(Forecast *forecast, uint32_t cycles)
{
    for (uint32_t passed = 0; passed < cycles; passed++) {
        if (passed == SETTLING_CYCLES && cycles > 2 * SETTLING_CYCLES && stands_still(forecast)) {
            for (; forecast->percent > 0 && passed < cycles - SETTLING_CYCLES; passed++) {
                noise_draw(&forecast->noise);
            }
            passed = cycles - SETTLING_CYCLES;
        }
        tick(forecast, NULL);
    }
    forecast->notice = NOTICE_CYCLES;
}

static void follow_write(Forecast *forecast, uint16_t reg, uint16_t value)
{
    BlitrefBlitter *blitter = &forecast->chips.blitter;
    pass(forecast, forecast->notice);
    if (!blitref_blitter_idle(blitter) && blitref_starts_blit(reg, true)) {
        blitter->effects |= BLITREF_EFFECT_LIVE; /* as the testbench counts it */
    }
    tick(forecast, &(WordWrite){reg, value});
    forecast->busy_history |= blitref_starts_blit(reg, true);
    tick(forecast, NULL);
    forecast->notice = 0;
    if (reg == BLITREF_BLTSIZE || reg == BLITREF_BLTSIZV) {
        forecast->latched_rows = blitref_size_rows(reg, value);
    }
}

uint32_t forecast_busy_cycles(Forecast forecast, uint32_t limit)
{
    for (uint32_t cycles = 0; cycles < limit; cycles++) {
        tick(&forecast, NULL);
        if (!forecast.chips.blitter.busy) {
            return cycles;
        }
    }
    return limit;
}

void forecast_wait(Forecast *forecast)
{
    /* The free cycles matter only until start-up is over, and the addresses only to a guard. */
    BlitrefChips *chips = chips_of(forecast);
    BlitrefBlitter *blitter = &chips->blitter;
    while (!blitref_blitter_idle(blitter) && !blitref_blitter_stuck(blitter) &&
           (blitter->start > 0 || forecast->guarded_bytes > 0)) {
        tick(forecast, NULL);
    }
    blitref_blitter_finish(blitter, &chips->ram);
    forecast->notice = NOTICE_CYCLES;
    forecast->exact &= forecast->contention == CONTENTION_NONE;
    forecast->free = ALL_FREE;
}

static void follow_reset(Builder *b)
{
    b->forecast = (Forecast){
        .latched_rows = BLITREF_ECS_MAX_ROWS,
        .initialised = unsettled_chance(b, 70),
        .free = ALL_FREE,
        .notice = NOTICE_CYCLES,
        .reset_cycles = NOTICE_CYCLES,
        .exact = true,
    };
    blitref_chips_reset(&b->forecast.chips, (BlitrefRam){0}, b->test->chipset);
}

/* ---- Statements ---- */

void builder_start(Builder *b, uint64_t index, BlitrefChipset chipset)
{
    char name[sizeof "fuzz-18446744073709551615-18446744073709551615"];
    snprintf(name, sizeof name, "fuzz-%" PRIu64 "-%" PRIu64, b->options->seed, index);
    case_start(b->test, name, chipset);
    follow_reset(b);
}

void add_write(Builder *b, uint16_t reg, uint16_t value)
{
    case_write(b->test, reg, value);
    follow_write(&b->forecast, reg, value);
}

void add_long_write(Builder *b, uint16_t reg, uint32_t value)
{
    case_write_long(b->test, reg, value);
    follow_write(&b->forecast, reg, (uint16_t)(value >> WORD_BITS));
    follow_write(&b->forecast, reg + 2, (uint16_t)value);
}

void add_show(Builder *b, StatementKind observation)
{
    case_add(b->test, (Statement){.kind = (uint8_t)observation, .show = true});
    const uint32_t cycles = observation == STATEMENT_CLXDAT ? CLXDAT_READ_CYCLES : 1;
    pass(&b->forecast, b->forecast.reset_cycles + cycles);
}

void add_idle(Builder *b, uint32_t cycles)
{
    if (cycles > 0) {
        case_add_scalar(b->test, STATEMENT_IDLE, cycles);
        pass(&b->forecast, cycles);
        b->forecast.notice = (uint8_t)(NOTICE_CYCLES - MIN(cycles, NOTICE_CYCLES));
    }
}

void add_wait(Builder *b)
{
    case_add_scalar(b->test, STATEMENT_WAIT, 0);
    forecast_wait(&b->forecast);
}

void add_reset(Builder *b)
{
    if (b->forecast.contention != CONTENTION_NONE) {
        add_contention(b, CONTENTION_NONE, 0);
    }
    case_add_scalar(b->test, STATEMENT_RESET, 0);
    follow_reset(b);
    b->forecast.notice = b->forecast.reset_cycles = 0;
}

void add_contention(Builder *b, ContentionKind kind, uint32_t percent)
{
    Forecast *forecast = &b->forecast;
    forecast->contention = kind;
    forecast->percent = kind == CONTENTION_RANDOM ? percent : 0;
    forecast->noise = kind == CONTENTION_RANDOM ? up_to(b, UINT32_MAX) : 0;
    forecast->notice = NOTICE_CYCLES;
    /* The three cycles that were already decided mean nothing to an idle blitter. */
    forecast->exact =
        kind != CONTENTION_DISPLAY && (forecast->exact || blitref_blitter_idle(blitter_of(b)));
    case_add(b->test, (Statement){.kind = STATEMENT_CONTENTION,
                                  .contention = {kind, forecast->percent, forecast->noise}});
}

/* Adds a poke, fill or noise, in two pieces if it runs off the end of RAM. */
static void store(Builder *b, Statement statement, uint32_t address, uint32_t count)
{
    const uint32_t ram_bytes = case_ram_bytes(b->test);
    Forecast *forecast = &b->forecast;
    if (forecast->busy_history % (1U << (NOTICE_CYCLES - forecast->notice)) != 0) {
        forecast->notice = NOTICE_CYCLES;
    }
    address &= ram_bytes - 2;
    for (count = MIN(count, ram_bytes / 2); count > 0; address = 0) {
        statement.memory.address = address;
        statement.memory.count = MIN(count, (ram_bytes - address) / 2);
        case_add(b->test, statement);
        count -= statement.memory.count;
        if (statement.kind == STATEMENT_POKE) {
            statement.memory.payload += statement.memory.count;
        }
    }
}

static void store_region(Builder *b, Statement statement, Region region)
{
    const uint32_t last_row = region.address + (uint32_t)region.stride * (region.rows - 1);
    const uint64_t span = (uint64_t)abs(region.stride) / 2 * (region.rows - 1) + region.words;
    if (span <= FREE_WORDS + (uint64_t)WASTE_FACTOR * region.rows * region.words) {
        store(b, statement, region.stride < 0 ? last_row : region.address, (uint32_t)span);
        return;
    }
    for (uint32_t row = 0; row + 1 < region.rows && row + 1 < SEPARATE_ROWS; row++) {
        store(b, statement, region.address + (uint32_t)region.stride * row, region.words);
        if (statement.kind == STATEMENT_NOISE) {
            statement.memory.value = up_to(b, UINT32_MAX);
        }
    }
    store(b, statement, last_row, region.words);
}

void add_poke(Builder *b, uint32_t address, const uint16_t *words, uint32_t count)
{
    const uint32_t payload = case_store_words(b->test, words, count);
    store(b, (Statement){.kind = STATEMENT_POKE, .memory.payload = payload}, address, count);
}

void add_fill(Builder *b, Region region, uint16_t word)
{
    store_region(b, (Statement){.kind = STATEMENT_FILL, .memory.value = word}, region);
}

void add_noise(Builder *b, Region region, uint32_t draws)
{
    const uint32_t seed = up_to(b, UINT32_MAX);
    store_region(b, (Statement){.kind = STATEMENT_NOISE, .memory = {.value = seed, .draws = draws}},
                 region);
}

/* ---- Values ---- */

static uint16_t one_pixel(Builder *b)
{
    return (uint16_t)(1U << below(b, WORD_BITS));
}

uint16_t pick_word(Builder *b)
{
    if (chance(b, 55)) {
        return any_word(b);
    }
    const uint16_t inversion = chance(b, 50) ? UINT16_MAX : 0;
    if (chance(b, 30)) {
        return inversion;
    }
    const uint16_t pixel = one_pixel(b);
    const uint16_t run = pixel - 1;
    return (chance(b, 50) ? pixel : run) ^ inversion;
}

uint32_t pick_index(Builder *b, uint32_t count)
{
    if (chance(b, 60)) {
        return below(b, count);
    }
    return chance(b, 50) ? 0 : count - 1;
}

uint32_t pick_length(Builder *b, uint32_t most)
{
    if (chance(b, 65)) {
        return up_to(b, most);
    }
    uint32_t power = most;
    while (power > 2 && chance(b, 70)) {
        power /= 2;
    }
    const uint32_t length = power + (uint32_t)between(b, -1, 1);
    return MIN(length, most);
}

uint32_t pick_long_tailed(Builder *b, uint32_t usual)
{
    uint32_t most = usual;
    while (most < 1024 * usual && chance(b, 58)) {
        most *= 2;
    }
    return up_to(b, most);
}

static int32_t even_modulo(Builder *b, uint32_t words)
{
    static const int32_t edges[] = {INT16_MIN, INT16_MIN + 2, INT16_MAX - 1, -2, 2};
    if (chance(b, 15)) {
        return 0;
    }
    if (chance(b, 30)) {
        return 2 * between(b, -8, 8);
    }
    if (chance(b, 25)) {
        return 2 * between(b, -64, 160); /* those of real screens */
    }
    if (chance(b, 12)) {
        return -2 * (int32_t)(words * up_to(b, 2)); /* the same row again; upside down */
    }
    if (chance(b, 12)) {
        return edges[below(b, G_N_ELEMENTS(edges))];
    }
    if (chance(b, 20)) {
        const int32_t power = 2 * one_pixel(b);
        return chance(b, 50) ? power : -power;
    }
    return 2 * any_word(b);
}

uint16_t pick_modulo(Builder *b, uint32_t words)
{
    const uint16_t modulo = (uint16_t)even_modulo(b, words);
    return modulo | chance(b, 10);
}

uint32_t pick_pointer(Builder *b, int32_t travel)
{
    uint32_t pointer = (uint32_t)random_next(&b->random);
    if (chance(b, 45)) {
        /* A boundary at which the carry runs up to exactly this bit, or off the top. */
        const uint32_t bit = UINT32_C(1) << between(b, 2, POINTER_BITS);
        const uint32_t boundary = (pointer & ~(bit - 1)) | bit;
        const uint32_t distance = pick_index(b, (uint32_t)abs(travel) + 1);
        pointer = travel < 0 ? boundary + distance : boundary - distance;
    }
    /* Now and then the bits that do not address RAM stay. */
    return chance(b, 20) ? pointer : pointer & (case_ram_bytes(b->test) - 2);
}

uint16_t pick_rewrite(Builder *b, uint16_t reg, uint16_t value, uint32_t percent)
{
    if (percent == 0 || !added_chance(b, percent)) {
        return value;
    }
    return added_chance(b, 20) ? 0 : blitref_beam_peek(&b->forecast.chips.beam, reg);
}

uint16_t pick_foreign_register(Builder *b, uint16_t near)
{
    uint16_t reg;
    do {
        reg = (uint16_t)(chance(b, 50) ? near ^ REGISTER_SPACE >> up_to(b, REGISTER_ADDRESS_BITS)
                                       : any_bits(b, REGISTER_SPACE - 2));
    } while (blitref_is_blitter_register(reg, true) || blitref_is_read_only(reg) ||
             reg == BLITREF_DMACON);
    return reg;
}
