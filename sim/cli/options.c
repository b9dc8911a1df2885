#include "cli/cli.h"

#include <getopt.h>
#include <inttypes.h>
#include <sched.h>
#include <string.h>

#include "device/build.h"
#include "util/strings.h"

enum {
    FOR_CASES = FOR_RUN | FOR_FUZZ | FOR_DEMO | FOR_EXEC,
    FOR_ALL = 0x1ff,
    FIRST_OPTION_CODE = 256,
    MAX_JOBS = 256,
    MAX_SHARDS = 1000000,
    MAX_FRAMES = 1000000,
    MAX_SECONDS = 365 * 24 * 3600,
};

typedef enum {
    VALUE_NONE, /* sets a bool */
    VALUE_TEXT,
    VALUE_LIST, /* may be given many times */
    VALUE_LEVEL,
    VALUE_JOBS,
    VALUE_CLOCKS,
    VALUE_CYCLE,
    VALUE_FRAMES,
    VALUE_FRAME_LIST,
    VALUE_SHARD,
    VALUE_SEED,
    VALUE_CASES,
    VALUE_SECONDS,
    VALUE_FEATURES,
} ValueKind;

typedef struct {
    char letter;      /* or 0 */
    const char *name; /* or NULL */
    const char *value_name;
    uint32_t commands;
    ValueKind kind;
    size_t member; /* of Options */
    const char *help;
} Option;

#define MEMBER(name) offsetof(Options, name)

