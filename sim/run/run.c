/* The runner: shares the cases among workers, which play them, and hands their results to the
 * report. */
#include "run/run.h"

#include <stdio.h>
#include <string.h>

#include "analysis/commentary.h"
#include "analysis/coverage.h"
#include "analysis/pictures.h"
#include "device/build.h"
#include "device/model.h"
#include "run/artifacts.h"
#include "run/report.h"
#include "run/waivers.h"
#include "run/wiring.h"
#include "util/child.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/pool.h"
#include "util/watchdog.h"

/* What the parent can read of a worker, also once that has died. */
typedef struct {
    Play play;
    Coverage coverage;
} Shared;

typedef struct {
    const Settings *settings;
    const Source *source;
    uint64_t tasks; /* the cases of this shard */
    double start;
    Report *report;
    Coverage coverage;

    /* In a worker. */
    Bench bench;
    Bench against_model[2]; /* the DUT and the reference, if that is a device */
    Bench model;
    Case room;
} Runner;

static uint64_t case_index(const Runner *runner, uint64_t task)
{
    return task * runner->settings->shards + runner->settings->shard - 1;
}

/* ---- In a worker ---- */

typedef struct {
    const Runner *runner;
    const BlitrefCanvas *canvas;
    GString *error;
} Camera;

static void take_picture(void *context, const Event *event)
{
    const Camera *camera = context;
    if (event->kind != EVENT_PICTURE || camera->error->len > 0) {
        return;
    }
    g_autoptr(GString) path = g_string_new(camera->runner->settings->out);
    g_string_append_printf(path, "/%s", &event->test->strings[event->statement->picture.name]);
    files_choose_stem(path, (const char *const[]){".png", NULL});
    g_string_append(path, ".png");
    watchdog_rest();
    if (event->statement->kind == STATEMENT_PICTURE) {
        planes_save_png(path->str, env_dut_ram(camera->runner->bench.env), event->statement,
                        camera->error);
    } else {
        screenshot_save_png(path->str, camera->canvas, NULL, camera->error);
    }
}

/* The first play of a case, which is the one that prints and counts. */
static void play_observed(Runner *runner, Stimulus stimulus, Shared *shared, GString *error)
{
    const Settings *settings = runner->settings;
    const Source *source = runner->source;
    const Commentary commentary = {stimulus.test, stimulus.output, source->locate, source->context};
    g_autofree BlitrefCanvas *canvas =
        settings->speaks && case_needs_canvas(stimulus.test) ? g_new0(BlitrefCanvas, 1) : NULL;
    Camera camera = {runner, canvas, error};
    CoverageProbe probe;
    Subscriber subscribers[4];
    size_t count = 0;
    if (settings->verbose) {
        g_string_append(stimulus.output, "case ");
        append_printable(stimulus.output, stimulus.test->name);
        g_string_append_c(stimulus.output, '\n');
        subscribers[count++] = explain_subscriber(&commentary);
    }
    if (settings->speaks) {
        subscribers[count++] = notes_subscriber(&commentary);
    }
    const size_t commentators = count;
    if (settings->speaks) {
        subscribers[count++] = (Subscriber){take_picture, &camera};
    }
    if (settings->coverage) {
        subscribers[count++] = coverage_subscriber(&probe, &shared->coverage);
    }
    stimulus.setup = (EnvSetup){.subscribers = subscribers,
                                .subscriber_count = count,
                                .shown = settings->speaks ? stimulus.output : NULL,
                                .canvas = canvas != NULL ? canvas : source->canvas};
    bench_play(&runner->bench, &stimulus, settings->policy.level, &shared->play);
    for (size_t i = 0; i < commentators; i++) {
        commentary_free(subscribers[i]);
    }
}

/* Whether a device does as the golden model does, up to and in the place of the finding. */
static bool keeps_to_model(Bench *bench, const Stimulus *stimulus, const Finding *finding,
                           Play *play)
{
    bench_play(bench, stimulus, finding->level, play);
    const Failure *failure = &play->outcome.failure;
    return failure->kind == FAILURE_NONE || failure->kind == FAILURE_EXPECT ||
           (traits_moment(&play->tracker, failure)->blits > finding->blits &&
            failure->place.step > finding->failure.place.step);
}

static void look_further(Runner *runner, const Stimulus *stimulus, Verdict *verdict, Play *play)
{
    const Settings *settings = runner->settings;
    verdict_descend(verdict, &runner->bench, stimulus, settings->policy.level, play);
    const Finding *finding = verdict_finding(verdict);
    const bool may_be_accepted = settings->known_path != NULL || settings->baseline_path != NULL;
    if (!known_can_accept(finding->failure.kind)) {
        return;
    }
    if (settings->ref != NULL) {
        const bool dut = keeps_to_model(&runner->against_model[0], stimulus, finding, play);
        const bool ref = keeps_to_model(&runner->against_model[1], stimulus, finding, play);
        verdict->agreement = dut ? (ref ? AGREES_WITH_BOTH : AGREES_WITH_DUT)
                                 : (ref ? AGREES_WITH_REF : AGREES_WITH_NEITHER);
    } else if (may_be_accepted && stimulus->test->file != NULL && runner->source->drive == NULL) {
        /* A deviation that is accepted must not hide a wrong `expect` after it. */
        bench_play(&runner->model, stimulus, LEVEL_CYCLES, play);
        if (play->outcome.failure.kind == FAILURE_EXPECT) {
            verdict->findings[verdict->finding_count++] = finding_make(play, LEVEL_CYCLES);
        }
    }
}

