/* A run shares the cases among workers, which play them, and hands their results to the
 * report. */
#include "run/run.h"

#include <stdio.h>
#include <string.h>

#include "analysis/commentary.h"
#include "analysis/coverage.h"
#include "analysis/pictures.h"
#include "device/build.h"
#include "run/artifacts.h"
#include "run/offsets.h"
#include "run/report.h"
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
    bool offsets_have_moved; /* since the baseline was written */
    Verdict verdict;         /* of one case at a time */
    LineCoverage *lines;
    uint8_t inert_units;
    bool only_looks; /* for a case that could fail: see look_at_whole_run() */

    /* In a worker. */
    Bench bench;
    Bench against_model[2]; /* the DUT and the reference, if that is a device */
    Case room;
} Run;

static uint64_t case_index(const Run *run, uint64_t task)
{
    return task * run->settings->shards + run->settings->shard - 1;
}

/* ---- In a worker ---- */

typedef struct {
    const Run *run;
    const BlitrefCanvas *canvas;
    GString *output, *error;
} Camera;

static void take_picture(void *context, const Event *event)
{
    const Camera *camera = context;
    if (event->kind != EVENT_PICTURE || camera->error->len > 0) {
        return;
    }
    g_autoptr(GString) path = g_string_new(camera->run->settings->out);
    g_string_append_printf(path, "/%s", &event->test->strings[event->statement->picture.name]);
    const size_t asked_for = path->len;
    files_choose_stem(path, (const char *const[]){".png", NULL});
    const bool renamed = path->len > asked_for;
    g_string_append(path, ".png");
    if (renamed) {
        append_shell_word(g_string_append(camera->output, "A picture's name is in use, so it is "),
                          path->str);
        g_string_append_c(camera->output, '\n');
    }
    watchdog_rest();
    if (event->statement->kind == STATEMENT_PICTURE) {
        planes_save_png(path->str, env_dut_ram(camera->run->bench.env), event->statement,
                        camera->error);
    } else {
        screenshot_save_png(path->str, camera->canvas, NULL, camera->error);
    }
}

static bool take_result(void *context, const Result *result)
{
    BaselineCheck *check = context;
    verdict_add_result(check->verdict, result);
    baseline_take_result(check, result);
    return true;
}

static BaselineCheck begin_verdict(Run *run, const char *name)
{
    verdict_clear(&run->verdict);
    return (BaselineCheck){.baseline = report_baseline(run->report),
                           .verdict = &run->verdict,
                           .offsets_have_moved = run->offsets_have_moved,
                           .name = run->settings->new_baseline_path != NULL ? name : NULL};
}

/* The first play of a case, which is the one that prints and counts. */
static void play_observed(Run *run, Stimulus stimulus, Shared *shared, GString *error)
{
    const Settings *settings = run->settings;
    const Source *source = run->source;
    const Commentary commentary = {stimulus.test, stimulus.output, source->locate, source->context};
    g_autofree BlitrefCanvas *canvas =
        settings->speaks && case_needs_canvas(stimulus.test) ? g_new0(BlitrefCanvas, 1) : NULL;
    Camera camera = {run, canvas, stimulus.output, error};
    CoverageProbe probe;
    Subscriber subscribers[4];
    size_t count = 0;
    if (settings->verbose) {
        g_string_append(stimulus.output, "case ");
        append_printable(stimulus.output, stimulus.test->name);
        g_string_append_c(stimulus.output, '\n');
        subscribers[count++] = explain_subscriber(&commentary);
    }
    /* Notes are for whoever wrote the blits, and not for whoever tests a core with them. */
    if (settings->speaks && (settings->verbose || settings->dut_path == NULL)) {
        subscribers[count++] = notes_subscriber(&commentary);
    }
    const size_t commentators = count;
    if (settings->speaks) {
        subscribers[count++] = (Subscriber){take_picture, &camera};
    }
    if (settings->coverage) {
        subscribers[count++] = coverage_subscriber(&probe, &shared->coverage);
    }
    stimulus.setup.subscribers = subscribers;
    stimulus.setup.subscriber_count = count;
    stimulus.setup.shown = settings->speaks ? stimulus.output : NULL;
    stimulus.setup.canvas = canvas != NULL ? canvas : source->canvas;
    bench_play(&run->bench, &stimulus, &shared->play);
    for (size_t i = 0; i < commentators; i++) {
        commentary_free(subscribers[i]);
    }
}

