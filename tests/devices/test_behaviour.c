/* Miswired cores get advice, offsets are told once, and an unruly core fails only its own case. */
#include <stdlib.h>

#include "support/cmocka.h"
#include "support/command.h"

#define DUT   " --dut \"$BLITSIM_BUILD/devices/unruly.so\""
#define BLITS "fuzz --cases 200 --features area,fill,line,ecs,bzero,contention"

/* With one worker, the case after the provoked one follows it in the same process. */
#define PROVOKE "run tests/devices/provoke.blit --jobs 1"

static CommandResult play(const char *fault, const char *arguments)
{
    assert_int_equal(setenv("FAULT", fault, 1), 0);
    return command_blitsim("%s" DUT, arguments);
}

static void test_a_sound_core_of_two_clocks_a_slot_passes_without_advice(void **state)
{
    (void)state;
    const CommandResult result = play("none", BLITS " --unsettled");
    assert_string_equal(result.last_line, "200 passed, 0 failed");
    command_assert_lacks(result.out, "wiring:");
    command_assert_lacks(result.out, "offset");
}

static void assert_advice(const char *fault, const char *advice)
{
    const CommandResult result = play(fault, BLITS " --fail-fast");
    command_assert_status(result, 1);
    assert_true(g_str_has_prefix(result.out, advice));
    command_assert_lacks(result.out + 1, "wiring:");
}

static void test_each_slip_gets_its_own_advice_and_the_run_goes_on(void **state)
{
    (void)state;
    assert_advice("deaf", "wiring: no response to a size write");
    assert_advice("no_strobe", "wiring: registers are written without reg_we");
    assert_advice("byte_address", "wiring: addresses are twice what they should be");
    assert_advice("swapped_channels", "wiring: channels are swapped");
    assert_advice("late_read_data", "wiring: read data is taken a slot late");
    assert_advice("inverted_zero", "wiring: zero looks inverted");
    assert_advice("inverted_busy", "wiring: busy looks inverted");
}

static void assert_offset(const char *fault, const char *offset)
{
    CommandResult result = play(fault, BLITS " --unsettled");
    command_assert_contains(result.out, offset);
    assert_string_equal(result.last_line, "200 passed, 1 failed");

    result = play(fault, BLITS " --unsettled --accept-offsets");
    command_assert_contains(result.out, offset);
    assert_string_equal(result.last_line, "200 passed, 0 failed");
}

static void test_a_constant_offset_is_one_failure_and_can_be_accepted(void **state)
{
    (void)state;
    assert_offset("late_busy", "the fall of BBUSY is 1 cycle late");
    assert_offset("late_irq", "the interrupt is 2 cycles late");
    assert_offset("late_start", "the start of the accesses is 1 cycle late");
}

static void test_a_run_says_what_an_offset_leaves_out(void **state)
{
    (void)state;
    command_assert_contains(play("late_start", BLITS " --accept-offsets").out, "in mid-blit");
    command_assert_lacks(play("late_busy", BLITS " --accept-offsets").out, "in mid-blit");
}

static void test_an_offset_counts_only_at_the_level_cycles(void **state)
{
    (void)state;
    command_assert_status(play("late_irq", BLITS " --level order"), 0);
}

static void test_accepting_offsets_hides_no_other_fault(void **state)
{
    (void)state;
    assert_int_equal(setenv("FAULTS", "late_irq,slow_dots", 1), 0);
    const CommandResult result = command_blitsim(
        BLITS " --accept-offsets --fail-fast --dut \"$BLITSIM_BUILD/devices/deviant.so\"");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "in cycles from the size write");
}

static void assert_fails_alone(const char *fault, const char *message)
{
    const CommandResult result = play(fault, PROVOKE);
    command_assert_status(result, 1);
    command_assert_contains(result.out, "case provoked, cycle");
    command_assert_contains(result.out, message);
    assert_string_equal(result.last_line, "2 passed, 1 failed");
}

static void test_an_unruly_core_fails_its_case_and_the_run_goes_on(void **state)
{
    (void)state;
    assert_fails_alone("never_ends", "the blit never finishes");
    assert_fails_alone("scribbles", "an access from an idle blitter");
    assert_fails_alone("calls_finish", "$finish at tests/devices/unruly_blitter.sv:");
    assert_fails_alone("calls_fatal", "assertion at tests/devices/unruly_blitter.sv:");
    assert_fails_alone("fails_assertion", "assertion at tests/devices/unruly_blitter.sv:");
    assert_fails_alone("oscillates", "a combinational loop does not settle");
    assert_fails_alone("loops_forever", "the simulation is stuck");
    assert_fails_alone("crashes", "the simulation crashed");
}

