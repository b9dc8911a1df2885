/* The shrinker, against pretended faults: a case "fails" if the bench reports a certain event. */
#include <string.h>

#include "device/model.h"
#include "scenario/reader.h"
#include "scenario/writer.h"
#include "stimulus/registers.h"
#include "stimulus/stimulus.h"
#include "support/cmocka.h"
#include "tb/env.h"

enum {
    AMPLE_WORK = 2000000000,
    BLITTER_LINES = 15,
    DISPLAY_LINES = 30,
};

typedef bool Trigger(const Event *event);

typedef struct {
    Env *env;
    Trigger *trigger;
    bool triggered;
    size_t tries;
    uint64_t work;
} Fault;

static bool one_pixel_at_one_shift(const Event *event)
{
    const BlitRecord *blit = event->blit;
    return event->kind == EVENT_BLIT && (blit->start.bltcon0 & 0xff00) == 0x7e00 &&
           !(blit->start.bltcon1 & BLITREF_LINE) && blit->results.count > 2 &&
           blit->results.nonzero == 1;
}

static bool one_octant_with_sing(const Event *event)
{
    return event->kind == EVENT_BLIT && (event->blit->start.bltcon1 & 0x1f) == 0x17 &&
           event->blit->channel[BLITREF_D].accesses > 2;
}

static bool carry_in_a_stalled_ecs_blit(const Event *event)
{
    const BlitRecord *blit = event->blit;
    return event->kind == EVENT_BLIT && blit->by_bltsizh && blit->start.rows > 1 &&
           (blit->start.bltcon0 & CHANNEL_FIELD) == CHANNEL_FIELD &&
           (blit->stalled_stages & SET_OF(BLITREF_STAGE_AREA_B)) &&
           (blit->start.pointer[BLITREF_B] ^ blit->end.pointer[BLITREF_B]) >> 19 == 1;
}

static bool some_bits_of_clxdat(const Event *event)
{
    return event->kind == EVENT_CLXDAT && (event->value & 0x1027) == 0x1021;
}

static void watch(void *context, const Event *event)
{
    Fault *fault = context;
    fault->triggered |= fault->trigger(event);
}

static bool fails(Fault *fault, const Case *test)
{
    fault->triggered = false;
    const EnvSetup setup = {.policy = policy_make(&golden_device, NULL, LEVEL_CYCLES, true),
                            .subscribers = &(Subscriber){watch, fault},
                            .subscriber_count = 1};
    Outcome outcome = {0};
    env_play(fault->env, &setup, test, &outcome);
    fault->work += outcome.run_cycles;
    return fault->triggered;
}

static bool still_fails(void *context, const Case *candidate)
{
    uint32_t line;
    g_autoptr(GString) cause = g_string_new(NULL);
    assert_true(case_check(candidate, &line, cause));
    for (size_t i = 0; i < candidate->count; i++) {
        const Statement *statement = &candidate->statements[i];
        assert_int_not_equal(statement->kind, STATEMENT_PICTURE);
        assert_true(statement->show || !statement_is_observation(statement));
    }
    Fault *fault = context;
    fault->tries++;
    return fails(fault, candidate);
}

static void assert_shrinks(Fault *fault, Case *test, size_t most_lines)
{
    shrink_case(test, still_fails, fault, &fault->work, AMPLE_WORK);
    assert_true(fails(fault, test));
    if (test->count + 1 + (test->chipset != BLITREF_OCS) > most_lines) {
        g_autoptr(GString) text = g_string_new(NULL);
        writer_append_case(text, test);
        fail_msg("more than %zu lines:\n%s", most_lines, text->str);
    }
}

static void shrink_generated(Fault fault, FeatureSet features, size_t count, size_t most_lines)
{
    const GeneratorOptions options = {.seed = 4, .features = features};
    Case test = {0};
    for (uint64_t index = 0; count > 0; index++) {
        assert_true(index < 100000);
        generator_make_case(&test, &options, index);
        if (fails(&fault, &test)) {
            assert_shrinks(&fault, &test, most_lines);
            count--;
        }
    }
    case_free(&test);
}

static void blitter_faults_shrink_to_a_few_lines(void **state)
{
    static Trigger *const triggers[] = {one_pixel_at_one_shift, one_octant_with_sing,
                                        carry_in_a_stalled_ecs_blit};
    for (size_t i = 0; i < G_N_ELEMENTS(triggers); i++) {
        shrink_generated((Fault){.env = *state, .trigger = triggers[i]},
                         ALL_FEATURES ^ SET_OF(FEATURE_COLLISIONS), 2, BLITTER_LINES);
    }
}

