/* What came of playing a case. It holds no pointers, so it can pass between processes. */
#ifndef COSIM_OUTCOME_H
#define COSIM_OUTCOME_H

#include <stdbool.h>
#include <stdint.h>

#include "cosim/traits.h"

/* How much is compared. Each level includes those before it. */
typedef enum {
    LEVEL_RESULTS, /* memory, BZERO and CLXDAT */
    LEVEL_ORDER,   /* every access */
    LEVEL_CYCLES,  /* the cycle of every access, BBUSY and the interrupt */
    LEVELS,
} Level;

typedef enum {
    FAILURE_NONE,
    FAILURE_EXPECT, /* the RTL and the model agree, but an `expect` line does not */
    FAILURE_TRUTH,  /* likewise, with a demo's per-pixel test */
    FAILURE_MEMORY,
    FAILURE_BZERO,
    FAILURE_CLXDAT,
    FAILURE_DMACONR,
    FAILURE_CHANNEL,
    FAILURE_ADDRESS,
    FAILURE_DATA,
    FAILURE_ACCESS_COUNT,
    FAILURE_ACCESS_CYCLE,
    FAILURE_BBUSY,
    FAILURE_IRQ,
    FAILURE_OFFSET, /* the timing is off by the same cycles in every blit */
    FAILURE_HANG,
    FAILURE_STOPPED, /* $finish, $fatal or a combinational loop */
    FAILURE_CRASH,
    FAILURE_STUCK,  /* one clock took seconds */
    FAILURE_OUTPUT, /* a file could not be written: an error, and no fault of the device */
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
} Failure;

/* What was checked. */
typedef struct {
    uint64_t blits, words, frames, cycles;
    uint64_t zero_blits;       /* that left BZERO set */
    uint64_t colliding_frames; /* that set a bit of CLXDAT */
    uint64_t expects, skipped_expects;
    uint64_t unchecked_cases; /* a write during a blit ended the comparison */
    uint64_t excused_cases;   /* a user's core differed where the rules are unsettled */
} Tally;

typedef struct {
    Place now; /* kept up to date, for whoever finds the process dead */
    FeatureSet features;
    Failure failure;
    Tally tally;
} Outcome;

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
