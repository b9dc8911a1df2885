/* Correct cores pass, however they are written, and whether or not waves are taken. */
#include <stdlib.h>

#include "support/cmocka.h"
#include "support/command.h"

#define BLITS  "fuzz --features area,fill,line,ecs,bzero,contention,live"
#define SCENES "fuzz --features collisions"

static CommandResult play(const char *variant, const char *arguments)
{
    assert_int_equal(setenv("FAULT", variant, 1), 0);
    return command_blitsim("%s --fail-fast --dut \"$BLITSIM_BUILD/devices/unusual.so\"", arguments);
}

static void assert_passes(const char *variant, const char *arguments)
{
    const CommandResult result = play(variant, arguments);
    command_assert_status(result, 0);
    command_assert_lacks(result.out, "wiring:");
}

static void assert_blitter_passes(const char *variant)
{
    assert_passes(variant, BLITS " --cases 300 --unsettled");
    assert_passes(variant, BLITS " --cases 10 --unsettled --waves");
}

static void test_outputs_retimed_on_the_falling_edge(void **state)
{
    (void)state;
    assert_blitter_passes("falling_edge");
}

static void test_outputs_behind_a_latch(void **state)
{
    (void)state;
    assert_blitter_passes("high_latch");
}

static void test_a_case_that_is_full_only_after_reset(void **state)
{
    (void)state;
    assert_blitter_passes("full_case");
}

static void test_an_active_low_asynchronous_reset(void **state)
{
    (void)state;
    assert_blitter_passes("async_reset");
}

static void test_registers_that_are_not_zero_after_reset(void **state)
{
    (void)state;
    /* The offsets of BLTCON0, BLTCON1, BLTAFWM, BLTAPTH, BLTDPTL, BLTSIZV, BLTDMOD and BLTBDAT. */
    static const char *const offsets[] = {"64", "66", "68", "80", "86", "92", "102", "114"};
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        assert_int_equal(setenv("DIRTY", offsets[i], 1), 0);
        assert_passes("none", BLITS " --cases 200");
    }
    command_assert_status(play("none", BLITS " --unsettled"), 1);
    assert_int_equal(unsetenv("DIRTY"), 0);

    assert_passes("dirty_clxcon", SCENES " --cases 40");
    command_assert_status(play("dirty_clxcon", SCENES " --unsettled"), 1);
}

static void test_a_difference_in_an_unsettled_rule(void **state)
{
    (void)state;
    assert_passes("ignores_doff", BLITS " --cases 2000");
    command_assert_status(play("ignores_doff", BLITS " --unsettled"), 1);
}

static void test_a_case_that_ends_with_the_last_d_owed(void **state)
{
    (void)state;
    command_write_file("owed.blit", "write BLTCON0 $01ff\nwrite BLTSIZE 65\nwait\n"
                                    "write BLTSIZE 65\nidle 2\ncontention 100 1\nidle 2\n"
                                    "write BLTSIZE 65\n");
    assert_passes("none", "run --level results \"$SCRATCH/owed.blit\"");
}

static void test_collision_units_with_their_own_timing(void **state)
{
    (void)state;
    assert_passes("shared_bus", SCENES " --cases 40");
    assert_passes("late_clxdat", SCENES " --cases 40");
    assert_passes("stepped_pixels", SCENES " --cases 40");
    assert_passes("late_clxdat", SCENES " --cases 1 --waves");
}

static void test_collision_units_that_rely_on_a_real_bus(void **state)
{
    (void)state;
    command_write_file("polls.blit",
                       "case many writes\nwrite DIWSTRT $8080\nwrite DMACON $8100\n"
                       "write BPLCON0 $4000\nframe poll 7\n"
                       "case two reads running\nwrite.l DIWSTRT $914000c0\nwrite DDFSTRT $50\n"
                       "write BPLCON0 $4000\npoke $23630 $91a0 0 $2000\nwrite SPR2PT $23630\n"
                       "write DMACON $8120\nframe poll 429\n");
    assert_passes("any_access", "run \"$SCRATCH/polls.blit\"");
    assert_passes("read_edge", "run \"$SCRATCH/polls.blit\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_outputs_retimed_on_the_falling_edge),
        cmocka_unit_test(test_outputs_behind_a_latch),
        cmocka_unit_test(test_a_case_that_is_full_only_after_reset),
        cmocka_unit_test(test_an_active_low_asynchronous_reset),
        cmocka_unit_test(test_registers_that_are_not_zero_after_reset),
        cmocka_unit_test(test_a_difference_in_an_unsettled_rule),
        cmocka_unit_test(test_a_case_that_ends_with_the_last_d_owed),
        cmocka_unit_test(test_collision_units_with_their_own_timing),
        cmocka_unit_test(test_collision_units_that_rely_on_a_real_bus),
    };
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
