/* The policy and the scoreboard by themselves: they are fed steps, with no device. */
#include "tb/scoreboard.h"

#include "support/cmocka.h"
#include "tb/collisions.h"

enum {
    BOTH_UNITS = UNIT_BLITTER | UNIT_COLLISION,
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

static void step(uint8_t slot_free, Pins dut, Pins ref)
{
    const Cycle cycle = {.slot_free = slot_free, .flags = CYCLE_BLITTER | CYCLE_DMA_ON};
    scoreboard_step(&board, &cycle, (Moment){.cycle = ++outcome.now.cycle}, &dut, &ref);
}

/* The size write is cycle 0. */
static void begin(Level level, Offsets offsets)
{
    const Cycle size = {.reg = BLITREF_BLTSIZE,
                        .flags = CYCLE_BLITTER | CYCLE_DMA_ON | CYCLE_WRITE};
    policy = policy_make(&users_blitter, NULL, level, false);
    policy.offsets = offsets;
    outcome = (Outcome){0};
    scoreboard_begin(&board, &policy, BLITREF_OCS, (ResultSink){0}, &outcome);
    scoreboard_reset(&board);
    scoreboard_step(&board, &(Cycle){.flags = CYCLE_BLITTER}, (Moment){0}, &(Pins){0}, &(Pins){0});
    scoreboard_begin_burst(&board);
    scoreboard_step(&board, &size, (Moment){0}, &(Pins){0}, &(Pins){0});
}

/* With BBUSY up: `-` nothing, `A` a fetch, `D` a store, `E` one elsewhere, `F` one of another word.
 * With BBUSY down: `_` nothing, `i` the interrupt, `z` BZERO. */
static Pins pins_of(char letter)
{
    switch (letter) {
    case 'A':
        return (Pins){0x100, 7, PIN_ACCESS | PIN_BUSY, 0};
    case 'D':
    case 'E':
    case 'F':
        return (Pins){letter == 'E' ? 0x102 : 0x100, letter == 'F' ? 8 : 7, STORE_D, 0};
    default:
        return (Pins){.flags = letter == '-'   ? PIN_BUSY
                               : letter == 'i' ? PIN_IRQ
                               : letter == 'z' ? PIN_ZERO
                                               : 0};
    }
}

/* A letter for each cycle. A `.` in `bus` takes that cycle. */
static void play(const char *dut, const char *ref, const char *bus)
{
    for (size_t i = 0; dut[i] != '\0'; i++) {
        step(i >= strlen(bus) || bus[i] != '.', pins_of(dut[i]), pins_of(ref[i]));
    }
}

/* Returns the aspects that have failed. */
static AspectSet end(void)
{
    scoreboard_end_burst(&board, (Burst){.blits = 1}, false);
    scoreboard_end_blit(&board, false);
    scoreboard_close(&board);
    return board.result.failed;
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
    const uint32_t doff = BLITREF_DOUBT_DOFF;
    assert_true(policy_waiver(&users, REASON_UNSETTLED, true, doff).off & ASPECT(WORDS));
    assert_int_equal(policy_waiver(&strict, REASON_UNSETTLED, true, doff).off, 0);
    assert_int_not_equal(policy_waiver(&strict, REASON_NO_RULE, true, 0).off, 0);
    assert_int_equal(policy_waiver(&twins, REASON_NO_RULE, true, 0).off, 0);
}

static void the_level_is_what_both_devices_can_show(void **state)
{
    (void)state;
    const Policy mixed = policy_make(&ours, &untimed_emulator, LEVEL_CYCLES, false);
    assert_int_equal(mixed.level, LEVEL_RESULTS);
    assert_int_equal(mixed.compared_units, UNIT_BLITTER);
    assert_true(mixed.hidden_stores);
}

static void the_manual_has_each_row_of_the_policy(void **state)
{
    (void)state;
    g_autofree char *page = NULL;
    assert_true(g_file_get_contents("docs/your-core.md", &page, NULL, NULL));
    for (Reason reason = 0; reason < REASONS; reason++) {
        g_autofree char *row = g_strdup_printf("\n| %s |", reason_words(reason));
        if (strstr(page, row) == NULL) {
            fail_msg("no row for: %s", reason_words(reason));
        }
    }
}

static void a_level_only_says_which_aspects_fail_the_run(void **state)
{
    (void)state;
    static const struct {
        const char *dut;
        AspectSet failed;
        Level from;
        const char *symptom;
    } faults[] = {
        {"--A-_", ASPECT(ACCESSES), LEVEL_ORDER, "A comes in place of D"},
        {"--E-_", ASPECT(ACCESSES), LEVEL_ORDER, "wrong address of D"},
        {"--F-_", ASPECT(WORDS), LEVEL_ORDER, "wrong word of D"},
        {"--DD_", ASPECT(ACCESSES), LEVEL_ORDER, "one D too many"},
        {"--D-i", ASPECT(IRQ), LEVEL_CYCLES, "one interrupt too many"},
        {"--D__", ASPECT(BBUSY), LEVEL_CYCLES, "the fall of BBUSY comes one slot early"},
        {"---D_", ASPECT(TIMES), LEVEL_CYCLES, "D comes one slot late"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults) * LEVELS; i++) {
        const Level level = i % LEVELS;
        Symptom symptom = {0};
        begin(level, (Offsets){0});
        play(faults[i / LEVELS].dut, "--D-_", "");
        assert_int_equal(end(), faults[i / LEVELS].failed);
        assert_true(level < faults[i / LEVELS].from ||
                    symptom_find(faults[i / LEVELS].symptom, &symptom));
        assert_true(symptoms_are_equal(outcome.failure.symptom, symptom));
        assert_int_equal(outcome.tally.blits, 1);
    }
    assert_int_equal(outcome.failure.origin.time.cycle, 3);
}

static void one_failing_aspect_hides_no_other(void **state)
{
    (void)state;
    begin(LEVEL_CYCLES, (Offsets){0});
    play("--EF-__z", "-DD-_i__", "");
    assert_int_equal(end(), BLIT_ASPECTS & ~ASPECT(MEMORY));
}

static void accesses_far_apart_are_still_compared(void **state)
{
    (void)state;
    for (uint16_t fault = 0; fault <= 1; fault++) {
        begin(LEVEL_ORDER, (Offsets){0});
        for (uint32_t i = 0; i < 100000; i++) {
            step(1, (Pins){2 * i, i == 90000 ? fault : 0, STORE_D, 0}, pins_of('-'));
        }
        for (uint32_t i = 0; i < 100000; i++) {
            step(1, pins_of('-'), (Pins){2 * i, 0, STORE_D, 0});
        }
        assert_int_equal(end(), ASPECT(TIMES) | (fault ? ASPECT(WORDS) : 0));
    }
}

static AspectSet play_with_late_fall(int32_t offset, const char *dut)
{
    begin(LEVEL_CYCLES, (Offsets){.of[STREAM_BUSY_FALL] = offset});
    play(dut, "--D-______", "-.---...");
    return end();
}

static void on_a_busy_bus_an_offset_is_cycles_or_slots_and_no_more(void **state)
{
    (void)state;
    assert_int_equal(play_with_late_fall(1, "--D--_____"), 0);
    assert_int_not_equal(board.result.digests[ASPECT_BBUSY], 0);
    assert_int_equal(play_with_late_fall(1, "--D-----__"), 0);
    assert_int_equal(play_with_late_fall(1, "--D------_"), ASPECT(BBUSY));
    assert_int_equal(play_with_late_fall(1, "--D_______"), ASPECT(BBUSY));
    assert_int_equal(play_with_late_fall(0, "--D--_____"), ASPECT(BBUSY));
    assert_int_equal(play_with_late_fall(1, "---D-_____"), ASPECT(TIMES));
}

static void a_waiver_covers_its_aspects_from_its_cycle_to_the_end_of_its_blit(void **state)
{
    (void)state;
    begin(LEVEL_CYCLES, (Offsets){0});
    scoreboard_waive(&board, REASON_UNSETTLED, BLITREF_DOUBT_LINE_BZERO);
    play("-F-z", "-D-_", "");
    assert_int_equal(end(), ASPECT(WORDS));
    assert_int_not_equal(board.result.digests[ASPECT_BZERO], 0);
    assert_int_equal(outcome.tally.partial_blits, 1);
    scoreboard_begin_burst(&board);
    assert_int_equal(board.result.off, 0);

    /* The DUT is late before the write, though its access comes after it. */
    begin(LEVEL_CYCLES, (Offsets){0});
    play("--", "-D", "");
    scoreboard_waive(&board, REASON_LIVE_WRITE, 0);
    play("F-_", "--_", "");
    assert_int_equal(end(), ASPECT(TIMES));
}

static AspectSet read_twice(uint16_t first, uint16_t second, uint16_t third)
{
    static CollisionBoard collisions;
    const ClxdatRead with_hit = {.value = 0x8002, .young = 2, .polled = true};
    const ClxdatRead empty = {.value = 0x8000, .polled = true};
    begin(LEVEL_RESULTS, (Offsets){0});
    collisions_begin(&collisions, &policy, (ResultSink){0}, &outcome);
    collisions_reset(&collisions);
    collisions_read(&collisions, &with_hit, first, with_hit.value);
    collisions_read(&collisions, &empty, second, empty.value);
    collisions_read(&collisions, &empty, third, empty.value);
    return collisions.result.failed;
}

static void a_hit_may_miss_one_read_but_not_two(void **state)
{
    (void)state;
    assert_int_equal(read_twice(0x8000, 0x8002, 0x8000), 0);
    assert_int_equal(read_twice(0x8000, 0x8002, 0x8002), ASPECT(CLXDAT));
    assert_true(outcome.failure.symptom.more);
    assert_int_equal(read_twice(0x8000, 0x8000, 0x8000), ASPECT(CLXDAT));
    assert_int_equal(outcome.failure.origin.missing_clxdat, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_users_units_earn_a_pass),
        cmocka_unit_test(evidence_decides_what_is_waived),
        cmocka_unit_test(the_level_is_what_both_devices_can_show),
        cmocka_unit_test(the_manual_has_each_row_of_the_policy),
        cmocka_unit_test(a_level_only_says_which_aspects_fail_the_run),
        cmocka_unit_test(one_failing_aspect_hides_no_other),
        cmocka_unit_test(accesses_far_apart_are_still_compared),
        cmocka_unit_test(on_a_busy_bus_an_offset_is_cycles_or_slots_and_no_more),
        cmocka_unit_test(a_waiver_covers_its_aspects_from_its_cycle_to_the_end_of_its_blit),
        cmocka_unit_test(a_hit_may_miss_one_read_but_not_two),
    };
    scoreboard_create(&board);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    scoreboard_destroy(&board);
    return failed;
}
