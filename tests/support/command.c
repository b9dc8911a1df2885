#include "support/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/cmocka.h"

enum {
    SIGNAL_STATUS_BASE = 128,
};

static char *out, *err, *last_line;

static const char *in_scratch(const char *name)
{
    static char *path;
    g_free(path);
    return path = g_build_filename(getenv("SCRATCH"), name, NULL);
}

static void read_back(const char *name, char **content)
{
    g_free(*content);
    assert_true(g_file_get_contents(in_scratch(name), content, NULL, NULL));
}

static void find_last_line(void)
{
    const size_t end = strlen(out) - (size_t)g_str_has_suffix(out, "\n");
    const char *newline = memrchr(out, '\n', end);
    const char *start = newline != NULL ? newline + 1 : out;
    g_free(last_line);
    last_line = g_strndup(start, (size_t)(out + end - start));
}

static CommandResult run(const char *before, const char *after, const char *format,
                         va_list arguments) __attribute__((format(printf, 3, 0)));

static CommandResult run(const char *before, const char *after, const char *format,
                         va_list arguments)
{
    assert_non_null(getenv("SCRATCH"));
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_append_printf(line, "(%s", before);
    g_string_append_vprintf(line, format, arguments);
    g_string_append_printf(line, "%s\n) >\"$SCRATCH/.stdout\" 2>\"$SCRATCH/.stderr\" </dev/null",
                           after);
    const int status = system(line->str);
    read_back(".stdout", &out);
    read_back(".stderr", &err);
    find_last_line();
    return (CommandResult){WIFEXITED(status) ? WEXITSTATUS(status)
                                             : SIGNAL_STATUS_BASE + WTERMSIG(status),
                           out, err, last_line};
}

CommandResult command_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const CommandResult result = run("", "", format, arguments);
    va_end(arguments);
    return result;
}

CommandResult command_blitsim(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const CommandResult result = run("\"$BLITSIM\" ", " --out \"$SCRATCH/out\"", format, arguments);
    va_end(arguments);
    return result;
}

int command_make_scratch(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    g_autoptr(GString) path = g_string_new(NULL);
    g_string_append_printf(path, "%s/blitsim-test-XXXXXX", temporary != NULL ? temporary : "/tmp");
    const int failure = mkdtemp(path->str) == NULL || setenv("SCRATCH", path->str, 1) != 0;
    return failure;
}

int command_remove_scratch(void **state)
{
    (void)state;
    return system("rm -rf \"${SCRATCH:?}\"") != 0 || unsetenv("SCRATCH") != 0;
}

/* Not by files_write(), which refuses a file that this process has read as an input. */
void command_write_file(const char *name, const char *content)
{
    g_autofree char *folder = g_path_get_dirname(in_scratch(name));
    assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
    assert_true(g_file_set_contents(in_scratch(name), content, -1, NULL));
}

bool command_file_exists(const char *name)
{
    return access(in_scratch(name), F_OK) == 0;
}

void command_assert_status(CommandResult result, int status)
{
    if (result.status != status) {
        fprintf(stderr, "%s%s", result.out, result.err);
        fail_msg("exit status %d, not %d", result.status, status);
    }
}

void command_assert_contains(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        fputs(text, stderr);
        fail_msg("the text above lacks \"%s\"", part);
    }
}

void command_assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part) != NULL) {
        fputs(text, stderr);
        fail_msg("the text above holds \"%s\"", part);
    }
}
