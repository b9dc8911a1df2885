/* The blitter's timing and sizes, by the examples in docs/hardware.md. */
#include <glib.h>

#include "model/rig.h"

enum {
    RAM_BYTES = 256,
    A = BLITREF_USEA,
    B = BLITREF_USEB,
    C = BLITREF_USEC,
    D = BLITREF_USED,
    ALL_SET = 0xff, /* the minterm */
};

static int make_rig(void **state)
{
    *state = g_new0(Rig, 1);
    return 0;
}

static int free_rig(void **state)
{
    rig_free(*state);
    g_free(*state);
    return 0;
}

/* Three words, or three dots. */
static void start_blit(Rig *rig, bool ecs, uint16_t bltcon0, uint16_t bltcon1)
{
    rig_start(rig, ecs, RAM_BYTES);
    rig_write(rig, BLITREF_BLTCON0, bltcon0);
    rig_write(rig, BLITREF_BLTCON1, bltcon1);
    rig_write_size(rig, 3, (bltcon1 & BLITREF_LINE) ? 2 : 1);
}

static void each_mode_has_its_slots(void **state)
{
    static const struct {
        uint16_t bltcon0, bltcon1;
        uint32_t first_access, slots_a_word;
        const char *slots;
    } MODES[] = {
        {A | D, 0, 4, 2, "A-ADAD-D"},
        {A | B | C | D, 0, 4, 4, "ABC-ABCDABCD-D"},
        {A | C, 0, 4, 2, "ACACAC"},
        {A | B | C, 0, 4, 3, "ABCABCABC"},
        {A | D, BLITREF_IFE, 4, 3, "A--AD-AD--D"},
        {A | C | D, BLITREF_EFE, 4, 3, "AC-ACDACD-D"},
        {A, BLITREF_EFE, 4, 2, "A-A-A"},
        {D, 0, 7, 2, "D-D-D"},
        {0, 0, 0, 2, ""},
        {A | C | D, BLITREF_LINE, 5, 4, "C-D-C-D-C-D"},
        {A | C, BLITREF_LINE, 5, 4, "C-D-C-D-C-D"},
        {A | D, BLITREF_LINE, 0, 4, ""},
        {A | B | C | D, BLITREF_LINE, 5, 6, "BC-BD-BC-BD-BC-BD"},
    };
    Rig *rig = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(MODES); i++) {
        start_blit(rig, false, MODES[i].bltcon0, MODES[i].bltcon1);
        rig_run(rig);
        assert_string_equal(rig->log.slots, MODES[i].slots);
        assert_int_equal(rig->log.first_access, MODES[i].first_access);
        assert_int_equal(rig->log.done, 3 + 3 * MODES[i].slots_a_word);
        assert_int_equal(rig->log.cycles, rig->log.done + 2);
    }
}

/* Ticks once for each character of `bus`, '.' for a free cycle and 'x' for a taken one. In
 * `pins`, 'B' is BBUSY, 'I' the interrupt, 'D' an access without either, and '-' nothing. */
static void assert_pins(Rig *rig, const char *bus, const char *pins)
{
    GString *seen = g_string_new(NULL);
    for (; *bus; bus++) {
        assert_false(blitref_blitter_idle(&rig->blitter));
        const BlitrefStage stage = rig->blitter.stage;
        const BlitrefCycle cycle = rig_tick(rig, *bus == '.');
        assert_int_equal(cycle.stage, stage);
        g_string_append(seen, (cycle.flags & BLITREF_CYCLE_BBUSY) ? "B" : "");
        g_string_append(seen, (cycle.flags & BLITREF_CYCLE_IRQ) ? "I" : "");
        g_string_append(seen, cycle.flags == (BLITREF_CYCLE_ACCESS | BLITREF_D) ? "D" : "");
        g_string_append(seen, cycle.flags == 0 ? "-" : "");
    }
    assert_string_equal(seen->str, pins);
    assert_true(blitref_blitter_idle(&rig->blitter));
    g_string_free(seen, true);
}

