/* blitsim: finds the command, gets its devices and reports ready, and hands over to it. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "device/build.h"
#include "device/load.h"
#include "device/strobe.h"
#include "util/files.h"
#include "util/strings.h"

typedef struct {
    const char *name, *operands, *purpose;
    CommandBit bit;
    Status (*run)(Options *options, GString *error);
} Command;

static Status command_build(Options *options, GString *error)
{
    const BuildRequest request = {
        .blitter = options->blitter,
        .collision = options->collision,
        .denise = options->denise,
        .strobe_cycle = options->strobe_cycle,
        .clocks_per_slot = options->clocks_per_slot,
        .coverage = options->line_coverage,
        .formal = options->formal,
        .output = options->output,
        .operands = (char **)options->operands->pdata,
        .folders = (char **)options->folders->pdata,
        .defines = (char **)options->defines->pdata,
        .file_lists = (char **)options->file_lists->pdata,
        .flags = (char **)options->flags->pdata,
    };
    return device_build(&request, error);
}

static const Command commands[] = {
    {"run", "FILE...", "play .blit scenarios; - is standard input", FOR_RUN, command_run},
    {"fuzz", "", "play generated cases", FOR_FUZZ, command_fuzz},
    {"prove", "", "prove that a core equals another, for all inputs", FOR_PROVE, command_prove},
    {"demo", "maze|shooter", "play a game on the co-simulation", FOR_DEMO, command_demo},
    {"exec", "PROGRAM", "run 68000 source, an executable or a ROM", FOR_EXEC, command_exec},
    {"export", "FILE...", "write cases as a ROM or a disk that tests an Amiga", FOR_EXPORT,
     command_export},
    {"build", "FILE...", "verilate your own core, for --dut", FOR_BUILD, command_build},
    {"bench", "", "measure speed", FOR_BENCH, command_bench},
    {"coverage", "FILE...", "merge functional coverage, and fail on a hole", FOR_COVERAGE,
     command_coverage},
};

static Status print_version(void)
{
    puts("blitsim " BLITSIM_VERSION);
    return STATUS_PASSED;
}

static void print_usage(FILE *file)
{
    fputs("Usage: blitsim COMMAND [OPTION...]\n"
          "Co-simulates the Amiga's blitter and collision logic against golden models.\n\n",
          file);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        fprintf(file, "  %-8s %-13s %s\n", commands[i].name, commands[i].operands,
                commands[i].purpose);
    }
    fputs("\nEach command has --help. Exit status: 0 all passed, 1 something failed,\n"
          "2 bad usage or input, or output that could not be written.\n",
          file);
}

static Status print_help(const Command *command)
{
    g_autoptr(GString) help = g_string_new(NULL);
    options_append_help(help, command->bit);
    printf("Usage: blitsim %s [OPTION...]%s%s%s\n  %s\n\n%s", command->name,
           *command->operands != '\0' ? " " : "", command->operands,
           command->bit == FOR_BUILD ? " [-- VERILATOR_FLAG...]" : "", command->purpose, help->str);
    return STATUS_PASSED;
}

static void protect_inputs(const Options *options)
{
    const Settings *settings = &options->settings;
    for (guint i = 0; i < options->operands->len; i++) {
        const char *path = options->operands->pdata[i];
        files_protect(strcmp(path, "-") == 0 ? "/dev/stdin" : path);
    }
    files_protect("/proc/self/exe");
    files_protect(settings->dut_path);
    files_protect(settings->ref_path);
    files_protect(settings->known_path);
    /* A run may bring its baseline up to date, but a shard would drop the others' cases. */
    files_protect(settings->shards > 1 ? settings->baseline_path : NULL);
}

/* A folder that was asked for is tried now, not hours later when a case fails. */
static bool choose_folder(Settings *settings, GString *error)
{
    const char *out = settings->out;
    settings->out = out != NULL ? out : "blitsim-out";
    const bool usable =
        out == NULL || (files_make_folder(out, error) &&
                        (access(out, W_OK) == 0 || files_fail("write in", out, error)));
    files_guard_folder(settings->out);
    return usable;
}

