/* Counting lines changes no verdict, and the counts do not depend on the workers. */
#include "support/cmocka.h"
#include "support/command.h"

/* It spoils every word once BLTADAT has been 12345, and no reset ends that. */
static const char core[] = "`include \"faults.vh\"\n"
                           "module core (`BLITTER_PORTS);\n"
                           "  logic spoilt_q = 0;\n"
                           "  wire [15:0] word;\n"
                           "  blt_core ours (.*, .mem_wdata(word));\n"
                           "  assign mem_wdata = word ^ spoilt_q;\n"
                           "  always @(posedge clk)\n"
                           "    if (`WRITES(BLTADAT) && reg_wdata == 12345)\n"
                           "      spoilt_q <= 1;\n" /* line 9 */
                           "endmodule\n";

#define SPOILS "case spoils\nwrite BLTADAT 12345\n"
#define BLITS  "case blits\nwrite BLTCON0 $0100\nwrite BLTSIZE $41\nwait\n"

static void each_case_gets_a_new_chip_and_all_are_counted(void **state)
{
    (void)state;
    command_write_file("core.sv", core);
    command_write_file("a.blit", SPOILS BLITS SPOILS);
    command_assert_status(command_shell("CXXFLAGS=-O0 $BLITSIM build --blitter core --coverage "
                                        "-I tests/faults -o $SCRATCH/core.so $SCRATCH/core.sv"),
                          0);
    for (int jobs = 1; jobs <= 3; jobs += 2) {
        command_assert_status(command_blitsim("run --dut $SCRATCH/core.so $SCRATCH/a.blit "
                                              "--jobs %1$d --lcov $SCRATCH/%1$d.info",
                                              jobs),
                              0);
    }
    command_assert_status(command_shell("cd $SCRATCH && cmp 1.info 3.info"), 0);
    command_assert_contains(command_shell("cat $SCRATCH/1.info").out, "\nDA:9,");
    command_assert_lacks(command_shell("cat $SCRATCH/1.info").out, "\nDA:9,0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(each_case_gets_a_new_chip_and_all_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