static void collision_faults_shrink_to_a_few_lines(void **state)
{
    shrink_generated((Fault){.env = *state, .trigger = some_bits_of_clxdat},
                     SET_OF(FEATURE_COLLISIONS), 1, DISPLAY_LINES);
}

static Case read_case(const char *text)
{
    CaseList list = {0};
    Case test = {0};
    g_autoptr(GString) error = g_string_new(NULL);
    assert_true(reader_read_text(&list, "t.blit", text, strlen(text), error));
    case_copy(&test, &list.cases[0]);
    test.file = NULL;
    case_list_free(&list);
    return test;
}

static bool word_3000_is_copied(const Event *event)
{
    return event->kind == EVENT_BLIT && event->blit->channel[BLITREF_A].highest == 0x1000 + 6000 &&
           event->blit->results.bits == 0x1234;
}

/* Each blit copies a word to the next address, so the one that fails needs all those before it. */
static void a_long_chain_is_replaced_by_what_it_leaves(void **state)
{
    g_autoptr(GString) source = g_string_new(NULL);
    g_string_append(source, "poke $1000 $1234\nwrite BLTCON0 $09f0\nwrite.l BLTAFWM -1\n"
                            "write BLTAPT $1000\nwrite BLTDPT $1002\n");
    for (int blit = 0; blit < 4000; blit++) {
        g_string_append(source, "write BLTSIZE $41\nwait\nexpect BZERO 0\n");
    }
    Case test = read_case(source->str);
    Fault fault = {.env = *state, .trigger = word_3000_is_copied};
    assert_shrinks(&fault, &test, 8);
    assert_true(fault.tries > 0 && fault.tries <= 2000);
    case_free(&test);
}

static bool bzero_reads_1(const Event *event)
{
    return event->kind == EVENT_BZERO && event->value != 0;
}

static const char wordy_case[] = "case wordy\n"
                                 "chipset ecs\n"
                                 "contention 50\n"
                                 "noise $01000 100 $00000001\n"
                                 "write BLTCON0 $0900\n"
                                 "write BLTSIZE $0208\n"
                                 "wait\n"
                                 "picture a.png $01000 16 16 1\n"
                                 "expect mem $00000 $0000\n"
                                 "expect BZERO 1\n";

static void assert_wordy_case_becomes(Fault fault, uint64_t allowance, const char *expected)
{
    Case test = read_case(wordy_case);
    shrink_case(&test, still_fails, &fault, &fault.work, allowance);
    g_autoptr(GString) text = g_string_new(NULL);
    writer_append_case(text, &test);
    assert_string_equal(text->str, expected);
    case_free(&test);
}

static void a_failing_read_stays_as_a_show(void **state)
{
    assert_wordy_case_becomes((Fault){.env = *state, .trigger = bzero_reads_1}, AMPLE_WORK,
                              "case wordy\nwrite BLTSIZE $0041\nshow BZERO\n");
}

static void a_case_that_does_not_fail_is_left_whole(void **state)
{
    assert_wordy_case_becomes((Fault){.env = *state, .trigger = some_bits_of_clxdat}, AMPLE_WORK,
                              wordy_case);
}

static void without_an_allowance_nothing_changes(void **state)
{
    assert_wordy_case_becomes((Fault){.env = *state, .trigger = bzero_reads_1}, 0, wordy_case);
}

/* The clock plays no part, so each allowance gives one result, and a larger one gets further. */
static void shrinking_stops_when_its_work_is_spent(void **state)
{
    size_t tries = 0;
    for (uint64_t allowance = 1000; allowance <= 4000; allowance *= 2) {
        Fault fault = {.env = *state, .trigger = bzero_reads_1, .work = 1000000};
        Case test = read_case(wordy_case);
        shrink_case(&test, still_fails, &fault, &fault.work, allowance);
        assert_in_range(fault.work - 1000000, allowance * 9 / 10, allowance + 1000);
        assert_true(fault.tries > tries);
        tries = fault.tries;
        case_free(&test);
    }
}

static int create_env(void **state)
{
    *state = env_create(&golden_device, NULL);
    return 0;
}

static int destroy_env(void **state)
{
    env_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blitter_faults_shrink_to_a_few_lines),
        cmocka_unit_test(collision_faults_shrink_to_a_few_lines),
        cmocka_unit_test(a_long_chain_is_replaced_by_what_it_leaves),
        cmocka_unit_test(a_failing_read_stays_as_a_show),
        cmocka_unit_test(a_case_that_does_not_fail_is_left_whole),
        cmocka_unit_test(without_an_allowance_nothing_changes),
        cmocka_unit_test(shrinking_stops_when_its_work_is_spent),
    };
    return cmocka_run_group_tests_name("shrinker", tests, create_env, destroy_env);
}
