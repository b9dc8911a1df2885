/* The report card puts failures down to their feature, and says `pass` only of what was checked. */
#include "run/report.h"
#include "support/cmocka.h"
#include "support/command.h"

enum {
    AREA = SET_OF(FEATURE_AREA),
    LINE = SET_OF(FEATURE_LINE),
    ZERO = SET_OF(FEATURE_BZERO),
};

static const Policy policy = {.level = LEVEL_CYCLES, .units = UNIT_BLITTER};

/* `off` are the aspects that were not compared. */
static void add(Totals *totals, uint32_t blits, FeatureSet features, Aspect failed, AspectSet off)
{
    Outcome outcome = {0};
    Result result = {.policy = &policy, .outcome = &outcome, .off = off};
    Verdict verdict;
    result.burst = (Burst){.blits = blits, .features = features};
    if (failed < ASPECTS) {
        const Failure failure =
            result_failure(&result, failed, (Symptom){.kind = FAILURE_DATA}, "");
        result_report(&result, failed, &failure);
    }
    result_close(&result, (ResultSink){0});
    verdict_create(&verdict);
    verdict_add_result(&verdict, &result);
    verdict_finish(&verdict, &outcome);
    totals_add(totals, &verdict, policy.level);
    verdict_destroy(&verdict);
}

static void a_missing_feature_spoils_only_its_own_row(void **state)
{
    (void)state;
    Totals totals = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    add(&totals, 5, AREA, ASPECT_TIMES, 0);
    add(&totals, 2, AREA | ZERO, ASPECT_TIMES, 0);
    add(&totals, 3, AREA | LINE, ASPECT_MEMORY, 0);
    add(&totals, 4, LINE, ASPECT_MEMORY, 0);
    add(&totals, 1, LINE | SET_OF(FEATURE_ECS), ASPECTS, 0);
    summary_append_card(text, &totals, &policy, true);
    command_assert_contains(text->str, "| area | 7/7 pass | 7/7 pass | 0/7 FAIL |\n");
    command_assert_contains(text->str, "| line | 1/8 FAIL | 1/8 FAIL | 1/8 FAIL |\n");
    command_assert_contains(text->str, "| ecs | 1/1 pass | 1/1 pass | 1/1 pass |\n");
    command_assert_contains(text->str, "| bzero | 2/2 pass | 2/2 pass | masked |\n");
    command_assert_contains(text->str, "| live | not checked | not checked | not checked |\n");
}

static void a_blit_passes_only_at_the_levels_that_were_compared(void **state)
{
    (void)state;
    Totals totals = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    add(&totals, 8, AREA, ASPECTS, TIMING_ASPECTS);
    add(&totals, 1, LINE, ASPECTS, BLIT_ASPECTS);
    summary_append_card(text, &totals, &policy, true);
    command_assert_contains(text->str, "| area | 8/8 pass | 8/8 pass | not checked |\n");
    command_assert_contains(text->str, "| line | not checked | not checked | not checked |\n");
    assert_int_equal(totals.tally.blits, 0);
    assert_int_equal(totals.tally.partial_blits, 8);
    assert_int_equal(totals.tally.unchecked_blits, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_feature_spoils_only_its_own_row),
        cmocka_unit_test(a_blit_passes_only_at_the_levels_that_were_compared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