static bool seek_in_same_place(const void *sought, const Finding *finding)
{
    const Finding *other = sought;
    return failure_ends_device(finding->failure.kind) ||
           (finding->of_read == other->of_read && finding->number == other->number &&
            finding->lowest <= other->failure.level);
}

/* Whether a device does as the golden model does, where it differs from the other. */
static bool keeps_to_model(Bench *bench, Stimulus stimulus, const Finding *finding)
{
    Play play;
    stimulus.seeks = seek_in_same_place;
    stimulus.sought = finding;
    bench->isolated = failure_is_fatal(finding->failure.kind);
    bench_play(bench, &stimulus, &play);
    return play.found.failure.kind == FAILURE_NONE;
}

static void find_agreement(Run *run, const Stimulus *stimulus)
{
    const Finding *finding = verdict_finding(&run->verdict, 0);
    if (run->settings->ref != NULL && finding != NULL &&
        !failure_is_the_cases(finding->failure.kind) && finding->failure.kind != FAILURE_STUCK) {
        const bool dut = keeps_to_model(&run->against_model[0], *stimulus, finding);
        const bool ref = keeps_to_model(&run->against_model[1], *stimulus, finding);
        run->verdict.agreement = dut ? (ref ? AGREES_WITH_BOTH : AGREES_WITH_DUT)
                                     : (ref ? AGREES_WITH_REF : AGREES_WITH_NEITHER);
    }
}

/* The result, its verdict, its name and its output. Its `file` is as good in the parent, as workers
 * are forks. */
static void pack(const Run *run, CaseResult result, const Case *test, const char *output,
                 GString *packed)
{
    result.file = test->file;
    g_string_append_len(packed, (const char *)&result, sizeof result);
    verdict_pack(&run->verdict, packed);
    g_string_append_len(packed, test->name, (gssize)strlen(test->name) + 1);
    g_string_append_len(packed, output, (gssize)strlen(output) + 1);
}

/* `death` is where the case has killed a worker before, or NULL. */
static void play_case(Run *run, uint64_t task, Shared *shared, const Failure *death,
                      GString *packed)
{
    Outcome *outcome = &shared->play.outcome;
    const Settings *settings = run->settings;
    const Source *source = run->source;
    const double start = clock_seconds();
    const uint64_t index = case_index(run, task);
    const Case *test = source->load(source->context, index, &run->room);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    g_autoptr(GString) stem = settings->waves || source->drive != NULL
                                  ? artifacts_choose_stem(settings, source, index, test->name, "")
                                  : g_string_new(NULL);
    if (run->lines != NULL) {
        line_coverage_count_here(run->lines);
    }
    BaselineCheck check = begin_verdict(run, test->name);
    if (check.baseline != NULL || check.name != NULL) {
        run->verdict.hash = baseline_hash(test, source->identity);
    }
    play_observed(run,
                  (Stimulus){.test = test,
                             .source = source,
                             .output = output,
                             .stem = stem->str,
                             .setup = {.results = {take_result, &check}, .known = death}},
                  shared, error);

    const Stimulus again = {.test = test, .source = source};
    if (settings->waves && error->len == 0 && outcome->failure.kind != FAILURE_ERROR) {
        g_autoptr(GString) command = g_string_new(NULL);
        artifacts_save_waves(settings, &again, stem->str, death != NULL ? death : &outcome->failure,
                             command, error);
        /* A failure tells of its waves with its other files. */
        const bool passed = error->len == 0 && outcome->failure.kind == FAILURE_NONE;
        g_string_append(output, passed ? command->str : "");
    }
    if (error->len > 0) {
        outcome_fail(outcome, FAILURE_ERROR, error->str);
    }
    verdict_finish(&run->verdict, outcome);
    baseline_end_case(&check, settings->policy.level);
    find_agreement(run, &again);
    pack(run, (CaseResult){.index = index, .seconds = clock_seconds() - start}, test, output->str,
         packed);
}

static void work(void *context, uint64_t task, void *memory, GString *packed)
{
    play_case(context, task, memory, NULL, packed);
}

static void finish(void *context)
{
    Run *run = context;
    bench_free(&run->bench);
    bench_free(&run->against_model[0]);
    bench_free(&run->against_model[1]);
    case_free(&run->room);
}

