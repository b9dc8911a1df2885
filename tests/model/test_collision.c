/* The beam and the pixels joined, by example. */
#include <stdio.h>
#include <string.h>

#include <blitref/collision.h>

#include "support/cmocka.h"

enum {
    SPRITE_0_LIST = 0x1000, /* addresses; sprite 2's list is at 0 */
    PLANE = 0x2000,
    RAM_BYTES = 0x8000,
    ALL_HITS = 0x7fff,
    PLAYFIELDS = 0x0001,
    SPRITES_0_AND_2 = 0x0200,
    PLANE_1_SET = 0x0041,   /* for CLXCON */
    NEVER_MATCHES = 0x0082, /* plane 2 must be set */
    DMA_ON = BLITREF_SETCLR | BLITREF_DMAEN,
};

static uint16_t words[RAM_BYTES / 2];
static const BlitrefRam RAM = {words, RAM_BYTES};
static BlitrefCollision unit;

static void set(unsigned reg, unsigned value)
{
    blitref_collision_write(&unit, (uint16_t)reg, (uint16_t)value);
}

/* One empty lores plane on lines 26 to 309, and x = $81 to $1C0. */
static void set_up(BlitrefChipset chipset, unsigned clxcon)
{
    memset(words, 0, sizeof words);
    blitref_collision_reset_chipset(&unit, chipset);
    set(BLITREF_DIWSTRT, 0x1a81);
    set(BLITREF_DIWSTOP, 0x36c1);
    set(BLITREF_DDFSTRT, 0x38);
    set(BLITREF_DDFSTOP, 0xd0);
    set(BLITREF_BPLCON0, 0x1000);
    set(BLITREF_BPLPTH(1) + 2, PLANE);
    set(BLITREF_CLXCON, clxcon);
    set(BLITREF_DMACON, DMA_ON | BLITREF_BPLEN);
}

/* One pixel on every line. */
static void arm(unsigned sprite, unsigned x)
{
    set(BLITREF_SPRPOS(sprite), (x - 1) / 2);
    set(BLITREF_SPRCTL(sprite), (x - 1) % 2);
    set(BLITREF_SPRDATA(sprite), 0x8000);
}

static uint16_t hits_in_a_frame(void)
{
    blitref_collision_frame(&unit, &RAM);
    return blitref_collision_peek(&unit) & ALL_HITS;
}

static void the_window_decides_the_hits_at_its_edges_and_beyond(void **state)
{
    (void)state;
    static const unsigned places[][2] = {{0x40, true},   {0x82, true},  {0x83, false},
                                         {0x1be, false}, {0x1bf, true}, {0x1c4, true}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        set_up(BLITREF_OCS, NEVER_MATCHES);
        unit.pixels.watches_window = true;
        arm(0, places[i][0]);
        arm(2, places[i][0]);
        hits_in_a_frame();
        assert_int_equal(blitref_pixels_window_bits(&unit.pixels), places[i][1] * SPRITES_0_AND_2);
    }
}

static void the_first_pixel_waits_for_the_scroll(void **state)
{
    (void)state;
    static const struct {
        uint16_t bplcon0, ddfstrt, scroll, x;
    } STARTS[] = {
        {0x1000, 0x38, 0, 0x81}, {0x1000, 0x38, 5, 0x86}, {0x1000, 0x3c, 0, 0x91},
        {0x1000, 0x3c, 8, 0x89}, {0x9000, 0x3c, 0, 0x81}, {0x9000, 0x3c, 8, 0x81},
    };
    for (size_t i = 0; i < sizeof STARTS / sizeof *STARTS; i++) {
        set_up(BLITREF_OCS, PLANE_1_SET);
        words[PLANE / 2] = 0x8000;
        set(BLITREF_BPLCON0, STARTS[i].bplcon0);
        set(BLITREF_BPLCON1, STARTS[i].scroll);
        set(BLITREF_DDFSTRT, STARTS[i].ddfstrt);
        assert_int_equal(hits_in_a_frame(), PLAYFIELDS);
        assert_int_equal(unit.pixels.first_hit[0].line, 26);
        assert_int_equal(unit.pixels.first_hit[0].x, STARTS[i].x);
    }
}

static void a_read_gives_the_hits_up_to_the_beam(void **state)
{
    (void)state;
    set_up(BLITREF_OCS, NEVER_MATCHES);
    arm(0, 0x91);
    arm(2, 0x91);
    blitref_collision_begin_frame(&unit);
    blitref_collision_run(&unit, &RAM, 26, 0x48);
    assert_int_equal(blitref_collision_read(&unit), BLITREF_CLXDAT_EMPTY);
    blitref_collision_run(&unit, &RAM, 26, 0x49);
    blitref_collision_run(&unit, &RAM, 20, 0);
    assert_int_equal(blitref_collision_read(&unit), BLITREF_CLXDAT_EMPTY | SPRITES_0_AND_2);
    blitref_collision_run(&unit, &RAM, 27, 0x48);
    assert_int_equal(blitref_collision_read(&unit), BLITREF_CLXDAT_EMPTY);
}

