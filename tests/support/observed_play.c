#include "support/observed_play.h"

#include <string.h>

#include "cosim/player.h"
#include "dut/device.h"
#include "scenario/reader.h"
#include "support/cmocka.h"

int observed_play_open(void **state)
{
    Text error = {0};
    const DeviceApi *api = device_load(NULL, &error);
    text_free(&error);
    *state = api != NULL ? bench_create(api) : NULL;
    return *state == NULL;
}

int observed_play_close(void **state)
{
    bench_destroy(*state);
    return 0;
}

Outcome observed_play(Bench *bench, const Case *test, Subscriber observer)
{
    const PlayOptions options = {
        .standard = {.level = LEVEL_CYCLES, .unsettled = true},
        .observers = &observer,
        .observer_count = 1,
    };
    Outcome outcome = {0};
    player_play(bench, test, &options, &outcome);
    return outcome;
}

Case observed_play_read(const char *scenario)
{
    CaseList list = {0};
    Text error = {0};
    if (!reader_read_text(&list, "test", scenario, strlen(scenario), &error)) {
        fail_msg("%s", text_string(&error));
    }
    Case test = {0};
    case_copy(&test, &list.cases[0]);
    test.file = NULL;
    case_list_free(&list);
    return test;
}
