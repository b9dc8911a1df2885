/* What the scoreboard catches at each level, shown by falsifying the RTL's pins. */
#include "util/memory.h"
#include "cosim/rig.h"
#include "stimulus/generator.h"
#include "support/cmocka.h"

#define COPY                                                                                       \
    "noise $1000 8 1\nwrite BLTCON0 $09f0\nwrite.l BLTAFWM -1\nwrite BLTAPT $1000\n"               \
    "write BLTDPT $2000\nwrite BLTSIZE 2<<6|2\n"
#define SCREEN                                                                                     \
    "write.l DIWSTRT $90819281\nwrite.l DDFSTRT $003800d0\nwrite BPLCON0 $1200\nwrite DMACON "     \
    "$8100\n"

static bool stores(const DevicePins *pins)
{
    return (pins->flags & DEVICE_REQUEST) && (pins->flags & DEVICE_STORE);
}

#define TAMPERER(name)                                                                             \
    static void name(__attribute__((unused)) uint64_t slot,                                        \
                     __attribute__((unused)) uint32_t inputs, DevicePins *pins)

TAMPERER(flip_data)
{
    pins->data ^= 0x10;
}

TAMPERER(move_store)
{
    pins->address += stores(pins) ? 0x100 : 0;
}

TAMPERER(call_a_b)
{
    pins->flags |= stores(pins) ? 0 : BLITREF_B;
}

TAMPERER(drop_last_store)
{
    pins->flags &= (uint8_t)(pins->address == 0x2006 ? ~DEVICE_REQUEST : ~0);
}

TAMPERER(never_store)
{
    pins->flags &= (uint8_t)~DEVICE_STORE;
}

TAMPERER(flip_zero_after_start)
{
    pins->flags ^= slot > 24 ? DEVICE_ZERO : 0;
}

TAMPERER(never_busy)
{
    pins->flags &= (uint8_t)~DEVICE_BUSY;
}

TAMPERER(always_busy)
{
    pins->flags |= DEVICE_BUSY;
}

TAMPERER(never_interrupt)
{
    pins->flags &= (uint8_t)~DEVICE_IRQ;
}

static void delay(uint8_t pin, DevicePins *pins)
{
    static uint8_t last_flags;
    const uint8_t flags = pins->flags;
    pins->flags = (uint8_t)((flags & ~pin) | (last_flags & pin));
    last_flags = flags;
}

TAMPERER(delay_interrupt)
{
    delay(DEVICE_IRQ, pins);
}

TAMPERER(delay_busy)
{
    delay(DEVICE_BUSY, pins);
}

static void each_level_catches_what_it_compares(void **state)
{
    (void)state;
    static const struct {
        void (*tamper)(uint64_t slot, uint32_t inputs, DevicePins *pins);
        FailureKind kinds[LEVELS];
    } faults[] = {
        {NULL, {FAILURE_NONE, FAILURE_NONE, FAILURE_NONE}},
        {flip_data, {FAILURE_MEMORY, FAILURE_DATA, FAILURE_DATA}},
        {move_store, {FAILURE_MEMORY, FAILURE_ADDRESS, FAILURE_ADDRESS}},
        {call_a_b, {FAILURE_NONE, FAILURE_CHANNEL, FAILURE_CHANNEL}},
        {drop_last_store, {FAILURE_MEMORY, FAILURE_ACCESS_COUNT, FAILURE_ACCESS_CYCLE}},
        {never_store, {FAILURE_MEMORY, FAILURE_CHANNEL, FAILURE_CHANNEL}},
        {flip_zero_after_start, {FAILURE_BZERO, FAILURE_BZERO, FAILURE_BZERO}},
        {never_busy, {FAILURE_NONE, FAILURE_NONE, FAILURE_BBUSY}},
        {always_busy, {FAILURE_HANG, FAILURE_HANG, FAILURE_BBUSY}},
        {never_interrupt, {FAILURE_NONE, FAILURE_NONE, FAILURE_IRQ}},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        for (Level level = 0; level < LEVELS; level++) {
            const Rig ours = {false, {.level = level}, faults[i].tamper, NULL};
            const Rig users = {true, {.level = level}, faults[i].tamper, NULL};
            rig_assert_failure(rig_play(&ours, COPY "wait\n"), faults[i].kinds[level]);
            rig_assert_failure(rig_play(&users, COPY), faults[i].kinds[level]);
        }
    }
}

