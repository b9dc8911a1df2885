/* The beam by example: the cycles that docs/display.md promises, and what gets a note. */
#include <string.h>

#include <blitref/beam.h>

#include "support/cmocka.h"

enum {
    RAM_BYTES = 0x1000,
    COPPER_LIST = 0x800,
    ALL_PLANES = 0xff,
    DMA_ON = BLITREF_SETCLR | BLITREF_DMAEN,
};

static uint16_t words[RAM_BYTES / 2];
static const BlitrefRam RAM = {words, RAM_BYTES};
static BlitrefBeam beam;

/* A lores plane on lines 44 to 299, unless the pairs of a register and a value say otherwise. */
static void begin(BlitrefChipset chipset, const uint16_t *pairs, size_t count)
{
    for (size_t i = 0; i < COPPER_LIST / 2; i++) {
        words[i] = 0;
    }
    blitref_beam_reset(&beam, chipset);
    blitref_beam_set(&beam, BLITREF_DIWSTRT, 0x2c81);
    blitref_beam_set(&beam, BLITREF_DIWSTOP, 0x2cc1);
    blitref_beam_set(&beam, BLITREF_DDFSTRT, 0x38);
    blitref_beam_set(&beam, BLITREF_DDFSTOP, 0xd0);
    blitref_beam_set(&beam, BLITREF_BPLCON0, 0x1000);
    blitref_beam_set(&beam, BLITREF_COP1LCL, COPPER_LIST);
    blitref_beam_set(&beam, BLITREF_DMACON, DMA_ON | BLITREF_BPLEN);
    for (size_t i = 0; i < count; i += 2) {
        blitref_beam_set(&beam, pairs[i], pairs[i + 1]);
    }
    beam.notes = (BlitrefNotes){0};
    blitref_beam_begin_frame(&beam);
}

