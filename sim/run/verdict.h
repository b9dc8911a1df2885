/* The verdict of a case: what a worker keeps of its results, and sends to the report. */
#ifndef RUN_VERDICT_H
#define RUN_VERDICT_H

#include "run/finding.h"

/* Which of two devices that differ does as the golden model does. */
typedef enum {
    AGREEMENT_UNKNOWN,
    AGREES_WITH_DUT,
    AGREES_WITH_REF,
    AGREES_WITH_NEITHER,
    AGREES_WITH_BOTH, /* what they differ in is not enforced against the model */
    AGREEMENTS,
} Agreement;

const char *agreement_words(Agreement agreement);

/* How a case compares with a baseline, from the best to the worst. */
typedef enum {
    CHANGE_NONE,
    CHANGE_MENDED,
    CHANGE_OTHER,
    CHANGE_WORSE,
    CHANGES,
} Change;

/* Blits or reads that are of one kind, and did equally well. */
typedef struct {
    TraitSet traits;
    FeatureSet features;
    uint32_t compared_levels; /* the set of those in all of whose aspects they were compared */
    Level fails_from;         /* or LEVELS */
    uint64_t count;
    AspectSet passed, failed; /* see aspects_passed() */
} Sample;

typedef struct {
    Tally tally;
    FeatureSet checked;
    char waiver[sizeof(((Outcome *)NULL)->waiver)];
    Agreement agreement;

    uint64_t hash; /* of the case's content, if there is a baseline to read or write */
    Change change;
    Finding first_change; /* if that is worse than mended */

    /* What follows is on the heap. */
    GArray *findings; /* one for each symptom and set of traits; the first tells most */
    GArray *samples;
    GString *record;    /* its lines for a new baseline */
    GHashTable *places; /* in those two arrays, by a digest */
} Verdict;

void verdict_create(Verdict *verdict);
void verdict_destroy(Verdict *verdict);
void verdict_clear(Verdict *verdict);

void verdict_add_result(Verdict *verdict, const Result *result);

/* Takes the tally, and any fault of the case itself. */
void verdict_finish(Verdict *verdict, const Outcome *outcome);

/* For passing it between processes. The second returns the end of what the first has appended. */
void verdict_pack(const Verdict *verdict, GString *packed);
const char *verdict_unpack(Verdict *verdict, const char *packed);

/* NULL past the last. */
static inline const Finding *verdict_finding(const Verdict *verdict, guint index)
{
    return index < verdict->findings->len ? &g_array_index(verdict->findings, Finding, index)
                                          : NULL;
}

typedef struct {
    const char *name;
    const char *file; /* NULL if the case was generated */
    uint64_t index;
    double seconds;
    const Verdict *verdict;
} CaseResult;

#endif
