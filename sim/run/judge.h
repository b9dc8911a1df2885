/* Plays one case of a run, and finds the levels that it passes. */
#ifndef RUN_JUDGE_H
#define RUN_JUDGE_H

#include "analysis/coverage.h"
#include "run/verdict.h"
#include "run/settings.h"

/* What the parent can still read when a worker has died. */
typedef struct {
    Outcome outcome;
    Coverage coverage;
} Desk;

/* Starts with its first two members set. */
typedef struct {
    const Settings *settings;
    const Source *source;
    Bench *bench;
    Case room;
} Judge;

/* Appends to `output` what the case prints. The result's name lasts until the next call. */
CaseResult judge_case(Judge *judge, uint64_t index, Desk *desk, Text *output);

/* The result of a case that was not played to its end, or not here. */
CaseResult judge_outcome(const Case *test, const Outcome *outcome, Level level,
                         uint32_t levels_passed);

void judge_free(Judge *judge);

#endif
