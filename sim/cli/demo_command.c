/* blitsim demo: plays a game on the testbench, as a run of one live case. */
#include "cli/cli.h"

#include <inttypes.h>
#include <string.h>

#include "demo/demo.h"
#include "util/files.h"
#include "util/strings.h"

typedef struct {
    DemoOptions game;
    const char *name;
    bool pictures, saves;
} Demo;

static const Case *load(void *context, uint64_t index, Case *room)
{
    (void)index;
    case_start(room, ((const Demo *)context)->name, BLITREF_OCS);
    return room;
}

static Status play(const Demo *demo, const Session *session, Host *host, GString *problem)
{
    DemoOptions game = demo->game;
    game.picture_stem = demo->pictures ? session->stem : NULL;
    const BlitrefChip chip = host_chip(host);
    g_autoptr(GString) unwanted = g_string_new(NULL);
    return demo_play(&game, &chip, &host->halted, session->output ? session->output : unwanted,
                     problem);
}

/* Records the game as it plays. The file is saved only if it passes. */
static Status play_and_save(const Demo *demo, const Session *session, GString *problem)
{
    g_autofree char *path = g_strconcat(session->stem, "+run.blit", NULL);
    FILE *file = files_create(path, problem);
    if (file == NULL) {
        return STATUS_ERROR;
    }
    fprintf(file, "case %s\n", demo->name);
    Case test = {0};
    case_start(&test, demo->name, BLITREF_OCS);
    Recorder recorder;
    Host *host = recorder_start(&recorder, session->host, &test);
    recorder.file = file;
    Status status = play(demo, session, host, problem);
    recorder_finish(&recorder);
    case_free(&test);

    const bool too_long = ftell(file) > MAX_FILE_BYTES;
    if (status != STATUS_PASSED || host->halted) {
        fclose(file);
        return status;
    }
    if (!files_close(file, path, problem)) {
        return STATUS_ERROR;
    }
    g_string_append(session->output, too_long
                                         ? "The whole run, too long for `blitsim run` to read: "
                                         : "The whole run, for `blitsim run`: ");
    append_shell_word(session->output, path);
    g_string_append_c(session->output, '\n');
    return status;
}

static void drive(void *context, const Session *session)
{
    const Demo *demo = context;
    g_autoptr(GString) problem = g_string_new(NULL);
    const Status status = demo->saves && session->stem != NULL
                              ? play_and_save(demo, session, problem)
                              : play(demo, session, session->host, problem);
    if (status != STATUS_PASSED) {
        outcome_fail(session->outcome, status == STATUS_ERROR ? FAILURE_ERROR : FAILURE_TRUTH,
                     problem->str);
    }
}

/* NULL if there is none. */
static const char *usage_mistake(const Options *options, const char *game)
{
    if (strcmp(game, "maze") == 0) {
        return options->expert ? "--expert is for the shooter" : NULL;
    }
    if (strcmp(game, "shooter") == 0) {
        return options->interleaved || options->generous || options->sprite
                   ? "--interleaved, --generous and --sprite are for the maze"
                   : NULL;
    }
    return "give one demo: maze or shooter";
}

Status command_demo(Options *options, GString *error)
{
    char **operands = (char **)options->operands->pdata;
    const char *game = g_strv_length(operands) == 1 ? operands[0] : "";
    const char *mistake = usage_mistake(options, game);
    if (mistake != NULL) {
        g_string_append(error, mistake);
        return STATUS_ERROR;
    }
    g_autofree char *name = g_strdup_printf("%s-%" PRIu64, game, options->seed);
    Demo demo = {
        .game =
            {
                .game = strcmp(game, "maze") == 0 ? DEMO_MAZE : DEMO_SHOOTER,
                .frames = options->frames != 0 ? options->frames : DEMO_DEFAULT_FRAMES,
                .seed = options->seed,
                .interleaved = options->interleaved,
                .generous = options->generous,
                .sprite_player = options->sprite,
                .expert = options->expert,
                .masks = options->masks,
            },
        .name = name,
        .pictures = !options->no_pictures,
        .saves = !options->no_save,
    };
    g_autofree char *identity =
        g_strdup_printf("demo %s, revision %d, %" PRIu32 " frames, options %d%d%d%d", name,
                        DEMO_REVISION, demo.game.frames, options->interleaved, options->generous,
                        options->sprite, options->expert);
    const Source source = {
        .count = 1, .context = &demo, .load = load, .drive = drive, .identity = identity};
    return run_cases(&options->settings, &source, error);
}