static void only_some_cycles_wait_for_the_bus(void **state)
{
    static const struct {
        uint16_t bltcon0;
        const char *bus, *pins;
    } BLITS[] = {
        {D, "...........", "BBBBBBBBI-D"},
        {D, "x........x.", "BBBBBBBBI-D"},       /* the first cycle and the empty one pass */
        {D, ".x.x.........", "BBBBBBBBBBI-D"},   /* the rest of start-up waits */
        {D, "...x....x.x...", "BBBBBBBBBBBI-D"}, /* so do empty slots, and BBUSY's fall */
        {D, "..........xxx.", "BBBBBBBBI----D"}, /* and the last D */
        {A, ".........xx", "BBBBBBBBI--"},       /* if there is one */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(BLITS); i++) {
        start_blit(*state, false, BLITS[i].bltcon0, 0);
        assert_pins(*state, BLITS[i].bus, BLITS[i].pins);
    }
}

static void bzero_rises_in_the_first_slot_of_start_up(void **state)
{
    Rig *rig = *state;
    for (int taken = 0; taken < 3; taken++) {
        start_blit(rig, false, ALL_SET, 0);
        rig_tick(rig, true);
        for (int i = 0; i < taken; i++) {
            rig_tick(rig, false);
        }
        assert_false(rig->blitter.bzero_read);
        assert_int_equal(rig->blitter.bzero_in_doubt, taken != 0);
        rig_tick(rig, true);
        assert_true(rig->blitter.bzero_read);
        assert_int_equal(rig->blitter.bzero_in_doubt, taken != 0);
        rig_tick(rig, true);
        assert_false(rig->blitter.bzero_in_doubt);
    }
}

static void bzero_falls_in_the_cycle_after_the_word(void **state)
{
    Rig *rig = *state;
    start_blit(rig, false, ALL_SET, 0);
    for (int cycle = 1; cycle <= 5; cycle++) {
        rig_tick(rig, true);
    }
    assert_true(rig->blitter.bzero_read);
    rig_tick(rig, false);
    assert_false(rig->blitter.bzero_read);
}

static void a_dot_has_a_pass_for_each_word_of_the_width(void **state)
{
    static const char *const SLOTS[] = {"D-D", "C-D-C-D", "C-C-D-C-C-D"};
    Rig *rig = *state;
    for (uint32_t width = 1; width <= G_N_ELEMENTS(SLOTS); width++) {
        start_blit(rig, false, A | C, BLITREF_LINE);
        rig_write_size(rig, 2, width);
        rig_run(rig);
        assert_string_equal(rig->log.slots, SLOTS[width - 1]);
        assert_int_equal(rig->blitter.doubts, width == 2 ? 0 : BLITREF_DOUBT_LINE_WIDTH);
    }
}

static void words_left_counts_down_from_the_size_write(void **state)
{
    Rig *rig = *state;
    start_blit(rig, false, D, 0);
    for (const char *left = "333332211000"; *left; left++) {
        assert_int_equal(blitref_blitter_words_left(&rig->blitter), *left - '0');
        rig_tick(rig, true);
    }
}

static void registers_written_before_the_first_free_cycle_count(void **state)
{
    Rig *rig = *state;
    start_blit(rig, false, A | C, BLITREF_LINE);
    rig_write(rig, BLITREF_BLTCON0, D);
    rig_write(rig, BLITREF_BLTCON1, BLITREF_EFE | BLITREF_FCI);
    rig_write_pointer(rig, BLITREF_D, 2);
    rig_run(rig);
    const uint16_t filled[] = {0, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0};
    assert_memory_equal(rig->ram.words, filled, sizeof filled);
}

