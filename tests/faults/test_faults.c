/* Each fault of faulty_blitter and faulty_collision is found by `fuzz` with its default options, at
 * each level that can see it, and is named and shrunk. */
#include <stdlib.h>

#include "support/cmocka.h"
#include "support/command.h"

#define DUT    " --dut \"$BLITSIM_BUILD/devices/faulty.so\""
#define BLITS  " --features area,fill,line,ecs,bzero,contention"
#define SCENES " --features collisions"

typedef struct {
    const char *name;
    const char *message; /* a part of it */
    const char *level;   /* the lowest that sees it; NULL if it takes too long to try twice */
} Fault;

static const Fault faults[] = {
    {"wrong_word", "(mem_wdata): RTL $", "results"},
    {"wrong_address", "address of B (mem_addr): RTL $", "results"},
    {"screen_sized", "(mem_wdata): RTL $", NULL},
    {"wrong_bzero", "BZERO", "results"},
    {"rare_bzero", "BZERO", "results"},
    {"early_bzero", "BZERO during the blit: RTL 1, model 0", "cycles"},
    {"fading_bzero", "BZERO", "results"},
    {"hang", "never finishes", "results"},
    {"hang_after_write", "never finishes", "results"},
    {"hang_on_restart", "RTL", "results"},
    {"masks_last_d", "(mem_wdata): RTL $", "results"},
    {"late_access", "RTL", "cycles"},
    {"hasty_slots", "RTL", "cycles"},
    {"ignores_dma", "an access while dma_on is low", "results"},
    {"busy_needs_dma", "BBUSY", "results"},
    {"busy_needs_slot", "BBUSY", "results"},
    {"busy_lingers", "BBUSY", "results"},
    {"deaf_after_blit", "RTL", "results"},
    {"long_stall", "RTL", NULL},
    {"long_pause", "RTL", NULL},
    {"long_idle", "RTL", NULL},
    {"many_blits", "(mem_wdata): RTL $", NULL},
    {"huge_blit", "(mem_wdata): RTL $", NULL},
    {"deaf_after_reset", "RTL", "results"},
    {"second_reset", "BBUSY is up without a size write", "results"},
    {"wrong_clxdat", "CLXDAT ", "results"},
    {"rare_clxdat", "CLXDAT ", "results"},
    {"ignores_window", "CLXDAT ", "results"},
    {"lost_hit", "CLXDAT as polled in line ", "results"},
    {"long_read", "CLXDAT as polled in line ", "results"},
    {"clxcon_clears", "CLXDAT ", "results"},
    {"ignores_clxcon2", "CLXDAT ", "results"},
    {"keeps_clxcon2", "CLXDAT ", NULL},
};

static void choose_fault(const char *name)
{
    assert_int_equal(setenv("FAULT", name, 1), 0);
}

static void assert_fails(CommandResult result, const char *message)
{
    command_assert_status(result, 1);
    command_assert_contains(result.out, message);
}

static void test_fault(void **state)
{
    const Fault *fault = *state;
    choose_fault(fault->name);
    assert_fails(command_blitsim("fuzz --fail-fast --jobs 1" DUT), fault->message);
    if (fault->level != NULL) {
        assert_fails(command_blitsim("fuzz --fail-fast --jobs 1 --level %s" DUT, fault->level),
                     ", 1 failed");
    }
}

static void test_the_wrappers_pass_without_a_fault(void **state)
{
    (void)state;
    choose_fault("none");
    assert_string_equal(command_blitsim("fuzz --cases 1000" DUT).last_line,
                        "1000 passed, 0 failed");
}

