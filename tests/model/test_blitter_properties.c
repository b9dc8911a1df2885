/* What holds for any register values. The RAM is tiny, so that channels overlap and wrap. */
#include "model/rig.h"

enum {
    RAM_BYTES = 128,
    MAX_ROWS = 8,
    MAX_WORDS = 5,
    BLITS = 10000,
    CYCLES_OF_A_CASE = 200,
    MAX_SLOTS = 4,    /* of a word */
    OTHER_CYCLES = 5, /* of start-up and closing */
};

static uint16_t random_value(Random *random, uint16_t reg)
{
    const uint32_t rows = 1 + random_below(random, MAX_ROWS);
    const uint32_t words = random_percent(random, 40) ? 2 : 1 + random_below(random, MAX_WORDS);
    switch (reg) {
    case BLITREF_BLTSIZE:
        return (uint16_t)(rows << 6 | words);
    case BLITREF_BLTSIZV:
        return (uint16_t)rows;
    case BLITREF_BLTSIZH:
        return (uint16_t)words;
    case BLITREF_BLTCON0:
    case BLITREF_BLTCON1:
        return random_word(random);
    default: /* zeros keep BZERO up, and $8000 is the least modulo */
        return random_percent(random, 30) ? random_word(random) & 0x8000 : random_word(random);
    }
}

static bool is_size(uint16_t reg)
{
    return reg == BLITREF_BLTSIZE || reg == BLITREF_BLTSIZH;
}

static uint16_t random_register(Random *random)
{
    static const uint16_t CONTROLS[] = {BLITREF_BLTCON0, BLITREF_BLTCON1, BLITREF_BLTSIZE};
    return random_percent(random, 40)
               ? CONTROLS[random_below(random, 3)]
               : (uint16_t)(2 * random_between(random, BLITREF_BLTCON0 / 2, BLITREF_BLTADAT / 2));
}

static void start_random_blit(Rig *rig, Random *random)
{
    rig_start(rig, random_percent(random, 50), RAM_BYTES);
    ram_randomise(&rig->ram, random);
    for (uint16_t reg = BLITREF_BLTCON0; reg <= (uint16_t)BLITREF_BLTADAT; reg += 2) {
        if (!is_size(reg)) {
            rig_write(rig, reg, random_value(random, reg));
        }
    }
    rig_write(rig, BLITREF_BLTSIZE, random_value(random, BLITREF_BLTSIZE));
}

/* One cycle of a busy bus, now and then with a write. An idle blitter gets them more often. */
static BlitrefCycle random_cycle(Rig *rig, Random *random)
{
    const bool writes = random_percent(random, rig->blitter.busy ? 5 : 40);
    const BlitrefCycle cycle = rig_tick(rig, !writes && random_percent(random, 80));
    if (writes) {
        const uint16_t reg = random_register(random);
        blitref_blitter_write(&rig->blitter, reg, random_value(random, reg));
    }
    return cycle;
}

#define ASSERT_SAME(member)                                                                        \
    assert_memory_equal(&one->blitter.member, &other->blitter.member, sizeof one->blitter.member)

/* All that a later blit can depend on. */
static void assert_same_outcome(const Rig *one, const Rig *other)
{
    assert_memory_equal(one->ram.words, other->ram.words, RAM_BYTES);
    ASSERT_SAME(regs.bltcon0);
    ASSERT_SAME(regs.bltcon1);
    ASSERT_SAME(regs.pointer);
    ASSERT_SAME(regs.data);
    ASSERT_SAME(stage);
    ASSERT_SAME(tokens);
    ASSERT_SAME(busy);
    ASSERT_SAME(owed);
    ASSERT_SAME(doubts);
    ASSERT_SAME(rows_left);
    ASSERT_SAME(x);
    ASSERT_SAME(previous_a);
    ASSERT_SAME(previous_b);
    ASSERT_SAME(held_b);
    ASSERT_SAME(result);
    ASSERT_SAME(last_fetched);
    ASSERT_SAME(fill_carry);
    ASSERT_SAME(dot.row_has_dot);
    ASSERT_SAME(zero);
    ASSERT_SAME(in_doubt.pointer);
    ASSERT_SAME(in_doubt.held_b);
}

static void assert_same_cycle(const Rig *one, const Rig *other)
{
    assert_same_outcome(one, other);
    ASSERT_SAME(effects);
    ASSERT_SAME(bzero_read);
    ASSERT_SAME(bzero_in_doubt);
    ASSERT_SAME(results.count);
    ASSERT_SAME(results.bits);
}

