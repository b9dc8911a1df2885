#include "support/command.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/files.h"
#include "support/cmocka.h"

enum {
    SIGNAL_STATUS_BASE = 128,
};

static Text out, err, last_line;

static const char *in_scratch(const char *name)
{
    static Text path;
    text_clear(&path);
    text_printf(&path, "%s/%s", getenv("SCRATCH"), name);
    return text_string(&path);
}

static void read_back(const char *name, Text *content)
{
    Text error = {0};
    text_clear(content);
    assert_true(files_read(in_scratch(name), content, &error));
}

static void find_last_line(void)
{
    const char *bytes = text_string(&out);
    const size_t end = out.len - (out.len > 0 && bytes[out.len - 1] == '\n');
    size_t start = end;
    while (start > 0 && bytes[start - 1] != '\n') {
        start--;
    }
    text_clear(&last_line);
    text_append_bytes(&last_line, bytes + start, end - start);
}

static CommandResult run(const char *before, const char *after, const char *format,
                         va_list arguments) __attribute__((format(printf, 3, 0)));

static CommandResult run(const char *before, const char *after, const char *format,
                         va_list arguments)
{
    assert_non_null(getenv("SCRATCH"));
    Text line = {0};
    text_printf(&line, "(%s", before);
    text_vprintf(&line, format, arguments);
    text_printf(&line, "%s\n) >\"$SCRATCH/.stdout\" 2>\"$SCRATCH/.stderr\" </dev/null", after);
    const int status = system(text_string(&line));
    text_free(&line);
    read_back(".stdout", &out);
    read_back(".stderr", &err);
    find_last_line();
    return (CommandResult){WIFEXITED(status) ? WEXITSTATUS(status)
                                             : SIGNAL_STATUS_BASE + WTERMSIG(status),
                           text_string(&out), text_string(&err), text_string(&last_line)};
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
    Text path = {0};
    text_printf(&path, "%s/blitsim-test-XXXXXX", temporary != NULL ? temporary : "/tmp");
    const int failure = mkdtemp(path.str) == NULL || setenv("SCRATCH", path.str, 1) != 0;
    text_free(&path);
    return failure;
}

int command_remove_scratch(void **state)
{
    (void)state;
    return system("rm -rf \"${SCRATCH:?}\"") != 0 || unsetenv("SCRATCH") != 0;
}

void command_write_file(const char *name, const char *content)
{
    Text text = {0};
    Text error = {0};
    text_append(&text, content);
    assert_true(files_write(in_scratch(name), &text, &error));
    text_free(&text);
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
