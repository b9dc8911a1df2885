/* All that the releases offered still works. README.md lists the files that stand for them. */
#include "support/cmocka.h"
#include "support/command.h"

#define FIRST          "tests/released/84bf4db"
#define SECOND         "tests/released/5cacd2e"
#define UNPACKED       "\"$BLITSIM_BUILD\"/" SECOND
#define FILES(pattern) "$(grep -o '[^ ]*" pattern "$' " FIRST "/unchanged.sha256)"
#define WRAPPERS       "--dut \"$BLITSIM_BUILD/devices/released.so\" "
#define RECORDED_RUN                                                                               \
    "fuzz " WRAPPERS "--cases 150 --features area,fill,line,ecs,bzero,contention,live "

static void assert_passes(CommandResult result, const char *last_line)
{
    command_assert_status(result, 0);
    assert_string_equal(result.last_line, last_line);
}

static void the_files_in_the_tree_are_those_released(void **state)
{
    (void)state;
    command_assert_status(command_shell("sha256sum --check tests/released/*/unchanged.sha256"), 0);
}

static void the_examples_and_the_cases_pass(void **state)
{
    (void)state;
    assert_passes(command_blitsim("run -v " FILES("examples/.*blit")), "17 passed, 0 failed");
    assert_passes(command_blitsim("run " FILES("conformance/.*blit")), "1639 passed, 0 failed");
}

/* Returns how many names the file has. */
static int check_options_and_targets(const char *path)
{
    g_autofree char *help = NULL;
    assert_true(g_file_get_contents(path, &help, NULL, NULL));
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
            g_autofree char *option = g_strdup_printf(" %s[ ,\n]", words[0]);
            if (!g_regex_match_simple(option, options, 0, 0)) {
                fail_msg("%s is gone from:\n%s", words[0], options);
            }
            names++;
        }
    }
    return names;
}

static void each_option_and_target_is_still_offered(void **state)
{
    (void)state;
    assert_int_equal(check_options_and_targets(FIRST "/help.txt"), 98);
    assert_int_equal(check_options_and_targets(SECOND "/help.txt"), 153);
}

static void the_coverage_files_open_whole(void **state)
{
    (void)state;
    const CommandResult result =
        command_shell("zcat " FIRST "/functional.cov.gz >\"$SCRATCH/old.cov\" && "
                      "\"$BLITSIM\" coverage --html \"$SCRATCH/old.html\" \"$SCRATCH/old.cov\"");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "2789 of 2966 points");
    assert_true(command_file_exists("old.html"));

    const CommandResult second =
        command_shell("\"$BLITSIM\" coverage " UNPACKED "/made/functional.cov");
    command_assert_status(second, 1);
    command_assert_contains(second.out, "1688 of 3213 points");
}

static void the_manuals_programs_print_the_same(void **state)
{
    (void)state;
    const CommandResult result = command_shell("\"$BLITSIM_BUILD/" FIRST "/touch\"");
    command_assert_status(result, 0);
    assert_string_equal(result.out, "cycle 4: A $ff00\ncycle 5: C $00ff\ntouching\n");
    assert_string_equal(command_shell(UNPACKED "/corner").out,
                        "CLXDAT $8001, from line 44, x 129\n");
}

static void the_modules_have_the_same_ports(void **state)
{
    (void)state;
    const CommandResult result = command_shell(
        "set -e; for top in $(sed -n 's/^module \\(\\w*\\).*/\\1/p' tests/released/*/ports.sv); do "
        "verilator --lint-only -Wall -Wno-DECLFILENAME -y rtl -y rtl/blitter -y rtl/collision "
        "--top-module $top tests/released/*/ports.sv; echo $top; done");
    command_assert_status(result, 0);
    assert_string_equal(result.last_line, "released_clx_compare");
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

static void the_saved_cases_tell_the_same_cores_apart(void **state)
{
    (void)state;
    assert_passes(command_blitsim("run " UNPACKED "/made/*.blit"), "9 passed, 0 failed");
    const CommandResult result =
        command_blitsim("run " WRAPPERS "--fail-fast " UNPACKED "/made/*.blit");
    command_assert_status(result, 1);
}

static void the_cause_lines_accept_what_they_did(void **state)
{
    (void)state;
    assert_passes(command_blitsim("run " WRAPPERS "--known " UNPACKED "/made/tiny.known " UNPACKED
                                  "/made/*.blit"),
                  "9 passed, 0 failed");
}

static void the_baseline_accepts_its_cases_and_no_other(void **state)
{
    (void)state;
    assert_passes(command_blitsim(RECORDED_RUN "--baseline " UNPACKED "/made/tiny.baseline"),
                  "150 passed, 0 failed");
    command_shell("grep -v ' fuzz-1-4$' " UNPACKED "/made/tiny.baseline >\"$SCRATCH/short\"");
    const CommandResult result = command_blitsim(RECORDED_RUN "--baseline \"$SCRATCH/short\"");
    command_assert_status(result, 1);
    assert_string_equal(result.last_line, "149 passed, 1 failed");
}

static void the_example_emulators_and_programs_pass(void **state)
{
    (void)state;
    assert_passes(command_blitsim("fuzz --dut " UNPACKED
                                  "/untimed.so --cases 100 --features area,fill,bzero"),
                  "100 passed, 0 failed");
    assert_passes(command_blitsim("fuzz --dut " UNPACKED "/timed.so --cases 50"),
                  "50 passed, 0 failed");
    static const char *const programs[] = {"asteroids", "hit-test", "too-early"};
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        assert_passes(command_blitsim("exec --frames 3 --no-pictures " UNPACKED "/examples/%s.s",
                                      programs[i]),
                      "1 passed, 0 failed");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(the_files_in_the_tree_are_those_released),
        COMMAND_TEST(the_examples_and_the_cases_pass),
        COMMAND_TEST(each_option_and_target_is_still_offered),
        COMMAND_TEST(the_coverage_files_open_whole),
        COMMAND_TEST(the_manuals_programs_print_the_same),
        COMMAND_TEST(the_modules_have_the_same_ports),
        COMMAND_TEST(the_example_core_passes_as_the_manual_said),
        COMMAND_TEST(a_wrapper_of_six_planes_is_still_checked),
        COMMAND_TEST(the_saved_cases_tell_the_same_cores_apart),
        COMMAND_TEST(the_cause_lines_accept_what_they_did),
        COMMAND_TEST(the_baseline_accepts_its_cases_and_no_other),
        COMMAND_TEST(the_example_emulators_and_programs_pass),
    };
    return cmocka_run_group_tests_name("released", tests, NULL, NULL);
}
