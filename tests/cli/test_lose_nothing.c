/* No output replaces a file of the user's, no report is stale, and a full disk is named. */
#include "support/cmocka.h"
#include "support/command.h"

#define DEVICE "$BLITSIM_BUILD/devices/deviant.so"
#define FAILS  "case b\npoke 0 5\nexpect mem 0 6\n"

static const char *count_in_junit(const char *element)
{
    return command_shell("xmllint --xpath 'count(//%s)' $SCRATCH/j.xml", element).last_line;
}

static void a_report_replaces_no_file_of_the_users(void **state)
{
    (void)state;
    static const char *const slips[] = {
        "run --junit *.blit",
        "run c.txt --junit ./c.txt",
        "run - --junit c.txt <c.txt",
        "run a.blit --known empty --junit empty",
        "run a.blit --dut core.so --junit core.so",
        "run a.blit --ref core.so --summary core.so",
        "run a.blit --baseline base --write-baseline base --shard 1/2",
        "run a.blit --summary notes.md",
        "run a.blit --write-baseline notes.md",
        "fuzz --cases 1 --coverage a.blit",
        "coverage --html *.cov",
        "build -o program",
        "build -o a.blit",
    };
    command_write_file("a.blit", "idle 1\n");
    command_write_file("b.blit", "idle 2\n");
    command_write_file("c.txt", "idle 3\n");
    command_write_file("empty", "");
    command_write_file("notes.md", "## Mine\n");
    command_assert_status(
        command_shell("cd $SCRATCH && cp " DEVICE " core.so && cp $BLITSIM program && "
                      "$BLITSIM fuzz --cases 1 --coverage 1.cov --write-baseline base && "
                      "cp 1.cov 2.cov && cksum * >.sums"),
        0);
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        const CommandResult result = command_shell("cd $SCRATCH && $BLITSIM %s", slips[i]);
        command_assert_status(result, 2);
        command_assert_contains(result.err, "will not write");
    }
    command_assert_status(command_shell("cd $SCRATCH && cksum * | cmp - .sums"), 0);
    command_assert_contains(command_shell("cd $SCRATCH && $BLITSIM fuzz --junit r --summary r").err,
                            "two reports");
}

/* The second run of each row may replace the first's report, and the third finds a text after it.
 */
static void a_text_that_begins_like_a_report_is_kept(void **state)
{
    (void)state;
    static const char *const options[] = {"--summary", "--junit", "--write-baseline", "--coverage"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        const CommandResult result = command_shell(
            "cd $SCRATCH; rm -f r; run() { FAULTS=shifted_a $BLITSIM fuzz --cases 20 --dut " DEVICE
            " %s r >log; echo $?; }; run; run; printf '\\nmy notes\\n' >>r; run; tail -n 1 r",
            options[i]);
        assert_string_equal(result.out, "1\n1\n2\nmy notes\n");
    }
}

static void a_report_follows_the_text_on_a_redirected_output(void **state)
{
    (void)state;
    command_write_file("a.blit", FAILS);
    command_write_file("log", "mine\n");
    command_assert_status(
        command_blitsim(
            "run $SCRATCH/a.blit --summary /dev/stdout --junit /dev/stdout >>$SCRATCH/log"),
        1);
    assert_string_equal(
        command_shell("grep -o '^mine\\|^FAIL\\|^## \\|<testsuites' $SCRATCH/log").out,
        "mine\nFAIL\n## \n<testsuites\n");
}

static void a_failure_takes_another_name_than_the_users_file(void **state)
{
    (void)state;
    command_write_file("a.blit", FAILS "case p\npicture p.png 0 16 1\n");
    command_write_file("b.blit", "mine\n");
    command_write_file("p.png", "mine too\n");
    for (int run = 0; run < 2; run++) {
        const CommandResult result = command_shell("cd $SCRATCH && $BLITSIM run a.blit --out .");
        command_assert_status(result, 1);
        command_assert_contains(result.out, "p+again.png");
    }
    assert_string_equal(command_shell("cd $SCRATCH && cat b.blit p.png && ls b+*.blit p+*").out,
                        "mine\nmine too\nb+again.blit\np+again.png\n");
}

static void a_device_of_any_size_is_replaced(void **state)
{
    (void)state;
    command_shell("cd $SCRATCH && cp " DEVICE " core.so && truncate -s +30M core.so && "
                  "$BLITSIM build --blitter none -o core.so nowhere.v");
    assert_false(command_file_exists("core.so"));
}

