/* blitsim demo: plays a game on the co-simulation, as a run of one case. */
#include "cli/commands.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <blitref/machine.h>

#include "util/files.h"
#include "util/memory.h"
#include "cosim/chip.h"
#include "cosim/recorder.h"
#include "run/run.h"
#include "scenario/limits.h"

typedef struct {
    const Options *options;
    Text name, stem;
} Demo;

/* Up to its first mismatch, the game goes on the model alone just as it did on the RTL. */
static const Case *load(void *context, uint64_t index, uint32_t steps, Case *room)
{
    (void)index;
    const Demo *demo = context;
    case_start(room, text_string(&demo->name), false);
    if (steps == 0) {
        return room;
    }
    const BlitrefRam ram = {memory_allocate(BLITREF_OCS_RAM_BYTES, 1), BLITREF_OCS_RAM_BYTES};
    BlitrefMachine machine;
    blitref_machine_reset(&machine, ram, false);
    Recorder recorder = {.inner = blitref_machine_chip(&machine), .test = room, .steps = steps};
    const BlitrefChip chip = recorder_chip(&recorder);
    DemoOptions without_pictures = demo->options->demo;
    without_pictures.picture_stem = NULL;
    Text ignored = {0};
    demo_play(&without_pictures, &chip, &recorder.full, &ignored, &ignored);
    text_free(&ignored);
    free(ram.words);
    return room;
}

static Status play_and_save(const Demo *demo, const BlitrefChip *chip, const bool *stop,
                            Text *output, Text *problem)
{
    Text path = {0};
    text_printf(&path, "%s+run.blit", text_string(&demo->stem));
    Case test = {0};
    Recorder recorder = {*chip, &test, files_create(text_string(&path), problem), UINT32_MAX,
                         false};
    Status status = STATUS_ERROR;
    bool too_long = false;
    if (recorder.file != NULL) {
        case_start(&test, text_string(&demo->name), false);
        fprintf(recorder.file, "case %s\n", test.name);
        const BlitrefChip recording = recorder_chip(&recorder);
        status = demo_play(&demo->options->demo, &recording, stop, output, problem);
        recorder_finish(&recorder);
        too_long = ftell(recorder.file) > LIMIT_FILE_BYTES;
        status = files_close(recorder.file, text_string(&path), problem) ? status : STATUS_ERROR;
    }
    if (status == STATUS_PASSED && !*stop) {
        text_append(output, too_long ? "The whole run, too long for `blitsim run` to read: "
                                     : "The whole run, for `blitsim run`: ");
        text_append_shell_word(output, text_string(&path));
        text_append(output, "\n");
    } else if (recorder.file != NULL) {
        remove(text_string(&path));
    }
    case_free(&test);
    text_free(&path);
    return status;
}

static void play(void *context, Bench *bench, Outcome *outcome, Text *output)
{
    const Demo *demo = context;
    CosimChip state;
    const BlitrefChip chip = cosim_chip(&state, bench);
    Text problem = {0};
    const Status status =
        demo->options->no_save
            ? demo_play(&demo->options->demo, &chip, &state.halted, output, &problem)
            : play_and_save(demo, &chip, &state.halted, output, &problem);
    if (status != STATUS_PASSED) {
        outcome_fail(outcome, status == STATUS_ERROR ? FAILURE_OUTPUT : FAILURE_TRUTH,
                     text_string(&problem));
    }
    text_free(&problem);
}

static bool choose_game(Options *options, Text *error)
{
    DemoOptions *game = &options->demo;
    const char *name = options->operand_count == 1 ? options->operands[0] : "";
    const bool maze = strcmp(name, "maze") == 0;
    if (!maze && strcmp(name, "shooter") != 0) {
        text_append(error, "give one demo: maze or shooter");
    } else if (maze && game->expert) {
        text_append(error, "--expert is for the shooter");
    } else if (!maze && (game->interleaved || game->generous || game->sprite_player)) {
        text_append(error, "--interleaved, --generous and --sprite are for the maze");
    }
    game->game = maze ? DEMO_MAZE : DEMO_SHOOTER;
    game->seed = options->seed;
    return error->len == 0;
}

Status command_demo(Options *options, Text *error)
{
    if (!choose_game(options, error)) {
        return STATUS_ERROR;
    }
    Demo demo = {.options = options};
    text_printf(&demo.name, "%s-%" PRIu64, options->operands[0], options->seed);
    text_printf(&demo.stem, "%s/%s", options->settings.out, text_string(&demo.name));
    options->demo.picture_stem = options->no_pictures ? NULL : text_string(&demo.stem);
    const Status status = run_cases(&options->settings, &(Source){1, &demo, load, NULL, play});
    text_free(&demo.name);
    text_free(&demo.stem);
    return status;
}
