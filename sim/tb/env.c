#include "tb/env.h"

#include "tb/driver.h"
#include "tb/expect.h"
#include "tb/runner.h"
#include "util/watchdog.h"

struct Env {
    EnvSetup setup;
    Driver driver;
    Runner runner;
};

static Prediction *prediction_of(Env *env)
{
    return &env->driver.predictor.prediction;
}

Env *env_create(const DeviceType *dut, const DeviceType *ref)
{
    Env *env = g_new0(Env, 1);
    steps_create(&prediction_of(env)->steps, runner_play, &env->runner);
    rams_create(&prediction_of(env)->memory, 1);
    devices_create(&env->runner.devices, dut, ref);
    return env;
}

void env_destroy(Env *env)
{
    devices_destroy(&env->runner.devices);
    rams_destroy(&prediction_of(env)->memory);
    steps_destroy(&prediction_of(env)->steps);
    g_free(env);
}

static Host *begin(Env *env, const EnvSetup *setup, BlitrefChipset chipset, const Case *test,
                   Outcome *outcome)
{
    Devices *devices = &env->runner.devices;
    /* The case before may have left stores that were not seen. */
    if (env->setup.policy.hidden_stores || env->setup.waves != NULL) {
        rams_mark_all(&devices->rams);
    }
    *outcome = (Outcome){0};
    env->setup = *setup;
    env->setup.waves = devices->dut.type->annotate != NULL ? setup->waves : NULL;
    if (test != NULL) {
        expect_ask_for_logs(test, &env->setup);
    }
    runner_begin(&env->runner, &env->setup, chipset, outcome);
    driver_begin(&env->driver, &env->setup, chipset, outcome);
    prediction_notify(prediction_of(env), &(Event){.kind = EVENT_CASE, .test = test});
    return &env->driver.host;
}

Host *env_begin(Env *env, const EnvSetup *setup, int chipset, Outcome *outcome)
{
    return begin(env, setup, (BlitrefChipset)chipset, NULL, outcome);
}

int64_t env_end(Env *env)
{
    Outcome *outcome = prediction_of(env)->outcome;
    driver_end(&env->driver);
    outcome->tally.cycles = outcome->now.cycle;
    prediction_notify(prediction_of(env), &(Event){.kind = EVENT_END});
    const int64_t mismatch_ns =
        env->setup.waves != NULL ? waves_end(&env->runner.devices.waves) : -1;
    watchdog_rest();
    return mismatch_ns;
}

int64_t env_play(Env *env, const EnvSetup *setup, const Case *test, Outcome *outcome)
{
    host_play(begin(env, setup, test->chipset, test, outcome), test);
    return env_end(env);
}

const BlitrefRam *env_dut_ram(const Env *env)
{
    const Devices *devices = &env->runner.devices;
    return env->setup.policy.compared_units & UNIT_BLITTER ? devices->dut.ram : devices->model.ram;
}

const BlitrefRam *env_ref_ram(const Env *env)
{
    return env->runner.devices.ref->ram;
}

BlitTimes env_dut_times(const Env *env)
{
    return env->runner.devices.dut.log.times;
}

BlitTimes env_ref_times(const Env *env)
{
    return env->runner.devices.ref->log.times;
}
