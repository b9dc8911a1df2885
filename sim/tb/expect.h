/* The observations: `expect` and `show`. */
#ifndef TB_EXPECT_H
#define TB_EXPECT_H

#include "tb/devices.h"

typedef struct {
    const Devices *devices;
    const Mark *mark;         /* a MARK_OBSERVE */
    AspectSet ever_unchecked; /* in this case */
    bool read_fully_compared; /* the latest of CLXDAT */
} Observation;

void expect_observe(const Observation *observation);

/* Whether the case has an observation that needs EnvSetup.logs. */
bool expect_needs_logs(const Case *test);

#endif
