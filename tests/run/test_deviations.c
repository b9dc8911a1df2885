/* From a core with deviations to a gate: causes, known deviations, baselines, and old against new.
 */
#include <stdlib.h>
#include <string.h>

#include "device/load.h"
#include "run/bench.h"
#include "scenario/reader.h"
#include "support/cmocka.h"
#include "support/command.h"

#define DUT   " --dut $BLITSIM_BUILD/devices/deviant.so"
#define FUZZ  "fuzz --cases 400 --features area,fill,line,bzero,contention" DUT
#define COPY  " sim/examples/copy.blit"
#define THREE "b_address,fill_carry,slow_dots"
#define FOUR  THREE ",shifted_a"

static void turn_on(const char *faults)
{
    assert_int_equal(setenv("FAULTS", faults, 1), 0);
}

/* The first three give wrong words in area mode. */
static void four_faults_get_a_cause_and_an_example_each(void **state)
{
    (void)state;
    static const char all[] = "fill_carry,shifted_a,shifted_b,b_address";
    static const struct {
        const char *fault, *others, *title;
    } causes[] = {
        {"fill_carry", "shifted_a,shifted_b,b_address", "fill, EFE, FCI: wrong word of D"},
        {"shifted_a", "fill_carry,shifted_b,b_address", "no line, USEC, ASH: wrong word of D"},
        {"shifted_b", "fill_carry,shifted_a,b_address", "BSH, DESC: wrong word of D"},
        {"b_address", "fill_carry,shifted_a,shifted_b", "USEB, DESC: wrong address of B"},
    };
    turn_on(all);
    command_assert_status(command_blitsim(FUZZ " >$SCRATCH/log"), 1);
    /* One more may be a wrong B that a blit has left for the next. */
    CommandResult result = command_shell("grep -c '^    example: ' $SCRATCH/log");
    assert_in_range(strtoul(result.last_line, NULL, 10), 4, 5);
    assert_string_equal(command_shell("grep -c '^FAIL ' $SCRATCH/log").last_line, "3");
    result = command_shell("grep -A1 'EFE, FCI: ' $SCRATCH/log");
    assert_true(g_regex_match_simple(" (\\d\\d+) of \\1 such blits fail", result.out, 0, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        g_autofree char *replay = g_strdup_printf(
            "run --fail-fast $(grep -A2 '%s' $SCRATCH/log | sed -n 's/^ *example: //p')" DUT,
            causes[i].title);
        turn_on(causes[i].fault);
        command_assert_status(command_blitsim("%s", replay), 1);
        turn_on(causes[i].others);
        command_assert_status(command_blitsim("%s", replay), 0);
    }

    /* Each example fails at the level that its group names. */
    turn_on(all);
    result = command_shell(
        "sed -n 's/.* from level \\(.*\\) up$/\\1/p; s/^ *example: //p' $SCRATCH/log | "
        "while read -r level && read -r example; do "
        "$BLITSIM run --fail-fast --level $level $example" DUT "; test $? = 1 || exit; done");
    command_assert_status(result, 0);
}

static void causes_do_not_depend_on_the_jobs(void **state)
{
    (void)state;
    turn_on(FOUR);
    command_blitsim(FUZZ " --jobs 1 >$SCRATCH/one");
    command_shell("cd $SCRATCH; cat out/*.blit >>one; rm -r out");
    command_blitsim(FUZZ " --jobs 3 >$SCRATCH/three");
    command_assert_status(
        command_shell(
            "cd $SCRATCH; cat out/*.blit >>three && grep '^ *cause ' one && cmp one three"),
        0);
}

/* There are no passing blits to compare it with. */
static void one_failure_gets_its_conditions_by_experiment(void **state)
{
    (void)state;
    turn_on("fill_carry");
    command_write_file("a.blit", "write.l BLTCON0 $3bca5016\nwrite BLTSIZE 195\nwait\n");
    const CommandResult result = command_blitsim("run $SCRATCH/a.blit" DUT);
    command_assert_lacks(result.out, "note: ");
    command_assert_contains(result.out, "\"wrong word of D\" fill EFE FCI\n");
    command_assert_lacks(command_blitsim("run --fail-fast $SCRATCH/a.blit" DUT).out,
                         "cause results");
}

/* It shows as channels, counts and cycles, by where in the blit the write falls. */
static void a_fault_with_many_symptoms_is_one_group(void **state)
{
    (void)state;
    turn_on("live_bltcon0");
    command_assert_status(command_blitsim("fuzz --cases 1500" DUT " >$SCRATCH/log"), 1);
    const CommandResult result =
        command_shell("cd $SCRATCH; grep '^ *cause ' log | tee known | grep live-BLTCON0");
    assert_ptr_equal(strchr(result.out, '\n'), strrchr(result.out, '\n'));
    command_assert_contains(result.out, "\"wrong accesses\"");
    command_assert_status(command_blitsim("fuzz --cases 1500 --known $SCRATCH/known" DUT), 0);
}

/* LINE is clear again by the time of the blit, so none of its own bits tells the cause. */
static void a_b_that_was_held_under_line_is_a_condition(void **state)
{
    (void)state;
    turn_on("line_b");
    command_write_file("b.blit", "write.l BLTCON0 $01cc8001\nwrite BLTBDAT $ffff\n"
                                 "write BLTCON1 0\nwrite BLTSIZE 65\nwait\n");
    const CommandResult result = command_blitsim("run $SCRATCH/b.blit" DUT);
    command_assert_contains(result.out, "BLTBDAT, line-BLTBDAT: wrong word of D");
    command_assert_lacks(result.out, "shifted-BLTBDAT");
}

/* The devices have run past the failure by the time that it is seen. */
static void a_failed_case_leaves_nothing_in_ram_for_the_next(void **state)
{
    (void)state;
    static const char text[] = "case fails\nwrite.l BLTCON0 $01000016\nwrite BLTDMOD $1000\n"
                               "write BLTSIZE 8<<6|1\nwait\n"
                               "case next\nexpect mem $7effe 0\nexpect mem $7dffc 0\n";
    g_autoptr(GString) error = g_string_new(NULL);
    g_autofree char *path = g_strconcat(getenv("BLITSIM_BUILD"), "/devices/deviant.so", NULL);
    CaseList list = {0};
    Play play;
    turn_on("fill_carry");
    assert_true(reader_read_text(&list, "text", text, strlen(text), error));
    Bench bench = bench_against_model(device_load(path, error), LEVEL_ORDER);
    bench_play(&bench, &(Stimulus){.test = &list.cases[0]}, &play);
    assert_int_equal(play.outcome.failure.kind, FAILURE_DATA);
    bench_play(&bench, &(Stimulus){.test = &list.cases[1]}, &play);
    assert_int_equal(play.outcome.failure.kind, FAILURE_NONE);
    bench_free(&bench);
    case_list_free(&list);
}

static void the_manual_has_each_rule_that_a_cause_can_name(void **state)
{
    (void)state;
    const CommandResult result = command_shell(
        "grep -o '[a-z-]*[.]md[#a-z-]*' sim/run/causes.c | tr '#' ' ' | while read -r page part; "
        "do grep '^#' docs/$page | tr ' ' - | grep -qi \"#-$part\" || echo $page $part; done");
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "");
}

