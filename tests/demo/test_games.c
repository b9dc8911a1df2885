/* The games on the model alone: what they play, and that a chip which lies is found out. */
#include <stdlib.h>
#include <string.h>

#include <blitref/machine.h>

#include "demo/shooter.h"
#include "support/cmocka.h"
#include "support/command.h"

/* The machine comes first, so that its chip's calls can find the rest. */
typedef struct {
    BlitrefMachine machine;
    BlitrefChip honest;
    uint16_t ram[BLITREF_OCS_RAM_BYTES / 2];

    uint16_t lying_register, flipped_bits;
    uint32_t reads_before_lie;
    bool spoils_drawing;
    uint32_t stop_at_frame;

    uint32_t frames;
    bool stop;
    GString *report, *problem;
    uint32_t display_writes; /* by the processor */
    BlitrefCanvas *canvas;
} Run;

static uint16_t read_or_lie(void *context, uint16_t reg)
{
    Run *run = context;
    const uint16_t value = run->honest.read(context, reg);
    if (reg == run->lying_register && run->reads_before_lie-- == 0) {
        return value ^ run->flipped_bits;
    }
    return run->stop ? 0 : value;
}

static void write_or_spoil(void *context, uint16_t reg, uint16_t value)
{
    Run *run = context;
    const bool spoil = run->spoils_drawing && run->frames > 0 && reg == BLITREF_BLTCON1;
    run->display_writes += reg > BLITREF_BLTADAT;
    run->honest.write(context, reg, spoil ? value & BLITREF_DESC : value); /* BSH is lost */
}

static void count_frame(void *context)
{
    Run *run = context;
    run->honest.frame(context);
    run->stop |= ++run->frames == run->stop_at_frame;
}

static int open_run(void **state)
{
    Run *run = *state = g_new0(Run, 1);
    run->report = g_string_new(NULL);
    run->problem = g_string_new(NULL);
    return command_make_scratch(&(void *){NULL});
}

static int close_run(void **state)
{
    Run *run = *state;
    g_string_free(run->report, true);
    g_string_free(run->problem, true);
    g_free(run->canvas);
    g_free(run);
    return command_remove_scratch(&(void *){NULL});
}

static Status play(Run *run, DemoOptions options)
{
    memset(run->ram, 0, sizeof run->ram);
    g_string_truncate(run->report, 0);
    g_string_truncate(run->problem, 0);
    run->frames = 0;
    run->stop = false;
    blitref_machine_reset(&run->machine, (BlitrefRam){run->ram, sizeof run->ram}, false);
    run->machine.collision.pixels.canvas = run->canvas;
    BlitrefChip chip = run->honest = blitref_machine_chip(&run->machine);
    chip.read = read_or_lie;
    chip.write = write_or_spoil;
    chip.frame = count_frame;
    return demo_play(&options, &chip, &run->stop, run->report, run->problem);
}

/* The nth number, from 0, after some words of the report. */
static uint64_t figure(const Run *run, const char *words, int n)
{
    command_assert_contains(run->report->str, words);
    char *at = strstr(run->report->str, words) + strlen(words);
    uint64_t value = 0;
    for (int i = 0; i <= n; i++) {
        value = strtoull(at + strcspn(at, "0123456789"), &at, 10);
    }
    return value;
}

enum {
    HITS,
    MISSES
};
enum {
    BOX_TESTS,
    MASK_TESTS,
    CYCLES,
    FALSE_HITS,
    MISSED_HITS
};

static void play_every_kind(Run *run, DemoOptions options, const char *const *kinds)
{
    assert_int_equal(play(run, options), STATUS_PASSED);
    assert_int_equal(run->frames, options.frames);
    for (; *kinds; kinds++) {
        assert_true(figure(run, *kinds, HITS) > 0 && figure(run, *kinds, MISSES) > 0);
    }
    assert_int_equal(figure(run, "blits,", 0), run->machine.blitter_cycles);
    assert_int_equal(figure(run, "exact masks", FALSE_HITS), 0);
    assert_int_equal(figure(run, "exact masks", MISSED_HITS), 0);
    assert_int_equal(figure(run, "one-size boxes", CYCLES), 0);
    assert_true(figure(run, "one-size boxes", FALSE_HITS) >
                figure(run, "per-alien boxes", FALSE_HITS));
    assert_true(figure(run, "per-alien boxes", MISSED_HITS) > 0);
    assert_true(figure(run, "BZERO, then boxes", BOX_TESTS) * 6 <
                figure(run, "per-alien boxes", BOX_TESTS));
}

