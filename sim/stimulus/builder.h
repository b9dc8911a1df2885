/* What the parts of the generator share: a case being built, a forecast of the blitter as that case
 * leaves it, and random choices.
 *
 * C leaves the order of operands and arguments open, so no expression in the generator makes two
 * random draws without a sequence point between them: every compiler must make the same cases. */
#ifndef STIMULUS_BUILDER_H
#define STIMULUS_BUILDER_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/chips.h>
#include <glib.h>

#include "stimulus/registers.h"
#include "stimulus/stimulus.h"
#include "util/random.h"

/* The golden chipset, run on each statement as it is added. It has one word of RAM and its beam
 * stands still, so it knows the blitter's timing and the registers, but not the data. */
typedef struct {
    BlitrefChips chips;
    uint16_t ram_word;
    uint32_t latched_rows; /* those of a blit that BLTSIZH starts */
    bool initialised;      /* the blitter's registers may be used without being written */

    ContentionKind contention;
    uint32_t percent, noise;
    uint8_t free;         /* the coming cycle (bit 0) and the next two */
    uint8_t notice;       /* the cycles that must pass before a write */
    uint8_t busy_history; /* bit n: a blit ran, or was started, n cycles ago */
    uint8_t reset_cycles; /* still to pass at the start of the case */
    bool exact;           /* the testbench will have the same free cycles */

    uint32_t guarded, guarded_bytes; /* a range in which no blit may store... */
    bool stored_in_guard;            /* ...and whether one did */
} Forecast;

typedef struct {
    Case *test;
    const GeneratorOptions *options;
    Random random;
    Random added; /* for what the first edition lacks, so that its draws stay as they were */
    Forecast forecast;
    uint32_t tolerated; /* the BlitrefBlitterDoubts that this case may rely on */
    bool contended;     /* it has contention and pauses */
} Builder;

/* Rows of words in RAM. */
typedef struct {
    uint32_t address; /* of the first row's lowest word */
    int32_t stride;   /* bytes from one row to the next */
    uint32_t rows, words;
} Region;

/* ---- builder.c: statements ---- */

/* Names the case, and brings the forecast to just after reset. */
void builder_start(Builder *b, uint64_t index, BlitrefChipset chipset);

void add_write(Builder *b, uint16_t reg, uint16_t value);
void add_long_write(Builder *b, uint16_t reg, uint32_t value);
void add_show(Builder *b, StatementKind observation);
void add_idle(Builder *b, uint32_t cycles);
void add_wait(Builder *b);
void add_reset(Builder *b);
void add_contention(Builder *b, ContentionKind kind, uint32_t percent);

/* Each of these wraps at the end of RAM. Of a region whose rows lie far apart, only the first few
 * and the last are stored. */
void add_poke(Builder *b, uint32_t address, const uint16_t *words, uint32_t count);
void add_fill(Builder *b, Region region, uint16_t word);
void add_noise(Builder *b, Region region, uint32_t draws);

/* The cycles that pass before BBUSY reads 0, or `limit` if that is less. */
uint32_t forecast_busy_cycles(Forecast forecast, uint32_t limit);

/* Does to a forecast what a `wait` would. */
void forecast_wait(Forecast *forecast);

/* ---- builder.c: values that favour the edges, where faults live, and still reach every value */

uint16_t pick_word(Builder *b);

/* From 0 up to, not including, `count`; often the first or the last. */
uint32_t pick_index(Builder *b, uint32_t count);

/* From 1 to `most`, a power of two; often next to a power of two. */
uint32_t pick_length(Builder *b, uint32_t most);

/* Mostly up to `usual`, but with a long tail that reaches a thousand times as far. */
uint32_t pick_long_tailed(Builder *b, uint32_t usual);

/* For rows of so many words. */
uint16_t pick_modulo(Builder *b, uint32_t words);

/* A pointer that is about to move by `travel` bytes, often across a carry into one of its bits. */
uint32_t pick_pointer(Builder *b, int32_t travel);

/* The value, or with this chance one that a write might be thought not to need: 0, or the last that
 * the register was given. */
uint16_t pick_rewrite(Builder *b, uint16_t reg, uint16_t value, uint32_t percent);

/* A register that is neither the blitter's nor DMACON: any, or one that is a bit from `near`. */
uint16_t pick_foreign_register(Builder *b, uint16_t near);

/* ---- blit.c: one blit ---- */

typedef struct {
    uint16_t reg;
    bool is_long;
    uint32_t value;
} SetupWrite;

/* A blit of one exact size. */
typedef struct {
    uint32_t rows, words;
    bool by_bltsizh;
    uint16_t line_bits; /* LINE, SING and the octant; or 0 for an area blit */
} Shape;

