#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"
#include "dut/device.h"

enum {
    FOR_CASES = FOR_RUN | FOR_FUZZ | FOR_DEMO,
    FOR_ALL = FOR_CASES | FOR_BENCH | FOR_COVERAGE,
    FIRST_OPTION_CODE = 256,
    MOST_JOBS = 256,
    MOST_SHARDS = 1000000,
    MOST_FRAMES = 1000000,
    MOST_SECONDS = 365 * 24 * 3600,
    DEFAULT_FRAMES = 500,
};

typedef enum {
    VALUE_NONE, /* sets a bool */
    VALUE_PATH,
    VALUE_LEVEL,
    VALUE_JOBS,
    VALUE_SHARD,
    VALUE_SEED,
    VALUE_CASES,
    VALUE_SECONDS,
    VALUE_FEATURES,
    VALUE_FRAMES,
} ValueKind;

typedef struct {
    const char *name, *value_name;
    uint32_t commands;
    ValueKind kind;
    size_t member; /* of Options, for a bool or a path */
    const char *help;
} Option;

#define MEMBER(name) offsetof(Options, name)

// clang-format off
static const Option table[] = {
    {"conformance", NULL, FOR_RUN, VALUE_NONE, MEMBER(conformance),
     "play the stored conformance cases too"},
    {"seed", "S", FOR_FUZZ | FOR_DEMO, VALUE_SEED, 0, "the seed (default 1)"},
    {"cases", "N", FOR_FUZZ, VALUE_CASES, 0, "how many cases (default 10000 without --seconds)"},
    {"seconds", "T", FOR_FUZZ, VALUE_SECONDS, 0, "start no more cases after this time"},
    {"features", "LIST", FOR_FUZZ, VALUE_FEATURES, 0,
     "only these: area,fill,line,ecs,bzero,contention,collisions"},
    {"coverage", "FILE", FOR_FUZZ, VALUE_PATH, MEMBER(settings.coverage_path),
     "save the functional coverage, for `blitsim coverage`"},
    {"frames", "N", FOR_DEMO, VALUE_FRAMES, 0, "how many frames (default 500)"},
    {"no-pictures", NULL, FOR_DEMO, VALUE_NONE, MEMBER(no_pictures), "save no GIF and no stills"},
    {"no-save", NULL, FOR_DEMO, VALUE_NONE, MEMBER(no_save), "do not save the run as a scenario"},
    {"interleaved", NULL, FOR_DEMO, VALUE_NONE, MEMBER(demo.interleaved), "maze: interleave the planes"},
    {"generous", NULL, FOR_DEMO, VALUE_NONE, MEMBER(demo.generous), "maze: trim the player's mask"},
    {"sprite", NULL, FOR_DEMO, VALUE_NONE, MEMBER(demo.sprite_player), "maze: the player is a sprite"},
    {"expert", NULL, FOR_DEMO, VALUE_NONE, MEMBER(demo.expert), "shooter: the landscape drains energy"},
    {"html", "FILE", FOR_COVERAGE, VALUE_PATH, MEMBER(html_path), "write a report that shows the holes"},
    {"dut", "FILE", FOR_CASES | FOR_BENCH, VALUE_PATH, MEMBER(settings.device_path),
     "test a device made by `blitsim build`, not our RTL"},
    {"level", "LEVEL", FOR_CASES | FOR_BENCH, VALUE_LEVEL, 0,
     "compare results, order or cycles (default)"},
    {"unsettled", NULL, FOR_CASES, VALUE_NONE, MEMBER(settings.standard.unsettled),
     "hold the device to the unsettled rules too"},
    {"accept-offsets", NULL, FOR_CASES, VALUE_NONE, MEMBER(settings.accept_offsets),
     "pass timing that is off by the same cycles in every blit"},
    {"known", "FILE", FOR_CASES, VALUE_PATH, MEMBER(settings.known_path),
     "accept the failures that this file lists"},
    {"jobs", "N", FOR_CASES | FOR_BENCH, VALUE_JOBS, 0, "worker processes (default: one for each core)"},
    {"shard", "K/N", FOR_CASES, VALUE_SHARD, 0, "play only every Nth case, from the Kth"},
    {"fail-fast", NULL, FOR_CASES, VALUE_NONE, MEMBER(settings.fail_fast),
     "stop at the first failure, and save no files for it"},
    {"junit", "FILE", FOR_CASES, VALUE_PATH, MEMBER(settings.junit_path), "write a JUnit XML report"},
    {"waves", NULL, FOR_CASES, VALUE_NONE, MEMBER(settings.waves),
     "write waves of every case, not only of failures"},
    {"out", "DIR", FOR_CASES | FOR_BENCH, VALUE_PATH, MEMBER(settings.out),
     "the output folder (default blitsim-out)"},
    {"verbose", NULL, FOR_CASES, VALUE_NONE, MEMBER(settings.verbose),
     "(-v) explain each blit and CLXDAT; show the device's $display"},
    {"help", NULL, FOR_ALL, VALUE_NONE, MEMBER(help), "(-h) show this"},
    {"version", NULL, FOR_ALL, VALUE_NONE, MEMBER(version), "show the version"},
};
// clang-format on

void options_append_help(Text *text, CommandBit command)
{
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (option->commands & command) {
            text_printf(text, "  --%s %-*s %s\n", option->name, 15 - (int)strlen(option->name),
                        option->value_name != NULL ? option->value_name : "", option->help);
        }
    }
}

/* Reads a decimal or 0x number that is followed by `end_mark`, and steps past both. */
static bool take_number(const char **text, char end_mark, uint64_t lowest, uint64_t highest,
                        uint64_t *number)
{
    char *end = NULL;
    const bool hex = strncasecmp(*text, "0x", 2) == 0;
    if (!isdigit((unsigned char)**text)) {
        return false;
    }
    errno = 0;
    *number = strtoull(*text, &end, hex ? 16 : 10);
    *text = end + 1;
    return errno == 0 && *end == end_mark && *number >= lowest && *number <= highest;
}