static void an_edit_after_an_interrupt_is_kept(void **state)
{
    (void)state;
    const CommandResult result = command_shell(
        "cd $SCRATCH; $BLITSIM demo maze --frames 1 >log; $BLITSIM demo maze --frames 99999 >log & "
        "while [ -e blitsim-out/maze-1.gif ]; do sleep 0.02; done; kill $!; wait $!; "
        "echo mine >blitsim-out/maze-1+run.blit; $BLITSIM demo maze --frames 1 >log && "
        "cat blitsim-out/maze-1+run.blit");
    assert_string_equal(result.out, "mine\n");
}

/* Each row makes a file at a name that the run would take, and then plays a.blit. */
static void nothing_in_the_output_folder_is_lost(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"filters/channel.txt", "mkdir filters; echo mine >$FILE"},
        {"b.gtkw", "$RUN; echo mine >>$FILE"},
        {"b.fst", "$RUN; touch -r $FILE time; printf x | dd of=$FILE conv=notrunc; "
                  "touch -r time $FILE"},
        {"b.blit", "echo mine >../mine; ln -s ../mine $FILE"},
        {"p.png", "$RUN; printf 'case q\\nincpng 0 out/p.png\\n' >>../a.blit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        command_write_file("a.blit", FAILS "case p\npicture p.png 0 16 1\n");
        const CommandResult result = command_shell(
            "rm -rf $SCRATCH/out; mkdir $SCRATCH/out; cd $SCRATCH/out; FILE=%s; "
            "RUN=\"$BLITSIM run ../a.blit --out .\"; %s; cp $FILE ../before; "
            "sed -i 's/ 16 1/ 16 2/' ../a.blit; $RUN; [ $? = 1 ] && cmp $FILE ../before",
            rows[i][0], rows[i][1]);
        command_assert_status(result, 0);
    }
}

static void a_search_for_outputs_finds_only_outputs(void **state)
{
    (void)state;
    command_write_file("a.blit", FAILS);
    command_assert_status(command_blitsim("run $SCRATCH/a.blit"), 1);
    assert_string_equal(command_shell("cd $SCRATCH/out; find . -name '*.blit'").out, "./b.blit\n");
}

/* The runs fail a case of one name, each with its own word. A pipe holds them back until all have
 * begun. */
static void runs_at_once_keep_their_own_files(void **state)
{
    (void)state;
    const CommandResult result = command_shell(
        "cd $SCRATCH; for n in 1 2 3 4; do mkfifo in$n; $BLITSIM run in$n >log$n & done; "
        "exec 3>in1 4>in2 5>in3 6>in4; for n in 1 2 3 4; do "
        "printf 'case b\\nexpect mem 0 %%s\\n' $n >&$((n + 2)); done; "
        "exec 3>&- 4>&- 5>&- 6>&-; wait; for n in 1 2 3 4; do "
        "grep -q \"mem.*$n$\" $(sed -n 's/.*replay:.* //p' log$n) </dev/null || exit; done");
    command_assert_status(result, 0);
}

static void a_closed_standard_output_is_an_error_in_the_report_too(void **state)
{
    (void)state;
    command_assert_status(command_blitsim("run sim/examples/copy.blit --junit $SCRATCH/j.xml >&-"),
                          2);
    assert_string_equal(count_in_junit("error"), "1");
}

static void a_run_that_cannot_start_leaves_no_green_report(void **state)
{
    (void)state;
    static const char *const slips[] = {"--dut nowhere", "--level fast", "--known nowhere",
                                        "nowhere.blit", "--out /dev/null/out"};
    static const char run[] = "$BLITSIM run sim/examples/copy.blit";
    static const char reports[] = "--junit $SCRATCH/j.xml --summary $SCRATCH/s.md";
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        command_assert_status(command_shell("%s %s", run, reports), 0);
        assert_string_equal(count_in_junit("error"), "0");
        command_assert_status(command_shell("%s %s %s", run, slips[i], reports), 2);
        assert_string_equal(count_in_junit("error"), "1");
        command_assert_lacks(command_shell("cat $SCRATCH/s.md").out, "passed");
    }
}

