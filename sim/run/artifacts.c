#include "run/artifacts.h"

#include <stdio.h>
#include <string.h>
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
    static const char *const endings[] = {".blit",    ".fst",      ".gtkw",       "+diff.png",
                                          ".gif",     ".png",      "-planes.png", "+run.blit",
                                          "+hit.png", "+last.png", NULL};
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

/* Verilator's writer dies of a limit on the size of files without a word. Growing the draft finds
 * the cause. */
static bool explain_lost_waves(FILE *draft, const char *path, const Failure *failure,
                               GString *error)
{
    if (failure->kind != FAILURE_ERROR && ftruncate(fileno(draft), PROBE_BYTES) != 0) {
        return files_fail("write", path, error);
    }
    g_string_append(error, failure->kind == FAILURE_ERROR ? "" : "cannot write the waves: ");
    g_string_append(error, failure->message);
    return false;
}

static bool save_waves(const Bench *model, Stimulus stimulus, const char *stem, GString *details,
                       GString *error)
{
    const DeviceType *dut = model->dut;
    const Failure *known = stimulus.setup.known;
    const bool dies_at_once =
        known != NULL && failure_is_fatal(known->kind) && known->origin.time.cycle == 0;
    if (dut->annotate == NULL || dies_at_once) {
        return true;
    }
    g_autofree char *path = g_strconcat(stem, ".fst", NULL);
    FILE *draft = files_create(path, error);
    if (draft == NULL) {
        return false;
    }
    g_autofree char *draft_path = files_draft_path(draft);
    Bench bench = *model;
    Play play;
    stimulus.setup.waves = draft_path;
    bench_play(&bench, &stimulus, &play);
    const Failure *failure = &play.outcome.failure;
    if (play.died || failure->kind == FAILURE_ERROR) {
        const bool expected = (known != NULL && failure->kind == known->kind) ||
                              interrupt_signal() != 0 ||
                              explain_lost_waves(draft, path, failure, error);
        fclose(draft);
        return expected;
    }
    if (!files_close(draft, path, error)) {
        return false;
    }

    const FeatureSet features = known != NULL ? known->place.features : play.outcome.now.used;
    const ViewKind collision_view = dut->whole_denise ? VIEW_DENISE : VIEW_COLLISION;
    const View view = {
        .kind = features & SET_OF(FEATURE_COLLISIONS) ? collision_view
                : features & SET_OF(FEATURE_LINE)     ? VIEW_LINE
                                                      : VIEW_AREA,
        .users_blitter = dut->users_units & UNIT_BLITTER,
        .users_collision = dut->users_units & UNIT_COLLISION,
        .marker_ns = play.mismatch_ns,
    };
    append_file(details, "  waves:   gtkwave ", stem, ".gtkw");
    return view_save(stem, &view, error);
}

bool artifacts_save_waves(const Settings *settings, const Stimulus *stimulus, const char *stem,
                          const Failure *failure, GString *details, GString *error)
{
    const Bench bench = bench_for(settings, true);
    const Failure *known = failure->kind != FAILURE_NONE ? failure : NULL;
    const Stimulus again = {
        .test = stimulus->test, .source = stimulus->source, .setup.known = known};
    return save_waves(&bench, again, stem, details, error);
}

typedef struct {
    bool saved, failed;
    const char *path;
    const BlitrefCanvas *canvas;
} Picture;

static void draw_difference(void *context, Env *env, Play *play)
{
    Picture *picture = context;
    const Failure *failure = &play->found.failure;
    g_autoptr(GString) error = g_string_new(NULL);
    if (failure->kind != FAILURE_NONE && failure->kind != FAILURE_CLXDAT) {
        const BlitrefRam *ref = env_ref_ram(env);
        const BlitrefRam *dut = env_dut_ram(env);
        picture->saved =
            memcmp(ref->words, dut->words, ref->bytes) != 0 &&
            difference_save_png(picture->path, ref, dut, failure->place.row_bytes, error);
    } else if (failure->kind == FAILURE_CLXDAT && picture->canvas != NULL) {
        picture->saved = screenshot_save_png(picture->path, picture->canvas, failure, error);
    }
    picture->failed = error->len > 0;
    if (picture->failed) {
        outcome_fail(&play->outcome, FAILURE_ERROR, error->str);
    }
}

static bool seek_same(const void *sought, const Finding *finding)
{
    const Finding *same = sought;
    return finding->of_read == same->of_read && finding->number == same->number;
}

