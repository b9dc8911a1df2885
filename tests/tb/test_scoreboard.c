/* The policy and the scoreboard by themselves, with no device. */
#include "tb/scoreboard.h"

#include "support/cmocka.h"

enum {
    BOTH_UNITS = UNIT_BLITTER | UNIT_COLLISION,
    FETCH_A = PIN_ACCESS | PIN_BUSY,
    STORE_D = PIN_ACCESS | PIN_BUSY | PIN_STORE | PIN_CHANNEL,
};

static const DeviceType ours = {.units = BOTH_UNITS, .finest_level = LEVEL_CYCLES};
static const DeviceType users_blitter = {
    .units = BOTH_UNITS, .users_units = UNIT_BLITTER, .finest_level = LEVEL_CYCLES};
static const DeviceType untimed_emulator = {
    .units = UNIT_BLITTER, .users_units = UNIT_BLITTER, .emulator = true};

static Scoreboard board;
static Policy policy;
static Outcome outcome;

static void begin(Level level, Offsets offsets)
{
    policy = policy_make(&users_blitter, NULL, level, false);
    policy.offsets = offsets;
    outcome = (Outcome){0};
    scoreboard_begin(&board, &policy, &outcome);
    scoreboard_size_write(&board, false);
}

static void put(Side side, Stream stream, int64_t cycles, int64_t slots, Pins pins)
{
    scoreboard_put(&board, side, stream,
                   &(Transaction){{cycles, slots, 1}, (uint64_t)cycles, pins});
}

static void only_a_users_units_earn_a_pass(void **state)
{
    (void)state;
    const Policy users = policy_make(&users_blitter, NULL, LEVEL_CYCLES, false);
    assert_int_equal(users.units, UNIT_BLITTER);
    assert_int_equal(users.compared_units, BOTH_UNITS);
    assert_int_equal(users.strict_units, UNIT_COLLISION);
    assert_int_equal(policy_make(&ours, NULL, LEVEL_CYCLES, false).units, BOTH_UNITS);
}

static void evidence_decides_what_is_waived(void **state)
{
    (void)state;
    const Policy users = policy_make(&users_blitter, NULL, LEVEL_CYCLES, false);
    const Policy strict = policy_make(&users_blitter, NULL, LEVEL_CYCLES, true);
    const Policy twins = policy_make(&users_blitter, &ours, LEVEL_CYCLES, false);
    assert_true(policy_waived_doubts(&users) & BLITREF_DOUBT_DOFF);
    assert_int_equal(policy_waived_doubts(&strict), BLITREF_DOUBT_LIVE_LINE);
    assert_int_equal(policy_waived_doubts(&twins), 0);
}

static void the_level_is_what_both_devices_can_show(void **state)
{
    (void)state;
    const Policy mixed = policy_make(&ours, &untimed_emulator, LEVEL_CYCLES, false);
    assert_int_equal(mixed.level, LEVEL_RESULTS);
    assert_int_equal(mixed.compared_units, UNIT_BLITTER);
    assert_true(mixed.hidden_stores);
}

