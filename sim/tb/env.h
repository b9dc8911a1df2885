/* The environment: a device under test (the DUT) and a reference on one bus, each with its own RAM,
 * compared as they run. Stimulus reaches it as a Host. */
#ifndef TB_ENV_H
#define TB_ENV_H

#include <glib.h>

#include <blitref/pixels.h>

#include "device/device.h"
#include "scenario/host.h"
#include "tb/log.h"
#include "tb/outcome.h"
#include "tb/policy.h"
#include "tb/subscriber.h"

typedef struct {
    Policy policy;
    const Subscriber *subscribers;
    size_t subscriber_count;
    GString *shown; /* gets the lines of `show`; NULL drops them */

    const char *waves; /* an FST for the DUT to write, or NULL */
    /* With a failure that the case is known to have, the waves hold only the raster lines round its
     * origin, and mark it. NULL gives the whole case. */
    const Failure *waves_around;

    BlitrefCanvas *canvas; /* for the golden model's pixels, or NULL */
    bool logs; /* keep the accesses for `expect bus`, `slots` and `trace`; it costs time */
} EnvSetup;

/* What a device did in the last blit. Times count from the size write, and are 0 for "never". */
typedef struct {
    uint64_t accesses;
    uint32_t interrupts;
    int64_t first_access, last_access;
    int64_t busy_rise, busy_fall; /* the first cycles in which BBUSY reads 1, and 0 again */
    int64_t irq;
    Pins first_accesses[FIRST_ACCESSES]; /* only with `logs` */
} BlitTimes;

typedef struct Env Env;

/* `ref` is NULL for the golden model. One Env plays any number of cases in turn. */
Env *env_create(const DeviceType *dut, const DeviceType *ref);
void env_destroy(Env *env);

/* A case runs from begin to end, and `outcome` follows it all the while. `chipset` is a
 * BlitrefChipset. The end finishes a blit that is still running, and returns the time in ns of the
 * mismatch in the waves, or -1. */
Host *env_begin(Env *env, const EnvSetup *setup, int chipset, Outcome *outcome);
int64_t env_end(Env *env);

/* Begins, plays the case's statements, and ends. It turns `logs` on if they need it. */
int64_t env_play(Env *env, const EnvSetup *setup, const Case *test, Outcome *outcome);

/* As the last case left them. */
const BlitrefRam *env_dut_ram(const Env *env);
const BlitrefRam *env_ref_ram(const Env *env);
BlitTimes env_dut_times(const Env *env);
BlitTimes env_ref_times(const Env *env);

#endif
