#include "run/verdict.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

#include "util/child.h"
#include "util/watchdog.h"

enum {
    MAX_SUBSCRIBERS = 8,
};

Bench bench_for(const Settings *settings, bool isolated)
{
    return (Bench){settings->dut, settings->ref, settings->policy, isolated, NULL};
}

Bench bench_against_model(const DeviceType *device, Level level)
{
    return (Bench){.dut = device, .policy = policy_make(device, NULL, level, true)};
}

void bench_free(Bench *bench)
{
    g_clear_pointer(&bench->env, env_destroy);
}

static void play_here(Bench *bench, const Stimulus *stimulus, Level level, Play *play)
{
    Subscriber subscribers[MAX_SUBSCRIBERS] = {traits_subscriber(&play->tracker)};
    EnvSetup setup = stimulus->setup;
    for (size_t i = 0; i < setup.subscriber_count; i++) {
        subscribers[i + 1] = setup.subscribers[i];
    }
    setup.subscribers = subscribers;
    setup.subscriber_count++;
    setup.policy = bench->policy;
    setup.policy.level = level;
    *play = (Play){.tracker.outcome = &play->outcome, .mismatch_ns = -1};
    if (bench->env == NULL) {
        bench->env = env_create(bench->dut, bench->ref);
    }

    const Source *source = stimulus->source;
    if (source != NULL && source->drive != NULL) {
        Host *host = env_begin(bench->env, &setup, (int)stimulus->test->chipset, &play->outcome);
        Recorder recorder;
        if (stimulus->recording != NULL) {
            host = recorder_start(&recorder, host, stimulus->recording);
            recorder.steps = stimulus->steps;
        }
        source->drive(source->context, &(Session){host, &play->outcome, stimulus->output,
                                                  stimulus->stem, setup.waves != NULL});
        play->mismatch_ns = env_end(bench->env);
    } else {
        play->mismatch_ns = env_play(bench->env, &setup, stimulus->test, &play->outcome);
    }
    if (stimulus->inspect != NULL) {
        stimulus->inspect(stimulus->context, bench->env, &play->outcome);
    }
}

typedef struct {
    const Bench *bench;
    const Stimulus *stimulus;
    Level level;
} Job;

/* The result is a Play, and then the bytes that the stimulus keeps. */
static void play_in_child(const void *context, void *result)
{
    const Job *job = context;
    Bench bench = *job->bench;
    play_here(&bench, job->stimulus, job->level, result);
    if (job->stimulus->kept_bytes > 0) {
        memcpy((Play *)result + 1, job->stimulus->context, job->stimulus->kept_bytes);
    }
    bench_free(&bench);
}

void bench_play(Bench *bench, const Stimulus *stimulus, Level level, Play *play)
{
    if (!bench->isolated) {
        play_here(bench, stimulus, level, play);
        return;
    }
    const size_t bytes = sizeof(Play) + stimulus->kept_bytes;
    g_autofree Play *result = g_malloc0(bytes);
    const int status = child_run(play_in_child, &(Job){bench, stimulus, level}, result, bytes);
    *play = *result;
    if (stimulus->kept_bytes > 0) {
        memcpy(stimulus->context, result + 1, stimulus->kept_bytes);
    }
    if (status != 0) {
        outcome_fail_by_death(&play->outcome, status);
    }
}

void outcome_fail_by_death(Outcome *outcome, int wait_status)
{
    const bool stuck = WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == WATCHDOG_EXIT_STATUS;
    g_autofree char *message =
        stuck
            ? g_strdup_printf("the simulation is stuck: one clock took over %d s", WATCHDOG_SECONDS)
        : WIFSIGNALED(wait_status)
            ? g_strdup_printf("the simulation crashed: %s", strsignal(WTERMSIG(wait_status)))
            : g_strdup_printf("the simulation crashed: it exited with status %d",
                              WEXITSTATUS(wait_status));
    outcome->failure.kind = FAILURE_NONE;
    outcome_fail(outcome, stuck ? FAILURE_STUCK : FAILURE_CRASH, message);
}

/* Notes how the case did at this level and, until more is known, at those below. */
static void note_level(Verdict *verdict, const Outcome *outcome, Level level)
{
    const Failure *failure = &outcome->failure;
    const bool failed = failure->kind != FAILURE_NONE;
    const FeatureSet display = SET_OF(FEATURE_COLLISIONS);
    const FeatureSet last = failure->kind == FAILURE_CLXDAT ? display : failure->place.features;
    const FeatureSet suspects = last & display ? display : (outcome->used | last) & ~display;
    verdict->checked |= outcome->checked | (failed ? last : 0);
    for (Level lower = 0; lower <= level; lower++) {
        verdict->at[lower] = (LevelEnd){failed ? suspects : outcome->checked, failure->kind,
                                        failure->place.step, failure->place.cycle};
    }
}

