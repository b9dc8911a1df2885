/* `blitsim build`. Few of these get as far as the compiler, which takes seconds. */
#include "support/cmocka.h"
#include "support/command.h"

#define BUILD  "CXXFLAGS=-O0 \"$BLITSIM\" build "
#define IN_TMP "cd \"$SCRATCH\" && "
#define TINY   "sim/examples/cores/tiny_wrapper.v"

static void assert_refused(CommandResult result, const char *message)
{
    command_assert_status(result, 2);
    command_assert_contains(result.err, message);
}

static void test_bad_usage_is_refused(void **state)
{
    (void)state;
    assert_refused(command_shell(BUILD "--blitter x " TINY), "-o OUT");
    assert_refused(command_shell(BUILD "-o"), "a value is missing after -o");
    assert_refused(command_shell(BUILD "--trace"), "--trace (those for Verilator go after `--`)");
    assert_refused(command_shell(BUILD "--clocks-per-slot 0"), "from 1 to 64, not '0'");
    assert_refused(command_shell(BUILD "--clocks-per-slot 2x"), "from 1 to 64, not '2x'");
    assert_refused(command_shell(BUILD "--blitter 'a b'"), "not the name of a module: a b");
    assert_refused(command_shell(IN_TMP BUILD "--blitter x -o x.so gone.v"), "cannot read gone.v");
    assert_refused(command_shell(IN_TMP BUILD "--blitter x -o x.so ."), "Is a directory");
    assert_refused(command_shell(BUILD "-o \"$SCRATCH/x.so\" --blitter tiny " TINY),
                   "there is no module tiny ");
}

static void test_our_core_is_not_built_in_place_of_the_users(void **state)
{
    (void)state;
    static const char *const slips[][2] = {
        {TINY, "with --blitter"},
        {"-y sim/examples/cores", "with --blitter"},
        {"-- " TINY, "with --blitter"},
        {"--blitter blt_core " TINY, "blt_core is blitsim's own module"},
        {"--collision clx_compare -y sim/examples/cores", "clx_compare is blitsim's own module"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        assert_refused(command_shell(BUILD "-o \"$SCRATCH/x.so\" %s", slips[i][0]), slips[i][1]);
        assert_false(command_file_exists("x.so"));
    }
}

static void test_verilator_4_is_refused_at_the_start(void **state)
{
    (void)state;
    command_write_file("old/verilator", "#!/bin/sh\necho 'Verilator 4.038 2020-07-11'\n");
    assert_refused(command_shell(IN_TMP "chmod +x old/* && PATH=$PWD/old:$PATH " BUILD "-o x.so"),
                   "needs Verilator 5, and this is Verilator 4.038");
    const CommandResult made =
        command_shell("PATH=$SCRATCH/old:$PATH MAKEFLAGS= make BUILD=/dev/null");
    assert_refused(made, "needs Verilator 5, and this is Verilator 4.038");
}

static void test_a_full_temporary_folder_is_named(void **state)
{
    (void)state;
    assert_refused(command_shell(IN_TMP "ulimit -f 16 && " BUILD "-o x.so"), "File too large");
}

static void test_a_damaged_device_is_an_error(void **state)
{
    (void)state;
    static const char *const lengths[] = {"0", "10", "5000", "-100"};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        command_shell(IN_TMP "head -c %s \"$BLITSIM_BUILD/devices/unusual.so\" >cut.so",
                      lengths[i]);
        assert_refused(command_blitsim("fuzz --dut \"$SCRATCH/cut.so\""), "cut.so is cut short");
    }
    assert_refused(command_blitsim("fuzz --dut " TINY), "is not a device");
}

static void test_help_and_version(void **state)
{
    (void)state;
    command_assert_contains(command_shell(BUILD "--help").out, "Usage: blitsim build");
    assert_string_equal(command_shell(BUILD "--version").last_line, "blitsim " BLITSIM_VERSION);
}

static void test_a_missing_tool_is_named_with_its_package(void **state)
{
    (void)state;
    assert_refused(command_shell(IN_TMP "PATH=\"$SCRATCH\" " BUILD "-o x.so"),
                   "install the package verilator");
    assert_refused(command_shell(IN_TMP "CXX=no-compiler " BUILD "-o x.so"),
                   "no-compiler. On Debian, install the package g++");
}

static void test_each_wrong_port_is_named(void **state)
{
    (void)state;
    command_write_file("ports.sv",
                       "module ports (input clk, rst, pix_en, dual_pf, reg_we, spare,\n"
                       "  output clx_read, input [4:0] planes, input sprites [8],\n"
                       "  input [7:0] reg_addr, input [0:15] reg_wdata, output [15:0] clxdat);\n"
                       "endmodule\n");
    const CommandResult result = command_shell(IN_TMP BUILD "--collision ports -o x.so ports.sv");
    command_assert_status(result, 2);
    assert_string_equal(
        result.err, "blitsim: the module ports must have exactly the ports of clx_compare, but\n"
                    "  the port planes is 5 bits wide, not 6: declare it as `input [5:0] planes`\n"
                    "  the port sprites is an array: declare it as `input [7:0] sprites`\n"
                    "  the port clx_read is an output: declare it as `input clx_read`\n"
                    "  the port in_window is missing: declare it as `input in_window`\n"
                    "  the port spare is extra: nothing would be connected to it\n");
}

