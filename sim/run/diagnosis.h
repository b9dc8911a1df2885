/* Shrinks a failing case, and finds by experiment what its failure needs. */
#ifndef RUN_DIAGNOSIS_H
#define RUN_DIAGNOSIS_H

#include "run/grouping.h"

/* What keeps a case from being shrunk into an example of another cause. */
typedef struct {
    uint64_t work;         /* allowed, as shrink_case() counts it */
    Conditions kept;       /* these must go on holding */
    const GArray *avoided; /* of Conditions, none of which may come to hold; optional */
} ShrinkLimits;

typedef struct {
    bool tested;           /* else only the statements below are known */
    Conditions conditions; /* they hold for the whole case too */
    Finding finding;       /* of the shrunk case */
    size_t statements_before, statements_after;
    uint64_t work; /* that it took */
} Diagnosis;

/* Appends the shrunk case to `scenario` as text, unless the run is interrupted. */
Diagnosis diagnose(const Settings *settings, const FailedCase *failed, ShrinkLimits limits,
                   GString *scenario);

#endif