static void each_level_catches_what_it_compares(void **state)
{
    (void)state;
    static const struct {
        int64_t cycle;
        Pins pins;
        Level from;
        FailureKind kind;
    } faults[] = {
        {4, {0x100, 7, FETCH_A, 0}, LEVEL_ORDER, FAILURE_CHANNEL},
        {4, {0x102, 7, STORE_D, 0}, LEVEL_ORDER, FAILURE_ADDRESS},
        {4, {0x100, 8, STORE_D, 0}, LEVEL_ORDER, FAILURE_DATA},
        {5, {0x100, 7, STORE_D, 0}, LEVEL_CYCLES, FAILURE_ACCESS_CYCLE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        for (Level level = 0; level < LEVELS; level++) {
            begin(level, (Offsets){0});
            put(SIDE_REF, STREAM_ACCESS, 4, 4, (Pins){0x100, 7, STORE_D, 0});
            put(SIDE_DUT, STREAM_ACCESS, faults[i].cycle, faults[i].cycle, faults[i].pins);
            assert_int_equal(outcome.failure.kind, level >= faults[i].from ? faults[i].kind : 0);
        }
    }
    assert_string_equal(outcome.failure.symptom, "D comes one slot late");
    assert_int_equal(outcome.failure.origin.tick, 4);
}

static void a_transaction_without_a_partner_fails_at_the_end(void **state)
{
    (void)state;
    begin(LEVEL_CYCLES, (Offsets){0});
    put(SIDE_REF, STREAM_IRQ, 9, 9, (Pins){0});
    assert_false(scoreboard_is_even(&board));
    assert_int_equal(outcome.failure.kind, FAILURE_NONE);
    scoreboard_check_leftovers(&board);
    assert_string_equal(outcome.failure.symptom, "one interrupt too few");
}

static void accesses_far_apart_are_still_compared(void **state)
{
    (void)state;
    for (uint16_t fault = 0; fault <= 1; fault++) {
        begin(LEVEL_ORDER, (Offsets){0});
        for (Side side = SIDE_DUT; side <= SIDE_REF; side++) {
            for (uint32_t i = 0; i < 200000; i++) {
                const uint16_t word = side == SIDE_DUT && i == 150000 ? fault : 0;
                put(side, STREAM_ACCESS, i, i, (Pins){2 * i, word, STORE_D, 0});
            }
        }
        scoreboard_check_leftovers(&board);
        assert_int_equal(outcome.failure.kind != FAILURE_NONE, fault);
    }
}

static FailureKind bbusy_falls(int32_t offset, int64_t cycles, int64_t slots)
{
    begin(LEVEL_CYCLES, (Offsets){.busy_fall = offset});
    put(SIDE_REF, STREAM_BUSY_FALL, 20, 10, (Pins){0});
    put(SIDE_DUT, STREAM_BUSY_FALL, cycles, slots, (Pins){0});
    return outcome.failure.kind;
}

static void on_a_busy_bus_an_offset_is_cycles_or_slots_and_no_more(void **state)
{
    (void)state;
    assert_int_equal(bbusy_falls(1, 21, 10), FAILURE_NONE);
    assert_int_equal(bbusy_falls(1, 25, 11), FAILURE_NONE);
    assert_int_equal(bbusy_falls(1, 20, 10), FAILURE_BBUSY);
    assert_int_equal(bbusy_falls(1, 26, 12), FAILURE_BBUSY);
    assert_int_equal(bbusy_falls(0, 21, 10), FAILURE_BBUSY);
}

static void an_offset_of_bbusy_does_not_move_an_access(void **state)
{
    (void)state;
    begin(LEVEL_CYCLES, (Offsets){.busy_fall = 1});
    put(SIDE_REF, STREAM_ACCESS, 20, 10, (Pins){0, 0, FETCH_A, 0});
    put(SIDE_DUT, STREAM_ACCESS, 19, 9, (Pins){0, 0, FETCH_A, 0});
    assert_int_equal(outcome.failure.kind, FAILURE_ACCESS_CYCLE);
}

static void a_waiver_is_as_narrow_as_its_reason(void **state)
{
    (void)state;
    begin(LEVEL_CYCLES, (Offsets){0});
    scoreboard_waive(&board, ASPECT_BZERO, "it is a line");
    scoreboard_final_zero(&board, true, false);
    assert_string_equal(outcome.waiver, "BZERO: RTL 1, model 0; waived, as it is a line");
    assert_int_equal(outcome.failure.kind, FAILURE_NONE);
    scoreboard_memory(&board, 0x100, 1, 2);
    assert_string_equal(outcome.failure.message, "memory at $000100: RTL $0001, model $0002");

    begin(LEVEL_CYCLES, (Offsets){0});
    scoreboard_waive(&board, ALL_ASPECTS, "");
    scoreboard_clxdat(&board, 0x8000, (ClxdatRead){.value = 0x8001}, "as read");
    assert_int_equal(outcome.failure.kind, FAILURE_CLXDAT);

    begin(LEVEL_CYCLES, (Offsets){0});
    scoreboard_waive(&board, ALL_ASPECTS, "");
    scoreboard_resume(&board);
    scoreboard_final_zero(&board, true, false);
    assert_int_equal(outcome.failure.kind, FAILURE_BZERO);
}

static void a_hit_may_miss_one_read_but_not_two(void **state)
{
    (void)state;
    const ClxdatRead with_hit = {.value = 0x8002, .young = 2};
    const ClxdatRead empty = {.value = 0x8000};
    begin(LEVEL_RESULTS, (Offsets){0});
    assert_int_equal(scoreboard_clxdat(&board, 0x8000, with_hit, ""), 0);
    assert_int_equal(scoreboard_clxdat(&board, 0x8002, empty, ""), 0);
    assert_int_equal(scoreboard_clxdat(&board, 0x8002, empty, ""), 2);
    begin(LEVEL_RESULTS, (Offsets){0});
    assert_int_equal(scoreboard_clxdat(&board, 0x8000, with_hit, ""), 0);
    assert_int_equal(scoreboard_clxdat(&board, 0x8000, empty, ""), 2);
    assert_string_equal(outcome.failure.symptom, "CLXDAT lacks a hit of a sprite and a playfield");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_users_units_earn_a_pass),
        cmocka_unit_test(evidence_decides_what_is_waived),
        cmocka_unit_test(the_level_is_what_both_devices_can_show),
        cmocka_unit_test(each_level_catches_what_it_compares),
        cmocka_unit_test(a_transaction_without_a_partner_fails_at_the_end),
        cmocka_unit_test(accesses_far_apart_are_still_compared),
        cmocka_unit_test(on_a_busy_bus_an_offset_is_cycles_or_slots_and_no_more),
        cmocka_unit_test(an_offset_of_bbusy_does_not_move_an_access),
        cmocka_unit_test(a_waiver_is_as_narrow_as_its_reason),
        cmocka_unit_test(a_hit_may_miss_one_read_but_not_two),
    };
    scoreboard_create(&board);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    scoreboard_destroy(&board);
    return failed;
}