static bool parse_count(const char *text, uint32_t highest, uint32_t *count, Text *wanted)
{
    uint64_t number = 0;
    text_printf(wanted, "a number from 1 to %" PRIu32, highest);
    const bool valid = take_number(&text, '\0', 1, highest, &number);
    *count = (uint32_t)number;
    return valid;
}

static bool parse_shard(const char *text, Settings *settings)
{
    uint64_t shard = 0;
    uint64_t shards = 0;
    const bool valid = take_number(&text, '/', 1, MOST_SHARDS, &shard) &&
                       take_number(&text, '\0', shard, MOST_SHARDS, &shards);
    settings->shard = (uint32_t)shard;
    settings->shards = (uint32_t)shards;
    return valid;
}

static bool parse_seconds(const char *text, double *seconds)
{
    char *end = NULL;
    *seconds = strtod(text, &end);
    return *end == '\0' && *seconds > 0 && *seconds <= MOST_SECONDS;
}

static bool parse_features(const char *text, FeatureSet *features)
{
    char *list = memory_copy_string(text);
    char *rest = NULL;
    bool valid = true;
    for (const char *name = strtok_r(list, ", ", &rest); name != NULL;
         name = strtok_r(NULL, ", ", &rest)) {
        Feature feature = 0;
        valid &= feature_find(name, &feature);
        *features |= SET_OF(feature);
    }
    free(list);
    return valid && *features != 0;
}

/* Says in `wanted` what a good value would be. */
static bool parse_value(Options *options, const Option *option, const char *text, Text *wanted)
{
    void *member = (char *)options + option->member;
    switch (option->kind) {
    case VALUE_NONE:
        *(bool *)member = true;
        return true;
    case VALUE_PATH:
        text_append(wanted, "a path");
        *(const char **)member = text;
        return *text != '\0';
    case VALUE_LEVEL:
        text_append(wanted, "results, order or cycles");
        return level_find(text, &options->settings.standard.level);
    case VALUE_JOBS:
        return parse_count(text, MOST_JOBS, &options->settings.jobs, wanted);
    case VALUE_FRAMES:
        return parse_count(text, MOST_FRAMES, &options->demo.frames, wanted);
    case VALUE_SHARD:
        text_printf(wanted, "K/N, with K from 1 to N and N up to %d", MOST_SHARDS);
        return parse_shard(text, &options->settings);
    case VALUE_SEED:
        text_append(wanted, "a whole number from 0 that fits in 64 bits");
        return take_number(&text, '\0', 0, UINT64_MAX, &options->seed);
    case VALUE_CASES:
        text_append(wanted, "a whole number from 1");
        return take_number(&text, '\0', 1, INT64_MAX, &options->cases);
    case VALUE_SECONDS:
        text_append(wanted, "a number of seconds above 0, up to a year's");
        return parse_seconds(text, &options->settings.seconds);
    case VALUE_FEATURES:
        text_append(wanted, "some of area,fill,line,ecs,bzero,contention,collisions");
        return parse_features(text, &options->features);
    }
    return false;
}

static bool apply(Options *options, const Option *option, const char *text, Text *error)
{
    Text wanted = {0};
    const bool valid = parse_value(options, option, text, &wanted);
    if (!valid) {
        text_printf(error, "--%s takes %s, not '", option->name, text_string(&wanted));
        text_append_printable(error, text);
        text_append(error, "'");
    }
    text_free(&wanted);
    return valid;
}

static uint32_t count_cores(void)
{
    cpu_set_t cores;
    const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < MOST_JOBS ? (uint32_t)count : MOST_JOBS;
}

static bool read_options(Options *options, CommandBit command, int argc, char **argv, Text *error)
{
    struct option known[COUNT_OF(table) + 1] = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(table); i++) {
        if (table[i].commands & command) {
            known[count++] = (struct option){table[i].name, table[i].kind != VALUE_NONE, NULL,
                                             FIRST_OPTION_CODE + (int)i};
        }
    }
    for (int code; (code = getopt_long(argc, argv, ":hv", known, NULL)) != -1;) {
        options->help |= code == 'h';
        options->settings.verbose |= code == 'v';
        if (code == '?' || code == ':') {
            const char letter[] = {'-', (char)optopt, '\0'};
            const bool is_short = optopt > 0 && optopt < FIRST_OPTION_CODE;
            text_append(error, code == '?' ? "unknown option " : "a value is missing after ");
            text_append_printable(error, is_short ? letter : argv[optind - 1]);
            return false;
        }
        if (code >= FIRST_OPTION_CODE &&
            !apply(options, &table[code - FIRST_OPTION_CODE], optarg, error)) {
            return false;
        }
    }
    return true;
}

bool options_parse(Options *options, CommandBit command, int argc, char **argv, Text *error)
{
    Settings *settings = &options->settings;
    *options = (Options){.seed = 1, .demo.frames = DEFAULT_FRAMES};
    *settings = (Settings){.command = argv[0],
                           .standard.level = LEVEL_CYCLES,
                           .jobs = count_cores(),
                           .shard = 1,
                           .shards = 1};
    if (!read_options(options, command, argc, argv, error)) {
        text_printf(error, "; see `blitsim %s --help`", argv[0]);
        return false;
    }
    options->operands = &argv[optind];
    options->operand_count = (size_t)(argc - optind);
    options->out_given = settings->out != NULL;
    settings->out = options->out_given ? settings->out : "blitsim-out";
    settings->device = device_load(settings->device_path, error);
    return settings->device != NULL;
}
