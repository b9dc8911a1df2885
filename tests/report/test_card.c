/* The report card and the groups put failures down to their cause. */
#include "run/card.h"
#include "run/groups.h"
#include "support/cmocka.h"
#include "support/command.h"

#include <blitref/regs.h>

enum {
    AREA = SET_OF(FEATURE_AREA),
    LINE = SET_OF(FEATURE_LINE),
    ZERO = SET_OF(FEATURE_BZERO),
};

static void add(Card *card, uint32_t count, FeatureSet features, uint32_t levels_passed)
{
    const Verdict verdict = {.levels_passed = levels_passed,
                             .features = {features, features, features}};
    for (uint32_t i = 0; i < count; i++) {
        card_add(card, &verdict, LEVEL_CYCLES);
    }
}

static void a_missing_feature_spoils_only_its_own_row(void **state)
{
    (void)state;
    Card card = {0};
    Text text = {0};
    add(&card, 5, AREA, LEVEL_CYCLES);
    add(&card, 2, AREA | ZERO, LEVEL_CYCLES);
    add(&card, 3, AREA | LINE, 0);
    add(&card, 4, LINE, 0);
    card_append(&text, &card, LEVEL_CYCLES);
    command_write_file("card", text_string(&text));
    const char *squeezed = command_shell("tr -s ' ' <$SCRATCH/card").out;
    command_assert_contains(squeezed, "area 7/7 pass 7/7 pass 0/7 FAIL\n");
    command_assert_contains(squeezed, "line 0/7 FAIL 0/7 FAIL 0/7 FAIL\n");
    command_assert_contains(squeezed, "bzero 2/2 pass 2/2 pass masked\n");
    command_assert_contains(squeezed, "fill not tried not tried not tried\n");
    text_free(&text);
}

static void a_group_names_the_fields_that_its_failures_share(void **state)
{
    (void)state;
    Groups groups = {0};
    Text text = {0};
    for (uint32_t i = 0; i < 32; i++) {
        const uint32_t bltcon0 = 0x7000 | (i & 7) << 9 | i;
        const uint32_t bltcon1 = i << 12 | (i & BLITREF_DESC);
        const Place place = {.features = AREA | ZERO | (i > 0 ? SET_OF(FEATURE_ECS) : 0),
                             .controls = bltcon0 << 16 | (bltcon1 & 0xffff)};
        groups_add(&groups, &(Verdict){.failure = {FAILURE_BZERO, place, ""}});
    }
    groups_add(&groups, &(Verdict){.failure = {FAILURE_BZERO, {.features = LINE}, ""}});
    groups_append(&text, &groups);
    command_assert_contains(text_string(&text),
                            "32 cases: wrong BZERO in area + mostly ecs + bzero, from level "
                            "results up\n    all with ASH = 7, USED = 0\n");
    command_assert_contains(text_string(&text), "1 case: wrong BZERO in line");
    text_free(&text);
    groups_free(&groups);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_feature_spoils_only_its_own_row),
        cmocka_unit_test(a_group_names_the_fields_that_its_failures_share),
    };
    return cmocka_run_group_tests(tests, command_make_scratch, command_remove_scratch);
}
