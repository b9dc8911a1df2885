#include "run/trial.h"

#include <string.h>
#include <sys/wait.h>

#include "util/watchdog.h"
#include "analysis/difference.h"
#include "util/child.h"

typedef struct {
    const Trial *trial;
    TrialResult *result;
} Errand;

static void play(void *context)
{
    const Errand *errand = context;
    const Trial *trial = errand->trial;
    Outcome *outcome = &errand->result->outcome;
    Bench *bench = bench_create(trial->device);
    errand->result->mismatch_ns = player_play(bench, trial->test, &trial->options, outcome);

    if (trial->difference_path != NULL && outcome->failure.kind == FAILURE_MEMORY) {
        const Rams *rams = bench_rams(bench);
        Text error = {0};
        if (!difference_save_png(trial->difference_path, &rams->model, &rams->rtl,
                                 outcome->failure.place.row_bytes, &error)) {
            outcome->failure.kind = FAILURE_NONE;
            outcome_fail(outcome, FAILURE_OUTPUT, text_string(&error));
        }
        text_free(&error);
    }
    bench_destroy(bench);
}

TrialResult trial_run(const Trial *trial)
{
    Errand errand = {trial, child_share_memory(sizeof(TrialResult))};
    errand.result->mismatch_ns = -1;
    const int status = child_run(play, &errand);
    TrialResult result = *errand.result;
    child_release_memory(errand.result, sizeof result);
    if (status != 0) {
        trial_note_death(&result.outcome, status);
    }
    return result;
}

void trial_note_death(Outcome *outcome, int wait_status)
{
    const bool stuck = WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == WATCHDOG_EXIT_STATUS;
    Text message = {0};
    if (stuck) {
        text_printf(&message, "the simulation is stuck: one clock took over %d s",
                    WATCHDOG_SECONDS);
    } else if (WIFSIGNALED(wait_status)) {
        text_printf(&message, "the simulation crashed: %s", strsignal(WTERMSIG(wait_status)));
    } else {
        text_printf(&message, "the simulation crashed: it exited with status %d",
                    WEXITSTATUS(wait_status));
    }
    outcome->failure.kind = FAILURE_NONE;
    outcome_fail(outcome, stuck ? FAILURE_STUCK : FAILURE_CRASH, text_string(&message));
    text_free(&message);
}
