#include "run/artifacts.h"

#include <stdio.h>
#include <unistd.h>

#include "analysis/pictures.h"
#include "analysis/view.h"
#include "scenario/reader.h"
#include "util/child.h"
#include "util/files.h"

enum {
    PROBE_BYTES = 1 << 30,
};

GString *artifacts_choose_stem(const Settings *settings, const Source *source, uint64_t index,
                               const char *name, const char *suffix)
{
    static const char *const endings[] = {".blit", ".fst",        ".gtkw",     "+diff.png", ".gif",
                                          ".png",  "-planes.png", "+run.blit", NULL};
    GString *stem = g_string_new(settings->out[0] == '-' ? "./" : "");
    g_string_append_printf(stem, "%s/", settings->out);
    if (source->stem != NULL) {
        g_string_append(stem, source->stem(source->context, index));
    } else {
        append_file_name(stem, name);
    }
    g_string_append(stem, suffix);
    files_choose_stem(stem, endings);
    return stem;
}

static void append_file(GString *details, const char *label, const char *stem, const char *ending)
{
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    g_string_append(details, label);
    append_shell_word(details, path);
    g_string_append_c(details, '\n');
}

/* Verilator's writer dies of a limit on the size of files without a word. Growing the file finds
 * the cause. */
static bool explain_lost_waves(const char *path, const Failure *failure, GString *error)
{
    if (failure->kind != FAILURE_ERROR && truncate(path, PROBE_BYTES) != 0) {
        return files_fail("write", path, error);
    }
    g_string_append(error, failure->kind == FAILURE_ERROR ? "" : "cannot write the waves: ");
    g_string_append(error, failure->message);
    return false;
}

static bool save_waves(const Bench *model, Stimulus stimulus, Level level, const char *stem,
                       const Outcome *outcome, GString *details, GString *error)
{
    const DeviceType *dut = model->dut;
    if (dut->annotate == NULL || outcome->failure.kind == FAILURE_STUCK) {
        return true;
    }
    g_autofree char *path = g_strconcat(stem, ".fst", NULL);
    FILE *file = files_create(path, error);
    if (file == NULL) {
        return false;
    }
    fclose(file);
    Bench bench = *model;
    Play play;
    stimulus.setup.waves = path;
    bench_play(&bench, &stimulus, level, &play);
    const Failure *failure = &play.outcome.failure;
    if (failure_is_fatal(failure->kind) || failure->kind == FAILURE_ERROR) {
        const bool expected = failure->kind == outcome->failure.kind || interrupt_signal() != 0 ||
                              explain_lost_waves(path, failure, error);
        remove(path);
        return expected;
    }
    files_stamp(path);

    const FeatureSet features =
        outcome->failure.kind != FAILURE_NONE ? outcome->failure.place.features : outcome->used;
    const View view = {
        .kind = failure->kind == FAILURE_CLXDAT || features & SET_OF(FEATURE_COLLISIONS)
                    ? VIEW_COLLISION
                : features & SET_OF(FEATURE_LINE) ? VIEW_LINE
                                                  : VIEW_AREA,
        .users_blitter = dut->users_units & UNIT_BLITTER,
        .users_collision = dut->users_units & UNIT_COLLISION,
        .marker_ns = play.mismatch_ns,
    };
    append_file(details, "  waves:   gtkwave ", stem, ".gtkw");
    return view_save(stem, &view, error);
}

bool artifacts_save_waves(const Settings *settings, const Stimulus *stimulus, const char *stem,
                          const Outcome *outcome, GString *details, GString *error)
{
    const Bench bench = bench_for(settings, true);
    const Stimulus again = {.test = stimulus->test, .source = stimulus->source};
    return save_waves(&bench, again, settings->policy.level, stem, outcome, details, error);
}

typedef struct {
    bool saved, failed;
    const char *path;
    const BlitrefCanvas *canvas;
} Picture;

static void draw_difference(void *context, Env *env, Outcome *outcome)
{
    Picture *picture = context;
    Failure *failure = &outcome->failure;
    g_autoptr(GString) error = g_string_new(NULL);
    if (failure->kind == FAILURE_MEMORY) {
        picture->saved = difference_save_png(picture->path, env_ref_ram(env), env_dut_ram(env),
                                             failure->place.row_bytes, error);
    } else if (failure->kind == FAILURE_CLXDAT && picture->canvas != NULL) {
        picture->saved = screenshot_save_png(picture->path, picture->canvas, failure, error);
    }
    picture->failed = error->len > 0;
    if (picture->failed) {
        failure->kind = FAILURE_NONE;
        outcome_fail(outcome, FAILURE_ERROR, error->str);
    }
}

