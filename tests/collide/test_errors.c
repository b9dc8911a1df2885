/* A caller's mistake gets an error value, and the chip is not touched. */
#include "collide/rig.h"

#include <glib.h>

#include <blitref/ram.h>

#define assert_bad_argument(call) assert_int_equal(call, BLITREF_BAD_ARGUMENT)
#define assert_bad_bitmap(call)   assert_int_equal(call, BLITREF_BAD_BITMAP)
#define assert_bad_fit(call)      assert_int_equal(call, BLITREF_BAD_FIT)

static void refuse_write(void *context, uint16_t reg, uint16_t value)
{
    fail_msg("chip %p got $%04x in register $%03x", context, value, reg);
}

static uint16_t refuse_read(void *context, uint16_t reg)
{
    fail_msg("chip %p had register $%03x read", context, reg);
    return 0;
}

static void refuse_wait(void *context)
{
    fail_msg("chip %p was waited for", context);
}

static void refuse_peek(void *context, uint32_t address, uint16_t *words, uint32_t count)
{
    *words = 0;
    fail_msg("chip %p had %u words read at $%x", context, count, address);
}

static const BlitrefChip untouchable = {.ram_bytes = BLITREF_OCS_RAM_BYTES,
                                        .write = refuse_write,
                                        .read = refuse_read,
                                        .wait = refuse_wait,
                                        .peek = refuse_peek};
static const BlitrefChip *const chip = &untouchable;

static const BlitrefBitmap screen = {0x10000, 320, 256, 4, 40, 10240};
static const BlitrefBitmap plane = {0x10000, 320, 256, 1, 40, 0};
static const BlitrefBitmap image = {0x1000, 16, 16, 4, 2, 32};
static const BlitrefBitmap mask = {0x2000, 16, 16, 1, 2, 0};
static const BlitrefBitmap buffer = {0x3000, 32, 16, 4, 4, 64};
static const BlitrefScratch empty = {.plane = {0x4000, 48, 48, 1, 6, 0}};
static const BlitrefScratch loaded = {{0x4000, 48, 48, 1, 6, 0}, {16, 16, 16, 16}};
static const BlitrefBox box = {0, 0, 16, 16};

static void every_call_refuses(const BlitrefBitmap *bad, BlitrefStatus error)
{
    const BlitrefObject objects[] = {{.mask = &mask}, {.mask = bad}};
    const BlitrefGroup group = {.table = objects, .count = G_N_ELEMENTS(objects)};
    BlitrefScratch scratch = loaded;
    BlitrefFound found;
    bool hit = true;
    uint8_t row[16];
    const BlitrefStatus results[] = {
        blitref_bitmap_view(chip, bad, 1, 0, row),
        blitref_bitmap_clear(chip, bad, box),
        blitref_mask_build(chip, bad, &image, 1),
        blitref_mask_build(chip, &mask, bad, 1),
        blitref_mask_trim(chip, bad, &mask, 1),
        blitref_mask_trim(chip, &mask, bad, 1),
        blitref_mask_test(chip, bad, &mask, 0, 0, &hit),
        blitref_mask_test(chip, &plane, bad, 0, 0, &hit),
        blitref_bob_save(chip, bad, box, &buffer),
        blitref_bob_restore(chip, &screen, box, bad),
        blitref_bob_draw(chip, bad, &image, &mask, 0, 0),
        blitref_bob_draw(chip, &screen, bad, &mask, 0, 0),
        blitref_bob_draw(chip, &screen, &image, bad, 0, 0),
        blitref_scratch_load(chip, &scratch, bad),
        blitref_scratch_test(chip, &loaded, bad, 0, 0, &hit),
        blitref_find_by_plane(chip, bad, objects, &group, &found),
        blitref_find_by_plane(chip, &plane, &objects[1], &group, &found),
        bad ? blitref_find_by_mask(chip, &loaded, 0, 0, &group, &found) : error,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        assert_int_equal(results[i], error);
    }
    assert_false(hit);
}

