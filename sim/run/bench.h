/* Playing one case on a pair of devices. */
#ifndef RUN_BENCH_H
#define RUN_BENCH_H

#include "run/finding.h"

/* Starts with the devices and the policy, and 0 for the rest. */
typedef struct {
    const DeviceType *dut, *ref;
    Policy policy;
    bool isolated; /* each play has a process of its own, so that the device may crash */
    Env *env;
} Bench;

Bench bench_for(const Settings *settings, bool isolated);
Bench bench_against_model(const DeviceType *device, Level level);
void bench_free(Bench *bench);

/* What came of one play. */
typedef struct {
    Outcome outcome;
    Finding found; /* what the stimulus seeks; its kind is FAILURE_NONE if the case has none */
    int64_t mismatch_ns;
    bool died; /* an isolated play has */
} Play;

/* Only `test` is needed. */
typedef struct {
    const Case *test;
    const Source *source; /* if it is live, it drives the host in place of the statements */
    GString *output;      /* as in its Session */
    const char *stem;
    EnvSetup setup; /* but for the policy and the classifier */

    /* The play ends at the first finding for which this holds. It takes the place of `results`. */
    bool (*seeks)(const void *sought, const Finding *finding);
    const void *sought;

    Case *recording; /* gets the first `steps` statements of a live case */
    uint64_t steps;

    /* Looks at the devices afterwards. An isolated play keeps only the first `kept_bytes` of what
     * it changes in `context`. */
    void (*inspect)(void *context, Env *env, Play *play);
    void *context;
    size_t kept_bytes;
} Stimulus;

void bench_play(Bench *bench, const Stimulus *stimulus, Play *play);

/* For `seeks`: any finding, and one with a symptom like that of the Finding `sought`. */
bool seek_any(const void *sought, const Finding *finding);
bool seek_alike(const void *sought, const Finding *finding);

/* The failure of a case whose process has died with this wait status. */
Failure failure_by_death(const Outcome *outcome, int wait_status);

#endif