static void the_maze_has_hits_and_misses_of_every_kind(void **state)
{
    static const char *const kinds[] = {"player against wall",
                                        "enemy against wall",
                                        "bullet against wall",
                                        "player against enemy masks",
                                        "bullet against enemy masks",
                                        "either against enemy plane",
                                        NULL};
    Run *run = *state;
    DemoOptions options = {.game = DEMO_MAZE, .frames = 400, .seed = 1};
    play_every_kind(run, options, kinds);
    const uint64_t blits = figure(run, "frames,", 0);
    const uint64_t energy_lost = figure(run, "energy lost", 0);

    options.interleaved = true;
    play_every_kind(run, options, kinds);
    assert_true(figure(run, "frames,", 0) < blits);
    assert_int_equal(figure(run, "energy lost", 0), energy_lost);

    options.sprite_player = true;
    play_every_kind(run, options, kinds);
    command_assert_contains(run->report->str, "CLXDAT");

    options.generous = true;
    play_every_kind(run, options, kinds);
    assert_true(figure(run, "energy lost", 0) < energy_lost);

    options.sprite_player = false;
    play_every_kind(run, options, kinds);
}

static uint64_t hits_on_aliens(const Run *run)
{
    return figure(run, "ship against aliens", HITS) + figure(run, "ship against guardian", HITS);
}

static void the_shooter_has_hits_and_misses_of_every_kind(void **state)
{
    static const char *const kinds[] = {"ship against aliens",
                                        "ship against bonus",
                                        "ship against guardian",
                                        "ship against landscape",
                                        "normal against",
                                        "cannon against",
                                        "laser against",
                                        "outrider against",
                                        "missile against alien masks",
                                        "missile against landscape",
                                        NULL};
    Run *run = *state;
    DemoOptions options = {.game = DEMO_SHOOTER, .frames = DEMO_DEFAULT_FRAMES, .seed = 1};
    play_every_kind(run, options, kinds);
    command_assert_contains(run->report->str, "Up to 18 against 12 at once");
    assert_int_equal(figure(run, "energy lost", 0), hits_on_aliens(run));

    /* Long enough for both playfields to wrap, and for the guardian to die. */
    options = (DemoOptions){.game = DEMO_SHOOTER, .frames = 850, .seed = 3, .expert = true};
    play_every_kind(run, options, kinds);
    assert_true(figure(run, "score", 0) > 5000);
    assert_int_equal(figure(run, "energy lost", 0),
                     hits_on_aliens(run) + figure(run, "ship against landscape", HITS));
}

/* Plays, and loads a still. It is enlarged twice. */
static Image still_of(Run *run, DemoOptions options, const char *ending)
{
    g_autofree char *stem = g_build_filename(g_getenv("SCRATCH"), "game", NULL);
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    options.picture_stem = stem;
    assert_int_equal(play(run, options), STATUS_PASSED);
    Image image;
    uint8_t opacity[IMAGE_COLOURS];
    assert_true(image_load_png(path, 1 << 20, &image, opacity, run->problem));
    return image;
}

/* The colour of the palette that a dot of the shooter's display has, or 0 for the background. */
static uint32_t colour_shown(BlitrefDot dot, uint32_t y)
{
    if (y >= PANEL_TOP) {
        return PANEL_FIRST_COLOUR + dot.planes;
    }
    const uint32_t sprite = (dot.sprites | dot.sprites >> 4) & 0xf;
    uint32_t back = 0;
    uint32_t front = 0;
    for (uint32_t bit = 0; bit < PLAYFIELD_DEPTH; bit++) {
        back |= (dot.planes >> 2 * bit & 1U) << bit;
        front |= (dot.planes >> (2 * bit + 1) & 1U) << bit;
    }
    return sprite ? 16 + sprite : front ? FRONT_FIRST_COLOUR + front : back;
}

/* The pictures are drawn from chip RAM, and the dots by the model of the display. */
static void the_copper_shows_the_playfields_and_the_panel_as_pictured(void **state)
{
    Run *run = *state;
    run->canvas = g_new0(BlitrefCanvas, 1);
    for (uint32_t frames = 1; frames <= 7; frames += 6) {
        run->display_writes = 0;
        Image still = still_of(run, (DemoOptions){.game = DEMO_SHOOTER, .frames = frames}, ".png");
        assert_int_equal(run->display_writes, 5); /* DIWSTRT, COP1LC, DMACON and CLXCON */
        for (uint32_t y = 0; y < PANEL_TOP + HUD_HEIGHT; y++) {
            for (uint32_t x = 0; x < CAVERN_WIDTH; x++) {
                const BlitrefDot dot =
                    run->canvas->dots[CAVERN_BEAM_Y + y][2 * (size_t)(CAVERN_BEAM_X + x)];
                const uint8_t pictured = *image_pixel(&still, 2 * x, 2 * y);
                assert_int_equal(colour_shown(dot, y), pictured < SCENE_COLOURS ? pictured : 0);
            }
        }
        image_free(&still);
    }
}

static uint32_t rgb_at(const Image *still, uint32_t x, uint32_t y)
{
    const Colour colour = still->palette[*image_pixel(still, 2 * x, 2 * y)];
    return (uint32_t)colour.red << 16 | (uint32_t)colour.green << 8 | colour.blue;
}

