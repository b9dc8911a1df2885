/* Known deviations and baselines accept what they name, and nothing else. */
#include <stdlib.h>

#include "run/waivers.h"
#include "support/cmocka.h"
#include "support/command.h"

static GString *error;

static const char *write_file(const char *content)
{
    static char path[4096];
    g_snprintf(path, sizeof path, "%s/list", getenv("SCRATCH"));
    command_write_file("list", content);
    g_string_truncate(error, 0);
    return path;
}

/* A case that fails in statement 10, from the level `lowest` up. With LEVELS it passes. */
static CaseResult result_of(const char *name, Feature feature, Level lowest)
{
    CaseResult result = {.name = name, .verdict.checked = SET_OF(feature)};
    for (Level level = 0; level < LEVELS; level++) {
        result.verdict.at[level] =
            (LevelEnd){SET_OF(feature), level < lowest ? FAILURE_NONE : FAILURE_DATA, 10, 500};
    }
    result.verdict.finding_count = lowest < LEVELS;
    result.verdict.findings[0] = (Finding){
        .failure = {.kind = FAILURE_DATA, .symptom = "wrong word of D"}, .lowest = lowest};
    return result;
}

static bool accepts(Known *known, CaseResult result)
{
    uint32_t line = 0;
    return known_filter(known, &result, LEVEL_CYCLES, &line) == 0;
}

static void entries_accept_by_feature_level_and_name(void **state)
{
    (void)state;
    Known *known =
        known_read(write_file("\xef\xbb\xbf; ours\r\nFeature\tLINE\r\nfeature fill, cycles ; slow"
                              "\r\n\r\ncase two words\r\ncase \"semi;colon\""),
                   error);
    assert_string_equal(error->str, "");
    assert_true(accepts(known, result_of("x", FEATURE_LINE, LEVEL_RESULTS)));
    assert_true(accepts(known, result_of("x", FEATURE_FILL, LEVEL_CYCLES)));
    assert_false(accepts(known, result_of("x", FEATURE_FILL, LEVEL_ORDER)));
    assert_false(accepts(known, result_of("x", FEATURE_AREA, LEVEL_CYCLES)));
    assert_true(accepts(known, result_of("two words", FEATURE_AREA, LEVEL_RESULTS)));
    assert_false(accepts(known, result_of("Two Words", FEATURE_AREA, LEVEL_RESULTS)));
    assert_true(accepts(known, result_of("semi;colon", FEATURE_AREA, LEVEL_RESULTS)));
    assert_false(accepts(known, result_of("two", FEATURE_AREA, LEVEL_RESULTS)));
    known_free(known);
}

static CaseResult with(Level lowest, TraitSet traits, FailureKind kind, const char *symptom)
{
    CaseResult result = result_of("x", FEATURE_FILL, lowest);
    Finding *finding = &result.verdict.findings[0];
    finding->traits = traits;
    finding->failure.kind = kind;
    g_strlcpy(finding->failure.symptom, symptom, sizeof finding->failure.symptom);
    return result;
}

static void a_cause_needs_its_level_a_symptom_and_every_condition(void **state)
{
    (void)state;
    const TraitSet needed = TRAIT(FILL) | TRAIT(USED);
    Known *known = known_read(write_file("cause order \"one\" \"two\" fill USED no-usec\n"), error);
    assert_true(accepts(known, with(LEVEL_ORDER, needed, FAILURE_DATA, "one")));
    assert_true(accepts(known, with(LEVEL_CYCLES, needed | TRAIT(DESC), FAILURE_DATA, "two")));
    assert_false(accepts(known, with(LEVEL_RESULTS, needed, FAILURE_DATA, "one")));
    assert_false(accepts(known, with(LEVEL_ORDER, needed, FAILURE_DATA, "three")));
    assert_false(accepts(known, with(LEVEL_ORDER, TRAIT(FILL), FAILURE_DATA, "one")));
    assert_false(accepts(known, with(LEVEL_ORDER, needed | TRAIT(USEC), FAILURE_DATA, "one")));
    known_free(known);
}

static void a_family_stands_for_its_symptoms_alone(void **state)
{
    (void)state;
    Known *known = known_read(write_file("cause order \"wrong\xc2\xa0results\"\n"), error);
    assert_true(accepts(known, with(LEVEL_ORDER, 0, FAILURE_MEMORY, "wrong memory")));
    assert_true(accepts(known, with(LEVEL_ORDER, 0, FAILURE_BZERO, "BZERO is 1")));
    assert_false(
        accepts(known, with(LEVEL_CYCLES, 0, FAILURE_BZERO, "BZERO is 1 during the blit")));
    assert_false(accepts(known, with(LEVEL_ORDER, 0, FAILURE_ADDRESS, "wrong address of A")));
    known_free(known);
}

