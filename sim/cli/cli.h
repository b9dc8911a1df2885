/* The command line: the options of all commands, and the commands. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "run/run.h"
#include "scenario/reader.h"

/* Which commands take an option. */
typedef enum {
    FOR_RUN = 0x01,
    FOR_FUZZ = 0x02,
    FOR_DEMO = 0x04,
    FOR_EXEC = 0x08,
    FOR_EXPORT = 0x10,
    FOR_BUILD = 0x20,
    FOR_BENCH = 0x40,
    FOR_COVERAGE = 0x80,
    FOR_PROVE = 0x100,
} CommandBit;

/* What was not given is 0, NULL or empty, unless a default is named. A list ends with a NULL. */
typedef struct {
    /* When a command starts, its devices are loaded, its policy is made, its reports are claimed,
     * and its operands are protected as inputs. */
    Settings settings;
    Level level; /* as asked for; `cycles` by default */
    bool help, version;
    GPtrArray *operands;

    bool conformance;
    uint64_t seed; /* 1 by default */
    uint64_t cases;
    FeatureSet features;

    uint32_t frames;
    bool no_pictures, no_save;
    bool masks, interleaved, generous, sprite, expert;
    const char *chipset;
    GArray *clicks[2]; /* of uint32_t: the frames of the mouse's left button, and of its right */

    const char *html_path, *output;

    const char *blitter, *collision, *denise;
    int strobe_cycle;         /* STROBE_UNKNOWN by default */
    uint32_t clocks_per_slot; /* 1 by default */
    bool line_coverage, formal;
    GPtrArray *folders, *defines, *file_lists; /* of -I and -y, of -D, and of -f */
    GPtrArray *flags;                          /* what follows `--` in `build` */
} Options;

/* argv[0] is the command's name. It reads on after a mistake, and tells of the first. Free the
 * options either way. */
bool options_parse(Options *options, CommandBit command, int argc, char **argv, GString *error);
void options_free(Options *options);

void options_append_help(GString *text, CommandBit command);

/* Appends to a CaseList the conformance cases, if they are asked for, and then the operands. */
bool options_read_cases(const Options *options, CaseList *list, GString *error);

/* Each leaves the cause of STATUS_ERROR in `error`. */
Status command_run(Options *options, GString *error);
Status command_fuzz(Options *options, GString *error);
Status command_prove(Options *options, GString *error);
Status command_demo(Options *options, GString *error);
Status command_exec(Options *options, GString *error);
Status command_export(Options *options, GString *error);
Status command_bench(Options *options, GString *error);
Status command_coverage(Options *options, GString *error);

#endif
