/* Plays the conformance cases on the models alone, with the golden model in place of the RTL. */
#include <glob.h>

#include "device/model.h"
#include "scenario/reader.h"
#include "support/cmocka.h"
#include "tb/env.h"

/* Returns whether the model gave all of the case's values. */
static bool play_case(Env *env, const Case *test, Tally *tally)
{
    const EnvSetup setup = {.policy = policy_make(&golden_device, NULL, LEVEL_CYCLES, true)};
    Outcome outcome = {0};
    env_play(env, &setup, test, &outcome);
    tally_add(tally, &outcome.tally);
    if (outcome.failure.kind != FAILURE_NONE) {
        print_error("%s:%u: %s: %s\n", test->file, outcome.failure.place.line, test->name,
                    outcome.failure.message);
    }
    return outcome.failure.kind == FAILURE_NONE;
}

static void assert_all_pass(const char *pattern, size_t cases)
{
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    CaseList list = {0};
    g_autoptr(GString) error = g_string_new(NULL);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        if (!reader_read_file(&list, files.gl_pathv[i], error)) {
            fail_msg("%s", error->str);
        }
    }

    Env *env = env_create(&golden_device, NULL);
    Tally tally = {0};
    size_t passed = 0;
    for (size_t i = 0; i < list.count; i++) {
        passed += play_case(env, &list.cases[i], &tally);
    }
    env_destroy(env);
    case_list_free(&list);
    globfree(&files);

    assert_int_equal(passed, cases);
    assert_true(tally.expects >= cases);
}

static void gives_the_results_of_blits_and_frames(void **state)
{
    (void)state;
    assert_all_pass("tests/conformance/*.blit", 1639);
}

static void gives_the_timing_on_a_busy_bus(void **state)
{
    (void)state;
    assert_all_pass("tests/conformance/timing/*.blit", 1213);
}

static void gives_clxdat_on_a_running_beam(void **state)
{
    (void)state;
    assert_all_pass("tests/conformance/display/*.blit", 692);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_results_of_blits_and_frames),
        cmocka_unit_test(gives_the_timing_on_a_busy_bus),
        cmocka_unit_test(gives_clxdat_on_a_running_beam),
    };
    return cmocka_run_group_tests_name("model conformance", tests, NULL, NULL);
}