static void the_printed_lines_accept_their_causes_and_no_more(void **state)
{
    (void)state;
    turn_on(THREE);
    command_blitsim(FUZZ " --summary $SCRATCH/summary.md >$SCRATCH/log");
    command_shell("cd $SCRATCH; grep '^ *cause ' log >known");
    command_assert_contains(command_shell("cat $SCRATCH/summary.md").out,
                            "| fill, EFE, FCI: wrong word of D | results |");
    CommandResult result = command_blitsim(FUZZ " --known $SCRATCH/known --junit $SCRATCH/j.xml");
    command_assert_status(result, 0);
    command_assert_contains(command_shell("cat $SCRATCH/j.xml").out,
                            "<skipped message=\"a known deviation (");

    /* The fourth has the symptom of one that is accepted. */
    turn_on(FOUR);
    result = command_blitsim(FUZZ " --known $SCRATCH/known");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "USEC, ASH: wrong word of D");
    command_assert_lacks(result.out, "EFE, FCI: ");
}

static void a_baseline_fails_only_what_is_worse(void **state)
{
    (void)state;
    turn_on(THREE);
    command_assert_status(command_blitsim(FUZZ " --write-baseline $SCRATCH/base"), 1);
    command_assert_status(command_blitsim(FUZZ " --baseline $SCRATCH/base"), 0);
    CommandResult result = command_blitsim(FUZZ " --baseline $SCRATCH/base --cases 50");
    command_assert_status(result, 0);
    command_assert_contains(result.out, "0 mended, 0 changed, 0 worse");

    /* A blit that had two deviations and keeps one has changed. */
    turn_on("b_address");
    result = command_blitsim(FUZZ " --baseline $SCRATCH/base");
    assert_true(
        g_regex_match_simple("\n[1-9]\\d* mended, [1-9]\\d* changed, 0 worse\n", result.out, 0, 0));
    command_assert_lacks(result.out, "not as in the baseline, from level");
    result = command_shell(
        "$BLITSIM " FUZZ " --baseline $SCRATCH/base --out $SCRATCH/out | "
        "sed -n 's/^ *replay: //p' | head -n 1 | sed 's|$| --out $SCRATCH/out|' | sh");
    command_assert_contains(result.out, "0 mended, 1 changed, 0 worse");
    command_shell("cp $SCRATCH/base $SCRATCH/next");
    command_blitsim(FUZZ " --baseline $SCRATCH/next >$SCRATCH/log");
    command_shell("sed -n '/^To accept the changes/{n;p}' $SCRATCH/log | sh");
    command_assert_status(command_blitsim(FUZZ " --baseline $SCRATCH/next"), 0);
    turn_on("");
    command_assert_status(command_blitsim(FUZZ " --baseline $SCRATCH/base"), 0);

    turn_on(FOUR);
    result = command_blitsim(FUZZ " --baseline $SCRATCH/base");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "USEC, ASH: wrong word of D");
    command_assert_lacks(result.out, "from level cycles");
}

