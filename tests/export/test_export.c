/* `blitsim export`, as a user runs it. The images are played under `blitsim exec`. */
#include <blitref/register_map.h>

#include "amiga/machine.h"
#include "support/cmocka.h"
#include "support/command.h"
#include "support/manual.h"

#define EXPORT "cd $SCRATCH && $BLITSIM export "
#define MENACE "$OLDPWD/tests/conformance/blit-menace.blit"

/* Sets the word at $1000. */
#define BLIT "write BLTCON0 $01ff\nwrite BLTDPT $001000\nwrite BLTSIZE $0041\n"

/* Gives a CLXDAT of $8001. */
#define FRAME                                                                                      \
    "write.l DIWSTRT $2c812cc1\nwrite.l DDFSTRT $003800d0\nwrite BPLCON0 $1200\n"                  \
    "write DMACON $8100\nframe\n"

static CommandResult export_text(const char *scenario)
{
    command_write_file("t.blit", scenario);
    return command_shell(EXPORT "-o t.rom t.blit");
}

static CommandResult play(const char *options)
{
    return command_blitsim("exec $SCRATCH/t.rom --no-pictures %s", options);
}

static void assert_refused(CommandResult result, const char *cause)
{
    command_assert_status(result, 2);
    command_assert_contains(result.err, cause);
}

static void the_example_of_the_manual_prints_what_it_shows(void **state)
{
    (void)state;
    g_autofree char *page = NULL;
    g_autoptr(GString) block = g_string_new(NULL);
    assert_true(g_file_get_contents("docs/export.md", &page, NULL, NULL));
    const char *rest = manual_next_block(page, "blit", block);
    command_assert_status(export_text(block->str), 0);
    manual_assert_shown(rest, play("").out);
}

static void every_kind_of_wrong_value_fails(void **state)
{
    (void)state;
    const CommandResult exported =
        export_text("case right\n" BLIT "wait\nexpect mem $ffe 0 -1 0\n"
                    "expect BZERO 0\nexpect BBUSY 0\nexpect INTREQ 1\n"
                    "expect crc $1000 1 $ffff0000\n"
                    "case a\n" BLIT "wait\nexpect mem $1000 -1 1\n"
                    "case b\nexpect crc $1000 1 $12345678\n"
                    "case c\nexpect BZERO 1\n"
                    "case d\nexpect BBUSY 1\n"
                    "case e\nexpect INTREQ 1\n"
                    "case f\n" FRAME "expect CLXDAT $8000\n"
                    "case g\n" FRAME "expect CLXDAT $8001\n"
                    "case unsettled\nwrite DMACON $0040\n" BLIT "expect BZERO 1\n");
    command_assert_contains(exported.out, "does not meet an `expect` of a (t.blit:16)");
    command_assert_contains(exported.out, "t.rom: 9 cases with 13 checks");
    const CommandResult result = play("");
    command_assert_status(result, 1);
    command_assert_contains(
        result.out, "ok 1 - right\n"
                    "not ok 2 - a\n#   line 16: mem $001002 expected $0001, actual $0000\n"
                    "not ok 3 - b\n"
                    "#   line 18: crc $001000 1 expected $12345678, actual $41d912ff\n"
                    "not ok 4 - c\n#   line 20: BZERO expected 1, actual 0\n"
                    "not ok 5 - d\n#   line 22: BBUSY expected 1, actual 0\n"
                    "not ok 6 - e\n#   line 24: INTREQ expected 1, actual 0\n"
                    "not ok 7 - f\n#   line 31: CLXDAT expected $8000, actual $8001\n"
                    "ok 8 - g\nnot ok 9 - unsettled\n#   line 44: BZERO expected 1, actual 0\n"
                    "# 0 skipped, 0 unsettled\n2 passed, 7 failed\n");
}

static void a_failing_rom_fails_under_a_baseline_and_in_its_replay(void **state)
{
    (void)state;
    export_text("expect BZERO 1\n");
    command_assert_status(play("--write-baseline $SCRATCH/b"), 1);
    const CommandResult result = play("--baseline $SCRATCH/b");
    command_assert_status(result, 1);
    command_assert_lacks(result.out, "--write-baseline"); /* it would accept nothing */

    const char *replay = strstr(result.out, "replay:");
    assert_non_null(replay);
    replay += strlen("replay:");
    g_autofree char *command = g_strndup(replay, strcspn(replay, "\n"));
    const CommandResult replayed = command_shell("%s", command);
    command_assert_status(replayed, 1);
    command_assert_contains(replayed.out, "not ok 1");
}