static void doff_stores_the_last_fetch_on_ecs(void **state)
{
    Rig *rig = *state;
    for (int ecs = 0; ecs <= 1; ecs++) {
        start_blit(rig, ecs, A | D | ALL_SET, BLITREF_DOFF);
        rig_write_pointer(rig, BLITREF_D, 8);
        rig->ram.words[1] = 0x1234;
        rig_run(rig);
        assert_int_equal(rig->ram.words[4], ecs ? 0x1234 : 0xffff);
        assert_int_equal(rig->blitter.doubts, ecs ? BLITREF_DOUBT_DOFF : 0);
    }
}

static void assert_starts(Rig *rig, uint16_t reg, uint16_t value, uint32_t rows, uint32_t words)
{
    rig_write(rig, reg, value);
    assert_int_equal(rig->blitter.stage, BLITREF_STAGE_START_1);
    assert_int_equal(rig->blitter.regs.rows, rows);
    assert_int_equal(rig->blitter.regs.words, words);
}

static void a_size_of_zero_is_the_largest(void **state)
{
    Rig *rig = *state;
    rig_start(rig, true, RAM_BYTES);
    assert_starts(rig, BLITREF_BLTSIZH, 0, 32768, 2048);
    assert_starts(rig, BLITREF_BLTSIZE, 0, 1024, 64);
    assert_starts(rig, BLITREF_BLTSIZH, 0xf801, 1024, 1);
    rig_write(rig, BLITREF_BLTSIZV, 0x8005);
    assert_starts(rig, BLITREF_BLTSIZH, 0x07ff, 5, 2047);
}

static void only_ecs_has_the_ecs_registers(void **state)
{
    Rig *rig = *state;
    for (int ecs = 0; ecs <= 1; ecs++) {
        rig_start(rig, ecs, RAM_BYTES);
        rig_write(rig, BLITREF_BLTCON0, 0x1234);
        rig_write(rig, BLITREF_BLTCON0L, 0xabcd);
        rig_write(rig, BLITREF_BLTSIZH, 1);
        assert_int_equal(rig->blitter.regs.bltcon0, ecs ? 0x12cd : 0x1234);
        assert_int_equal(blitref_blitter_idle(&rig->blitter), !ecs);
    }
}

static void addresses_wrap_and_ignore_bit_0(void **state)
{
    Rig *rig = *state;
    start_blit(rig, false, D | ALL_SET, 0);
    rig_write_pointer(rig, BLITREF_D, UINT32_MAX);
    rig_write_modulo(rig, BLITREF_D, 3);
    rig_write(rig, BLITREF_BLTDPTH + 1, 0); /* no register has an odd offset */
    assert_int_equal(rig->blitter.regs.pointer[BLITREF_D], 0x1ffffe);
    rig_run(rig);
    assert_int_equal(rig->ram.words[RAM_BYTES / 2 - 1], 0xffff);
    assert_memory_equal(rig->ram.words, ((const uint16_t[]){0, 0xffff, 0, 0xffff}),
                        sizeof(uint16_t[4]));
    assert_int_equal(rig->blitter.regs.pointer[BLITREF_D], 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_has_its_slots),
        cmocka_unit_test(only_some_cycles_wait_for_the_bus),
        cmocka_unit_test(bzero_rises_in_the_first_slot_of_start_up),
        cmocka_unit_test(registers_written_before_the_first_free_cycle_count),
        cmocka_unit_test(bzero_falls_in_the_cycle_after_the_word),
        cmocka_unit_test(a_dot_has_a_pass_for_each_word_of_the_width),
        cmocka_unit_test(words_left_counts_down_from_the_size_write),
        cmocka_unit_test(doff_stores_the_last_fetch_on_ecs),
        cmocka_unit_test(a_size_of_zero_is_the_largest),
        cmocka_unit_test(only_ecs_has_the_ecs_registers),
        cmocka_unit_test(addresses_wrap_and_ignore_bit_0),
    };
    return cmocka_run_group_tests_name("model cycles", tests, make_rig, free_rig);
}
