/* What a pass means: the model against itself, and against tampered copies. */
#include <string.h>

#include "run/offsets.h"
#include "tb/rig.h"

#define COPY                                                                                       \
    "poke $1000 1 2 3 4\nwrite.l BLTCON0 $09f00000\nwrite.l BLTAFWM -1\nwrite BLTAPT $1000\n"      \
    "write BLTDPT $2000\nwrite BLTSIZE 1<<6|4\n"
#define COPY_WITH_DOFF                                                                             \
    "case doff\nchipset ecs\npoke $1000 5\nwrite.l BLTCON0 $090f0080\nwrite.l BLTAFWM -1\n"        \
    "write BLTAPT $1000\nwrite BLTDPT $3000\nwrite BLTSIZE 1<<6|1\nwait\n"

enum {
    FUZZ_CASES = 1500,
};

/* Correct devices */

static void the_model_passes_against_itself(void **state)
{
    (void)state;
    for (int variant = 0; variant < 3 * LEVELS; variant++) {
        const Rig rig = {.level = variant % LEVELS,
                         .unsettled = variant / LEVELS == 1,
                         .against_itself = variant / LEVELS == 2};
        const Outcome outcome = rig_fuzz(&rig, ALL_FEATURES, 300);
        assert_int_equal(outcome.failure.kind, FAILURE_NONE);
        assert_true(outcome.tally.blits > 200 && outcome.tally.frames > 10);
    }
}

/* An inverted BZERO between blits would fail, so this one differs only where it may. */
static void scramble_after_reset(Golden *dut, const Cycle *cycle, Pins *pins)
{
    (void)pins;
    for (uint16_t reg = BLITREF_BLTCON0; (cycle->flags & CYCLE_RESET) && reg <= BLITREF_BLTADAT;
         reg += 2) {
        if (reg != BLITREF_BLTSIZE && reg != BLITREF_BLTSIZH) {
            blitref_blitter_write(&dut->blitter, reg, (uint16_t)(0x9e37 * reg + 0x1234));
        }
    }
    if (cycle->flags & CYCLE_RESET) {
        dut->blitter.zero = dut->blitter.bzero_read = true;
        blitref_pixels_set(&dut->pixels, BLITREF_CLXCON, 0xffff);
    }
}

static void nothing_is_assumed_of_the_registers_after_reset(void **state)
{
    (void)state;
    Rig rig = {.level = LEVEL_CYCLES, .tamper_outputs = scramble_after_reset};
    assert_int_equal(rig_fuzz(&rig, ALL_FEATURES, FUZZ_CASES).failure.kind, FAILURE_NONE);
    rig.unsettled = true;
    assert_int_not_equal(rig_fuzz(&rig, ALL_FEATURES, FUZZ_CASES).failure.kind, FAILURE_NONE);
}

static void use_every_other_cycle(Golden *dut, Cycle *cycle)
{
    static bool resting;
    (void)dut;
    resting ^= cycle_is_slot(cycle) && (cycle->flags & CYCLE_BLITTER);
    cycle->slot_free &= resting ? 6 : 7;
}

static void a_slower_blitter_passes_below_the_level_cycles(void **state)
{
    (void)state;
    for (Level level = 0; level < LEVELS; level++) {
        const Rig rig = {.level = level, .tamper_inputs = use_every_other_cycle};
        const Outcome outcome = rig_fuzz(&rig, BLITTER_FEATURES, FUZZ_CASES);
        assert_int_equal(outcome.failure.kind == FAILURE_NONE, level < LEVEL_CYCLES);
    }
}

static void delay_bbusy(Golden *dut, const Cycle *cycle, Pins *pins)
{
    static uint8_t before;
    (void)dut;
    if (cycle->flags & CYCLE_BLITTER) {
        const uint8_t now = pins->flags & PIN_BUSY;
        pins->flags = (uint8_t)((pins->flags & ~PIN_BUSY) | before);
        before = cycle->flags & CYCLE_RESET ? 0 : now;
    }
}

static void an_offset_must_be_met_exactly(void **state)
{
    (void)state;
    for (int32_t offset = 0; offset <= 2; offset++) {
        const Rig rig = {
            .level = LEVEL_CYCLES, .offsets = {{0, offset, offset}}, .tamper_outputs = delay_bbusy};
        const Outcome outcome = rig_fuzz(&rig, BLITTER_FEATURES, FUZZ_CASES);
        assert_int_equal(outcome.failure.kind, offset == 1 ? FAILURE_NONE : FAILURE_BBUSY);
    }
}

/* The rules of the bus */

static void ignore_dma_on(Golden *dut, Cycle *cycle)
{
    (void)dut;
    cycle->flags |= CYCLE_DMA_ON;
}

static void drop_bbusy_in_a_stall(Golden *dut, const Cycle *cycle, Pins *pins)
{
    (void)dut;
    pins->flags &= (uint8_t)(cycle_is_slot(cycle) ? ~0 : ~PIN_BUSY);
}