static void a_picture_of_an_earlier_run_does_not_stay(void **state)
{
    (void)state;
    export_text(FRAME "expect CLXDAT $8001\n");
    command_blitsim("exec $SCRATCH/t.rom");
    assert_true(command_file_exists("out/t+hit.png") && command_file_exists("out/t+last.png"));
    command_assert_status(play(""), 0);
    assert_false(command_file_exists("out/t+hit.png") || command_file_exists("out/t+last.png"));
}

/* The model's answers must survive the player's delays, its workspace and dirty RAM. */
static void generated_cases_pass_on_every_chipset(void **state)
{
    (void)state;
    static const char *const machines[] = {"--chipset ocs --seed 2", "--chipset ecs --seed 3",
                                           "--chipset aga --seed 4"};
    command_assert_contains(command_shell(EXPORT "-o t.rom --cases 60 --seed 7").out, ": 60 cases");
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        const CommandResult result = play(machines[i]);
        command_assert_status(result, 0);
        command_assert_lacks(result.out, "not ok");
    }
}

/* The scenario has every check of the image, so a core that fails one can be given it by `run`. */
static void generated_cases_are_saved_with_their_checks(void **state)
{
    (void)state;
    const CommandResult exported = command_shell(EXPORT "-o t.rom --cases 150 --seed 5");
    command_assert_contains(exported.out, " t.rom.blit\n");
    const char *totals = strstr(exported.out, "t.rom: 150 cases with ");
    assert_non_null(totals);
    g_autofree char *same_totals = g_strndup(totals + 1, strcspn(totals, "\n"));
    command_assert_contains(command_shell(EXPORT "-o u.rom t.rom.blit").out, same_totals);
    assert_false(command_file_exists("u.rom.blit"));
    assert_string_equal(command_blitsim("run $SCRATCH/t.rom.blit").last_line,
                        "150 passed, 0 failed");
}

static void a_saved_scenario_goes_with_its_image_unless_it_was_edited(void **state)
{
    (void)state;
    command_shell(EXPORT "-o t.rom --cases 1 && $BLITSIM export -o t.rom " MENACE);
    assert_false(command_file_exists("t.rom.blit"));
    command_shell(EXPORT "-o t.rom --cases 1 && echo '; mine' >> t.rom.blit");
    command_assert_contains(command_shell(EXPORT "-o t.rom --cases 2").out, " t.rom+again.blit\n");
    assert_string_equal(command_shell("cat $SCRATCH/t.rom.blit").last_line, "; mine");
}

/* A host that watches the player's writes. */
typedef struct {
    Host host;
    const Chips *chips;
    unsigned sprite_starts;
    uint16_t bltcon0, last_blit;
} Watcher;

static void ignore_statement(Host *host, uint32_t line)
{
    (void)host, (void)line;
}

static void ignore_poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    (void)host, (void)address, (void)words, (void)count;
}

static void watch_line(Host *host, const RawCycle *cycles, size_t count)
{
    Watcher *watcher = (Watcher *)host;
    for (size_t i = 0; i < count; i++) {
        const uint16_t reg = cycles[i].flags & RAW_WRITE ? cycles[i].reg : BLITREF_NO_OP;
        const uint16_t value = (uint16_t)(cycles[i].data >> BLITREF_FIRST_WORD);
        watcher->bltcon0 = reg == BLITREF_BLTCON0 ? value : watcher->bltcon0;
        watcher->last_blit = reg == BLITREF_BLTSIZE ? watcher->bltcon0 : watcher->last_blit;
        if (reg == BLITREF_DMACON && (blitref_set_clear(0, value) & BLITREF_SPREN)) {
            assert_int_equal(watcher->chips->golden.line, 1);
            watcher->sprite_starts++;
        }
    }
}

/* vAmiga fetches for sprites in line 0, and clears BZERO only in a blit with a channel. */
static void sprites_start_in_line_1_and_a_blit_with_d_resets_bzero(void **state)
{
    (void)state;
    export_text("write DMACON $8020\n" FRAME "expect BZERO 0\n");
    g_autofree char *path = g_build_filename(g_getenv("SCRATCH"), "t.rom", NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    Program rom = {.path = path};
    assert_true(program_load(&rom, NULL, error));
    Watcher watcher = {
        .host = {.begin_statement = ignore_statement, .poke = ignore_poke, .cycles = watch_line}};
    Machine *machine =
        machine_create(&(MachineSetup){.program = &rom, .frames = 500}, &watcher.host, NULL, NULL);
    watcher.chips = machine_chips(machine);
    assert_int_equal(machine_run(machine).d0, 0);
    machine_destroy(machine);
    program_free(&rom);
    assert_int_equal(watcher.sprite_starts, 1);
    assert_int_equal(watcher.last_blit, BLITREF_USED | BLITREF_MINTERM);
}

static void a_case_may_use_all_of_chip_ram(void **state)
{
    (void)state;
    export_text("case all\nfill 2 $40000 $1234\nexpect mem $7fffe $1234 $1234\n"
                "case next\nexpect mem $4000 0\n");
    command_assert_contains(play("").out, "ok 1 - all\nok 2 - next\n");
}

static void what_a_machine_cannot_play_is_skipped_and_is_no_pass(void **state)
{
    (void)state;
    export_text("expect BZERO 0\n"); /* to be replaced */
    export_text("case e\nchipset ecs\nexpect mem $100000 0\n");
    const CommandResult result = play("");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "ok 1 - e # SKIP it is for another chipset\n");
    command_assert_contains(result.out, "Bail out!");
    command_assert_status(play("--chipset ecs"), 0);
}

