#include "analysis/dump.h"

#include <stdlib.h>
#include <string.h>

#include "util/strings.h"
#include "util/tool.h"

/* Gives the lines of the dump, as a VCD, to `take_line`. False if GTKWave is not there to ask. */
static bool read_as_vcd(const char *fst_path, bool (*take_line)(void *, char *), void *context)
{
    g_autoptr(GString) ignored = g_string_new(NULL);
    const Tool converter = {.words = (const char *[]){"fst2vcd", "-f", fst_path, NULL},
                            .log = ignored,
                            .take_line = take_line,
                            .context = context};
    return tool_run(&converter, ignored) != TOOL_NOT_RUN;
}

static void clear_signal(void *element)
{
    DumpSignal *signal = element;
    g_free(signal->path);
    g_free(signal->range);
    g_free(signal->code);
}

/* `words` is "$var TYPE WIDTH CODE NAME [RANGE] $end". */
static void add_signal(GArray *signals, const char *scope, char **words)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.[]:";
    const guint count = g_strv_length(words);
    const bool has_range = count == 7 && words[5][0] == '[';
    if ((count != 6 && !has_range) || strcmp(words[1], "parameter") == 0 ||
        !g_str_has_prefix(scope, DUMP_ROOT)) {
        return;
    }
    DumpSignal signal = {g_strconcat(scope + strlen(DUMP_ROOT), words[4], NULL),
                         g_strdup(has_range ? words[5] : ""), g_strdup(words[3]),
                         (uint32_t)strtoul(words[2], NULL, 10)};
    char *colon = strchr(signal.range, ':');
    if (signal.width == 1 && colon != NULL) { /* GTKWave calls [3:3] just [3] */
        colon[0] = ']';
        colon[1] = '\0';
    }
    /* A user's escaped identifier may hold anything, and a save file has no way to quote it. */
    if (signal.path[strspn(signal.path, plain)] == '\0') {
        g_array_append_val(signals, signal);
    } else {
        clear_signal(&signal);
    }
}

typedef struct {
    GArray *signals;
    GString *scope;
    bool ended;
} Declarations;

static bool take_declaration(void *context, char *line)
{
    Declarations *declared = context;
    GString *scope = declared->scope;
    g_auto(GStrv) words = g_strsplit(g_strchomp(line), " ", 0);
    if (g_str_has_prefix(line, "$var ")) {
        add_signal(declared->signals, scope->str, words);
    } else if (g_str_has_prefix(line, "$scope ") && g_strv_length(words) > 2) {
        g_string_append_printf(scope, "%s.", g_strdelimit(words[2], ".", '?'));
    } else if (g_str_has_prefix(line, "$upscope") && scope->len > 0) {
        const char *dot = memrchr(scope->str, '.', scope->len - 1);
        g_string_truncate(scope, dot != NULL ? (size_t)(dot + 1 - scope->str) : 0);
    }
    declared->ended = g_str_has_prefix(line, "$enddefinitions");
    return !declared->ended;
}

GArray *dump_read_signals(const char *path, GString *error)
{
    g_autoptr(GString) scope = g_string_new(NULL);
    Declarations declared = {g_array_new(FALSE, FALSE, sizeof(DumpSignal)), scope, false};
    g_array_set_clear_func(declared.signals, clear_signal);
    if (read_as_vcd(path, take_declaration, &declared) && !declared.ended) {
        g_clear_pointer(&declared.signals, g_array_unref);
        g_string_append(error, "cannot read ");
        append_printable(error, path);
        g_string_append(error, " as an FST");
    }
    return declared.signals;
}

/* A change is "0CODE" for a bit, and "b0101 CODE" for a vector. */
static bool is_change_of(const char *line, const DumpSignal *signal)
{
    const char *space = strchr(line, ' ');
    return *line != '\0' && *line != '$' &&
           strcmp(space != NULL ? space + 1 : line + 1, signal->code) == 0;
}

typedef struct {
    const DumpSignal *signal;
    uint64_t now, first;
} ChangeSearch;

/* Every signal gets its first value at time 0, so the first later time is its first change. */
static bool take_change(void *context, char *line)
{
    ChangeSearch *search = context;
    if (*line == '#') {
        search->now = strtoull(line + 1, NULL, 10);
    } else if (is_change_of(g_strchomp(line), search->signal)) {
        search->first = search->now;
    }
    return search->first == 0;
}

uint64_t dump_first_change(const char *path, const DumpSignal *signal)
{
    ChangeSearch search = {.signal = signal};
    read_as_vcd(path, take_change, &search);
    return search.first;
}
