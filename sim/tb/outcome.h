/* What came of playing a case. It holds no pointers, so it can pass between processes. */
#ifndef TB_OUTCOME_H
#define TB_OUTCOME_H

#include <stdbool.h>
#include <stdint.h>

#include "device/device.h"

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

typedef enum {
    FAILURE_NONE,
    FAILURE_EXPECT, /* no difference from the reference, but an `expect` line is not met */
    FAILURE_TRUTH,  /* likewise, with a demo's per-pixel test */
    FAILURE_MEMORY,
    FAILURE_BZERO,
    FAILURE_CLXDAT,
    FAILURE_CHANNEL,
    FAILURE_ADDRESS,
    FAILURE_DATA,
    FAILURE_ACCESS_COUNT,
    FAILURE_ACCESS_CYCLE,
    FAILURE_BBUSY,
    FAILURE_IRQ,
    FAILURE_OFFSET,   /* the timing is off by the same cycles in every blit */
    FAILURE_BUS_RULE, /* one of the rules that hold at every level: see monitor.h */
    FAILURE_HANG,
    FAILURE_STOPPED, /* $finish, $fatal or a combinational loop */
    FAILURE_CRASH,
    FAILURE_STUCK, /* one clock took seconds */
    FAILURE_ERROR, /* no fault of the device: bad input, or a file that cannot be written */
    FAILURE_KINDS,
} FailureKind;

/* A moment in a case, and the blit or frame last begun by then. */
typedef struct {
    uint64_t cycle;
    uint32_t line;       /* in the case's file, or 0 */
    uint32_t step;       /* statements begun */
    FeatureSet features; /* of that blit or frame */
    uint32_t controls;   /* its BLTCON0 and BLTCON1, or its CLXCON and BPLCON0 */
    uint32_t row_bytes;  /* the distance between the blit's rows of D, or 0 */
} Place;

typedef struct {
    FailureKind kind;
    Place place;
    char message[240]; /* the field and both values */

    /* What is wrong, without the values, so that it is alike in all failures of one cause:
     * "D comes 1 slot late", "wrong address of C", "CLXDAT lacks a bit". */
    char symptom[64];

    /* Where the waves put their marker: the cycle in which the difference began. */
    struct {
        uint64_t tick;           /* a count of the cycles given to the device */
        uint16_t missing_clxdat; /* bits that CLXDAT lacks */
        uint8_t pixel;           /* of the hit that should have set the lowest */
        uint16_t wrong_clxdat;   /* bits that it has too many; one shows within a line from here */
        uint32_t step; /* by whose end CLXDAT differed, which may be long before its read */
        bool in_frame; /* it was read while a frame was shown */
    } origin;
} Failure;

/* What was checked, and what was not. Only the units under test count. */
typedef struct {
    uint64_t blits, words, frames, cycles;
    uint64_t zero_blits;       /* that left BZERO set */
    uint64_t colliding_frames; /* that set a bit of CLXDAT */
    uint64_t expects;

    uint64_t partial_blits;  /* of `blits`, those of which only memory was sure to be compared */
    uint64_t partial_frames; /* of `frames`, those in which some bit of CLXDAT was left out */

    uint64_t unchecked_blits;   /* in which a difference would have been waived */
    uint64_t unchecked_frames;  /* shown without a unit under test */
    uint64_t unchecked_expects; /* that the device was not held to; the reference was */
    uint64_t waived_cases;      /* in which a difference was waived */
} Tally;

typedef struct {
    Place now;          /* kept up to date, for whoever finds the process dead */
    FeatureSet used;    /* by the case so far */
    FeatureSet checked; /* those of them that were compared on a unit under test */
    Failure failure;
    char waiver[160]; /* the first difference that was waived, and why; or empty */
    Tally tally;
} Outcome;

/* Names as users type them. They are found in any letter case. */
const char *feature_name(Feature feature);
bool feature_find(const char *name, Feature *feature);
const char *level_name(Level level);
bool level_find(const char *name, Level *level);

/* A few words: "wrong BZERO". */
const char *failure_kind_name(FailureKind kind);

/* Whether the process that played the case died of it. */
static inline bool failure_is_fatal(FailureKind kind)
{
    return kind == FAILURE_CRASH || kind == FAILURE_STUCK;
}

/* Fails the case at its present place, unless it has failed already. */
void outcome_fail(Outcome *outcome, FailureKind kind, const char *message);

void tally_add(Tally *sum, const Tally *more);

#endif
