/* docs/scenario.md tells the truth: its examples pass, and print what it shows. */
#include "util/files.h"
#include "support/cmocka.h"
#include "support/command.h"
#include "support/manual.h"

static void examples_pass_and_print_what_is_shown(void **state)
{
    (void)state;
    Text page = {0};
    Text block = {0};
    Text printed = {0};
    assert_true(files_read("docs/scenario.md", &page, &block));

    for (const char *rest = page.str; (rest = manual_next_block(rest, "blit", &block)) != NULL;) {
        command_write_file("example.blit", text_string(&block));
        const CommandResult result = command_blitsim("run -v \"$SCRATCH/example.blit\"");
        command_assert_status(result, 0);
        text_append(&printed, result.out);
    }
    assert_true(command_file_exists("out/two-planes.png"));

    manual_assert_shown(page.str, text_string(&printed));
    text_free(&page);
    text_free(&block);
    text_free(&printed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(examples_pass_and_print_what_is_shown)};
    return cmocka_run_group_tests_name("scenario manual", tests, command_make_scratch,
                                       command_remove_scratch);
}