static void test_a_latency_of_clxdat_hides_no_fault(void **state)
{
    (void)state;
    static const char *const latencies[] = {"LATE_PIXELS", "LATE_CLXDAT"};
    static const char *const names[] = {"long_read", "lost_hit"};

    /* Pixels on their way meet the copper's new CLXCON. */
    command_write_file(
        "late.blit",
        "case the next poll is before any other pixel\nwrite.l DIWSTRT $b4800080\n"
        "write DDFSTRT $50\nwrite BPLCON0 $4000\nwrite BPL4PT $00c598\npoke $c5a2 -1\n"
        "write CLXCON $0200\npoke $2d468 $b483 $fff0 $0098\nwrite COP1LC $02d468\n"
        "write DMACON $8180\nframe poll 1\n"
        "case a poll in the cycle of the write\nwrite.l DIWSTRT $ce020080\n"
        "write.l DDFSTRT $006400c8\nwrite BPLCON0 $6000\npoke $28 $06a0\nwrite CLXCON $0082\n"
        "poke 0 $cf67 $fffe $0178 0 $cf69 0 $0110 0 $010e 0 $cf1d 0 $0098 $f6f2\n"
        "write DMACON $8180\nframe poll 1\n");
    for (size_t i = 0; i < G_N_ELEMENTS(latencies); i++) {
        assert_int_equal(setenv(latencies[i], "1", 1), 0);
        choose_fault("none");
        assert_string_equal(command_blitsim("fuzz --cases 100" SCENES DUT).last_line,
                            "100 passed, 0 failed");
        command_assert_status(command_blitsim("run \"$SCRATCH/late.blit\"" DUT), 0);
        for (size_t j = 0; j < G_N_ELEMENTS(names); j++) {
            choose_fault(names[j]);
            assert_fails(command_blitsim("fuzz --fail-fast --jobs 1" SCENES DUT), "CLXDAT as ");
        }
        assert_int_equal(unsetenv(latencies[i]), 0);
    }
}

static void test_faults_of_timing_pass_the_level_order(void **state)
{
    (void)state;
    static const char *const names[] = {"late_access", "hasty_slots"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        choose_fault(names[i]);
        command_assert_status(command_blitsim("fuzz --cases 300 --level order" BLITS DUT), 0);
    }
}

static void test_an_accepted_offset_hides_no_fault(void **state)
{
    (void)state;
    static const char *const options[] = {"", "--unsettled"};
    assert_int_equal(setenv("LATE_BUSY", "1", 1), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        choose_fault("none");
        CommandResult result =
            command_blitsim("fuzz --cases 300 --accept-offsets %s" DUT, options[i]);
        command_assert_status(result, 0);
        command_assert_contains(result.out, "the fall of BBUSY is 1 cycle late");
        choose_fault("hasty_slots");
        assert_fails(command_blitsim("fuzz --fail-fast --accept-offsets %s" DUT, options[i]),
                     ", 1 failed");
    }
    choose_fault("none");
    assert_fails(command_blitsim("fuzz --cases 1" DUT), "constant-offset");
    assert_int_equal(unsetenv("LATE_BUSY"), 0);
}

/* The shrunk files are short, fail with the fault, and each passes without it. */
static void assert_shrinks(const char *fault, const char *options, const char *group,
                           unsigned long most_lines)
{
    choose_fault(fault);
    command_shell("rm -rf \"$SCRATCH/out\"");
    assert_fails(command_blitsim("fuzz %s" DUT, options), group);
    const CommandResult longest =
        command_shell("for file in \"$SCRATCH\"/out/*.blit; do grep -cvE '^(;|$)' \"$file\"; done |"
                      " sort -n | tail -n 1");
    const unsigned long lines = strtoul(longest.out, NULL, 10);
    if (lines == 0 || lines > most_lines) {
        fail_msg("%s shrinks to %lu lines", fault, lines);
    }
    const char *replay = "run \"$SCRATCH\"/out/*.blit --out \"$SCRATCH/replay\"" DUT;
    assert_fails(command_shell("\"$BLITSIM\" %s", replay), "\n0 passed, ");
    choose_fault("none");
    command_assert_status(command_shell("for file in \"$SCRATCH\"/out/*.blit; do \"$BLITSIM\" run "
                                        "\"$file\" --out \"$SCRATCH/replay\"" DUT " || exit; done"),
                          0);
}

