#include "analysis/dump.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"
#include "analysis/vcd.h"

/* A user's escaped identifier may hold anything, and a save file has no way to quote it. */
static bool is_plain(const char *name)
{
    for (; *name != '\0'; name++) {
        if (!isalnum((unsigned char)*name) && strchr("_.[]", *name) == NULL) {
            return false;
        }
    }
    return true;
}

/* Verilator names a vector "NAME [MSB:LSB]". GTKWave drops the space, and calls [3:3] just [3]. */
static char *take_range(char *name, uint32_t width)
{
    char *space = strrchr(name, ' ');
    if (space == NULL || space[1] != '[') {
        return memory_copy_string("");
    }
    *space = '\0';
    char *range = memory_copy_string(space + 1);
    char *colon = strchr(range, ':');
    if (width == 1 && colon != NULL) {
        colon[0] = ']';
        colon[1] = '\0';
    }
    return range;
}

/* Cuts the first word off a line. */
static char *take_word(char **rest)
{
    char *word = strsep(rest, " ");
    return word != NULL ? word : "";
}

/* The last field of a declaration, which may hold spaces. */
static const char *take_name(char *rest)
{
    char *end = rest != NULL ? strrchr(rest, ' ') : NULL;
    if (end == NULL) {
        return "";
    }
    *end = '\0';
    return rest;
}

/* `rest` is "TYPE WIDTH CODE NAME $end". */
static void add_signal(Dump *dump, const Text *scope, char *rest)
{
    const bool is_parameter = strcmp(take_word(&rest), "parameter") == 0;
    const uint32_t width = (uint32_t)strtoul(take_word(&rest), NULL, 10);
    const char *code = take_word(&rest);
    if (is_parameter || strncmp(text_string(scope), DUMP_ROOT, strlen(DUMP_ROOT)) != 0) {
        return;
    }
    Text path = {0};
    text_printf(&path, "%s%s", text_string(scope) + strlen(DUMP_ROOT), take_name(rest));
    char *range = take_range(path.str, width);
    if (is_plain(path.str)) {
        dump->signals =
            memory_reserve(dump->signals, &dump->capacity, dump->count + 1, sizeof *dump->signals);
        dump->signals[dump->count++] =
            (DumpSignal){path.str, range, memory_copy_string(code), width};
    } else {
        text_free(&path);
        free(range);
    }
}

/* False if the dump ends within its declarations. */
static bool read_declarations(Dump *dump, Vcd *vcd)
{
    Text scope = {0};
    size_t *outer_lengths = NULL;
    size_t depth = 0;
    size_t capacity = 0;
    bool whole = false;
    for (char *rest; !whole && (rest = vcd_next_line(vcd)) != NULL;) {
        const char *keyword = take_word(&rest);
        if (strcmp(keyword, "$var") == 0) {
            add_signal(dump, &scope, rest);
        } else if (strcmp(keyword, "$scope") == 0) {
            outer_lengths = memory_reserve(outer_lengths, &capacity, depth + 1, sizeof(size_t));
            outer_lengths[depth++] = scope.len;
            take_word(&rest);
            text_printf(&scope, "%s.", take_name(rest));
        } else if (strcmp(keyword, "$upscope") == 0 && depth > 0) {
            scope.len = outer_lengths[--depth];
            scope.str[scope.len] = '\0';
        }
        whole = strcmp(keyword, "$enddefinitions") == 0;
    }
    free(outer_lengths);
    text_free(&scope);
    return whole;
}

bool dump_open(Dump *dump, const char *path, Text *error)
{
    *dump = (Dump){.path = path};
    Vcd vcd;
    if (!vcd_open(&vcd, path)) {
        return true;
    }
    const bool whole = read_declarations(dump, &vcd);
    vcd_close(&vcd);
    if (!whole) {
        dump_close(dump);
        text_append(error, "cannot read ");
        text_append_printable(error, path);
        text_append(error, " as an FST");
    }
    return whole;
}

void dump_close(Dump *dump)
{
    for (size_t i = 0; i < dump->count; i++) {
        free(dump->signals[i].path);
        free(dump->signals[i].range);
        free(dump->signals[i].code);
    }
    free(dump->signals);
    *dump = (Dump){0};
}

const DumpSignal *dump_find(const Dump *dump, const char *path)
{
    for (size_t i = 0; i < dump->count; i++) {
        if (strcmp(dump->signals[i].path, path) == 0) {
            return &dump->signals[i];
        }
    }
    return NULL;
}

/* A change is "0CODE" for a bit, and "b0101 CODE" for a vector. */
static bool is_change_of(const char *line, const DumpSignal *signal)
{
    const char *space = strchr(line, ' ');
    return *line != '\0' && *line != '$' &&
           strcmp(space != NULL ? space + 1 : line + 1, signal->code) == 0;
}

/* Every signal gets its first value at time 0, so the first later time is its first change. */
uint64_t dump_first_change(const Dump *dump, const DumpSignal *signal)
{
    Vcd vcd;
    if (!vcd_open(&vcd, dump->path)) {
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
