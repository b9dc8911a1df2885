#include "run/judge.h"

#include "util/clock.h"
#include "cosim/player.h"
#include "analysis/explain.h"
#include "analysis/notes.h"
#include "run/waves.h"

/* Takes in how the case did at one level, and assumes the same of those below it. */
static void note_level(Verdict *verdict, const Outcome *outcome, Level level)
{
    const bool failed = outcome->failure.kind != FAILURE_NONE;
    const FeatureSet display = SET_OF(FEATURE_COLLISIONS);
    const FeatureSet last = outcome->failure.place.features;
    const FeatureSet suspects = last & display ? display : (outcome->features | last) & ~display;
    verdict->levels_passed = failed ? 0 : level + 1;
    for (Level lower = 0; lower <= level; lower++) {
        verdict->features[lower] = failed ? suspects : outcome->features;
    }
}

/* Whether a failure at a lower level is only what the one above it leads to. */
static bool follows_from(FailureKind lower, FailureKind upper)
{
    return lower == upper ||
           (lower == FAILURE_MEMORY && (upper == FAILURE_DATA || upper == FAILURE_ADDRESS));
}

/* Plays a failed case at ever lower levels until it passes. A wrong result tells more than wrong
 * timing, so the lowest failure is kept, but as the highest level saw it: that is closest to its
 * cause. */
static void descend(Judge *judge, const Case *test, Outcome *outcome, Verdict *verdict)
{
    PlayOptions options = {.standard = judge->settings->standard};
    while (outcome->failure.kind != FAILURE_NONE && options.standard.level > LEVEL_RESULTS) {
        options.standard.level--;
        player_play(judge->bench, test, &options, outcome);
        note_level(verdict, outcome, options.standard.level);
        const FailureKind kind = outcome->failure.kind;
        if (kind != FAILURE_NONE && !follows_from(kind, verdict->failure.kind)) {
            verdict->failure = outcome->failure;
            verdict->level = options.standard.level;
        }
    }
}

CaseResult judge_outcome(const Case *test, const Outcome *outcome, Level level,
                         uint32_t levels_passed)
{
    CaseResult result = {
        .name = test->name,
        .file = test->file,
        .verdict = {.failure = outcome->failure, .level = level, .tally = outcome->tally},
    };
    note_level(&result.verdict, outcome, level);
    if (levels_passed > 0) {
        note_level(&result.verdict, &(Outcome){.features = outcome->features}, levels_passed - 1);
    }
    return result;
}

static int64_t play(Judge *judge, const Case *test, const PlayOptions *options, Outcome *outcome,
                    Text *output)
{
    const Source *source = judge->source;
    if (source->play == NULL) {
        return player_play(judge->bench, test, options, outcome);
    }
    const BenchSetup setup = {.standard = options->standard,
                              .waves = options->waves,
                              .observers = options->observers,
                              .observer_count = options->observer_count};
    bench_begin(judge->bench, &setup, outcome);
    source->play(source->context, judge->bench, outcome, output);
    return bench_end(judge->bench);
}

static void play_with_waves(Judge *judge, uint64_t index, const Case *test, PlayOptions *options,
                            Outcome *outcome, Text *output)
{
    Text stem = {0};
    Text path = {0};
    Text error = {0};
    source_append_stem(&stem, judge->source, index, test, judge->settings);
    *outcome = (Outcome){0};
    if (waves_prepare(text_string(&stem), &path, &error)) {
        options->waves.path = text_string(&path);
        play(judge, test, options, outcome, output);
        /* A failure gets its waves with its other files. */
        if (outcome->failure.kind == FAILURE_NONE &&
            waves_finish(text_string(&stem), judge->settings->device, outcome->features, -1,
                         &error)) {
            waves_append_command(output, text_string(&stem));
        }
    }
    if (error.len > 0) {
        outcome_fail(outcome, FAILURE_OUTPUT, text_string(&error));
    }
    text_free(&stem);
    text_free(&path);
    text_free(&error);
}

static void play_observed(Judge *judge, uint64_t index, const Case *test, Desk *desk, Text *output)
{
    const Settings *settings = judge->settings;
    Explainer explainer;
    Notes notes;
    CoverageProbe probe;
    Subscriber observers[3];
    PlayOptions options = {.standard = settings->standard, .observers = observers};
    if (settings->verbose) {
        text_append(output, "case ");
        text_append_printable(output, test->name);
        text_append(output, "\n");
        observers[options.observer_count++] = explain_observer(&explainer, output);
    }
    if (settings->speaks) {
        observers[options.observer_count++] = notes_observer(&notes, test, output);
        options.shown = output;
        options.picture_folder = settings->out;
    }
    if (settings->coverage) {
        observers[options.observer_count++] = coverage_observer(&probe, &desk->coverage);
    }
    if (settings->waves) {
        play_with_waves(judge, index, test, &options, &desk->outcome, output);
    } else {
        play(judge, test, &options, &desk->outcome, output);
    }
}

CaseResult judge_case(Judge *judge, uint64_t index, Desk *desk, Text *output)
{
    const Source *source = judge->source;
    const double start = clock_seconds();
    const uint32_t steps = source->play != NULL ? 0 : UINT32_MAX;
    const Case *test = source->load(source->context, index, steps, &judge->room);
    if (judge->bench == NULL) {
        judge->bench = bench_create(judge->settings->device);
    }
    play_observed(judge, index, test, desk, output);

    CaseResult result = judge_outcome(test, &desk->outcome, judge->settings->standard.level, 0);
    if (source->play == NULL && result.verdict.failure.kind != FAILURE_OUTPUT) {
        descend(judge, test, &desk->outcome, &result.verdict);
    }
    result.seconds = clock_seconds() - start;
    return result;
}

void judge_free(Judge *judge)
{
    if (judge->bench != NULL) {
        bench_destroy(judge->bench);
    }
    case_free(&judge->room);
}
