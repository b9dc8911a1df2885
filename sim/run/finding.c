#include "run/finding.h"

#include <inttypes.h>

FailureKind failure_family(FailureKind kind)
{
    switch (kind) {
    case FAILURE_MEMORY:
    case FAILURE_BZERO:
        return FAILURE_DATA;
    case FAILURE_ACCESS_COUNT:
        return FAILURE_CHANNEL;
    case FAILURE_BBUSY:
    case FAILURE_IRQ:
        return FAILURE_ACCESS_CYCLE;
    default:
        return kind;
    }
}

const char *failure_family_name(FailureKind kind)
{
    static const char *const names[FAILURE_KINDS] = {
        [FAILURE_DATA] = "wrong results",     [FAILURE_ADDRESS] = "wrong addresses",
        [FAILURE_CHANNEL] = "wrong accesses", [FAILURE_ACCESS_CYCLE] = "wrong timing",
        [FAILURE_CLXDAT] = "wrong CLXDAT",
    };
    return names[failure_family(kind)];
}

bool symptoms_are_alike(Symptom one, Symptom other)
{
    return one.kind == other.kind &&
           (one.kind == FAILURE_ACCESS_CYCLE
                ? one.more == other.more
                : one.kind == FAILURE_CHANNEL || symptoms_are_equal(one, other));
}

/* The aspects in which a failure tends to bring others about. A core with its own order of channels
 * may have wrong results for any other reason, so those do not follow from it. */
static AspectSet consequences_of(const Failure *failure)
{
    const AspectSet results = ASPECT(MEMORY) | ASPECT(BZERO) | ASPECT(RUNNING_BZERO);
    switch (failure->kind) {
    case FAILURE_ADDRESS:
        return ASPECT(WORDS) | results;
    case FAILURE_DATA:
    case FAILURE_MEMORY:
    case FAILURE_BZERO:
        return results;
    case FAILURE_CHANNEL:
    case FAILURE_ACCESS_COUNT:
        return ASPECT(WORDS) | TIMING_ASPECTS;
    case FAILURE_ACCESS_CYCLE:
        return TIMING_ASPECTS;
    default:
        return 0;
    }
}

static bool follows(const Result *result, Aspect aspect, Aspect cause)
{
    const Failure *failure = &result->failures[aspect];
    const Failure *first = &result->failures[cause];
    const bool is_earlier = time_is_before(failure->origin.time, first->origin.time);
    if ((SET_OF(aspect) & EDGE_ASPECTS) && failure->symptom.amount == AMOUNT_WHOLE) {
        return false;
    }
    /* After a write in mid-blit, all may follow from the step that it met. */
    const bool raced = first->level > aspect_level(cause) && failure->level > aspect_level(aspect);
    return (raced && aspect <= ASPECT_BZERO) ||
           ((consequences_of(first) & SET_OF(aspect)) && !(aspect == ASPECT_WORDS && is_earlier));
}

static bool fails_run(const Result *result, Aspect aspect)
{
    return (result->failed & SET_OF(aspect)) &&
           result->failures[aspect].level <= result->policy->level;
}

/* The first aspect from whose failure this one's follows, or itself. */
static Aspect root_of(const Result *result, Aspect aspect)
{
    Aspect root = aspect;
    for (Aspect cause = aspect; cause-- > 0;) {
        root = fails_run(result, cause) && follows(result, root, cause) ? cause : root;
    }
    return root;
}

size_t findings_of(const Result *result, Finding findings[ASPECTS])
{
    if (result->failed == 0) {
        return 0;
    }
    Level lowest[ASPECTS];
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        lowest[aspect] = LEVELS;
        if (fails_run(result, aspect)) {
            Level *of_root = &lowest[root_of(result, aspect)];
            *of_root = MIN(*of_root, result->failures[aspect].level);
        }
    }
    size_t count = 0;
    for (Level level = 0; level < LEVELS; level++) {
        for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
            if (lowest[aspect] == level) {
                findings[count++] =
                    (Finding){result->failures[aspect], level, result->is_read, result->number, 1};
            }
        }
    }
    return count;
}

AspectSet aspects_passed(const Result *result)
{
    const Level level = result->policy->level;
    AspectSet hidden = result->failed | result->off | result_unchecked(result, level);
    for (Aspect aspect = 0; result->failed >> aspect != 0; aspect++) {
        if (fails_run(result, aspect)) {
            hidden |= consequences_of(&result->failures[aspect]) & ~EDGE_ASPECTS;
        }
    }
    /* A blit that stores nothing cannot show a wrong word, nor one without accesses their times. */
    const uint32_t controls = result->place.controls;
    const bool line = controls & BLITREF_LINE;
    const uint32_t stores = line ? BLITREF_USEC : BLITREF_USED;
    const uint32_t fetches = BLITREF_USEB | BLITREF_USEC | (line ? 0 : BLITREF_USEA);
    hidden |= controls >> 16 & stores ? 0 : ASPECT(WORDS) | ASPECT(MEMORY);
    hidden |= controls >> 16 & (stores | fetches) ? 0 : ASPECT(ACCESSES) | ASPECT(TIMES);
    return level_aspects(level) & (result->is_read ? ASPECT(CLXDAT) : ~ASPECT(CLXDAT)) & ~hidden;
}

Aspect symptom_aspect(Symptom symptom)
{
    static const Aspect aspects[FAILURE_OFFSET] = {
        [FAILURE_MEMORY] = ASPECT_MEMORY,
        [FAILURE_BZERO] = ASPECT_BZERO,
        [FAILURE_CLXDAT] = ASPECT_CLXDAT,
        [FAILURE_CHANNEL] = ASPECT_ACCESSES,
        [FAILURE_ADDRESS] = ASPECT_ACCESSES,
        [FAILURE_ACCESS_COUNT] = ASPECT_ACCESSES,
        [FAILURE_DATA] = ASPECT_WORDS,
        [FAILURE_ACCESS_CYCLE] = ASPECT_TIMES,
        [FAILURE_BBUSY] = ASPECT_BBUSY,
        [FAILURE_IRQ] = ASPECT_IRQ,
        [FAILURE_RUNNING_BZERO] = ASPECT_RUNNING_BZERO,
    };
    if (symptom.kind == FAILURE_BUS_RULE) {
        return symptom.subject >= RULE_BUSY_FALLS_EARLY ? ASPECT_END_RULES : ASPECT_RULES;
    }
    return symptom.kind < FAILURE_OFFSET ? aspects[symptom.kind] : ASPECT_FINISH;
}

void failure_append(GString *text, const Source *source, const char *file, const char *name,
                    const Failure *failure)
{
    if (source != NULL && source->locate != NULL) {
        source->locate(source->context, failure->place.line, text);
        g_string_append(text, ": ");
    } else if (file != NULL) {
        append_printable(text, file);
        g_string_append_printf(text, ":%u: ", failure->place.line);
    }
    g_string_append(text, "case ");
    append_printable(text, name);
    if (failure->kind != FAILURE_OFFSET) {
        g_string_append_printf(text, ", cycle %" PRIu64, failure->place.cycle);
    }
    g_string_append(text, ": ");
    append_printable(text, failure->message);
    g_string_append_c(text, '\n');
}
