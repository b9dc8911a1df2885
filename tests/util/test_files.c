/* No failure to read or write a file goes unseen. */
#include <stdlib.h>

#include "support/cmocka.h"
#include "support/command.h"
#include "util/files.h"
#include "util/resources.h"

static const char *in_scratch(GString *path, const char *name)
{
    g_string_truncate(path, 0);
    g_string_append_printf(path, "%s/%s", getenv("SCRATCH"), name);
    return path->str;
}

static void writes_through_new_folders_and_reads_back(void **state)
{
    (void)state;
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) written = g_string_new(NULL);
    g_autoptr(GString) read = g_string_new(NULL);
    for (int i = 0; i < 3 * BUFSIZ; i++) {
        g_string_append_c(written, (char)(i % 251));
    }
    assert_true(files_write(in_scratch(path, "a/b//c"), written, NULL));
    assert_true(files_read(path->str, read, NULL));
    assert_int_equal(read->len, written->len);
    assert_memory_equal(read->str, written->str, written->len);
    assert_true(files_make_folder(in_scratch(path, "a/b"), NULL));
}

static void says_why_it_failed(void **state)
{
    (void)state;
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) content = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    command_write_file("plain", "");
    assert_false(files_make_folder(in_scratch(path, "plain/below"), error));
    command_assert_contains(error->str, "plain/below: Not a directory");
    assert_false(files_read(in_scratch(path, "\x1b"), content, error));
    command_assert_contains(error->str, "/\\x1b: No such file or directory");
    assert_false(files_read(in_scratch(path, "."), content, error));
    command_assert_contains(error->str, "Is a directory");
    assert_false(files_write("/dev/full", path, error));
    command_assert_contains(error->str, "cannot write /dev/full: No space left");
    assert_false(resources_find("no-such-resource", content, error));
    command_assert_contains(error->str, "no-such-resource: No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_through_new_folders_and_reads_back),
        cmocka_unit_test(says_why_it_failed),
    };
    return cmocka_run_group_tests_name("files", tests, command_make_scratch,
                                       command_remove_scratch);
}
