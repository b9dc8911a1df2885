/* docs/scenario.md tells the truth: its examples pass, and print what it shows. */
#include "support/cmocka.h"
#include "support/command.h"
#include "support/manual.h"
#include "util/files.h"

static void examples_pass_and_print_what_is_shown(void **state)
{
    (void)state;
    g_autoptr(GString) page = g_string_new(NULL);
    g_autoptr(GString) block = g_string_new(NULL);
    g_autoptr(GString) printed = g_string_new(NULL);
    assert_true(files_read("docs/scenario.md", page, block));

    for (const char *rest = page->str; (rest = manual_next_block(rest, "blit", block)) != NULL;) {
        command_write_file("example.blit", block->str);
        const CommandResult result = command_blitsim("run -v \"$SCRATCH/example.blit\"");
        command_assert_status(result, 0);
        g_string_append(printed, result.out);
    }
    assert_true(command_file_exists("out/two-planes.png"));

    manual_assert_shown(page->str, printed->str);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(examples_pass_and_print_what_is_shown)};
    return cmocka_run_group_tests_name("scenario manual", tests, command_make_scratch,
                                       command_remove_scratch);
}