/* The picture needs the whole blit, which only the level `results` lets run on. */
static bool save_picture(Bench *bench, const Case *test, FailureKind kind, const char *stem,
                         GString *details, GString *error)
{
    g_autofree char *path = g_strconcat(stem, "+diff.png", NULL);
    g_autofree BlitrefCanvas *canvas = kind == FAILURE_CLXDAT ? g_new0(BlitrefCanvas, 1) : NULL;
    Picture picture = {.path = path, .canvas = canvas};
    const Stimulus stimulus = {.test = test,
                               .setup.canvas = canvas,
                               .inspect = draw_difference,
                               .context = &picture,
                               .kept_bytes = offsetof(Picture, path)};
    Play play;
    bench_play(bench, &stimulus, LEVEL_RESULTS, &play);
    if (picture.saved) {
        append_file(details, "  picture: ", path, "");
    } else if (picture.failed) {
        g_string_append(error, play.outcome.failure.message);
    }
    return error->len == 0;
}

static bool examine(const Settings *settings, const Case *test, const Finding *finding,
                    const char *stem, GString *details, GString *error)
{
    Bench bench = bench_for(settings, true);
    Stimulus stimulus = {.test = test};
    Play play;
    if (finding->failure.kind == FAILURE_STUCK) {
        return true;
    }
    if (finding->failure.kind == FAILURE_OFFSET) {
        bench.policy.offsets = (Offsets){0};
    }
    bench_play(&bench, &stimulus, finding->level, &play);
    const Failure *failure = &play.outcome.failure;
    if (interrupt_signal() != 0) {
        return true;
    }
    if (failure->kind != FAILURE_NONE && failure->kind != FAILURE_EXPECT) {
        g_string_append(details, "           ");
        failure_append(details, NULL, test->file, test->name, failure);
    }
    stimulus.setup.waves_around = failure->kind != FAILURE_NONE ? failure : NULL;
    return save_waves(&bench, stimulus, finding->level, stem, &play.outcome, details, error) &&
           (failure->kind == FAILURE_EXPECT || failure_is_fatal(failure->kind) ||
            save_picture(&bench, test, failure->kind, stem, details, error));
}

static void append_option(GString *text, const char *option, const char *value)
{
    if (value != NULL) {
        g_string_append_printf(text, " %s ", option);
        append_shell_word(text, value);
    }
}

static void append_replay_command(GString *text, const Settings *settings, const Finding *finding,
                                  const char *stem)
{
    g_string_append(text, "  replay:  ");
    append_shell_word(text, settings->program);
    g_string_append(text, " run");
    append_option(text, "--dut", settings->dut_path);
    append_option(text, "--ref", settings->ref_path);
    append_option(text, "--level",
                  finding->level != LEVEL_CYCLES ? level_name(finding->level) : NULL);
    g_string_append(text, settings->unsettled ? " --unsettled" : "");
    append_file(text, settings->accept_offsets ? " --accept-offsets " : " ", stem, ".blit");
}

/* The scenario is read back, so that the waves and the message speak of the lines of its file. */
bool artifacts_save_example(const Settings *settings, const Suspect *suspect,
                            const Diagnosis *diagnosis, const GString *scenario, GString *path,
                            GString *details, GString *error)
{
    const CaseResult *result = suspect->result;
    const Finding *finding = diagnosis->tested ? &diagnosis->finding : suspect->finding;
    g_autofree char *suffix =
        suspect->secondary ? g_strconcat("+", level_name(finding->lowest), NULL) : g_strdup("");
    g_autoptr(GString) stem =
        artifacts_choose_stem(settings, suspect->source, result->index, result->name, suffix);
    g_autofree char *file = g_strconcat(stem->str, ".blit", NULL);
    append_printable(path, file);
    if (diagnosis->tested) {
        g_string_append(details, "  shrunk:  from ");
        append_count(details, diagnosis->statements_before, "statement");
        g_string_append_printf(details, " to %zu\n", diagnosis->statements_after);
    }
    if (!files_write(file, scenario, error)) {
        return false;
    }
    CaseList saved = {0};
    g_autoptr(GString) refusal = g_string_new(NULL);
    bool done = true;
    if (reader_read_text(&saved, file, scenario->str, scenario->len, refusal)) {
        done = examine(settings, &saved.cases[0], finding, stem->str, details, error);
        append_replay_command(details, settings, finding, stem->str);
    } else {
        g_string_append_printf(details, "  saved, but it cannot be replayed: %s\n", refusal->str);
    }
    case_list_free(&saved);
    return done;
}