static void a_mismatch_gives_its_place_and_both_values(void **state)
{
    (void)state;
    const Rig rig = {.standard.level = LEVEL_CYCLES, .tamper_slot = flip_data};
    const Failure failure =
        rig_play(&rig, "write BLTCON0 $01ff\nwrite BLTSIZE $41\nwait\n").outcome.failure;
    assert_string_equal(failure.message,
                        "data of D at $000000 (mem_wdata): RTL $ffef, model $ffff");
    assert_int_equal(failure.place.line, 3);
    assert_int_equal(failure.place.cycle, 4 + 7); /* the size write, then `-- -D` after start-up */
}

static void only_we_are_held_to_the_cycle_of_the_interrupt(void **state)
{
    (void)state;
    Rig rig = {.standard.level = LEVEL_CYCLES, .tamper_slot = delay_interrupt};
    rig_assert_failure(rig_play(&rig, COPY), FAILURE_IRQ);
    rig.as_users = true;
    rig_assert_failure(rig_play(&rig, COPY), FAILURE_NONE);
    rig.standard.unsettled = true;
    rig_assert_failure(rig_play(&rig, COPY), FAILURE_IRQ);
    rig.standard.offsets.irq = 1;
    rig_assert_failure(rig_play(&rig, COPY), FAILURE_NONE);
}

static void an_offset_must_be_met_exactly(void **state)
{
    (void)state;
    Rig rig = {true,
               {.level = LEVEL_CYCLES, .offsets = {.busy_rise = 1, .busy_fall = 1}},
               delay_busy,
               NULL};
    rig_assert_failure(rig_play(&rig, COPY "wait\nexpect timing 4 11\n"), FAILURE_NONE);
    rig_assert_failure(rig_play(&rig, COPY "wait\nexpect timing 4 12\n"), FAILURE_EXPECT);
    rig.standard.offsets.busy_fall = 2;
    rig_assert_failure(rig_play(&rig, COPY), FAILURE_BBUSY);
    rig.standard.offsets = (Offsets){.start = 1, .busy_rise = 1, .busy_fall = 1};
    rig_assert_failure(rig_play(&rig, COPY), FAILURE_ACCESS_CYCLE);
}

static void on_a_busy_bus_a_user_is_asked_only_for_order(void **state)
{
    (void)state;
    const char *const busy_bus = "contention 50\nidle 9\n";
    Rig rig = {true, {.level = LEVEL_CYCLES}, never_interrupt, NULL};
    rig_assert_failure(rig_play(&rig, "%s" COPY, busy_bus), FAILURE_IRQ);
    rig.tamper_slot = flip_data;
    rig_assert_failure(rig_play(&rig, "%s" COPY, busy_bus), FAILURE_DATA);
    rig.tamper_slot = delay_busy;
    const char *const paused =
        "write DMACON $40\n" COPY "write DMACON $8040\nwait\nexpect timing 1 1\n";
    assert_int_equal(rig_play(&rig, "%s", paused).outcome.tally.skipped_expects, 1);
    rig_assert_failure(rig_play(&rig, "%s", paused), FAILURE_NONE);
    rig.standard.unsettled = true;
    rig_assert_failure(rig_play(&rig, "%s", paused), FAILURE_BBUSY);
}

static void an_unsettled_blit_excuses_only_a_user(void **state)
{
    (void)state;
    const char *const wide_line = "write.l BLTCON0 $0bff0001\nwrite BLTSIZE 3<<6|5\n";
    Rig rig = {true, {.level = LEVEL_CYCLES}, flip_data, NULL};
    const Played excused = rig_play(&rig, "%s", wide_line);
    rig_assert_failure(excused, FAILURE_NONE);
    assert_int_equal(excused.outcome.tally.excused_cases, 1);
    rig.as_users = false;
    rig_assert_failure(rig_play(&rig, "%s", wide_line), FAILURE_DATA);
}

