/* That `blitsim bench` times the same work in each of its loops. */
#include "stimulus/stimulus.h"
#include "support/cmocka.h"
#include "tb/env.h"

static void the_unchecked_loops_do_what_the_testbench_does(void **state)
{
    (void)state;
    Case workload = {0};
    workloads_make_blits(&workload);
    Env *env = env_create(&blitsim_device, NULL);
    const EnvSetup setup = {.policy = policy_make(&blitsim_device, NULL, LEVEL_CYCLES, false)};
    Outcome outcome = {0};
    env_play(env, &setup, &workload, &outcome);
    assert_string_equal(outcome.failure.message, "");
    const BlitrefRam *checked = env_dut_ram(env);

    g_autofree uint16_t *bare = g_malloc0(checked->bytes);
    Device *device = blitsim_device.create(&blitsim_device);
    const uint64_t cycles = workloads_play_bare(&workload, &blitsim_device, device,
                                                &(BlitrefRam){bare, checked->bytes});
    blitsim_device.destroy(device);
    assert_memory_equal(bare, checked->words, checked->bytes);
    assert_true(cycles > outcome.tally.cycles * 97 / 100);
    assert_true(cycles < outcome.tally.cycles * 103 / 100);

    g_autofree uint16_t *alone = g_malloc0(checked->bytes);
    assert_int_equal(workloads_play_model(&workload, &(BlitrefRam){alone, checked->bytes}),
                     outcome.tally.words);
    assert_memory_equal(alone, checked->words, checked->bytes);

    workloads_make_frames(&workload);
    env_play(env, &setup, &workload, &outcome);
    assert_int_equal(workloads_play_model(&workload, &(BlitrefRam){alone, checked->bytes}),
                     outcome.tally.frames);
    env_destroy(env);
    case_free(&workload);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_unchecked_loops_do_what_the_testbench_does),
    };
    return cmocka_run_group_tests_name("speed workloads", tests, NULL, NULL);
}
