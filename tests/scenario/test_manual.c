/* The README and the pages on scenarios and notes: their examples pass, and print what is shown. */
#include <string.h>

#include "support/cmocka.h"
#include "support/command.h"
#include "support/manual.h"
#include "util/files.h"

/* Returns what they print. */
static char *run_examples(const char *path, GString *page)
{
    g_autoptr(GString) block = g_string_new(NULL);
    GString *printed = g_string_new(NULL);
    assert_true(files_read(path, page, block));

    for (const char *rest = page->str; (rest = manual_next_block(rest, "blit", block)) != NULL;) {
        command_write_file("hit.blit", block->str);
        const CommandResult result = command_blitsim("run -v \"$SCRATCH/hit.blit\"");
        command_assert_status(result, 0);
        g_string_append(printed, result.out);
    }
    return g_string_free(printed, FALSE);
}

static void the_statements_examples_pass(void **state)
{
    (void)state;
    g_autoptr(GString) page = g_string_new(NULL);
    g_free(run_examples("docs/scenario.md", page));
    assert_true(command_file_exists("out/plane.png"));
    assert_true(command_file_exists("out/hit.png"));
}

static void explanations_and_notes_are_as_shown(void **state)
{
    (void)state;
    g_autoptr(GString) page = g_string_new(NULL);
    g_autofree char *printed = run_examples("docs/notes.md", page);
    manual_assert_shown(page->str, printed);
    manual_assert_shown(strstr(page->str, "## Notes"), printed);
}

static void the_readmes_scenario_prints_what_is_shown(void **state)
{
    (void)state;
    g_autoptr(GString) page = g_string_new(NULL);
    g_autofree char *printed = run_examples("README.md", page);
    manual_assert_shown(page->str, printed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_statements_examples_pass),
        cmocka_unit_test(explanations_and_notes_are_as_shown),
        cmocka_unit_test(the_readmes_scenario_prints_what_is_shown),
    };
    return cmocka_run_group_tests_name("scenario manual", tests, command_make_scratch,
                                       command_remove_scratch);
}
