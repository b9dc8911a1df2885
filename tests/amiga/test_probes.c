/* The 68000's share of the bus, against the answers of two emulators: see probes/probes.py. */
#include <string.h>

#include "support/cmocka.h"
#include "support/command.h"

/* Returns how many values were compared. On `????` the emulators differ, and a value that ends in
 * `~` is disputed, for the reason given on its line. */
static unsigned compare_probe(char *expected_line, const char *actual_line)
{
    g_strdelimit(expected_line, "#", '\0');
    g_auto(GStrv) expected = g_strsplit(g_strchomp(expected_line), " ", -1);
    g_auto(GStrv) actual = g_strsplit(actual_line, " ", -1);
    assert_int_equal(g_strv_length(actual), g_strv_length(expected));
    unsigned compared = 0;
    for (size_t i = 0; expected[i] != NULL; i++) {
        if (strpbrk(expected[i], "?~") != NULL) {
            continue;
        }
        if (strcmp(expected[i], actual[i]) != 0) {
            fail_msg("expected %s, actual %s", expected_line, actual_line);
        }
        compared += i > 0; /* the first word is the name */
    }
    return compared;
}

static unsigned compare_rom(const char *name, unsigned probes, const char *kinds)
{
    command_assert_status(
        command_shell("tests/amiga/probes/probes.py 1 %u $SCRATCH/p %s", probes, kinds), 0);
    const CommandResult result = command_blitsim("exec --no-pictures $SCRATCH/p.rom");
    command_assert_status(result, 0);
    g_auto(GStrv) actual = g_strsplit(result.out, "\n", -1);

    g_autofree char *path = g_strdup_printf("tests/amiga/probes/%s.expected", name);
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) expected = g_strsplit(text, "\n", -1);
    assert_true(g_strv_length(expected) > probes && g_strv_length(actual) > probes);
    unsigned answered = 0;
    for (unsigned i = 0; i < probes; i++) {
        answered += compare_probe(expected[i + 1], actual[i]) > 0; /* after the file's title */
    }
    return answered;
}

static void blits_reads_and_interrupts_are_on_time(void **state)
{
    (void)state;
    assert_int_equal(compare_rom("main", 1000, ""), 925);
}

static void the_frame_the_copper_and_bltpri_are_on_time(void **state)
{
    (void)state;
    assert_int_equal(compare_rom("more", 240, "vblank vpos copjmp priority"), 236);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(blits_reads_and_interrupts_are_on_time),
        COMMAND_TEST(the_frame_the_copper_and_bltpri_are_on_time),
    };
    return cmocka_run_group_tests_name("probes", tests, NULL, NULL);
}
