/* A case being generated, and what is known of the chips once it has been played so far.
 *
 * C leaves the order of operands and arguments open, so no expression in the generator makes two
 * random draws without a sequence point between them: every compiler must make the same cases. */
#ifndef STIMULUS_DRAFT_H
#define STIMULUS_DRAFT_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/blitter.h>

#include "util/random.h"
#include "stimulus/generator.h"
#include "stimulus/registers.h"

typedef struct {
    Case *test;
    const GeneratorOptions *options;
    Random random;
    BlitrefBlitter blitter; /* runs without RAM, to tell what each blit leaves in the registers */
    uint32_t latched_rows;  /* those of a blit that BLTSIZH starts */
    bool b_from_line;       /* the held B is a line's last dot */
    bool rough_bus;         /* the case has contention and pauses */
} Draft;

/* Rows of words in RAM. */
typedef struct {
    uint32_t address; /* of the first row's lowest word */
    int32_t stride;   /* bytes from one row to the next */
    uint32_t rows, words;
} Region;

/* Starts the case that has this index. */
void draft_start(Draft *draft, Case *test, const GeneratorOptions *options, uint64_t index);

void draft_write(Draft *draft, uint16_t reg, uint16_t value);
void draft_write_long(Draft *draft, uint16_t reg, uint32_t value);
void draft_show(Draft *draft, StatementKind observation);

/* Takes note that the blit last started has run to its end. */
void draft_note_blit_end(Draft *draft);

/* Each of these wraps at the end of RAM. Of a region whose rows lie far apart, only the first few
 * and the last are stored. */
void draft_poke(Draft *draft, uint32_t address, const uint16_t *words, uint32_t count);
void draft_fill(Draft *draft, Region region, uint16_t word);
void draft_noise(Draft *draft, Region region, uint32_t draws);

static inline bool draft_has(const Draft *draft, Feature feature)
{
    return (draft->options->features & SET_OF(feature)) != 0;
}

static inline bool draft_chance(Draft *draft, uint32_t percent)
{
    return random_percent(&draft->random, percent);
}

static inline bool draft_one_in(Draft *draft, uint32_t times)
{
    return random_below(&draft->random, times) == 0;
}

static inline uint32_t draft_below(Draft *draft, uint32_t bound)
{
    return random_below(&draft->random, bound);
}

static inline int32_t draft_between(Draft *draft, int32_t lowest, int32_t highest)
{
    return random_between(&draft->random, lowest, highest);
}

/* From 1 to `most`. */
static inline uint32_t draft_count(Draft *draft, uint32_t most)
{
    return 1 + draft_below(draft, most);
}

/* Random values for the bits of `mask`. */
static inline uint16_t draft_bits(Draft *draft, uint16_t mask)
{
    return random_word(&draft->random) & mask;
}

static inline uint16_t draft_word(Draft *draft)
{
    return random_word(&draft->random);
}

#endif
