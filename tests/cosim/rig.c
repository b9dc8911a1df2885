#include "cosim/rig.h"

#include <stdio.h>

#include "scenario/reader.h"
#include "support/cmocka.h"

static const Rig *current;
static uint64_t slots;

static DevicePins slot(DeviceInstance *device, uint32_t inputs, uint16_t last_read_data)
{
    DevicePins pins = blitsim_device.slot(device, inputs, last_read_data);
    if (current->tamper_slot != NULL) {
        current->tamper_slot(slots++, inputs, &pins);
    }
    return pins;
}

static uint16_t clxdat(const DeviceInstance *device)
{
    const uint16_t value = blitsim_device.clxdat(device);
    return current->tamper_clxdat != NULL ? current->tamper_clxdat(value) : value;
}

Played rig_play_case(const Rig *rig, const Case *test)
{
    /* One bench for all, so that every test also checks that a case leaves nothing behind. */
    static DeviceApi api;
    static Bench *bench;
    static Text shown;
    api = blitsim_device;
    api.slot = slot;
    api.clxdat = clxdat;
    api.users_blitter = api.users_collision = rig->as_users;
    bench = bench != NULL ? bench : bench_create(&api);
    current = rig;
    slots = 0;

    Played played;
    text_clear(&shown);
    player_play(bench, test, &(PlayOptions){.standard = rig->standard, .shown = &shown},
                &played.outcome);
    played.shown = text_string(&shown);
    return played;
}

Played rig_play(const Rig *rig, const char *format, ...)
{
    Text text = {0};
    Text error = {0};
    CaseList list = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    reader_read_text(&list, "test", text.str, text.len, &error);
    assert_string_equal(text_string(&error), "");
    const Played played = rig_play_case(rig, &list.cases[0]);
    case_list_free(&list);
    text_free(&text);
    return played;
}

void rig_assert_failure(Played played, FailureKind kind)
{
    if (played.outcome.failure.kind != kind) {
        fail_msg("%s (%s), not %s", failure_kind_name(played.outcome.failure.kind),
                 played.outcome.failure.message, failure_kind_name(kind));
    }
}