static void never_drop_bbusy(Golden *dut, const Cycle *cycle, Pins *pins)
{
    (void)cycle;
    pins->flags |= dut->blitter.regs.rows != 0 && !(cycle->flags & CYCLE_WRITE) ? PIN_BUSY : 0;
}

static void the_rules_of_the_bus_hold_at_the_lowest_level(void **state)
{
    (void)state;
    assert_fails(rig_play(&(Rig){.tamper_inputs = ignore_dma_on},
                          COPY "write DMACON $40\nidle 50\nwrite DMACON $8040\n"),
                 FAILURE_BUS_RULE);
    assert_fails(rig_play(&(Rig){.tamper_outputs = drop_bbusy_in_a_stall}, "contention 50\n" COPY),
                 FAILURE_BUS_RULE);
}

static void interrupt_twice(Golden *dut, const Cycle *cycle, Pins *pins)
{
    static uint32_t history;
    (void)dut;
    history = cycle->flags & CYCLE_RESET ? 0 : history << 1 | ((pins->flags & PIN_IRQ) != 0);
    pins->flags |= history & 1 << 5 ? PIN_IRQ : 0;
}

static void what_comes_after_the_last_blit_is_compared_too(void **state)
{
    (void)state;
    const Rig rig = {.level = LEVEL_CYCLES, .tamper_outputs = interrupt_twice};
    assert_fails(rig_play(&rig, COPY), FAILURE_IRQ);
}

static void drop_bbusy_early_in_two_rows(Golden *dut, const Cycle *cycle, Pins *pins)
{
    (void)cycle;
    if (dut->blitter.regs.rows == 2 && blitref_blitter_words_left(&dut->blitter) < 4) {
        pins->flags &= (uint8_t)~PIN_BUSY;
    }
}

static void the_rules_of_the_bus_hold_straight_after_another_blit(void **state)
{
    (void)state;
    const Rig rig = {.tamper_outputs = drop_bbusy_early_in_two_rows};
    assert_fails(rig_play(&rig, COPY "wait\nwrite BLTDPT $3000\nwrite BLTSIZE 2<<6|4\n"),
                 FAILURE_BUS_RULE);
}

static void repeat_the_last_d(Golden *dut, const Cycle *cycle, Pins *pins)
{
    static Pins before;
    const Pins now = *pins;
    (void)dut, (void)cycle;
    *pins = (before.flags & (PIN_STORE | PIN_BUSY)) == PIN_STORE && before.address == 0x2006
                ? before
                : now;
    before = now;
}

static void only_one_store_may_follow_bbusy(void **state)
{
    (void)state;
    const Rig rig = {.tamper_outputs = repeat_the_last_d};
    assert_fails(rig_play(&rig, COPY "wait\nexpect slots A-ADADAD-D\n"), FAILURE_BUS_RULE);
    assert_fails(rig_play(&rig, COPY), FAILURE_BUS_RULE);
}

static uint32_t cycles_after_bbusy;

static void drop_writes_after_bbusy(Golden *dut, Cycle *cycle)
{
    cycles_after_bbusy = dut->blitter.busy            ? 0
                         : cycle->flags & CYCLE_RESET ? 100
                                                      : cycles_after_bbusy + 1;
    if (cycles_after_bbusy < 12) {
        cycle->flags &= (uint8_t)~CYCLE_WRITE;
    }
}

static void interrupt_late(Golden *dut, const Cycle *cycle, Pins *pins)
{
    (void)dut, (void)cycle;
    pins->flags = (uint8_t)((pins->flags & ~PIN_IRQ) | (cycles_after_bbusy == 12 ? PIN_IRQ : 0));
}

static void a_wait_is_for_bbusy_and_not_for_the_interrupt(void **state)
{
    (void)state;
    const Rig rig = {.tamper_inputs = drop_writes_after_bbusy, .tamper_outputs = interrupt_late};
    assert_passes(rig_play(&rig, COPY "wait\nidle 12\nwrite BLTAPT $1000\nwrite BLTSIZE 65\n"));
    assert_fails(rig_play(&rig, COPY "wait\nwrite BLTAPT $1000\nidle 12\nwrite BLTSIZE 65\n"),
                 FAILURE_MEMORY);
}

/* While the last D is owed */

static void spoil_the_last_d_by_a_mask(Golden *dut, Cycle *cycle)
{
    if ((cycle->flags & CYCLE_WRITE) && cycle->reg == BLITREF_BLTAFWM && !dut->blitter.busy) {
        dut->blitter.result &= cycle_word(cycle);
    }
}

static void a_write_meets_the_last_d_at_every_level(void **state)
{
    (void)state;
    for (Level level = 0; level < LEVELS; level++) {
        const char *scenario = COPY "idle 10\nwrite BLTAFWM 0\n"; /* as BBUSY first reads 0 */
        const Rig rig = {.level = level, .tamper_inputs = spoil_the_last_d_by_a_mask};
        assert_int_equal(rig_play(&(Rig){.level = level}, scenario).outcome.tally.blits, 1);
        assert_fails(rig_play(&rig, scenario),
                     level == LEVEL_RESULTS ? FAILURE_MEMORY : FAILURE_DATA);
    }
}