typedef struct {
    /* Set by the caller. */
    uint32_t least_words;  /* an area blit of at least so many, all stored; or 0 for any blit */
    bool no_line;          /* unless the features allow nothing else */
    bool long_line;        /* a line of `least_words` dots instead, if the features allow one */
    uint32_t keep_percent; /* the chance that a register is left as it is */
    const Shape *shape;    /* optional; `least_words` and `long_line` must agree with it */

    uint32_t rewrite_percent; /* for pick_rewrite */
    uint16_t bltcon0, bltcon1;
    uint32_t rows, words;
    bool by_bltsizh;
    SetupWrite setup[32]; /* everything but the size */
    uint32_t setup_count;

    /* Noise never gives BZERO. So a quiet blit's sources are plain backgrounds that the minterm
     * turns into zeros, with at most one odd pixel each, aimed at one pixel of the result. */
    bool quiet;
    uint16_t background[BLITREF_D];
    uint32_t target; /* counts pixels in the order of the blit, and may lie just past its end */
    bool pair;       /* the pixel to the left of each odd one is odd too */
} Blit;

void blit_choose(Builder *b, Blit *blit);

/* Whether the features allow a blit with these controls. */
bool blit_controls_allowed(const Builder *b, uint16_t bltcon0, uint16_t bltcon1);

/* Fills the sources. The set-up must have been written. */
void blit_add_data(Builder *b, const Blit *blit);

/* ---- chain.c: blits in time ---- */

/* What a case does far more of than any ordinary one. */
typedef enum {
    MARATHON_NONE,
    MARATHON_STALL,
    MARATHON_PAUSE,
    MARATHON_IDLE,
    MARATHON_BLITS,
    MARATHON_WORDS,
    MARATHON_FRAMES,
} Marathon;

/* `scale` multiplies the marathon's least length. */
void chain_add(Builder *b, Marathon marathon, uint32_t scale);

/* Plays one blit, of this shape. */
void chain_add_shape(Builder *b, const Shape *shape);

/* Starts a blit with nothing but stores and writes to the blitter, which must be idle. */
void chain_add_plain_blit(Builder *b);

/* ---- scene.c: a display ---- */

enum {
    SCENE_REWRITE_PERCENT = 12, /* for pick_rewrite */
};

typedef struct {
    uint16_t bplcon0, bplcon1, fmode;
    int32_t ddfstrt, ddfstop;
    int32_t top, bottom, left, right; /* the window, without its bottom line and right pixel */
    int32_t focus_x, focus_y; /* where the sprites gather: often on an edge of window or fetch */
    uint32_t pointer[BLITREF_AGA_PLANES];
    uint8_t background; /* bit n-1: plane n is mostly ones */
    bool by_hand;       /* the sprites have no DMA */
} Scene;

/* Chooses a scene, stores its planes and sprites, and writes its registers but DMACON and CLXCON.
 */
Scene scene_add(Builder *b);

/* A display that fetches from line 0 on, where a case begins, to compete with the blitter. */
void scene_add_at_top(Builder *b);

void scene_add_sprite(Builder *b, const Scene *scene, uint32_t sprite);

/* Values that suit the scene: CLXCON and CLXCON2; and a change to any register of the display. */
uint16_t scene_pick_clxcon(Builder *b, const Scene *scene);
uint16_t scene_pick_clxcon2(Builder *b, const Scene *scene);
WordWrite scene_pick_change(Builder *b, const Scene *scene);

/* ---- frames.c: a scene in time ---- */

/* Shows `count` frames of a new scene, or with 0 a few. */
void frames_add(Builder *b, uint32_t count);

/* ---- Plain draws ---- */

static inline bool has_feature(const Builder *b, Feature feature)
{
    return (b->options->features & SET_OF(feature)) != 0;
}

/* Whether what a write does to a blit under way will be compared. */
static inline bool may_be_live(const Builder *b)
{
    return has_feature(b, FEATURE_LIVE) && b->options->in_step;
}

static inline const BlitrefBlitter *blitter_of(const Builder *b)
{
    return &b->forecast.chips.blitter;
}

static inline bool has_ecs(const Builder *b)
{
    return b->test->chipset != BLITREF_OCS;
}

static inline bool chance(Builder *b, uint32_t percent)
{
    return random_percent(&b->random, percent);
}

/* A chance that is never taken unless the case may rely on unsettled rules. */
static inline bool unsettled_chance(Builder *b, uint32_t percent)
{
    return b->options->unsettled && chance(b, percent);
}

/* A chance that the first edition never takes. */
static inline bool added_chance(Builder *b, uint32_t percent)
{
    return !b->options->first_edition && random_percent(&b->added, percent);
}

static inline bool one_in(Builder *b, uint32_t times)
{
    return random_below(&b->random, times) == 0;
}

static inline uint32_t below(Builder *b, uint32_t bound)
{
    return random_below(&b->random, bound);
}

static inline int32_t between(Builder *b, int32_t lowest, int32_t highest)
{
    return random_between(&b->random, lowest, highest);
}

/* From 1 to `most`. */
static inline uint32_t up_to(Builder *b, uint32_t most)
{
    return 1 + below(b, most);
}

/* Random values for the bits of `mask`. */
static inline uint16_t any_bits(Builder *b, uint16_t mask)
{
    return random_word(&b->random) & mask;
}

static inline uint16_t any_word(Builder *b)
{
    return random_word(&b->random);
}

#endif
