#include "run/evidence.h"

#include "util/files.h"
#include "util/interrupt.h"
#include "run/summary.h"
#include "run/trial.h"
#include "run/waves.h"
#include "scenario/reader.h"
#include "scenario/writer.h"
#include "stimulus/shrinker.h"

enum {
    WINDOW_CYCLES = 8 * BLITREF_CYCLES_PER_LINE, /* in the waves, before the mismatch */
};

static Trial plan_trial(const Evidence *evidence, const Case *test)
{
    Trial trial = {.device = evidence->settings->device, .test = test};
    trial.options.standard = evidence->settings->standard;
    trial.options.standard.level = evidence->verdict->level;
    if (evidence->verdict->failure.kind == FAILURE_OFFSET) {
        trial.options.standard.offsets = (Offsets){0};
    }
    return trial;
}

static bool still_fails(void *context, const Case *candidate)
{
    const Evidence *evidence = context;
    const Trial trial = plan_trial(evidence, candidate);
    if (interrupt_signal() != 0) {
        return false;
    }
    const Failure *original = &evidence->verdict->failure;
    const Failure failure = trial_run(&trial).outcome.failure;
    return failure.kind == original->kind &&
           ((failure.place.features ^ original->place.features) & UNIT_FEATURES) == 0;
}

static void shrink(const Evidence *evidence, Case *test, Text *report)
{
    const FailureKind kind = evidence->verdict->failure.kind;
    /* A case that fails only its expectations has no meaning without them. A stuck device costs
     * seconds a try. */
    if (kind == FAILURE_EXPECT || kind == FAILURE_TRUTH || kind == FAILURE_OFFSET ||
        kind == FAILURE_STUCK || interrupt_signal() != 0) {
        return;
    }
    const size_t before = test->count;
    shrink_case(test, still_fails, (void *)evidence, evidence->shrink_seconds);
    text_append(report, "  shrunk:  from ");
    summary_append_count(report, before, "statement");
    text_printf(report, " to %zu\n", test->count);
}

static void append_replay_command(Text *text, const Evidence *evidence, const char *path)
{
    const Settings *settings = evidence->settings;
    text_append_shell_word(text, settings->program);
    text_append(text, " run");
    if (settings->device_path != NULL) {
        text_append(text, " --dut ");
        text_append_shell_word(text, settings->device_path);
    }
    if (evidence->verdict->level != LEVEL_CYCLES) {
        text_printf(text, " --level %s", level_name(evidence->verdict->level));
    }
    text_append(text, settings->standard.unsettled ? " --unsettled" : "");
    text_append(text, settings->accept_offsets ? " --accept-offsets " : " ");
    text_append_shell_word(text, path);
}

/* Also reads it back, so that the waves and the message speak of the lines of that file. */
static bool save_scenario(const Evidence *evidence, const char *path, CaseList *saved, Text *report,
                          Text *error)
{
    Case test = {0};
    Text content = {0};
    case_copy(&test, evidence->test);
    shrink(evidence, &test, report);
    text_printf(&content, "; %s\n", failure_kind_name(evidence->verdict->failure.kind));
    writer_append_case(&content, &test);
    const bool done = files_write(path, &content, error) &&
                      reader_read_text(saved, path, content.str, content.len, error);
    case_free(&test);
    text_free(&content);
    return done;
}

static bool save_waves(const Evidence *evidence, const Case *test, const Outcome *outcome,
                       Text *report, Text *error)
{
    const bool failed = outcome->failure.kind != FAILURE_NONE;
    const Place *place = failed ? &outcome->failure.place : &outcome->now;
    Trial trial = plan_trial(evidence, test);
    Text path = {0};
    bool done = waves_prepare(evidence->stem, &path, error);
    if (done) {
        /* A process that dies leaves no readable FST, so that replay ends just short of it. */
        trial.options.waves = (WaveRequest){
            .path = text_string(&path),
            .first_cycle = place->cycle > WINDOW_CYCLES ? place->cycle - WINDOW_CYCLES : 0,
            .cut_short = failure_is_fatal(outcome->failure.kind),
            .end_cycle = place->cycle,
        };
        const TrialResult result = trial_run(&trial);
        if (failure_is_fatal(result.outcome.failure.kind)) {
            remove(text_string(&path));
        } else if ((done = waves_finish(evidence->stem, trial.device, place->features,
                                        result.mismatch_ns, error))) {
            waves_append_command(report, evidence->stem);
        }
    }
    text_free(&path);
    return done;
}

/* The picture needs the whole blit, which only the level `results` lets run on. */
static bool save_difference(const Evidence *evidence, const Case *test, Text *report, Text *error)
{
    Text path = {0};
    text_printf(&path, "%s+diff.png", evidence->stem);
    Trial trial = plan_trial(evidence, test);
    trial.options.standard.level = LEVEL_RESULTS;
    trial.difference_path = text_string(&path);
    const Failure failure = trial_run(&trial).outcome.failure;
    if (failure.kind == FAILURE_MEMORY) {
        text_append(report, "  picture: ");
        text_append_shell_word(report, text_string(&path));
        text_append(report, "\n");
    } else if (failure.kind == FAILURE_OUTPUT) {
        text_append(error, failure.message);
    }
    text_free(&path);
    return failure.kind != FAILURE_OUTPUT;
}

static bool examine(const Evidence *evidence, const Case *test, Text *report, Text *error)
{
    const Trial trial = plan_trial(evidence, test);
    const Verdict *verdict = evidence->verdict;
    Outcome outcome = {.failure = verdict->failure};
    if (verdict->failure.kind != FAILURE_STUCK) {
        outcome = trial_run(&trial).outcome;
    }
    if (interrupt_signal() != 0) {
        return true;
    }
    const FailureKind kind = outcome.failure.kind;
    if (kind != FAILURE_NONE && kind != FAILURE_EXPECT && kind != FAILURE_STUCK) {
        text_append(report, "           ");
        verdict_append_failure(report, test->file, test->name, &outcome.failure);
        text_append(report, "\n");
    }
    const bool memory_may_differ = kind != FAILURE_EXPECT && !failure_is_fatal(kind);
    return save_waves(evidence, test, &outcome, report, error) &&
           (!memory_may_differ || save_difference(evidence, test, report, error));
}

bool evidence_save(const Evidence *evidence, Text *report, Text *error)
{
    Text path = {0};
    CaseList saved = {0};
    text_printf(&path, "%s.blit", evidence->stem);
    bool done = save_scenario(evidence, text_string(&path), &saved, report, error);
    if (done) {
        done = examine(evidence, &saved.cases[0], report, error);
        text_append(report, "  replay:  ");
        append_replay_command(report, evidence, text_string(&path));
        text_append(report, "\n");
    }
    case_list_free(&saved);
    text_free(&path);
    return done;
}
