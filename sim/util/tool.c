#include "util/tool.h"

#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "util/child.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/strings.h"
#include "util/watchdog.h"

enum {
    OPEN_FOLDERS = 8,
    POLL_MS = 100,
    BLOCK_BYTES = 1 << 16,
};

bool tool_path_is_plain(const char *path)
{
    return g_regex_match_simple("^(?!-)[A-Za-z0-9/._-]+\\z", path, G_REGEX_RAW, 0);
}

char *temporary_folder_make(GString *error)
{
    g_autofree char *chosen = realpath(g_get_tmp_dir(), NULL);
    const char *parent = chosen != NULL && tool_path_is_plain(chosen) ? chosen : P_tmpdir;
    g_autofree char *folder = g_build_filename(parent, "blitsim-XXXXXX", NULL);
    interrupt_catch();
    if (g_mkdtemp(folder) == NULL) {
        files_fail("make a temporary folder in", parent, error);
        interrupt_release();
        return NULL;
    }
    return g_steal_pointer(&folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void temporary_folder_remove(char *folder)
{
    if (folder != NULL) {
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
        g_free(folder);
        interrupt_release();
    }
}

bool tool_require(const char *program, const char *package, GString *error)
{
    g_autofree char *found = g_find_program_in_path(program);
    if (found == NULL) {
        append_printable(g_string_append(error, "cannot find the program "), program);
    }
    if (found == NULL && package != NULL) {
        g_string_append_printf(error, ". On Debian, install the package %s.", package);
    }
    return found != NULL;
}

/* In the tool's process. It leads a group, so that its children can be stopped with it. */
static void confine(void *context)
{
    const Tool *tool = context;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (tool->max_file_bytes > 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){tool->max_file_bytes, tool->max_file_bytes});
        signal(SIGXFSZ, SIG_IGN);
    }
}

static char **environment_for(const Tool *tool)
{
    char **variables = g_environ_setenv(g_get_environ(), "LC_ALL", "C", true);
    variables = g_environ_unsetenv(g_environ_unsetenv(variables, "MAKEFLAGS"), "MAKELEVEL");
    if (tool->temporary != NULL) {
        variables = g_environ_setenv(variables, "TMPDIR", tool->temporary, true);
        variables = g_environ_setenv(variables, "CCACHE_TEMPDIR", tool->temporary, true);
    }
    return variables;
}

/* A tool that never stops printing must not fill the memory. */
static void read_pipe(struct pollfd *pipe, GString *text)
{
    char block[BLOCK_BYTES];
    const ssize_t size = pipe->revents != 0 ? read(pipe->fd, block, sizeof block) : -1;
    if (size == 0) {
        close(pipe->fd);
        pipe->fd = -1;
    } else if (size > 0 && text->len <= FILES_READ_LIMIT) {
        g_string_append_len(text, block, size);
    }
}

/* Hands over the whole lines. Returns false once no more are wanted. */
static bool give_lines(const Tool *tool, GString *text)
{
    char *line = text->str;
    bool wanted = true;
    for (char *end; wanted && (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        wanted = tool->take_line(tool->context, line);
    }
    g_string_erase(text, 0, line - text->str);
    return wanted;
}

/* Reads until the tool closes its pipes, or until it has to be stopped. */
static ToolEnd follow(const Tool *tool, GPid process, struct pollfd pipes[2])
{
    g_autoptr(GString) lines = g_string_new(NULL);
    GString *output = tool->take_line != NULL ? lines : tool->output ? tool->output : tool->log;
    clockid_t clock = CLOCK_MONOTONIC;
    if (tool->by_processor_time) {
        clock_getcpuclockid(process, &clock);
    }
    const double start = clock_read(clock);
    ToolEnd end = TOOL_SUCCEEDED;
    bool wanted = true;
    while (wanted && end == TOOL_SUCCEEDED && (pipes[0].fd >= 0 || pipes[1].fd >= 0)) {
        if (poll(pipes, 2, POLL_MS) > 0) {
            read_pipe(&pipes[0], output);
            read_pipe(&pipes[1], tool->log);
        }
        wanted = tool->take_line == NULL || give_lines(tool, lines);
        if (interrupt_signal() != 0) {
            end = TOOL_NOT_RUN;
        } else if (output != tool->log && output->len > FILES_READ_LIMIT) {
            g_string_append(tool->log, "it prints too much\n");
            end = TOOL_FAILED;
        } else if (tool->seconds > 0 && clock_read(clock) - start > tool->seconds) {
            end = TOOL_OUT_OF_TIME;
        }
    }
    if (!wanted || end != TOOL_SUCCEEDED) {
        kill(-process, SIGKILL);
    }
    const int status = child_reap(process);
    return wanted && end == TOOL_SUCCEEDED && status != 0 ? TOOL_FAILED : end;
}

ToolEnd tool_run(const Tool *tool, GString *error)
{
    if (!tool_require(tool->words[0], tool->package, error)) {
        return TOOL_NOT_RUN;
    }
    g_auto(GStrv) variables = environment_for(tool);
    g_autoptr(GError) problem = NULL;
    struct pollfd pipes[2] = {{.events = POLLIN}, {.events = POLLIN}};
    GPid process = 0;
    watchdog_rest();
    if (!g_spawn_async_with_pipes(tool->folder, (char **)tool->words, variables,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, confine,
                                  (Tool *)tool, &process, NULL, &pipes[0].fd, &pipes[1].fd,
                                  &problem)) {
        append_printable(error, problem->message);
        return TOOL_NOT_RUN;
    }
    const ToolEnd end = follow(tool, process, pipes);
    for (size_t i = 0; i < G_N_ELEMENTS(pipes); i++) {
        if (pipes[i].fd >= 0) {
            close(pipes[i].fd);
        }
    }
    g_string_append(error, end == TOOL_NOT_RUN ? "interrupted" : "");
    return end;
}
