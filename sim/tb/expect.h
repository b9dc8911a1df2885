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

/* Turns on the logs that the case's observations need. */
void expect_ask_for_logs(const Case *test, EnvSetup *setup);

#endif
