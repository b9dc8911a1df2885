/* blitsim: finds the command, and hands over to it. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "util/files.h"
#include "util/memory.h"
#include "build/build.h"
#include "cli/commands.h"

typedef struct {
    const char *name, *operands, *purpose;
    CommandBit bit;
    Status (*run)(Options *options, Text *error);
} Command;

static const Command commands[] = {
    {"run", "FILE...", "play .blit scenarios; - is standard input", FOR_RUN, command_run},
    {"fuzz", "", "play generated cases", FOR_FUZZ, command_fuzz},
    {"demo", "maze|shooter", "play a game on the co-simulation", FOR_DEMO, command_demo},
    {"build", "FILE...", "verilate your own core, for --dut", 0, NULL},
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
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(file, "  %-8s %-13s %s\n", commands[i].name, commands[i].operands,
                commands[i].purpose);
    }
    fputs("\nEach command has --help. Exit status: 0 all passed, 1 something failed,\n"
          "2 bad usage or input, or output that could not be written.\n",
          file);
}

static Status print_help(const Command *command)
{
    Text help = {0};
    options_append_help(&help, command->bit);
    printf("Usage: blitsim %s [OPTION...]%s%s\n  %s\n\n%s", command->name,
           *command->operands != '\0' ? " " : "", command->operands, command->purpose,
           text_string(&help));
    text_free(&help);
    return STATUS_PASSED;
}

static Status run_command(const Command *command, int argc, char **argv, Text *error)
{
    Options options;
    if (command->run == NULL) {
        return build_command(argc - 1, argv + 1);
    }
    if (!options_parse(&options, command->bit, argc - 1, argv + 1, error)) {
        return STATUS_ERROR;
    }
    if (options.help || options.version) {
        return options.help ? print_help(command) : print_version();
    }
    if (*command->operands == '\0' && options.operand_count > 0) {
        text_printf(error, "%s takes only options, not '", command->name);
        text_append_printable(error, options.operands[0]);
        text_append(error, "'");
        return STATUS_ERROR;
    }
    /* A folder that was asked for is tried now, not hours later when a case fails. */
    const char *out = options.settings.out;
    if (options.out_given && (!files_make_folder(out, error) ||
                              (access(out, W_OK) != 0 && !files_fail("write in", out, error)))) {
        return STATUS_ERROR;
    }
    options.settings.program = argv[0];
    return command->run(&options, error);
}

static Status dispatch(int argc, char **argv, Text *error)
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
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return run_command(&commands[i], argc, argv, error);
        }
    }
    text_append(error, "unknown command '");
    text_append_printable(error, name);
    text_append(error, "'; see `blitsim --help`");
    return STATUS_ERROR;
}

int main(int argc, char **argv)
{
    Text error = {0};
    Status status = dispatch(argc, argv, &error);
    if (error.len == 0 && !files_close(stdout, "standard output", &error)) {
        status = STATUS_ERROR;
    }
    if (error.len > 0) {
        fprintf(stderr, "blitsim: %s\n", text_string(&error));
    }
    text_free(&error);
    return (int)status;
}
