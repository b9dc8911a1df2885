/* VHDL means under blitsim what it means in GHDL's own simulation, or is refused. */
#include "support/cmocka.h"
#include "support/command.h"

#define BUILD  "CXXFLAGS=-O0 \"$BLITSIM\" build "
#define IN_TMP "cd \"$SCRATCH\" && "
#define GHDL   "--std=08 --workdir=\"$SCRATCH\" "

static int build_and_simulate(void **state)
{
    command_make_scratch(state);
    command_assert_status(command_shell(BUILD "--blitter translated_blitter -I tests/faults -o "
                                              "\"$SCRATCH/vhdl.so\" tests/devices/translated.vhd "
                                              "tests/devices/translated_blitter.sv"),
                          0);
    command_assert_status(command_shell("ghdl -c " GHDL "tests/devices/translated*.vhd -r "
                                        "translated_bench --ieee-asserts=disable "
                                        ">\"$SCRATCH/right.hex\""),
                          0);
    return 0;
}

/* `edit` is for sed, to make the results that the device must show. */
static CommandResult run(const char *edit, const char *statement)
{
    return command_shell(
        IN_TMP "sed '%s' right.hex >simulated.hex && "
               "printf '%%s\\n' '%s' 'idle 600' 'write BLTCON0 0' 'write BLTSIZE $41' wait "
               ">a.blit && "
               "\"$BLITSIM\" run -v --dut vhdl.so a.blit",
        edit, statement);
}

static void test_the_translation_does_what_the_simulation_does(void **state)
{
    (void)state;
    command_assert_status(run("", ""), 0);
    command_assert_contains(run("$y/0123456789/1234567890/", "").err, "step 499");
}

static void test_an_assertion_stops_the_case_unless_it_only_warns(void **state)
{
    (void)state;
    const CommandResult failed = run("", "write BLTAFWM 5");
    command_assert_status(failed, 1);
    command_assert_contains(failed.out, "assertion at tests/devices/translated.vhd:78");
    command_assert_status(run("", "write BLTAFWM 6"), 0);
}

static void test_a_missing_readmem_file_is_an_error(void **state)
{
    (void)state;
    const CommandResult result =
        command_shell(IN_TMP "rm -f simulated.hex && \"$BLITSIM\" fuzz --dut vhdl.so");
    command_assert_status(result, 2);
    command_assert_contains(result.err, "simulated.hex");
}

static void test_what_cannot_be_translated_is_refused(void **state)
{
    (void)state;
    static const char *const designs[][2] = {
        {"q <= a when c = '1'; y <= q;", "a b.VHDL:5: the signal q is a latch"},
        {"process (c) begin if rising_edge(c) then y <= a; elsif falling_edge(c) then y <= -a; "
         "end if; end process;",
         "a b.VHDL:6: this GHDL has no Verilog"},
        {"y <= a + (-3) when c = '1' else signed(unsigned(a) + x\"fffffffd\");",
         "-3 and 4294967293"},
        {"y <= nothing;", "a b.VHDL:6:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        g_autofree char *source =
            g_strdup_printf("library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;\n"
                            "entity dut is port (c : std_logic; a : signed(39 downto 0);\n"
                            "                    y : out signed(39 downto 0)); end;\n"
                            "architecture rtl of dut is\n"
                            "\tsignal q : signed(39 downto 0) := (others => '0');\n"
                            "begin %s end;\n",
                            designs[i][0]);
        command_write_file("a b.VHDL", source);
        const CommandResult result = command_shell(IN_TMP BUILD "--blitter dut -o x.so *.VHDL");
        command_assert_status(result, 2);
        command_assert_contains(result.err, designs[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_translation_does_what_the_simulation_does),
        cmocka_unit_test(test_an_assertion_stops_the_case_unless_it_only_warns),
        cmocka_unit_test(test_a_missing_readmem_file_is_an_error),
        cmocka_unit_test(test_what_cannot_be_translated_is_refused),
    };
    return cmocka_run_group_tests(tests, build_and_simulate, command_remove_scratch);
}
