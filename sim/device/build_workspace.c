#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "device/build_steps.h"
#include "util/files.h"
#include "util/resources.h"
#include "util/strings.h"
#include "util/tool.h"

enum {
    MAX_LOG_LINES = 40,
    ROOM_TO_COMPILE = 4 << 20, /* bytes; a failed compiler has already removed its own files */
};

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
    *work = (Workspace){NULL,  g_string_chunk_new(0), g_ptr_array_new(), g_ptr_array_new(),
                        error, g_string_new(NULL)};
    work->folder = temporary_folder_make(error);
    return work->folder != NULL;
}

void workspace_close(Workspace *work)
{
    temporary_folder_remove(work->folder);
    g_string_chunk_free(work->strings);
    g_ptr_array_unref(work->aliases);
    g_ptr_array_unref(work->originals);
    g_string_free(work->log, true);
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
    /* The tools would read an endless file until the memory is full. */
    g_autoptr(GString) content = g_string_new(NULL);
    if (!g_file_test(target, G_FILE_TEST_IS_DIR) && !files_read(path, content, work->error)) {
        return NULL;
    }
    const char *original = g_string_chunk_insert(work->strings, path);
    if (tool_path_is_plain(path)) {
        return original;
    }
    /* The link ends like the original, for Verilator goes by the suffix. */
    const char *suffix = strrchr(path, '.');
    const bool keeps_suffix =
        suffix != NULL && tool_path_is_plain(suffix) && strchr(suffix, '/') == NULL;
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

void workspace_quote(const Workspace *work, GString *text)
{
    unalias(work, text, false);
    append_printable(work->error, text->str);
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
    return tool_require(program, package, work->error);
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

bool workspace_run(Workspace *work, const GPtrArray *command, GString *output)
{
    GString *log = g_string_truncate(work->log, 0);
    const Tool tool = {.words = (const char *const *)command->pdata,
                       .temporary = work->folder,
                       .log = log,
                       .output = output};
    const ToolEnd end = tool_run(&tool, work->error);
    if (end == TOOL_FAILED) {
        g_string_append_printf(work->error, "%s failed:", tool.words[0]);
        quote_log(work, log);
    }
    return end == TOOL_SUCCEEDED;
}
