#include "build/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/files.h"
#include "util/memory.h"

enum {
    MOST_LOG_LINES = 40
};

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t deferred_signal;
static volatile sig_atomic_t running_group;

static void stop_running_tool(void)
{
    if (deferred_signal != 0 && running_group != 0) {
        kill(-running_group, SIGTERM);
    }
}

static void defer(int signal_number)
{
    deferred_signal = signal_number;
    stop_running_tool();
}

static void handle_stop_signals(void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction before;
        if (sigaction(stop_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(stop_signals[i], &action, NULL);
        }
    }
}

void tool_defer_signals(void)
{
    handle_stop_signals(defer);
}

void tool_deliver_signals(void)
{
    handle_stop_signals(SIG_DFL);
    if (deferred_signal != 0) {
        raise(deferred_signal);
    }
}

static bool is_on_path(const char *program)
{
    if (strchr(program, '/') != NULL) {
        return access(program, X_OK) == 0;
    }
    const char *path = getenv("PATH");
    Words folders = {0};
    words_split(&folders, path != NULL ? path : "/bin:/usr/bin", ":");
    Text candidate = {0};
    bool found = false;
    for (size_t i = 0; !found && i < folders.count; i++) {
        text_clear(&candidate);
        text_printf(&candidate, "%s/%s", folders.items[i], program);
        found = access(text_string(&candidate), X_OK) == 0;
    }
    text_free(&candidate);
    words_free(&folders);
    return found;
}

bool tool_require(const char *program, const char *package, Text *error)
{
    if (is_on_path(program)) {
        return true;
    }
    text_append(error, "cannot find the program ");
    text_append_printable(error, program);
    text_printf(error, ". On Debian, install the package %s.", package);
    return false;
}

/* The tool leads a process group, so that its children can be stopped with it. Returns an errno. */
static int spawn(const Words *command, const char *log, pid_t *child)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int cause =
        posix_spawnp(child, command->items[0], &files, &attributes, command->items, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return cause;
}

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

/* Verilator's warnings, and its lists of the paths that it tried, would bury its errors. Both go
 * on in indented lines. */
static void quote_log(const char *log, const Scratch *scratch, Text *error)
{
    Words lines = {0};
    words_split(&lines, log, "\r\n");
    const bool has_errors = strstr(log, "error(s)") != NULL;
    bool is_noise = false;
    size_t quoted = 0;
    for (size_t i = 0; i < lines.count && quoted <= MOST_LOG_LINES; i++) {
        const char *line = lines.items[i];
        is_noise = starts_with(line, "%Warning") || strstr(line, "... Looked in:") != NULL ||
                   (is_noise && line[0] == ' ');
        if (!is_noise || !has_errors) {
            text_append(error, "\n");
            scratch_unalias(scratch, ++quoted <= MOST_LOG_LINES ? line : "(and more)", error);
        }
    }
    words_free(&lines);
}

bool tool_run(const Words *command, Scratch *scratch, Text *error)
{
    const char *log_path = scratch_path(scratch, "log");
    pid_t child = 0;
    errno = spawn(command, log_path, &child);
    if (errno != 0) {
        return files_fail("run", command->items[0], error);
    }
    running_group = child;
    stop_running_tool();
    int status = 0;
    const bool succeeded = waitpid(child, &status, 0) == child && status == 0;
    running_group = 0;

    Text log = {0};
    if (!succeeded && files_read(log_path, &log, error)) {
        text_printf(error, "%s failed:", command->items[0]);
        quote_log(text_string(&log), scratch, error);
    }
    text_free(&log);
    return succeeded && deferred_signal == 0;
}
