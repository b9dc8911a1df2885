/* Opens each view in the real GTKWave, which drops what it cannot find without a word. */
#include <string.h>

#include "analysis/dump.h"
#include "support/cmocka.h"
#include "support/command.h"

#define MOVED "$SCRATCH/moved \\\"here\\\""

static void run_users_units(const char *folder, const char *fault, const char *arguments,
                            int status)
{
    command_assert_status(
        command_shell("FAULT=%s \"$BLITSIM\" run --waves --out \"$SCRATCH/out/%s\" "
                      "--dut \"$BLITSIM_BUILD/devices/faulty.so\" tests/waves/%s",
                      fault, folder, arguments),
        status);
}

/* Saves every view, moves them all, and leaves what GTKWave shows of each in NAME.shown. */
static int open_all_views(void **state)
{
    command_make_scratch(state);
    command_assert_status(command_blitsim("run --waves tests/waves/area.blit tests/waves/line.blit "
                                          "tests/waves/collision.blit"),
                          0);
    run_users_units("user", "wrong_word", "area.blit", 1);
    run_users_units("user", "none", "line.blit", 0);
    run_users_units("user", "wrong_clxdat", "collision.blit", 1);
    run_users_units("results", "wrong_word", "area.blit --level results", 1);
    run_users_units("results", "wrong_bzero", "bzero.blit --level results", 1);
    command_assert_status(
        command_shell("FAULT=late_sprites \"$BLITSIM\" run --out \"$SCRATCH/out/denise\" "
                      "--dut \"$BLITSIM_BUILD/devices/denise.so\" tests/waves/denise.blit"),
        1);
    command_assert_status(
        command_shell("mv \"$SCRATCH/out\" \"" MOVED "\" && "
                      "xvfb-run -a -s '-screen 0 1600x1000x24' tests/waves/open_each.sh \"" MOVED
                      "\""),
        0);
    return 0;
}

/* The caller frees it. */
static char *shown_in(const char *view)
{
    const CommandResult result = command_shell("cat \"" MOVED "/%s.shown\"", view);
    command_assert_status(result, 0);
    return g_strdup(result.out);
}

/* Each line of `listing` is the path of a signal that must be shown. */
static void assert_all_shown(const char *view, const char *listing)
{
    g_autofree char *paths = g_strdup(listing);
    g_autofree char *shown = shown_in(view);
    size_t count = 0;
    char *rest = NULL;
    for (char *path = strtok_r(paths, "\n", &rest); path; path = strtok_r(NULL, "\n", &rest)) {
        g_autofree char *scalar = g_strconcat(DUMP_ROOT, path, " = ", NULL);
        g_autofree char *vector = g_strconcat(DUMP_ROOT, path, "[", NULL);
        command_assert_contains(shown, strstr(shown, vector) != NULL ? vector : scalar);
        count++;
    }
    assert_true(count > 10);
}

static void assert_shows_view_files(const char *view, const char *files)
{
    assert_all_shown(view, command_shell("cd waves && awk '/^[a-z]/ { print $1 }' %s", files).out);
}

static void assert_shows_save_file(const char *view)
{
    assert_all_shown(view,
                     command_shell("sed -n 's/^" DUMP_ROOT "//p' \"" MOVED "/%s.gtkw\"", view).out);
}

static void assert_shows(const char *view, const char *const *lines)
{
    g_autofree char *shown = shown_in(view);
    for (; *lines != NULL; lines++) {
        command_assert_contains(shown, *lines);
    }
}

#define ASSERT_SHOWS(view, ...) assert_shows(view, (const char *const[]){__VA_ARGS__, NULL})

static void our_views_show_every_signal_that_they_list(void **state)
{
    (void)state;
    assert_shows_view_files("area", "bench.view blitter.view area.view");
    assert_shows_view_files("line", "bench.view blitter.view line.view");
    assert_shows_view_files("collision", "bench.view collision.view");
}