static void after_a_write_during_a_blit_only_expects_and_hangs_count(void **state)
{
    (void)state;
    Rig rig = {false, {.level = LEVEL_CYCLES}, flip_data, NULL};
    const Played played = rig_play(&rig, COPY "write BLTCDAT 0\nwait\n");
    rig_assert_failure(played, FAILURE_NONE);
    assert_int_equal(played.outcome.tally.unchecked_cases, 1);
    rig_assert_failure(rig_play(&rig, COPY "write BLTCDAT 0\nwait\nexpect BZERO 1\n"),
                       FAILURE_EXPECT);
    /* OCS has no such register, so nothing is unsettled. */
    rig_assert_failure(rig_play(&rig, COPY "write BLTSIZV 0\nwait\n"), FAILURE_DATA);
}

static void lower_levels_skip_and_count_what_they_cannot_judge(void **state)
{
    (void)state;
    const char *const wrong = COPY "wait\nexpect slots A\nexpect timing 1 1\nexpect BBUSY 1\n";
    const Rig order = {.standard.level = LEVEL_ORDER};
    const Rig results = {.standard.level = LEVEL_RESULTS};
    assert_int_equal(rig_play(&order, "%s", wrong).outcome.tally.skipped_expects, 3);
    rig_assert_failure(rig_play(&order, "%sexpect bus 1\n", wrong), FAILURE_EXPECT);
    assert_int_equal(rig_play(&results, "%sexpect bus 1\n", wrong).outcome.tally.skipped_expects,
                     4);
}

static uint16_t add_sprite_hit(uint16_t clxdat)
{
    return clxdat | 0x0200;
}

static void clxdat_is_compared_without_being_read(void **state)
{
    (void)state;
    const Rig rig = {.standard.level = LEVEL_RESULTS, .tamper_clxdat = add_sprite_hit};
    rig_assert_failure(rig_play(&rig, SCREEN "frame\n"), FAILURE_CLXDAT);
    rig_assert_failure(rig_play(&rig, SCREEN "frame poll 5\n"), FAILURE_CLXDAT);
}

static void polling_leaves_clxdat_empty(void **state)
{
    (void)state;
    const Rig rig = {.standard.level = LEVEL_CYCLES};
    assert_string_equal(
        rig_play(&rig, SCREEN "frame\nshow CLXDAT\nframe poll 1\nshow CLXDAT\n").shown,
        "expect CLXDAT $8001\nexpect CLXDAT $8000\n");
}

static void our_rtl_passes_as_a_users_at_every_level(void **state)
{
    (void)state;
    const GeneratorOptions options = {11, ALL_FEATURES, false};
    Case test = {0};
    for (uint64_t index = 0; index < 1500; index++) {
        const Rig rig = {.as_users = true, .standard.level = (Level)(index % LEVELS)};
        generator_make_case(&test, &options, index);
        const Played played = rig_play_case(&rig, &test);
        rig_assert_failure(played, FAILURE_NONE);
        assert_int_equal(played.outcome.tally.excused_cases, 0);
    }
    case_free(&test);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_catches_what_it_compares),
        cmocka_unit_test(a_mismatch_gives_its_place_and_both_values),
        cmocka_unit_test(only_we_are_held_to_the_cycle_of_the_interrupt),
        cmocka_unit_test(an_offset_must_be_met_exactly),
        cmocka_unit_test(on_a_busy_bus_a_user_is_asked_only_for_order),
        cmocka_unit_test(an_unsettled_blit_excuses_only_a_user),
        cmocka_unit_test(after_a_write_during_a_blit_only_expects_and_hangs_count),
        cmocka_unit_test(lower_levels_skip_and_count_what_they_cannot_judge),
        cmocka_unit_test(clxdat_is_compared_without_being_read),
        cmocka_unit_test(polling_leaves_clxdat_empty),
        cmocka_unit_test(our_rtl_passes_as_a_users_at_every_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