static void no_case_can_stop_the_beam_or_forge_a_line_of_the_report(void **state)
{
    (void)state;
    const CommandResult exported =
        export_text("case \"a # SKIP\\x0aok 2\"\nwrite BPLCON0 $000e\nexpect BZERO 0\n"
                    "case copper\npoke $400 $0100 $0002 $ffff $fffe\nwrite COP1LC $400\n"
                    "write DMACON $8080\nframe\nexpect BZERO 0\n");
    command_assert_contains(exported.out, "first: copper (t.blit:8)");
    command_assert_contains(play("").out, "\nok 1 - a \\x23 SKIP\\x0aok 2\n");
    command_assert_status(
        command_shell("cd $SCRATCH && sed -i s/000e/0000/ t.blit && "
                      "$BLITSIM export -o plain.rom t.blit && cmp t.rom plain.rom"),
        0);
}

static void it_says_what_it_left_out(void **state)
{
    (void)state;
    const CommandResult result =
        export_text("case kept\ncontention 50\n" BLIT "expect BBUSY 1\nwait\nshow slots\n"
                    "expect BZERO 0\nwrite.w $dff024 $8000\n"
                    "case live\n" BLIT "write BLTADAT 0\nwait\nexpect BZERO 0\n"
                    "case beam\nbeam 100\nexpect CLXDAT $8000\n"
                    "case raw\ncycles ---\nexpect BZERO 0\n"
                    "case blind\n" BLIT "wait\nexpect timing 5 5\n");
    static const char *const lines[] = {
        "1 case with a write during a blit",
        "first: live (t.blit:15)",
        "1 case with an access in mid-frame",
        "1 case with a `cycles` statement",
        "1 case with no `expect`",
        "1 statement: bus, slots",
        "1 statement: reads",
        "1 statement: `contention`",
        "1 statement: writes to registers",
        "t.rom: 1 case with 1 check\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        command_assert_contains(result.out, lines[i]);
    }
}

static void no_image_checks_nothing(void **state)
{
    (void)state;
    static const char *const scenarios[] = {
        BLIT "wait\n",           BLIT "wait\nshow BZERO\n", BLIT "wait\nexpect slots D\n",
        BLIT "expect BZERO 1\n", "expect crc $1000 0 0\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++) {
        assert_refused(export_text(scenarios[i]), "would check nothing");
        assert_false(command_file_exists("t.rom"));
    }
}

static void a_foreign_file_is_not_replaced(void **state)
{
    (void)state;
    command_write_file("kick.rom", "\x11\x14N\xf9 somebody's ROM");
    assert_refused(command_shell(EXPORT "-o kick.rom " MENACE), "kick.rom");
    command_assert_status(command_shell("grep -q somebody $SCRATCH/kick.rom"), 0);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    assert_refused(command_shell(EXPORT MENACE), "-o NAME.rom");
    assert_refused(command_shell(EXPORT "-o t.rom"), "give scenario files");
    assert_refused(command_shell(EXPORT "-o t.bin " MENACE), "must end in .rom");
    assert_refused(command_shell(EXPORT "-o t.rom --unsettled " MENACE), "no other cases");
    assert_refused(command_shell(EXPORT "-o t.rom --seed 5"), "need --cases");
    assert_refused(command_shell(EXPORT "-o t.rom --cases 5 --features area,live"), "exact cycles");
    assert_refused(export_text("expect BZERO 0\nwiat\n"), "t.blit:2: ");
    assert_refused(command_shell("PATH=$SCRATCH $BLITSIM export -o $SCRATCH/t.rom --cases 1"),
                   "install the package gcc-m68k-linux-gnu");
}

/* `memory` is for kickstart.s. */
static CommandResult boot_disk(const char *name, const char *memory)
{
    command_write_file("memory.i", memory);
    command_shell("head -c 164864 $SCRATCH/%s > $SCRATCH/disk.bin", name);
    return command_blitsim("exec tests/export/kickstart.s -I $SCRATCH --no-pictures");
}

