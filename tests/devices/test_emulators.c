/* Emulators are checked as RTL is, and a faulty one fails only its own cases. */
#include <stdlib.h>

#include "support/cmocka.h"
#include "support/command.h"

#define UNTIMED "sim/examples/emulators/untimed.c"
#define TIMED   "sim/examples/emulators/timed.c"
#define BLITREF "$BLITSIM_BUILD/devices/emulator.so" /* has a libblitref without sanitizers */
#define COMPILE "cc -shared -fPIC -O1 -Icsrc/include "

static CommandResult play(const char *fault, const char *arguments)
{
    assert_int_equal(setenv("FAULT", fault, 1), 0);
    return command_blitsim("%s --dut \"$BLITSIM_BUILD/devices/emulator.so\"", arguments);
}

static void assert_caught(const char *fault, const char *message)
{
    const CommandResult result = play(fault, "fuzz --fail-fast");
    command_assert_status(result, 1);
    command_assert_contains(result.out, message);
}

static void test_a_sound_emulator_passes_every_level_and_feature(void **state)
{
    (void)state;
    const CommandResult result = play("none", "fuzz --cases 500 --unsettled");
    assert_string_equal(result.last_line, "500 passed, 0 failed");
    command_assert_lacks(result.out, "not checked");
}

static void test_faults_of_a_timed_emulator_are_caught(void **state)
{
    (void)state;
    assert_caught("no_memory", "blitsim_create returned NULL");
    assert_caught("takes_the_bus", "a cycle that is not free");
    assert_caught("stray_store", "memory at $062468");
    assert_caught("early_busy", "BBUSY");
    assert_caught("narrow_fetch", "CLXDAT");
}

static void test_a_crash_fails_only_its_case(void **state)
{
    (void)state;
    command_shell(
        "sed 's/^write BLTADAT/poke $1000/' tests/devices/provoke.blit >\"$SCRATCH/a.blit\"");
    const CommandResult result = play("crashes", "run --jobs 1 \"$SCRATCH/a.blit\"");
    command_assert_contains(result.out, "crashed");
    assert_string_equal(result.last_line, "2 passed, 1 failed");
}

/* Compiles the untimed example, after an edit, as edited.so. */
static void compile_edited(const char *edit)
{
    command_assert_status(
        command_shell("sed '%s' " UNTIMED " | " COMPILE "-x c - -o $SCRATCH/edited.so", edit), 0);
}

static CommandResult play_edited(const char *edit, const char *arguments)
{
    compile_edited(edit);
    return command_blitsim("fuzz --features area,fill,bzero --dut \"$SCRATCH/edited.so\" %s",
                           arguments);
}

static void test_faults_of_an_untimed_emulator_are_caught_and_shrunk(void **state)
{
    (void)state;
    CommandResult result = play_edited("s/return !blitter->nonzero/return 0/", "--fail-fast");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "BZERO: emulator 0, model 1");

    result = play_edited("s/first ? reg.CON1. & FCI/first ? 0/", "--cases 100");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "memory at");
    command_assert_contains(result.out, "example: ");
}

/* It sleeps through more of the watchdog's ticks than a small blit may. */
static void test_a_large_blit_may_take_longer(void **state)
{
    (void)state;
    compile_edited("s/^#include <stdlib.h>/&\\n#include <unistd.h>/; "
                   "s/^    const int rows/for (int i = 0; i < 13 * (blitter->reg[47] == 2047); "
                   "i++) pause(); &/");
    command_write_file(
        "large.blit",
        "chipset ecs\nwrite BLTCON0 0\nwrite BLTSIZV 256\nwrite BLTSIZH 2047\nwait\n");
    command_assert_status(command_blitsim("run --dut $SCRATCH/edited.so $SCRATCH/large.blit"), 0);
}

static void test_a_missing_function_is_named(void **state)
{
    (void)state;
    const CommandResult result = play_edited("s/blitsim_zero/my_zero/", "");
    command_assert_status(result, 2);
    command_assert_contains(result.err, "it does not export blitsim_zero");
}

static void test_an_exit_during_loading_is_an_error(void **state)
{
    (void)state;
    static const char edit[] = "$ a __attribute__((constructor)) void quit(void) { exit(0); }";
    command_assert_status(play_edited(edit, ""), 2);
}