static void values_are_translated(void **state)
{
    (void)state;
    ASSERT_SHOWS("area", "minterm[7:0] = $CA = AB + ~AC\n", "tokens_q[4:1] = 2\n",
                 "model_tokens[3:0] = 2\n", "model_stage[3:0] = B\n", "rtl_slot[2:0] = B\n",
                 "cpu_register[8:1] = -\n");
}

static void a_passing_case_opens_on_the_action(void **state)
{
    (void)state;
    ASSERT_SHOWS("line", "no marker", ".mismatch = 0", ".busy = 1");
    ASSERT_SHOWS("collision", "no marker", ".mismatch = 0", ".beam_y[8:0] = 44\n");
}

static void a_users_view_shows_the_users_signals(void **state)
{
    (void)state;
    assert_shows_save_file("user/area");
    assert_shows_save_file("user/line");
    assert_shows_save_file("user/collision");
    ASSERT_SHOWS("user/area", ".blitter.stalled_q = ", ".blitter.core.free = ");
    ASSERT_SHOWS("user/collision", ".collision.compare.unit.hides_sprite_5 = ");
}

static void the_marker_is_on_the_mismatch(void **state)
{
    (void)state;
    ASSERT_SHOWS("user/area", "marker in sight", ".mismatch = 1", "rtl_slot[2:0] = D\n",
                 "rtl_data[15:0] = 0001", "model_data[15:0] = 0000");
    ASSERT_SHOWS("user/collision", "marker in sight", ".mismatch = 1", ".in_window = 1");
    g_autofree char *pixel = shown_in("user/collision");
    command_assert_contains(pixel, "collision.sprites[7:0] = ");
    command_assert_lacks(pixel, "collision.sprites[7:0] = 00000000");
}

static void a_whole_denise_has_its_own_view(void **state)
{
    (void)state;
    assert_shows_view_files("denise/denise", "bench.view denise.view");
    ASSERT_SHOWS("denise/denise", "marker in sight", ".mismatch = 1", "denise_line[8:0] = 144\n",
                 "denise_cycle[7:0] = 80\n", "strobe[1:0] = -\n", ".denise.late_sprites = 1");
}

static void a_wrong_result_is_marked_where_it_arose(void **state)
{
    (void)state;
    ASSERT_SHOWS("results/area", "marker in sight", "rtl_slot[2:0] = D\n", "rtl_data[15:0] = 0001");
    ASSERT_SHOWS("results/bzero", "marker in sight", ".zero = 1", ".model_zero = 0",
                 "model_stage[3:0] = drain");
}

static void the_models_signals_keep_step_with_the_rtls(void **state)
{
    (void)state;
    command_assert_status(
        command_shell("fst2vcd \"" MOVED "/area.fst\" | awk -f tests/waves/in_step.awk"), 0);
}

static void make_waves_without_a_display_prints_the_command(void **state)
{
    (void)state;
    const CommandResult result =
        command_shell("DISPLAY= WAYLAND_DISPLAY= waves/open.sh \"$BLITSIM\" \"$SCRATCH/make\" "
                      "tests/waves/line.blit");
    command_assert_status(result, 0);
    command_assert_contains(result.last_line, "no display");
    command_assert_contains(result.last_line, "/make/line.gtkw");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_views_show_every_signal_that_they_list),
        cmocka_unit_test(values_are_translated),
        cmocka_unit_test(a_passing_case_opens_on_the_action),
        cmocka_unit_test(a_users_view_shows_the_users_signals),
        cmocka_unit_test(the_marker_is_on_the_mismatch),
        cmocka_unit_test(a_whole_denise_has_its_own_view),
        cmocka_unit_test(a_wrong_result_is_marked_where_it_arose),
        cmocka_unit_test(the_models_signals_keep_step_with_the_rtls),
        cmocka_unit_test(make_waves_without_a_display_prints_the_command),
    };
    return cmocka_run_group_tests_name("views", tests, open_all_views, command_remove_scratch);
}