/* Gives sprite 0 this list, against a sprite 2 that shows on all the lines from 26 to 309. */
static void assert_list_shows_on(const uint16_t *list, size_t bytes, const char *lines)
{
    set_up(BLITREF_OCS, NEVER_MATCHES);
    memset(words, 0xff, SPRITE_0_LIST);
    memcpy(words, (const uint16_t[]){0x1a48, 0x3602}, sizeof(uint16_t[2]));
    memcpy(&words[SPRITE_0_LIST / 2], list, bytes);
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        set(BLITREF_SPRPTH(sprite) + 2, sprite == 0 ? SPRITE_0_LIST : sprite == 2 ? 0 : PLANE);
    }
    set(BLITREF_DMACON, DMA_ON | BLITREF_SPREN);

    char seen[4 * BLITREF_LINES_PER_FRAME] = "", *end = seen;
    blitref_collision_begin_frame(&unit);
    for (int line = 0; line < BLITREF_LINES_PER_FRAME; line++) {
        if (blitref_collision_next_line(&unit, &RAM).hits == SPRITES_0_AND_2) {
            end += sprintf(end, "%d ", line);
        }
    }
    assert_string_equal(seen, lines);
    assert_int_equal(blitref_collision_read(&unit) & ALL_HITS, *lines ? SPRITES_0_AND_2 : 0);
}

#define ASSERT_LIST_SHOWS_ON(lines, ...)                                                           \
    assert_list_shows_on((const uint16_t[]){__VA_ARGS__}, sizeof((const uint16_t[]){__VA_ARGS__}), \
                         lines)

static void a_list_names_the_lines_of_its_images(void **state)
{
    (void)state;
    ASSERT_LIST_SHOWS_ON("26 28 ", 0x1a48, 0x1b00, 1, 0, 0x1c48, 0x1d00, 0, 1);
    ASSERT_LIST_SHOWS_ON("309 ", 0x3548, 0x3706, 1, 1, 1, 1);
    ASSERT_LIST_SHOWS_ON("65 ", 0x4048, 0x4000, 0x4148, 0x4200, 1, 1);
}

static void an_image_starts_late_on_the_line_that_reads_it(void **state)
{
    (void)state;
    ASSERT_LIST_SHOWS_ON("26 28 ", 0x1a48, 0x1b00, 1, 0, 0x1b48, 0x1d00, 1, 1);
    ASSERT_LIST_SHOWS_ON("", 0x1948, 0x1b00, 1, 1, 1, 1);
}

static void ctl_disarms_a_sprite_and_data_arms_it(void **state)
{
    (void)state;
    set_up(BLITREF_OCS, NEVER_MATCHES);
    arm(0, 0x91);
    arm(2, 0x91);
    assert_int_equal(hits_in_a_frame(), SPRITES_0_AND_2);
    set(BLITREF_SPRCTL(2), 0);
    set(BLITREF_SPRDATB(2), 0x8000);
    assert_int_equal(hits_in_a_frame(), 0);
    set(BLITREF_SPRDATA(2), 0);
    set(BLITREF_SPRCTL(2) + 1, 0); /* no register has an odd offset */
    assert_int_equal(hits_in_a_frame(), SPRITES_0_AND_2);
    set(BLITREF_DMACON, DMA_ON | BLITREF_SPREN); /* which writes CTL on line 25 */
    assert_int_equal(hits_in_a_frame(), 0);
}

static void seven_planes_show_two_that_are_not_fetched(void **state)
{
    (void)state;
    set_up(BLITREF_OCS, 0x0410); /* plane 5 must be set */
    set(BLITREF_BPLCON0, 0x7000);
    assert_int_equal(hits_in_a_frame(), 0);
    set(BLITREF_BPLDAT(5), 0x0100);
    assert_int_equal(hits_in_a_frame(), PLAYFIELDS);
}

static void clxcon_zeroes_clxcon2(void **state)
{
    (void)state;
    set_up(BLITREF_AGA, 0);
    set(BLITREF_CLXCON2, 0x0082); /* plane 8 must be set */
    assert_int_equal(hits_in_a_frame(), 0);
    set(BLITREF_CLXCON, 0);
    assert_int_equal(hits_in_a_frame(), PLAYFIELDS);
    assert_int_equal(blitref_beam_peek(&unit.beam, BLITREF_CLXCON2), 0);

    blitref_collision_reset(&unit);
    set(BLITREF_CLXCON2, 0x0082);
    assert_int_equal(blitref_beam_peek(&unit.beam, BLITREF_CLXCON2), 0);
}

