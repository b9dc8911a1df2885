#include "run/bench.h"

#include <string.h>
#include <sys/wait.h>

#include "run/conditions.h"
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

bool seek_any(const void *sought, const Finding *finding)
{
    (void)sought, (void)finding;
    return true;
}

bool seek_alike(const void *sought, const Finding *finding)
{
    const Finding *like = sought;
    return symptoms_are_alike(finding->failure.symptom, like->failure.symptom) &&
           finding->lowest <= like->lowest;
}

typedef struct {
    const Stimulus *stimulus;
    Play *play;
} Search;

static void consider(const Search *search, const Finding *finding)
{
    const Stimulus *stimulus = search->stimulus;
    if (search->play->found.failure.kind == FAILURE_NONE && stimulus->seeks != NULL &&
        stimulus->seeks(stimulus->sought, finding)) {
        search->play->found = *finding;
    }
}

static bool search_result(void *context, const Result *result)
{
    const Search *search = context;
    Finding findings[ASPECTS];
    const size_t count = findings_of(result, findings);
    for (size_t i = 0; i < count; i++) {
        consider(search, &findings[i]);
    }
    return search->play->found.failure.kind == FAILURE_NONE;
}

static void play_here(Bench *bench, const Stimulus *stimulus, Play *play)
{
    TraitTracker tracker = {.outcome = &play->outcome};
    Subscriber subscribers[MAX_SUBSCRIBERS] = {traits_subscriber(&tracker)};
    Search search = {stimulus, play};
    EnvSetup setup = stimulus->setup;
    for (size_t i = 0; i < setup.subscriber_count; i++) {
        subscribers[i + 1] = setup.subscribers[i];
    }
    setup.subscribers = subscribers;
    setup.subscriber_count++;
    setup.policy = bench->policy;
    setup.classifier = traits_classifier(&tracker);
    setup.results = stimulus->seeks != NULL ? (ResultSink){search_result, &search} : setup.results;
    *play = (Play){.mismatch_ns = -1};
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
        stimulus->inspect(stimulus->context, bench->env, play);
    }
}

typedef struct {
    const Bench *bench;
    const Stimulus *stimulus;
} Job;

/* The result is a Play, and then the bytes that the stimulus keeps. */
static void play_in_child(const void *context, void *result)
{
    const Job *job = context;
    Bench bench = *job->bench;
    play_here(&bench, job->stimulus, result);
    if (job->stimulus->kept_bytes > 0) {
        memcpy((Play *)result + 1, job->stimulus->context, job->stimulus->kept_bytes);
    }
    bench_free(&bench);
}

void bench_play(Bench *bench, const Stimulus *stimulus, Play *play)
{
    if (!bench->isolated) {
        play_here(bench, stimulus, play);
        return;
    }
    const size_t bytes = sizeof(Play) + stimulus->kept_bytes;
    g_autofree Play *result = g_malloc0(bytes);
    const int status = child_run(play_in_child, &(Job){bench, stimulus}, result, bytes);
    *play = *result;
    if (stimulus->kept_bytes > 0) {
        memcpy(stimulus->context, result + 1, stimulus->kept_bytes);
    }
    if (status != 0) {
        play->died = true;
        play->outcome.failure = failure_by_death(&play->outcome, status);
        const Finding death = finding_make(&play->outcome.failure);
        consider(&(Search){stimulus, play}, &death);
    }
}

Failure failure_by_death(const Outcome *outcome, int wait_status)
{
    const bool stuck = WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == WATCHDOG_EXIT_STATUS;
    g_autofree char *message =
        stuck
            ? g_strdup_printf("the simulation is stuck: one clock took over %d s", WATCHDOG_SECONDS)
        : WIFSIGNALED(wait_status)
            ? g_strdup_printf("the simulation crashed: %s", strsignal(WTERMSIG(wait_status)))
            : g_strdup_printf("the simulation crashed: it exited with status %d",
                              WEXITSTATUS(wait_status));
    Failure failure = failure_make((Symptom){.kind = stuck ? FAILURE_STUCK : FAILURE_CRASH},
                                   &outcome->playing, message);
    failure.origin.time = outcome_device_time(outcome);
    return failure;
}