static void every_way_to_end_leaves_a_whole_report_with_an_error(void **state)
{
    (void)state;
    static const char *const signals[] = {"INT", "TERM", "HUP", "QUIT", "KILL"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        const CommandResult result = command_shell(
            "cd $SCRATCH; rm -f j.xml log; env --default-signal $BLITSIM fuzz -v --seconds 600 "
            "--junit j.xml --summary s.md --write-baseline base >log & "
            "until [ -s log ]; do sleep 0.02; done; kill -%s $!; wait $!; status=$?; "
            "tail -n 3 log; exit $status",
            signals[i]);
        if (i + 1 < G_N_ELEMENTS(signals)) {
            command_assert_status(result, 1);
            command_assert_contains(result.out, "Interrupted");
            command_assert_contains(result.last_line, " passed, 0 failed");
        }
        assert_string_equal(count_in_junit("error"), "1");
        assert_false(command_file_exists("base"));
        command_assert_lacks(command_shell("head -n 1 $SCRATCH/s.md").out, "passed");
    }
    command_shell(
        "cd $SCRATCH; rm j.xml; $BLITSIM fuzz -v --seconds 600 --junit j.xml | head -n 1");
    assert_string_equal(count_in_junit("error"), "1");
    assert_string_not_equal(count_in_junit("testcase"), "1");
}

static void junit_names_are_unique_and_hold_no_install_path(void **state)
{
    (void)state;
    command_write_file("a.blit", "case a\nidle 1\ncase a (2)\nidle 1\ncase a\nidle 1\n");
    command_assert_status(
        command_blitsim("run $SCRATCH/a.blit $SCRATCH/a.blit --junit $SCRATCH/j.xml"), 0);
    assert_string_equal(
        command_shell("grep -o ' name=\"a[^\"]*' $SCRATCH/j.xml | sort -u | wc -l").last_line, "6");
    command_assert_status(command_blitsim("run --conformance --shard 1/999 --junit $SCRATCH/j.xml"),
                          0);
    const char *xml = command_shell("cat $SCRATCH/j.xml").out;
    command_assert_contains(xml, "classname=\"conformance/blit-bzero.blit\"");
    command_assert_lacks(xml, "classname=\"/");
}

/* A limit on the size of files stands in for a full disk, which only root could arrange. */
static void a_full_disk_is_an_error_with_its_cause(void **state)
{
    (void)state;
    static const char *const runs[] = {"run --waves sim/examples/cookie-cut.blit",
                                       "fuzz --cases 500 --junit $SCRATCH/j.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        /* The limit kills the writer of waves with a bus error, which ASan must not report. */
        const CommandResult result = command_shell(
            "ulimit -f 4; ASAN_OPTIONS=handle_sigbus=0 $BLITSIM %s --out $SCRATCH/out", runs[i]);
        command_assert_status(result, 2);
        command_assert_contains(result.err, "File too large");
        command_assert_lacks(result.out, "crashed");
    }
    assert_string_equal(count_in_junit("error"), "1");
}

static void a_truncated_device_is_an_error(void **state)
{
    (void)state;
    command_shell("head -c 20000 " DEVICE " >$SCRATCH/cut.so");
    const CommandResult result = command_blitsim("fuzz --cases 1 --dut $SCRATCH/cut.so");
    command_assert_status(result, 2);
    command_assert_contains(result.err, "cut.so");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(a_report_replaces_no_file_of_the_users),
        COMMAND_TEST(a_text_that_begins_like_a_report_is_kept),
        COMMAND_TEST(a_report_follows_the_text_on_a_redirected_output),
        COMMAND_TEST(a_failure_takes_another_name_than_the_users_file),
        COMMAND_TEST(a_device_of_any_size_is_replaced),
        COMMAND_TEST(an_edit_after_an_interrupt_is_kept),
        COMMAND_TEST(nothing_in_the_output_folder_is_lost),
        COMMAND_TEST(a_search_for_outputs_finds_only_outputs),
        COMMAND_TEST(runs_at_once_keep_their_own_files),
        COMMAND_TEST(a_closed_standard_output_is_an_error_in_the_report_too),
        COMMAND_TEST(a_run_that_cannot_start_leaves_no_green_report),
        COMMAND_TEST(every_way_to_end_leaves_a_whole_report_with_an_error),
        COMMAND_TEST(junit_names_are_unique_and_hold_no_install_path),
        COMMAND_TEST(a_full_disk_is_an_error_with_its_cause),
        COMMAND_TEST(a_truncated_device_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
