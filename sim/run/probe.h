/* Small cases that are played on a user's device before a run, to see how it behaves. */
#ifndef RUN_PROBE_H
#define RUN_PROBE_H

#include "cosim/bench.h"
#include "scenario/case.h"

typedef struct {
    uint16_t bltcon0, bltcon1, bltsize;
    uint16_t bltadat;
    uint32_t delay; /* idle cycles before the blit */
    bool junk;      /* on the register bus, as in a real case */
} ProbeBlit;

/* What the device did in a probe's last blit. */
typedef struct {
    Outcome outcome;
    BlitCounts counts;
    BlitTimes model_times;
    BlitrefCycle accesses[FIRST_ACCESSES];
} Probe;

/* Where the probes' channels point. No one is near another, nor near twice or half of another. */
uint32_t probe_pointer(BlitrefChannel channel);

void probe_make_blit(Case *test, const ProbeBlit *blit);

/* Plays the case in a child process. */
Probe probe_play(const DeviceApi *device, const Case *test, Standard standard);
Probe probe_blit(const DeviceApi *device, const ProbeBlit *blit, Level level);

#endif
