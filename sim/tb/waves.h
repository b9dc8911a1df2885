/* Tells the DUT which cycles go into its waves, and what they show of the reference. */
#ifndef TB_WAVES_H
#define TB_WAVES_H

#include "tb/setup.h"

typedef struct {
    const EnvSetup *setup;
    const DeviceType *type;
    Device *device;
    Outcome *outcome;
    Insight insight; /* the latest */
    bool marked;
} Waves;

void waves_begin(Waves *waves, const EnvSetup *setup, const DeviceType *type, Device *device,
                 Outcome *outcome);

/* Call it before each cycle of the DUT. It cuts the case short once the waves are complete. */
void waves_annotate(Waves *waves, Pins golden, Pins ref, Insight insight);

/* Returns the time of the mismatch in ns, or -1. */
int64_t waves_end(Waves *waves);

#endif
