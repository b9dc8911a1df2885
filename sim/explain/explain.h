/* What `run -v` says about each blit and each value of CLXDAT. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include "base/text.h"
#include "cosim/observer.h"
#include "explain/clxdat.h"

/* All members are private. */
typedef struct {
    Text *out;
    CollisionSetup written; /* as the registers stand */
    CollisionSetup shown;   /* in the last frame, which is what CLXDAT tells of */
} Explainer;

/* Sets up `explainer` for one case. The observer appends whole lines to `out`. */
Observer explain_observer(Explainer *explainer, Text *out);

#endif