/* The result, then its name and output. Its `file` is as good in the parent: workers are forks. */
static void pack(const Runner *runner, CaseResult *result, const Case *test, const char *output,
                 GString *packed)
{
    const Settings *settings = runner->settings;
    if (settings->baseline_path != NULL ||
        (settings->new_baseline_path != NULL && result->verdict.finding_count > 0)) {
        result->hash = baseline_hash(test, runner->source->identity);
    }
    result->file = test->file;
    g_string_append_len(packed, (const char *)result, sizeof *result);
    g_string_append_len(packed, test->name, (gssize)strlen(test->name) + 1);
    g_string_append_len(packed, output, (gssize)strlen(output) + 1);
}

static void work(void *context, uint64_t task, void *memory, GString *packed)
{
    Runner *runner = context;
    Play *play = &((Shared *)memory)->play;
    const Settings *settings = runner->settings;
    const Source *source = runner->source;
    const double start = clock_seconds();
    CaseResult result = {.index = case_index(runner, task)};
    const Case *test = source->load(source->context, result.index, &runner->room);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    g_autoptr(GString) stem =
        settings->waves || source->drive != NULL
            ? artifacts_choose_stem(settings, source, result.index, test->name, "")
            : g_string_new(NULL);

    const Stimulus again = {.test = test, .source = source};
    play_observed(runner,
                  (Stimulus){.test = test, .source = source, .output = output, .stem = stem->str},
                  memory, error);
    if (settings->waves && error->len == 0 && play->outcome.failure.kind != FAILURE_ERROR) {
        g_autoptr(GString) command = g_string_new(NULL);
        artifacts_save_waves(settings, &again, stem->str, &play->outcome, command, error);
        /* A failure tells of its waves with its other files. */
        const bool passed = error->len == 0 && play->outcome.failure.kind == FAILURE_NONE;
        g_string_append(output, passed ? command->str : "");
    }
    if (error->len > 0) {
        play->outcome.failure.kind = FAILURE_NONE;
        outcome_fail(&play->outcome, FAILURE_ERROR, error->str);
    }
    verdict_start(&result.verdict, play, settings->policy.level);
    if (result.verdict.finding_count > 0 && play->outcome.failure.kind != FAILURE_ERROR) {
        look_further(runner, &again, &result.verdict, play);
    }
    result.seconds = clock_seconds() - start;
    pack(runner, &result, test, output->str, packed);
}

static void finish(void *context)
{
    Runner *runner = context;
    bench_free(&runner->bench);
    bench_free(&runner->against_model[0]);
    bench_free(&runner->against_model[1]);
    bench_free(&runner->model);
    case_free(&runner->room);
}

/* ---- In the parent ---- */

static void recover(void *context, uint64_t task, void *memory, int wait_status, GString *packed)
{
    const Runner *runner = context;
    Play *play = &((Shared *)memory)->play;
    CaseResult result = {.index = case_index(runner, task)};
    Case room = {0};
    const Case *test = runner->source->load(runner->source->context, result.index, &room);
    outcome_fail_by_death(&play->outcome, wait_status);
    verdict_start(&result.verdict, play, runner->settings->policy.level);
    pack(runner, &result, test, "", packed);
    case_free(&room);
}

static void deliver(void *context, uint64_t task, const char *packed)
{
    (void)task;
    const Runner *runner = context;
    CaseResult result;
    memcpy(&result, packed, sizeof result);
    result.name = packed + sizeof result;
    report_add(runner->report, &result, result.name + strlen(result.name) + 1, runner->source);
}

static PoolOrder supervise(void *context)
{
    const Runner *runner = context;
    const double seconds = runner->settings->seconds;
    const uint64_t done = report_cases(runner->report);
    const double time_share = seconds > 0 ? (clock_seconds() - runner->start) / seconds : 0;
    if (runner->tasks > 1) {
        report_progress(runner->report, MAX(time_share, (double)done / (double)runner->tasks));
    }
    if (report_wants_no_more(runner->report)) {
        return POOL_ABORT;
    }
    /* However short the time, a run is never empty. */
    return time_share >= 1 && done > 0 ? POOL_WIND_DOWN : POOL_GO_ON;
}

static void collect(void *context, const void *memory)
{
    coverage_merge(&((Runner *)context)->coverage, &((const Shared *)memory)->coverage);
}

static const Case *load_offset_example(void *context, uint64_t index, Case *room)
{
    (void)context, (void)index;
    offsets_make_example(room);
    return room;
}