static void a_baseline_accepts_no_wrong_expect(void **state)
{
    (void)state;
    command_shell("(cat" COPY "; echo 'expect mem 0 1') >$SCRATCH/wrong.blit");
    /* With the deviation, the case has failed before it comes to the `expect`. */
    static const char *const deviations[] = {"", "late_irq"};
    for (size_t i = 0; i < G_N_ELEMENTS(deviations); i++) {
        turn_on(deviations[i]);
        command_assert_status(
            command_blitsim("run $SCRATCH/wrong.blit" COPY DUT " --write-baseline $SCRATCH/base"),
            1);
        command_assert_status(command_blitsim("run" COPY DUT " --baseline $SCRATCH/base"), 0);
        const CommandResult result =
            command_blitsim("run $SCRATCH/wrong.blit" DUT " --baseline $SCRATCH/base");
        command_assert_status(result, 1);
        command_assert_contains(result.out, " $0000, expected $0001");
    }
}

static void an_offset_is_a_cause_like_any_other(void **state)
{
    (void)state;
    turn_on("late_irq");
    command_assert_status(command_blitsim("run" COPY DUT " >$SCRATCH/log"), 1);
    command_shell("cd $SCRATCH; grep '^ *cause ' log >known");
    command_assert_status(command_blitsim("run" COPY DUT " --known $SCRATCH/known"), 0);
    command_assert_status(command_blitsim("run" COPY DUT " --accept-offsets"), 0);
}

static void two_devices_are_compared_and_the_model_takes_a_side(void **state)
{
    (void)state;
    turn_on("");
    command_assert_status(command_blitsim(FUZZ " --ref $BLITSIM_BUILD/devices/deviant.so"), 0);
    turn_on(FOUR);
    command_assert_status(command_blitsim(FUZZ " --ref $BLITSIM_BUILD/devices/deviant.so"), 0);
    turn_on("b_address");
    const CommandResult result =
        command_blitsim("fuzz --cases 100 --ref $BLITSIM_BUILD/devices/deviant.so");
    command_assert_status(result, 1);
    command_assert_contains(result.out, "side:    the golden model agrees with the DUT");
    command_assert_lacks(result.out, "agrees with the reference");
}

static void assert_refused(CommandResult result, const char *cause)
{
    command_assert_status(result, 2);
    command_assert_contains(result.err, cause);
}

static void a_run_in_which_nothing_could_fail_is_an_error(void **state)
{
    (void)state;
    turn_on("");
    command_write_file("all", "feature area\nfeature fill\nfeature line\n");
    command_write_file("idle.blit", "idle 10\nframe\n");
    assert_refused(command_blitsim(FUZZ " --known $SCRATCH/all"), "could have failed");
    assert_refused(command_blitsim("run $SCRATCH/idle.blit" DUT), "no case was compared");
    assert_refused(command_blitsim("fuzz --features collisions" DUT), "the device has none");

    turn_on("dead");
    command_blitsim("run" COPY DUT " --write-baseline $SCRATCH/base");
    assert_refused(command_blitsim("run" COPY DUT " --baseline $SCRATCH/base"), "nothing at all");
}

