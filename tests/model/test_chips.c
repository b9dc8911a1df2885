/* The golden chipset: what its parts see of one another on the bus. */
#include <string.h>

#include <blitref/chips.h>
#include <blitref/collision.h>
#include <blitref/register_map.h>

#include "model/rig.h"

enum {
    RAM_BYTES = 0x4000,
    COPPER_LIST = 0x3f00,
    SCENES = 8,
    FRAME_CYCLES = BLITREF_SHOWN_LINES * BLITREF_CYCLES_PER_LINE,
};

static uint16_t words[RAM_BYTES / 2];
static const BlitrefRam ram = {words, RAM_BYTES};

static BlitrefBusCycle tick(BlitrefChips *chips)
{
    return blitref_chips_tick(chips, &(BlitrefRequest){0});
}

static BlitrefBusCycle write_register(BlitrefChips *chips, uint16_t reg, uint16_t value)
{
    return blitref_chips_tick(
        chips, &(BlitrefRequest){.takes = true, .writes = true, .reg = reg, .value = value});
}

/* Ends in the cycle of the size write. The blit fetches A, and takes two slots for each word. */
static void start_blit(BlitrefChips *chips, uint32_t length)
{
    memset(words, 0, sizeof words);
    blitref_chips_reset(chips, ram, BLITREF_OCS);
    write_register(chips, BLITREF_BLTCON0, BLITREF_USEA);
    write_register(chips, BLITREF_BLTSIZE, blitref_bltsize(1, length));
}

static void dmacon_counts_for_the_blitter_two_cycles_after_its_write(void **state)
{
    (void)state;
    BlitrefChips chips;
    start_blit(&chips, 8);
    tick(&chips);
    tick(&chips);
    tick(&chips);
    write_register(&chips, BLITREF_DMACON, BLITREF_BLTEN);
    assert_int_equal(blitref_chips_dmaconr(&chips) & BLITREF_DMACON_BITS, BLITREF_DMAEN);
    assert_int_equal(cycle_letter(tick(&chips).blitter), 'A');

    const BlitrefStage paused = chips.blitter.stage;
    assert_false(tick(&chips).dma_on);
    write_register(&chips, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BLTEN);
    assert_false(tick(&chips).dma_on);
    assert_int_equal(chips.blitter.stage, paused);
    assert_true(tick(&chips).dma_on);
    assert_int_not_equal(chips.blitter.stage, paused);
}

static void intreq_is_set_three_cycles_after_bbusy_falls(void **state)
{
    (void)state;
    BlitrefChips chips;
    start_blit(&chips, 2);
    const int t = 3 + 2 * 2;
    for (int cycle = 1; cycle < t + 6; cycle++) {
        assert_int_equal(chips.intreq, cycle >= t + 3 ? BLITREF_INTREQ_BLIT : 0);
        tick(&chips);
        assert_int_equal(blitref_chips_dmaconr(&chips) & (BLITREF_BBUSY | BLITREF_BZERO),
                         (cycle < t ? BLITREF_BBUSY : 0) | (cycle >= 2 ? BLITREF_BZERO : 0));
    }
    write_register(&chips, BLITREF_INTREQ, BLITREF_INTREQ_BLIT);
    assert_int_equal(chips.intreq, 0);
}

static void the_blitter_and_the_caller_get_only_the_cycles_without_an_owner(void **state)
{
    (void)state;
    BlitrefChips chips;
    start_blit(&chips, 64);
    blitref_chips_begin_frame(&chips);
    for (uint16_t cycle = 0; cycle < 8; cycle++) {
        const bool refresh = blitref_refresh_cycle(cycle);
        BlitrefChips writer = chips;
        assert_int_equal(write_register(&writer, BLITREF_BLTAFWM, 1).access.reg,
                         refresh ? BLITREF_NO_WRITE : BLITREF_BLTAFWM);
        assert_int_equal(writer.blitter.regs.bltafwm, !refresh);

        const BlitrefStage stage = chips.blitter.stage;
        assert_int_equal(tick(&chips).free, !refresh);
        assert_int_equal(chips.blitter.stage == stage, refresh);
    }
}

static void start_copper(BlitrefChips *chips, const uint16_t *list, size_t bytes)
{
    memcpy(blitref_ram_word(&ram, COPPER_LIST), list, bytes);
    write_register(chips, BLITREF_COPCON, BLITREF_CDANG);
    write_register(chips, BLITREF_COP1LCL, COPPER_LIST);
    write_register(chips, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_COPEN);
}

static void the_copper_starts_a_blit_and_waits_for_it(void **state)
{
    (void)state;
    static const uint16_t list[][2] = {
        {BLITREF_BLTCON0, 0x01ff}, {BLITREF_BLTSIZE, 0x0068}, {0x0001, 0x0000},
        {BLITREF_BLTCON0, 0x0100}, {0xffff, 0xfffe},
    };
    BlitrefChips chips;
    memset(words, 0, sizeof words);
    blitref_chips_reset(&chips, ram, BLITREF_OCS);
    start_copper(&chips, list[0], sizeof list);
    blitref_chips_begin_frame(&chips);
    for (int cycle = 0; cycle < BLITREF_CYCLES_PER_LINE; cycle++) {
        tick(&chips);
    }
    assert_int_equal(chips.blitter.regs.bltcon0, 0x0100);
    assert_int_equal(words[39], 0xffff);
    assert_int_equal(words[40], 0);
}

