/* No failure to read or write a file goes unseen. */
#include <stdlib.h>

#include "util/files.h"
#include "util/resources.h"
#include "support/cmocka.h"
#include "support/command.h"

static const char *in_scratch(Text *path, const char *name)
{
    text_clear(path);
    text_printf(path, "%s/%s", getenv("SCRATCH"), name);
    return text_string(path);
}

static void writes_through_new_folders_and_reads_back(void **state)
{
    (void)state;
    Text path = {0};
    Text written = {0};
    Text read = {0};
    for (int i = 0; i < 3 * BUFSIZ; i++) {
        text_append_bytes(&written, &(uint8_t){(uint8_t)(i % 251)}, 1);
    }
    assert_true(files_write(in_scratch(&path, "a/b//c"), &written, NULL));
    assert_true(files_read(text_string(&path), &read, NULL));
    assert_int_equal(read.len, written.len);
    assert_memory_equal(read.str, written.str, written.len);
    assert_true(files_make_folder(in_scratch(&path, "a/b"), NULL));
    text_free(&path);
    text_free(&written);
    text_free(&read);
}

static void says_why_it_failed(void **state)
{
    (void)state;
    Text path = {0};
    Text content = {0};
    Text error = {0};
    command_write_file("plain", "");
    assert_false(files_make_folder(in_scratch(&path, "plain/below"), &error));
    command_assert_contains(text_string(&error), "plain: Not a directory");
    assert_false(files_read(in_scratch(&path, "\x1b"), &content, &error));
    command_assert_contains(text_string(&error), "/\\x1b: No such file or directory");
    assert_false(files_read(in_scratch(&path, "."), &content, &error));
    command_assert_contains(text_string(&error), "Is a directory");
    assert_false(files_write("/dev/full", &path, &error));
    command_assert_contains(text_string(&error), "cannot write /dev/full: No space left");
    assert_false(resources_find("no-such-resource", &content, &error));
    command_assert_contains(text_string(&error), "no-such-resource: No such file");
    text_free(&path);
    text_free(&content);
    text_free(&error);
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
