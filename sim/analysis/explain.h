/* What `run -v` says about each blit and each value of CLXDAT. */
#ifndef ANALYSIS_EXPLAIN_H
#define ANALYSIS_EXPLAIN_H

#include "util/text.h"
#include "tb/subscriber.h"
#include "analysis/clxdat.h"

/* All members are private. */
typedef struct {
    Text *out;
    CollisionSetup written; /* as the registers stand */
    CollisionSetup shown;   /* in the last frame, which is what CLXDAT tells of */
} Explainer;

/* Sets up `explainer` for one case. The observer appends whole lines to `out`. */
Subscriber explain_observer(Explainer *explainer, Text *out);

#endif
