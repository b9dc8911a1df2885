#include "tb/result.h"

#include <string.h>

void result_open(Result *result, uint32_t number)
{
    result->number = number;
    result->place = (Place){0};
    result->burst = (Burst){0};
    result->off = result->raised = result->reported = result->failed = 0;
    memset(result->digests, 0, sizeof result->digests);
}

static AspectSet aspects_at(const Result *result, Level level)
{
    return level_aspects(level) & (result->is_read ? ASPECT(CLXDAT) : BLIT_ASPECTS);
}

AspectSet result_unchecked(const Result *result, Level level)
{
    AspectSet unchecked = result->off | (level < LEVEL_CYCLES ? result->raised : 0);
    for (Aspect aspect = 0; result->failed >> aspect != 0; aspect++) {
        if ((result->failed & SET_OF(aspect)) && result->failures[aspect].level <= level) {
            unchecked &= ~SET_OF(aspect);
        }
    }
    return unchecked & aspects_at(result, level);
}

static void count_blits(const Result *result)
{
    const Level level = result->policy->level;
    const AspectSet unchecked = result_unchecked(result, level);
    Tally *tally = &result->outcome->tally;
    if (unchecked == 0) {
        tally->blits += result->burst.blits;
        tally->words += result->burst.words;
        tally->zero_blits += result->burst.zero_blits;
    } else {
        *(unchecked == aspects_at(result, level) ? &tally->unchecked_blits
                                                 : &tally->partial_blits) += result->burst.blits;
    }
}

void result_close(Result *result, ResultSink sink)
{
    const Policy *policy = result->policy;
    const bool under_test = policy->units & (result->is_read ? UNIT_COLLISION : UNIT_BLITTER);
    if (!under_test) {
        result->burst = (Burst){0};
    } else if (!result->is_read) {
        count_blits(result);
    }
    if (!(result_unchecked(result, policy->level) & (ASPECT(MEMORY) | ASPECT(CLXDAT)))) {
        result->outcome->checked |= result->burst.features;
    }
    if (sink.take != NULL && !sink.take(sink.context, result)) {
        result->outcome->cut_short = true;
    }
}

Failure result_failure(const Result *result, Aspect aspect, Symptom symptom, const char *message)
{
    const Place *playing = &result->outcome->playing;
    Failure failure = failure_make(symptom, &result->place, message);
    place_move(&failure.place, (Moment){playing->cycle, playing->line, playing->step});
    failure.origin.time = outcome_device_time(result->outcome);
    failure.level = result->raised & SET_OF(aspect) ? LEVEL_CYCLES : aspect_level(aspect);
    return failure;
}

Failure result_mismatch(const Result *result, Aspect aspect, Symptom symptom, Words field,
                        Words dut, Words ref)
{
    Failure failure = result_failure(result, aspect, symptom, "");
    g_snprintf(failure.message, sizeof failure.message, "%s: %s %s, %s %s", field.text,
               result->policy->dut_name, dut.text, result->policy->ref_name, ref.text);
    return failure;
}

void result_fail(Result *result, Aspect aspect, const Failure *failure)
{
    if (!(result->failed & SET_OF(aspect)) || failure->level < result->failures[aspect].level) {
        result->failures[aspect] = *failure;
    }
    result->reported |= SET_OF(aspect);
    result->failed |= SET_OF(aspect);
    if (failure->level <= result->policy->level) {
        outcome_note(result->outcome, failure);
    }
}

void result_report(Result *result, Aspect aspect, const Failure *failure)
{
    Outcome *outcome = result->outcome;
    if (!(result->off & SET_OF(aspect))) {
        result_fail(result, aspect, failure);
    } else if (outcome->waiver[0] == '\0' && result->reason != REASON_RESET &&
               aspect_level(aspect) <= result->policy->level) {
        g_snprintf(outcome->waiver, sizeof outcome->waiver, "%s; waived, as %s", failure->message,
                   reason_words(result->reason));
        outcome->tally.waived_cases = 1;
    }
    result->reported |= SET_OF(aspect);
}
