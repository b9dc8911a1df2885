/* One against many: boxes, masks, and BZERO before boxes. */
#include "collide/rig.h"

enum {
    MISSILES = 18,
    ALIENS = 12,
};

static BlitrefObject object_at(const Twin *mask, int32_t x, int32_t y)
{
    return (BlitrefObject){NULL, &mask->bitmap, x, y, canvas_bounds(&mask->pixels)};
}

static bool in_box(BlitrefBox box, int32_t x, int32_t y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

static void boxes_meet_if_they_share_a_pixel(void **state)
{
    (void)state;
    const BlitrefBox fixed = {0, 0, 3, 2};
    for (int32_t i = 0; i < 9 * 9 * 5 * 5; i++) {
        const BlitrefBox box = {i % 9 - 4, i / 9 % 9 - 4, i / 81 % 5 - 1, i / 405 - 1};
        bool shared = false;
        for (int32_t pixel = 0; pixel < fixed.width * fixed.height; pixel++) {
            shared |= in_box(box, pixel % fixed.width, pixel / fixed.width);
        }
        assert_int_equal(blitref_boxes_meet(fixed, box), shared);
        assert_int_equal(blitref_boxes_meet(box, fixed), shared);
    }
    const BlitrefBox last = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};
    assert_true(blitref_boxes_meet(last, last));
    assert_false(blitref_boxes_meet(last, (BlitrefBox){INT32_MIN, INT32_MIN, 9, 9}));
}

static void one_size_of_box_gives_a_false_hit_on_a_small_alien(void **state)
{
    const Twin small = rig_block(*state, 24, 18);
    BlitrefObject alien = object_at(&small, 100, 50);
    const BlitrefGroup group = {.table = &alien, .count = 1};
    const BlitrefBox tip = {110, 70, 1, 1};
    BlitrefFound found;
    assert_ok(blitref_find_by_box(tip, &group, &found));
    assert_null(found.hit);
    alien.box = (BlitrefBox){0, 0, 32, 24};
    assert_ok(blitref_find_by_box(tip, &group, &found));
    assert_ptr_equal(found.hit, &alien);
}

static void bzero_first_saves_five_box_tests_in_six(void **state)
{
    Engine *engine = *state;
    const Twin alien = rig_block(engine, 24, 18);
    const Twin shot = rig_block(engine, 11, 2);
    const BlitrefBitmap plane = engine_bitmap(engine, 400, 100, 1, BLITREF_PLANAR);
    BlitrefObject aliens[ALIENS];
    for (int32_t i = 0; i < ALIENS; i++) {
        aliens[i] = object_at(&alien, 33 * i, 40);
        assert_ok(
            blitref_bob_draw(&engine->chip, &plane, &alien.bitmap, &alien.bitmap, 33 * i, 40));
    }
    const BlitrefGroup group = {.table = aliens, .count = ALIENS};

    uint32_t boxes_alone = 0;
    uint32_t bzero_first = 0;
    for (int32_t i = 0; i < MISSILES; i++) {
        /* Three hit the last alien, which is the worst case; the others pass just above. */
        const bool hits = i < 3;
        const BlitrefObject missile =
            hits ? object_at(&shot, 365, 42 + 5 * i) : object_at(&shot, 20 * i, 38);
        BlitrefFound found;
        assert_ok(blitref_find_by_box((BlitrefBox){missile.x, missile.y, 11, 2}, &group, &found));
        assert_ptr_equal(found.hit, hits ? &aliens[ALIENS - 1] : NULL);
        boxes_alone += found.box_tests;
        assert_ok(blitref_find_by_plane(&engine->chip, &plane, &missile, &group, &found));
        assert_ptr_equal(found.hit, hits ? &aliens[ALIENS - 1] : NULL);
        assert_int_equal(found.touched, hits);
        bzero_first += found.box_tests;
    }
    assert_int_equal(boxes_alone, 216);
    assert_int_equal(bzero_first, 36);
}

