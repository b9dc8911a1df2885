/* `blitsim prove`, on the devices of changed.sv. `make mutants` tries it on many more faults. */
#include "support/cmocka.h"
#include "support/command.h"

#define HARMLESS " $BLITSIM_BUILD/prove/harmless.so"
#define FAULTY   " $BLITSIM_BUILD/prove/faulty.so"
#define REPORTS  " --junit $SCRATCH/j.xml --summary $SCRATCH/s.md"

static void assert_verdict(CommandResult result, const char *verdict)
{
    command_assert_status(result, g_str_equal(verdict, "proved:") ? 0 : 1);
    assert_true(g_str_has_prefix(result.last_line, verdict));
}

static void harmless_changes_are_proved_across_clocks_and_lags(void **state)
{
    (void)state;
    const CommandResult result = command_blitsim("prove --dut" HARMLESS REPORTS);
    assert_verdict(result, "proved:");
    command_assert_contains(result.last_line, "the blitter equals");
    command_assert_contains(result.last_line, "the comparer equals");
    command_assert_contains(command_shell("xmllint $SCRATCH/j.xml").out,
                            "tests=\"2\" failures=\"0\" errors=\"0\"");
}

static void rare_faults_are_found_and_replayed(void **state)
{
    (void)state;
    const CommandResult result = command_blitsim("prove --dut" FAULTY " --ref" HARMLESS REPORTS);
    assert_verdict(result, "differs:");
    command_assert_contains(result.out, "the golden model agrees with the reference");
    command_assert_contains(result.last_line, "the blitter differs");
    command_assert_contains(result.last_line, "the comparer differs");
    assert_true(command_file_exists("out/prove.gtkw"));
    assert_true(command_file_exists("out/prove-comparer.gtkw"));
    command_assert_contains(command_shell("xmllint $SCRATCH/j.xml").out, "failures=\"2\"");
    command_assert_contains(command_shell("cat $SCRATCH/s.md").out, "out/prove.blit");

    const char *scenario = command_shell("cat $SCRATCH/out/prove.blit").out;
    command_assert_contains(scenario, "7e42");
    command_assert_contains(scenario, "9c35");
    command_assert_status(
        command_blitsim("run --fail-fast $SCRATCH/out/prove.blit --dut" FAULTY " --ref" HARMLESS),
        1);
}

/* Puts a script in the place of ABC. */
#define WITH_SOLVER(script)                                                                        \
    "mkdir -p $SCRATCH/bin && printf '#!/bin/sh\\n" script "\\n' >$SCRATCH/bin/yosys-abc && "      \
    "chmod +x $SCRATCH/bin/yosys-abc && PATH=$SCRATCH/bin:$PATH && "
#define PROVE "$BLITSIM prove --out $SCRATCH/out --dut" FAULTY " --ref" HARMLESS REPORTS

static void a_solver_without_an_answer_gives_no_pass(void **state)
{
    (void)state;
    const CommandResult result = command_shell(
        WITH_SOLVER("echo i/o =; echo \"  6 + :\"; echo Property UNDECIDED") PROVE " --seconds 1");
    assert_verdict(result, "open:");
    command_assert_contains(result.last_line, "first 7 bus cycles");
    command_assert_contains(command_shell("cat $SCRATCH/j.xml").out, "failures=\"2\"");
    command_assert_status(command_shell(WITH_SOLVER("exit 1") PROVE), 2);
}

static void a_signal_leaves_no_solver_and_no_pass(void **state)
{
    (void)state;
    static const char *const signals[] = {"TERM", "KILL"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        const CommandResult result =
            command_shell(WITH_SOLVER("echo $$ >>$SCRATCH/solvers; exec sleep 300") //
                          "rm -f $SCRATCH/solvers; TMPDIR=$SCRATCH " PROVE " & "
                          "until test -s $SCRATCH/solvers || ! kill -0 $!; do sleep 0.05; done; "
                          "kill -%s $!; wait $! && exit 1; "
                          "for solver in $(cat $SCRATCH/solvers); do "
                          "  timeout 60 sh -c \"while grep -q '^State:.[^Z]' /proc/$solver/status; "
                          "    do sleep 0.05; done\" || exit 1; "
                          "done; grep -q 'errors=\"1\"' $SCRATCH/j.xml",
                          signals[i]);
        command_assert_status(result, 0);
    }
}

static void what_is_missing_is_named(void **state)
{
    (void)state;
    CommandResult result = command_blitsim("prove --dut $BLITSIM_BUILD/devices/unusual.so");
    command_assert_status(result, 2);
    command_assert_contains(result.err, "build --formal");
    result = command_shell("PATH=$SCRATCH " PROVE);
    command_assert_status(result, 2);
    command_assert_contains(result.err, "yosys and berkeley-abc");
}

static void what_a_circuit_cannot_hold_gets_its_line(void **state)
{
    (void)state;
    static const char *const constructs[] = {
        "reg late; always @(negedge clk) late <= pix_en;",
        "reg late; always @* if (dual_pf) late = pix_en;",
        "reg late; always @(posedge dual_pf) late <= pix_en;",
        "string text; wire late = pix_en;",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(constructs); i++) {
        g_autofree char *source = g_strconcat(
            "module odd (input clk, rst, pix_en, in_window, dual_pf, reg_we, clx_read,\n"
            "  input [5:0] planes, input [7:0] sprites, input [8:1] reg_addr,\n"
            "  input [15:0] reg_wdata, output [15:0] clxdat);\n",
            constructs[i], "\nassign clxdat = {16{late}};\nendmodule\n", NULL);
        command_write_file("my odd.sv", source);
        const CommandResult result = command_shell(
            "$BLITSIM build --formal --collision odd -o $SCRATCH/odd.so \"$SCRATCH/my odd.sv\"");
        command_assert_status(result, 2);
        command_assert_contains(result.err, "my odd.sv:4");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(harmless_changes_are_proved_across_clocks_and_lags),
        COMMAND_TEST(rare_faults_are_found_and_replayed),
        COMMAND_TEST(a_solver_without_an_answer_gives_no_pass),
        COMMAND_TEST(a_signal_leaves_no_solver_and_no_pass),
        COMMAND_TEST(what_is_missing_is_named),
        COMMAND_TEST(what_a_circuit_cannot_hold_gets_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
