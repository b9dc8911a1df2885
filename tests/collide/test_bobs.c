/* Saving, drawing and restoring bobs, and the plane view. */
#include "collide/rig.h"

static Twin mask_of(Stage *stage, const Twin *image)
{
    Canvas solid = stage_canvas(stage, image->pixels.width, image->pixels.height);
    canvas_silhouette(&solid, &image->pixels, CANVAS_ANY_COLOUR, 0);
    return rig_twin(stage, solid, 1, BLITREF_PLANAR);
}

static Twin guard(Stage *stage)
{
    return rig_noise(stage, 64, 8, 1, BLITREF_PLANAR, 50);
}

static void draw_and_restore_one(Stage *stage)
{
    Random *random = &stage->random;
    const BlitrefChip *chip = &stage->chip;
    const int32_t screen_width = 16 * random_between(random, 1, 4);
    const int32_t depth = random_between(random, 1, 5);
    const int32_t bob_depth = random_between(random, 1, depth);
    BlitrefBox box = {.width = random_between(random, 1, 70)};
    box.height = random_between(random, 1, 14);
    box.x = random_between(random, -box.width - 1, screen_width + 1);
    box.y = random_between(random, -box.height - 1, 11);

    const Twin before = guard(stage);
    const Twin screen = rig_noise(stage, screen_width, 10, depth, random_below(random, 2), 70);
    const Twin between = guard(stage);
    const BlitrefBitmap buffer =
        stage_bitmap(stage, box.width + 16, box.height, depth, random_below(random, 2));
    const Twin after = guard(stage);
    const Twin bob =
        rig_noise(stage, box.width, box.height, bob_depth, random_below(random, 2), 60);
    const Twin mask = mask_of(stage, &bob);

    Canvas drawn = stage_canvas(stage, screen_width, 10);
    canvas_paint(&drawn, &screen.pixels, depth, 0, 0);
    canvas_paint(&drawn, &bob.pixels, bob_depth, box.x, box.y);

    assert_ok(blitref_bob_save(chip, &screen.bitmap, box, &buffer));
    assert_ok(blitref_bob_draw(chip, &screen.bitmap, &bob.bitmap, &mask.bitmap, box.x, box.y));
    rig_assert_holds(stage, &screen.bitmap, &drawn);
    assert_ok(blitref_bob_restore(chip, &screen.bitmap, box, &buffer));
    rig_assert_holds(stage, &screen.bitmap, &screen.pixels);
    rig_assert_holds(stage, &before.bitmap, &before.pixels);
    rig_assert_holds(stage, &between.bitmap, &between.pixels);
    rig_assert_holds(stage, &after.bitmap, &after.pixels);
}

static void any_bob_is_drawn_and_undrawn_anywhere(void **state)
{
    Stage *stage = *state;
    const uint32_t start = stage->free_address;
    for (int32_t round = 0; round < 1500; round++) {
        stage->free_address = start;
        draw_and_restore_one(stage);
    }
}

static void interleaved_planes_are_saved_in_one_blit(void **state)
{
    Stage *stage = *state;
    for (BlitrefLayout layout = BLITREF_PLANAR; layout <= BLITREF_INTERLEAVED; layout++) {
        const BlitrefBitmap screen = stage_bitmap(stage, 320, 256, 4, layout);
        const BlitrefBitmap buffer = stage_bitmap(stage, 32, 16, 4, layout);
        const uint64_t blits = stage->spent.blits;
        assert_ok(blitref_bob_save(&stage->chip, &screen, (BlitrefBox){7, 9, 16, 16}, &buffer));
        assert_int_equal(stage->spent.blits - blits, layout == BLITREF_PLANAR ? 4 : 1);
    }
}

static void clearing_takes_the_words_that_the_box_touches(void **state)
{
    Stage *stage = *state;
    Twin screen = rig_noise(stage, 64, 300, 4, BLITREF_INTERLEAVED, 100);
    assert_ok(blitref_bitmap_clear(&stage->chip, &screen.bitmap, (BlitrefBox){17, 2, 16, 290}));
    assert_ok(blitref_bitmap_clear(&stage->chip, &screen.bitmap,
                                   (BlitrefBox){63, 299, INT32_MAX, INT32_MAX}));
    assert_ok(blitref_bitmap_clear(&stage->chip, &screen.bitmap, (BlitrefBox){0, 0, -5, 5}));
    canvas_fill(&screen.pixels, (BlitrefBox){16, 2, 32, 290}, 0);
    canvas_fill(&screen.pixels, (BlitrefBox){48, 299, 16, 1}, 0);
    rig_assert_holds(stage, &screen.bitmap, &screen.pixels);
}

static void a_bob_hits_itself_if_tested_before_the_restore(void **state)
{
    Stage *stage = *state;
    const BlitrefChip *chip = &stage->chip;
    const BlitrefBitmap screen = stage_bitmap(stage, 320, 256, 4, BLITREF_PLANAR);
    const BlitrefBitmap solid = blitref_bitmap_plane(&screen, 4);
    const BlitrefBitmap buffer = stage_bitmap(stage, 32, 16, 4, BLITREF_PLANAR);
    const Twin bob = rig_noise(stage, 16, 16, 4, BLITREF_PLANAR, 100);
    const Twin mask = mask_of(stage, &bob);
    const BlitrefBox box = {100, 50, 16, 16};
    assert_ok(blitref_bob_save(chip, &screen, box, &buffer));
    assert_ok(blitref_bob_draw(chip, &screen, &bob.bitmap, &mask.bitmap, box.x, box.y));

    assert_true(rig_hits(stage, &solid, &mask, box.x + 1, box.y));
    assert_ok(blitref_bob_restore(chip, &screen, box, &buffer));
    assert_false(rig_hits(stage, &solid, &mask, box.x + 1, box.y));
}

static void the_plane_view_leaves_out_the_other_planes(void **state)
{
    Stage *stage = *state;
    enum {
        WIDTH = 1100
    };
    const Twin screen = rig_noise(stage, WIDTH, 2, 6, BLITREF_INTERLEAVED, 90);
    uint8_t row[WIDTH];
    for (uint32_t planes = 0; planes < 64; planes++) {
        assert_ok(blitref_bitmap_view(&stage->chip, &screen.bitmap, planes, 1, row));
        for (int32_t x = 0; x < WIDTH; x++) {
            assert_int_equal(row[x], canvas_get(&screen.pixels, x, 1) & planes);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(any_bob_is_drawn_and_undrawn_anywhere),
        RIG_TEST(interleaved_planes_are_saved_in_one_blit),
        RIG_TEST(clearing_takes_the_words_that_the_box_touches),
        RIG_TEST(a_bob_hits_itself_if_tested_before_the_restore),
        RIG_TEST(the_plane_view_leaves_out_the_other_planes),
    };
    return cmocka_run_group_tests_name("collide bobs", tests, NULL, NULL);
}
