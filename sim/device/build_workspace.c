#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "device/build_steps.h"
#include "util/child.h"
#include "util/files.h"
#include "util/resources.h"
#include "util/strings.h"

enum {
    MAX_LOG_LINES = 40,
    OPEN_FOLDERS = 8,
    ROOM_TO_COMPILE = 4 << 20, /* bytes; a failed compiler has already removed its own files */
};

static bool is_plain(const char *path)
{
    return g_regex_match_simple("^(?!-)[A-Za-z0-9/._-]+\\z", path, G_REGEX_RAW, 0);
}

const char *workspace_printf(Workspace *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *string = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(work->strings, string);
}

bool workspace_open(Workspace *work, GString *error)
{
    *work = (Workspace){NULL, g_string_chunk_new(0), g_ptr_array_new(), g_ptr_array_new(), error};
    /* No link can help an awkward TMPDIR, since the links are in it. */
    g_autofree char *chosen = realpath(g_get_tmp_dir(), NULL);
    const char *parent = chosen != NULL && is_plain(chosen) ? chosen : P_tmpdir;
    work->folder = g_mkdtemp((char *)workspace_printf(work, "%s/blitsim-XXXXXX", parent));
    return work->folder != NULL || files_fail("make a temporary folder in", parent, error);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void workspace_close(Workspace *work)
{
    if (work->folder != NULL) {
        nftw(work->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
    g_string_chunk_free(work->strings);
    g_ptr_array_unref(work->aliases);
    g_ptr_array_unref(work->originals);
}

void workspace_blame_full_disk(Workspace *work)
{
    const int file = creat(workspace_printf(work, "%s/room", work->folder), S_IRUSR | S_IWUSR);
    const int cause = file < 0 ? errno : posix_fallocate(file, 0, ROOM_TO_COMPILE);
    if (file >= 0) {
        close(file);
    }
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        g_autofree char *parent = g_path_get_dirname(work->folder);
        g_string_printf(work->error, "cannot build in %s: %s. TMPDIR names another folder.", parent,
                        g_strerror(cause));
    }
}

/* Aliases */

const char *workspace_alias(Workspace *work, const char *path)
{
    g_autofree char *target = realpath(path, NULL);
    if (target == NULL || access(target, R_OK) != 0) {
        files_fail("read", path, work->error);
        return NULL;
    }
    const char *original = g_string_chunk_insert(work->strings, path);
    if (is_plain(path)) {
        return original;
    }
    /* The link ends like the original, for Verilator goes by the suffix. */
    const char *suffix = strrchr(path, '.');
    const bool keeps_suffix = suffix != NULL && is_plain(suffix) && strchr(suffix, '/') == NULL;
    const char *link = workspace_printf(work, "%s/%u-link%s", work->folder, work->aliases->len,
                                        keeps_suffix ? suffix : "");
    if (symlink(target, link) != 0) {
        files_fail("write", link, work->error);
        return NULL;
    }
    g_ptr_array_add(work->aliases, (char *)link);
    g_ptr_array_add(work->originals, (char *)original);
    return link;
}

const char *workspace_resource(Workspace *work, const char *name)
{
    g_autoptr(GString) path = g_string_new(NULL);
    return resources_find(name, path, work->error) ? workspace_alias(work, path->str) : NULL;
}

static void unalias(const Workspace *work, GString *text, bool as_c_string)
{
    for (guint i = 0; i < work->aliases->len; i++) {
        const char *original = work->originals->pdata[i];
        g_autofree char *escaped = g_strescape(original, NULL);
        g_string_replace(text, work->aliases->pdata[i], as_c_string ? escaped : original, 0);
    }
}

bool workspace_unalias_code(Workspace *work)
{
    glob_t code = {0};
    if (work->aliases->len > 0) {
        glob(workspace_printf(work, "%s/V*.cpp", work->folder), 0, NULL, &code);
    }
    bool done = true;
    for (size_t i = 0; done && i < code.gl_pathc; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        done = files_read(code.gl_pathv[i], text, work->error);
        unalias(work, text, true);
        done = done && files_write(code.gl_pathv[i], text, work->error);
    }
    globfree(&code);
    return done;
}

/* Tools */

GPtrArray *words_new(const GPtrArray *start)
{
    GPtrArray *command = g_ptr_array_new_null_terminated(0, NULL, true);
    if (start != NULL) {
        g_ptr_array_extend(command, (GPtrArray *)start, NULL, NULL);
    }
    return command;
}

void words_add(GPtrArray *command, ...)
{
    va_list words;
    va_start(words, command);
    for (char *word; (word = va_arg(words, char *)) != NULL;) {
        g_ptr_array_add(command, word);
    }
    va_end(words);
}

bool workspace_require(Workspace *work, const char *program, const char *package)
{
    g_autofree char *found = g_find_program_in_path(program);
    if (found == NULL) {
        g_string_append(work->error, "cannot find the program ");
        append_printable(work->error, program);
        g_string_append_printf(work->error, ". On Debian, install the package %s.", package);
    }
    return found != NULL;
}

/* Verilator's warnings, and its lists of the paths that it tried, would bury its errors. Both go
 * on in indented lines. */
static void quote_log(const Workspace *work, GString *log)
{
    unalias(work, log, false);
    const bool has_errors = strstr(log->str, "error(s)") != NULL;
    g_auto(GStrv) lines = g_strsplit_set(g_strdelimit(log->str, "\t", ' '), "\r\n", -1);
    bool is_noise = false;
    unsigned quoted = 0;
    for (char **line = lines; *line != NULL && quoted <= MAX_LOG_LINES; line++) {
        is_noise = g_str_has_prefix(*line, "%Warning") || strstr(*line, "... Looked in:") != NULL ||
                   (is_noise && **line == ' ');
        if (**line != '\0' && !(is_noise && has_errors)) {
            g_string_append_c(work->error, '\n');
            append_printable(work->error, ++quoted <= MAX_LOG_LINES ? *line : "(and more)");
        }
    }
}

/* So that the tool's children can be stopped with it. */
static void lead_group(void *unused)
{
    (void)unused;
    setpgid(0, 0);
}

/* A make that runs us must not pass on its variables, its -n or its job server. */
static char **tool_environment(const Workspace *work)
{
    char **variables = g_environ_unsetenv(g_get_environ(), "MAKEFLAGS");
    variables = g_environ_unsetenv(variables, "MAKELEVEL");
    variables = g_environ_setenv(variables, "CCACHE_TEMPDIR", work->folder, true);
    return g_environ_setenv(variables, "TMPDIR", work->folder, true);
}

/* The log comes through a pipe, since it has to tell of a full disk too. */
static bool run_and_log(Workspace *work, char **command, int output, GString *log)
{
    g_auto(GStrv) variables = tool_environment(work);
    g_autoptr(GError) problem = NULL;
    int ends[2];
    GPid tool = 0;
    if (pipe2(ends, O_CLOEXEC) != 0) {
        g_string_append(log, g_strerror(errno));
        return false;
    }
    const bool started = g_spawn_async_with_fds(
        NULL, command, variables, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, lead_group, NULL,
        &tool, -1, output >= 0 ? output : ends[1], ends[1], &problem);
    close(ends[1]);
    char block[BUFSIZ];
    for (ssize_t size = -1; started && size != 0;) {
        if (interrupt_signal() != 0) {
            kill(-tool, SIGTERM);
        }
        size = read(ends[0], block, sizeof block);
        g_string_append_len(log, block, MAX(size, 0));
    }
    close(ends[0]);
    g_string_append(log, started ? "" : problem->message);
    return started && child_reap(tool) == 0 && interrupt_signal() == 0;
}

bool workspace_run(Workspace *work, const GPtrArray *command, GString *output)
{
    const char *path = workspace_printf(work, "%s/output", work->folder);
    const int file = output != NULL ? creat(path, S_IRUSR | S_IWUSR) : -1;
    if (output != NULL && file < 0) {
        return files_fail("write", path, work->error);
    }
    g_autoptr(GString) log = g_string_new(NULL);
    const bool succeeded = run_and_log(work, (char **)command->pdata, file, log);
    if (file >= 0) {
        close(file);
    }
    if (!succeeded) {
        g_string_append_printf(work->error, "%s failed:", (const char *)command->pdata[0]);
        quote_log(work, log);
    }
    return succeeded && (output == NULL || files_read(path, output, work->error));
}
