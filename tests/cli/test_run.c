/* `blitsim run`, as a user meets it. */
#include "support/cmocka.h"
#include "support/command.h"

/* `make equiv` plays them all. */
static void the_conformance_cases_are_found_in_every_folder(void **state)
{
    (void)state;
    g_autofree char *expected =
        g_strdup(command_shell("echo $(($(find tests/conformance -name '*.blit' | xargs cat | "
                               "grep -c '^case ') / 16)) passed, 0 failed")
                     .last_line);
    const CommandResult result = command_blitsim("run --conformance --shard 16/16");
    command_assert_status(result, 0);
    assert_string_equal(result.last_line, expected);
}

static void the_examples_pass_and_are_explained(void **state)
{
    (void)state;
    const CommandResult result = command_blitsim("run -v sim/examples/*.blit");
    command_assert_status(result, 0);
    command_assert_contains(result.out, "AB + ~AC");
}

static void one_changed_value_fails_exactly_its_case(void **state)
{
    (void)state;
    static const struct {
        const char *file, *kind, *change;
    } changes[] = {
        {"blit-reports", "BZERO", "s/ 0$/ 1/"},
        {"blit-reports", "mem", "s/\\$[0-9a-f]*$/$dead/"},
        {"blit-chains", "crc", "s/\\$[0-9a-f]*$/$1/"},
        {"blit-reports", "bus", "s/\\$[0-9a-f]*$/$1/"},
        {"blit-reports", "slots", "s/-D/D-/"},
        {"blit-reports", "timing", "s/ 4 / 5 /"},
        {"blit-reports", "timing", "s/$/1/"},
        {"clx-playfields", "CLXDAT", "s/\\$[0-9a-f]*$/$8ace/"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        command_shell("sed '/^case/{x;s/^/x/;/xxxx/Q;x}' tests/conformance/%s.blit | "
                      "sed '0,/^expect %s/{/^expect %s/%s}' >$SCRATCH/changed.blit",
                      changes[i].file, changes[i].kind, changes[i].kind, changes[i].change);
        const CommandResult result = command_blitsim("run $SCRATCH/changed.blit");
        command_assert_status(result, 1);
        command_assert_contains(result.out, changes[i].kind);
        assert_string_equal(result.last_line, "2 passed, 1 failed");
    }
}

static void a_failed_expect_is_saved_whole_and_replays(void **state)
{
    (void)state;
    command_write_file("a.blit", "case wrong\npoke 0 5\nwrite BLTCDAT 1\nexpect mem 0 6\n");
    CommandResult result = command_blitsim("run $SCRATCH/a.blit");
    command_assert_contains(
        result.out, "a.blit:4: case wrong, cycle 4: mem at $000000: RTL $0005, expected $0006");
    assert_true(command_file_exists("out/wrong.fst") && command_file_exists("out/wrong.gtkw"));
    command_assert_contains(command_shell("cat $SCRATCH/out/wrong.blit").out, "BLTCDAT");

    /* Replaying it must not replace it. */
    command_shell("echo '; my note' >>$SCRATCH/out/wrong.blit");
    result = command_blitsim("run $SCRATCH/out/wrong.blit");
    assert_string_equal(result.last_line, "0 passed, 1 failed");
    command_assert_contains(command_shell("cat $SCRATCH/out/wrong.blit").out, "my note");
}

static void bad_input_is_refused_before_anything_runs(void **state)
{
    (void)state;
    static const struct {
        const char *content, *message;
    } files[] = {
        {"poke 0 1\nwirte BLTCON0 1\n", "bad.blit:2: unknown statement"},
        {"write BLTCONO 1\n", "bad.blit:1: unknown register"},
        {"; nothing\n", "bad.blit:1: "},
        {"write DMACON $40\nwrite BLTSIZE 65\nwait\n", "bad.blit:3: "},
    };
    command_write_file("good.blit", "show BZERO\n");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        command_write_file("bad.blit", files[i].content);
        const CommandResult result = command_blitsim("run $SCRATCH/good.blit $SCRATCH/bad.blit");
        command_assert_status(result, 2);
        command_assert_contains(result.err, files[i].message);
        assert_string_equal(result.out, "");
    }
    command_assert_contains(command_blitsim("run missing.blit").err, "missing.blit:1: cannot open");
}

static void show_prints_lines_that_then_hold(void **state)
{
    (void)state;
    CommandResult result =
        command_shell("{ cat sim/examples/copy.blit; printf 'show %%s\\n' BZERO CLXDAT bus slots "
                      "timing 'mem $20000 3' "
                      "'crc $7fff0 40'; } | $BLITSIM run - | grep ^expect | tee $SCRATCH/shown");
    command_assert_contains(result.out, "expect slots A-ADADAD-D\nexpect timing 4 11\n");
    result = command_shell("cat sim/examples/copy.blit $SCRATCH/shown | $BLITSIM run -");
    command_assert_status(result, 0);
    command_assert_contains(result.out, "11 expect lines");
}

static void names_stay_text_and_never_collide(void **state)
{
    (void)state;
    command_write_file("names.blit", "case ../up\npicture ../p.png 0 16 1\nexpect BZERO 1\n"
                                     "case ../UP\npicture ../p 0 16 2\nexpect BZERO 1\n"
                                     "case \"<&'\\x1b[2J\\xff]]>$(touch x)\"\nexpect BZERO 1\n");
    const CommandResult result = command_blitsim("run $SCRATCH/names.blit --junit $SCRATCH/j.xml");
    assert_string_equal(result.last_line, "0 passed, 3 failed");
    command_assert_lacks(result.out, "\x1b");
    assert_string_equal(
        command_shell("ls $SCRATCH/out/*.blit | wc -l; ls $SCRATCH/out/*.png | wc -l; ls $SCRATCH")
            .out,
        "3\n2\nj.xml\nnames.blit\nout\n");
    assert_string_equal(
        command_shell("xmllint --xpath 'count(//testcase/failure)' $SCRATCH/j.xml").last_line, "3");
}

static void output_that_cannot_be_written_is_an_error(void **state)
{
    (void)state;
    command_write_file("p.blit", "case p\npicture p.png 0 16 16\n");
    command_assert_status(command_shell("$BLITSIM run $SCRATCH/p.blit --out /dev/null/out"), 2);
    command_assert_status(command_blitsim("run $SCRATCH/p.blit >/dev/full"), 2);
    command_assert_status(command_blitsim("run $SCRATCH/p.blit --junit /dev/full"), 2);
    static const char *const files[] = {"p.png", "p.fst", "p.gtkw"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        command_shell("rm -r $SCRATCH/out; mkdir -p $SCRATCH/out/%s", files[i]);
        const CommandResult result = command_blitsim("run --waves $SCRATCH/p.blit");
        command_assert_status(result, 2);
        command_assert_contains(result.err, files[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(the_conformance_cases_are_found_in_every_folder),
        COMMAND_TEST(the_examples_pass_and_are_explained),
        COMMAND_TEST(one_changed_value_fails_exactly_its_case),
        COMMAND_TEST(a_failed_expect_is_saved_whole_and_replays),
        COMMAND_TEST(bad_input_is_refused_before_anything_runs),
        COMMAND_TEST(show_prints_lines_that_then_hold),
        COMMAND_TEST(names_stay_text_and_never_collide),
        COMMAND_TEST(output_that_cannot_be_written_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