static void steady_cycles_equal_tracked_ones(void **state)
{
    (void)state;
    Rig steady = {0}, tracked = {0};
    uint32_t doubts_seen = 0, effects_seen = 0;
    for (uint64_t seed = 0; seed < BLITS / 4; seed++) {
        Random for_steady = {seed}, for_tracked = {seed};
        start_random_blit(&steady, &for_steady);
        start_random_blit(&tracked, &for_tracked);
        for (int i = 0; i < CYCLES_OF_A_CASE; i++) {
            tracked.blitter.steady = false;
            const BlitrefCycle expected = random_cycle(&tracked, &for_tracked);
            const BlitrefCycle seen = random_cycle(&steady, &for_steady);
            assert_memory_equal(&seen, &expected, sizeof seen);
            assert_same_cycle(&steady, &tracked);

            doubts_seen |= steady.blitter.doubts;
            effects_seen |= steady.blitter.effects;
            steady.blitter.doubts = tracked.blitter.doubts = 0;
            steady.blitter.effects = tracked.blitter.effects = 0;
        }
    }
    assert_int_equal(doubts_seen, (1U << BLITREF_BLITTER_DOUBTS) - 1);
    assert_int_equal(effects_seen, (1U << BLITREF_WRITE_EFFECTS) - 1);
    rig_free(&steady);
    rig_free(&tracked);
}

/* Leaves a blit at any stage, perhaps with registers changed under it. */
static void interrupt_random_blit(Rig *rig, Random *random)
{
    start_random_blit(rig, random);
    for (uint32_t cycles = random_below(random, 60); cycles > 0; cycles--) {
        random_cycle(rig, random);
    }
}

static void finish_equals_ticks_from_any_stage(void **state)
{
    (void)state;
    Rig ticked = {0}, finished = {0};
    unsigned stages_seen = 0;
    for (uint64_t seed = 0; seed < BLITS; seed++) {
        interrupt_random_blit(&ticked, &(Random){seed});
        interrupt_random_blit(&finished, &(Random){seed});
        stages_seen |= 1U << finished.blitter.stage;

        const uint32_t before = ticked.log.cycles;
        rig_run(&ticked);
        assert_int_equal(blitref_blitter_finish(&finished.blitter, &finished.ram),
                         ticked.log.cycles - before);
        assert_same_outcome(&finished, &ticked);
    }
    assert_int_equal(stages_seen, (1U << BLITREF_STAGES) - 1);
    rig_free(&ticked);
    rig_free(&finished);
}

/* Without DOFF and the other doubts, which keep most random blits from the fast path. */
static void start_ordinary_blit(Rig *rig, Random *random, uint16_t channels)
{
    start_random_blit(rig, random);
    rig->blitter.ecs = false;
    const uint16_t others = random_word(random) & 0xf0ff;
    rig_write(rig, BLITREF_BLTCON0, others | channels);
    rig_write(rig, BLITREF_BLTCON1, random_word(random) & 0xf05f);
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        rig_write_modulo(rig, channel, (int32_t)random_below(random, RAM_BYTES) - RAM_BYTES / 2);
    }
}

static void finish_equals_ticks_with_any_channels(void **state)
{
    (void)state;
    Rig ticked = {0}, finished = {0};
    for (uint64_t seed = 0; seed < BLITS; seed++) {
        const uint16_t channels = (uint16_t)(seed % 16 * BLITREF_USED);
        start_ordinary_blit(&ticked, &(Random){seed}, channels);
        start_ordinary_blit(&finished, &(Random){seed}, channels);
        const uint32_t before = ticked.log.cycles;
        rig_run(&ticked);
        assert_int_equal(blitref_blitter_finish(&finished.blitter, &finished.ram),
                         ticked.log.cycles - before);
        assert_same_outcome(&finished, &ticked);
    }
    rig_free(&ticked);
    rig_free(&finished);
}

static void a_busy_bus_changes_only_the_time(void **state)
{
    (void)state;
    Random bus = {3};
    Rig alone = {0}, crowded = {0};
    for (uint64_t seed = 0; seed < BLITS; seed++) {
        start_random_blit(&alone, &(Random){seed});
        rig_run(&alone);

        start_random_blit(&crowded, &(Random){seed});
        const uint32_t free_share = 10 + random_below(&bus, 90);
        while (!blitref_blitter_idle(&crowded.blitter)) {
            rig_tick(&crowded, random_percent(&bus, free_share));
        }
        assert_same_outcome(&crowded, &alone);
        assert_int_equal(crowded.log.bus_hash, alone.log.bus_hash);
        assert_int_equal(crowded.log.interrupts, 1);
        assert_int_equal(crowded.blitter.effects, 0);
    }
    rig_free(&alone);
    rig_free(&crowded);
}

