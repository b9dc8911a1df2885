/* The traits of blits, and the groups that made-up failures fall into. */
#include <string.h>

#include "device/model.h"
#include "run/bench.h"
#include "run/grouping.h"
#include "scenario/reader.h"
#include "support/cmocka.h"

#define CONTROL_TRAITS TRAIT_SPAN(USEA, LF7)

enum {
    BLITS = 3000,
    SEEDS = 20,
};

/* Area blits with random controls. One that meets a fault's conditions fails by this chance. */
static Evidence make_evidence(GRand *random, const Conditions *faults, size_t count, double chance)
{
    Evidence evidence = {.samples = g_array_new(false, false, sizeof(Sample)),
                         .stride = 1,
                         .failures = g_ptr_array_new_with_free_func(g_free)};
    for (int blit = 0; blit < BLITS; blit++) {
        const Place place = {.traits = TRAIT(AREA) | (g_rand_int(random) & CONTROL_TRAITS)};
        bool fails = false;
        for (size_t i = 0; i < count; i++) {
            fails |= conditions_hold(faults[i], place.traits) && g_rand_double(random) < chance;
        }
        if (fails) {
            const Failure failure = failure_make((Symptom){.kind = FAILURE_DATA}, &place, "");
            const FailedCase failed = {.finding = finding_make(&failure)};
            g_ptr_array_add(evidence.failures, g_memdup2(&failed, sizeof failed));
        } else {
            evidence_add_sample(
                &evidence, &(Sample){.traits = place.traits, .passed = BLIT_ASPECTS, .count = 1});
        }
    }
    return evidence;
}

static void free_evidence(Evidence *evidence)
{
    g_array_unref(evidence->samples);
    g_ptr_array_unref(evidence->failures);
}

static void faults_with_one_symptom_get_just_their_conditions(void **state)
{
    (void)state;
    static const Conditions faults[] = {{TRAIT(USEC) | TRAIT(ASH), TRAIT(USEA)},
                                        {TRAIT(BSH) | TRAIT(DESC), 0},
                                        {TRAIT(LF3) | TRAIT(USEB) | TRAIT(FCI), TRAIT(LF4)}};
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Evidence evidence = make_evidence(random, faults, G_N_ELEMENTS(faults), seed % 2 ? 1 : 0.5);
        g_autoptr(GPtrArray) groups = groups_find(&evidence);
        assert_int_equal(groups->len, G_N_ELEMENTS(faults));
        for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
            bool found = false;
            for (guint j = 0; j < groups->len; j++) {
                const Conditions has = ((const Group *)groups->pdata[j])->conditions;
                found |=
                    has.with == faults[i].with && has.without == (faults[i].without | TRAIT(LINE));
            }
            assert_true(found);
        }
        free_evidence(&evidence);
    }
}

static void failures_at_random_get_no_conditions(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Evidence evidence = make_evidence(random, &(Conditions){0}, 1, 0.02);
    g_autoptr(GPtrArray) groups = groups_find(&evidence);
    assert_int_equal(groups->len, 1);
    assert_true(((const Group *)groups->pdata[0])->vague);
    free_evidence(&evidence);
}

static void a_long_run_keeps_a_share_of_its_passes(void **state)
{
    (void)state;
    Evidence evidence = {.samples = g_array_new(false, false, sizeof(Sample)), .stride = 1};
    for (int i = 0; i < 1000000; i++) {
        evidence_add_sample(&evidence, &(Sample){.passed = BLIT_ASPECTS, .count = 1});
    }
    assert_in_range(evidence.samples->len, 50000, 200000);
    assert_in_range(group_count_passes(&evidence, &(Group){.aspects = BLIT_ASPECTS}), 999000,
                    1001000);
    g_array_unref(evidence.samples);
}

static bool keep_traits(void *traits, const Result *result)
{
    *(TraitSet *)traits = result->place.traits;
    return true;
}

#define SETUP                                                                                      \
    "write.l BLTCON0 $09f00000\nwrite.l BLTAFWM -1\nwrite.l BLTAMOD 0\nwrite.l BLTDPT $1000\n"
#define BLIT "write BLTSIZE 2<<6|2\nwait\n"
#define APT  "write.l BLTAPT "

static void a_blit_knows_what_it_overlaps_and_inherits(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        TraitSet traits; /* of its last blit */
    } cases[] = {
        {SETUP APT "$1000\n" BLIT, 0},
        {SETUP APT "$1008\n" BLIT, 0},
        {SETUP APT "$1006\n" BLIT, TRAIT(OVERLAP)},
        {SETUP APT "$0ffa\nwrite BLTCON1 2\n" BLIT, TRAIT(OVERLAP)},
        {SETUP BLIT, TRAIT(RESET_VALUE)},
        {SETUP APT "0\n" BLIT SETUP BLIT, TRAIT(OLD_POINTER)},
        {SETUP APT "0\n" BLIT APT "0\nwrite.l BLTDPT $1000\n" BLIT, TRAIT(OLD_BLTCON)},
        {SETUP APT "0\nwrite BLTADAT 0\n" BLIT SETUP "write BLTCON0 $01f0\n" BLIT, TRAIT(OLD_DATA)},
        {SETUP APT "0\n" BLIT SETUP "write BLTCON0 $01f0\nwrite BLTADAT 0\n" BLIT, 0},
    };
    Bench bench = bench_against_model(&golden_device, LEVEL_CYCLES);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) error = g_string_new(NULL);
        CaseList list = {0};
        TraitSet traits = 0;
        Play play;
        assert_true(reader_read_text(&list, "text", cases[i].text, strlen(cases[i].text), error));
        bench_play(&bench, &(Stimulus){.test = list.cases, .setup.results = {keep_traits, &traits}},
                   &play);
        if ((traits & (INHERITED_TRAITS | TRAIT(OVERLAP))) != cases[i].traits) {
            fail_msg("wrong traits of\n%s", cases[i].text);
        }
        case_list_free(&list);
    }
    bench_free(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_with_one_symptom_get_just_their_conditions),
        cmocka_unit_test(failures_at_random_get_no_conditions),
        cmocka_unit_test(a_long_run_keeps_a_share_of_its_passes),
        cmocka_unit_test(a_blit_knows_what_it_overlaps_and_inherits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
