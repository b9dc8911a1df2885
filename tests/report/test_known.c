/* Known deviations accept what they name, and nothing else. */
#include <stdlib.h>

#include "run/known.h"
#include "support/cmocka.h"
#include "support/command.h"

static Text path, error;

static Known read_known(const char *content)
{
    Known known = {0};
    command_write_file("known", content);
    text_clear(&path);
    text_clear(&error);
    text_printf(&path, "%s/known", getenv("SCRATCH"));
    known_read(&known, text_string(&path), &error);
    return known;
}

/* A case that fails from the level `levels_passed` up. */
static bool accepts(Known *known, const char *name, Feature feature, uint32_t levels_passed)
{
    const CaseResult result = {
        .name = name,
        .verdict = {.failure.kind = levels_passed < LEVELS ? FAILURE_DATA : FAILURE_NONE,
                    .levels_passed = levels_passed,
                    .features = {SET_OF(feature), SET_OF(feature), SET_OF(feature)}},
    };
    return known_accepts(known, &result, LEVEL_CYCLES);
}

static void entries_accept_by_feature_level_and_name(void **state)
{
    (void)state;
    Known known =
        read_known("\xef\xbb\xbf; ours\r\nFeature\tLINE\r\nfeature fill, cycles ; slow\r\n\r\n"
                   "case two words\r\ncase \"semi;colon\"");
    assert_string_equal(text_string(&error), "");
    assert_true(accepts(&known, "x", FEATURE_LINE, 0));
    assert_true(accepts(&known, "x", FEATURE_FILL, LEVEL_CYCLES));
    assert_false(accepts(&known, "x", FEATURE_FILL, LEVEL_ORDER));
    assert_false(accepts(&known, "x", FEATURE_AREA, LEVEL_CYCLES));
    assert_true(accepts(&known, "Two Words", FEATURE_AREA, 0));
    assert_true(accepts(&known, "semi;colon", FEATURE_AREA, 0));
    assert_false(accepts(&known, "two", FEATURE_AREA, 0));
    known_free(&known);
}

static void an_entry_is_stale_only_if_its_cases_ran_and_passed(void **state)
{
    (void)state;
    Known known =
        read_known("feature line\nfeature fill\nfeature ecs\ncase mended\ncase not-run\n");
    accepts(&known, "x", FEATURE_LINE, 0);
    accepts(&known, "x", FEATURE_LINE, LEVELS);
    accepts(&known, "mended", FEATURE_FILL, LEVELS);
    Text stale = {0};
    known_append_stale(&stale, &known);
    command_assert_contains(text_string(&stale), "known:2: feature fill no longer fails");
    command_assert_contains(text_string(&stale), "known:4: case mended no longer fails");
    command_assert_lacks(text_string(&stale), "known:1:");
    command_assert_lacks(text_string(&stale), "known:3:");
    command_assert_lacks(text_string(&stale), "known:5:");
    text_free(&stale);
    known_free(&known);
}

static void assert_refused(const char *content, const char *cause)
{
    Known known = read_known(content);
    known_free(&known);
    command_assert_contains(text_string(&error), cause);
}

static void a_mistake_is_named_with_its_line(void **state)
{
    (void)state;
    assert_refused("\nfeature lnie\n", "known:2: unknown feature 'lnie'");
    assert_refused("feature line cycle\n", "known:1: unknown level 'cycle'");
    assert_refused("line\n", "known:1: unknown entry 'line'");
    assert_refused("case\n", "known:1: a name is missing");
    assert_refused("feature line order fill\n", "known:1: unexpected 'fill'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_accept_by_feature_level_and_name),
        cmocka_unit_test(an_entry_is_stale_only_if_its_cases_ran_and_passed),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