/* ---- In the parent ---- */

typedef struct {
    Run *run;
    uint64_t task;
    Failure death;
} Recovery;

static void play_up_to_death(const void *context, GString *packed)
{
    const Recovery *recovery = context;
    g_autofree Shared *own = g_new0(Shared, 1);
    play_case(recovery->run, recovery->task, own, &recovery->death, packed);
    finish(recovery->run);
}

/* The case is played again, with the devices left out from just before they died. So its earlier
 * blits have their results, and the golden model still comes to its later `expect` lines. */
static void recover(void *context, uint64_t task, void *memory, int wait_status, GString *packed)
{
    Run *run = context;
    Outcome *outcome = &((Shared *)memory)->play.outcome;
    const Recovery recovery = {run, task, failure_by_death(outcome, wait_status)};
    if (child_ask(play_up_to_death, &recovery, packed) == 0) {
        return;
    }
    Case room = {0};
    const Case *test = run->source->load(run->source->context, case_index(run, task), &room);
    BaselineCheck check = begin_verdict(run, test->name);
    Result result = {.policy = &run->settings->policy, .outcome = outcome};
    run->verdict.hash = baseline_hash(test, run->source->identity);
    result_fail(&result, ASPECT_FINISH, &recovery.death);
    take_result(&check, &result);
    baseline_end_case(&check, run->settings->policy.level);
    pack(run, (CaseResult){.index = case_index(run, task)}, test, "", packed);
    case_free(&room);
}

static void deliver(void *context, uint64_t task, const char *packed)
{
    (void)task;
    Run *run = context;
    CaseResult result;
    memcpy(&result, packed, sizeof result);
    result.verdict = &run->verdict;
    result.name = verdict_unpack(&run->verdict, packed + sizeof result);
    if (run->only_looks) {
        report_note_checks(run->report, &result);
    } else {
        report_add(run->report, &result, result.name + strlen(result.name) + 1, run->source);
    }
}

static PoolOrder supervise(void *context)
{
    const Run *run = context;
    const double seconds = run->settings->seconds;
    const uint64_t done = report_cases(run->report);
    const double time_share = seconds > 0 ? (clock_seconds() - run->start) / seconds : 0;
    if (run->tasks > 1 && !run->only_looks) {
        report_progress(run->report, MAX(time_share, (double)done / (double)run->tasks));
    }
    if (run->only_looks ? !report_is_vacuous(run->report, run->inert_units)
                        : report_wants_no_more(run->report)) {
        return POOL_ABORT;
    }
    /* However short the time, a run is never empty. */
    return time_share >= 1 && done > 0 ? POOL_WIND_DOWN : POOL_GO_ON;
}

static void collect(void *context, const void *memory)
{
    coverage_merge(&((Run *)context)->coverage, &((const Shared *)memory)->coverage);
}

static const Case *load_offset_example(void *context, uint64_t index, Case *room)
{
    (void)context, (void)index;
    offsets_make_example(room);
    return room;
}

/* A baseline that has the case also tells when it is mended. */
static void judge_offsets(Run *run)
{
    static const Source source = {.load = load_offset_example};
    const Policy *policy = &run->settings->policy;
    Case test = {0};
    bool recorded = false;
    offsets_make_example(&test);
    BaselineCheck check = begin_verdict(run, test.name);
    run->verdict.hash = baseline_offset_hash(check.baseline, &recorded);
    if (recorded || offsets_any(&policy->offsets)) {
        offsets_give_results(policy, (ResultSink){take_result, &check});
        baseline_end_case(&check, policy->level);
        run->offsets_have_moved = run->verdict.change != CHANGE_NONE;
        const CaseResult result = {
            .name = test.name, .index = UINT64_MAX, .verdict = &run->verdict};
        if (run->settings->shard == 1) {
            report_add(run->report, &result, "", &source);
        }
    }
    case_free(&test);
}

