/* The cycles that the driver gives a device. */
#include <string.h>

#include "tb/rig.h"

#define SCREEN                                                                                     \
    "write.l DIWSTRT $2c812cc1\nwrite.l DDFSTRT $003800d0\nwrite BPLCON0 $5200\n"                  \
    "write DMACON $8100\n"
#define CLEAR_A_ROW "write BLTCON0 $0100\nwrite BLTDPT $20000\nwrite BLTSIZE 1<<6|20\n"

static const Rig plain = {.level = LEVEL_CYCLES};

static struct {
    Cycle last;
    uint64_t cycles, writes, taken, lines;
    uint32_t noise;
} seen;

static int forget(void **state)
{
    (void)state;
    memset(&seen, 0, sizeof seen);
    return 0;
}

static void check_look_ahead(Golden *dut, Cycle *cycle)
{
    (void)dut;
    if (!(cycle->flags & CYCLE_BLITTER)) {
        return;
    }
    if (!(cycle->flags & CYCLE_RESET)) {
        assert_int_equal(cycle->slot_free & 3, seen.last.slot_free >> 1);
    }
    if (cycle->flags & CYCLE_WRITE) {
        assert_int_equal(cycle->slot_free & 1, 0);
        seen.writes++;
    }
    seen.last = *cycle;
}

static void the_look_ahead_is_true_on_detours_too(void **state)
{
    (void)state;
    for (Level level = 0; level < LEVELS; level++) {
        const Rig rig = {.level = level, .tamper_inputs = check_look_ahead};
        assert_int_equal(rig_fuzz(&rig, ALL_FEATURES, 400).failure.kind, FAILURE_NONE);
    }
    assert_true(seen.writes > 10000);
}

static uint64_t cycles_of(const char *scenario)
{
    return rig_play(&plain, scenario).outcome.tally.cycles;
}

static void a_write_takes_a_cycle_and_a_free_one_follows(void **state)
{
    (void)state;
    const uint64_t one = cycles_of("write BLTADAT 1\n");
    assert_int_equal(cycles_of("write BLTADAT 1\npoke 0 1\nwrite.l BLTAFWM 1\n"), one + 4);
    assert_int_equal(cycles_of("write BLTADAT 1\nidle 9\nwrite BLTADAT 1\n"), one + 11);
    assert_int_equal(cycles_of("write BLTADAT 1\nidle 1\nwrite BLTADAT 1\n"), one + 4);
}

static void check_first_write(Golden *dut, Cycle *cycle)
{
    (void)dut;
    if (!(cycle->flags & CYCLE_BLITTER)) {
        return;
    }
    if (seen.last.flags & CYCLE_RESET) {
        seen.writes += (cycle->flags & CYCLE_WRITE) && cycle->reg == BLITREF_BLTADAT;
    }
    seen.last = *cycle;
}

static void a_write_can_come_straight_after_any_reset(void **state)
{
    (void)state;
    const Rig rig = {.level = LEVEL_CYCLES, .tamper_inputs = check_first_write};
    assert_passes(rig_play(&rig, "write BLTADAT 1\nreset\nwrite BLTADAT 2\n"));
    assert_int_equal(seen.writes, 2);
}

static void bbusy_falls_in_the_cycle_of_the_last_slot(void **state)
{
    (void)state;
    assert_string_equal(rig_play(&plain, CLEAR_A_ROW "idle 40\nshow BBUSY\nshow BBUSY\n").shown,
                        "expect BBUSY 1\nexpect BBUSY 0\n");
}

static void check_draws(Golden *dut, Cycle *cycle)
{
    (void)dut;
    if ((cycle->flags & CYCLE_BLITTER) && ++seen.cycles > 3) {
        assert_int_equal(cycle->slot_free & 1, noise_draw(&seen.noise) % 100 >= 37);
    }
}

static void random_contention_follows_the_draws_from_the_fourth_cycle(void **state)
{
    (void)state;
    seen.noise = 99;
    rig_play(&(Rig){.tamper_inputs = check_draws}, "contention 37 99\nidle 1000\n");
    assert_true(seen.cycles > 1000);
}

static void count_cycles(Golden *dut, Cycle *cycle)
{
    (void)dut;
    seen.taken += (cycle->flags & CYCLE_BLITTER) && !(cycle->slot_free & 1);
    seen.lines += (cycle->flags & CYCLE_BEAM) && cycle->beam_cycle == 0;
}

static void between_frames_the_display_takes_refresh_and_planes(void **state)
{
    const Rig rig = {.unsettled = true, .tamper_inputs = count_cycles};
    rig_play(&rig, SCREEN "contention display\nidle 313*227\n");
    const uint64_t in_one_frame = seen.taken;
    forget(state);
    rig_play(&rig, SCREEN "contention display\nidle 2*313*227\n");
    assert_int_equal(seen.taken - in_one_frame, 313 * 4 + 256 * 5 * 20);
}

static void lines_that_can_show_nothing_are_left_out(void **state)
{
    (void)state;
    assert_passes(rig_play(&(Rig){.tamper_inputs = count_cycles}, SCREEN "frame\n"));
    assert_int_equal(seen.lines, 1 + 256 + 1 + 1);
}

static void a_blit_runs_on_under_a_frame(void **state)
{
    (void)state;
    const Played result = rig_play(&plain, SCREEN "write BLTCON0 $01ff\nwrite BLTDPT $20000\n"
                                                  "write BLTSIZE 0\nframe\nexpect BBUSY 1\n"
                                                  "expect mem $20000 $ffff\n");
    assert_passes(result);
    assert_int_equal(result.outcome.tally.words, 1024 * 64);
}

static void what_can_never_happen_is_an_error(void **state)
{
    (void)state;
    assert_passes(rig_play(&plain, "beam 100 20\nbeam 100 20\nbeam 100 21\nbeam 309 226\nframe\n"));
    const Played passed = rig_play(&plain, "beam 100 20\nidle 5\nbeam 100 24\n");
    assert_fails(passed, FAILURE_ERROR);
    assert_non_null(strstr(passed.outcome.failure.message, "line 100, cycle 25"));

    const Played stuck = rig_play(&plain, "write BLTCON0 $0d00\nwrite BLTSIZE 1<<6|20\nidle 3\n"
                                          "write BLTCON0 $0900\nwait\n");
    assert_fails(stuck, FAILURE_ERROR);
    assert_non_null(strstr(stuck.outcome.failure.message, "stuck"));
}

static void intreq_is_set_until_it_is_cleared(void **state)
{
    (void)state;
    assert_string_equal(rig_play(&plain, CLEAR_A_ROW
                                 "show INTREQ\nwait\nshow INTREQ\nwrite INTREQ $40\nshow INTREQ\n")
                            .shown,
                        "expect INTREQ 0\nexpect INTREQ 1\nexpect INTREQ 0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_look_ahead_is_true_on_detours_too, forget),
        cmocka_unit_test(a_write_takes_a_cycle_and_a_free_one_follows),
        cmocka_unit_test_setup(a_write_can_come_straight_after_any_reset, forget),
        cmocka_unit_test(bbusy_falls_in_the_cycle_of_the_last_slot),
        cmocka_unit_test_setup(random_contention_follows_the_draws_from_the_fourth_cycle, forget),
        cmocka_unit_test_setup(between_frames_the_display_takes_refresh_and_planes, forget),
        cmocka_unit_test_setup(lines_that_can_show_nothing_are_left_out, forget),
        cmocka_unit_test(a_blit_runs_on_under_a_frame),
        cmocka_unit_test(what_can_never_happen_is_an_error),
        cmocka_unit_test(intreq_is_set_until_it_is_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
