/* Known deviations accept what they name, and nothing else. */
#include <stdlib.h>

#include "run/conditions.h"
#include "run/known.h"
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

typedef struct {
    const char *name;
    Finding finding; /* its level is LEVELS if the case passes */
} OneBlit;

static OneBlit result_of(const char *name, Feature feature, Level lowest)
{
    const Symptom symptom = {.kind = FAILURE_DATA, .subject = BLITREF_D};
    const Failure failure = failure_make(symptom, &(Place){.features = SET_OF(feature)}, "");
    return (OneBlit){name, {.failure = failure, .lowest = lowest}};
}

/* Returns the features in which a wrong result would have failed. */
static FeatureSet note(Known *known, OneBlit blit)
{
    const Place *place = &blit.finding.failure.place;
    const Sample sample = {.traits = place->traits,
                           .features = place->features,
                           .compared_levels = SET_OF(LEVELS) - 1,
                           .fails_from = blit.finding.lowest,
                           .count = 1};
    Verdict verdict;
    verdict_create(&verdict);
    verdict.checked = place->features;
    g_array_append_val(verdict.samples, sample);
    const CaseResult result = {.name = blit.name, .verdict = &verdict};
    known_note_case(known, &result);
    const FeatureSet left = known_leaves(known, &result);
    verdict_destroy(&verdict);
    return left;
}

static bool accepts(Known *known, OneBlit blit)
{
    note(known, blit);
    return blit.finding.lowest == LEVELS || known_accepts(known, blit.name, &blit.finding) != 0;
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

static OneBlit with(Level lowest, TraitSet traits, const char *words)
{
    OneBlit blit = result_of("x", FEATURE_FILL, lowest);
    Failure *failure = &blit.finding.failure;
    assert_true(symptom_find(words, &failure->symptom));
    failure->kind = failure->symptom.kind;
    failure->place.traits = traits;
    return blit;
}

static void a_cause_needs_its_level_a_symptom_and_every_condition(void **state)
{
    (void)state;
    const TraitSet needed = TRAIT(FILL) | TRAIT(USED);
    Known *known = known_read(
        write_file("cause order \"wrong word of D\" \"BZERO is 1\" fill USED no-usec\n"), error);
    assert_true(accepts(known, with(LEVEL_ORDER, needed, "wrong word of D")));
    assert_true(accepts(known, with(LEVEL_CYCLES, needed | TRAIT(DESC), "BZERO is 1")));
    assert_false(accepts(known, with(LEVEL_RESULTS, needed, "wrong word of D")));
    assert_false(accepts(known, with(LEVEL_ORDER, needed, "BZERO is 0")));
    assert_false(accepts(known, with(LEVEL_ORDER, TRAIT(FILL), "wrong word of D")));
    assert_false(accepts(known, with(LEVEL_ORDER, needed | TRAIT(USEC), "wrong word of D")));
    known_free(known);
}

static void a_family_stands_for_its_symptoms_alone(void **state)
{
    (void)state;
    Known *known = known_read(write_file("cause order \"wrong\xc2\xa0results\"\n"), error);
    assert_true(accepts(known, with(LEVEL_ORDER, 0, "wrong memory")));
    assert_true(accepts(known, with(LEVEL_ORDER, 0, "BZERO is 1")));
    assert_false(accepts(known, with(LEVEL_CYCLES, 0, "BZERO is 1 during the blit")));
    assert_false(accepts(known, with(LEVEL_ORDER, 0, "wrong address of A")));
    known_free(known);
}

static void a_cause_with_only_a_mode_leaves_nothing_of_it_to_fail(void **state)
{
    (void)state;
    Known *known = known_read(write_file("cause results \"wrong results\" no-line\n"
                                         "cause results \"wrong results\" line SING\n"),
                              error);
    assert_int_equal(note(known, result_of("x", FEATURE_FILL, LEVELS)), 0);
    assert_int_equal(note(known, result_of("x", FEATURE_LINE, LEVELS)), SET_OF(FEATURE_LINE));
    known_free(known);
}

static void only_a_cause_accepts_a_hang_and_nothing_a_wrong_expect(void **state)
{
    (void)state;
    static const char *const symptoms[] = {"a blit that never finishes", "a clock that never ends",
                                           "an expect line not met"};
    for (size_t i = 0; i < G_N_ELEMENTS(symptoms); i++) {
        g_autofree char *cause = g_strdup_printf("cause results \"%s\"\n", symptoms[i]);
        Known *known = known_read(write_file("feature fill\ncase x\n"), error);
        assert_false(accepts(known, with(LEVEL_RESULTS, 0, symptoms[i])));
        known_free(known);
        known = known_read(write_file(cause), error);
        assert_int_equal(accepts(known, with(LEVEL_RESULTS, 0, symptoms[i])), i < 2);
        known_free(known);
    }
}

static void four_offsets_in_one_symptom_are_read_as_four(void **state)
{
    (void)state;
    Known *known = known_read(
        write_file("cause cycles \"offsets: start +0, BBUSY +0 and +1, interrupt -2\"\n"), error);
    assert_true(accepts(known, with(LEVEL_CYCLES, 0, "the fall of BBUSY is 1 cycle late")));
    assert_true(accepts(known, with(LEVEL_CYCLES, 0, "the interrupt is 2 cycles early")));
    assert_false(accepts(known, with(LEVEL_CYCLES, 0, "the interrupt is 2 cycles late")));
    known_free(known);
}

static void an_entry_is_stale_only_if_its_cases_ran_and_passed(void **state)
{
    (void)state;
    Known *known = known_read(
        write_file("feature line\nfeature fill\nfeature ecs\ncase mended\ncase not-run\n"
                   "cause order \"wrong timing\" DESC\ncause order \"wrong timing\" no-DESC\n"),
        error);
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
    command_assert_lacks(stale->str, "list:6:");
    command_assert_contains(stale->str, "list:7:");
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
        cmocka_unit_test(four_offsets_in_one_symptom_are_read_as_four),
    };
    error = g_string_new(NULL);
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
