/* The traits of a failure: what is true of the blit or frame in which it shows, and of what came
 * before. A cause is known by its symptom, and by the traits that it needs or must be without. */
#ifndef RUN_CONDITIONS_H
#define RUN_CONDITIONS_H

#include <glib.h>

#include "scenario/registers.h"
#include "tb/setup.h"
#include "util/strings.h"

// clang-format off
typedef enum {
    TRAIT_AREA, TRAIT_FILL, TRAIT_LINE, TRAIT_COLLISIONS,
    TRAIT_USEA, TRAIT_USEB, TRAIT_USEC, TRAIT_USED, TRAIT_ASH, TRAIT_BSH, TRAIT_DOFF,
    TRAIT_DESC, TRAIT_IFE, TRAIT_EFE, TRAIT_FCI,
    TRAIT_SING, TRAIT_SUD, TRAIT_SUL, TRAIT_AUL, TRAIT_SIGN,
    TRAIT_LF0, TRAIT_LF1, TRAIT_LF2, TRAIT_LF3, TRAIT_LF4, TRAIT_LF5, TRAIT_LF6, TRAIT_LF7,
    TRAIT_READS_A, TRAIT_READS_B, TRAIT_READS_C,
    TRAIT_FWM, TRAIT_LWM, TRAIT_NEGATIVE_MODULO, TRAIT_BLTBDAT, TRAIT_SHIFTED_B, TRAIT_LINE_B,
    TRAIT_BLTSIZH, TRAIT_OLD_ROWS, TRAIT_WIDTH_OVER_1, TRAIT_WIDTH_OVER_63,
    TRAIT_HEIGHT_OVER_1, TRAIT_HEIGHT_OVER_1023,
    TRAIT_ECS, TRAIT_AGA, TRAIT_D_APART, TRAIT_NONZERO_B,
    TRAIT_HIRES, TRAIT_DBLPF, TRAIT_ENSP, TRAIT_ENBP, TRAIT_CLXCON2, TRAIT_SCROLLED, TRAIT_BORDER,
    TRAIT_OVERLAP, TRAIT_CONTENTION, TRAIT_PAUSED, TRAIT_LATE_SETUP, TRAIT_POLLED, TRAIT_LIVE,
    TRAIT_LIVE_BLTCON0, TRAIT_LIVE_BLTCON1, TRAIT_LIVE_POINTER, TRAIT_LIVE_DATA, TRAIT_LIVE_SIZE,
    TRAIT_AFTER_BLIT, TRAIT_AFTER_LINE, TRAIT_AFTER_LIVE, TRAIT_AFTER_RESET, TRAIT_UNSETTLED,
    TRAIT_OLD_BLTCON, TRAIT_OLD_POINTER, TRAIT_OLD_DATA, TRAIT_RESET_VALUE,
    TRAITS,
} Trait;
// clang-format on

_Static_assert(TRAITS < 8 * sizeof(TraitSet), "each trait has a bit of a TraitSet");

#define TRAIT_BIT(trait)        ((TraitSet)1 << (trait))
#define TRAIT(name)             TRAIT_BIT(TRAIT_##name)
#define TRAIT_SPAN(first, last) (2 * TRAIT(last) - TRAIT(first))
#define MODE_TRAITS             TRAIT_SPAN(AREA, COLLISIONS)
#define LIVE_TRAITS             TRAIT_SPAN(LIVE_BLTCON0, LIVE_SIZE)
#define INHERITED_TRAITS        TRAIT_SPAN(OLD_BLTCON, RESET_VALUE)
#define EVENT_TRAITS            TRAIT_SPAN(OVERLAP, UNSETTLED)

/* Takes the lowest out of a set that is not empty. */
static inline Trait traits_take(TraitSet *traits)
{
    const uint64_t low = (uint64_t)*traits;
    const int trait =
        low != 0 ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(*traits >> 64));
    *traits &= *traits - 1;
    return (Trait)trait;
}

/* Follows the stimulus of one case. It starts as {.outcome = ...}. */
typedef struct {
    const Outcome *outcome;
    uint16_t regs[REGISTER_WORDS]; /* as last written */
    bool rows_of_bltsize;          /* no BLTSIZV has come since */
    bool has_blitted;
    uint32_t since_reset, since_blit; /* sets of the blitter's registers that were written */
    uint16_t fetched;                 /* the USE bits of the data registers that a blit has set */
    TraitSet of_case, of_blit, of_frame, of_next_blit;
} TraitTracker;

Subscriber traits_subscriber(TraitTracker *tracker);
Classifier traits_classifier(TraitTracker *tracker);

typedef struct {
    TraitSet with, without;
} Conditions;

static inline bool conditions_hold(Conditions conditions, TraitSet traits)
{
    return (conditions.with & ~traits) == 0 && (conditions.without & traits) == 0;
}

/* Those that hold for these traits and no others. */
static inline Conditions conditions_of(TraitSet traits)
{
    return (Conditions){traits, ~traits & (TRAIT_BIT(TRAITS) - 1)};
}

/* Those that are among both. */
static inline Conditions conditions_shared(Conditions one, Conditions other)
{
    return (Conditions){one.with & other.with, one.without & other.without};
}

int conditions_count(Conditions conditions);

/* The modes in which they can hold. */
TraitSet conditions_modes(Conditions conditions);

/* "fill, USED, no USEC" for a reader, or "fill USED no-USEC" for a known-deviations file. */
void conditions_append(GString *text, Conditions conditions, bool for_file);

/* Adds the condition that the suggestion's word names. If there is none, it suggests one. */
bool conditions_add(Conditions *conditions, Suggestion *word);

#endif