static void a_doubt_ends_at_the_windows_edges(void **state)
{
    (void)state;
    static const struct {
        uint16_t x, hits;
        BlitrefDoubt doubt;
    } MEETINGS[] = {
        {0x7f, 0, BLITREF_DOUBT_FIRST_WORD},     {0x80, 0, BLITREF_DOUBT_LEFT_EDGE},
        {0x81, SPRITES_0_AND_2, BLITREF_DOUBTS}, {0x1c0, SPRITES_0_AND_2, BLITREF_DOUBTS},
        {0x1c1, 0, BLITREF_DOUBT_BORDER},
    };
    for (size_t i = 0; i < sizeof MEETINGS / sizeof *MEETINGS; i++) {
        set_up(BLITREF_OCS, NEVER_MATCHES);
        set(BLITREF_DIWSTRT, MEETINGS[i].x < 0x80 ? 0x1a80 : 0x1a81);
        arm(0, MEETINGS[i].x);
        arm(2, MEETINGS[i].x);
        assert_int_equal(hits_in_a_frame(), MEETINGS[i].hits);
        const BlitrefLineHits hits = blitref_pixels_hits(&unit.pixels);
        assert_int_equal(hits.certain, MEETINGS[i].hits);
        assert_int_equal(blitref_doubtful_bits(&hits), SPRITES_0_AND_2 - MEETINGS[i].hits);
        for (BlitrefDoubt doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
            assert_int_equal(hits.doubtful[doubt],
                             doubt == MEETINGS[i].doubt ? SPRITES_0_AND_2 : 0);
        }
    }
}

static void a_fine_position_puts_only_the_edges_of_a_sprite_in_doubt(void **state)
{
    (void)state;
    for (BlitrefChipset chipset = BLITREF_OCS; chipset <= BLITREF_AGA; chipset++) {
        for (unsigned x = 0x90; x < 0x97; x++) {
            set_up(chipset, NEVER_MATCHES);
            arm(0, x);
            arm(2, 0x91);
            set(BLITREF_SPRCTL(2), 0x0010);
            set(BLITREF_SPRDATA(2), 0xf000);
            assert_int_equal(hits_in_a_frame(), x >= 0x91 && x < 0x95 ? SPRITES_0_AND_2 : 0);
            const BlitrefLineHits hits = blitref_pixels_hits(&unit.pixels);
            const bool in_doubt = chipset != BLITREF_OCS && (x == 0x91 || x == 0x95);
            assert_int_equal(blitref_doubtful_bits(&hits), in_doubt ? SPRITES_0_AND_2 : 0);
        }
    }
}

static void the_canvas_shows_the_window_and_the_hits(void **state)
{
    (void)state;
    static BlitrefCanvas canvas;
    set_up(BLITREF_OCS, NEVER_MATCHES);
    unit.pixels.canvas = &canvas;
    words[PLANE / 2] = 0x8000;
    arm(0, 0x81);
    arm(2, 0x81);
    hits_in_a_frame();
    const BlitrefDot hit = {1, BLITREF_DOT_WINDOW | BLITREF_DOT_COMPARED, 0x11, SPRITES_0_AND_2};
    assert_memory_equal(&canvas.dots[26][2 * 0x81 + 1], &hit, sizeof hit);
    assert_int_equal(canvas.dots[26][2 * 0x80 + 1].flags, 0);
    assert_int_equal(canvas.dots[25][2 * 0x81].flags, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_decides_the_hits_at_its_edges_and_beyond),
        cmocka_unit_test(the_first_pixel_waits_for_the_scroll),
        cmocka_unit_test(a_read_gives_the_hits_up_to_the_beam),
        cmocka_unit_test(a_list_names_the_lines_of_its_images),
        cmocka_unit_test(an_image_starts_late_on_the_line_that_reads_it),
        cmocka_unit_test(ctl_disarms_a_sprite_and_data_arms_it),
        cmocka_unit_test(seven_planes_show_two_that_are_not_fetched),
        cmocka_unit_test(clxcon_zeroes_clxcon2),
        cmocka_unit_test(a_doubt_ends_at_the_windows_edges),
        cmocka_unit_test(a_fine_position_puts_only_the_edges_of_a_sprite_in_doubt),
        cmocka_unit_test(the_canvas_shows_the_window_and_the_hits),
    };
    return cmocka_run_group_tests_name("model collision", tests, NULL, NULL);
}