static void be_slow_and_spoil_the_last_d(Golden *dut, Cycle *cycle)
{
    use_every_other_cycle(dut, cycle);
    spoil_the_last_d_by_a_mask(dut, cycle);
}

static void a_write_meets_the_last_d_of_a_slower_blitter(void **state)
{
    (void)state;
    const char *scenario = COPY "idle 10\nwrite BLTAFWM 0\n";
    const Played sound = rig_play(&(Rig){.tamper_inputs = use_every_other_cycle}, scenario);
    assert_passes(sound);
    assert_int_equal(sound.outcome.tally.blits, 1);
    assert_fails(rig_play(&(Rig){.tamper_inputs = be_slow_and_spoil_the_last_d}, scenario),
                 FAILURE_MEMORY);
}

static void what_bears_on_the_last_d_after_the_next_size_write_is_waived(void **state)
{
    (void)state;
    static const char *const endings[] = {
        "write BLTDPT $3000\nwrite DMACON $8040\n",
        "write BLTCON0 $08f0\nwrite DMACON $8040\n",
        "poke $2006 9\nwrite DMACON $8040\n",
        "reset\n",
        "",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *scenario =
            g_strconcat(COPY "idle 9\nwrite DMACON $40\nwrite BLTSIZE 1<<6|1\n", endings[i], NULL);
        for (int variant = 0; variant < 2 * LEVELS; variant++) {
            const Rig rig = {.level = variant / 2, .unsettled = variant % 2};
            const Played result = rig_play(&rig, scenario);
            assert_passes(result);
        }
    }
}

/* Waivers */

static void ignore_doff(Golden *dut, Cycle *cycle)
{
    (void)dut;
    if (cycle->reg == BLITREF_BLTCON1) {
        cycle->data &= ~((uint64_t)BLITREF_DOFF << BLITREF_FIRST_WORD);
    }
}

static void ignore_doff_and_spoil_a_word(Golden *dut, Cycle *cycle)
{
    ignore_doff(dut, cycle);
    *blitref_ram_word(&dut->ram, 0x1002) = 9;
}

static void an_unsettled_rule_is_waived_and_counted(void **state)
{
    (void)state;
    Rig rig = {.level = LEVEL_CYCLES, .tamper_inputs = ignore_doff};
    const Played result = rig_play(&rig, COPY_WITH_DOFF COPY "wait\nexpect mem $2000 1 2 3 4\n");
    assert_passes(result);
    assert_non_null(strstr(result.outcome.waiver, "unsettled"));
    assert_int_equal(result.outcome.tally.partial_blits, 1);
    assert_int_equal(result.outcome.tally.blits, 1);
    assert_int_equal(result.outcome.tally.expects, 1);
    rig.unsettled = true;
    assert_fails(rig_play(&rig, COPY_WITH_DOFF), FAILURE_DATA);
}

static void comparing_resumes_with_the_next_blit(void **state)
{
    (void)state;
    const Rig rig = {.level = LEVEL_CYCLES, .tamper_inputs = ignore_doff_and_spoil_a_word};
    assert_fails(rig_play(&rig, COPY_WITH_DOFF COPY), FAILURE_DATA);
}

static uint32_t bltbdat_writes;

static void ignore_doff_and_count_bltbdat(Golden *dut, Cycle *cycle)
{
    ignore_doff(dut, cycle);
    bltbdat_writes += (cycle->flags & CYCLE_WRITE) && cycle->reg == BLITREF_BLTBDAT;
}

static uint32_t count_bltbdat_writes(const char *scenario)
{
    const Rig rig = {.level = LEVEL_CYCLES, .tamper_inputs = ignore_doff_and_count_bltbdat};
    bltbdat_writes = 0;
    assert_passes(rig_play(&rig, scenario));
    return bltbdat_writes;
}

#define WAIVED_WITH_B COPY_WITH_DOFF "write BLTBDAT $1234\nwrite BLTSIZE 1<<6|1\nwait\n"

/* A core that wrongly shifts the restored word in would fail for a write that is not in the case.
 */
static void b_is_restored_only_for_a_blit_that_does_not_fetch_it(void **state)
{
    (void)state;
    const uint32_t before = count_bltbdat_writes(WAIVED_WITH_B);
    assert_int_equal(
        count_bltbdat_writes(WAIVED_WITH_B "write.l BLTCON0 $01cc0000\nwrite BLTSIZE 1<<6|1\n"),
        before + 1);
    assert_int_equal(
        count_bltbdat_writes(WAIVED_WITH_B "write.l BLTCON0 $05cc4000\nwrite BLTSIZE 1<<6|1\n"),
        before);
}