// clang-format off
static const Option table[] = {
    {0, "conformance", "", FOR_RUN | FOR_EXPORT, VALUE_NONE, MEMBER(conformance),
     "take the stored conformance cases too"},
    {0, "seed", "S", FOR_FUZZ | FOR_DEMO | FOR_EXEC | FOR_EXPORT, VALUE_SEED, MEMBER(seed),
     "the seed (default 1)"},
    {0, "cases", "N", FOR_FUZZ, VALUE_CASES, MEMBER(cases),
     "how many (default 10000; 2000 for a Denise alone)"},
    {0, "cases", "N", FOR_EXPORT, VALUE_CASES, MEMBER(cases), "take so many generated cases too"},
    {0, "seconds", "T", FOR_FUZZ, VALUE_SECONDS, MEMBER(settings.seconds),
     "start no more cases after this time"},
    {0, "features", "LIST", FOR_FUZZ | FOR_EXPORT, VALUE_FEATURES, MEMBER(features),
     "some of area,fill,line,ecs,bzero,contention,live,collisions"},
    {0, "coverage", "FILE", FOR_FUZZ, VALUE_TEXT, MEMBER(settings.coverage_path),
     "save the functional coverage, for `blitsim coverage`"},
    {0, "frames", "N", FOR_DEMO, VALUE_FRAMES, MEMBER(frames), "how many frames (default 500)"},
    {0, "frames", "N", FOR_EXEC, VALUE_FRAMES, MEMBER(frames), "stop after so many frames"},
    {0, "chipset", "NAME", FOR_EXEC, VALUE_TEXT, MEMBER(chipset), "ocs (default), ecs or aga"},
    {'I', "include", "DIR", FOR_EXEC, VALUE_LIST, MEMBER(folders), "look in DIR for included files"},
    {0, "click", "N", FOR_EXEC, VALUE_FRAME_LIST, MEMBER(clicks[0]),
     "press the left mouse button in frame N; may be repeated"},
    {0, "right-click", "N", FOR_EXEC, VALUE_FRAME_LIST, MEMBER(clicks[1]), "the right button"},
    {0, "no-pictures", "", FOR_DEMO | FOR_EXEC, VALUE_NONE, MEMBER(no_pictures),
     "save no GIF and no stills"},
    {0, "no-save", "", FOR_DEMO, VALUE_NONE, MEMBER(no_save), "do not save the run as a scenario"},
    {0, "masks", "", FOR_DEMO, VALUE_NONE, MEMBER(masks), "picture the masks and boxes being tested"},
    {0, "interleaved", "", FOR_DEMO, VALUE_NONE, MEMBER(interleaved), "maze: interleave the planes"},
    {0, "generous", "", FOR_DEMO, VALUE_NONE, MEMBER(generous), "maze: trim the player's mask"},
    {0, "sprite", "", FOR_DEMO, VALUE_NONE, MEMBER(sprite), "maze: the player is a sprite"},
    {0, "expert", "", FOR_DEMO, VALUE_NONE, MEMBER(expert), "shooter: the landscape drains energy"},
    {0, "html", "FILE", FOR_COVERAGE, VALUE_TEXT, MEMBER(html_path),
     "write a report that shows the holes"},
    {'o', NULL, "OUT", FOR_EXPORT, VALUE_TEXT, MEMBER(output), "the .rom or .adf to write"},
    {0, "unsettled", "", FOR_EXPORT, VALUE_NONE, MEMBER(settings.unsettled),
     "write a survey of the unsettled rules"},
    {'v', "verbose", "", FOR_EXPORT, VALUE_NONE, MEMBER(settings.verbose),
     "name each case that is left out"},

    {0, "blitter", "MODULE", FOR_BUILD, VALUE_TEXT, MEMBER(blitter),
     "your module with the ports of blt_core"},
    {0, "denise", "MODULE", FOR_BUILD, VALUE_TEXT, MEMBER(denise),
     "your module with the ports of a whole Denise"},
    {0, "collision", "MODULE", FOR_BUILD, VALUE_TEXT, MEMBER(collision),
     "your module with the ports of clx_compare"},
    {0, "clocks-per-slot", "N", FOR_BUILD, VALUE_CLOCKS, MEMBER(clocks_per_slot),
     "clocks in one bus cycle, 1 to 64 (default 1)"},
    {0, "coverage", "", FOR_BUILD, VALUE_NONE, MEMBER(line_coverage),
     "count which lines of your RTL a run reaches"},
    {0, "formal", "", FOR_BUILD, VALUE_NONE, MEMBER(formal),
     "keep the circuit too, for `blitsim prove`; needs Yosys"},
    {'o', NULL, "OUT", FOR_BUILD, VALUE_TEXT, MEMBER(output), "the device file to write"},
    {'I', NULL, "DIR", FOR_BUILD, VALUE_LIST, MEMBER(folders),
     "look in DIR for included files and for modules"},
    {'y', NULL, "DIR", FOR_BUILD, VALUE_LIST, MEMBER(folders), "the same"},
    {'D', NULL, "NAME[=VALUE]", FOR_BUILD, VALUE_LIST, MEMBER(defines), "define a macro"},
    {'f', NULL, "FILE", FOR_BUILD, VALUE_LIST, MEMBER(file_lists),
     "read more files and Verilator flags from FILE"},

    {0, "dut", "FILE", FOR_PROVE, VALUE_TEXT, MEMBER(settings.dut_path),
     "the new core, from `blitsim build --formal`"},
    {0, "ref", "FILE", FOR_PROVE, VALUE_TEXT, MEMBER(settings.ref_path),
     "the old core, likewise (default: blitsim's own RTL)"},
    {0, "seconds", "T", FOR_PROVE, VALUE_SECONDS, MEMBER(settings.seconds),
     "processor time for each unit (default 60)"},
    {0, "accept-offsets", "", FOR_PROVE, VALUE_NONE, MEMBER(settings.accept_offsets),
     "in classes of blits, leave out BBUSY and the interrupt"},
    {0, "summary", "FILE", FOR_PROVE, VALUE_TEXT, MEMBER(settings.summary_path),
     "write the verdict as Markdown"},

    {0, "dut", "FILE", FOR_CASES | FOR_BENCH, VALUE_TEXT, MEMBER(settings.dut_path),
     "test a device from `blitsim build`, or an emulator"},
    {0, "ref", "FILE", FOR_CASES, VALUE_TEXT, MEMBER(settings.ref_path),
     "compare with this device, not with the golden model"},
    {0, "strobe-cycle", "N", FOR_CASES | FOR_PROVE | FOR_BUILD | FOR_BENCH, VALUE_CYCLE, MEMBER(strobe_cycle),
     "give a Denise its strobe in cycle N (default: find it)"},
    {0, "level", "LEVEL", FOR_CASES | FOR_BENCH, VALUE_LEVEL, MEMBER(level),
     "compare results, order or cycles (default)"},
    {0, "unsettled", "", FOR_CASES, VALUE_NONE, MEMBER(settings.unsettled),
     "hold the device to the unsettled rules too"},
    {0, "accept-offsets", "", FOR_CASES, VALUE_NONE, MEMBER(settings.accept_offsets),
     "pass timing that is off by the same cycles in every blit"},
    {0, "known", "FILE", FOR_CASES, VALUE_TEXT, MEMBER(settings.known_path),
     "accept the deviations that this file lists"},
    {0, "baseline", "FILE", FOR_CASES, VALUE_TEXT, MEMBER(settings.baseline_path),
     "fail only the cases that are worse than this file records"},
    {0, "write-baseline", "FILE", FOR_CASES, VALUE_TEXT, MEMBER(settings.new_baseline_path),
     "record how each case ends"},
    {0, "jobs", "N", FOR_CASES | FOR_PROVE | FOR_BENCH, VALUE_JOBS, MEMBER(settings.jobs),
     "worker processes (default: one for each core)"},
    {0, "shard", "K/N", FOR_CASES, VALUE_SHARD, MEMBER(settings),
     "play only every Nth case, from the Kth"},
    {0, "fail-fast", "", FOR_CASES, VALUE_NONE, MEMBER(settings.fail_fast),
     "stop at the first failure, and save no files for it"},
    {0, "junit", "FILE", FOR_CASES | FOR_PROVE, VALUE_TEXT, MEMBER(settings.junit_path),
     "write a JUnit XML report"},
    {0, "summary", "FILE", FOR_CASES, VALUE_TEXT, MEMBER(settings.summary_path),
     "write the report card and the causes as Markdown"},
    {0, "lcov", "FILE", FOR_CASES, VALUE_TEXT, MEMBER(settings.lcov_path),
     "where the counts of a `build --coverage` device go"},
    {0, "waves", "", FOR_CASES, VALUE_NONE, MEMBER(settings.waves),
     "write waves of every case, not only of failures"},
    {0, "out", "DIR", FOR_CASES | FOR_PROVE | FOR_BENCH, VALUE_TEXT, MEMBER(settings.out),
     "the output folder (default blitsim-out)"},
    {'v', "verbose", "", FOR_CASES, VALUE_NONE, MEMBER(settings.verbose),
     "explain each blit and CLXDAT; show the device's $display"},
    {'h', "help", "", FOR_ALL, VALUE_NONE, MEMBER(help), "show this"},
    {0, "version", "", FOR_ALL, VALUE_NONE, MEMBER(version), "show the version"},
};
// clang-format on

