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

/* Counts change with the generator. */
static char *without_numbers(const char *text)
{
    g_autoptr(GRegex) number = g_regex_new(" *\\d+ *", 0, 0, NULL);
    return g_regex_replace_literal(number, text, -1, 0, " ", 0, NULL);
}

static void test_the_example_cores(void **state)
{
    (void)state;
    g_autofree char *page = open_page("docs/your-core.md");
    const char *rest = page;

    g_autofree char *everything = without_numbers(run_next_block(&rest, 1).out);
    g_autofree char *shown = without_numbers(rest);
    manual_assert_shown(shown, everything);

    const CommandResult what_it_has = run_next_block(&rest, 0);
    command_assert_contains(what_it_has.out, "level results");
    command_assert_contains(what_it_has.out, "known deviations");

    const CommandResult wishbone = run_next_block(&rest, 0);
    g_autofree char *reached =
        without_numbers(wishbone.out); /* Verilators count lines differently */
    g_autofree char *shown_reached = without_numbers(rest);
    manual_assert_shown(shown_reached, reached);
    assert_true(g_regex_match_simple("tiny_blitter.v: ([1-9]\\d*) of \\1\n", wishbone.out, 0, 0));
    const CommandResult lcov = command_shell("cat \"$SCRATCH/blitsim-out/rtl.info\"");
    command_assert_contains(lcov.out, "SF:sim/examples/cores/tiny_blitter.v\nDA:");
    command_assert_lacks(lcov.out, "clx_core");

    /* This page goes on with the first core. Only its runs without a waiver fail. */
    g_autofree char *gating = NULL;
    assert_true(g_file_get_contents("docs/deviations.md", &gating, NULL, NULL));
    static const int statuses[] = {0, 1, 0, 0};
    rest = gating;
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++) {
        run_next_block(&rest, statuses[i]);
    }
}

static void test_the_example_denise_and_comparer(void **state)
{
    (void)state;
    g_autofree char *page = open_page("docs/denise.md");
    const char *rest = page;
    const CommandResult whole = run_next_block(&rest, 0);
    manual_assert_shown(rest, whole.out);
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
        COMMAND_TEST(test_the_example_denise_and_comparer),
        COMMAND_TEST(test_the_example_emulators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
