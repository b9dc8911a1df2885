/* Masks against planes and against each other, and building and trimming them. */
#include "collide/rig.h"

#include <glib.h>

typedef struct {
    uint32_t hits, misses;
} Count;

static void expect(Count *count, bool answer, bool truth, int32_t x, int32_t y)
{
    if (answer != truth) {
        fail_msg("at %d, %d BZERO says %d and the pixels %d", x, y, answer, truth);
    }
    count->hits += answer;
    count->misses += !answer;
}

/* Everywhere on the screen, over its edges, and a little beyond. */
static void sweep_screen(Engine *engine, const Twin *screen, int32_t plane, const Twin *mask)
{
    const BlitrefBitmap solid = blitref_bitmap_plane(&screen->bitmap, plane);
    Count count = {0};
    for (int32_t y = -mask->pixels.height - 1; y <= screen->pixels.height + 1; y++) {
        for (int32_t x = -mask->pixels.width - 1; x <= screen->pixels.width + 1; x++) {
            expect(&count, rig_hits(engine, &solid, mask, x, y),
                   rig_truth(screen, (uint8_t)(1 << (plane - 1)), mask, x, y), x, y);
        }
    }
    assert_true(count.hits > 100 && count.misses > 100);
}

static void a_mask_meets_a_plane_at_every_position(void **state)
{
    Engine *engine = *state;
    const Twin masks[] = {rig_wide_mask(engine), rig_narrow_mask(engine),
                          rig_noise(engine, 32, 3, 1, BLITREF_PLANAR, 30)};
    for (BlitrefLayout layout = BLITREF_PLANAR; layout <= BLITREF_INTERLEAVED; layout++) {
        const Twin screen = rig_noise(engine, 48, 12, 4, layout, 8);
        for (size_t i = 0; i < G_N_ELEMENTS(masks); i++) {
            sweep_screen(engine, &screen, 4 - (int32_t)i, &masks[i]);
        }
    }
}

static void a_mask_may_hang_over_both_edges(void **state)
{
    Engine *engine = *state;
    const Twin screen = rig_noise(engine, 16, 6, 1, BLITREF_PLANAR, 15);
    const Twin mask = rig_noise(engine, 53, 9, 1, BLITREF_PLANAR, 8);
    sweep_screen(engine, &screen, 1, &mask);
}

static void sweep_scratch(Engine *engine, const BlitrefScratch *scratch, const Twin *first,
                          const Twin *second)
{
    Count count = {0};
    for (int32_t dy = -second->pixels.height - 2; dy <= first->pixels.height + 2; dy++) {
        for (int32_t dx = -second->pixels.width - 18; dx <= first->pixels.width + 18; dx++) {
            const uint64_t blits = engine->spent.blits;
            bool hit = false;
            assert_ok(blitref_scratch_test(&engine->chip, scratch, &second->bitmap, dx, dy, &hit));
            expect(&count, hit, rig_truth(first, 1, second, dx, dy), dx, dy);
            const bool near = dx > -second->pixels.width && dx < first->pixels.width &&
                              dy > -second->pixels.height && dy < first->pixels.height;
            assert_int_equal(engine->spent.blits - blits, near);
        }
    }
    assert_true(count.hits > 100 && count.misses > 100);
}

static void two_masks_meet_at_every_relative_position(void **state)
{
    Engine *engine = *state;
    const Twin masks[] = {rig_wide_mask(engine), rig_narrow_mask(engine)};
    BlitrefScratch shared = rig_scratch(engine, 21, 9, NULL);
    for (size_t first = 0; first < G_N_ELEMENTS(masks); first++) {
        const BlitrefScratch own = rig_scratch(engine, 21, 9, &masks[first]);
        assert_ok(blitref_scratch_load(&engine->chip, &shared, &masks[first].bitmap));
        for (size_t second = 0; second < G_N_ELEMENTS(masks); second++) {
            sweep_scratch(engine, &own, &masks[first], &masks[second]);
            sweep_scratch(engine, &shared, &masks[first], &masks[second]);
        }
    }
}

static void a_scratch_plane_holds_only_its_last_mask(void **state)
{
    Engine *engine = *state;
    const Twin block = rig_block(engine, 32, 9);
    const Twin narrow = rig_narrow_mask(engine);
    const uint32_t dirty = rig_block(engine, 96, 27).bitmap.address;
    BlitrefScratch scratch;
    assert_ok(blitref_scratch_init(&engine->chip, &scratch, dirty, 32, 9));
    assert_ok(blitref_scratch_load(&engine->chip, &scratch, &block.bitmap));
    assert_ok(blitref_scratch_load(&engine->chip, &scratch, &narrow.bitmap));

    Canvas expected = engine_canvas(engine, 96, 27);
    canvas_paint(&expected, &narrow.pixels, 1, 32, 9);
    rig_assert_holds(engine, &scratch.plane, &expected);
}