static void fit_denise(const DeviceType **type, int strobe_cycle, const char *name)
{
    if (*type != NULL && (*type)->whole_denise) {
        g_autoptr(GString) news = g_string_new(NULL);
        *type = strobe_fit(*type, strobe_cycle, name, news);
        fputs(news->str, stdout);
        fflush(stdout);
    }
}

static bool load_devices(Options *options, GString *error)
{
    Settings *settings = &options->settings;
    settings->dut = device_load(settings->dut_path, error);
    if (settings->dut == NULL) {
        return false;
    }
    if (settings->ref_path != NULL) {
        settings->ref = device_load_apart(settings->ref_path, error);
        if (settings->ref == NULL) {
            return false;
        }
    }
    if (options->strobe_cycle != STROBE_UNKNOWN && settings->dut_path != NULL &&
        !settings->dut->whole_denise) {
        g_string_append(error, "--strobe-cycle is for a device that was built with --denise");
        return false;
    }
    fit_denise(&settings->dut, options->strobe_cycle, "The Denise");
    fit_denise(&settings->ref, options->strobe_cycle, "The reference");
    settings->policy =
        policy_make(settings->dut, settings->ref, options->level, settings->unsettled);
    if (settings->policy.units == 0) {
        g_string_append(error, "the two devices have no unit in common to compare");
    }
    return settings->policy.units != 0;
}

static bool check_operands(const Command *command, const Options *options, GString *error)
{
    if (*command->operands == '\0' && options->operands->len > 0) {
        g_string_append_printf(error, "%s takes only options, not '", command->name);
        append_printable(error, options->operands->pdata[0]);
        g_string_append_c(error, '\'');
    }
    return error->len == 0;
}

/* The reports are claimed even after a mistake, so that no old one can pass for this run's. */
static Status start_command(const Command *command, Options *options, GString *error)
{
    Settings *settings = &options->settings;
    g_autoptr(GString) refusal = g_string_new(NULL);
    protect_inputs(options);
    if (!run_claim_reports(settings, refusal) && error->len == 0) {
        g_string_append(error, refusal->str);
    }
    const bool ready = error->len == 0 && check_operands(command, options, error) &&
                       choose_folder(settings, error) && load_devices(options, error);
    const Status status = ready ? command->run(options, error) : STATUS_ERROR;
    if (status == STATUS_ERROR) {
        run_abandon_reports(settings, error->str);
    }
    return status;
}

static Status run_command(const Command *command, int argc, char **argv, GString *error)
{
    Options options;
    const bool parsed = options_parse(&options, command->bit, argc - 1, argv + 1, error);
    options.settings.program = argv[0];
    options.settings.arguments = argv;
    const Status status = parsed && options.help      ? print_help(command)
                          : parsed && options.version ? print_version()
                                                      : start_command(command, &options, error);
    options_free(&options);
    return status;
}

static Status dispatch(int argc, char **argv, GString *error)
{
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_ERROR;
    }
    const char *name = argv[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return STATUS_PASSED;
    }
    if (strcmp(name, "--version") == 0) {
        return print_version();
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return run_command(&commands[i], argc, argv, error);
        }
    }
    g_string_append(error, "unknown command '");
    append_printable(error, name);
    g_string_append(error, "'; see `blitsim --help`");
    return STATUS_ERROR;
}

/* The next file opened would take the number of a closed stream, and get its text. Opening the
 * stand-in the wrong way round keeps each use of it an error. */
static void fill_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GString) error = g_string_new(NULL);
    fill_closed_streams();
    signal(SIGXFSZ, SIG_IGN); /* a file that grows past its limit is then an error of the write */
    Status status = dispatch(argc, argv, error);
    if (error->len == 0 && (fflush(stdout) != 0 || ferror(stdout))) {
        files_fail("write", "standard output", error);
        status = STATUS_ERROR;
    }
    if (error->len > 0) {
        fflush(NULL);
        fprintf(stderr, "blitsim: %s\n", error->str);
    }
    return (int)status;
}