static void a_bad_bitmap_is_refused_everywhere(void **state)
{
    (void)state;
    const BlitrefBitmap bad[] = {
        {0x2001, 16, 16, 1, 2, 0},
        {0x2000, 16, 16, 1, 3, 0},
        {0x2000, 32, 16, 1, 2, 0},
        {0x2000, 16, 2, 1, 32768, 0},
        {0x2000, 16, 16, 2, 2, 0},
        {0x2000, 16, 16, 2, 2, UINT32_MAX - 1},
        {BLITREF_OCS_RAM_BYTES - 30, 16, 16, 1, 2, 0},
        {UINT32_MAX - 15, 16, 16, 1, 2, 0},
        blitref_bitmap(0, 0, 16, 1, BLITREF_PLANAR),
        blitref_bitmap(0, 16, -1, 1, BLITREF_PLANAR),
        blitref_bitmap(0, INT32_MAX, INT32_MAX, 1, BLITREF_PLANAR),
        blitref_bitmap(0, 16, 16, 9, BLITREF_INTERLEAVED),
        blitref_bitmap_plane(&screen, 0),
        blitref_bitmap_plane(&screen, 5),
        blitref_bitmap_plane(NULL, 1),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        every_call_refuses(&bad[i], BLITREF_BAD_BITMAP);
    }
    every_call_refuses(NULL, BLITREF_BAD_ARGUMENT);
}

static void a_bitmap_of_the_wrong_kind_is_refused(void **state)
{
    (void)state;
    const BlitrefBitmap ragged = blitref_bitmap(0x10000, 319, 256, 1, BLITREF_PLANAR);
    BlitrefScratch scratch;
    bool hit;
    assert_bad_bitmap(blitref_mask_test(chip, &screen, &mask, 0, 0, &hit));
    assert_bad_bitmap(blitref_mask_test(chip, &plane, &image, 0, 0, &hit));
    assert_bad_bitmap(blitref_mask_test(chip, &ragged, &mask, 0, 0, &hit));
    assert_bad_bitmap(blitref_bob_draw(chip, &ragged, &mask, &mask, 0, 0));
    assert_bad_bitmap(blitref_scratch_init(chip, &scratch, BLITREF_OCS_RAM_BYTES - 2, 16, 16));
    assert_bad_bitmap(blitref_scratch_init(chip, &scratch, 0, 20000, 1));
}

static void bitmaps_that_do_not_go_together_are_refused(void **state)
{
    (void)state;
    const BlitrefBitmap wide = blitref_bitmap(0x5000, 17, 16, 1, BLITREF_PLANAR);
    const BlitrefBitmap tall = blitref_bitmap(0x5000, 16, 17, 1, BLITREF_PLANAR);
    BlitrefScratch scratch = empty;
    assert_bad_fit(blitref_bob_draw(chip, &screen, &image, &wide, 0, 0));
    assert_bad_fit(blitref_bob_draw(chip, &plane, &image, &mask, 0, 0));
    assert_bad_fit(blitref_bob_save(chip, &plane, box, &buffer));
    assert_bad_fit(blitref_bob_save(chip, &screen, box, &image));
    assert_bad_fit(blitref_bob_restore(chip, &screen, (BlitrefBox){0, 0, 16, 17}, &buffer));
    assert_bad_fit(blitref_mask_build(chip, &tall, &image, 1));
    assert_bad_fit(blitref_mask_trim(chip, &mask, &mask, 1));
    assert_bad_fit(blitref_scratch_load(chip, &scratch, &wide));
    assert_bad_fit(blitref_scratch_load(chip, &scratch, &tall));
}

