#include "analysis/play.h"

#include <string.h>

#include "device/model.h"
#include "scenario/reader.h"
#include "support/cmocka.h"

Policy play_strictly(void)
{
    return policy_make(&golden_device, NULL, LEVEL_CYCLES, true);
}

static CaseList read_cases(const char *scenario)
{
    CaseList list = {0};
    g_autoptr(GString) error = g_string_new(NULL);
    reader_read_text(&list, "t.blit", scenario, strlen(scenario), error);
    assert_string_equal(error->str, "");
    return list;
}

static void play_and_free(CaseList *list, const EnvSetup *setup)
{
    Env *env = env_create(&golden_device, NULL);
    Outcome outcome = {0};
    env_play(env, setup, &list->cases[0], &outcome);
    assert_string_equal(outcome.failure.message, "");
    env_destroy(env);
    case_list_free(list);
}

void play(const char *scenario, const EnvSetup *setup)
{
    CaseList list = read_cases(scenario);
    play_and_free(&list, setup);
}

char *play_commented(const char *scenario, Subscriber (*subscribe)(const Commentary *))
{
    CaseList list = read_cases(scenario);
    const Commentary commentary = {.test = &list.cases[0], .out = g_string_new(NULL)};
    const Subscriber subscriber = subscribe(&commentary);
    play_and_free(
        &list,
        &(EnvSetup){.policy = play_strictly(), .subscribers = &subscriber, .subscriber_count = 1});
    commentary_free(subscriber);
    return g_string_free(commentary.out, FALSE);
}

void play_assert_contains(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        fail_msg("\"%s\" is missing from:\n%.900s", part, text);
    }
}
