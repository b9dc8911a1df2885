/* The collision model against a definition that takes one pixel at a time, and by examples. */
#include <string.h>

#include "model/rig.h"
#include "model/scene.h"

enum {
    SCENES = 3000,
    ALL_HITS = 0x7fff,
    SPRITES_0_AND_2 = 0x0200,
};

static uint16_t ram_words[SCENE_RAM_BYTES / 2];
static const BlitrefRam RAM = {ram_words, SCENE_RAM_BYTES};

/* Few pixels are set, so that one in the wrong place changes the outcome. */
static uint16_t sparse_word(Random *random)
{
    uint16_t word = UINT16_MAX;
    for (int draw = 0; draw < 3; draw++) {
        word &= random_word(random);
    }
    return word;
}

/* The sprites crowd around one of the places where the rules change. */
static void add_random_sprites(Scene *scene, Random *random)
{
    const int places[] = {scene->left, scene->right, 2 * scene->ddfstrt + 17,
                          2 * scene->ddfstop + 33, random_between(random, 0, 520)};
    const int place = places[random_below(random, sizeof places / sizeof *places)];
    for (int n = 0; n < BLITREF_SPRITES; n++) {
        SceneSprite *sprite = &scene->sprites[n];
        sprite->x = ((place + random_between(random, -24, 8)) & 511) + 1;
        sprite->top = scene->top + random_between(random, -4, 4);
        sprite->height = random_between(random, 0, SCENE_MOST_HEIGHT);
        for (int row = 0; row < sprite->height; row++) {
            sprite->data[row] = sparse_word(random);
            sprite->datb[row] = sparse_word(random);
        }
    }
}

static Scene random_scene(Random *random)
{
    Scene scene = {0};
    scene.left = random_between(random, 0, 255);
    scene.right = random_between(random, 256, 511);
    scene.top = random_percent(random, 50) ? random_between(random, 128, 255) : 252;
    scene.bottom = scene.top + random_between(random, 0, SCENE_MOST_HEIGHT);
    scene.ddfstrt = 4 * random_between(random, 0, random_percent(random, 70) ? 16 : 63);
    scene.ddfstop = 4 * random_between(random, 0, 63);
    scene.planes = random_between(random, 0, 7);
    scene.hires = random_percent(random, 30);
    scene.dual = random_percent(random, 50);
    scene.plane_dma = random_percent(random, 95);
    scene.sprite_dma = random_percent(random, 70);
    scene.clxcon = random_word(random);
    scene.clxcon &= random_word(random) | 0xf000;
    for (int parity = 0; parity < 2; parity++) {
        scene.scroll[parity] = random_between(random, 0, 15);
        scene.modulo[parity] = 2 * random_between(random, -40, 40);
    }
    add_random_sprites(&scene, random);
    return scene;
}

static void random_scenes_match_the_definition(void **state)
{
    (void)state;
    Random random = {5};
    unsigned hits_seen = 0, doubts_seen = 0;
    for (int i = 0; i < SCENES; i++) {
        const Scene scene = random_scene(&random);
        BlitrefCollision unit;
        ram_randomise(&RAM, &random);
        scene_set_up(&scene, &unit, &RAM);

        unsigned clxdat = BLITREF_CLXDAT_EMPTY;
        blitref_collision_begin_frame(&unit);
        for (int y = 0; y < BLITREF_SHOWN_LINES; y++) {
            const BlitrefLineHits expected = scene_line_hits(&scene, &RAM, y);
            const BlitrefLineHits line = blitref_collision_next_line(&unit, &RAM);
            assert_int_equal(line.hits, expected.hits);
            assert_int_equal(line.certain, expected.certain);
            for (unsigned doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
                assert_int_equal(line.doubtful[doubt], expected.doubtful[doubt]);
                doubts_seen |= (line.doubtful[doubt] & ~line.certain) ? 1U << doubt : 0;
            }
            hits_seen |= line.hits;
            clxdat |= line.hits;
        }
        assert_int_equal(blitref_collision_peek(&unit), clxdat);
        blitref_collision_frame(&unit, &RAM);
        assert_int_equal(blitref_collision_read(&unit), clxdat);
        assert_int_equal(blitref_collision_read(&unit), BLITREF_CLXDAT_EMPTY);
    }
    assert_int_equal(hits_seen, ALL_HITS);
    assert_int_equal(doubts_seen, (1U << BLITREF_DOUBTS) - 1);
}

/* A window on every line, in which no plane matches, and sprites 0 and 2 meet on line 100. */
static void set_up_meeting(BlitrefCollision *unit, bool sprite_dma)
{
    const SceneSprite sprite = {.x = 0x91, .top = 100, .height = 1, .data = {0x8000}};
    const Scene scene = {
        .left = 0x81,
        .right = 0x1c1,
        .bottom = 0x17f,
        .ddfstrt = 0x38,
        .ddfstop = 0xd0,
        .planes = 1,
        .plane_dma = true,
        .sprite_dma = sprite_dma,
        .clxcon = 0x0082,
        .sprites = {[0] = sprite, [2] = sprite},
    };
    scene_set_up(&scene, unit, &RAM);
}

