/* What CI relies on: jobs, shards, JUnit, and refusing bad usage. */
#include "support/cmocka.h"
#include "support/command.h"

#define FUZZ  "$BLITSIM fuzz --seed 5 --cases 601 --out $SCRATCH/out"
#define NAMES "grep -ho ' name=\"fuzz-[^\"]*\"'"

static void any_number_of_jobs_gives_the_same_run(void **state)
{
    (void)state;
    const CommandResult result =
        command_shell("for jobs in 1 5; do " FUZZ " -v --jobs $jobs >$SCRATCH/$jobs || exit; done;"
                      "cmp $SCRATCH/1 $SCRATCH/5 && tail -n 1 $SCRATCH/5");
    command_assert_status(result, 0);
    assert_string_equal(result.last_line, "601 passed, 0 failed");
}

static void shards_add_up_to_the_whole(void **state)
{
    (void)state;
    const CommandResult result = command_shell(
        "cd $SCRATCH && " FUZZ " --junit all.xml --coverage all.cov && "
        "for k in 1 2 3; do " FUZZ
        " --shard $k/3 --junit $k.xml --coverage $k.cov || exit; done && " NAMES
        " all.xml | sort >whole && " NAMES " ?.xml | sort | cmp - whole && "
        "test \"$($BLITSIM coverage all.cov)\" = \"$($BLITSIM coverage ?.cov)\" && wc -l <whole");
    command_assert_status(result, 0);
    assert_string_equal(result.last_line, "601");
}

static void an_empty_shard_passes(void **state)
{
    (void)state;
    const CommandResult result = command_blitsim("run sim/examples/copy.blit --shard 2/2");
    command_assert_status(result, 0);
    assert_string_equal(result.last_line, "0 passed, 0 failed");
}

static void a_shard_is_refused_only_if_the_whole_run_checks_nothing(void **state)
{
    (void)state;
    static const char run[] =
        "run --dut $BLITSIM_BUILD/devices/deviant.so --shard 1/2 $SCRATCH/idle.blit";
    command_write_file("idle.blit", "idle 1\n");
    const CommandResult result = command_blitsim("%s sim/examples/copy.blit", run);
    command_assert_status(result, 0);
    assert_string_equal(result.last_line, "1 passed, 0 failed");
    command_assert_status(command_blitsim("%s $SCRATCH/idle.blit", run), 2);
}

static void a_time_limit_ends_a_run_that_has_played_something(void **state)
{
    (void)state;
    const CommandResult result = command_blitsim("fuzz --seconds 0.000001");
    command_assert_status(result, 0);
    assert_string_not_equal(result.last_line, "0 passed, 0 failed");
}

/* The commands are those of the page and of the workflow, but play one shard of their cases. */
static void the_way_to_a_green_job_leads_to_one(void **state)
{
    (void)state;
    static const char prelude[] = "docs=$PWD/docs; mkdir -p $SCRATCH/core/test; cd $SCRATCH/core; "
                                  "cp $BLITSIM_BUILD/devices/deviant.so core.so; "
                                  "blitsim() { $BLITSIM \"$@\" --shard 2/100 >log; echo $?; }; ";
    static const char record[] = "eval \"$(grep '^   blitsim ' $docs/ci.md)\"";
    static const char gate[] =
        "eval \"$(awk '/run: >/ { on = 1; next } !NF && on { on = 0; print } "
        "on { printf \"%s\", $0 }' $docs/examples/blitter.yml)\"";
    assert_string_equal(command_shell("%sexport FAULTS=shifted_a; %s", prelude, record).out,
                        "1\n1\n");
    assert_string_equal(command_shell("%sexport FAULTS=shifted_a; %s", prelude, gate).out,
                        "0\n0\n");
    assert_string_equal(command_shell("%sexport FAULTS=shifted_a,b_address; %s", prelude, gate).out,
                        "1\n1\n");
}

static void bad_usage_is_named(void **state)
{
    (void)state;
    static const struct {
        const char *arguments, *message;
    } uses[] = {
        {"", "Usage"},
        {"rnu", "unknown command 'rnu'"},
        {"run", "no cases"},
        {"run --seed 1 x", "unknown option --seed"},
        {"run -q x", "unknown option -q"},
        {"run --level fast x", "--level takes"},
        {"run x --dut", "missing after --dut"},
        {"run --dut Makefile x", "not a device"},
        {"run --dut nowhere x", "cannot read the device nowhere"},
        {"fuzz --known nowhere", "cannot read nowhere"},
        {"fuzz --cases 0", "--cases takes"},
        {"fuzz --cases 1e3", "--cases takes"},
        {"fuzz --seed -1", "--seed takes"},
        {"fuzz --seconds nan", "--seconds takes"},
        {"fuzz --jobs 0", "--jobs takes"},
        {"fuzz --shard 0/2", "--shard takes"},
        {"fuzz --shard 3/2", "--shard takes"},
        {"fuzz --shard 1", "--shard takes"},
        {"fuzz --features area,lines", "--features takes"},
        {"fuzz 100", "only options"},
        {"demo", "maze or shooter"},
        {"demo shooter --sprite", "for the maze"},
        {"demo maze --frames 0", "--frames takes"},
        {"coverage", "give the files"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        const CommandResult result = command_shell("$BLITSIM %s", uses[i].arguments);
        command_assert_status(result, 2);
        command_assert_contains(result.err, uses[i].message);
    }
}

static void an_endless_input_is_refused(void **state)
{
    (void)state;
    static const char *const uses[] = {
        "run",
        "fuzz --known",
        "fuzz --baseline",
        "fuzz --dut",
        "fuzz --ref",
        "exec",
        "coverage",
        "export -o x.rom",
        "build --blitter x -o x.so",
        "build --blitter x -o x.so -f",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        const CommandResult result =
            command_shell("cd $SCRATCH; ulimit -t 5; $BLITSIM %s /dev/zero", uses[i]);
        command_assert_status(result, 2);
        command_assert_contains(result.err, "/dev/zero");
    }
}

static void each_command_has_help_and_a_version(void **state)
{
    (void)state;
    static const char *const commands[] = {"", "run", "fuzz", "demo", "build", "bench", "coverage"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const CommandResult result =
            command_shell("$BLITSIM %s --help && $BLITSIM %s --version", commands[i], commands[i]);
        command_assert_status(result, 0);
        command_assert_contains(result.out, "blitsim");
        assert_string_equal(result.last_line, "blitsim " BLITSIM_VERSION);
    }
}

static void bench_ends_with_the_ratio(void **state)
{
    (void)state;
    const CommandResult result =
        command_shell("$BLITSIM bench | tail -n 1 | grep -E 'ratio [0-9]+[.][0-9]+$'");
    command_assert_status(result, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_jobs_gives_the_same_run),
        cmocka_unit_test(shards_add_up_to_the_whole),
        cmocka_unit_test(an_empty_shard_passes),
        cmocka_unit_test(a_shard_is_refused_only_if_the_whole_run_checks_nothing),
        cmocka_unit_test(a_time_limit_ends_a_run_that_has_played_something),
        cmocka_unit_test(the_way_to_a_green_job_leads_to_one),
        cmocka_unit_test(bad_usage_is_named),
        cmocka_unit_test(an_endless_input_is_refused),
        cmocka_unit_test(each_command_has_help_and_a_version),
        cmocka_unit_test(bench_ends_with_the_ratio),
    };
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