static void bzero_first_lets_a_missile_through_a_hollow(void **state)
{
    Engine *engine = *state;
    const Twin hollow = rig_wide_mask(engine);
    const Twin shot = rig_block(engine, 4, 3);
    const BlitrefBitmap plane = engine_bitmap(engine, 32, 16, 1, BLITREF_PLANAR);
    assert_ok(blitref_bob_draw(&engine->chip, &plane, &hollow.bitmap, &hollow.bitmap, 0, 0));
    const BlitrefObject alien = object_at(&hollow, 0, 0);
    const BlitrefObject missile = object_at(&shot, 8, 4);
    const BlitrefGroup group = {.list = &alien};
    BlitrefFound found;
    assert_ok(blitref_find_by_box((BlitrefBox){8, 4, 4, 3}, &group, &found));
    assert_ptr_equal(found.hit, &alien);
    assert_ok(blitref_find_by_plane(&engine->chip, &plane, &missile, &group, &found));
    assert_null(found.hit);
}

/* Some slots are unused, and any share of them is in the table and the rest in the list. */
static void the_first_enemy_touched_is_found_in_tables_and_lists(void **state)
{
    Engine *engine = *state;
    Random *random = &engine->random;
    const Twin masks[] = {rig_wide_mask(engine), rig_narrow_mask(engine)};
    const BlitrefScratch scratch = rig_scratch(engine, 21, 9, &masks[0]);
    uint32_t hits = 0;
    for (int32_t round = 0; round < 1000; round++) {
        BlitrefObject enemies[ALIENS];
        const BlitrefObject *first = NULL;
        const int32_t x = random_between(random, -1000, 1000);
        for (size_t i = 0; i < ALIENS; i++) {
            const Twin *mask = &masks[random_below(random, 2)];
            const int32_t dx = random_between(random, -50, 50);
            const int32_t dy = random_between(random, -25, 25);
            enemies[i] = object_at(mask, x + dx, dy - x);
            enemies[i].next = i + 1 < ALIENS ? &enemies[i + 1] : NULL;
            if (random_percent(random, 25)) {
                enemies[i].mask = NULL;
            } else if (!first && rig_truth(&masks[0], 1, mask, dx, dy)) {
                first = &enemies[i];
            }
        }
        const size_t in_table = random_below(random, ALIENS + 1);
        const BlitrefGroup group = {enemies, in_table,
                                    in_table < ALIENS ? &enemies[in_table] : NULL};
        BlitrefFound found;
        assert_ok(blitref_find_by_mask(&engine->chip, &scratch, x, -x, &group, &found));
        assert_ptr_equal(found.hit, first);
        hits += first != NULL;
    }
    assert_true(hits >= 200 && hits <= 800);
}

static void opposite_ends_of_the_world_do_not_meet(void **state)
{
    Engine *engine = *state;
    const Twin block = rig_block(engine, 16, 16);
    const BlitrefScratch scratch = rig_scratch(engine, 16, 16, &block);
    const BlitrefObject enemy = object_at(&block, INT32_MAX, 0);
    const BlitrefGroup group = {.list = &enemy};
    BlitrefFound found;
    assert_ok(blitref_find_by_mask(&engine->chip, &scratch, INT32_MIN, 0, &group, &found));
    assert_null(found.hit);
    assert_ok(blitref_find_by_box((BlitrefBox){INT32_MIN, 0, 16, 16}, &group, &found));
    assert_null(found.hit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_meet_if_they_share_a_pixel),
        RIG_TEST(one_size_of_box_gives_a_false_hit_on_a_small_alien),
        RIG_TEST(bzero_first_saves_five_box_tests_in_six),
        RIG_TEST(bzero_first_lets_a_missile_through_a_hollow),
        RIG_TEST(the_first_enemy_touched_is_found_in_tables_and_lists),
        RIG_TEST(opposite_ends_of_the_world_do_not_meet),
    };
    return cmocka_run_group_tests_name("collide search", tests, NULL, NULL);
}
