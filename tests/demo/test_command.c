/* `blitsim demo` on the RTL: its pictures, its saved run, and faulty hardware. */
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include <glib.h>

#include "support/cmocka.h"
#include "support/command.h"

static const char *const games[] = {"maze", "shooter"};

static GifFileType *read_gif(const char *game)
{
    g_autofree char *path = g_strdup_printf("%s/out/%s-1.gif", getenv("SCRATCH"), game);
    GifFileType *gif = DGifOpenFileName(path, NULL);
    assert_non_null(gif);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    return gif;
}

/* The first picture is whole and colourful; in the second something, but not all, has moved. */
static void assert_film(const char *game, int pictures)
{
    GifFileType *gif = read_gif(game);
    GraphicsControlBlock control;
    assert_int_equal(gif->ImageCount, pictures);
    assert_int_equal(DGifSavedExtensionToGCB(gif, 1, &control), GIF_OK);
    const int pixels = gif->SWidth * gif->SHeight;
    bool seen[256] = {false};
    int colours = 0;
    int changed = 0;
    for (int i = 0; i < pixels; i++) {
        colours += !seen[gif->SavedImages[0].RasterBits[i]];
        seen[gif->SavedImages[0].RasterBits[i]] = true;
        changed += gif->SavedImages[1].RasterBits[i] != control.TransparentColor;
    }
    assert_false(seen[control.TransparentColor]);
    assert_true(colours >= 16);
    assert_true(changed >= 50 && changed <= pixels / 2);
    DGifCloseFile(gif, NULL);
}

static void a_demo_leaves_pictures_and_a_run_that_replays(void **state)
{
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        const char *game = games[i];
        const CommandResult played = command_blitsim("demo %s --frames 20 --seed 1", game);
        command_assert_status(played, 0);
        command_assert_contains(played.out, "BZERO, then boxes");
        assert_string_equal(played.last_line, "1 passed, 0 failed");
        assert_film(game, 10);
        command_assert_status(command_shell("cd \"$SCRATCH/out\" && test -s %s-1.png && "
                                            "test -s %s-1-planes.png && mv %s-1+run.blit run.blit "
                                            "&& grep -q '^expect BZERO' run.blit",
                                            game, game, game),
                              0);
        command_assert_status(command_blitsim("run \"$SCRATCH/out/run.blit\""), 0);

        /* Pictures do not change the play, and the seed does. */
        for (int seed = 1; seed <= 2; seed++) {
            command_assert_status(
                command_blitsim("demo %s --frames 20 --seed %d --no-pictures", game, seed), 0);
            command_assert_status(command_shell("cd \"$SCRATCH/out\" && tail -n +2 run.blit >old "
                                                "&& tail -n +2 %s-%d+run.blit | cmp -s - old",
                                                game, seed),
                                  seed == 1 ? 0 : 1);
        }
    }
}

static void a_picture_that_cannot_be_written_is_an_error(void **state)
{
    (void)state;
    static const char *const names[] = {"maze-1.gif", "maze-1.png", "maze-1-planes.png"};
    static const char *const obstacles[] = {"mkdir", "ln -s /dev/full"};
    for (size_t i = 0; i < G_N_ELEMENTS(names) * G_N_ELEMENTS(obstacles); i++) {
        const char *name = names[i % G_N_ELEMENTS(names)];
        const CommandResult result =
            command_shell("out=\"$SCRATCH/%zu\" && mkdir \"$out\" && %s \"$out/%s\" && "
                          "\"$BLITSIM\" demo maze --frames 2 --seed 1 --out \"$out\" 2>&1",
                          i, obstacles[i / G_N_ELEMENTS(names)], name);
        command_assert_status(result, 2);
        command_assert_contains(result.out, "cannot ");
        command_assert_contains(result.out, name);
    }
}

static void faulty_rtl_fails_the_demos(void **state)
{
    (void)state;
    static const struct {
        const char *fault, *demo, *field;
    } cases[] = {
        {"wrong_bzero", "maze", "BZERO"},
        {"wrong_bzero", "shooter", "BZERO"},
        {"wrong_clxdat", "maze --sprite", "CLXDAT"},
        {"wrong_clxdat", "shooter", "CLXDAT"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const CommandResult result =
            command_shell("FAULT=%s \"$BLITSIM\" demo %s --seed 1 --frames 300 --no-pictures "
                          "--dut \"$BLITSIM_BUILD/devices/faulty.so\" --out \"$SCRATCH/out\"",
                          cases[i].fault, cases[i].demo);
        command_assert_status(result, 1);
        command_assert_contains(strstr(result.out, "FAIL"), cases[i].field);
        assert_string_equal(result.last_line, "0 passed, 1 failed");
    }
}

static void levels_known_deviations_and_baselines_apply(void **state)
{
    (void)state;
    static const struct {
        const char *fault, *options;
        int status;
    } runs[] = {
        {"late_access", "", 1},
        {"late_access", "--level order", 0},
        {"late_access", "--known \"$SCRATCH/timing.known\"", 0},
        {"wrong_word", "--known \"$SCRATCH/timing.known\"", 1},
        {"late_access", "--write-baseline \"$SCRATCH/baseline\"", 1},
        {"late_access", "--baseline \"$SCRATCH/baseline\"", 0},
        {"wrong_word", "--baseline \"$SCRATCH/baseline\"", 1},
    };
    command_write_file("timing.known", "feature area cycles\n");
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        const CommandResult result =
            command_shell("FAULT=%s \"$BLITSIM\" demo maze --frames 3 --no-pictures %s "
                          "--dut \"$BLITSIM_BUILD/devices/faulty.so\" --out \"$SCRATCH/out\"",
                          runs[i].fault, runs[i].options);
        command_assert_status(result, runs[i].status);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_demo_leaves_pictures_and_a_run_that_replays),
        cmocka_unit_test(a_picture_that_cannot_be_written_is_an_error),
        cmocka_unit_test(faulty_rtl_fails_the_demos),
        cmocka_unit_test(levels_known_deviations_and_baselines_apply),
    };
    return cmocka_run_group_tests_name("demo command", tests, command_make_scratch,
                                       command_remove_scratch);
}