static void test_a_register_without_reset_does_not_reach_the_next_case(void **state)
{
    (void)state;
    assert_fails_alone("spoils_words", "data of D at $002000");
}

static void test_failure_waves_show_the_cores_own_signals(void **state)
{
    (void)state;
    command_assert_status(play("spoils_words", PROVOKE), 1);
    const CommandResult waves = command_shell("fst2vcd \"$SCRATCH/out/provoked.fst\"");
    command_assert_contains(waves.out, " provoked_q ");
}

static CommandResult play_known(const char *fault, const char *known)
{
    command_write_file("core.known", known);
    return play(fault, PROVOKE " sim/examples/fill.blit --known \"$SCRATCH/core.known\"");
}

static void test_only_new_failures_count_against_known_deviations(void **state)
{
    (void)state;
    command_assert_status(play_known("spoils_words", "case provoked ; a comment\n"), 0);
    command_assert_status(play_known("crashes", "case provoked\n"), 0);
    command_assert_status(play_known("spoils_words", "feature area\n"), 0);
    command_assert_status(
        play_known("swapped_channels", "feature area order\nfeature fill order\n"), 0);

    command_assert_status(play_known("spoils_words", "case before\n"), 1);
    command_assert_status(play_known("spoils_words", "feature line\n"), 1);
    command_assert_status(play_known("spoils_words", "feature area order\n"), 1);
    command_assert_status(play_known("swapped_channels", "feature area cycles\n"), 1);
}

static void test_an_accepted_crash_hides_no_wrong_expect(void **state)
{
    (void)state;
    command_write_file("core.known", "case provoked\n");
    for (int word = 0; word <= 1; word++) {
        command_shell("sed '/^case after/i expect mem 0 %d' tests/devices/provoke.blit "
                      ">\"$SCRATCH/a.blit\"",
                      word);
        play("crashes", "run \"$SCRATCH/a.blit\" --write-baseline \"$SCRATCH/base\"");
        command_assert_status(
            play("crashes", "run \"$SCRATCH/a.blit\" --baseline \"$SCRATCH/base\""), word);
        command_assert_status(
            play("crashes", "run \"$SCRATCH/a.blit\" --known \"$SCRATCH/core.known\""), word);
    }
}

static void test_a_deviation_that_no_longer_fails_is_reported(void **state)
{
    (void)state;
    const CommandResult result = play_known("none", "case provoked\nfeature area\nfeature line\n");
    command_assert_status(result, 0);
    command_assert_contains(result.out, "core.known:1: case provoked no longer fails");
    command_assert_contains(result.out, "core.known:2: feature area no longer fails");
    command_assert_lacks(result.out, "core.known:3:");
}

static void test_a_slip_in_known_deviations_is_an_error(void **state)
{
    (void)state;
    const CommandResult result = play_known("none", "\nfeature lines\n");
    command_assert_status(result, 2);
    command_assert_contains(result.err, "core.known:2: unknown feature");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_sound_core_of_two_clocks_a_slot_passes_without_advice),
        cmocka_unit_test(test_each_slip_gets_its_own_advice_and_the_run_goes_on),
        cmocka_unit_test(test_a_constant_offset_is_one_failure_and_can_be_accepted),
        cmocka_unit_test(test_a_run_says_what_an_offset_leaves_out),
        cmocka_unit_test(test_an_offset_counts_only_at_the_level_cycles),
        cmocka_unit_test(test_accepting_offsets_hides_no_other_fault),
        cmocka_unit_test(test_an_unruly_core_fails_its_case_and_the_run_goes_on),
        cmocka_unit_test(test_a_register_without_reset_does_not_reach_the_next_case),
        cmocka_unit_test(test_failure_waves_show_the_cores_own_signals),
        cmocka_unit_test(test_only_new_failures_count_against_known_deviations),
        cmocka_unit_test(test_an_accepted_crash_hides_no_wrong_expect),
        cmocka_unit_test(test_a_deviation_that_no_longer_fails_is_reported),
        cmocka_unit_test(test_a_slip_in_known_deviations_is_an_error),
    };
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