Finding finding_make(const Play *play, Level level)
{
    const Failure *failure = &play->outcome.failure;
    const Moment *moment = traits_moment(&play->tracker, failure);
    return (Finding){*failure,      level,
                     LEVEL_RESULTS, traits_at(&play->tracker, failure),
                     moment->blits, moment->size_step};
}

void verdict_start(Verdict *verdict, const Play *play, Level level)
{
    *verdict = (Verdict){.tally = play->outcome.tally};
    memcpy(verdict->waiver, play->outcome.waiver, sizeof verdict->waiver);
    note_level(verdict, &play->outcome, level);
    if (play->outcome.failure.kind != FAILURE_NONE) {
        verdict->findings[verdict->finding_count++] = finding_make(play, level);
    }
}

FailureKind failure_family(const Failure *failure)
{
    switch (failure->kind) {
    case FAILURE_MEMORY:
        return FAILURE_DATA;
    case FAILURE_BZERO:
        return g_str_has_suffix(failure->symptom, "blit") ? FAILURE_BZERO : FAILURE_DATA;
    case FAILURE_ACCESS_COUNT:
        return FAILURE_CHANNEL;
    case FAILURE_BBUSY:
    case FAILURE_IRQ:
        return FAILURE_ACCESS_CYCLE;
    default:
        return failure->kind;
    }
}

const char *failure_family_name(const Failure *failure)
{
    static const char *const names[FAILURE_KINDS] = {
        [FAILURE_DATA] = "wrong results",     [FAILURE_ADDRESS] = "wrong addresses",
        [FAILURE_CHANNEL] = "wrong accesses", [FAILURE_ACCESS_CYCLE] = "wrong timing",
        [FAILURE_CLXDAT] = "wrong CLXDAT",
    };
    const char *name = names[failure_family(failure)];
    return name != NULL ? name : failure->symptom;
}

bool failures_are_alike(const Failure *one, const Failure *other)
{
    if (one->kind != other->kind) {
        return false;
    }
    if (one->kind == FAILURE_ACCESS_CYCLE) {
        return g_str_has_suffix(one->symptom, "late") == g_str_has_suffix(other->symptom, "late");
    }
    return one->kind == FAILURE_CHANNEL || strcmp(one->symptom, other->symptom) == 0;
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

const char *agreement_words(Agreement agreement)
{
    static const char *const words[AGREEMENTS] = {
        [AGREEMENT_UNKNOWN] = "",
        [AGREES_WITH_DUT] = "the golden model agrees with the DUT",
        [AGREES_WITH_REF] = "the golden model agrees with the reference",
        [AGREES_WITH_NEITHER] = "the golden model agrees with neither",
        [AGREES_WITH_BOTH] = "the golden model allows both",
    };
    return words[agreement];
}

/* Whether a wrong result is only what a wrong access leads to. The access is nearer the cause. But
 * a core with its own order of channels may have wrong results for any other reason. */
static bool follows_from(const Finding *lower, const Finding *upper)
{
    return lower->blits == upper->blits && failure_family(&lower->failure) == FAILURE_DATA &&
           (upper->failure.kind == FAILURE_ADDRESS || upper->failure.kind == FAILURE_DATA);
}

/* Whether the finding at the lower level says all that the other does. */
static bool replaces(const Finding *lower, const Finding *upper)
{
    const FailureKind below = failure_family(&lower->failure);
    const FailureKind above = failure_family(&upper->failure);
    return lower->blits == upper->blits &&
           (lower->failure.kind == upper->failure.kind ||
            (below == FAILURE_CHANNEL && above == FAILURE_ACCESS_CYCLE) ||
            (below != FAILURE_NONE && above == FAILURE_BZERO));
}

void verdict_descend(Verdict *verdict, Bench *bench, const Stimulus *stimulus, Level level,
                     Play *play)
{
    while (level > LEVEL_RESULTS && verdict->at[level].kind != FAILURE_NONE) {
        Finding *upper = &verdict->findings[verdict->finding_count - 1];
        bench_play(bench, stimulus, --level, play);
        note_level(verdict, &play->outcome, level);
        verdict->lower_blits =
            MAX(play->outcome.tally.blits, verdict->tally.blits) - verdict->tally.blits;
        const Finding lower = finding_make(play, level);
        if (replaces(&lower, upper)) {
            *upper = lower;
        } else if (!follows_from(&lower, upper)) {
            upper->lowest = level + 1;
            if (lower.failure.kind != FAILURE_NONE) {
                verdict->findings[verdict->finding_count++] = lower;
            }
        }
    }
}
