/* Scenarios through the program: files, pipes, names, and a busy bus. */
#include "support/cmocka.h"
#include "support/command.h"

static CommandResult play(const char *scenario)
{
    command_write_file("in/t.blit", scenario);
    return command_blitsim("run \"$SCRATCH/in/t.blit\"");
}

static void assert_refused(CommandResult result, const char *message)
{
    command_assert_status(result, 2);
    command_assert_contains(result.err, message);
    command_assert_lacks(result.out, "passed");
}

static void incbin_loads_beside_the_scenario(void **state)
{
    (void)state;
    command_write_file("in/art/my bob.raw", "abc");
    command_assert_status(play("fill 0 2 -1\n"
                               "incbin $7fffe art/my bob.raw ; wraps\n"
                               "expect mem $7fffe $6162 $6300 $ffff"),
                          0);
}

static void incbin_refuses_what_it_cannot_load(void **state)
{
    (void)state;
    command_write_file("in/empty", "");
    command_assert_status(command_shell("cd \"$SCRATCH/in\" && mkfifo pipe && "
                                        "truncate -s 524289 large && truncate -s 524288 full"),
                          0);
    assert_refused(play("\nincbin 0 missing"), "t.blit:2: cannot load ");
    assert_refused(play("incbin 0 empty"), "it is empty");
    assert_refused(play("incbin 0 pipe"), "not a regular file");
    assert_refused(play("incbin 0 ."), "not a regular file");
    assert_refused(play("incbin 0 large"), "the size of chip RAM");
    command_assert_status(play("incbin 0 full\ncase ecs\nchipset ecs\nincbin 0 large"), 0);
}

static void reads_a_pipe(void **state)
{
    (void)state;
    const CommandResult result =
        command_shell("printf 'poke 2 7\\nshow mem 2 1' | \"$BLITSIM\" run -");
    command_assert_status(result, 0);
    command_assert_contains(result.out, "expect mem $00002 $0007\n");
    assert_refused(command_shell("echo bad | \"$BLITSIM\" run -"), "stdin:1: unknown statement");
}

static void one_bad_file_stops_the_run_before_it_starts(void **state)
{
    (void)state;
    command_write_file("good.blit", "picture early.png 0 16 1");
    assert_refused(command_blitsim("run \"$SCRATCH/good.blit\" \"$SCRATCH/missing.blit\""),
                   "missing.blit:1: cannot open the file: No such file");
    assert_false(command_file_exists("out/early.png"));
    assert_refused(command_blitsim("run \"$SCRATCH\""), ":1: cannot read the file: Is a directory");
    command_shell("truncate -s 65M \"$SCRATCH/huge.blit\"");
    assert_refused(command_blitsim("run \"$SCRATCH/huge.blit\""), "past the limit of 64 MiB");
}

static void names_stay_text(void **state)
{
    (void)state;
    const CommandResult result = play("case ../\x1b[2J\n"
                                      "picture ../up.png 0 16 1\n"
                                      "expect BZERO 1\n"
                                      "case same\npicture p 0 16 1\n"
                                      "case same\npicture p 0 16 1\n");
    command_assert_status(result, 1);
    command_assert_lacks(result.out, "\x1b");
    command_assert_lacks(result.err, "\x1b");
    assert_false(command_file_exists("up.png"));
    assert_true(command_file_exists("out/_._up.png"));
    assert_true(command_file_exists("out/p.png"));
    assert_true(command_file_exists("out/p+2.png"));
}

/* A cookie cut, a fill, a line and a test without D, under six planes and with no frame. */
static void append_ordinary_blits(GString *scenario)
{
    g_string_append(
        scenario, "write.l DIWSTRT $0081f4c1\nwrite.l DDFSTRT $003800d0\nwrite BPLCON0 $6200\n"
                  "write DMACON $8120\nnoise $1000 4096 1\nwrite.l BLTAFWM $7ffffffe\n"
                  "write BLTAPT $1000\nwrite BLTBPT $1800\nwrite BLTCPT $2000\nwrite BLTDPT $2000\n"
                  "write.l BLTCON0 $5fca5000\nwrite BLTSIZE 40<<6|5\nwait\nshow BZERO\n"
                  "write.l BLTCON0 $09f00012\nwrite BLTSIZE 20<<6|4\nwait\nshow BZERO\n"
                  "write.l BLTCON0 $0a000000\nwrite BLTSIZE 20<<6|4\nwait\nshow BZERO\n"
                  "write.l BLTBMOD $0028ffb0\nwrite BLTAPTL -20\nwrite BLTCMOD 40\n"
                  "write.l BLTBDAT $ffff8000\nwrite.l BLTCON0 $0b4a0051\nwrite BLTSIZE 31<<6|2\n"
                  "wait\nshow BZERO\nshow crc 0 $40000\n");
}

static void contention_changes_no_result(void **state)
{
    (void)state;
    static const char *const contentions[] = {"none", "display", "50", "95"};
    g_autoptr(GString) shown = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(contentions); i++) {
        g_autoptr(GString) scenario = g_string_new(NULL);
        g_string_append_printf(scenario, "contention %s\n", contentions[i]);
        append_ordinary_blits(scenario);
        command_write_file("busy.blit", scenario->str);
        const CommandResult result =
            command_shell("\"$BLITSIM\" run \"$SCRATCH/busy.blit\" --out \"$SCRATCH/out\" | "
                          "grep -e ^expect -e passed");
        if (i == 0) {
            command_assert_contains(result.out, "expect BZERO 1\nexpect BZERO 0\nexpect crc");
            assert_string_equal(result.last_line, "1 passed, 0 failed");
            g_string_append(shown, result.out);
        }
        assert_string_equal(result.out, shown->str);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(incbin_loads_beside_the_scenario),
        cmocka_unit_test(incbin_refuses_what_it_cannot_load),
        cmocka_unit_test(reads_a_pipe),
        cmocka_unit_test(one_bad_file_stops_the_run_before_it_starts),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(contention_changes_no_result),
    };
    return cmocka_run_group_tests_name("playing scenarios", tests, command_make_scratch,
                                       command_remove_scratch);
}