static void a_waiver_covers_no_hang_and_no_wrong_expect(void **state)
{
    (void)state;
    const Rig rig = {.tamper_inputs = ignore_doff};
    assert_passes(rig_play(&rig, COPY_WITH_DOFF "expect mem $3000 5\n"));
    assert_passes(rig_play(&rig, COPY_WITH_DOFF "expect mem $3000 $fffa\n"));
    assert_fails(rig_play(&rig, COPY_WITH_DOFF "expect mem $3000 6\n"), FAILURE_EXPECT);
    assert_fails(rig_play(&(Rig){.tamper_outputs = never_drop_bbusy}, COPY_WITH_DOFF),
                 FAILURE_HANG);
}

static void a_blit_or_frame_with_a_check_left_out_is_counted(void **state)
{
    (void)state;
    const Rig late = {.level = LEVEL_CYCLES, .offsets = {{0, 1, 1}}, .tamper_outputs = delay_bbusy};
    assert_int_equal(rig_play(&late, COPY).outcome.tally.partial_blits, 0);
    const Tally hurried = rig_play(&late, COPY "idle 9\nwrite BLTSIZE 65\n").outcome.tally;
    assert_int_equal(hurried.blits, 0); /* its start-up meets a D, which is unsettled */
    assert_int_equal(hurried.partial_blits + hurried.unchecked_blits, 2);

    const char *hits_in_the_border = "write.l DIWSTRT $2c812cc1\nwrite.l DDFSTRT $003800d0\n"
                                     "write BPLCON0 $0200\nwrite DMACON $8100\nframe\n";
    assert_int_equal(rig_play(&(Rig){0}, hits_in_the_border).outcome.tally.partial_frames, 1);
    assert_int_equal(
        rig_play(&(Rig){.unsettled = true}, hits_in_the_border).outcome.tally.partial_frames, 0);
}

static void a_lower_level_counts_the_expects_that_it_cannot_hold(void **state)
{
    (void)state;
    const Rig rig = {.tamper_inputs = use_every_other_cycle};
    const Played result = rig_play(&rig, COPY "wait\nexpect timing 4 11\nexpect BZERO 0\n");
    assert_passes(result);
    assert_int_equal(result.outcome.tally.expects, 1);
    assert_int_equal(result.outcome.tally.unchecked_expects, 1);
    assert_fails(rig_play(&rig, COPY "wait\nexpect timing 1 1\n"), FAILURE_EXPECT);
}

static void only_a_poke_under_the_blit_is_waived(void **state)
{
    (void)state;
    const Rig rig = {.tamper_inputs = use_every_other_cycle};
    assert_int_equal(rig_play(&rig, COPY "idle 8\npoke $1006 9\n").outcome.tally.unchecked_blits,
                     1);
    assert_int_equal(rig_play(&rig, COPY "idle 8\npoke $1100 9\n").outcome.tally.blits, 1);

    /* The second blit begins where the last D of the first leaves the pointer. */
    const char *chained = "write BLTCON0 $01ff\nwrite BLTDMOD 100\nwrite BLTSIZE 3<<6|1\nidle 8\n"
                          "write BLTSIZE 1<<6|3\nidle 5\npoke 306 9\n";
    assert_int_equal(rig_play(&rig, chained).outcome.tally.unchecked_blits, 2);
}

static void an_expect_of_a_waived_interrupt_is_not_counted(void **state)
{
    (void)state;
    const Played result = rig_play(&(Rig){.level = LEVEL_CYCLES}, COPY
                                   "idle 6\nwrite BLTSIZE 65\nwait\nidle 9\nexpect INTREQ 1\n");
    assert_passes(result);
    assert_int_equal(result.outcome.tally.expects, 0);
}

static void an_untimed_emulator_earns_nothing_for_a_busy_bus(void **state)
{
    (void)state;
    const char *scenario = "contention 50\n" COPY;
    assert_int_equal(rig_play(&(Rig){0}, scenario).outcome.checked,
                     SET_OF(FEATURE_AREA) | SET_OF(FEATURE_CONTENTION));
    assert_int_equal(rig_play(&(Rig){.untimed = true}, scenario).outcome.checked,
                     SET_OF(FEATURE_AREA));
}

/* One case after another */

static void store_unseen_and_spoil_a_fetch(Golden *dut, Cycle *cycle)
{
    (void)cycle;
    if (dut->blitter.regs.rows == 1 && dut->blitter.regs.words == 4) {
        *blitref_ram_word(&dut->ram, 0x1000) = *blitref_ram_word(&dut->ram, 0x7000) = 9;
    }
}

static void a_failed_case_leaves_nothing_in_an_emulators_memory(void **state)
{
    (void)state;
    const Rig rig = {
        .level = LEVEL_CYCLES, .emulator = true, .tamper_inputs = store_unseen_and_spoil_a_fetch};
    assert_fails(rig_play(&rig, COPY), FAILURE_DATA);
    assert_passes(rig_play(&rig, "case first\n" COPY "case second\nwrite BLTSIZE 1<<6|1\n"));
}