static uint16_t hits_in_a_frame(BlitrefCollision *unit)
{
    blitref_collision_frame(unit, &RAM);
    return blitref_collision_peek(unit) & ALL_HITS;
}

/* Gives sprite 0 this list, against a sprite 2 that shows on all the lines from 26 to 309. */
static void assert_list_shows_on(const uint16_t *list, size_t bytes, const char *lines)
{
    BlitrefCollision unit;
    set_up_meeting(&unit, true);
    memset(ram_words, 0xff, SCENE_SPRITE_LISTS);
    memcpy(ram_words, (const uint16_t[]){0x1a48, 0x3602}, sizeof(uint16_t[2]));
    blitref_collision_write(&unit, BLITREF_SPRPTH(2) + 2, 0);
    memcpy(blitref_ram_word(&RAM, SCENE_SPRITE_LISTS + SCENE_PLANES), list, bytes);
    blitref_collision_write(&unit, BLITREF_SPRPTH(0) + 2, SCENE_SPRITE_LISTS + SCENE_PLANES);

    Text seen = {0};
    blitref_collision_begin_frame(&unit);
    for (int y = 0; y < BLITREF_LINES_PER_FRAME; y++) {
        if (blitref_collision_next_line(&unit, &RAM).hits == SPRITES_0_AND_2) {
            text_printf(&seen, "%d ", y);
        }
    }
    assert_string_equal(text_string(&seen), lines);
    text_free(&seen);
}

#define ASSERT_LIST_SHOWS_ON(lines, ...)                                                           \
    assert_list_shows_on((const uint16_t[]){__VA_ARGS__, 0, 0},                                    \
                         sizeof((const uint16_t[]){__VA_ARGS__, 0, 0}), lines)

static void a_list_goes_on_only_down_the_screen(void **state)
{
    (void)state;
    ASSERT_LIST_SHOWS_ON("26 28 ", 0x1a48, 0x1b00, 1, 0, 0x1c48, 0x1d00, 0, 1);
    ASSERT_LIST_SHOWS_ON("26 ", 0x1a48, 0x1b00, 1, 0, 0x1b48, 0x1d00, 1, 1, 1, 1);
    ASSERT_LIST_SHOWS_ON("", 0x1948, 0x1b00, 1, 1, 1, 1);
    ASSERT_LIST_SHOWS_ON("309 ", 0x3548, 0x3706, 1, 1, 1, 1);
}

static void an_image_that_stops_too_soon_shows_nothing(void **state)
{
    (void)state;
    ASSERT_LIST_SHOWS_ON("65 ", 0x4048, 0x4000, 0x4148, 0x4200, 1, 1);
    ASSERT_LIST_SHOWS_ON("49 ", 0x4048, 0x3000, 0x3148, 0x3200, 1, 1);
    ASSERT_LIST_SHOWS_ON("", 0x4048, 0x1900, 0x5048, 0x5100, 1, 1);
}

static void ctl_disarms_a_sprite_and_data_arms_it(void **state)
{
    (void)state;
    BlitrefCollision unit;
    set_up_meeting(&unit, false);
    assert_int_equal(hits_in_a_frame(&unit), SPRITES_0_AND_2);
    blitref_collision_write(&unit, BLITREF_SPRCTL(2), 0);
    blitref_collision_write(&unit, BLITREF_SPRDATB(2), 0x8000);
    assert_int_equal(hits_in_a_frame(&unit), 0);
    blitref_collision_write(&unit, BLITREF_SPRDATA(2), 0);
    blitref_collision_write(&unit, BLITREF_SPRCTL(2) + 1, 0); /* no register has an odd offset */
    assert_int_equal(hits_in_a_frame(&unit), SPRITES_0_AND_2);
}

static void sprite_dma_wipes_the_registers(void **state)
{
    (void)state;
    BlitrefCollision unit;
    set_up_meeting(&unit, true);
    assert_int_equal(hits_in_a_frame(&unit), SPRITES_0_AND_2);
    blitref_collision_write(&unit, BLITREF_DMACON, BLITREF_SPREN);
    assert_int_equal(hits_in_a_frame(&unit), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_match_the_definition),
        cmocka_unit_test(a_list_goes_on_only_down_the_screen),
        cmocka_unit_test(an_image_that_stops_too_soon_shows_nothing),
        cmocka_unit_test(ctl_disarms_a_sprite_and_data_arms_it),
        cmocka_unit_test(sprite_dma_wipes_the_registers),
    };
    return cmocka_run_group_tests_name("model collision", tests, NULL, NULL);
}