/* Between two devices any difference counts, unless offsets are asked to be accepted. */
static void allow_for_offsets(Run *run, Settings *settings)
{
    Policy *policy = &settings->policy;
    if (!(settings->dut->users_units & UNIT_BLITTER) || !policy->timed ||
        (settings->ref != NULL && !settings->accept_offsets)) {
        return;
    }
    policy->offsets = offsets_measure(settings);
    if (policy->level < LEVEL_CYCLES) {
        return;
    }
    if (offsets_any(&policy->offsets)) {
        g_autoptr(GString) description = g_string_new(NULL);
        offsets_append(description, &policy->offsets);
        printf("offset: %s; the cases are compared with that allowed for.\n", description->str);
    }
    if (!policy_keeps_step(policy)) {
        puts("offset: a write in mid-blit meets this core at another step, and is not compared.");
    }
    if (!settings->accept_offsets) {
        judge_offsets(run);
    }
}

static void play_all(Run *run)
{
    const Settings *settings = run->settings;
    run->bench = bench_for(settings, false);
    if (settings->ref != NULL) {
        run->against_model[0] = bench_against_model(settings->dut, settings->policy.level);
        run->against_model[1] = bench_against_model(settings->ref, settings->policy.level);
    }
    child_let_print(settings->verbose);
    run->start = clock_seconds();
    pool_run(&(PoolJob){
        .tasks = run->tasks,
        .workers = settings->jobs,
        .context = run,
        .shared_bytes = sizeof(Shared),
        .work = work,
        .finish = finish,
        .recover = recover,
        .deliver = deliver,
        .supervise = supervise,
        .collect = collect,
    });
}

/* A shard in which nothing could have failed is an error only if the whole run would be one. So it
 * plays the whole run's cases, in silence, until one could. */
static void look_at_whole_run(const Run *shard)
{
    Settings quiet = *shard->settings;
    quiet.shard = quiet.shards = 1;
    quiet.speaks = quiet.verbose = quiet.waves = quiet.coverage = false;
    Run whole = {.settings = &quiet,
                 .source = shard->source,
                 .tasks = shard->source->count,
                 .report = shard->report,
                 .inert_units = shard->inert_units,
                 .only_looks = true};
    verdict_create(&whole.verdict);
    play_all(&whole);
    verdict_destroy(&whole.verdict);
}

static void save_coverage(const Run *run, GString *remarks, GString *error)
{
    const Settings *settings = run->settings;
    if (settings->coverage) {
        coverage_append_summary(remarks, &run->coverage);
    }
    if (settings->coverage_path != NULL && error->len == 0) {
        coverage_save(&run->coverage, settings->coverage_path, error);
    }
    if (run->lines != NULL) {
        g_autoptr(GString) usual = g_string_new(settings->out);
        g_string_append(usual, "/rtl");
        if (settings->lcov_path == NULL) {
            files_choose_stem(usual, (const char *const[]){".info", NULL});
        }
        g_string_append(usual, ".info");
        const char *path = settings->lcov_path != NULL ? settings->lcov_path : usual->str;
        line_coverage_end(run->lines, error->len == 0 ? path : NULL, remarks, error);
    }
}

Status run_cases(Settings *settings, const Source *source, GString *error)
{
    if (settings->lcov_path != NULL && !settings->dut->counts_lines) {
        g_string_append(error, "--lcov needs a device from `blitsim build --coverage`");
        return STATUS_ERROR;
    }
    const uint64_t count = source->count;
    Run *run = &(Run){
        .settings = settings,
        .source = source,
        .tasks = count / settings->shards + (count % settings->shards >= settings->shard),
        .report = report_open(settings, error),
    };
    if (run->report == NULL) {
        return STATUS_ERROR;
    }
    const Baseline *baseline = report_baseline(run->report);
    settings->first_edition = baseline != NULL && baseline_is_of_first_edition(baseline);
    verdict_create(&run->verdict);
    interrupt_catch();
    g_autoptr(GString) text = g_string_new(NULL);
    const Health health = wiring_check(settings, text);
    fputs(text->str, stdout);
    if (!health.dies) {
        allow_for_offsets(run, settings);
    }
    run->inert_units = health.inert_units;
    run->lines = settings->dut->counts_lines ? line_coverage_begin(error) : NULL;
    play_all(run);
    if (settings->shards > 1 && count > 1 && report_is_vacuous(run->report, run->inert_units)) {
        look_at_whole_run(run);
    }
    save_coverage(run, g_string_truncate(text, 0), error);
    verdict_destroy(&run->verdict);
    return report_close(run->report, text->str, health.inert_units);
}
