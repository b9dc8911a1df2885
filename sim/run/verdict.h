/* How a case did, at each level up to the one asked for. It holds no pointers. */
#ifndef RUN_VERDICT_H
#define RUN_VERDICT_H

#include "util/text.h"
#include "tb/outcome.h"

typedef struct {
    Failure failure;        /* the one that tells most; its kind is FAILURE_NONE for a pass */
    Level level;            /* at which that one shows */
    uint32_t levels_passed; /* counted from `results` up */
    /* At each level, those that the case used. Where it failed, those that may be the cause: any
     * earlier blit can have left the wrong pointers or data. */
    FeatureSet features[LEVELS];
    Tally tally;
} Verdict;

typedef struct {
    const char *name;
    const char *file; /* NULL if the case was generated */
    double seconds;
    Verdict verdict;
} CaseResult;

/* "FILE:LINE: case NAME, cycle N: field and both values", printable. */
void verdict_append_failure(Text *text, const char *file, const char *name, const Failure *failure);

#endif