/* Collisions */

static void ignore_clxcon(Golden *dut, Cycle *cycle)
{
    (void)dut;
    cycle->data = cycle->reg == BLITREF_CLXCON ? 0 : cycle->data;
}

static void clxdat_is_compared_without_an_expect(void **state)
{
    (void)state;
    const Played result =
        rig_play(&(Rig){.tamper_inputs = ignore_clxcon},
                 "write.l DIWSTRT $2c812cc1\nwrite.l DDFSTRT $003800d0\n"
                 "write BPLCON0 $1200\nwrite DMACON $8100\nwrite CLXCON $41\nframe\n");
    assert_string_equal(result.outcome.failure.message,
                        "CLXDAT after the frame: RTL $8001, model $8000");
    assert_int_equal(result.outcome.failure.origin.wrong_clxdat, 1);
}

static void spoil_a_word(Golden *dut, Cycle *cycle)
{
    (void)cycle;
    *blitref_ram_word(&dut->ram, 0x1002) = 9;
}

static void a_blit_that_differs_hides_nothing_after_it(void **state)
{
    (void)state;
    const Rig rig = {.level = LEVEL_CYCLES, .tamper_inputs = spoil_a_word};
    const Played result =
        rig_play(&rig, COPY "wait\nwrite BLTAPT $2000\nwrite BLTSIZE 1<<6|4\nwait\nframe\n" COPY);
    assert_int_equal(result.failed[1], ASPECT(WORDS) | ASPECT(MEMORY));
    assert_int_equal(result.failed[2], 0); /* it copies what the first should have stored */
    assert_int_equal(result.failed[3], ASPECT(WORDS) | ASPECT(MEMORY));
    assert_int_equal(result.outcome.tally.blits, 3);
    assert_int_equal(result.outcome.tally.frames, 1);
}

static void a_wrong_expect_fails_between_two_devices_and_after_a_hang(void **state)
{
    (void)state;
    const char *wrong = COPY "wait\nexpect mem $2000 7\n";
    assert_fails(rig_play(&(Rig){.against_itself = true}, wrong), FAILURE_EXPECT);
    assert_fails(rig_play(&(Rig){.tamper_outputs = never_drop_bbusy}, wrong), FAILURE_EXPECT);
}

/* Correct cores of other kinds */

static struct {
    uint32_t rise, fall, irq, zero; /* in cycles */
    bool not_in_lines;
} lag;

static void delay_status(Golden *dut, const Cycle *cycle, Pins *pins)
{
    static uint32_t busy;
    static uint32_t irq;
    static uint32_t zero;
    if (!(cycle->flags & CYCLE_BLITTER)) {
        return;
    }
    const uint32_t kept = cycle->flags & CYCLE_RESET ? 0 : UINT32_MAX;
    const uint32_t fall =
        lag.not_in_lines && (dut->blitter.regs.bltcon1 & BLITREF_LINE) ? lag.fall + 2 : lag.fall;
    busy = (busy << 1 | ((pins->flags & PIN_BUSY) != 0)) & kept;
    irq = (irq << 1 | ((pins->flags & PIN_IRQ) != 0)) & kept;
    zero = (zero << 1 | ((pins->flags & PIN_ZERO) != 0)) & kept;
    pins->flags &= (uint8_t) ~(PIN_BUSY | PIN_IRQ | PIN_ZERO);
    pins->flags |= (busy % (2U << fall) >> lag.rise != 0 ? PIN_BUSY : 0) |
                   (irq >> lag.irq & 1 ? PIN_IRQ : 0) | (zero >> lag.zero & 1 ? PIN_ZERO : 0);
}

static Offsets measure(const Rig *rig)
{
    return offsets_measure(&(Settings){.dut = rig_device(rig), .policy = rig_policy(rig)});
}