static void a_cause_with_only_a_mode_leaves_nothing_of_it_to_fail(void **state)
{
    (void)state;
    Known *known = known_read(write_file("cause results \"wrong results\" no-line\n"
                                         "cause results \"wrong results\" line SING\n"),
                              error);
    const CaseResult fill = result_of("x", FEATURE_FILL, LEVELS);
    const CaseResult line = result_of("x", FEATURE_LINE, LEVELS);
    assert_int_equal(known_leaves(known, &fill), 0);
    assert_int_equal(known_leaves(known, &line), SET_OF(FEATURE_LINE));
    known_free(known);
}

static void only_a_cause_accepts_a_hang_and_nothing_a_wrong_expect(void **state)
{
    (void)state;
    Known *known = known_read(write_file("feature fill\ncase x\ncause results \"named\"\n"), error);
    assert_false(accepts(known, with(LEVEL_RESULTS, 0, FAILURE_HANG, "another")));
    assert_true(accepts(known, with(LEVEL_RESULTS, 0, FAILURE_HANG, "named")));
    assert_false(accepts(known, with(LEVEL_RESULTS, 0, FAILURE_EXPECT, "named")));
    known_free(known);
}

static void an_entry_is_stale_only_if_its_cases_ran_and_passed(void **state)
{
    (void)state;
    Known *known = known_read(
        write_file("feature line\nfeature fill\nfeature ecs\ncase mended\ncase not-run\n"), error);
    accepts(known, result_of("x", FEATURE_LINE, LEVEL_RESULTS));
    accepts(known, result_of("x", FEATURE_LINE, LEVELS));
    accepts(known, result_of("mended", FEATURE_FILL, LEVELS));
    g_autoptr(GString) stale = g_string_new(NULL);
    known_append_stale(stale, known);
    command_assert_contains(stale->str, "list:2: feature fill no longer fails");
    command_assert_contains(stale->str, "list:4: case mended no longer fails");
    command_assert_lacks(stale->str, "list:1:");
    command_assert_lacks(stale->str, "list:3:");
    command_assert_lacks(stale->str, "list:5:");
    known_free(known);
}

static void a_mistake_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        {"\nfeature lnie\n", "list:2: unknown feature 'lnie'"},
        {"feature line cycle\n", "list:1: unknown level 'cycle'"},
        {"line\n", "list:1: unknown entry 'line'"},
        {"case\n", "list:1: a name is missing"},
        {"feature line order fill\n", "list:1: unexpected 'fill'"},
        {"cause order fill\n", "list:1: a symptom must follow"},
        {"cause order \"x\" no-DECS\n", "list:1: unknown condition 'DECS'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        assert_null(known_read(write_file(files[i][0]), error));
        command_assert_contains(error->str, files[i][1]);
    }
    assert_null(baseline_read(write_file("; ours\nfeature line\n"), error));
    command_assert_contains(error->str, "list:2:");
    assert_null(baseline_read(write_file("0123456789abcdef pass 4 4 x\n"), error));
    command_assert_contains(error->str, "at the level cycles");
}

static bool is_worse(Baseline *baseline, CaseResult result)
{
    g_autoptr(GString) how = g_string_new(NULL);
    return baseline_filter(baseline, &result, LEVEL_CYCLES, how) != 0;
}

static void a_case_is_worse_if_it_fails_anew_lower_or_sooner(void **state)
{
    (void)state;
    const CaseResult then = result_of("x", FEATURE_AREA, LEVEL_ORDER);
    g_autoptr(GString) text = g_string_new(NULL);
    baseline_append_heading(text);
    baseline_append_case(text, &then, LEVEL_CYCLES);
    Baseline *baseline = baseline_read(write_file(text->str), error);
    assert_false(is_worse(baseline, then));
    assert_true(is_worse(baseline, result_of("x", FEATURE_AREA, LEVEL_RESULTS)));

    CaseResult now = then;
    now.name = "renamed";
    now.verdict.at[LEVEL_ORDER].step++;
    assert_false(is_worse(baseline, now));
    now.verdict.at[LEVEL_CYCLES].cycle--;
    assert_true(is_worse(baseline, now));
    now = then;
    now.verdict.at[LEVEL_ORDER].step--;
    assert_true(is_worse(baseline, now));
    now = then;
    now.hash++;
    assert_true(is_worse(baseline, now));

    baseline_append_changes(g_string_truncate(text, 0), baseline);
    assert_string_equal(text->str, "");
    assert_false(is_worse(baseline, result_of("x", FEATURE_AREA, LEVEL_CYCLES)));
    baseline_append_changes(text, baseline);
    command_assert_contains(text->str, "mended, at one level or more: 1 case (x)");
    baseline_free(baseline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_accept_by_feature_level_and_name),
        cmocka_unit_test(a_cause_needs_its_level_a_symptom_and_every_condition),
        cmocka_unit_test(a_family_stands_for_its_symptoms_alone),
        cmocka_unit_test(a_cause_with_only_a_mode_leaves_nothing_of_it_to_fail),
        cmocka_unit_test(only_a_cause_accepts_a_hang_and_nothing_a_wrong_expect),
        cmocka_unit_test(an_entry_is_stale_only_if_its_cases_ran_and_passed),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(a_case_is_worse_if_it_fails_anew_lower_or_sooner),
    };
    error = g_string_new(NULL);
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
