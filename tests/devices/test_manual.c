/* The pages on cores and emulators tell the truth: their examples run, and print what is shown. */
#include "support/cmocka.h"
#include "support/command.h"
#include "support/manual.h"

/* $SCRATCH is made to look like the source tree. */
static char *open_page(const char *path)
{
    char *page = NULL;
    assert_true(g_file_get_contents(path, &page, NULL, NULL));
    command_assert_status(
        command_shell(
            "mkdir \"$SCRATCH/build\" && ln -s \"$PWD/sim\" \"$PWD/csrc\" \"$SCRATCH\" && "
            "ln -s \"$BLITSIM\" \"$BLITSIM_BUILD/libblitref.a\" \"$SCRATCH/build\""),
        0);
    return page;
}

static CommandResult run_next_block(const char **page, int status)
{
    g_autoptr(GString) block = g_string_new(NULL);
    *page = manual_next_block(*page, "sh", block);
    assert_non_null(*page);
    const CommandResult result =
        command_shell("cd \"$SCRATCH\"; export CXXFLAGS=-O1; set -e; %s", block->str);
    command_assert_status(result, status);
    command_assert_lacks(result.out, "wiring:");
    return result;
}

static void test_the_example_cores(void **state)
{
    (void)state;
    g_autofree char *page = open_page("docs/your-core.md");
    const char *rest = page;

    const CommandResult everything = run_next_block(&rest, 1);
    manual_assert_shown(rest, everything.out);

    const CommandResult what_it_has = run_next_block(&rest, 0);
    command_assert_contains(what_it_has.out, "level results");
    command_assert_contains(what_it_has.out, "known deviations");

    const CommandResult wishbone = run_next_block(&rest, 0);
    manual_assert_shown(rest, wishbone.out);
    const CommandResult lcov = command_shell("cat \"$SCRATCH/blitsim-out/rtl.info\"");
    command_assert_contains(lcov.out, "SF:sim/examples/cores/tiny_blitter.v\nDA:");
    command_assert_lacks(lcov.out, "clx_core");

    assert_string_equal(run_next_block(&rest, 0).last_line, "50 passed, 0 failed");
}

static void test_the_example_emulators(void **state)
{
    (void)state;
    g_autofree char *page = open_page("docs/emulators.md");
    const char *rest = page;
    for (int example = 0; example < 2; example++) {
        const CommandResult result = run_next_block(&rest, 0);
        manual_assert_shown(rest, result.out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(test_the_example_cores),
        COMMAND_TEST(test_the_example_emulators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