static void far_positions_miss_without_a_blit(void **state)
{
    Engine *engine = *state;
    const Twin block = rig_block(engine, 32, 8);
    const BlitrefScratch scratch = rig_scratch(engine, 32, 8, &block);
    const int32_t far[] = {INT32_MIN, -65536, 65536, INT32_MAX};
    const uint64_t blits = engine->spent.blits;
    for (size_t i = 0; i < G_N_ELEMENTS(far); i++) {
        bool hit = true;
        assert_false(rig_hits(engine, &block.bitmap, &block, far[i], 0));
        assert_false(rig_hits(engine, &block.bitmap, &block, 0, far[i]));
        assert_ok(blitref_scratch_test(&engine->chip, &scratch, &block.bitmap, far[i], 0, &hit));
        assert_false(hit);
    }
    assert_int_equal(engine->spent.blits, blits);
}

/* The only two pixels that can meet are in the mask's last corner. */
static void masks_may_be_larger_than_one_blit(void **state)
{
    Engine *engine = *state;
    const BlitrefBox sizes[] = {{0, 0, 1008, 2}, {0, 0, 2050, 2}, {0, 0, 5, 1024}, {0, 0, 5, 1030}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const int32_t width = sizes[i].width;
        const int32_t height = sizes[i].height;
        Canvas dot = engine_canvas(engine, width, height);
        Canvas field = engine_canvas(engine, width / 16 * 16 + 32, height + 4);
        canvas_set(&dot, width - 1, height - 1, 1);
        canvas_set(&field, width + 2, height, 1);
        const Twin mask = rig_twin(engine, dot, 1, BLITREF_PLANAR);
        const Twin plane = rig_twin(engine, field, 1, BLITREF_PLANAR);
        for (int32_t x = 2; x <= 4; x++) {
            assert_int_equal(rig_hits(engine, &plane.bitmap, &mask, x, 1), x == 3);
            assert_false(rig_hits(engine, &plane.bitmap, &mask, x, 0));
        }
        rig_assert_holds(engine, &plane.bitmap, &field);
    }
}

static void a_mask_is_built_from_the_chosen_planes(void **state)
{
    Engine *engine = *state;
    for (uint8_t planes = 1; planes < 16; planes++) {
        const int32_t width = random_between(&engine->random, 1, 50);
        const Twin image = rig_noise(engine, width, 7, 4, planes % 2, 60);
        const Twin mask = rig_block(engine, width, 7);
        Canvas expected = engine_canvas(engine, width, 7);
        canvas_silhouette(&expected, &image.pixels, planes, 0);
        assert_ok(blitref_mask_build(&engine->chip, &mask.bitmap, &image.bitmap, planes));
        rig_assert_holds(engine, &mask.bitmap, &expected);
    }
}

static void trimming_keeps_the_pixels_that_are_surrounded(void **state)
{
    Engine *engine = *state;
    const int32_t widths[] = {1, 2, 3, 15, 16, 17, 32, 33, 50};
    const int32_t margins[] = {0, 1, 2, 3, 17, 100};
    for (size_t w = 0; w < G_N_ELEMENTS(widths); w++) {
        for (size_t m = 0; m < G_N_ELEMENTS(margins); m++) {
            const int32_t height = margins[m] == 17 ? 40 : random_between(&engine->random, 1, 14);
            const Twin mask =
                rig_noise(engine, widths[w], height, 1, BLITREF_PLANAR, margins[m] > 3 ? 100 : 97);
            const Twin trimmed = rig_block(engine, widths[w], height);
            Canvas expected = engine_canvas(engine, widths[w], height);
            canvas_silhouette(&expected, &mask.pixels, 1, margins[m]);
            assert_ok(blitref_mask_trim(&engine->chip, &trimmed.bitmap, &mask.bitmap, margins[m]));
            rig_assert_holds(engine, &trimmed.bitmap, &expected);
        }
    }
}

static void a_generous_mask_lets_a_rotor_blade_through(void **state)
{
    Engine *engine = *state;
    Canvas art = engine_canvas(engine, 16, 10);
    canvas_fill(&art, (BlitrefBox){0, 0, 16, 1}, 1);
    canvas_fill(&art, (BlitrefBox){5, 2, 8, 8}, 1);
    const Twin exact = rig_twin(engine, art, 1, BLITREF_PLANAR);
    const Twin generous = rig_block(engine, 16, 10);
    const Twin wall = rig_block(engine, 16, 10);
    assert_ok(blitref_mask_trim(&engine->chip, &generous.bitmap, &exact.bitmap, 1));

    assert_true(rig_hits(engine, &wall.bitmap, &exact, 10, 0));
    assert_false(rig_hits(engine, &wall.bitmap, &generous, 10, 0));
    assert_true(rig_hits(engine, &wall.bitmap, &generous, 9, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_mask_meets_a_plane_at_every_position),
        RIG_TEST(a_mask_may_hang_over_both_edges),
        RIG_TEST(two_masks_meet_at_every_relative_position),
        RIG_TEST(a_scratch_plane_holds_only_its_last_mask),
        RIG_TEST(far_positions_miss_without_a_blit),
        RIG_TEST(masks_may_be_larger_than_one_blit),
        RIG_TEST(a_mask_is_built_from_the_chosen_planes),
        RIG_TEST(trimming_keeps_the_pixels_that_are_surrounded),
        RIG_TEST(a_generous_mask_lets_a_rotor_blade_through),
    };
    return cmocka_run_group_tests_name("collide masks", tests, NULL, NULL);
}
