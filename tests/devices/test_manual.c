/* docs/your-core.md tells the truth: its example runs as printed, and prints the card shown. */
#include "support/cmocka.h"
#include "support/command.h"
#include "support/manual.h"
#include "util/files.h"

/* Runs the page's next commands in a folder that looks like the source tree. */
static CommandResult run_next_block(const char **page)
{
    Text block = {0};
    *page = manual_next_block(*page, "sh", &block);
    assert_non_null(*page);
    const CommandResult result =
        command_shell("cd \"$SCRATCH\"; export XDG_CACHE_HOME=\"$BLITSIM_BUILD/cache\"; set -e; %s",
                      text_string(&block));
    text_free(&block);
    return result;
}

static void the_tiny_core_passes_results_and_fails_cycles(void **state)
{
    (void)state;
    Text page = {0};
    Text error = {0};
    assert_true(files_read("docs/your-core.md", &page, &error));
    command_assert_status(
        command_shell("mkdir \"$SCRATCH/build\" && ln -s \"$PWD/sim\" \"$SCRATCH\""
                      " && ln -s \"$BLITSIM\" \"$SCRATCH/build/blitsim\""),
        0);
    const char *rest = text_string(&page);

    const CommandResult everything = run_next_block(&rest);
    command_assert_status(everything, 1);
    command_assert_lacks(everything.out, "wiring:");
    manual_assert_shown(rest, everything.out);

    const CommandResult what_it_has = run_next_block(&rest);
    command_assert_status(what_it_has, 0);
    command_assert_contains(what_it_has.out, "Checked at level results");
    command_assert_contains(what_it_has.out, "known deviations");
    text_free(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tiny_core_passes_results_and_fails_cycles)};
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