/* FS-UAE's system always has RAM to spare, so the moves within chip RAM are tested only here. */
static void a_disk_boots_wherever_the_system_loads_it(void **state)
{
    (void)state;
    command_write_file("t.blit", "case low\n" BLIT "wait\nexpect mem $1000 -1\n"
                                 "case home\nexpect mem $50000 0\n");
    command_shell(EXPORT "-o t.adf t.blit");
    const char *const in_chip_ram = "ok 1 - low\nok 2 - home # SKIP it leaves no room";
    command_assert_contains(boot_disk("t.adf", "CHIP=$4f000\nFAST=0\n").out, in_chip_ram);
    command_assert_contains(boot_disk("t.adf", "CHIP=$51000\nFAST=0\n").out, in_chip_ram);
    command_assert_contains(boot_disk("t.adf", "CHIP=$50000\nFAST=$c00000\n").out, "\n2 passed");
    command_assert_contains(boot_disk("t.adf", "CHIP=0\nFAST=0\n").out, "D0 = $ffffffff");
}

static void what_does_not_fit_one_disk_goes_on_several(void **state)
{
    (void)state;
    command_shell("cd $SCRATCH && yes ab | head -c 90000 > data && cat data data > more");
    command_write_file("t.blit", "case one\nincbin $1000 data\nexpect mem $1000 $6162\n"
                                 "case two\nincbin $1000 data\nexpect mem $16f8e $620a\n"
                                 "case three\nincbin $1000 more\nexpect mem $1000 $6162\n");
    command_shell(EXPORT "-o t.adf " MENACE); /* to be replaced */
    const CommandResult result = command_shell(EXPORT "-o t.adf t.blit && wc -c t-2.adf");
    command_assert_contains(result.out, "1 case with more data than one image holds");
    command_assert_contains(result.out, "t.adf: 1 case with 1 check\nt-2.adf: 1 case");
    command_assert_contains(result.out, "901120");
    command_assert_contains(boot_disk("t-2.adf", "CHIP=$40000\nFAST=0\n").out,
                            "part 2 of 2 on OCS, PAL, 512 KiB of chip RAM\nok 1 - two\n");
}

static void only_the_further_parts_of_an_earlier_export_are_removed(void **state)
{
    (void)state;
    command_shell("cd $SCRATCH && yes ab | head -c 90000 > data && for i in 1 2 3 4; do "
                  "echo \"case c$i\"; echo 'incbin 0 data'; echo 'expect BZERO 0'; done > t.blit");
    command_assert_contains(command_shell(EXPORT "-o t.adf t.blit").out, "t-4.adf");
    command_shell(EXPORT "-o t-2.adf " MENACE " && echo mine > t-3.adf");
    assert_refused(command_shell(EXPORT "-o t.adf t.blit"), "t-2.adf");

    command_assert_contains(command_shell(EXPORT "-o t.adf " MENACE).out, "t-4.adf");
    assert_true(command_file_exists("t-2.adf") && command_file_exists("t-3.adf"));
    assert_false(command_file_exists("t-4.adf"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(the_example_of_the_manual_prints_what_it_shows),
        COMMAND_TEST(every_kind_of_wrong_value_fails),
        COMMAND_TEST(a_failing_rom_fails_under_a_baseline_and_in_its_replay),
        COMMAND_TEST(a_picture_of_an_earlier_run_does_not_stay),
        COMMAND_TEST(generated_cases_pass_on_every_chipset),
        COMMAND_TEST(generated_cases_are_saved_with_their_checks),
        COMMAND_TEST(a_saved_scenario_goes_with_its_image_unless_it_was_edited),
        COMMAND_TEST(sprites_start_in_line_1_and_a_blit_with_d_resets_bzero),
        COMMAND_TEST(a_case_may_use_all_of_chip_ram),
        COMMAND_TEST(what_a_machine_cannot_play_is_skipped_and_is_no_pass),
        COMMAND_TEST(no_case_can_stop_the_beam_or_forge_a_line_of_the_report),
        COMMAND_TEST(it_says_what_it_left_out),
        COMMAND_TEST(no_image_checks_nothing),
        COMMAND_TEST(a_foreign_file_is_not_replaced),
        COMMAND_TEST(mistakes_are_named),
        COMMAND_TEST(a_disk_boots_wherever_the_system_loads_it),
        COMMAND_TEST(what_does_not_fit_one_disk_goes_on_several),
        COMMAND_TEST(only_the_further_parts_of_an_earlier_export_are_removed),
    };
    return cmocka_run_group_tests_name("export", tests, NULL, NULL);
}
