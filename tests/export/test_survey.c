/* The survey must probe every unsettled rule that it can, and name those who give each answer.
 *
 * survey-minimig.txt and survey-vamiga.txt are what the whole of Minimig (c2fa2dd, under Verilator)
 * and vAmiga 4.5 printed for an earlier survey, as OCS machines. Never edit them. */
#include "amiga/export/export.h"
#include "device/model.h"
#include "support/cmocka.h"
#include "support/command.h"
#include "tb/env.h"

enum {
    MAX_NAME_LENGTH = 19, /* on the screen */
    MAX_MEANING_LENGTH = 50,
    MEASURED_PROBES = 42, /* in each report */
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
    doubts->beam |= event->chips->beam.notes.seen;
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
    assert_int_equal(~doubts.pixels % (1U << BLITREF_DOUBTS), 0);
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
            assert_true(strcspn(answer->meaning, "(") <= MAX_MEANING_LENGTH);
            assert_int_equal(strstr(answer->meaning, "blitsim") != NULL, i == 0);
            for (size_t j = 0; j < i; j++) {
                assert_int_not_equal(answer->value, request.answers[j].value);
            }
        }
    }
    survey_free(&survey);
}

/* The last two values that the report shows for a probe. False if it has not played that one. */
static bool find_measured(const char *report, const char *name, uint32_t *value)
{
    /* The reports have bltadat-write under the name that another probe has now. */
    if (strcmp(name, "copper-timing") == 0) {
        return false;
    }
    g_autofree char *pattern =
        g_strdup_printf("expect (?:mem \\S+|\\w+)(?: \\$(\\w+))?? \\$?(\\w+)\nok \\d+ - %s:",
                        strcmp(name, "bltadat-write") == 0 ? "copper-timing" : name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, report, 0, &match)) {
        return false;
    }
    g_auto(GStrv) words = g_match_info_fetch_all(match);
    *value = (uint32_t)(g_ascii_strtoull(words[1], NULL, 16) << 16 |
                        g_ascii_strtoull(words[2], NULL, 16));
    return true;
}

static void assert_named_as_measured(const char *implementation, const char *path)
{
    g_autofree char *report = NULL;
    assert_true(g_file_get_contents(path, &report, NULL, NULL));
    Survey survey = {0};
    load(&survey);
    unsigned named = 0;
    for (size_t probe = 0; probe < survey.probes.count; probe++) {
        const ExportRequest request = survey_request(&survey, probe);
        uint32_t value = 0;
        const bool is_measured = find_measured(report, request.test->name, &value);
        for (size_t i = 0; i < request.answer_count; i++) {
            const KnownAnswer *answer = &request.answers[i];
            const bool is_named = strstr(answer->meaning, implementation) != NULL;
            if (is_named != (is_measured && answer->value == value)) {
                fail_msg("line %u is wrong about %s", answer->line, implementation);
            }
            named += is_named;
        }
    }
    assert_int_equal(named, MEASURED_PROBES);
    survey_free(&survey);
}

static void an_implementation_is_named_where_it_printed_that_answer(void **state)
{
    (void)state;
    assert_named_as_measured("Minimig", "tests/export/survey-minimig.txt");
    assert_named_as_measured("vAmiga", "tests/export/survey-vamiga.txt");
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
        cmocka_unit_test(an_implementation_is_named_where_it_printed_that_answer),
        COMMAND_TEST(blitsim_gives_its_own_answer_to_every_probe),
    };
    return cmocka_run_group_tests_name("survey", tests, NULL, NULL);
}
