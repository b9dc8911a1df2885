/* blitsim exec: runs a 68000 program on the co-simulation, as a run of one live case. */
#include "cli/cli.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "amiga/machine.h"
#include "util/strings.h"

enum {
    DEFAULT_FRAMES = 5000,
    DEFAULT_ROM_FRAMES = 200000,
    DEFAULT_WAVE_FRAMES = 25, /* each takes up to 4 MB */
};

typedef struct {
    Program program;
    MachineSetup setup;
    const char *name; /* the file's, without its folder and its ending */
    bool pictures;
    uint32_t wave_frames; /* or 0 without waves */
} Exec;

static const Case *load(void *context, uint64_t index, Case *room)
{
    (void)index;
    const Exec *exec = context;
    case_start(room, exec->name, exec->setup.chipset);
    room->file = exec->program.path;
    return room;
}

static void locate(void *context, uint32_t address, GString *text)
{
    program_locate(&((const Exec *)context)->program, address, text);
}

static void record(void *context, const Failure *failure, Case *test)
{
    clip_record(&((const Exec *)context)->setup, failure, test);
}

static void print_ending(const Program *program, const Ending *ending, GString *output)
{
    if (ending->kind == END_OUT_OF_FRAMES) {
        append_count(g_string_append(output, "Cut off after "), ending->frames, "frame");
        program_locate(program, ending->instruction, g_string_append(output, ", at "));
        g_string_append(output, ": the program had not returned. --frames sets the limit.\n");
    } else if (ending->kind == END_RETURNED || ending->kind == END_STOPPED) {
        g_string_append_printf(output, "D0 = $%08" PRIx32 "\n", ending->d0);
    }
}

/* A ROM tests itself, and must get to the end of that: a STOP, with 0 in D0. */
static void check_ending(const Program *program, const Ending *ending, Outcome *outcome)
{
    const bool is_unfinished = program->is_rom && ending->kind == END_OUT_OF_FRAMES;
    const bool has_failed = program->is_rom && ending->kind == END_STOPPED && ending->d0 != 0;
    if (ending->kind == END_FAULT) {
        g_autoptr(GString) message = g_string_new(NULL);
        program_locate(program, ending->instruction, message);
        g_string_append_printf(message, ": %s", ending->fault);
        outcome_fail(outcome, FAILURE_ERROR, message->str);
    } else if (is_unfinished || has_failed) {
        outcome->now.line = ending->instruction;
        outcome_fail(outcome, FAILURE_TRUTH,
                     has_failed ? "the ROM says that it has failed: D0 is not 0"
                                : "the ROM had not finished its tests");
    }
}

static void drive(void *context, const Session *session)
{
    const Exec *exec = context;
    Screen *screen =
        exec->pictures && session->stem ? screen_create(session->stem, exec->setup.chipset) : NULL;
    MachineSetup setup = exec->setup;
    setup.frames = session->for_waves ? exec->wave_frames : setup.frames;
    Machine *machine = machine_create(&setup, session->host, screen, session->output);
    const Ending ending = machine_run(machine);
    machine_destroy(machine);

    if (setup.stream && ferror(setup.stream)) {
        outcome_fail(session->outcome, FAILURE_ERROR, "cannot write standard output");
    }
    check_ending(&exec->program, &ending, session->outcome);
    if (session->output && !session->host->halted) {
        print_ending(&exec->program, &ending, session->output);
        if (exec->wave_frames > 0 && ending.frames > exec->wave_frames) {
            g_string_append_printf(session->output,
                                   "The waves end after %" PRIu32
                                   " frames, unless --frames is given.\n",
                                   exec->wave_frames);
        }
    }
    g_autoptr(GString) error = g_string_new(NULL);
    if (screen && !screen_close(screen, session->output, error)) {
        outcome_fail(session->outcome, FAILURE_ERROR, error->str);
    }
}

