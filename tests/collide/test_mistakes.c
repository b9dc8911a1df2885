/* Five mistakes of a much copied article, each beside the right way. The blits are written out as
 * the article has them: a 16 x 16 mask, and a scratch plane of 48 x 48. */
#include "collide/rig.h"

enum {
    SIZE = 16,
    SCRATCH_ROW_BYTES = 6,
    BLTSIZE = SIZE << 6 | 2,
};

static void start_and_wait(Engine *engine, int32_t bltsize)
{
    engine_write(engine, BLITREF_BLTSIZE, bltsize);
    engine->chip.wait(engine->chip.context);
}

static bool test_blit(Engine *engine, const Twin *mask, uint32_t address, int32_t x,
                      int32_t bltcmod)
{
    engine_write(engine, BLITREF_BLTCON0, 0x0aa0 | (x & 15) << 12);
    engine_write(engine, BLITREF_BLTCON1, 0);
    engine_write_pointer(engine, BLITREF_BLTAFWM, 0xffff0000);
    engine_write(engine, BLITREF_BLTAMOD, -2);
    engine_write(engine, BLITREF_BLTCMOD, bltcmod);
    engine_write_pointer(engine, BLITREF_BLTAPTH, mask->bitmap.address);
    engine_write_pointer(engine, BLITREF_BLTCPTH, address + (uint32_t)x / 16 * 2);
    start_and_wait(engine, BLTSIZE);
    return !(engine->chip.read(engine->chip.context, BLITREF_DMACONR) & BLITREF_BZERO);
}

static bool test_scratch(Engine *engine, const BlitrefScratch *scratch, const Twin *mask,
                         int32_t dx, int32_t dy, int32_t bltcmod)
{
    return test_blit(engine, mask,
                     scratch->plane.address + (uint32_t)(SIZE + dy) * SCRATCH_ROW_BYTES, SIZE + dx,
                     bltcmod);
}

/* A 16 x 16 mask in which only the box is set. */
static Twin mask_with(Engine *engine, BlitrefBox box)
{
    Canvas pixels = engine_canvas(engine, SIZE, SIZE);
    canvas_fill(&pixels, box, 1);
    return rig_twin(engine, pixels, 1, BLITREF_PLANAR);
}

static void the_screens_modulo_on_the_scratch_plane_misses(void **state)
{
    Engine *engine = *state;
    const Twin bob = mask_with(engine, (BlitrefBox){4, 4, 8, 8});
    const BlitrefScratch scratch = rig_scratch(engine, SIZE, SIZE, &bob);
    assert_true(rig_truth(&bob, 1, &bob, 3, 2));

    assert_false(test_scratch(engine, &scratch, &bob, 3, 2, 36));
    assert_true(test_scratch(engine, &scratch, &bob, 3, 2, 2));
}

static void the_players_mask_for_the_enemy_hits_thin_air(void **state)
{
    Engine *engine = *state;
    const Twin player = mask_with(engine, (BlitrefBox){0, 0, SIZE, SIZE});
    const Twin enemy = mask_with(engine, (BlitrefBox){6, 6, 4, 4});
    const BlitrefScratch scratch = rig_scratch(engine, SIZE, SIZE, &player);
    assert_false(rig_truth(&player, 1, &enemy, 12, 0));

    assert_true(test_scratch(engine, &scratch, &player, 12, 0, 2));
    assert_false(test_scratch(engine, &scratch, &enemy, 12, 0, 2));
}

static void a_clear_without_bltdpt_leaves_the_mask_behind(void **state)
{
    Engine *engine = *state;
    const Twin bob = mask_with(engine, (BlitrefBox){0, 0, SIZE, SIZE});
    for (int reloads = 0; reloads <= 1; reloads++) {
        /* Loading the mask leaves BLTDPT 16 rows further down, and BLTDMOD right for the clear. */
        const BlitrefScratch scratch = rig_scratch(engine, SIZE, SIZE, &bob);
        engine_write(engine, BLITREF_BLTCON0, BLITREF_USED);
        if (reloads) {
            engine_write_pointer(engine, BLITREF_BLTDPTH,
                                 scratch.plane.address + SIZE * SCRATCH_ROW_BYTES + 2);
        }
        start_and_wait(engine, SIZE << 6 | 1);
        assert_int_equal(test_scratch(engine, &scratch, &bob, 0, 0, 2), !reloads);
    }
}

static void an_interleaved_plane_starts_a_row_on_not_a_row_of_all_planes(void **state)
{
    Engine *engine = *state;
    enum {
        W = 40,
        D = 4,
        P = 3
    };
    Canvas pixels = engine_canvas(engine, 8 * W, 32);
    canvas_fill(&pixels, (BlitrefBox){0, 0, 32, 32}, 8);  /* a wall */
    canvas_fill(&pixels, (BlitrefBox){64, 0, 32, 32}, 1); /* harmless */
    const uint32_t screen = rig_twin(engine, pixels, D, BLITREF_INTERLEAVED).bitmap.address;
    const Twin bob = rig_block(engine, SIZE, SIZE);

    assert_false(test_blit(engine, &bob, screen + P * W * D, 5, W * D - 4));
    assert_true(test_blit(engine, &bob, screen + P * W * D, 69, W * D - 4));

    assert_true(test_blit(engine, &bob, screen + P * W, 5, W * D - 4));
    assert_false(test_blit(engine, &bob, screen + P * W, 69, W * D - 4));
}

/* BLTCON0 cannot be read at all; bit 13 of what was written there is a bit of the shift. */
static void the_zero_flag_is_in_dmaconr_not_bltcon0(void **state)
{
    Engine *engine = *state;
    const Twin bob = rig_block(engine, SIZE, SIZE);
    const BlitrefScratch scratch = rig_scratch(engine, SIZE, SIZE, &bob);
    const Twin corner = mask_with(engine, (BlitrefBox){15, 15, 1, 1});
    const int32_t offsets[] = {-2, 1};
    for (size_t i = 0; i < 2; i++) {
        const bool truth = rig_truth(&bob, 1, &corner, offsets[i], 0);
        const bool by_dmaconr = test_scratch(engine, &scratch, &corner, offsets[i], 0, 2);
        const bool by_bltcon0 = !(engine->bltcon0 & BLITREF_BZERO);
        assert_int_equal(truth, i == 0);
        assert_int_equal(by_bltcon0, !truth);
        assert_int_equal(by_dmaconr, truth);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_screens_modulo_on_the_scratch_plane_misses),
        RIG_TEST(the_players_mask_for_the_enemy_hits_thin_air),
        RIG_TEST(a_clear_without_bltdpt_leaves_the_mask_behind),
        RIG_TEST(an_interleaved_plane_starts_a_row_on_not_a_row_of_all_planes),
        RIG_TEST(the_zero_flag_is_in_dmaconr_not_bltcon0),
    };
    return cmocka_run_group_tests_name("collide mistakes", tests, NULL, NULL);
}
