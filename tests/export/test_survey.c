/* The survey must probe every unsettled rule that it can, and know blitsim's own answers. */
#include "amiga/export/export.h"
#include "device/model.h"
#include "support/cmocka.h"
#include "support/command.h"
#include "tb/env.h"

enum {
    MAX_NAME_LENGTH = 19, /* on the screen */
    MAX_MEANING_LENGTH = 50,
};

typedef struct {
    uint32_t blitter, pixels, beam;
} Doubts;

static void load(Survey *survey)
{
    g_autoptr(GString) error = g_string_new(NULL);
    if (!survey_load(survey, "sim/amiga/export/survey.blit", error)) {
        fail_msg("%s", error->str);
    }
}

static void gather(void *context, const Event *event)
{
    Doubts *doubts = context;
    doubts->blitter |= event->kind == EVENT_UNSETTLED ? event->set : 0;
    doubts->pixels |= event->kind == EVENT_FRAME ? event->set : 0;
    doubts->beam |= event->golden->beam->notes.seen;
}

/* docs/export.md says why the exceptions have no probe. */
static void the_probes_raise_the_models_doubts(void **state)
{
    (void)state;
    Survey survey = {0};
    load(&survey);
    Doubts doubts = {0};
    const EnvSetup setup = {.policy = policy_make(&golden_device, NULL, LEVEL_CYCLES, true),
                            .subscribers = &(Subscriber){gather, &doubts},
                            .subscriber_count = 1};
    Env *env = env_create(&golden_device, NULL);
    for (size_t i = 0; i < survey.probes.count; i++) {
        env_play(env, &setup, &survey.probes.cases[i], &(Outcome){0});
    }
    env_destroy(env);
    survey_free(&survey);

    const uint32_t unsettled_notes = (1U << BLITREF_NOTES) - (1U << BLITREF_FIRST_UNSETTLED_NOTE);
    assert_int_equal(~doubts.blitter % (1U << BLITREF_BLITTER_DOUBTS),
                     BLITREF_DOUBT_EARLY_MODULO | BLITREF_DOUBT_DOFF_FETCHED);
    assert_int_equal(~doubts.pixels % (1U << BLITREF_DOUBTS), 1U << BLITREF_DOUBT_SPRITE_SLOT);
    assert_int_equal(~doubts.beam & unsettled_notes, 1U << BLITREF_NOTE_SPRITE_EDGE);
}

static void the_answers_differ_and_fit_the_screen(void **state)
{
    (void)state;
    Survey survey = {0};
    load(&survey);
    for (size_t probe = 0; probe < survey.probes.count; probe++) {
        const ExportRequest request = survey_request(&survey, probe);
        assert_true(strlen(request.test->name) <= MAX_NAME_LENGTH);
        assert_true(request.answer_count > 0);
        for (size_t i = 0; i < request.answer_count; i++) {
            const KnownAnswer *answer = &request.answers[i];
            assert_true(strlen(answer->meaning) <= MAX_MEANING_LENGTH);
            assert_int_equal(strstr(answer->meaning, "blitsim") != NULL, i == 0);
            for (size_t j = 0; j < i; j++) {
                assert_int_not_equal(answer->value, request.answers[j].value);
            }
        }
    }
    survey_free(&survey);
}

static void blitsim_gives_its_own_answer_to_every_probe(void **state)
{
    (void)state;
    command_assert_lacks(command_shell("$BLITSIM export --unsettled -o $SCRATCH/t.rom").out,
                         "left out");
    g_autoptr(GString) reports = g_string_new(NULL);
    for (const char *const *chipset = chipset_names; *chipset != NULL; chipset++) {
        const CommandResult result =
            command_blitsim("exec $SCRATCH/t.rom --no-pictures --chipset %s", *chipset);
        command_assert_status(result, 0);
        command_assert_lacks(result.out, "none of the known answers");
        g_string_append(reports, result.out);
    }
    Survey survey = {0};
    load(&survey);
    for (size_t probe = 0; probe < survey.probes.count; probe++) {
        const ExportRequest request = survey_request(&survey, probe);
        for (size_t i = 0; i < request.answer_count; i++) {
            g_autofree char *line =
                g_strdup_printf(" - %s: %s\n", request.test->name, request.answers[i].meaning);
            (i == 0 ? command_assert_contains : command_assert_lacks)(reports->str, line);
        }
    }
    survey_free(&survey);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_probes_raise_the_models_doubts),
        cmocka_unit_test(the_answers_differ_and_fit_the_screen),
        COMMAND_TEST(blitsim_gives_its_own_answer_to_every_probe),
    };
    return cmocka_run_group_tests_name("survey", tests, NULL, NULL);
}
