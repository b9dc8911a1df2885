#include "tb/rig.h"

#include <string.h>

#include "scenario/reader.h"
#include "stimulus/stimulus.h"

static const Rig *active;

static size_t run_tampered(Device *device, const Cycle *cycles, Pins *pins, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Cycle cycle = cycles[i];
        if (active->tamper_inputs != NULL) {
            active->tamper_inputs((Golden *)device, &cycle);
        }
        golden_device.run(device, &cycle, &pins[i], 1);
        if (active->tamper_outputs != NULL) {
            active->tamper_outputs((Golden *)device, &cycles[i], &pins[i]);
        }
    }
    return count;
}

const DeviceType *rig_device(const Rig *rig)
{
    static DeviceType type;
    active = rig;
    type = golden_device;
    type.users_units = type.units;
    type.emulator = rig->emulator;
    type.finest_level = rig->untimed ? LEVEL_RESULTS : LEVEL_CYCLES;
    type.run = run_tampered;
    return &type;
}

static const DeviceType *reference(const Rig *rig)
{
    return rig->against_itself ? &golden_device : NULL;
}

Policy rig_policy(const Rig *rig)
{
    Policy policy = policy_make(rig_device(rig), reference(rig), rig->level, rig->unsettled);
    policy.offsets = rig->offsets;
    return policy;
}

static bool keep_result(void *context, const Result *result)
{
    Played *played = context;
    if (!result->is_read && result->number < MAX_KEPT_RESULTS) {
        played->failed[result->number] = result->failed;
    }
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        played->digest = digest_of(played->digest, result->digests[aspect]);
    }
    return true;
}

static Played play_cases(const Rig *rig, const Case *cases, size_t count)
{
    Played result = {0};
    g_autoptr(GString) shown = g_string_new(NULL);
    Env *env = env_create(rig_device(rig), reference(rig));
    for (size_t i = 0; i < count; i++) {
        env_play(env,
                 &(EnvSetup){
                     .policy = rig_policy(rig), .shown = shown, .results = {keep_result, &result}},
                 &cases[i], &result.outcome);
    }
    env_destroy(env);
    g_strlcpy(result.shown, shown->str, sizeof result.shown);
    return result;
}

Played rig_play_case(const Rig *rig, const Case *test)
{
    return play_cases(rig, test, 1);
}

Played rig_play(const Rig *rig, const char *scenario)
{
    CaseList list = {0};
    g_autoptr(GString) error = g_string_new(NULL);
    reader_read_text(&list, "t.blit", scenario, strlen(scenario), error);
    assert_string_equal(error->str, "");
    const Played result = play_cases(rig, list.cases, list.count);
    case_list_free(&list);
    return result;
}

Outcome rig_fuzz(const Rig *rig, FeatureSet features, uint64_t cases)
{
    const EnvSetup setup = {.policy = rig_policy(rig), .logs = true}; /* no shortcut is taken */
    GeneratorOptions options = generator_options(&setup.policy, rig_device(rig), 1, features);
    options.unsettled = options.in_step = true; /* what is not enforced must be waived */
    Env *env = env_create(rig_device(rig), reference(rig));
    Case test = {0};
    Outcome outcome = {0};
    Tally sum = {0};
    for (uint64_t i = 0; i < cases && outcome.failure.kind == FAILURE_NONE; i++) {
        if (!generator_is_marathon(i)) {
            generator_make_case(&test, &options, i);
            env_play(env, &setup, &test, &outcome);
            tally_add(&sum, &outcome.tally);
        }
    }
    if (outcome.failure.kind != FAILURE_NONE) {
        print_message("%s, cycle %lu: %s\n", test.name, (unsigned long)outcome.failure.place.cycle,
                      outcome.failure.message);
    }
    case_free(&test);
    env_destroy(env);
    outcome.tally = sum;
    return outcome;
}