static void a_core_with_late_status_passes_with_its_offsets(void **state)
{
    (void)state;
    static const uint32_t lags[][3] = {{0, 0, 3}, {0, 0, 9}, {0, 4, 0}, {4, 4, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(lags) * 2; i++) {
        Rig rig = {.level = i % 2 ? LEVEL_CYCLES : LEVEL_RESULTS, .tamper_outputs = delay_status};
        memset(&lag, 0, sizeof lag);
        lag.rise = lags[i / 2][0], lag.fall = lags[i / 2][1], lag.irq = lags[i / 2][2];
        rig.offsets = measure(&rig);
        assert_int_equal(rig.offsets.of[STREAM_IRQ], lag.irq);
        assert_int_equal(rig_fuzz(&rig, BLITTER_FEATURES, FUZZ_CASES).failure.kind, FAILURE_NONE);
    }
}

static void each_offset_is_measured_by_itself(void **state)
{
    (void)state;
    const Rig rig = {.level = LEVEL_CYCLES, .tamper_outputs = delay_status};
    lag.rise = 0, lag.fall = 1, lag.irq = 2, lag.zero = 3, lag.not_in_lines = true;
    const Offsets offsets = measure(&rig);
    assert_memory_equal(&offsets, (&(Offsets){{0, 0, 1, 2, 3, 3}}), sizeof offsets);
}

static int early_cycles;

static void drop_bbusy_early(Golden *dut, const Cycle *cycle, Pins *pins)
{
    static uint16_t words[BLITREF_ECS_RAM_BYTES / 2];
    const Cycle slot = {.slot_free = ALL_FREE, .flags = CYCLE_BLITTER | CYCLE_DMA_ON};
    Golden ahead = *dut;
    Pins later = *pins;
    (void)cycle;
    ahead.ram.words = words;
    for (int i = 0; i < early_cycles; i++) {
        golden_device.run((Device *)&ahead, &slot, &later, 1);
    }
    pins->flags &= later.flags | (uint8_t)~PIN_BUSY;
}

static void an_offset_that_nobody_accepts_excuses_no_early_bbusy(void **state)
{
    (void)state;
    for (early_cycles = 2; early_cycles <= 5; early_cycles += 3) {
        Rig rig = {.tamper_outputs = drop_bbusy_early};
        rig.offsets = measure(&rig);
        assert_fails(rig_play(&rig, COPY), early_cycles > 2 ? FAILURE_BUS_RULE : FAILURE_NONE);
    }
}

static uint32_t start_delay;

static void start_late(Golden *dut, Cycle *cycle)
{
    static uint32_t left;
    if (cycle_starts_blit(cycle, dut->blitter.ecs)) {
        left = start_delay;
    } else if (left > 0 && cycle_is_slot(cycle)) {
        left--;
        cycle->slot_free &= 6;
    }
}

/* D is turned on round the end of a blit without it, short or long. */
static void a_late_core_is_not_disturbed_by_a_write_that_the_model_is_past(void **state)
{
    (void)state;
    for (start_delay = 1; start_delay <= 3; start_delay++) {
        for (uint32_t i = 0; i < 2 * 8; i++) {
            const uint32_t words = i % 2 ? 40 : 1;
            g_autofree char *scenario = g_strdup_printf(
                "write BLTSIZE 1<<6|%u\nidle %u\nwrite BLTCON0 $01ff\n", words, 2 * words + i / 2);
            assert_passes(rig_play(&(Rig){.tamper_inputs = start_late}, scenario));
        }
    }
}

/* It is for blits that make no access. */
static void never_wait_for_the_bus(Golden *dut, Cycle *cycle)
{
    (void)dut;
    cycle->slot_free |= !(cycle->flags & CYCLE_WRITE);
}

static void a_write_before_the_first_slot_may_meet_a_faster_core_in_mid_blit(void **state)
{
    (void)state;
    const char *stalled = "contention 100\nwrite BLTSIZE 65\nidle 20\nwrite BLTCON0 $01ff\n"
                          "contention none\n";
    const char *paused = "write DMACON $40\nwrite BLTSIZE 65\nidle 20\nwrite BLTCON0 $01ff\n"
                         "write DMACON $8040\n";
    const Rig rig = {.level = LEVEL_ORDER, .tamper_inputs = never_wait_for_the_bus};
    assert_passes(rig_play(&rig, stalled));
    assert_int_equal(rig_play(&rig, paused).outcome.tally.blits, 1);
    assert_int_equal(rig_play(&(Rig){.level = LEVEL_CYCLES}, stalled).outcome.tally.blits, 1);
}

static void blink_bzero(Golden *dut, const Cycle *cycle, Pins *pins)
{
    (void)dut, (void)cycle;
    pins->flags ^= (pins->flags & PIN_STORE) && pins->address == 0x2002 ? PIN_ZERO : 0;
}

static void what_a_late_core_does_with_bzero_is_pinned(void **state)
{
    (void)state;
    start_delay = 20;
    const Rig late = {.tamper_inputs = start_late};
    const Rig blinks = {.tamper_inputs = start_late, .tamper_outputs = blink_bzero};
    assert_int_not_equal(rig_play(&late, COPY).digest, rig_play(&blinks, COPY).digest);
}

/* After each A it holds still for a slot, and reads the next word. */
static bool reads_ahead;

static void hold_for_read_ahead(Golden *dut, Cycle *cycle)
{
    (void)dut;
    cycle->slot_free &= reads_ahead ? 6 : 7;
}

static void read_ahead(Golden *dut, const Cycle *cycle, Pins *pins)
{
    if (reads_ahead && cycle_is_slot(cycle)) {
        pins->flags |= PIN_ACCESS;
        pins->address = dut->blitter.regs.pointer[BLITREF_A] % dut->ram.bytes;
        reads_ahead = false;
    } else if ((pins->flags & (PIN_ACCESS | PIN_CHANNEL | PIN_BUSY)) == (PIN_ACCESS | PIN_BUSY)) {
        reads_ahead = true;
    }
}

static void a_read_ahead_is_not_taken_for_the_last_d(void **state)
{
    (void)state;
    const Rig rig = {.tamper_inputs = hold_for_read_ahead, .tamper_outputs = read_ahead};
    const Played result = rig_play(&rig, "write BLTCON0 $0bff\nwrite BLTSIZE 65\nwait\n");
    assert_passes(result);
    assert_true(result.failed[1] & ASPECT(ACCESSES));
}

/* How narrow a waiver is */

static void let_bbusy_linger(Golden *dut, const Cycle *cycle, Pins *pins)
{
    static uint32_t left;
    left = cycle->flags & CYCLE_RESET ? 0 : dut->blitter.busy ? 200 : left - (left > 0);
    pins->flags |=
        left > 0 && !(cycle->flags & CYCLE_WRITE && !(pins->flags & PIN_BUSY)) ? PIN_BUSY : 0;
}

static void a_harmless_write_excuses_no_rule_of_the_bus(void **state)
{
    (void)state;
    const char *scenario = COPY "idle 4\nwrite BLTCMOD 0\nwait\n";
    Rig rig = {.tamper_outputs = let_bbusy_linger};
    assert_fails(rig_play(&rig, scenario), FAILURE_BUS_RULE);
    rig.tamper_inputs = use_every_other_cycle;
    assert_fails(rig_play(&rig, scenario), FAILURE_BUS_RULE);
}

static void show_bbusy_in_later_accesses(Golden *dut, const Cycle *cycle, Pins *pins)
{
    (void)dut, (void)cycle;
    pins->flags |= (pins->flags & (PIN_ACCESS | PIN_IRQ)) == PIN_ACCESS ? PIN_BUSY : 0;
}

static void raise_bbusy_for_a_write(Golden *dut, const Cycle *cycle, Pins *pins)
{
    (void)dut;
    pins->flags |= (cycle->flags & CYCLE_WRITE) && cycle->reg == BLITREF_INTREQ ? PIN_BUSY : 0;
}

static void a_spare_token_may_bring_bbusy_back_but_only_for_its_work(void **state)
{
    (void)state;
    const char *scenario = "write BLTCON0 $0ab8\nwrite BLTSIZE 3<<6|1\n"
                           "idle 4\nwrite BLTCON0 $0eb8\nwait\nidle 99\nwrite INTREQ 0\n";
    const Played works = rig_play(&(Rig){.tamper_outputs = show_bbusy_in_later_accesses}, scenario);
    assert_passes(works);
    assert_non_null(strstr(works.outcome.waiver, "rises again"));
    assert_fails(rig_play(&(Rig){.tamper_outputs = raise_bbusy_for_a_write}, scenario),
                 FAILURE_BUS_RULE);
}

static void move_d(Golden *dut, Cycle *cycle)
{
    (void)dut;
    cycle->data += cycle->reg == BLITREF_BLTDPTL ? (uint64_t)2 << BLITREF_FIRST_WORD : 0;
}

static void the_doubt_about_doffs_word_does_not_cover_its_address(void **state)
{
    (void)state;
    assert_fails(rig_play(&(Rig){.level = LEVEL_ORDER, .tamper_inputs = move_d}, COPY_WITH_DOFF),
                 FAILURE_ADDRESS);
}

static void leave_out_d(Golden *dut, Cycle *cycle)
{
    (void)dut;
    if (cycle->reg == BLITREF_BLTCON0) {
        cycle->data &= ~((uint64_t)BLITREF_USED << BLITREF_FIRST_WORD);
    }
}

static void a_doubt_about_addresses_does_not_cover_which_accesses_are_made(void **state)
{
    (void)state;
    const char *scenario =
        "write.l BLTCON0 $01000002\nwrite BLTDMOD -32768\nwrite BLTSIZE 2<<6|1\n";
    Rig rig = {.level = LEVEL_ORDER};
    assert_int_equal(rig_play(&rig, scenario).outcome.tally.blits, 0);
    rig.tamper_inputs = leave_out_d;
    assert_fails(rig_play(&rig, scenario), FAILURE_ACCESS_COUNT);
}

static void the_origin_of_a_failure_does_not_depend_on_the_case_before(void **state)
{
    (void)state;
    const Rig rig = {.tamper_inputs = move_d};
    const char *earlier = "case first\nwrite BLTCON0 $01ff\nwrite BLTDPT $1ffe\nwrite BLTSIZE 65\n"
                          "case second\n" COPY;
    assert_int_equal(rig_play(&rig, earlier).outcome.failure.origin.time.cycle,
                     rig_play(&rig, COPY).outcome.failure.origin.time.cycle);
}

static void a_write_in_mid_blit_is_compared_unless_the_dut_has_lost_step(void **state)
{
    (void)state;
    const char *scenario = COPY "idle 6\nwrite BLTALWM 0\nwait\n";
    const Rig slow = {.level = LEVEL_CYCLES, .tamper_inputs = use_every_other_cycle};
    const Rig wrong = {.level = LEVEL_CYCLES, .tamper_inputs = spoil_a_word};
    assert_true(rig_play(&wrong, scenario).failed[1] & ASPECT(MEMORY));
    const AspectSet failed = rig_play(&slow, scenario).failed[1];
    assert_true(failed & ASPECT(TIMES));
    assert_false(failed & (ASPECT(MEMORY) | ASPECT(WORDS)));
}

static void lose_a_live_write(Golden *dut, Cycle *cycle)
{
    if (cycle->reg == BLITREF_BLTCDAT && dut->blitter.busy) {
        cycle->flags &= (uint8_t)~CYCLE_WRITE;
    }
}

static void what_a_write_in_mid_blit_leaves_counts_only_at_the_level_cycles(void **state)
{
    (void)state;
    for (Level level = 0; level < LEVELS; level++) {
        const Rig rig = {.level = level, .tamper_inputs = lose_a_live_write};
        const Played result = rig_play(&rig, COPY "idle 4\nwrite BLTCDAT 5\nwait\n"
                                                  "write BLTCON0 $01aa\nwrite BLTSIZE 65\nwait\n"
                                                  "write BLTSIZE 65\nwait\n");
        assert_int_equal(result.outcome.failure.kind != FAILURE_NONE, level == LEVEL_CYCLES);
        assert_int_equal(result.failed[3], 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_passes_against_itself),
        cmocka_unit_test(nothing_is_assumed_of_the_registers_after_reset),
        cmocka_unit_test(a_slower_blitter_passes_below_the_level_cycles),
        cmocka_unit_test(an_offset_must_be_met_exactly),
        cmocka_unit_test(the_rules_of_the_bus_hold_at_the_lowest_level),
        cmocka_unit_test(what_comes_after_the_last_blit_is_compared_too),
        cmocka_unit_test(the_rules_of_the_bus_hold_straight_after_another_blit),
        cmocka_unit_test(only_one_store_may_follow_bbusy),
        cmocka_unit_test(a_wait_is_for_bbusy_and_not_for_the_interrupt),
        cmocka_unit_test(a_write_meets_the_last_d_at_every_level),
        cmocka_unit_test(a_write_meets_the_last_d_of_a_slower_blitter),
        cmocka_unit_test(what_bears_on_the_last_d_after_the_next_size_write_is_waived),
        cmocka_unit_test(an_unsettled_rule_is_waived_and_counted),
        cmocka_unit_test(comparing_resumes_with_the_next_blit),
        cmocka_unit_test(b_is_restored_only_for_a_blit_that_does_not_fetch_it),
        cmocka_unit_test(a_waiver_covers_no_hang_and_no_wrong_expect),
        cmocka_unit_test(a_blit_or_frame_with_a_check_left_out_is_counted),
        cmocka_unit_test(a_lower_level_counts_the_expects_that_it_cannot_hold),
        cmocka_unit_test(only_a_poke_under_the_blit_is_waived),
        cmocka_unit_test(an_expect_of_a_waived_interrupt_is_not_counted),
        cmocka_unit_test(an_untimed_emulator_earns_nothing_for_a_busy_bus),
        cmocka_unit_test(a_failed_case_leaves_nothing_in_an_emulators_memory),
        cmocka_unit_test(clxdat_is_compared_without_an_expect),
        cmocka_unit_test(a_blit_that_differs_hides_nothing_after_it),
        cmocka_unit_test(a_wrong_expect_fails_between_two_devices_and_after_a_hang),
        cmocka_unit_test(a_core_with_late_status_passes_with_its_offsets),
        cmocka_unit_test(each_offset_is_measured_by_itself),
        cmocka_unit_test(an_offset_that_nobody_accepts_excuses_no_early_bbusy),
        cmocka_unit_test(a_late_core_is_not_disturbed_by_a_write_that_the_model_is_past),
        cmocka_unit_test(a_write_before_the_first_slot_may_meet_a_faster_core_in_mid_blit),
        cmocka_unit_test(what_a_late_core_does_with_bzero_is_pinned),
        cmocka_unit_test(a_read_ahead_is_not_taken_for_the_last_d),
        cmocka_unit_test(a_harmless_write_excuses_no_rule_of_the_bus),
        cmocka_unit_test(a_spare_token_may_bring_bbusy_back_but_only_for_its_work),
        cmocka_unit_test(the_doubt_about_doffs_word_does_not_cover_its_address),
        cmocka_unit_test(a_doubt_about_addresses_does_not_cover_which_accesses_are_made),
        cmocka_unit_test(the_origin_of_a_failure_does_not_depend_on_the_case_before),
        cmocka_unit_test(a_write_in_mid_blit_is_compared_unless_the_dut_has_lost_step),
        cmocka_unit_test(what_a_write_in_mid_blit_leaves_counts_only_at_the_level_cycles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
