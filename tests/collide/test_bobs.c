/* Saving, drawing and restoring bobs, and the plane view. */
#include "collide/rig.h"

static Twin mask_of(Engine *engine, const Twin *image)
{
    Canvas solid = engine_canvas(engine, image->pixels.width, image->pixels.height);
    canvas_silhouette(&solid, &image->pixels, CANVAS_ANY_COLOUR, 0);
    return rig_twin(engine, solid, 1, BLITREF_PLANAR);
}

static Twin guard(Engine *engine)
{
    return rig_noise(engine, 64, 8, 1, BLITREF_PLANAR, 50);
}

static void draw_and_restore_one(Engine *engine)
{
    Random *random = &engine->random;
    const BlitrefChip *chip = &engine->chip;
    const int32_t screen_width = 16 * random_between(random, 1, 4);
    const int32_t depth = random_between(random, 1, 5);
    const int32_t bob_depth = random_between(random, 1, depth);
    BlitrefBox box = {.width = random_between(random, 1, 70)};
    box.height = random_between(random, 1, 14);
    box.x = random_between(random, -box.width - 1, screen_width + 1);
    box.y = random_between(random, -box.height - 1, 11);

    const Twin before = guard(engine);
    const Twin screen = rig_noise(engine, screen_width, 10, depth, random_below(random, 2), 70);
    const Twin between = guard(engine);
    const BlitrefBitmap buffer =
        engine_bitmap(engine, box.width + 16, box.height, depth, random_below(random, 2));
    const Twin after = guard(engine);
    const Twin bob =
        rig_noise(engine, box.width, box.height, bob_depth, random_below(random, 2), 60);
    const Twin mask = mask_of(engine, &bob);

    Canvas drawn = engine_canvas(engine, screen_width, 10);
    canvas_paint(&drawn, &screen.pixels, depth, 0, 0);
    canvas_paint(&drawn, &bob.pixels, bob_depth, box.x, box.y);

    assert_ok(blitref_bob_save(chip, &screen.bitmap, box, &buffer));
    assert_ok(blitref_bob_draw(chip, &screen.bitmap, &bob.bitmap, &mask.bitmap, box.x, box.y));
    rig_assert_holds(engine, &screen.bitmap, &drawn);
    assert_ok(blitref_bob_restore(chip, &screen.bitmap, box, &buffer));
    rig_assert_holds(engine, &screen.bitmap, &screen.pixels);
    rig_assert_holds(engine, &before.bitmap, &before.pixels);
    rig_assert_holds(engine, &between.bitmap, &between.pixels);
    rig_assert_holds(engine, &after.bitmap, &after.pixels);
}

static void any_bob_is_drawn_and_undrawn_anywhere(void **state)
{
    Engine *engine = *state;
    const uint32_t start = engine->free_address;
    for (int32_t round = 0; round < 1500; round++) {
        engine->free_address = start;
        draw_and_restore_one(engine);
    }
}

static void interleaved_planes_are_saved_in_one_blit(void **state)
{
    Engine *engine = *state;
    for (BlitrefLayout layout = BLITREF_PLANAR; layout <= BLITREF_INTERLEAVED; layout++) {
        const BlitrefBitmap screen = engine_bitmap(engine, 320, 256, 4, layout);
        const BlitrefBitmap buffer = engine_bitmap(engine, 32, 16, 4, layout);
        const uint64_t blits = engine->spent.blits;
        assert_ok(blitref_bob_save(&engine->chip, &screen, (BlitrefBox){7, 9, 16, 16}, &buffer));
        assert_int_equal(engine->spent.blits - blits, layout == BLITREF_PLANAR ? 4 : 1);
    }
}

static void clearing_takes_the_words_that_the_box_touches(void **state)
{
    Engine *engine = *state;
    Twin screen = rig_noise(engine, 64, 300, 4, BLITREF_INTERLEAVED, 100);
    assert_ok(blitref_bitmap_clear(&engine->chip, &screen.bitmap, (BlitrefBox){17, 2, 16, 290}));
    assert_ok(blitref_bitmap_clear(&engine->chip, &screen.bitmap,
                                   (BlitrefBox){63, 299, INT32_MAX, INT32_MAX}));
    assert_ok(blitref_bitmap_clear(&engine->chip, &screen.bitmap, (BlitrefBox){0, 0, -5, 5}));
    canvas_fill(&screen.pixels, (BlitrefBox){16, 2, 32, 290}, 0);
    canvas_fill(&screen.pixels, (BlitrefBox){48, 299, 16, 1}, 0);
    rig_assert_holds(engine, &screen.bitmap, &screen.pixels);
}

static void a_bob_hits_itself_if_tested_before_the_restore(void **state)
{
    Engine *engine = *state;
    const BlitrefChip *chip = &engine->chip;
    const BlitrefBitmap screen = engine_bitmap(engine, 320, 256, 4, BLITREF_PLANAR);
    const BlitrefBitmap solid = blitref_bitmap_plane(&screen, 4);
    const BlitrefBitmap buffer = engine_bitmap(engine, 32, 16, 4, BLITREF_PLANAR);
    const Twin bob = rig_noise(engine, 16, 16, 4, BLITREF_PLANAR, 100);
    const Twin mask = mask_of(engine, &bob);
    const BlitrefBox box = {100, 50, 16, 16};
    assert_ok(blitref_bob_save(chip, &screen, box, &buffer));
    assert_ok(blitref_bob_draw(chip, &screen, &bob.bitmap, &mask.bitmap, box.x, box.y));

    assert_true(rig_hits(engine, &solid, &mask, box.x + 1, box.y));
    assert_ok(blitref_bob_restore(chip, &screen, box, &buffer));
    assert_false(rig_hits(engine, &solid, &mask, box.x + 1, box.y));
}

static void the_plane_view_leaves_out_the_other_planes(void **state)
{
    Engine *engine = *state;
    enum {
        WIDTH = 1100
    };
    const Twin screen = rig_noise(engine, WIDTH, 2, 6, BLITREF_INTERLEAVED, 90);
    uint8_t row[WIDTH];
    for (uint32_t planes = 0; planes < 64; planes++) {
        assert_ok(blitref_bitmap_view(&engine->chip, &screen.bitmap, planes, 1, row));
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