static void bad_arguments_are_refused(void **state)
{
    (void)state;
    const BlitrefBitmap other = blitref_bitmap(0x5000, 16, 16, 1, BLITREF_PLANAR);
    const BlitrefBitmap long_masks[] = {blitref_bitmap(0x5000, 1009, 1, 1, BLITREF_PLANAR),
                                        blitref_bitmap(0x6000, 1009, 1, 1, BLITREF_PLANAR)};
    BlitrefScratch scratch;
    bool hit;
    uint8_t row[16];
    assert_bad_argument(blitref_bitmap_clear(NULL, &screen, box));
    assert_bad_argument(blitref_bitmap_clear(&(BlitrefChip){0}, &screen, box));
    assert_bad_argument(blitref_bitmap_view(chip, &mask, 1, 0, NULL));
    assert_bad_argument(blitref_bitmap_view(chip, &mask, 2, 0, row));
    assert_bad_argument(blitref_bitmap_view(chip, &mask, 1, 16, row));
    assert_bad_argument(blitref_bitmap_view(chip, &mask, 1, -1, row));
    assert_bad_argument(blitref_mask_build(chip, &mask, &image, 0));
    assert_bad_argument(blitref_mask_build(chip, &mask, &image, 0x10));
    assert_bad_argument(blitref_mask_trim(chip, &other, &mask, -1));
    assert_bad_argument(blitref_mask_trim(chip, &long_masks[0], &long_masks[1], 1));
    assert_bad_argument(blitref_mask_test(chip, &plane, &mask, 0, 0, NULL));
    assert_bad_argument(blitref_scratch_init(chip, NULL, 0, 16, 16));
    assert_bad_argument(blitref_scratch_init(chip, &scratch, 0, 0, 16));
    assert_bad_argument(blitref_scratch_init(chip, &scratch, 0, 16, INT32_MAX));
    assert_bad_argument(blitref_scratch_load(chip, NULL, &mask));
    assert_bad_argument(blitref_scratch_test(chip, &empty, &mask, 0, 0, &hit));
    assert_bad_argument(blitref_scratch_test(chip, &loaded, &mask, 0, 0, NULL));
}

static void bad_groups_are_refused(void **state)
{
    (void)state;
    BlitrefObject ring[3] = {{.mask = &mask}, {.mask = &mask}, {.mask = &mask}};
    ring[0].next = &ring[1];
    ring[1].next = &ring[2];
    ring[2].next = &ring[1];
    const BlitrefGroup *groups[] = {NULL, &(BlitrefGroup){.count = 1},
                                    &(BlitrefGroup){.list = ring}};
    BlitrefFound found;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        assert_bad_argument(blitref_find_by_box(box, groups[i], &found));
        assert_bad_argument(blitref_find_by_mask(chip, &loaded, 0, 0, groups[i], &found));
        assert_bad_argument(blitref_find_by_plane(chip, &plane, ring, groups[i], &found));
    }
    const BlitrefGroup none = {0};
    assert_bad_argument(blitref_find_by_box(box, &none, NULL));
    assert_bad_argument(blitref_find_by_mask(chip, &empty, 0, 0, &none, &found));
    assert_bad_argument(blitref_find_by_plane(chip, &plane, NULL, &none, &found));
}

static void impossible_sprites_are_refused(void **state)
{
    (void)state;
    static const BlitrefBox places[] = {{0, 50, 0, 1},   {513, 50, 0, 1},   {100, -1, 0, 1},
                                        {100, 50, 0, 0}, {100, 500, 0, 12}, {100, 1, 0, INT32_MAX}};
    static const uint32_t sets[][2] = {{0, 1}, {0x40, 1}, {1, 0}, {1, 0x100}};
    uint16_t control[2];
    BlitrefSpriteHits hits;
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        assert_bad_argument(
            blitref_sprite_control(places[i].x, places[i].y, places[i].height, false, control));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        assert_bad_argument(blitref_sprite_watch(chip, sets[i][0], sets[i][1]));
        assert_bad_argument(blitref_sprite_test(chip, sets[i][0], sets[i][1], &hits));
    }
    assert_bad_argument(blitref_sprite_control(100, 50, 1, false, NULL));
    assert_bad_argument(blitref_sprite_test(chip, 1, 1, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_bitmap_is_refused_everywhere),
        cmocka_unit_test(a_bitmap_of_the_wrong_kind_is_refused),
        cmocka_unit_test(bitmaps_that_do_not_go_together_are_refused),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(bad_groups_are_refused),
        cmocka_unit_test(impossible_sprites_are_refused),
    };
    return cmocka_run_group_tests_name("collide errors", tests, NULL, NULL);
}