static void test_a_failure_shows_the_error_and_leaves_nothing(void **state)
{
    (void)state;
    command_write_file("a b/broken.v", "module broken;\n"
                                       "  sub one (.pin(1), .pin(2'd7));\n"
                                       "endmodule\n");
    const CommandResult result =
        command_shell(IN_TMP "mkdir tmp && cp \"$BLITSIM_BUILD/devices/unusual.so\" old.so && "
                             "TMPDIR=tmp " BUILD "--blitter broken -o old.so 'a b/broken.v'");
    assert_refused(result, "a b/broken.v:2:");
    command_assert_contains(result.err, "'sub'");
    command_assert_lacks(result.err, "%Warning");
    assert_false(command_file_exists("old.so"));
    command_assert_status(command_shell(IN_TMP "rmdir tmp"), 0);
}

static void test_a_source_is_never_overwritten(void **state)
{
    (void)state;
    command_write_file("core.v", "// precious\n");
    assert_refused(command_shell(IN_TMP BUILD "--blitter core -y . -o core.v"), "core.v");
    assert_string_equal(command_shell(IN_TMP "cat core.v").out, "// precious\n");
}

/* Each way of naming a file or a macro supplies one thing without which the build would fail. */
static void test_awkward_paths_and_untidy_rtl_build_quietly(void **state)
{
    (void)state;
    command_write_file("in c/1.vh", "`define FROM_INCLUDE 1\n");
    command_write_file("li b/helper.v", "module helper; endmodule\n");
    command_write_file("flags #1.f", "+define+FROM_LIST=1\n");
    command_write_file("$HOME's \"#\"/near.vh", "`define FROM_NEAR 1\n");
    command_write_file("$HOME's \"#\"/a $HOME #.v",
                       "`timescale 1ns / 10ps\n"
                       "`include \"1.vh\"\n"
                       "`include \"near.vh\"\n"
                       "`include \"faults.vh\"\n"
                       "module untidy (`BLITTER_PORTS);\n"
                       "  reg [1:0] mixed;\n"
                       "  always @(posedge clk) mixed[0] <= #1 `FROM_INCLUDE + `FROM_NEAR;\n"
                       "  always @* mixed[1] = `FROM_LIST + `FROM_OPTION + `FROM_FLAG;\n"
                       "  assign implicit = mixed;\n"
                       "  helper helper ();\n"
                       "  blt_core core (.*);\n"
                       "endmodule\n");
    CommandResult result = command_shell(
        "faults=$PWD/tests/faults && " IN_TMP "odd='$HOME'\\''s \"#\"' && TMPDIR=$odd " BUILD
        "--blitter untidy --clocks-per-slot 8 -o \"$odd/new/o ut.so\" \"$odd\"/*.v -I 'in c' "
        "-I\"$faults\" -y 'li b' -f 'flags #1.f' -D FROM_OPTION=1 -- -DFROM_FLAG=1");
    command_assert_status(result, 0);
    assert_string_equal(result.err, "");

    result = command_blitsim("fuzz --cases 100 --unsettled --dut \"$SCRATCH\"/*/new/*.so");
    assert_string_equal(result.last_line, "100 passed, 0 failed");
}

static void test_a_keyword_as_a_name_gets_a_hint_that_works(void **state)
{
    (void)state;
    static const char hint[] = "-- +1364-2005ext+v";
    command_write_file("slip.v", "module slip; wire; endmodule\n");
    command_assert_lacks(command_shell(IN_TMP BUILD "--blitter slip -o x.so slip.v").err, hint);

    command_shell("sed 's/endmodule/wire bit; &/' " TINY " >\"$SCRATCH/old.v\"");
    const char *const build = BUILD "--blitter tiny_wrapper --collision tiny_collision "
                                    "-y sim/examples/cores -o \"$SCRATCH/x.so\" "
                                    "\"$SCRATCH/old.v\" sim/examples/cores/tiny_collision.vhd";
    assert_refused(command_shell("%s", build), hint);
    command_assert_status(command_shell("%s %s", build, hint), 0);
}

static void test_a_users_copy_of_our_module_wins(void **state)
{
    (void)state;
    const CommandResult result = command_shell(
        "sed \"s/.planes({2'b00, planes})/.planes(8'd0)/\" rtl/collision/clx_compare.v "
        ">\"$SCRATCH/copy.v\" && " IN_TMP BUILD "--clocks-per-slot 4 -o copy.so copy.v");
    command_assert_status(result, 0);

    const CommandResult run = command_blitsim("fuzz --fail-fast --dut \"$SCRATCH/copy.so\"");
    command_assert_status(run, 1);
    command_assert_contains(run.out, "CLXDAT");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bad_usage_is_refused),
        cmocka_unit_test(test_our_core_is_not_built_in_place_of_the_users),
        cmocka_unit_test(test_verilator_4_is_refused_at_the_start),
        cmocka_unit_test(test_a_full_temporary_folder_is_named),
        cmocka_unit_test(test_a_damaged_device_is_an_error),
        cmocka_unit_test(test_help_and_version),
        cmocka_unit_test(test_a_missing_tool_is_named_with_its_package),
        cmocka_unit_test(test_each_wrong_port_is_named),
        cmocka_unit_test(test_a_failure_shows_the_error_and_leaves_nothing),
        cmocka_unit_test(test_a_source_is_never_overwritten),
        cmocka_unit_test(test_awkward_paths_and_untidy_rtl_build_quietly),
        cmocka_unit_test(test_a_keyword_as_a_name_gets_a_hint_that_works),
        cmocka_unit_test(test_a_users_copy_of_our_module_wins),
    };
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
