/* The shooter's ship against what its two playfields hold, by CLXDAT. */
#include "collide/rig.h"

#include <glib.h>

#include "demo/shooter.h"

enum {
    PLANES_5_AND_6 = 0x30,
    SHIP_SPRITES = 0x05,
    SHIP_X = 100,
    SHIP_Y = 90,
};

typedef struct {
    Engine *engine;
    Cavern cavern;
    Canvas ship;
    SpritePair pairs[SHIP_PAIRS];
} Flight;

/* The ship stands still, over the scenery and with no landscape. */
static Flight *take_off(Engine *engine)
{
    Flight *flight = engine_allocate(engine, sizeof *flight);
    Cavern *cavern = &flight->cavern;
    flight->engine = engine;
    flight->ship = shooter_art_ship(engine, 0);
    cavern_open(cavern, engine);
    cavern_scroll(cavern, 0);
    layer_clear(&cavern->front, (BlitrefBox){0, 0, cavern->front.bitmap.width, CAVERN_HEIGHT});
    for (int32_t pair = 0; pair < 2; pair++) {
        const BlitrefBox part = {pair * SPRITE_WIDTH, 0, SPRITE_WIDTH, SHIP_HEIGHT};
        flight->pairs[pair] = sprite_load(engine, &flight->ship, part);
        sprite_place(engine, &flight->pairs[pair], CAVERN_BEAM_X + SHIP_X + part.x,
                     CAVERN_BEAM_Y + SHIP_Y);
    }
    assert_ok(blitref_sprite_watch(&engine->chip, PLANES_5_AND_6, SHIP_SPRITES));
    return flight;
}

/* Shows a frame with the shape at dx, dy from the ship. */
static BlitrefSpriteHits fly_past(Flight *flight, Layer *layer, const Shape *shape, int32_t dx,
                                  int32_t dy)
{
    const BlitrefChip *chip = &flight->engine->chip;
    BlitrefSpriteHits hits;
    layer_draw(layer, (Body){shape, flight->cavern.back_scroll + SHIP_X + dx, SHIP_Y + dy});
    cavern_show(&flight->cavern, (const SpritePair *[]){&flight->pairs[0], &flight->pairs[1]});
    assert_ok(blitref_sprite_test(chip, PLANES_5_AND_6, SHIP_SPRITES, &hits));
    layer_restore(layer);
    return hits;
}

static Shape patch(Engine *engine, int32_t size, uint8_t colour)
{
    Canvas art = engine_canvas(engine, size, size);
    canvas_fill(&art, (BlitrefBox){0, 0, size, size}, colour);
    return shape_load(engine, art, PLAYFIELD_DEPTH);
}

static void the_ship_hits_aliens_and_landscape_but_not_scenery(void **state)
{
    Flight *flight = take_off(*state);
    for (uint8_t colour = 1; colour < 8; colour++) {
        const Shape shape = patch(*state, 32, colour);
        const BlitrefSpriteHits back = fly_past(flight, &flight->cavern.back, &shape, 0, 6);
        const BlitrefSpriteHits front = fly_past(flight, &flight->cavern.front, &shape, 0, 6);
        assert_int_equal(back.odd, colour >= 4);
        assert_int_equal(front.even, colour >= 4);
        assert_false(back.even || front.odd);
    }
}

static void the_ship_never_hits_its_own_missiles(void **state)
{
    Flight *flight = take_off(*state);
    Weapons weapons;
    weapons_load(&weapons, *state);
    for (size_t kind = 0; kind < WEAPON_KINDS; kind++) {
        const Shape *missile = &weapons.shapes[kind];
        assert_true(
            canvas_contact(body_solid((Body){missile, 12, 21}), (Solid){&flight->ship, 0x03, 0, 0})
                .found);
        const BlitrefSpriteHits hits = fly_past(flight, &flight->cavern.front, missile, 12, 21);
        assert_false(hits.odd || hits.even);
    }
}

static void a_grazing_alien_is_judged_to_the_pixel(void **state)
{
    Flight *flight = take_off(*state);
    Swarm swarm;
    swarm_load(&swarm, *state);
    const Shape *alien = &swarm.shapes[ALIEN_MITE];
    uint32_t hit_count = 0;
    for (int32_t dx = -16; dx < 34; dx++) {
        const bool truth =
            canvas_contact(body_solid((Body){alien, dx, 9}), (Solid){&flight->ship, 0x03, 0, 0})
                .found;
        assert_int_equal(fly_past(flight, &flight->cavern.back, alien, dx, 9).odd, truth);
        hit_count += truth;
    }
    assert_true(hit_count >= 10 && hit_count <= 45);
}

static void the_flames_count_only_if_the_odd_sprite_does(void **state)
{
    Engine *engine = *state;
    Flight *flight = take_off(engine);
    const Shape rock = patch(engine, 4, 4);
    assert_false(fly_past(flight, &flight->cavern.front, &rock, 0, 20).even);
    assert_ok(blitref_sprite_watch(&engine->chip, PLANES_5_AND_6, 0x0f));
    assert_true(fly_past(flight, &flight->cavern.front, &rock, 0, 20).even);
}

static void a_playfield_that_is_not_watched_is_not_hit(void **state)
{
    Engine *engine = *state;
    take_off(engine);
    for (uint32_t planes = 0x10; planes <= 0x20; planes += 0x10) {
        BlitrefSpriteHits hits;
        assert_ok(blitref_sprite_watch(&engine->chip, planes, SHIP_SPRITES));
        engine->chip.frame(engine->chip.context);
        assert_ok(blitref_sprite_test(&engine->chip, planes, SHIP_SPRITES, &hits));
        assert_false(hits.odd || hits.even);
    }
}

static void control_words_hold_all_nine_bits(void **state)
{
    (void)state;
    static const struct {
        int32_t x, y, height;
        bool attached;
        uint16_t control[2];
    } cases[] = {
        {0x81, 0x2c, 16, false, {0x2c40, 0x3c00}},
        {0x82, 0xf8, 16, true, {0xf840, 0x0883}},
        {0x200, 0x101, 1, false, {0x01ff, 0x0207}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        uint16_t control[2];
        assert_ok(blitref_sprite_control(cases[i].x, cases[i].y, cases[i].height, cases[i].attached,
                                         control));
        assert_memory_equal(control, cases[i].control, sizeof control);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_ship_hits_aliens_and_landscape_but_not_scenery),
        RIG_TEST(the_ship_never_hits_its_own_missiles),
        RIG_TEST(a_grazing_alien_is_judged_to_the_pixel),
        RIG_TEST(the_flames_count_only_if_the_odd_sprite_does),
        RIG_TEST(a_playfield_that_is_not_watched_is_not_hit),
        cmocka_unit_test(control_words_hold_all_nine_bits),
    };
    return cmocka_run_group_tests_name("collide sprites", tests, NULL, NULL);
}
