/* Estimates the time and the work that a case needs, without playing it. */
#include <string.h>

#include "scenario/case.h"
#include "scenario/registers.h"

enum {
    FRAME_CYCLES = BLITREF_CYCLES_PER_LINE * BLITREF_LINES_PER_FRAME,
    START_AND_END_CYCLES = 5, /* three of start-up, and two after BBUSY falls */
    DISPLAY_PERCENT = 50,     /* about what the heaviest display takes of a frame */
    PICTURE_WEIGHT = 64,      /* compressing a word's pixels costs about as much as so many draws */
};

/* As much of the machine as it takes to estimate the time that a case needs. */
typedef struct {
    bool ecs;
    bool copper;       /* it has been on, and may have written anything */
    uint32_t position; /* of the beam, in cycles */
    uint16_t dmacon, bltcon0, bltcon1;
    uint32_t taken_percent;
    uint32_t next_rows;   /* for BLTSIZH */
    uint32_t rows, words; /* of the blit under way; no rows if there is none */
    uint64_t progress;    /* the free cycles that it has had */
    uint64_t cycles, words_handled;
} Estimate;

static bool dma_is_on(const Estimate *estimate)
{
    return (estimate->dmacon & BLITTER_DMA) == BLITTER_DMA;
}

/* The free cycles that the blit under way still needs. */
static uint64_t remaining(const Estimate *estimate)
{
    const bool b = (estimate->bltcon0 & BLITREF_USEB) != 0;
    const bool c = (estimate->bltcon0 & BLITREF_USEC) != 0;
    const bool d = (estimate->bltcon0 & BLITREF_USED) != 0;
    const bool fill = (estimate->bltcon1 & (BLITREF_IFE | BLITREF_EFE)) != 0;
    const uint64_t row_slots = (estimate->bltcon1 & BLITREF_LINE) != 0
                                   ? 4U + 2U * b
                                   : (2U + b + (d && (c || fill))) * estimate->words;
    const uint64_t needed = estimate->rows * row_slots + START_AND_END_CYCLES;
    return estimate->rows > 0 && needed > estimate->progress ? needed - estimate->progress : 0;
}

static void pass(Estimate *estimate, uint64_t cycles)
{
    estimate->cycles += cycles;
    if (estimate->rows > 0 && dma_is_on(estimate)) {
        estimate->progress += cycles * (100 - estimate->taken_percent) / 100;
        estimate->rows = remaining(estimate) > 0 ? estimate->rows : 0;
    }
}

static void start_blit(Estimate *estimate, uint32_t words)
{
    estimate->rows = estimate->next_rows;
    estimate->words = words;
    estimate->progress = 0;
}

static void write_word(Estimate *estimate, uint16_t reg, uint16_t value)
{
    estimate->cycles += WRITE_CYCLES;
    if (reg == BLITREF_DMACON) {
        estimate->dmacon = blitref_set_clear(estimate->dmacon, value);
        estimate->copper |= (estimate->dmacon & BLITREF_COPEN) != 0;
    } else if (reg == BLITREF_BLTCON0) {
        estimate->bltcon0 = value;
    } else if (reg == BLITREF_BLTCON1) {
        estimate->bltcon1 = value;
    } else if (reg == BLITREF_BLTSIZE) {
        estimate->next_rows = blitref_size_rows(reg, value);
        start_blit(estimate, blitref_size_words(reg, value));
    } else if (reg == BLITREF_BLTSIZV && estimate->ecs) {
        estimate->next_rows = blitref_size_rows(reg, value);
    } else if (reg == BLITREF_BLTSIZH && estimate->ecs) {
        start_blit(estimate, blitref_size_words(reg, value));
    }
}

static void write_words(Estimate *estimate, const Statement *statement)
{
    WordWrite writes[2];
    const size_t count = statement_word_writes(statement, writes);
    for (size_t i = 0; i < count; i++) {
        write_word(estimate, writes[i].reg, writes[i].value);
    }
}

static uint32_t taken_percent(const Statement *statement)
{
    if (statement->contention.kind != CONTENTION_RANDOM) {
        return statement->contention.kind == CONTENTION_DISPLAY ? DISPLAY_PERCENT : 0;
    }
    /* Every draw from a seed of 0 is 0, which is below any other percentage. */
    const uint32_t percent = statement->contention.percent;
    return percent > 100 || (percent > 0 && statement->contention.seed == 0) ? 100 : percent;
}

