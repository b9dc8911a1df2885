/* A whole Denise: the example passes, and each fault of faulty_denise is found, shrunk and placed.
 */
#include <stdlib.h>

#include "device/load.h"
#include "device/strobe.h"
#include "run/parts.h"
#include "support/cmocka.h"
#include "support/command.h"

#define DUT " --jobs 1 --dut \"$BLITSIM_BUILD/devices/denise.so\""

static void choose(const char *fault, const char *strobe_delay)
{
    assert_int_equal(setenv("FAULT", fault, 1), 0);
    assert_int_equal(setenv("STROBE_DELAY", strobe_delay, 1), 0);
}

static void test_the_strobe_is_found_in_any_cycle(void **state)
{
    (void)state;
    static const char *const delays[][2] = {{"0", "cycle 226,"}, {"5", "cycle 221,"}};
    for (size_t i = 0; i < G_N_ELEMENTS(delays); i++) {
        choose("none", delays[i][0]);
        const CommandResult result =
            command_shell("%s \"$BLITSIM\" fuzz --cases 40 --seed %zu --out \"$SCRATCH\"" DUT,
                          i == 0 ? "ONE_ACCESS=1" : "", i + 1);
        command_assert_contains(result.out, delays[i][1]);
        command_assert_lacks(result.out, "wiring:");
        assert_string_equal(result.last_line, "40 passed, 0 failed");
    }
}

static void test_reads_too_close_for_an_answer_are_counted_as_not_compared(void **state)
{
    (void)state;
    choose("none", "0");
    command_write_file("near.blit", "write DIWSTRT $0180\nwrite DDFSTOP $40\nwrite BPLCON0 $4000\n"
                                    "write DMACON $8100\nbeam 218 69\nexpect CLXDAT $8001\n"
                                    "expect CLXDAT $8001\nframe\nexpect CLXDAT $8001\n");
    const CommandResult result = command_blitsim("run \"$SCRATCH/near.blit\"" DUT);
    command_assert_status(result, 0);
    command_assert_contains(result.out, "compared in part: 1 frame");
}

static DeviceType load(const char *fault)
{
    g_autoptr(GString) error = g_string_new(NULL);
    g_autofree char *path = g_strconcat(getenv("BLITSIM_BUILD"), "/devices/denise.so", NULL);
    choose(fault, "0");
    return *device_load(path, error);
}

static void test_each_fault_is_caught(void **state)
{
    (void)state;
    static const char *const faults[] = {
        "opens_late",
        "closes_early",
        "no_window",
        "swapped_scrolls",
        "short_scroll",
        "even_positions",
        "left_half_only",
        "no_datb",
        "narrow_sprites",
        "three_hires_planes",
        "hires_scroll_doubled",
        "never_clears",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        choose(faults[i], "0");
        const CommandResult result = command_blitsim("fuzz --fail-fast" DUT);
        command_assert_status(result, 1);
        command_assert_contains(result.out, ": CLXDAT a");
    }
}

static void test_a_fault_fails_its_own_part_and_no_other(void **state)
{
    (void)state;
    static const char *const faults[PARTS] = {
        [PART_READ] = "never_clears",
        [PART_COMPARISON] = "no_ensp7",
        [PART_SPRITE_POSITION] = "left_half_only",
        [PART_SCROLL] = "short_scroll",
        [PART_HIRES] = "hires_scroll_doubled",
        [PART_WINDOW] = "closes_early",
    };
    for (Part faulty = 0; faulty < PARTS; faulty++) {
        g_autoptr(GString) error = g_string_new(NULL);
        DeviceType type = load(faults[faulty]);
        type.strobe_cycle = 226;
        const Settings settings = {.dut = &type,
                                   .policy = policy_make(&type, NULL, LEVEL_RESULTS, false),
                                   .out = getenv("SCRATCH")};
        Parts parts = {0};
        parts_try(&parts, &settings, error);
        for (Part part = 0; part < PARTS; part++) {
            assert_int_equal(parts.of[part].failed > 0, part == faulty);
        }
        command_assert_status(command_blitsim("run --fail-fast '%s'" DUT, parts.examples[faulty]),
                              1);
        parts_clear(&parts);
    }
}

static void test_a_failure_is_shrunk_and_its_cause_names_the_part(void **state)
{
    (void)state;
    choose("closes_early", "0");
    command_write_file("edge.blit", "write.l DIWSTRT $908191a1\nwrite.l DDFSTRT $003800d0\n"
                                    "write BPLCON0 $1000\nwrite SPR0POS $cf\nwrite SPR0CTL 1\n"
                                    "write SPR0DATA $8000\nwrite DMACON $8100\nframe\n");
    const CommandResult result = command_blitsim("run \"$SCRATCH/edge.blit\"" DUT);
    command_assert_contains(result.out, "border");
    command_assert_contains(result.out, "part:    window\n");
    command_assert_status(command_blitsim("run --fail-fast \"$SCRATCH/out/edge.blit\"" DUT), 1);
    choose("none", "0");
    command_assert_status(command_blitsim("run \"$SCRATCH/out/edge.blit\"" DUT), 0);
}

/* `clocks` is 0 to leave the device's own. */
static void assert_advice(const char *fault, int strobe_cycle, uint8_t clocks, const char *advice)
{
    g_autoptr(GString) news = g_string_new(NULL);
    DeviceType type = load(fault);
    type.denise_clocks = clocks != 0 ? clocks : type.denise_clocks;
    strobe_fit(&type, strobe_cycle, "It", news);
    command_assert_contains(news->str, advice);
}

static void test_the_slips_of_a_wrapper_are_named(void **state)
{
    (void)state;
    static const char *const slips[][2] = {
        {"late_data", "data reaches the core a cycle late"},
        {"early_data", "takes its data a cycle late"},
        {"no_bit_15", "bit 15"},
        {"never_clears", "does not clear"},
        {"forgets", "does not accumulate"},
        {"late_answer", "too late"},
        {"late_sprites", "sprites are 2 lores pixels late"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        assert_advice(slips[i][0], STROBE_UNKNOWN, 0, slips[i][1]);
    }
    assert_advice("none", STROBE_UNKNOWN, 3, "works with --clocks-per-slot 4");
    assert_advice("none", 0, 0, "all pixels are 2 lores pixels late");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_strobe_is_found_in_any_cycle),
        cmocka_unit_test(test_reads_too_close_for_an_answer_are_counted_as_not_compared),
        cmocka_unit_test(test_each_fault_is_caught),
        cmocka_unit_test(test_a_fault_fails_its_own_part_and_no_other),
        cmocka_unit_test(test_a_failure_is_shrunk_and_its_cause_names_the_part),
        cmocka_unit_test(test_the_slips_of_a_wrapper_are_named),
    };
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
