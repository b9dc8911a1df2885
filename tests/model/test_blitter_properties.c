/* What holds for any register values. The RAM is tiny, so that channels overlap and wrap. */
#include "model/rig.h"

enum {
    RAM_BYTES = 128,
    MOST_ROWS = 8,
    MOST_WORDS = 9,
    BLITS = 30000,
    MOST_SLOTS = 6,
    OTHER_CYCLES = 5, /* of start-up and closing */
};

static void write_at_random(Rig *rig, Random *random, uint16_t reg)
{
    const bool is_modulo = reg >= BLITREF_BLTCMOD && reg <= BLITREF_BLTDMOD;
    if (is_modulo && random_percent(random, 50)) {
        rig_write(rig, reg, 0);
    } else if (reg != BLITREF_BLTSIZE && reg != BLITREF_BLTSIZH) {
        rig_write(rig, reg, random_word(random));
    }
}

static void start_random_blit(Rig *rig, Random *random)
{
    rig_start(rig, random_percent(random, 50), RAM_BYTES);
    ram_randomise(&rig->ram, random);
    for (int reg = BLITREF_BLTCON0; reg <= BLITREF_BLTADAT; reg += 2) {
        write_at_random(rig, random, (uint16_t)reg);
    }
    const uint32_t rows = 1 + random_below(random, MOST_ROWS);
    rig_write_size(rig, rows, 1 + random_below(random, MOST_WORDS));
}

static void write_any_register(Rig *rig, Random *random)
{
    const int32_t reg = 2 * random_between(random, BLITREF_BLTCON0 / 2, BLITREF_BLTADAT / 2);
    const int32_t control = random_percent(random, 50) ? BLITREF_BLTCON0 : BLITREF_BLTCON1;
    write_at_random(rig, random, (uint16_t)(random_percent(random, 50) ? reg : control));
}

/* Leaves the blit at any stage, perhaps with registers changed under it. */
static void interrupt_random_blit(Rig *rig, Random *random)
{
    start_random_blit(rig, random);
    for (uint32_t cycles = random_below(random, 30); cycles > 0; cycles--) {
        rig_tick(rig, true);
        if (random_percent(random, 5)) {
            write_any_register(rig, random);
        }
    }
}

static void assert_same_state(const Rig *one, const Rig *other)
{
#define ASSERT_SAME(member)                                                                        \
    assert_memory_equal(&one->blitter.member, &other->blitter.member, sizeof one->blitter.member)
    assert_memory_equal(one->ram.words, other->ram.words, RAM_BYTES);
    ASSERT_SAME(regs.bltcon0);
    ASSERT_SAME(regs.bltcon1);
    ASSERT_SAME(regs.pointer);
    ASSERT_SAME(regs.data);
    ASSERT_SAME(stage);
    ASSERT_SAME(rows_left);
    ASSERT_SAME(words_left);
    ASSERT_SAME(previous_a);
    ASSERT_SAME(previous_b);
    ASSERT_SAME(held_b);
    ASSERT_SAME(held_d);
    ASSERT_SAME(d_waits);
    ASSERT_SAME(d_ends_row);
    ASSERT_SAME(fill_carry);
    ASSERT_SAME(row_has_dot);
    ASSERT_SAME(zero);
#undef ASSERT_SAME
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
        assert_same_state(&finished, &ticked);
    }
    assert_int_equal(stages_seen, (1U << BLITREF_STAGES) - 1);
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
        assert_same_state(&crowded, &alone);
        assert_int_equal(crowded.log.bus_crc, alone.log.bus_crc);
        assert_int_equal(crowded.log.interrupts, 1);
    }
    rig_free(&alone);
    rig_free(&crowded);
}

static void a_blit_ends_whatever_is_written_during_it(void **state)
{
    (void)state;
    Random random = {4};
    Rig rig = {0};
    for (int i = 0; i < BLITS; i++) {
        start_random_blit(&rig, &random);
        const BlitrefBlitterRegs *regs = &rig.blitter.regs;
        while (!blitref_blitter_idle(&rig.blitter)) {
            rig_tick(&rig, true);
            write_any_register(&rig, &random);
            assert_in_range(rig.log.cycles, 1,
                            regs->rows * regs->words * MOST_SLOTS + OTHER_CYCLES);
        }
        assert_int_equal(rig.log.interrupts, 1);
    }
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finish_equals_ticks_from_any_stage),
        cmocka_unit_test(a_busy_bus_changes_only_the_time),
        cmocka_unit_test(a_blit_ends_whatever_is_written_during_it),
    };
    return cmocka_run_group_tests_name("model blitter properties", tests, NULL, NULL);
}
