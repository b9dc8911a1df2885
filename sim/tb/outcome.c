#include "tb/outcome.h"

#include <stdio.h>
#include <strings.h>

const char *feature_name(Feature feature)
{
    static const char *const names[FEATURES] = {
        [FEATURE_AREA] = "area",   [FEATURE_FILL] = "fill",
        [FEATURE_LINE] = "line",   [FEATURE_ECS] = "ecs",
        [FEATURE_BZERO] = "bzero", [FEATURE_CONTENTION] = "contention",
        [FEATURE_LIVE] = "live",   [FEATURE_COLLISIONS] = "collisions",
    };
    return names[feature];
}

bool feature_find(const char *name, Feature *feature)
{
    for (*feature = 0; *feature < FEATURES; (*feature)++) {
        if (strcasecmp(name, feature_name(*feature)) == 0) {
            return true;
        }
    }
    return false;
}

const char *level_name(Level level)
{
    static const char *const names[LEVELS] = {"results", "order", "cycles"};
    return names[level];
}

bool level_find(const char *name, Level *level)
{
    for (*level = 0; *level < LEVELS; (*level)++) {
        if (strcasecmp(name, level_name(*level)) == 0) {
            return true;
        }
    }
    return false;
}

const char *failure_kind_name(FailureKind kind)
{
    static const char *const names[FAILURE_KINDS] = {
        [FAILURE_NONE] = "no failure",
        [FAILURE_EXPECT] = "an expect line not met",
        [FAILURE_TRUTH] = "not what the pixels show",
        [FAILURE_MEMORY] = "wrong memory",
        [FAILURE_BZERO] = "wrong BZERO",
        [FAILURE_CLXDAT] = "wrong CLXDAT",
        [FAILURE_CHANNEL] = "wrong channel",
        [FAILURE_ADDRESS] = "wrong address",
        [FAILURE_DATA] = "wrong word",
        [FAILURE_ACCESS_COUNT] = "an access too many or too few",
        [FAILURE_ACCESS_CYCLE] = "an access in the wrong cycle",
        [FAILURE_BBUSY] = "wrong BBUSY",
        [FAILURE_IRQ] = "wrong interrupt",
        [FAILURE_OFFSET] = "a constant offset in time",
        [FAILURE_BUS_RULE] = "a rule of the bus broken",
        [FAILURE_HANG] = "a blit that never finishes",
        [FAILURE_STOPPED] = "the simulation stopped",
        [FAILURE_CRASH] = "a crash",
        [FAILURE_STUCK] = "a clock that never ends",
        [FAILURE_ERROR] = "an error",
    };
    return names[kind];
}

void outcome_fail(Outcome *outcome, FailureKind kind, const char *message)
{
    Failure *failure = &outcome->failure;
    if (failure->kind == FAILURE_NONE) {
        failure->kind = kind;
        failure->place = outcome->now;
        snprintf(failure->message, sizeof failure->message, "%s", message);
        snprintf(failure->symptom, sizeof failure->symptom, "%s", failure_kind_name(kind));
    }
}

void tally_add(Tally *sum, const Tally *more)
{
    sum->blits += more->blits;
    sum->words += more->words;
    sum->frames += more->frames;
    sum->cycles += more->cycles;
    sum->zero_blits += more->zero_blits;
    sum->colliding_frames += more->colliding_frames;
    sum->expects += more->expects;
    sum->partial_blits += more->partial_blits;
    sum->partial_frames += more->partial_frames;
    sum->unchecked_blits += more->unchecked_blits;
    sum->unchecked_frames += more->unchecked_frames;
    sum->unchecked_expects += more->unchecked_expects;
    sum->waived_cases += more->waived_cases;
}