static bool rows_have(const Image *still, uint32_t rgb, uint32_t top, uint32_t bottom)
{
    for (uint32_t y = top; y < bottom; y++) {
        for (uint32_t x = 0; x < still->width / 2; x++) {
            if (rgb_at(still, x, y) == rgb) {
                return true;
            }
        }
    }
    return false;
}

enum {
    WALL = 0x4488cc,
    ENEMY = 0xcc7733,
    MASK = 0x66ee66,
    OWN_BOX = 0x44ffff,
};

static void assert_in_scene_and_legend(const Image *still, DemoGame game, uint32_t rgb, bool wanted)
{
    const uint32_t legend_top = game == DEMO_MAZE ? 256 : PANEL_TOP + HUD_HEIGHT;
    assert_int_equal(rows_have(still, rgb, 0, legend_top), wanted);
    assert_int_equal(rows_have(still, rgb, legend_top, still->height / 2), wanted);
}

static void a_colour_means_the_same_in_both_plane_views(void **state)
{
    for (DemoGame game = DEMO_MAZE; game <= DEMO_SHOOTER; game++) {
        Image still = still_of(*state, (DemoOptions){.game = game, .frames = 20}, "-planes.png");
        assert_int_equal(rgb_at(&still, 0, 0), WALL);
        assert_in_scene_and_legend(&still, game, ENEMY, true);
        assert_in_scene_and_legend(&still, game, MASK, true);
        image_free(&still);
    }
}

static void masks_and_boxes_are_shown_on_request(void **state)
{
    for (DemoGame game = DEMO_MAZE; game <= DEMO_SHOOTER; game++) {
        for (int masks = 0; masks <= 1; masks++) {
            Image still =
                still_of(*state, (DemoOptions){.game = game, .frames = 20, .masks = masks}, ".png");
            assert_in_scene_and_legend(&still, game, MASK, masks);
            assert_in_scene_and_legend(&still, game, OWN_BOX, masks);
            image_free(&still);
        }
    }
}

static void one_wrong_answer_fails_the_game(void **state)
{
    static const struct {
        DemoOptions options;
        uint16_t reg, bits;
        const char *problem;
    } lies[] = {
        {{.game = DEMO_MAZE}, BLITREF_DMACONR, BLITREF_BZERO, "BZERO says"},
        {{.game = DEMO_SHOOTER}, BLITREF_DMACONR, BLITREF_BZERO, "BZERO says"},
        {{.game = DEMO_MAZE, .sprite_player = true}, BLITREF_CLXDAT, 1 << 5, "wall: CLXDAT says"},
        {{.game = DEMO_SHOOTER}, BLITREF_CLXDAT, 1 << 2, "aliens: CLXDAT says hit"},
        {{.game = DEMO_SHOOTER}, BLITREF_CLXDAT, 1 << 5, "landscape: CLXDAT says hit"},
    };
    Run *run = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(lies); i++) {
        DemoOptions options = lies[i].options;
        options.frames = 100;
        run->lying_register = lies[i].reg;
        run->flipped_bits = lies[i].bits;
        run->reads_before_lie = 7;
        assert_int_equal(play(run, options), STATUS_FAILED);
        command_assert_contains(run->problem->str, lies[i].problem);
        assert_true(run->frames >= 1 && run->frames <= 8);
    }
}

static void wrong_drawing_fails_the_game(void **state)
{
    Run *run = *state;
    run->spoils_drawing = true;
    assert_int_equal(play(run, (DemoOptions){.game = DEMO_SHOOTER, .frames = 6}), STATUS_FAILED);
    command_assert_contains(run->problem->str, "but should have");
}

static void a_game_stops_when_told_to(void **state)
{
    Run *run = *state;
    run->stop_at_frame = 3;
    for (DemoGame game = DEMO_MAZE; game <= DEMO_SHOOTER; game++) {
        assert_int_equal(play(run, (DemoOptions){.game = game, .frames = UINT32_MAX}),
                         STATUS_PASSED);
        assert_int_equal(run->frames, 3);
        assert_string_equal(run->problem->str, "");
    }
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, open_run, close_run)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_maze_has_hits_and_misses_of_every_kind),
        GAME_TEST(the_shooter_has_hits_and_misses_of_every_kind),
        GAME_TEST(the_copper_shows_the_playfields_and_the_panel_as_pictured),
        GAME_TEST(a_colour_means_the_same_in_both_plane_views),
        GAME_TEST(masks_and_boxes_are_shown_on_request),
        GAME_TEST(one_wrong_answer_fails_the_game),
        GAME_TEST(wrong_drawing_fails_the_game),
        GAME_TEST(a_game_stops_when_told_to),
    };
    return cmocka_run_group_tests_name("demo games", tests, NULL, NULL);
}
