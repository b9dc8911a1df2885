/* The environment: a device under test (the DUT) and a reference on one bus, each with its own RAM.
 * Stimulus reaches it as a Host, and each blit and each read of CLXDAT gets a result.
 *
 *   Host -> driver -> predictor -> steps -> runner -> devices -> scoreboard -> results */
#ifndef TB_ENV_H
#define TB_ENV_H

#include "scenario/host.h"
#include "tb/log.h"
#include "tb/setup.h"

typedef struct Env Env;

/* `ref` is NULL for the golden model. One Env plays any number of cases in turn. */
Env *env_create(const DeviceType *dut, const DeviceType *ref);
void env_destroy(Env *env);

/* A case runs from begin to end, and `outcome` follows it all the while. `chipset` is a
 * BlitrefChipset. The end finishes a blit that is still running, and returns the time in ns of the
 * mismatch in the waves, or -1. */
Host *env_begin(Env *env, const EnvSetup *setup, int chipset, Outcome *outcome);
int64_t env_end(Env *env);

/* Begins, plays the case's statements, and ends. It turns on the logs that they need. */
int64_t env_play(Env *env, const EnvSetup *setup, const Case *test, Outcome *outcome);

/* As the last case left them. The times need `logs`. */
const BlitrefRam *env_dut_ram(const Env *env);
const BlitrefRam *env_ref_ram(const Env *env);
BlitTimes env_dut_times(const Env *env);
BlitTimes env_ref_times(const Env *env);

#endif
