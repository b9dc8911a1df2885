#include "prove/solver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/files.h"
#include "util/strings.h"
#include "util/tool.h"

char *solver_find(GString *error)
{
    char *path = g_find_program_in_path("yosys-abc");
    path = path != NULL ? path : g_find_program_in_path("berkeley-abc");
    if (path == NULL) {
        g_string_append(error, "cannot find the program yosys-abc or berkeley-abc. On Debian, "
                               "install the packages yosys and berkeley-abc.");
    }
    return path;
}

static bool says(const char *log, const char *pattern)
{
    return g_regex_match_simple(pattern, log, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

/* `bmc3 -v` prints a line such as "  12 + : Var = ..." for each clock that it has cleared. */
static unsigned find_depth(const char *log)
{
    g_autoptr(GRegex) line =
        g_regex_new("^ *(\\d+) \\+ :", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    unsigned depth = 0;
    for (g_regex_match(line, log, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *number = g_match_info_fetch(match, 1);
        depth = (unsigned)strtoul(number, NULL, 10) + 1;
    }
    return depth;
}

/* `write_cex -a` gives a line for the flip-flops, and then one for each clock. */
static char **read_trace(const Miter *miter, const char *path)
{
    g_autofree char *text = NULL;
    const char *inputs = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, '\n') : NULL;
    g_auto(GStrv) lines = g_strsplit_set(inputs != NULL ? inputs + 1 : "", "\n#", -1);
    g_autoptr(GStrvBuilder) trace = g_strv_builder_new();
    char **line = lines;
    for (; *line != NULL && strspn(*line, "01") == miter->circuit->inputs->len; line++) {
        g_strv_builder_add(trace, *line);
    }
    return line != lines ? g_strv_builder_end(trace) : NULL;
}

Answer solver_run(const Miter *miter, const char *script, double seconds, const char *folder,
                  GString *error)
{
    if (miter->outputs->len == 1 && g_array_index(miter->outputs, Literal, 0) == 0) {
        return (Answer){.proved = true};
    }
    g_autofree char *problem = g_strdup_printf("%s/%d.aig", folder, getpid());
    g_autofree char *solution = g_strdup_printf("%s/%d.cex", folder, getpid());
    g_autofree char *commands = g_strdup_printf("read_aiger %s; print_stats; %s; write_cex -a %s",
                                                problem, script, solution);
    g_autofree char *program = solver_find(error);
    g_autoptr(GString) aiger = g_string_new(NULL);
    g_autoptr(GString) log = g_string_new(NULL);
    circuit_write(miter->circuit, miter->outputs, aiger);
    remove(solution);

    /* Not all of ABC's commands keep to a limit of their own. */
    const Tool tool = {.words = (const char *[]){program, "-s", "-c", commands, NULL},
                       .folder = folder,
                       .seconds = seconds,
                       .by_processor_time = true,
                       .log = log};
    const ToolEnd end = program != NULL && files_write(problem, aiger, error)
                            ? tool_run(&tool, error)
                            : TOOL_NOT_RUN;
    if (end != TOOL_NOT_RUN && end != TOOL_OUT_OF_TIME && !says(log->str, "i/o =")) {
        g_string_append_printf(error, "%s has not read the miter: ", program);
        append_printable(error, g_strstrip(log->str));
    }

    /* Its exit status says nothing. The last phrase is a newer `pdr`'s for an empty miter. */
    Answer answer = {.depth = find_depth(log->str), .trace = read_trace(miter, solution)};
    answer.refuted = answer.trace != NULL || says(log->str, "was asserted|NOT EQUIVALENT");
    answer.proved =
        end == TOOL_SUCCEEDED && !answer.refuted &&
        says(log->str,
             "^(Property proved|Networks are equivalent|All outputs solved or timed out)");
    return answer;
}
