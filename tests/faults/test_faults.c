/* Each fault of faulty_blitter and faulty_collision is found, named and shrunk. */
#include <stdlib.h>

#include "util/memory.h"
#include "support/cmocka.h"
#include "support/command.h"

#define DUT " --dut \"$BLITSIM_BUILD/devices/faulty.so\""

enum {
    BLITTER_STATEMENTS = 15,
    COLLISION_STATEMENTS = 30,
};

typedef struct {
    const char *name;
    const char *message;
    const char *group;
    const char *level; /* the lowest that sees it */
    unsigned cases;    /* within which fuzz must find it */
    unsigned most_statements;
} Fault;

static const Fault faults[] = {
    {"wrong_word", "(mem_wdata): RTL $", "wrong word", "results", 30, BLITTER_STATEMENTS},
    {"wrong_address", "address of B (mem_addr): RTL $", "wrong address", "results", 100,
     BLITTER_STATEMENTS},
    {"late_access", "access (mem_req): RTL none, model ", "an access in the wrong cycle", "cycles",
     30, BLITTER_STATEMENTS},
    {"wrong_bzero", "BZERO: RTL 1, model 0", "wrong BZERO", "results", 30, BLITTER_STATEMENTS},
    {"rare_bzero", "BZERO: RTL ", "wrong BZERO", "results", 300, BLITTER_STATEMENTS},
    {"early_bzero", "BZERO: RTL 1, model 0", "wrong BZERO", "results", 300, BLITTER_STATEMENTS},
    {"fading_bzero", "BZERO: RTL 1, model 0", "wrong BZERO", "cycles", 1000, BLITTER_STATEMENTS},
    {"screen_sized", "(mem_wdata): RTL $", "wrong word", "results", 4000, BLITTER_STATEMENTS},
    {"hang", "never finishes", "a blit that never finishes", "results", 30, BLITTER_STATEMENTS},
    {"wrong_clxdat", "CLXDAT after line ", "wrong CLXDAT", "results", 10, COLLISION_STATEMENTS},
    {"rare_clxdat", "CLXDAT ", "wrong CLXDAT", "results", 300, COLLISION_STATEMENTS},
    {"lost_hit", "CLXDAT as polled in line ", "wrong CLXDAT", "results", 100, COLLISION_STATEMENTS},
    {"ignores_window", "CLXDAT ", "wrong CLXDAT", "results", 2, COLLISION_STATEMENTS},
};

static void choose_fault(const char *name)
{
    assert_int_equal(setenv("FAULT", name, 1), 0);
}

static CommandResult fuzz(unsigned cases, bool collisions)
{
    return command_blitsim("fuzz --seed 1 --cases %u --features %s" DUT, cases,
                           collisions ? "collisions" : "area,fill,line,ecs,bzero,contention");
}

static void assert_shrunk_files_show(const Fault *fault)
{
    const CommandResult longest =
        command_shell("for file in \"$SCRATCH\"/out/*.blit; do grep -cvE '^(;|$)' \"$file\"; done |"
                      " sort -n | tail -n 1");
    assert_in_range(strtoul(longest.out, NULL, 10), 1, fault->most_statements);

    CommandResult replay =
        command_shell("\"$BLITSIM\" run \"$SCRATCH\"/out/*.blit" DUT " --out \"$SCRATCH/replay\"");
    command_assert_status(replay, 1);
    command_assert_contains(replay.out, "\n0 passed, ");

    choose_fault("none");
    replay = command_blitsim("run \"$SCRATCH\"/out/*.blit" DUT);
    command_assert_status(replay, 0);
}

static void test_fault(void **state)
{
    const Fault *fault = *state;
    choose_fault(fault->name);
    const CommandResult result = fuzz(fault->cases, fault->most_statements == COLLISION_STATEMENTS);
    command_assert_status(result, 1);
    command_assert_contains(result.out, fault->message);
    command_assert_contains(result.out, fault->group);
    Text level = {0};
    text_printf(&level, "from level %s up", fault->level);
    command_assert_contains(result.out, text_string(&level));
    text_free(&level);
    assert_shrunk_files_show(fault);
}

static void test_the_wrappers_pass_without_a_fault(void **state)
{
    (void)state;
    choose_fault("none");
    assert_string_equal(fuzz(1000, false).last_line, "1000 passed, 0 failed");
    assert_string_equal(fuzz(100, true).last_line, "100 passed, 0 failed");
}

static void test_a_collision_unit_may_have_latency(void **state)
{
    (void)state;
    choose_fault("late_pixels");
    assert_string_equal(fuzz(100, true).last_line, "100 passed, 0 failed");
}

static void test_a_late_access_passes_the_level_order(void **state)
{
    (void)state;
    choose_fault("late_access");
    command_assert_status(
        command_blitsim("run tests/conformance/blit-channels.blit" DUT " --level order"), 0);
    command_assert_status(
        command_blitsim("run tests/conformance/blit-channels.blit" DUT " --fail-fast"), 1);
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
    assert_demo_fails("maze --sprite", "wrong_clxdat", "CLXDAT after line");
    assert_demo_fails("shooter", "wrong_clxdat", "CLXDAT after line");
}

int main(void)
{
    struct CMUnitTest each_fault[COUNT_OF(faults)];
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        each_fault[i] = (struct CMUnitTest){faults[i].name, test_fault, command_make_scratch,
                                            command_remove_scratch, (void *)&faults[i]};
    }
    const struct CMUnitTest others[] = {
        COMMAND_TEST(test_the_wrappers_pass_without_a_fault),
        COMMAND_TEST(test_a_collision_unit_may_have_latency),
        COMMAND_TEST(test_a_late_access_passes_the_level_order),
        COMMAND_TEST(test_the_demos_fail_with_a_fault),
    };
    return cmocka_run_group_tests(each_fault, NULL, NULL) +
           cmocka_run_group_tests(others, NULL, NULL);
}