#define WORDS(...) ((const uint16_t[]){__VA_ARGS__})
#define BEGIN(chipset, ...)                                                                        \
    begin(BLITREF_##chipset, WORDS(__VA_ARGS__), sizeof WORDS(__VA_ARGS__) / 2)
#define BEGIN_COPPER(chipset, copcon, ...)                                                         \
    memcpy(&words[COPPER_LIST / 2], WORDS(__VA_ARGS__, 0xffff, 0xfffe),                            \
           sizeof WORDS(__VA_ARGS__, 0xffff, 0xfffe));                                             \
    BEGIN(chipset, BLITREF_DMACON, DMA_ON | BLITREF_COPEN, BLITREF_COPCON, copcon)

/* Returns the channels then in doubt. */
static unsigned run_to(unsigned line, unsigned cycle)
{
    unsigned doubted = 0;
    while (beam.line != line || beam.cycle != cycle) {
        doubted = blitref_beam_tick(&beam, &RAM, false).doubted;
    }
    return doubted;
}

static void write_at(unsigned line, unsigned cycle, uint16_t reg, uint16_t value)
{
    run_to(line, cycle);
    assert_int_equal(blitref_beam_tick(&beam, &RAM, false).owner, BLITREF_OWNER_NOBODY);
    const BlitrefAccess access = blitref_beam_write(&beam, reg, value);
    assert_int_equal(access.cycle, cycle);
}

/* A character for each of the next cycles: a plane's number, or Refresh, Sprite or Copper. */
static void assert_owners(const char *expected)
{
    char seen[BLITREF_CYCLES_PER_LINE] = "";
    for (size_t i = 0; expected[i] != '\0'; i++) {
        const BlitrefAccess access = blitref_beam_tick(&beam, &RAM, false);
        const int plane = (access.reg - BLITREF_BPLDAT(1)) / 2;
        seen[i] =
            (access.owner == BLITREF_OWNER_PLANES ? "12345678" + plane : "-PRSC" + access.owner)[0];
    }
    assert_string_equal(seen, expected);
}

/* The line and the cycle of the copper's next write, as $LLCC, or 0 if this frame has none. */
static unsigned next_move(bool bbusy)
{
    while (beam.line < BLITREF_SHOWN_LINES) {
        const BlitrefAccess access = blitref_beam_tick(&beam, &RAM, bbusy);
        if (access.owner == BLITREF_OWNER_COPPER && access.reg != BLITREF_NO_WRITE) {
            return (unsigned)access.line << 8 | access.cycle;
        }
    }
    return 0;
}

static void assert_only_note(BlitrefNote note, unsigned doubted)
{
    assert_int_equal(run_to(60, 0), doubted);
    assert_int_equal(beam.notes.seen, 1U << note);
}

static void planes_come_in_the_order_of_their_mode(void **state)
{
    (void)state;
    static const struct {
        BlitrefChipset chipset;
        uint16_t bplcon0, fmode;
        const char *owners;
    } MODES[] = {
        {BLITREF_OCS, 0x6000, 0, "-462-351-462-351"}, {BLITREF_OCS, 0x7000, 3, "-4-2-3-1-4-2-3-1"},
        {BLITREF_ECS, 0xb000, 0, "-231-231-231-231"}, {BLITREF_ECS, 0xd000, 0, "----------------"},
        {BLITREF_AGA, 0x0010, 1, "84627351--------"}, {BLITREF_AGA, 0xf000, 1, "-4627351-4627351"},
    };
    for (size_t i = 0; i < sizeof MODES / sizeof *MODES; i++) {
        begin(MODES[i].chipset,
              WORDS(BLITREF_BPLCON0, MODES[i].bplcon0, BLITREF_FMODE, MODES[i].fmode), 4);
        run_to(44, 0x38);
        assert_owners(MODES[i].owners);
        assert_int_equal(beam.notes.seen, 0);
    }
}

static void a_line_moves_the_pointer_and_a_frame_puts_it_back(void **state)
{
    (void)state;
    BEGIN(OCS, BLITREF_BPLPTH(1) + 2, 0xfff0, BLITREF_BPL1MOD, 6, BLITREF_DIWHIGH, 0x2000);
    run_to(45, 0);
    assert_int_equal(blitref_beam_peek(&beam, BLITREF_BPLPTH(1)), 1);
    assert_int_equal(blitref_beam_peek(&beam, BLITREF_BPLPTH(1) + 2), 40 + 6 - 0x10);
    assert_int_equal(blitref_beam_peek(&beam, BLITREF_DIWHIGH), 0);
    blitref_beam_begin_frame(&beam);
    assert_int_equal(blitref_beam_peek(&beam, BLITREF_BPLPTH(1) + 2), 0xfff0);
}

static void a_pointer_written_just_before_its_fetch_is_lost(void **state)
{
    (void)state;
    BEGIN(OCS, BLITREF_BPL1MOD, 0);
    write_at(44, 0x3e, BLITREF_BPLPTH(1) + 2, 0x100);
    run_to(44, 0x44);
    assert_int_equal(blitref_beam_peek(&beam, BLITREF_BPLPTH(1) + 2), 2);
    assert_only_note(BLITREF_NOTE_POINTER_LOST, 0);
}

static void the_fetch_takes_a_sprites_cycles(void **state)
{
    (void)state;
    for (BlitrefChipset chipset = BLITREF_OCS; chipset <= BLITREF_ECS; chipset++) {
        begin(chipset, WORDS(BLITREF_DDFSTRT, 0x30, BLITREF_DMACON, DMA_ON | BLITREF_SPREN), 4);
        memcpy(words, WORDS(0x2c40, 0x3000), sizeof(uint16_t[2]));
        run_to(44, 0x29);
        assert_owners(chipset == BLITREF_OCS ? "S-S-S---------1" : "S-S-S-S-------1");
        assert_only_note(BLITREF_NOTE_SPRITE_LOST, 0);
        assert_int_equal(beam.notes.sprite_lost_on[5], 0);
        assert_int_equal(beam.notes.sprite_lost_on[6], chipset == BLITREF_OCS ? 44 : 0);
        assert_int_equal(beam.notes.sprite_lost_on[7], 44);
    }
}

static void a_move_follows_its_wait_by_two_cycles(void **state)
{
    (void)state;
    static const uint16_t WAIT_AND_MOVE[][2] = {
        {0x1002, 0x1004}, {0x10dc, 0x10de}, {0x10de, 0x10e1}, {0x10e0, 0x1100}, {0x10e2, 0x1104},
    };
    for (size_t i = 0; i < sizeof WAIT_AND_MOVE / sizeof *WAIT_AND_MOVE; i++) {
        BEGIN_COPPER(OCS, 0, BLITREF_NO_OP, 0, WAIT_AND_MOVE[i][0] | 1, 0xfffe, BLITREF_NO_OP, 0);
        assert_int_equal(blitref_beam_copper_address(&beam), COPPER_LIST);
        assert_owners("CRCRCRC-C---");
        assert_int_equal(blitref_beam_copper_address(&beam), COPPER_LIST + 8);
        assert_int_equal(next_move(false), WAIT_AND_MOVE[i][1]);
    }
}

static void a_wait_can_need_the_blitter(void **state)
{
    (void)state;
    BEGIN_COPPER(OCS, 0, 0x1001, 0x7ffe, BLITREF_NO_OP, 0);
    assert_int_equal(next_move(true), 0);
    blitref_beam_begin_frame(&beam);
    assert_int_equal(next_move(false), 0x1004);
}

static void copcon_decides_what_a_move_may_write(void **state)
{
    (void)state;
    BEGIN_COPPER(OCS, 0, BLITREF_BLTSIZE, 1, BLITREF_NO_OP, 0);
    assert_int_equal(next_move(false), 0);
    assert_int_equal(beam.notes.first[BLITREF_NOTE_COPPER_STOPPED].detail, BLITREF_BLTSIZE);
    BEGIN_COPPER(OCS, BLITREF_CDANG, BLITREF_BLTCON0, 1, 0x3e, 0);
    assert_int_equal(next_move(false), 4);
    assert_int_equal(next_move(false), 0);
    BEGIN_COPPER(ECS, BLITREF_CDANG, 0x3e, 0);
    assert_int_equal(next_move(false), 4);
}

static void modes_that_are_not_modelled_get_a_note(void **state)
{
    (void)state;
    static const struct {
        BlitrefChipset since;
        uint16_t reg, value;
    } MODES[] = {
        {BLITREF_OCS, BLITREF_BPLCON0, BLITREF_LACE}, {BLITREF_ECS, BLITREF_BPLCON0, BLITREF_SHRES},
        {BLITREF_ECS, BLITREF_BEAMCON0, 0},           {BLITREF_AGA, BLITREF_BPLCON3, 0x0040},
        {BLITREF_AGA, BLITREF_BPLCON4, 0x0100},       {BLITREF_AGA, BLITREF_FMODE, BLITREF_BSCAN2},
    };
    for (size_t i = 0; i < sizeof MODES / sizeof *MODES; i++) {
        for (BlitrefChipset chipset = BLITREF_OCS; chipset <= BLITREF_AGA; chipset++) {
            begin(chipset, NULL, 0);
            write_at(3, 10, MODES[i].reg, MODES[i].value);
            const bool noted = chipset >= MODES[i].since;
            assert_int_equal(beam.notes.seen, noted << BLITREF_NOTE_NOT_MODELLED);
            assert_int_equal(beam.notes.first[BLITREF_NOTE_NOT_MODELLED].detail,
                             noted * MODES[i].reg);
        }
    }
    BEGIN(AGA, BLITREF_FMODE, 3, BLITREF_BPLPTH(1) + 2, 4);
    assert_only_note(BLITREF_NOTE_NOT_MODELLED, 0);
}

static void the_coppers_unsettled_rules_are_noted(void **state)
{
    (void)state;
    BEGIN_COPPER(OCS, 0, BLITREF_COP2LCL, COPPER_LIST + 8, BLITREF_COPJMP2, 0);
    assert_only_note(BLITREF_NOTE_JUMP_TURN, 0);
    BEGIN_COPPER(OCS, 0, 0x0001, 0xffff, BLITREF_BLTSIZE, 0);
    assert_only_note(BLITREF_NOTE_SKIPPED_STOP, 0);
    BEGIN_COPPER(OCS, 0, 0x0001, 0xffff, BLITREF_BLTSIZE, 0, BLITREF_BPLPTH(1) + 2, 0);
    assert_only_note(BLITREF_NOTE_SKIPPED_STOP, 0xffff);
}

static void the_fetchs_unsettled_rules_put_planes_in_doubt(void **state)
{
    (void)state;
    BEGIN(OCS, BLITREF_BPLCON0, 0x2000);
    write_at(50, 0x40, BLITREF_DMACON, BLITREF_BPLEN);
    assert_only_note(BLITREF_NOTE_FETCH_CUT, 1 << 1);
    write_at(60, 10, BLITREF_BPLPTH(2) + 2, 0);
    assert_int_equal(run_to(61, 0), 0);

    BEGIN(OCS, BLITREF_DIWSTRT, 0x8081);
    write_at(50, 0x34, BLITREF_DIWSTRT, 0x3281);
    assert_only_note(BLITREF_NOTE_LATE_TOP, ALL_PLANES);
    BEGIN(ECS, BLITREF_DIWHIGH, 0x2001, BLITREF_DIWSTRT, 0x2c81);
    assert_only_note(BLITREF_NOTE_HALF_WINDOW, ALL_PLANES);
    BEGIN(OCS, BLITREF_DDFSTRT, 0x3c, BLITREF_DDFSTOP, 0xd8);
    assert_only_note(BLITREF_NOTE_FETCH_WRAPS, ALL_PLANES);
    BEGIN(OCS, BLITREF_DIWSTRT, 0x0081, BLITREF_DDFSTRT, 0x10);
    assert_only_note(BLITREF_NOTE_FETCH_CARRIED, ALL_PLANES);

    BEGIN(OCS, BLITREF_DDFSTRT, 0x10);
    write_at(44, 0x40, BLITREF_DMACON, BLITREF_BPLEN);
    write_at(44, 0x80, BLITREF_DMACON, DMA_ON | BLITREF_BPLEN);
    assert_int_equal(run_to(60, 0), ALL_PLANES);
    assert_int_equal(beam.notes.first[BLITREF_NOTE_FETCH_CARRIED].line, 45);
}

static void a_write_that_moves_the_fetch_puts_a_sprite_in_doubt(void **state)
{
    (void)state;
    BEGIN(OCS, BLITREF_DIWSTRT, 0x1081, BLITREF_DMACON, DMA_ON | BLITREF_SPREN);
    write_at(25, 0x34 - 5 - 1, BLITREF_DDFSTRT, 0x34);
    assert_int_equal(run_to(26, 0), 0);
    BEGIN(OCS, BLITREF_DIWSTRT, 0x1081, BLITREF_DDFSTRT, 0x34, BLITREF_DMACON,
          DMA_ON | BLITREF_SPREN);
    write_at(25, 0x30, BLITREF_DDFSTRT, 0x38);
    assert_only_note(BLITREF_NOTE_SPRITE_EDGE, 1 << (BLITREF_SPRITE_CHANNELS + 7));
}

static void agas_unsettled_modes_are_noted(void **state)
{
    (void)state;
    BEGIN(AGA, BLITREF_FMODE, 1, BLITREF_DDFSTRT, 0x34, BLITREF_DDFSTOP, 0xb4);
    assert_only_note(BLITREF_NOTE_WIDE_START, ALL_PLANES);
    BEGIN(AGA, BLITREF_BPLCON0, 0xd000);
    assert_only_note(BLITREF_NOTE_TOO_MANY_PLANES, ALL_PLANES);
    BEGIN(AGA, BLITREF_FMODE, 2, BLITREF_DDFSTOP, 0xb8);
    assert_only_note(BLITREF_NOTE_FMODE_2, ALL_PLANES);
    BEGIN(AGA, BLITREF_FMODE, 8, BLITREF_DMACON, DMA_ON | BLITREF_SPREN);
    assert_only_note(BLITREF_NOTE_FMODE_2, 0xff00);
    BEGIN(AGA, BLITREF_FMODE, 1, BLITREF_DDFSTOP, 0xb8);
    write_at(50, 0x40, BLITREF_FMODE, 0);
    assert_only_note(BLITREF_NOTE_WIDTH_CHANGED, ALL_PLANES);
}

static void idle_cycles_reach_across_lines(void **state)
{
    (void)state;
    begin(BLITREF_OCS, NULL, 0);
    assert_int_equal(blitref_beam_idle_cycles(&beam, UINT32_MAX), 44 * BLITREF_CYCLES_PER_LINE);
    run_to(300, 0);
    assert_int_equal(blitref_beam_idle_cycles(&beam, 7), 7);
    assert_int_equal(blitref_beam_idle_cycles(&beam, UINT32_MAX), 10 * BLITREF_CYCLES_PER_LINE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_come_in_the_order_of_their_mode),
        cmocka_unit_test(a_line_moves_the_pointer_and_a_frame_puts_it_back),
        cmocka_unit_test(a_pointer_written_just_before_its_fetch_is_lost),
        cmocka_unit_test(the_fetch_takes_a_sprites_cycles),
        cmocka_unit_test(a_move_follows_its_wait_by_two_cycles),
        cmocka_unit_test(a_wait_can_need_the_blitter),
        cmocka_unit_test(copcon_decides_what_a_move_may_write),
        cmocka_unit_test(modes_that_are_not_modelled_get_a_note),
        cmocka_unit_test(the_coppers_unsettled_rules_are_noted),
        cmocka_unit_test(the_fetchs_unsettled_rules_put_planes_in_doubt),
        cmocka_unit_test(a_write_that_moves_the_fetch_puts_a_sprite_in_doubt),
        cmocka_unit_test(agas_unsettled_modes_are_noted),
        cmocka_unit_test(idle_cycles_reach_across_lines),
    };
    return cmocka_run_group_tests_name("model beam", tests, NULL, NULL);
}
