/* Puts the driver behind a Host. */
#include "tb/env.h"

#include <string.h>

#include "tb/driver.h"
#include "tb/expect.h"
#include "util/watchdog.h"

struct Env {
    Host host;
    Driver driver;
};

/* Makes a call of the driver, unless the case is over. */
#define DRIVE(host, call, ...)                                                                     \
    do {                                                                                           \
        Driver *driver = &((Env *)(host))->driver;                                                 \
        if (!(host)->halted) {                                                                     \
            call(driver, ##__VA_ARGS__);                                                           \
        }                                                                                          \
        (host)->halted |= harness_halted(&driver->pipeline.harness);                               \
    } while (0)

static void begin_statement(Driver *driver, uint32_t line)
{
    watchdog_feed();
    driver->pipeline.harness.outcome->now.line = line;
    driver->pipeline.harness.outcome->now.step++;
}

static void read_register(Driver *driver, uint16_t reg, uint16_t *value)
{
    *value = reg == BLITREF_CLXDAT ? driver_read_clxdat(driver) : driver_read_dmaconr(driver, true);
}

static void observe(Driver *driver, const Case *test, const Statement *statement)
{
    if (statement_is_observation(statement)) {
        expect_observe(driver, test, statement);
        return;
    }
    driver_catch_up(driver);
    golden_show_pixels(&driver->pipeline.harness.golden);
    if (!harness_halted(&driver->pipeline.harness)) {
        harness_notify(&driver->pipeline.harness,
                       &(Event){.kind = EVENT_PICTURE, .test = test, .statement = statement});
    }
}

static void host_begin_statement(Host *host, uint32_t line)
{
    DRIVE(host, begin_statement, line);
}

static void host_write(Host *host, uint16_t reg, uint16_t value)
{
    DRIVE(host, driver_write, reg, value);
}

static uint16_t host_read(Host *host, uint16_t reg)
{
    uint16_t value = 0;
    DRIVE(host, read_register, reg, &value);
    return host->halted ? 0 : value;
}

static void host_idle(Host *host, uint32_t cycles)
{
    DRIVE(host, driver_idle, cycles);
}

static void host_wait(Host *host)
{
    DRIVE(host, driver_wait);
}

static void host_beam(Host *host, uint32_t line, uint32_t cycle)
{
    DRIVE(host, driver_beam, line, cycle);
}

static void host_frame(Host *host, uint32_t poll_interval)
{
    DRIVE(host, driver_frame, poll_interval);
}

static void host_contention(Host *host, ContentionKind kind, uint32_t percent, uint32_t seed)
{
    DRIVE(host, driver_contention, kind, percent, seed);
}

static void host_reset(Host *host)
{
    DRIVE(host, driver_reset);
}

static void host_cycles(Host *host, const RawCycle *cycles, size_t count)
{
    DRIVE(host, driver_cycles, cycles, count);
}

static void host_poke(Host *host, uint32_t address, const uint16_t *words, uint32_t count)
{
    DRIVE(host, driver_poke, address, words, count);
}

static void host_peek(Host *host, uint32_t address, uint16_t *words, uint32_t count)
{
    memset(words, 0, count * sizeof *words);
    DRIVE(host, driver_peek, address, words, count);
}

static void host_observe(Host *host, const Case *test, const Statement *statement)
{
    DRIVE(host, observe, test, statement);
}

Env *env_create(const DeviceType *dut, const DeviceType *ref)
{
    Env *env = g_new0(Env, 1);
    env->host = (Host){
        .begin_statement = host_begin_statement,
        .write = host_write,
        .read = host_read,
        .idle = host_idle,
        .wait = host_wait,
        .beam = host_beam,
        .frame = host_frame,
        .contention = host_contention,
        .reset = host_reset,
        .cycles = host_cycles,
        .poke = host_poke,
        .peek = host_peek,
        .observe = host_observe,
    };
    harness_create(&env->driver.pipeline.harness, dut, ref);
    return env;
}

void env_destroy(Env *env)
{
    harness_destroy(&env->driver.pipeline.harness);
    g_free(env);
}

static Host *begin(Env *env, const EnvSetup *setup, BlitrefChipset chipset, const Case *test,
                   Outcome *outcome)
{
    driver_begin(&env->driver, setup, chipset, outcome);
    harness_notify(&env->driver.pipeline.harness, &(Event){.kind = EVENT_CASE, .test = test});
    env->host.ram_bytes = chipset_ram_bytes(chipset);
    env->host.halted = false;
    return &env->host;
}

Host *env_begin(Env *env, const EnvSetup *setup, int chipset, Outcome *outcome)
{
    return begin(env, setup, (BlitrefChipset)chipset, NULL, outcome);
}

int64_t env_end(Env *env)
{
    driver_end(&env->driver);
    harness_notify(&env->driver.pipeline.harness, &(Event){.kind = EVENT_END});
    const int64_t mismatch_ns = harness_end(&env->driver.pipeline.harness);
    watchdog_rest();
    return mismatch_ns;
}

int64_t env_play(Env *env, const EnvSetup *setup, const Case *test, Outcome *outcome)
{
    EnvSetup own = *setup;
    own.logs |= expect_needs_logs(test);
    host_play(begin(env, &own, test->chipset, test, outcome), test);
    return env_end(env);
}

const BlitrefRam *env_dut_ram(const Env *env)
{
    const Harness *harness = &env->driver.pipeline.harness;
    return (harness->setup.policy.compared_units & UNIT_BLITTER ? harness->dut : harness->lanes)
        ->ram;
}

const BlitrefRam *env_ref_ram(const Env *env)
{
    return env->driver.pipeline.harness.ref->ram;
}

static BlitTimes times_of(const Lane *lane)
{
    const Monitor *monitor = &lane->monitor;
    BlitTimes times = {
        .accesses = monitor->accesses,
        .interrupts = (uint32_t)monitor->interrupts,
        .first_access = monitor->first_access.cycles,
        .last_access = monitor->last_access.cycles,
        .busy_rise = monitor->busy_rise.cycles,
        .busy_fall = monitor->busy_fall.cycles,
        .irq = monitor->irq.cycles,
    };
    memcpy(times.first_accesses, lane->log.first_accesses, sizeof times.first_accesses);
    return times;
}

BlitTimes env_dut_times(const Env *env)
{
    return times_of(env->driver.pipeline.harness.dut);
}

BlitTimes env_ref_times(const Env *env)
{
    return times_of(env->driver.pipeline.harness.ref);
}
