/* The report card puts failures down to their feature, and says `pass` only of what was checked. */
#include "run/report.h"
#include "support/cmocka.h"
#include "support/command.h"

enum {
    AREA = SET_OF(FEATURE_AREA),
    LINE = SET_OF(FEATURE_LINE),
    ZERO = SET_OF(FEATURE_BZERO),
};

static void add(Totals *totals, uint32_t count, FeatureSet features, Level lowest_failing)
{
    Verdict verdict = {0};
    for (Level level = 0; level < LEVELS; level++) {
        verdict.at[level].features = features;
        verdict.at[level].kind = level < lowest_failing ? FAILURE_NONE : FAILURE_DATA;
    }
    for (uint32_t i = 0; i < count; i++) {
        totals_add(totals, &verdict, LEVEL_CYCLES);
    }
}

static void a_missing_feature_spoils_only_its_own_row(void **state)
{
    (void)state;
    Totals totals = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    add(&totals, 5, AREA, LEVEL_CYCLES);
    add(&totals, 2, AREA | ZERO, LEVEL_CYCLES);
    add(&totals, 3, AREA | LINE, LEVEL_RESULTS);
    add(&totals, 4, LINE, LEVEL_RESULTS);
    summary_append_card(text, &totals, LEVEL_CYCLES, true);
    command_assert_contains(text->str, "| area | 7/7 pass | 7/7 pass | 0/7 FAIL |\n");
    command_assert_contains(text->str, "| line | 0/7 FAIL | 0/7 FAIL | 0/7 FAIL |\n");
    command_assert_contains(text->str, "| bzero | 2/2 pass | 2/2 pass | masked |\n");
    command_assert_contains(text->str, "| live | not checked | not checked | not checked |\n");
}

static void a_case_counts_only_for_the_features_that_were_compared(void **state)
{
    (void)state;
    const Play play = {.outcome = {.used = AREA | LINE,
                                   .checked = AREA,
                                   .tally = {.blits = 8, .unchecked_blits = 1}}};
    Verdict verdict;
    Totals totals = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    verdict_start(&verdict, &play, LEVEL_RESULTS);
    totals_add(&totals, &verdict, LEVEL_RESULTS);
    summary_append_card(text, &totals, LEVEL_RESULTS, true);
    summary_append_checks(text, &totals, LEVEL_RESULTS);
    command_assert_contains(text->str, "| area | 1/1 pass |\n");
    command_assert_contains(text->str, "| line | not checked |\n");
    command_assert_contains(text->str, "not compared: 1 blit (11.11%)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_feature_spoils_only_its_own_row),
        cmocka_unit_test(a_case_counts_only_for_the_features_that_were_compared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
