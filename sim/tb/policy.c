#include "tb/policy.h"

#include <stdlib.h>

#include <glib.h>

#include <blitref/blitter.h>

enum {
    USERS_CLXDAT_LAG = 8, /* as docs/your-core.md allows */
};

Policy policy_make(const DeviceType *dut, const DeviceType *ref, Level level, bool unsettled)
{
    const DeviceType *other = ref != NULL ? ref : dut;
    const uint8_t compared = dut->units & other->units;
    const uint8_t users = dut->users_units | other->users_units;
    const Level finest = MIN(dut->finest_level, other->finest_level);
    return (Policy){
        .level = MIN(level, finest),
        .units = users != 0 ? users & compared : compared,
        .compared_units = compared,
        .strict_units = (uint8_t)(unsettled || ref != NULL ? compared : compared & ~users),
        .takes_aga = dut->takes_aga && other->takes_aga,
        .timed = finest > LEVEL_RESULTS,
        .hidden_stores = dut->emulator || other->emulator,
        .pixel_clocked = dut->annotate != NULL && other->annotate != NULL,
        .equivalence = ref != NULL,
        .clxdat_lag = users & UNIT_COLLISION ? USERS_CLXDAT_LAG : 0,
        .dut_name = ref != NULL     ? "DUT"
                    : dut->emulator ? "emulator"
                                    : "RTL",
        .ref_name = ref != NULL ? "reference" : "model",
    };
}

uint32_t policy_waived_doubts(const Policy *policy)
{
    if (policy->equivalence) {
        return 0;
    }
    return policy->strict_units & UNIT_BLITTER ? BLITREF_DOUBTS_OPEN : UINT32_MAX;
}

int32_t policy_widest_offset(const Policy *policy)
{
    const Offsets *offsets = &policy->offsets;
    const int32_t of_busy = MAX(abs(offsets->busy_rise), abs(offsets->busy_fall));
    const int32_t of_others = MAX(abs(offsets->start), abs(offsets->irq));
    return MAX(of_busy, of_others);
}