/* "-v, --verbose", or with `one` only the longest spelling. */
static char *spell(const Option *option, bool one)
{
    if (option->name == NULL) {
        return g_strdup_printf("-%c", option->letter);
    }
    return option->letter == 0 || one ? g_strdup_printf("--%s", option->name)
                                      : g_strdup_printf("-%c, --%s", option->letter, option->name);
}

void options_append_help(GString *text, CommandBit command)
{
    for (const Option *option = table; option < table + G_N_ELEMENTS(table); option++) {
        if (option->commands & command) {
            g_autofree char *names = spell(option, false);
            g_string_append_printf(text, "  %s %-*s %s\n", names, 21 - (int)strlen(names),
                                   option->value_name, option->help);
        }
    }
}

/* Decimal, or hexadecimal after 0x. */
static bool parse_number(const char *text, uint64_t lowest, uint64_t highest, uint64_t *number)
{
    const bool hex = g_ascii_strncasecmp(text, "0x", 2) == 0;
    return g_ascii_string_to_unsigned(hex ? text + 2 : text, hex ? 16 : 10, lowest, highest, number,
                                      NULL);
}

static bool parse_count(const char *text, uint32_t highest, uint32_t *count, GString *wanted)
{
    uint64_t number = *count;
    g_string_printf(wanted, "a number from 1 to %" PRIu32, highest);
    const bool valid = parse_number(text, 1, highest, &number);
    *count = (uint32_t)number;
    return valid;
}