static void test_failures_are_grouped_and_shrunk(void **state)
{
    (void)state;
    assert_shrinks("wrong_word", "--cases 30" BLITS, "wrong word of D, from level results up", 15);
    assert_shrinks("late_access", "--cases 10" BLITS, "late, from level cycles up", 15);
    assert_shrinks("hang", "--cases 10" BLITS, "never finishes, from level results up", 15);
    assert_shrinks("wrong_clxdat", "--cases 4" SCENES, "CLXDAT lacks a hit", 30);
    assert_shrinks("ignores_window", "--cases 4" SCENES, "CLXDAT ", 30);
}

static void test_shrinking_does_not_depend_on_jobs(void **state)
{
    (void)state;
    choose_fault("wrong_word");
    for (int jobs = 1; jobs <= 3; jobs += 2) {
        command_shell("\"$BLITSIM\" fuzz --cases 60 --jobs %d --out \"$SCRATCH/%d\"" BLITS DUT,
                      jobs, jobs);
    }
    command_assert_status(
        command_shell("cd \"$SCRATCH\" && cat 1/*.blit >one && cat 3/*.blit | cmp - one"), 0);
}

/* Each relies on an unsettled rule, or on timing, and has a line that no blitter could meet. */
static void test_a_waiver_excuses_no_wrong_expect(void **state)
{
    (void)state;
    command_write_file("wrong.blit",
                       "case after-doff\nchipset ecs\nwrite.l BLTCON0 $01ff0080\n"
                       "write BLTSIZE 65\nwait\nwrite BLTCON1 0\nwrite BLTDPT $2000\n"
                       "write BLTSIZE 65\nwait\nexpect mem $2000 $1234\n"
                       "case written-to\nwrite BLTCON0 $01ff\nwrite BLTSIZE 260\n"
                       "write BLTAMOD 0\nwait\nexpect mem 0 $1234\n"
                       "case clxdat\nwrite.l BLTCON0 $03ca0001\nwrite BLTSIZE 67\nwait\n"
                       "expect CLXDAT $ffff\n"
                       "case too-soon\nwrite BLTSIZE 260\nexpect BBUSY 0\n"
                       "case timing\nwrite BLTSIZE 260\nwait\nexpect timing 99 99\n");
    choose_fault("none");
    static const char *const levels[] = {"results", "order", "cycles"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        assert_string_equal(
            command_blitsim("run \"$SCRATCH/wrong.blit\" --level %s" DUT, levels[i]).last_line,
            "0 passed, 5 failed");
    }
}

static void assert_demo_fails(const char *game, const char *fault, const char *message)
{
    choose_fault(fault);
    const CommandResult result =
        command_blitsim("demo %s --frames 200 --no-pictures --fail-fast" DUT, game);
    command_assert_status(result, 1);
    command_assert_contains(result.out, message);
}

static void test_the_demos_fail_with_a_fault(void **state)
{
    (void)state;
    assert_demo_fails("maze", "wrong_bzero", "BZERO: RTL 1, model 0");
    assert_demo_fails("shooter", "wrong_bzero", "BZERO: RTL 1, model 0");
    assert_demo_fails("maze --sprite", "wrong_clxdat", "CLXDAT ");
    assert_demo_fails("shooter", "wrong_clxdat", "CLXDAT ");
}

int main(void)
{
    struct CMUnitTest each_fault[G_N_ELEMENTS(faults)];
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        each_fault[i] = (struct CMUnitTest){faults[i].name, test_fault, command_make_scratch,
                                            command_remove_scratch, (void *)&faults[i]};
    }
    const struct CMUnitTest others[] = {
        COMMAND_TEST(test_the_wrappers_pass_without_a_fault),
        COMMAND_TEST(test_a_latency_of_clxdat_hides_no_fault),
        COMMAND_TEST(test_faults_of_timing_pass_the_level_order),
        COMMAND_TEST(test_an_accepted_offset_hides_no_fault),
        COMMAND_TEST(test_failures_are_grouped_and_shrunk),
        COMMAND_TEST(test_shrinking_does_not_depend_on_jobs),
        COMMAND_TEST(test_a_waiver_excuses_no_wrong_expect),
        COMMAND_TEST(test_the_demos_fail_with_a_fault),
    };
    return cmocka_run_group_tests(each_fault, NULL, NULL) +
           cmocka_run_group_tests(others, NULL, NULL);
}