static bool choose_chipset(const char *name, BlitrefChipset *chipset, GString *error)
{
    for (int i = 0; chipset_names[i]; i++) {
        if (g_ascii_strcasecmp(name ? name : chipset_names[BLITREF_OCS], chipset_names[i]) == 0) {
            *chipset = (BlitrefChipset)i;
            return true;
        }
    }
    g_string_append(error, "--chipset takes ocs, ecs or aga");
    return false;
}

static bool check_size(const Program *program, BlitrefChipset chipset, GString *error)
{
    const uint32_t end = program->address + program->image->len;
    if (program->is_rom || end <= chipset_ram_bytes(chipset)) {
        return true;
    }
    append_printable(error, program->path);
    g_string_append_printf(error, ": the program ends at $%06" PRIx32 ", beyond chip RAM%s", end,
                           chipset == BLITREF_OCS ? "; --chipset ecs has 2 MiB" : "");
    return false;
}

static gint by_frame(gconstpointer one, gconstpointer other)
{
    return (int)*(const uint32_t *)one - (int)*(const uint32_t *)other;
}

static void take_clicks(MachineSetup *setup, const Options *options, GString *identity)
{
    for (MouseButton button = 0; button < MOUSE_BUTTONS; button++) {
        GArray *frames = options->clicks[button];
        g_array_sort(frames, by_frame);
        setup->clicks[button] = (Clicks){.frames = (uint32_t *)frames->data, .count = frames->len};
        for (guint i = 0; i < frames->len; i++) {
            g_string_append_printf(identity, " %s %" PRIu32,
                                   button == MOUSE_LEFT ? "click" : "right-click",
                                   g_array_index(frames, uint32_t, i));
        }
    }
}

static Status run(Exec *exec, Options *options, GString *error)
{
    const Program *program = &exec->program;
    MachineSetup *setup = &exec->setup;
    setup->program = program;
    setup->seed = options->seed;
    setup->frames = options->frames   ? options->frames
                    : program->is_rom ? DEFAULT_ROM_FRAMES
                                      : DEFAULT_FRAMES;
    if (options->settings.waves) {
        exec->wave_frames = options->frames ? options->frames : DEFAULT_WAVE_FRAMES;
    }
    g_autofree char *name = g_path_get_basename(program->path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name) {
        *dot = '\0';
    }
    exec->name = name;
    g_autofree char *hash =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, program->image->data, program->image->len);
    g_autoptr(GString) identity = g_string_new(NULL);
    g_string_printf(identity, "exec %s %s seed %" PRIu64 " frames %" PRIu32, hash,
                    chipset_names[setup->chipset], setup->seed, setup->frames);
    take_clicks(setup, options, identity);
    const Source source = {
        .count = 1,
        .context = exec,
        .load = load,
        .drive = drive,
        .locate = locate,
        .identity = identity->str,
        .record = record,
    };
    /* Notes would bury a ROM's report, whose cases make mistakes on purpose. */
    options->settings.speaks = !program->is_rom || options->settings.verbose;
    /* The explanations of a long run would not fit in memory, so the worker prints them as they
     * come. Its own standard output is the device's. */
    setup->stream = options->settings.verbose ? fdopen(dup(STDOUT_FILENO), "w") : NULL;
    const Status status = run_cases(&options->settings, &source, error);
    g_clear_pointer(&setup->stream, fclose);
    return status;
}

Status command_exec(Options *options, GString *error)
{
    const char *const *operands = (const char *const *)options->operands->pdata;
    if (!operands[0] || operands[1]) {
        g_string_append(error, "give one program: a source, an executable, a raw binary or a ROM");
        return STATUS_ERROR;
    }
    Exec exec = {.program = {.path = operands[0]}, .pictures = !options->no_pictures};
    const bool loaded =
        choose_chipset(options->chipset, &exec.setup.chipset, error) &&
        program_load(&exec.program, (const char *const *)options->folders->pdata, error) &&
        check_size(&exec.program, exec.setup.chipset, error);
    const Status status = loaded ? run(&exec, options, error) : STATUS_ERROR;
    program_free(&exec.program);
    return status;
}