static bool parse_cycle(const char *text, int *cycle, GString *wanted)
{
    uint64_t number = 0;
    g_string_printf(wanted, "a cycle from 0 to %d", BLITREF_CYCLES_PER_LINE - 1);
    const bool valid = parse_number(text, 0, BLITREF_CYCLES_PER_LINE - 1, &number);
    *cycle = (int)number;
    return valid;
}

static bool parse_shard(const char *text, Settings *settings, GString *wanted)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    const bool valid = g_strv_length(parts) == 2 &&
                       parse_count(parts[1], MAX_SHARDS, &settings->shards, wanted) &&
                       parse_count(parts[0], settings->shards, &settings->shard, wanted);
    g_string_printf(wanted, "K/N, with K from 1 to N and N up to %d", MAX_SHARDS);
    return valid;
}

static bool parse_seconds(const char *text, double *seconds)
{
    char *end = NULL;
    *seconds = g_ascii_strtod(text, &end);
    return *end == '\0' && *seconds > 0 && *seconds <= MAX_SECONDS;
}

static bool parse_features(const char *text, FeatureSet *features, GString *wanted)
{
    for (Feature feature = 0; feature < FEATURES; feature++) {
        g_string_append_printf(wanted, feature == 0 ? "some of %s" : ",%s", feature_name(feature));
    }
    g_auto(GStrv) names = g_strsplit_set(text, ", ", -1);
    for (char **name = names; *name != NULL; name++) {
        Feature feature = 0;
        if (feature_find(*name, &feature)) {
            *features |= SET_OF(feature);
        } else if (**name != '\0') {
            return false;
        }
    }
    return *features != 0;
}

/* Says in `wanted` what a good value would be. */
static bool parse_value(const Option *option, char *text, void *member, GString *wanted)
{
    switch (option->kind) {
    case VALUE_NONE:
        *(bool *)member = true;
        return true;
    case VALUE_TEXT:
        g_string_append(wanted, "a name");
        *(const char **)member = *text != '\0' ? text : NULL;
        return *text != '\0';
    case VALUE_LIST:
        g_ptr_array_add(*(GPtrArray **)member, text);
        return true;
    case VALUE_LEVEL:
        g_string_append(wanted, "results, order or cycles");
        return level_find(text, member);
    case VALUE_JOBS:
        return parse_count(text, MAX_JOBS, member, wanted);
    case VALUE_CLOCKS:
        return parse_count(text, MAX_CLOCKS_PER_SLOT, member, wanted);
    case VALUE_CYCLE:
        return parse_cycle(text, member, wanted);
    case VALUE_FRAMES:
        return parse_count(text, MAX_FRAMES, member, wanted);
    case VALUE_FRAME_LIST: {
        uint32_t frame = 0;
        const bool valid = parse_count(text, MAX_FRAMES, &frame, wanted);
        g_array_append_val(*(GArray **)member, frame);
        return valid;
    }
    case VALUE_SHARD:
        return parse_shard(text, member, wanted);
    case VALUE_SEED:
        g_string_append(wanted, "a whole number from 0 that fits in 64 bits");
        return parse_number(text, 0, UINT64_MAX, member);
    case VALUE_CASES:
        g_string_append(wanted, "a whole number from 1");
        return parse_number(text, 1, INT64_MAX, member);
    case VALUE_SECONDS:
        g_string_append(wanted, "a number of seconds above 0, up to a year's");
        return parse_seconds(text, member);
    case VALUE_FEATURES:
        return parse_features(text, member, wanted);
    }
    return false;
}