static void test_an_emulator_serves_as_the_reference(void **state)
{
    (void)state;
    const char *fuzz = "fuzz --cases 200 --fail-fast --ref \"$BLITSIM_BUILD/devices/emulator.so\"";
    assert_int_equal(setenv("FAULT", "none", 1), 0);
    command_assert_status(command_blitsim("%s --features area,fill,collisions", fuzz), 0);
    assert_int_equal(setenv("FAULT", "stray_store", 1), 0);
    command_assert_status(command_blitsim("%s", fuzz), 1);
}

#define LOADS_AND_STORES_BIG_ENDIAN                                                                \
    "s/= \\(.next_word(.*)\\);/= be16toh(\\1);/; s/place = held/place = htobe16(held)/; "          \
    "s/^#include <stdlib.h>/&\\n#include <endian.h>/;"

static void test_the_ram_is_big_endian_if_the_emulator_asks(void **state)
{
    (void)state;
    static const char edit[] =
        LOADS_AND_STORES_BIG_ENDIAN "$ a const unsigned blitsim_options = BLITSIM_BIG_ENDIAN;";
    command_assert_status(play_edited(edit, "--cases 200"), 0);
    command_assert_status(play_edited(LOADS_AND_STORES_BIG_ENDIAN, "--cases 200 --fail-fast"),
                          G_BYTE_ORDER == G_LITTLE_ENDIAN);
}

/* The timed example gives every read as channel 0, and with `option` says so. */
static int play_without_channels(const char *option, const char *edit)
{
    command_assert_status(
        command_shell("sed 's/channel = .*/channel = (tick.flags \\& 3) == 3 ? 3 : 0,/; %s; "
                      "$ a const unsigned blitsim_options = %s;' " TIMED " | " COMPILE
                      "-x c - -x none " BLITREF " -o $SCRATCH/edited.so",
                      edit, option),
        0);
    return command_blitsim("fuzz --cases 100 --fail-fast --dut $SCRATCH/edited.so").status;
}

static void test_channels_may_be_left_out_but_not_addresses(void **state)
{
    (void)state;
    assert_int_equal(play_without_channels("BLITSIM_NO_CHANNELS", ""), 0);
    assert_int_equal(play_without_channels("0", ""), 1);
    assert_int_equal(
        play_without_channels("BLITSIM_NO_CHANNELS", "s/tick.address/& ^ (~tick.flags \\& 2)/"), 1);
}

/* Each version is a libemu.so behind the same glue, and the new one flips a bit of every word. */
static void test_two_versions_do_not_share_a_library(void **state)
{
    (void)state;
    static const char *const versions[][2] = {{"old", ""}, {"new", "s/held = result/& ^ 1/"}};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        compile_edited(versions[i][1]);
        command_assert_status(
            command_shell("mkdir $SCRATCH/%1$s && cd $SCRATCH/%1$s && mv ../edited.so libemu.so && "
                          "cc -shared -Wl,--no-as-needed,-rpath,$PWD -L. -lemu -o glue.so",
                          versions[i][0]),
            0);
    }
    static const char fuzz[] =
        "fuzz --cases 20 --features area --fail-fast --ref $SCRATCH/old/glue.so";
    command_assert_status(command_blitsim("%s --dut $SCRATCH/old/glue.so", fuzz), 0);
    command_assert_status(command_blitsim("%s --dut $SCRATCH/new/glue.so", fuzz), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_sound_emulator_passes_every_level_and_feature),
        cmocka_unit_test(test_faults_of_a_timed_emulator_are_caught),
        cmocka_unit_test(test_a_crash_fails_only_its_case),
        cmocka_unit_test(test_faults_of_an_untimed_emulator_are_caught_and_shrunk),
        cmocka_unit_test(test_a_large_blit_may_take_longer),
        cmocka_unit_test(test_a_missing_function_is_named),
        cmocka_unit_test(test_an_exit_during_loading_is_an_error),
        cmocka_unit_test(test_an_emulator_serves_as_the_reference),
        cmocka_unit_test(test_the_ram_is_big_endian_if_the_emulator_asks),
        cmocka_unit_test(test_channels_may_be_left_out_but_not_addresses),
        cmocka_unit_test(test_two_versions_do_not_share_a_library),
    };
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