static void a_blit_ends_in_time_unless_it_is_said_to_be_stuck(void **state)
{
    (void)state;
    Random random = {4};
    Rig rig = {0};
    int stuck_blits = 0;
    for (int i = 0; i < BLITS; i++) {
        interrupt_random_blit(&rig, &random);
        const uint32_t words = blitref_blitter_words_left(&rig.blitter);
        const uint64_t cycles = blitref_blitter_finish(&rig.blitter, &rig.ram);
        assert_true(cycles <= (words + 1) * MAX_SLOTS + OTHER_CYCLES);
        if (blitref_blitter_stuck(&rig.blitter)) {
            assert_true(rig.blitter.effects & BLITREF_EFFECT_STUCK);
            stuck_blits++;
        } else {
            assert_true(blitref_blitter_idle(&rig.blitter));
            assert_true(cycles >= words || (rig.blitter.effects & BLITREF_EFFECT_RESTARTED));
        }
    }
    assert_true(stuck_blits > 0);
    rig_free(&rig);
}

/* An ECS blit, which for the other rig has DOFF cleared as if it were ignored. */
static void start_with_and_without_doff(Rig *with, Rig *without, uint64_t seed)
{
    for (int doff = 0; doff <= 1; doff++) {
        Rig *rig = doff ? with : without;
        start_random_blit(rig, &(Random){seed});
        rig->blitter.ecs = true;
        const uint16_t bltcon1 = rig->blitter.regs.bltcon1 & (uint16_t)~BLITREF_DOFF;
        rig_write(rig, BLITREF_BLTCON1, doff ? bltcon1 | BLITREF_DOFF : bltcon1);
    }
}

static void doff_reaches_only_the_stored_word_until_that_is_fetched(void **state)
{
    (void)state;
    Rig with = {0}, without = {0};
    int narrow = 0, fetched_differs = 0;
    for (uint64_t seed = 0; seed < BLITS; seed++) {
        start_with_and_without_doff(&with, &without, seed);
        uint32_t reach = 0;
        while (!blitref_blitter_idle(&with.blitter)) {
            const BlitrefCycle one = rig_tick(&with, true), other = rig_tick(&without, true);
            reach = blitref_doubt_reach(with.blitter.doubts &
                                        (BLITREF_DOUBT_DOFF | BLITREF_DOUBT_DOFF_FETCHED));
            assert_int_equal(one.flags, other.flags);
            assert_int_equal(one.address, other.address);
            assert_true(one.data == other.data || (reach & BLITREF_REACH_DATA));
            if (!(reach & BLITREF_REACH_REGISTERS)) {
                assert_memory_equal(with.blitter.regs.data, without.blitter.regs.data,
                                    sizeof with.blitter.regs.data);
                assert_int_equal(with.blitter.bzero_read, without.blitter.bzero_read);
            }
            fetched_differs += one.data != other.data && cycle_letter(one) != 'D';
        }
        assert_false(reach & (BLITREF_REACH_ADDRESSES | BLITREF_REACH_TIMES));
        narrow += reach == (BLITREF_REACH_DATA | BLITREF_REACH_MEMORY);
    }
    assert_true(narrow > BLITS / 10 && fetched_differs > 0);
    rig_free(&with);
    rig_free(&without);
}

static void every_doubt_reaches_something(void **state)
{
    (void)state;
    assert_int_equal(blitref_doubt_reach(0), 0);
    for (unsigned doubt = 0; doubt < BLITREF_BLITTER_DOUBTS; doubt++) {
        assert_int_not_equal(blitref_doubt_reach(1U << doubt), 0);
    }
}

/* A program that keeps no time may write in any order, even after the size, and read at once. */
static void writes_need_no_ticks_between_them(void **state)
{
    (void)state;
    Random random = {5};
    Rig timed = {0}, untimed = {0};
    for (uint64_t seed = 0; seed < BLITS; seed++) {
        start_random_blit(&timed, &(Random){seed});
        start_random_blit(&untimed, &(Random){seed});
        for (uint32_t writes = random_below(&random, 12); writes > 0; writes--) {
            const uint16_t reg = random_register(&random), value = random_value(&random, reg);
            rig_write(&timed, reg, value);
            rig_tick(&timed, false);
            blitref_blitter_write(&untimed.blitter, reg, value);
            assert_memory_equal(&untimed.blitter.regs, &timed.blitter.regs,
                                sizeof timed.blitter.regs);
        }
        timed.blitter.doubts = untimed.blitter.doubts = 0;
        rig_run(&timed);
        blitref_blitter_finish(&untimed.blitter, &untimed.ram);
        assert_same_outcome(&untimed, &timed);
    }
    rig_free(&timed);
    rig_free(&untimed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_cycles_equal_tracked_ones),
        cmocka_unit_test(finish_equals_ticks_from_any_stage),
        cmocka_unit_test(finish_equals_ticks_with_any_channels),
        cmocka_unit_test(a_busy_bus_changes_only_the_time),
        cmocka_unit_test(a_blit_ends_in_time_unless_it_is_said_to_be_stuck),
        cmocka_unit_test(doff_reaches_only_the_stored_word_until_that_is_fetched),
        cmocka_unit_test(every_doubt_reaches_something),
        cmocka_unit_test(writes_need_no_ticks_between_them),
    };
    return cmocka_run_group_tests_name("model blitter properties", tests, NULL, NULL);
}