static void apply(Options *options, const Option *option, char *text, GString *error)
{
    g_autoptr(GString) wanted = g_string_new(NULL);
    if (!parse_value(option, text, (char *)options + option->member, wanted) && error->len == 0) {
        g_autofree char *name = spell(option, true);
        g_string_append_printf(error, "%s takes %s, not '", name, wanted->str);
        append_printable(error, text);
        g_string_append_c(error, '\'');
    }
}

static void refuse_word(CommandBit command, bool lacks_value, const char *word, GString *error)
{
    const char letter[] = {'-', (char)optopt, '\0'};
    if (error->len == 0) {
        g_string_append(error, lacks_value ? "a value is missing after " : "unknown option ");
        append_printable(error, g_str_has_prefix(word, "--") ? word : letter);
        g_string_append(error, command == FOR_BUILD && !lacks_value
                                   ? " (those for Verilator go after `--`)"
                                   : "");
    }
}

static int code_of(const Option *option)
{
    return option->letter != 0 ? option->letter : FIRST_OPTION_CODE + (int)(option - table);
}

static void read_words(Options *options, CommandBit command, int argc, char **argv, GString *error)
{
    g_autoptr(GString) letters = g_string_new("-:"); /* operands come in order, with the code 1 */
    struct option names[G_N_ELEMENTS(table) + 1] = {0};
    struct option *next = names;
    for (const Option *option = table; option < table + G_N_ELEMENTS(table); option++) {
        const bool has_value = option->kind != VALUE_NONE;
        if ((option->commands & command) && option->name != NULL) {
            *next++ = (struct option){option->name, has_value, NULL, code_of(option)};
        }
        if ((option->commands & command) && option->letter != 0) {
            g_string_append_printf(letters, has_value ? "%c:" : "%c", option->letter);
        }
    }
    for (int code, at = 1; (code = getopt_long(argc, argv, letters->str, names, NULL)) != -1;
         at = optind) {
        if (code == 1) {
            g_ptr_array_add(options->operands, optarg);
        } else if (code == '?' || code == ':') {
            refuse_word(command, code == ':', argv[at], error);
        }
        for (const Option *option = table; option < table + G_N_ELEMENTS(table); option++) {
            if ((option->commands & command) && code_of(option) == code) {
                apply(options, option, optarg, error);
            }
        }
    }
    for (; optind < argc; optind++) {
        g_ptr_array_add(command == FOR_BUILD ? options->flags : options->operands, argv[optind]);
    }
}

static uint32_t count_cores(void)
{
    cpu_set_t cores;
    const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return (uint32_t)MIN(count, MAX_JOBS);
}

bool options_parse(Options *options, CommandBit command, int argc, char **argv, GString *error)
{
    *options = (Options){
        .settings = {.command = argv[0], .jobs = count_cores(), .shard = 1, .shards = 1},
        .level = LEVEL_CYCLES,
        .seed = 1,
        .clocks_per_slot = 1,
        .strobe_cycle = STROBE_UNKNOWN,
        .clicks = {g_array_new(false, false, sizeof(uint32_t)),
                   g_array_new(false, false, sizeof(uint32_t))},
    };
    GPtrArray **const lists[] = {&options->operands, &options->folders, &options->defines,
                                 &options->file_lists, &options->flags};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        *lists[i] = g_ptr_array_new();
    }
    read_words(options, command, argc, argv, error);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_ptr_array_add(*lists[i], NULL);
        (*lists[i])->len--;
    }
    if (error->len > 0) {
        g_string_append_printf(error, "; see `blitsim %s --help`", argv[0]);
    }
    return error->len == 0;
}

void options_free(Options *options)
{
    g_ptr_array_unref(options->operands);
    g_ptr_array_unref(options->folders);
    g_ptr_array_unref(options->defines);
    g_ptr_array_unref(options->file_lists);
    g_ptr_array_unref(options->flags);
    g_array_unref(options->clicks[0]);
    g_array_unref(options->clicks[1]);
}