static void finish_blit(Estimate *estimate)
{
    if (dma_is_on(estimate) && estimate->taken_percent < 100) {
        estimate->cycles += remaining(estimate) * 100 / (100 - estimate->taken_percent);
        estimate->rows = 0;
    }
}

static bool check_wait(Estimate *estimate, GString *cause)
{
    if (!dma_is_on(estimate) && !estimate->copper) {
        g_string_append(cause, "`wait` while blitter DMA is off; `write DMACON $8240` turns it on");
        return false;
    }
    finish_blit(estimate);
    if (estimate->rows > 0 && !estimate->copper) {
        g_string_append(cause,
                        "`wait` would never end: contention of 100 percent, or with a seed of "
                        "0, leaves the blit no free cycle");
        return false;
    }
    return true;
}

static void move_beam(Estimate *estimate, uint32_t line, uint32_t cycle)
{
    const uint32_t position = line * BLITREF_CYCLES_PER_LINE + cycle;
    pass(estimate, (position + FRAME_CYCLES - estimate->position) % FRAME_CYCLES);
    estimate->position = line < BLITREF_SHOWN_LINES ? position : 0;
}

static void spell_cycles(Estimate *estimate, const Case *test, const Statement *statement)
{
    pass(estimate, strlen(&test->strings[statement->cycles.pattern]));
    if ((statement->cycles.flags & RAW_WRITE) != 0) {
        write_word(estimate, (uint16_t)statement->cycles.target,
                   test->words[statement->cycles.data]);
    }
}

static void account(Estimate *estimate, const Case *test, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_WRITE:
        write_words(estimate, statement);
        break;
    case STATEMENT_IDLE:
        pass(estimate, statement->scalar);
        break;
    case STATEMENT_FRAME:
        move_beam(estimate, BLITREF_SHOWN_LINES, 0);
        break;
    case STATEMENT_BEAM:
        move_beam(estimate, statement->beam.line, statement->beam.cycle);
        break;
    case STATEMENT_CYCLES:
        spell_cycles(estimate, test, statement);
        break;
    case STATEMENT_RESET:
        estimate->dmacon = BLITTER_DMA;
        estimate->rows = estimate->position = 0;
        estimate->next_rows = BLITREF_ECS_MAX_ROWS;
        break;
    case STATEMENT_SCREENSHOT:
        estimate->words_handled += (uint64_t)FRAME_CYCLES * PICTURE_WEIGHT;
        break;
    case STATEMENT_CONTENTION:
        estimate->taken_percent = taken_percent(statement);
        break;
    case STATEMENT_NOISE:
        estimate->words_handled += (uint64_t)statement->memory.count * statement->memory.draws;
        break;
    case STATEMENT_POKE:
    case STATEMENT_FILL:
    case STATEMENT_MEM:
    case STATEMENT_CRC:
        estimate->words_handled += statement->memory.count;
        break;
    case STATEMENT_PICTURE:
        estimate->words_handled += (uint64_t)picture_row_bytes(statement) / 2 *
                                   statement->picture.height * statement->picture.planes *
                                   PICTURE_WEIGHT;
        break;
    default:
        break;
    }
}

static bool within_limits(const Estimate *estimate, GString *cause)
{
    if (estimate->cycles > MAX_CASE_CYCLES) {
        g_string_append_printf(cause, "the case would run past the limit of %d cycles",
                               MAX_CASE_CYCLES);
        return false;
    }
    if (estimate->words_handled > MAX_CASE_WORDS) {
        g_string_append_printf(cause,
                               "the case is past the limit of %d words drawn, stored and checked",
                               MAX_CASE_WORDS);
        return false;
    }
    return true;
}

bool case_check(const Case *test, uint32_t *line, GString *cause)
{
    Estimate estimate = {.ecs = test->chipset != BLITREF_OCS,
                         .dmacon = BLITTER_DMA,
                         .next_rows = BLITREF_ECS_MAX_ROWS};
    for (size_t i = 0; i < test->count; i++) {
        const Statement *statement = &test->statements[i];
        const bool can_end = statement->kind != STATEMENT_WAIT || check_wait(&estimate, cause);
        account(&estimate, test, statement);
        if (i + 1 == test->count) {
            finish_blit(&estimate);
        }
        if (!can_end || !within_limits(&estimate, cause)) {
            *line = statement->line;
            return false;
        }
    }
    return true;
}
