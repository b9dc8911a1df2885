/* The options of the commands, in one table that both the parser and --help read. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "util/status.h"
#include "demo/demo.h"
#include "run/settings.h"

/* Which commands take an option. */
typedef enum {
    FOR_RUN = 1,
    FOR_FUZZ = 2,
    FOR_DEMO = 4,
    FOR_BENCH = 8,
    FOR_COVERAGE = 16,
} CommandBit;

typedef struct {
    Settings settings;
    bool out_given;
    bool conformance;
    uint64_t seed;
    uint64_t cases;      /* 0 if not given */
    FeatureSet features; /* 0 if not given */
    DemoOptions demo;
    bool no_pictures, no_save;
    const char *html_path;
    bool help, version;

    char **operands;
    size_t operand_count;
} Options;

/* argv[0] is the command's name. Also loads the device. */
bool options_parse(Options *options, CommandBit command, int argc, char **argv, Text *error);

void options_append_help(Text *text, CommandBit command);

#endif