/* Of the memory as the blit has left it, if that differs, or of the frame. */
static bool save_picture(Bench *bench, const Case *test, const Finding *finding, const char *stem,
                         GString *details, GString *error)
{
    g_autofree char *path = g_strconcat(stem, "+diff.png", NULL);
    g_autofree BlitrefCanvas *canvas = finding->of_read ? g_new0(BlitrefCanvas, 1) : NULL;
    Picture picture = {.path = path, .canvas = canvas};
    const Stimulus stimulus = {.test = test,
                               .setup.canvas = canvas,
                               .seeks = seek_same,
                               .sought = finding,
                               .inspect = draw_difference,
                               .context = &picture,
                               .kept_bytes = offsetof(Picture, path)};
    Play play;
    bench_play(bench, &stimulus, &play);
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
    const FailureKind kind = finding->failure.kind;
    Play play = {.found = *finding};
    if (kind == FAILURE_OFFSET) {
        bench.policy.offsets.of[finding->failure.symptom.subject] = 0;
    }
    if (kind != FAILURE_CHANGED && kind != FAILURE_STUCK) {
        const Stimulus stimulus = {.test = test,
                                   .seeks = kind == FAILURE_OFFSET ? seek_any : seek_alike,
                                   .sought = finding};
        bench_play(&bench, &stimulus, &play);
    }
    if (interrupt_signal() != 0) {
        return true;
    }
    const bool found = play.found.failure.kind != FAILURE_NONE;
    const Failure *failure = found ? &play.found.failure : &play.outcome.failure;
    if (found && kind != FAILURE_CHANGED && kind != FAILURE_STUCK) {
        g_string_append(details, "           ");
        failure_append(details, NULL, test->file, test->name, failure);
    }
    const EnvSetup setup = {.known = failure->kind != FAILURE_NONE ? failure : NULL,
                            .waves_around = true};
    const bool has_picture = found && kind != FAILURE_CHANGED && !failure_ends_device(kind);
    return save_waves(&bench, (Stimulus){.test = test, .setup = setup}, stem, details, error) &&
           (!has_picture || save_picture(&bench, test, &play.found, stem, details, error));
}

static void append_option(GString *text, const char *option, const char *value)
{
    if (value != NULL) {
        g_string_append_printf(text, " %s ", option);
        append_shell_word(text, value);
    }
}

void artifacts_append_command(GString *text, const Settings *settings)
{
    for (char *const *argument = settings->arguments; *argument != NULL; argument++) {
        append_shell_word(g_string_append_c(text, ' '), *argument);
    }
}

static void append_replay_command(GString *text, const Settings *settings, const Finding *finding,
                                  const char *stem)
{
    /* No scenario can hold a game's or a ROM's own test. */
    if (finding->failure.kind == FAILURE_TRUTH) {
        if (settings->arguments != NULL) {
            artifacts_append_command(g_string_append(text, "  replay: "), settings);
            g_string_append_c(text, '\n');
        }
        return;
    }
    const bool changed = finding->failure.kind == FAILURE_CHANGED;
    const Level level = changed || failure_is_the_cases(finding->failure.kind)
                            ? settings->policy.level
                            : finding->failure.level;
    g_string_append(text, "  replay:  ");
    append_shell_word(text, settings->program);
    g_string_append(text, " run");
    append_option(text, "--dut", settings->dut_path);
    append_option(text, "--ref", settings->ref_path);
    append_option(text, "--baseline", changed ? settings->baseline_path : NULL);
    append_option(text, "--level", level != LEVEL_CYCLES ? level_name(level) : NULL);
    g_string_append(text, settings->unsettled ? " --unsettled" : "");
    append_file(text, settings->accept_offsets ? " --accept-offsets " : " ", stem, ".blit");
}

/* The scenario is read back, so that the waves and the message speak of the lines of its file. */
bool artifacts_save_example(const Settings *settings, const FailedCase *failed,
                            const Diagnosis *diagnosis, const GString *scenario, GString *path,
                            GString *details, GString *error)
{
    const Finding *finding = diagnosis->tested ? &diagnosis->finding : &failed->finding;
    g_autofree char *suffix =
        failed->rank > 0 ? g_strdup_printf("+%u", failed->rank + 1) : g_strdup("");
    g_autoptr(GString) stem =
        artifacts_choose_stem(settings, failed->source, failed->index, failed->name, suffix);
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