static const BlitrefWrite DISPLAY[] = {
    {BLITREF_DIWSTRT, 0x7c81},
    {BLITREF_DIWSTOP, 0x84c1},
    {BLITREF_DDFSTRT, 0x0038},
    {BLITREF_DDFSTOP, 0x00d0},
    {BLITREF_BPLCON0, 0x2400},
    {BLITREF_BPLPTH(2) + 2, 0x0800},
    {BLITREF_CLXCON, 0xf0c3},
    {BLITREF_DMACON, BLITREF_SETCLR | BLITREF_DMAEN | BLITREF_BPLEN | BLITREF_SPREN},
};

/* Two planes of noise, and on one of their lines every sprite, at random places. */
static void start_scene(BlitrefChips *chips, BlitrefCollision *unit, uint64_t seed)
{
    Random random = {seed};
    ram_randomise(&ram, &random);
    blitref_chips_reset(chips, ram, BLITREF_OCS);
    blitref_collision_reset(unit);
    for (size_t i = 0; i < sizeof DISPLAY / sizeof DISPLAY[0]; i++) {
        write_register(chips, DISPLAY[i].reg, DISPLAY[i].value);
        blitref_collision_write(unit, DISPLAY[i].reg, DISPLAY[i].value);
    }
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        const uint16_t address = (uint16_t)(0x2000 + 0x20 * sprite);
        uint16_t *list = blitref_ram_word(&ram, address);
        list[0] = (uint16_t)(0x8000 | random_between(&random, 0x50, 0x70));
        list[1] = 0x8100;
        list[4] = list[5] = 0;
        write_register(chips, (uint16_t)(BLITREF_SPRPTH(sprite) + 2), address);
        blitref_collision_write(unit, (uint16_t)(BLITREF_SPRPTH(sprite) + 2), address);
    }
    blitref_chips_begin_frame(chips);
}

static uint16_t read_clxdat(BlitrefChips *chips)
{
    blitref_chips_show_pixels(chips);
    return blitref_pixels_read(&chips->pixels);
}

static void ticked_skipped_and_replayed_frames_equal_the_collision_models(void **state)
{
    (void)state;
    uint16_t all_hits = 0;
    for (uint64_t seed = 1; seed <= SCENES; seed++) {
        BlitrefChips ticked;
        BlitrefCollision unit;
        start_scene(&ticked, &unit, seed);
        BlitrefChips skipping = ticked, replaying = ticked, in_halves = ticked;
        uint32_t ahead = 0, skipped = 0;
        for (uint32_t cycle = 0; cycle < FRAME_CYCLES; cycle++) {
            const BlitrefAccess access = tick(&ticked).access;
            blitref_chips_tick(&replaying, &(BlitrefRequest){.replayed = &access});
            const BlitrefAccess moved = blitref_chips_move_beam(&in_halves);
            assert_int_equal(moved.owner, access.owner);
            blitref_chips_tick(&in_halves, &(BlitrefRequest){.replayed = &moved});
            if (ahead == 0) {
                ahead = blitref_chips_skip(&skipping, 100);
                assert_in_range(ahead, 0, 100);
                skipped += ahead;
            }
            if (ahead > 0) {
                assert_true(access.owner == BLITREF_OWNER_NOBODY ||
                            access.owner == BLITREF_OWNER_REFRESH);
                ahead--;
            } else {
                assert_int_equal(tick(&skipping).access.data, access.data);
            }
        }
        assert_true(skipped > FRAME_CYCLES / 2);

        blitref_collision_frame(&unit, &ram);
        const uint16_t clxdat = blitref_collision_read(&unit);
        assert_int_equal(read_clxdat(&ticked), clxdat);
        assert_int_equal(read_clxdat(&skipping), clxdat);
        assert_int_equal(read_clxdat(&replaying), clxdat);
        assert_int_equal(read_clxdat(&in_halves), clxdat);
        all_hits |= clxdat;
    }
    assert_int_equal(all_hits, 0xffff);
}

static void nothing_is_skipped_while_a_blit_or_its_interrupt_is_under_way(void **state)
{
    (void)state;
    BlitrefChips chips;
    start_blit(&chips, 8);
    blitref_chips_begin_frame(&chips);
    while (chips.intreq == 0) {
        assert_int_equal(blitref_chips_skip(&chips, 100), 0);
        tick(&chips);
    }
    tick(&chips);
    assert_int_equal(blitref_chips_skip(&chips, 100), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dmacon_counts_for_the_blitter_two_cycles_after_its_write),
        cmocka_unit_test(intreq_is_set_three_cycles_after_bbusy_falls),
        cmocka_unit_test(the_blitter_and_the_caller_get_only_the_cycles_without_an_owner),
        cmocka_unit_test(the_copper_starts_a_blit_and_waits_for_it),
        cmocka_unit_test(ticked_skipped_and_replayed_frames_equal_the_collision_models),
        cmocka_unit_test(nothing_is_skipped_while_a_blit_or_its_interrupt_is_under_way),
    };
    return cmocka_run_group_tests_name("model chips", tests, NULL, NULL);
}
