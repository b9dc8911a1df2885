#include "stimulus/draft.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ECS_PERCENT = 40,
    SEPARATE_ROWS = 5, /* the most statements spent on one region */
    FREE_WORDS = 96,   /* storing this many costs no more than a statement does */
    WASTE_FACTOR = 6,  /* gaps are stored too, up to this many words for each one that counts */
};

void draft_start(Draft *draft, Case *test, const GeneratorOptions *options, uint64_t index)
{
    /* Mixed twice, so that neither near seeds nor near indices share a stream. */
    Random mixer = {options->seed};
    mixer.state = random_next(&mixer) + index;
    *draft = (Draft){
        .test = test,
        .options = options,
        .random = {random_next(&mixer)},
        .latched_rows = ECS_MOST_ROWS,
    };

    char name[sizeof "fuzz-18446744073709551615-18446744073709551615"];
    snprintf(name, sizeof name, "fuzz-%" PRIu64 "-%" PRIu64, options->seed, index);
    case_start(test, name, draft_has(draft, FEATURE_ECS) && draft_chance(draft, ECS_PERCENT));
    blitref_blitter_reset(&draft->blitter, (test->chipset != BLITREF_OCS));
}

static void note_write(Draft *draft, uint16_t reg, uint16_t value)
{
    blitref_blitter_write(&draft->blitter, reg, value);
    if (reg == BLITREF_BLTBDAT) {
        draft->b_from_line = false;
    } else if (reg == BLITREF_BLTSIZE) {
        draft->latched_rows = draft->blitter.regs.rows;
    } else if (reg == BLITREF_BLTSIZV) {
        draft->latched_rows = (value - 1U) % ECS_MOST_ROWS + 1;
    }
}

void draft_write(Draft *draft, uint16_t reg, uint16_t value)
{
    case_write(draft->test, reg, value);
    note_write(draft, reg, value);
}

void draft_write_long(Draft *draft, uint16_t reg, uint32_t value)
{
    case_write_long(draft->test, reg, value);
    note_write(draft, reg, (uint16_t)(value >> WORD_BITS));
    note_write(draft, reg + 2, (uint16_t)value);
}

void draft_show(Draft *draft, StatementKind observation)
{
    case_add(draft->test, (Statement){.kind = (uint8_t)observation, .show = true});
}

void draft_note_blit_end(Draft *draft)
{
    uint16_t word = 0;
    blitref_blitter_finish(&draft->blitter, &(BlitrefRam){&word, sizeof word});

    const BlitrefBlitterRegs *regs = &draft->blitter.regs;
    if (regs->bltcon1 & BLITREF_LINE) {
        draft->b_from_line = true;
    } else if (regs->bltcon0 & BLITREF_USEB) {
        draft->b_from_line = false;
    }
}

/* Adds a poke, fill or noise, in two pieces if it runs off the end of RAM. */
static void store(Draft *draft, Statement statement, uint32_t address, uint32_t count)
{
    const uint32_t ram_bytes = case_ram_bytes(draft->test);
    address &= ram_bytes - 2;
    while (count > 0) {
        const uint32_t room = (ram_bytes - address) / 2;
        statement.memory.address = address;
        statement.memory.count = count < room ? count : room;
        case_add(draft->test, statement);
        count -= statement.memory.count;
        address = 0;
        if (statement.kind == STATEMENT_POKE) {
            statement.memory.payload += statement.memory.count;
        }
    }
}

static void store_region(Draft *draft, Statement statement, Region region)
{
    const uint32_t last_row = region.address + (uint32_t)region.stride * (region.rows - 1);
    const uint64_t span = (uint64_t)abs(region.stride) / 2 * (region.rows - 1) + region.words;
    if (span <= FREE_WORDS + (uint64_t)WASTE_FACTOR * region.rows * region.words) {
        store(draft, statement, region.stride < 0 ? last_row : region.address, (uint32_t)span);
        return;
    }
    for (uint32_t row = 0; row + 1 < region.rows && row + 1 < SEPARATE_ROWS; row++) {
        store(draft, statement, region.address + (uint32_t)region.stride * row, region.words);
        if (statement.kind == STATEMENT_NOISE) {
            statement.memory.value = (uint32_t)random_next(&draft->random) | 1;
        }
    }
    store(draft, statement, last_row, region.words);
}

void draft_poke(Draft *draft, uint32_t address, const uint16_t *words, uint32_t count)
{
    const uint32_t payload = case_store_words(draft->test, words, count);
    store(draft, (Statement){.kind = STATEMENT_POKE, .memory.payload = payload}, address, count);
}

void draft_fill(Draft *draft, Region region, uint16_t word)
{
    store_region(draft, (Statement){.kind = STATEMENT_FILL, .memory.value = word}, region);
}

void draft_noise(Draft *draft, Region region, uint32_t draws)
{
    const uint32_t seed = (uint32_t)random_next(&draft->random) | 1;
    const Statement noise = {.kind = STATEMENT_NOISE, .memory = {.value = seed, .draws = draws}};
    store_region(draft, noise, region);
}
