/* What came of playing a case. It holds no pointers, so it can pass between processes. */
#ifndef TB_OUTCOME_H
#define TB_OUTCOME_H

#include <stdbool.h>
#include <stdint.h>

#include "device/device.h"
#include "tb/symptom.h"

/* The rows of the report card. */
typedef enum {
    FEATURE_AREA,       /* an area blit without fill */
    FEATURE_FILL,       /* an area blit with IFE or EFE */
    FEATURE_LINE,       /* a line blit */
    FEATURE_ECS,        /* a write to an ECS register of the blitter, or a blit on ECS or AGA */
    FEATURE_BZERO,      /* a blit made for BZERO alone: area mode with D off */
    FEATURE_CONTENTION, /* a blit on a busy bus, or paused */
    FEATURE_LIVE,       /* a write to the blitter during a blit */
    FEATURE_COLLISIONS, /* a frame */
    FEATURES,
} Feature;

/* Has bit n for feature n. */
typedef uint32_t FeatureSet;

#define SET_OF(member)   (UINT32_C(1) << (member))
#define ALL_FEATURES     (SET_OF(FEATURES) - 1)
#define BLITTER_FEATURES (ALL_FEATURES & ~SET_OF(FEATURE_COLLISIONS))

/* Each blit or frame has exactly one of these. */
#define UNIT_FEATURES                                                                              \
    (SET_OF(FEATURE_AREA) | SET_OF(FEATURE_FILL) | SET_OF(FEATURE_LINE) |                          \
     SET_OF(FEATURE_COLLISIONS))

/* What is true of a blit or a frame, as EnvSetup.classify tells it. */
typedef unsigned __int128 TraitSet;

/* When a cycle comes in the case. */
typedef struct {
    uint64_t cycle;
    uint32_t line; /* in the case's file, or 0 */
    uint32_t step; /* statements begun */
} Moment;

/* A moment, and the blit or frame last begun by then. */
typedef struct {
    uint64_t cycle;
    uint32_t line, step;
    FeatureSet features; /* of that blit or frame */
    FeatureSet used;     /* by the case so far */
    uint32_t controls;   /* its BLTCON0 and BLTCON1, or its CLXCON and BPLCON0 */
    uint32_t row_bytes;  /* the distance between the blit's rows of D, or 0 */
    uint32_t size_step;  /* the statement that began the blit, or 0 */
    bool at_border;      /* the window decides a bit of the read, in a unit that has a window */
    TraitSet traits;
} Place;

/* A device's time: it goes on in a detour, while the case's cycle stands still. */
typedef struct {
    uint64_t cycle, detour_cycles;
} DeviceTime;

typedef struct {
    FailureKind kind;
    Symptom symptom;
    Level level; /* the lowest at which it fails the case */
    Place place;
    char message[240]; /* the field and both values */

    /* Where the waves put their marker: the cycle in which the difference began. */
    struct {
        DeviceTime time;
        uint16_t missing_clxdat; /* bits that CLXDAT lacks */
        uint8_t pixel;           /* of the hit that should have set the lowest */
        uint16_t wrong_clxdat;   /* bits that it has too many; one shows within a line from here */
        uint32_t step; /* by whose end CLXDAT differed, which may be long before its read */
    } origin;
} Failure;

/* What was checked, and what was not. Only the units under test count. */
typedef struct {
    uint64_t blits, words; /* compared in all the aspects of the level */
    uint64_t frames, cycles;
    uint64_t zero_blits;       /* that left BZERO set */
    uint64_t colliding_frames; /* that set a bit of CLXDAT */
    uint64_t expects;

    uint64_t partial_blits;  /* compared in some of them */
    uint64_t partial_frames; /* of `frames`, those in which some bit of CLXDAT was left out */

    uint64_t unchecked_blits;   /* compared in none */
    uint64_t unchecked_frames;  /* shown without a unit under test */
    uint64_t unchecked_expects; /* to which only the golden model was held */
    uint64_t waived_cases;      /* in which a difference was waived */
} Tally;

typedef struct {
    Place now;              /* of the stimulus */
    Place playing;          /* of the devices, which lag; for whoever finds the process dead */
    uint64_t detour_cycles; /* that they have run since */
    uint64_t run_cycles;    /* all that the DUT ran, detours too; of a whole Denise, its clocks */
    FeatureSet checked;     /* the features that were compared on a unit under test */
    Failure failure;        /* the case's own fault, or else the device's first */
    char waiver[200];       /* the first difference that was waived, and why; or empty */
    Tally tally;
    bool cut_short; /* whoever plays the case has seen enough */
} Outcome;

/* Names as users type them. They are found in any letter case. */
const char *feature_name(Feature feature);
bool feature_find(const char *name, Feature *feature);
const char *level_name(Level level);
bool level_find(const char *name, Level *level);

/* Keeps the failure, unless the outcome has one that counts for as much. */
void outcome_note(Outcome *outcome, const Failure *failure);

/* The same, for one at the stimulus's present place. */
void outcome_fail(Outcome *outcome, FailureKind kind, const char *message);

Failure failure_make(Symptom symptom, const Place *place, const char *message);

static inline void place_move(Place *place, Moment moment)
{
    place->cycle = moment.cycle;
    place->line = moment.line;
    place->step = moment.step;
}

static inline bool outcome_is_settled(const Outcome *outcome)
{
    return outcome->cut_short || failure_is_the_cases(outcome->failure.kind);
}

static inline DeviceTime outcome_device_time(const Outcome *outcome)
{
    return (DeviceTime){outcome->playing.cycle, outcome->detour_cycles};
}

static inline bool time_is_before(DeviceTime one, DeviceTime other)
{
    return one.cycle != other.cycle ? one.cycle < other.cycle
                                    : one.detour_cycles < other.detour_cycles;
}

void tally_add(Tally *sum, const Tally *more);

#endif