static void a_blit_that_could_only_hang_is_a_check(void **state)
{
    (void)state;
    static const char run[] = "run --level results $SCRATCH/live.blit" DUT;
    command_write_file("live.blit", "write BLTCON0 $01ff\nwrite BLTSIZE 260\nidle 12\n"
                                    "write BLTAMOD 0\nwait\n");
    turn_on("");
    const CommandResult result = command_blitsim("%s", run);
    command_assert_status(result, 0);
    command_assert_contains(result.out, "not compared: 1 blit");
    turn_on("dead");
    assert_refused(command_blitsim("%s", run), "could have failed");
}

static void our_unit_earns_the_user_no_pass(void **state)
{
    (void)state;
    turn_on("");
    CommandResult result =
        command_blitsim("run sim/examples/technique-07*" COPY DUT " --summary $SCRATCH/summary.md");
    command_assert_status(result, 0);
    result = command_shell("cat $SCRATCH/summary.md");
    command_assert_contains(result.out, "| area |");
    command_assert_lacks(result.out, "| collisions |");
}

static void an_accepted_deviation_hides_no_wrong_expect(void **state)
{
    (void)state;
    turn_on("fill_carry");
    command_write_file("known", "feature fill\n");
    command_write_file("a.blit", "write BLTCON0 $0100\nwrite BLTCON1 $0016\nwrite BLTSIZE 65\n"
                                 "wait\nexpect mem 0 $ffff\n");
    command_write_file("b.blit", "write BLTCON0 $0100\nwrite BLTCON1 $0016\nwrite BLTSIZE 65\n"
                                 "wait\nexpect mem 0 $1234\n");
    command_assert_status(command_blitsim("run $SCRATCH/a.blit --known $SCRATCH/known" COPY DUT),
                          0);
    command_assert_status(command_blitsim("run $SCRATCH/b.blit --known $SCRATCH/known" COPY DUT),
                          1);

    /* The blit that fails is explained too. */
    command_assert_contains(command_blitsim("run -v $SCRATCH/a.blit" DUT).out, "exclusive");
}

static void a_game_honours_the_levels_of_known_deviations(void **state)
{
    (void)state;
    static const char demo[] = "demo maze --frames 2 --no-pictures --no-save" DUT;
    command_write_file("timing", "feature area cycles\n");
    turn_on("shifted_a");
    const CommandResult result = command_blitsim("%s --known $SCRATCH/timing", demo);
    command_assert_status(result, 1);
    command_assert_contains(result.out, "wrong word of D, from level results up");
    command_blitsim("%s --write-baseline $SCRATCH/base", demo);
    command_assert_status(command_blitsim("%s --baseline $SCRATCH/base", demo), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(four_faults_get_a_cause_and_an_example_each),
        COMMAND_TEST(causes_do_not_depend_on_the_jobs),
        COMMAND_TEST(one_failure_gets_its_conditions_by_experiment),
        COMMAND_TEST(a_fault_with_many_symptoms_is_one_group),
        COMMAND_TEST(a_b_that_was_held_under_line_is_a_condition),
        COMMAND_TEST(a_failed_case_leaves_nothing_in_ram_for_the_next),
        COMMAND_TEST(the_manual_has_each_rule_that_a_cause_can_name),
        COMMAND_TEST(the_printed_lines_accept_their_causes_and_no_more),
        COMMAND_TEST(a_baseline_fails_only_what_is_worse),
        COMMAND_TEST(a_baseline_accepts_no_wrong_expect),
        COMMAND_TEST(an_offset_is_a_cause_like_any_other),
        COMMAND_TEST(two_devices_are_compared_and_the_model_takes_a_side),
        COMMAND_TEST(a_run_in_which_nothing_could_fail_is_an_error),
        COMMAND_TEST(a_blit_that_could_only_hang_is_a_check),
        COMMAND_TEST(our_unit_earns_the_user_no_pass),
        COMMAND_TEST(an_accepted_deviation_hides_no_wrong_expect),
        COMMAND_TEST(a_game_honours_the_levels_of_known_deviations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