/* One failed case stands for all the blits that are off by the same cycles. */
static void fail_offsets(const Runner *runner, const char *description)
{
    const Offsets *offsets = &runner->settings->policy.offsets;
    Case test = {0};
    offsets_make_example(&test);
    CaseResult result = {.name = test.name};
    Play play = {.outcome = {.now.features = SET_OF(FEATURE_AREA)}};
    Failure *failure = &play.outcome.failure;
    g_autofree char *message =
        g_strdup_printf("in every blit %s (--accept-offsets accepts this)", description);
    outcome_fail(&play.outcome, FAILURE_OFFSET, message);
    g_snprintf(failure->symptom, sizeof failure->symptom,
               "offsets: start %+d, BBUSY %+d and %+d, interrupt %+d", offsets->start,
               offsets->busy_rise, offsets->busy_fall, offsets->irq);
    verdict_start(&result.verdict, &play, LEVEL_CYCLES);
    result.verdict.findings[0].lowest = LEVEL_CYCLES;
    result.verdict.at[LEVEL_RESULTS] = result.verdict.at[LEVEL_ORDER] = (LevelEnd){0};
    result.hash = baseline_hash(&test, failure->symptom);
    report_add(runner->report, &result, "", &(Source){.load = load_offset_example});
    case_free(&test);
}

/* Between two devices any difference counts, unless offsets are asked to be accepted. */
static void allow_for_offsets(const Runner *runner, Settings *settings)
{
    Policy *policy = &settings->policy;
    if (!(settings->dut->users_units & UNIT_BLITTER) || !policy->timed ||
        (settings->ref != NULL && !settings->accept_offsets)) {
        return;
    }
    policy->offsets = offsets_measure(settings);
    if (!offsets_any(&policy->offsets) || policy->level < LEVEL_CYCLES) {
        return;
    }
    g_autoptr(GString) description = g_string_new(NULL);
    offsets_append(description, &policy->offsets);
    if (settings->accept_offsets || settings->shard > 1) {
        printf("offset: %s; the cases are compared with that allowed for.\n", description->str);
    } else {
        fail_offsets(runner, description->str);
    }
    if (!policy_keeps_step(policy)) {
        puts("offset: a write in mid-blit meets this core at another step, and is not compared.");
    }
}

static void play_all(Runner *runner)
{
    const Settings *settings = runner->settings;
    runner->bench = bench_for(settings, false);
    runner->model = bench_against_model(&golden_device, LEVEL_CYCLES);
    if (settings->ref != NULL) {
        runner->against_model[0] = bench_against_model(settings->dut, settings->policy.level);
        runner->against_model[1] = bench_against_model(settings->ref, settings->policy.level);
    }
    child_let_print(settings->verbose);
    runner->start = clock_seconds();
    pool_run(&(PoolJob){
        .tasks = runner->tasks,
        .workers = settings->jobs,
        .context = runner,
        .shared_bytes = sizeof(Shared),
        .work = work,
        .finish = finish,
        .recover = recover,
        .deliver = deliver,
        .supervise = supervise,
        .collect = collect,
    });
}

static void save_coverage(const Runner *runner, LineCoverage *lines, GString *remarks,
                          GString *error)
{
    const Settings *settings = runner->settings;
    if (settings->coverage) {
        coverage_append_summary(remarks, &runner->coverage);
    }
    if (settings->coverage_path != NULL && error->len == 0) {
        coverage_save(&runner->coverage, settings->coverage_path, error);
    }
    if (lines != NULL) {
        g_autoptr(GString) usual = g_string_new(settings->out);
        g_string_append(usual, "/rtl");
        files_choose_stem(usual, (const char *const[]){".info", NULL});
        g_string_append(usual, ".info");
        const char *path = settings->lcov_path != NULL ? settings->lcov_path : usual->str;
        line_coverage_end(lines, error->len == 0 ? path : NULL, remarks, error);
    }
}

Status run_cases(Settings *settings, const Source *source, GString *error)
{
    if (settings->lcov_path != NULL && !settings->dut->counts_lines) {
        g_string_append(error, "--lcov needs a device from `blitsim build --coverage`");
        return STATUS_ERROR;
    }
    const uint64_t count = source->count;
    Runner *runner = &(Runner){
        .settings = settings,
        .source = source,
        .tasks = count / settings->shards + (count % settings->shards >= settings->shard),
        .report = report_open(settings, error),
    };
    if (runner->report == NULL) {
        return STATUS_ERROR;
    }
    interrupt_catch();
    g_autoptr(GString) text = g_string_new(NULL);
    const Health health = wiring_check(settings, text);
    fputs(text->str, stdout);
    if (!health.dies) {
        allow_for_offsets(runner, settings);
    }
    LineCoverage *lines = settings->dut->counts_lines ? line_coverage_begin(error) : NULL;
    play_all(runner);
    save_coverage(runner, lines, g_string_truncate(text, 0), error);
    return report_close(runner->report, text->str, health.inert_units);
}
