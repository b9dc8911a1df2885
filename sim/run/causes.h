/* The causes of a run's failures. Each is found by experiment on one failure, and then takes in all
 * those that show the same symptom under its conditions. */
#ifndef RUN_CAUSES_H
#define RUN_CAUSES_H

#include "run/conditions.h"
#include "run/verdict.h"

#define MARKDOWN_SPECIALS "<>&|*_`[]\\$~"

/* One finding of a failed case. */
typedef struct {
    const Source *source;
    const CaseResult *result;
    const Finding *finding;
    uint32_t rank; /* how many of the case's others tell more */
} Suspect;

/* diagnosis.c */

typedef struct {
    bool tested; /* else only the statements below are known */
    Conditions conditions;
    Finding finding; /* of the shrunk case */
    size_t statements_before, statements_after;
    uint64_t work; /* that it took, as shrink_case() counts it */
} Diagnosis;

/* Shrinks the case within an allowance of work, keeping its cause and its level, and finds the
 * conditions that it needs. Appends it to `scenario` as text, unless the run is interrupted. */
void diagnose(const Settings *settings, const Suspect *suspect, uint64_t allowance,
              Diagnosis *diagnosis, GString *scenario);

/* causes.c */

typedef struct {
    Level level;      /* the lowest at which it fails a case */
    GArray *failures; /* one for each symptom; the example's comes first */
    Conditions conditions;
    bool tested;
    uint32_t forms; /* the unlike diagnoses that it stands for */
    uint64_t cases;
    uint64_t last_case; /* the index of the latest of them */
    char *example;      /* printable */
} Cause;

/* An empty list of them. */
GPtrArray *causes_new(void);

/* NULL if the finding fits none. */
Cause *causes_find(const GPtrArray *causes, const Finding *finding);

/* Counts a finding that fits none, with a new cause or with those that prove to be the same. The
 * cause has no example if this finding is to be it. */
Cause *causes_add(GPtrArray *causes, const Finding *finding, const Diagnosis *diagnosis);

void causes_append(GString *text, GPtrArray *causes, bool markdown);

#endif
