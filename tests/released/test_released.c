/* All that release 0.1.0 offered still works. README.md lists the files that stand for it. */
#include "support/cmocka.h"
#include "support/command.h"

#define RELEASED       "tests/released/0.1.0"
#define FILES(pattern) "$(grep -o '[^ ]*" pattern "$' " RELEASED "/unchanged.sha256)"
#define WRAPPERS       "--dut \"$BLITSIM_BUILD/devices/released.so\" "

static void assert_passes(CommandResult result, const char *last_line)
{
    command_assert_status(result, 0);
    assert_string_equal(result.last_line, last_line);
}

static void the_files_in_the_tree_are_those_released(void **state)
{
    (void)state;
    command_assert_status(command_shell("sha256sum --check " RELEASED "/unchanged.sha256"), 0);
}

static void the_examples_and_the_cases_pass(void **state)
{
    (void)state;
    assert_passes(command_blitsim("run -v " FILES("examples/.*blit")), "17 passed, 0 failed");
    assert_passes(command_blitsim("run " FILES("conformance/.*blit")), "1639 passed, 0 failed");
}

static void each_option_and_target_is_still_offered(void **state)
{
    (void)state;
    g_autofree char *help = NULL;
    assert_true(g_file_get_contents(RELEASED "/help.txt", &help, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(help, "\n", -1);
    g_autofree char *targets = g_strdup(command_shell("MAKEFLAGS= make help").out);
    const char *options = "";
    int names = 0;
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) words = g_strsplit_set(g_strstrip(*line), " ,", 4);
        if (g_str_has_prefix(*line, "Usage: ")) {
            options = command_shell("\"$BLITSIM\" %s --help", words[2]).out;
        } else if (g_str_has_prefix(*line, "make ")) {
            g_autofree char *target = g_strdup_printf(" make %s ", words[1]);
            command_assert_contains(targets, target);
            names++;
        } else if (g_str_has_prefix(*line, "-")) {
            g_autofree char *option = g_strdup_printf(" %s ", words[0]);
            command_assert_contains(options, option);
            names++;
        }
    }
    assert_int_equal(names, 98);
}

static void the_coverage_file_opens_whole(void **state)
{
    (void)state;
    const CommandResult result =
        command_shell("zcat " RELEASED "/functional.cov.gz >\"$SCRATCH/old.cov\" && "
                      "\"$BLITSIM\" coverage --html \"$SCRATCH/old.html\" \"$SCRATCH/old.cov\"");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "2789 of 2966 points");
    assert_true(command_file_exists("old.html"));
}

static void the_manuals_program_prints_the_same(void **state)
{
    (void)state;
    const CommandResult result = command_shell("\"$BLITSIM_BUILD/" RELEASED "/touch\"");
    command_assert_status(result, 0);
    assert_string_equal(result.out, "cycle 4: A $ff00\ncycle 5: C $00ff\ntouching\n");
}

static void the_modules_have_the_same_ports(void **state)
{
    (void)state;
    command_assert_status(
        command_shell("verilator --lint-only -Wall -Wno-DECLFILENAME -Wno-MULTITOP "
                      "-y rtl -y rtl/blitter -y rtl/collision " RELEASED "/ports.sv"),
        0);
}

static void the_example_core_passes_as_the_manual_said(void **state)
{
    (void)state;
    assert_passes(command_blitsim("fuzz " WRAPPERS "--cases 300 --level results "
                                  "--features area,fill,bzero"),
                  "300 passed, 0 failed");
    assert_passes(command_blitsim("fuzz " WRAPPERS "--cases 300 --known " FILES("tiny.known")),
                  "300 passed, 0 failed");
}

static void a_wrapper_of_six_planes_is_still_checked(void **state)
{
    (void)state;
#define SCENES "\"$BLITSIM\" fuzz " WRAPPERS "--features collisions --cases 40 --fail-fast"
    assert_passes(command_shell("FAULT=late_pixels " SCENES " --out \"$SCRATCH/out\""),
                  "40 passed, 0 failed");
    command_assert_status(command_shell("FAULT=wrong_clxdat " SCENES " --out \"$SCRATCH/out\""), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(the_files_in_the_tree_are_those_released),
        COMMAND_TEST(the_examples_and_the_cases_pass),
        COMMAND_TEST(each_option_and_target_is_still_offered),
        COMMAND_TEST(the_coverage_file_opens_whole),
        COMMAND_TEST(the_manuals_program_prints_the_same),
        COMMAND_TEST(the_modules_have_the_same_ports),
        COMMAND_TEST(the_example_core_passes_as_the_manual_said),
        COMMAND_TEST(a_wrapper_of_six_planes_is_still_checked),
    };
    return cmocka_run_group_tests_name("released", tests, NULL, NULL);
}
