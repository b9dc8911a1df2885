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

Failure failure_make(Symptom symptom, const Place *place, const char *message)
{
    Failure failure = {
        .kind = symptom.kind,
        .symptom = symptom,
        .place = *place,
        .origin.time.cycle = place->cycle,
    };
    snprintf(failure.message, sizeof failure.message, "%s", message);
    return failure;
}

static int weight_of(FailureKind kind)
{
    return (kind != FAILURE_NONE) + failure_is_the_cases(kind) + (kind == FAILURE_ERROR);
}

void outcome_note(Outcome *outcome, const Failure *failure)
{
    if (weight_of(failure->kind) > weight_of(outcome->failure.kind)) {
        outcome->failure = *failure;
    }
}

void outcome_fail(Outcome *outcome, FailureKind kind, const char *message)
{
    const Failure failure = failure_make((Symptom){.kind = (uint8_t)kind}, &outcome->now, message);
    outcome_note(outcome, &failure);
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
