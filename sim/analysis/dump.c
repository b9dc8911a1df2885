#include "analysis/dump.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "util/strings.h"

typedef struct {
    GPid converter;
    FILE *stream;
    char *line;
    size_t capacity;
} Vcd;

static bool vcd_open(Vcd *vcd, const char *fst_path)
{
    const char *command[] = {"fst2vcd", "-f", fst_path, NULL};
    int output;
    *vcd = (Vcd){0};
    if (g_spawn_async_with_pipes(NULL, (char **)command, NULL,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                     G_SPAWN_STDERR_TO_DEV_NULL,
                                 NULL, NULL, &vcd->converter, NULL, &output, NULL, NULL)) {
        vcd->stream = fdopen(output, "r");
    }
    return vcd->stream != NULL;
}

static char *vcd_next_line(Vcd *vcd)
{
    return getline(&vcd->line, &vcd->capacity, vcd->stream) < 0 ? NULL : g_strchomp(vcd->line);
}

/* The rest need not have been read. */
static void vcd_close(Vcd *vcd)
{
    kill(vcd->converter, SIGKILL);
    waitpid(vcd->converter, NULL, 0);
    fclose(vcd->stream);
    free(vcd->line);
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

/* False if the dump ends within its declarations. */
static bool read_declarations(GArray *signals, Vcd *vcd)
{
    g_autoptr(GString) scope = g_string_new(NULL);
    for (const char *line; (line = vcd_next_line(vcd)) != NULL;) {
        g_auto(GStrv) words = g_strsplit(line, " ", 0);
        if (g_str_has_prefix(line, "$var ")) {
            add_signal(signals, scope->str, words);
        } else if (g_str_has_prefix(line, "$scope ") && g_strv_length(words) > 2) {
            g_string_append_printf(scope, "%s.", g_strdelimit(words[2], ".", '?'));
        } else if (g_str_has_prefix(line, "$upscope") && scope->len > 0) {
            const char *dot = memrchr(scope->str, '.', scope->len - 1);
            g_string_truncate(scope, dot != NULL ? (size_t)(dot + 1 - scope->str) : 0);
        } else if (g_str_has_prefix(line, "$enddefinitions")) {
            return true;
        }
    }
    return false;
}

GArray *dump_read_signals(const char *path, GString *error)
{
    GArray *signals = g_array_new(FALSE, FALSE, sizeof(DumpSignal));
    g_array_set_clear_func(signals, clear_signal);
    Vcd vcd;
    if (!vcd_open(&vcd, path)) {
        return signals;
    }
    if (!read_declarations(signals, &vcd)) {
        g_clear_pointer(&signals, g_array_unref);
        g_string_append(error, "cannot read ");
        append_printable(error, path);
        g_string_append(error, " as an FST");
    }
    vcd_close(&vcd);
    return signals;
}

/* A change is "0CODE" for a bit, and "b0101 CODE" for a vector. */
static bool is_change_of(const char *line, const DumpSignal *signal)
{
    const char *space = strchr(line, ' ');
    return *line != '\0' && *line != '$' &&
           strcmp(space != NULL ? space + 1 : line + 1, signal->code) == 0;
}

/* Every signal gets its first value at time 0, so the first later time is its first change. */
uint64_t dump_first_change(const char *path, const DumpSignal *signal)
{
    Vcd vcd;
    if (!vcd_open(&vcd, path)) {
        return 0;
    }
    uint64_t now = 0;
    uint64_t first = 0;
    for (const char *line; first == 0 && (line = vcd_next_line(&vcd)) != NULL;) {
        if (*line == '#') {
            now = strtoull(line + 1, NULL, 10);
        } else if (is_change_of(line, signal)) {
            first = now;
        }
    }
    vcd_close(&vcd);
    return first;
}
