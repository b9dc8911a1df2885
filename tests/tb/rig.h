/* The testbench with no RTL: the DUT is the golden model, which a test may tamper with. */
#ifndef TB_RIG_H
#define TB_RIG_H

#include "device/model.h"
#include "support/cmocka.h"
#include "tb/env.h"

enum {
    MAX_KEPT_RESULTS = 8,
};

typedef struct {
    Level level;
    bool unsettled;
    bool against_itself; /* the reference is a second, honest, device */
    bool emulator;       /* the DUT may store where its pins do not say */
    bool untimed;        /* it declares no level but `results` */
    Offsets offsets;

    /* Each may be NULL. They are called before and after every cycle that the DUT runs. */
    void (*tamper_inputs)(Golden *dut, Cycle *cycle);
    void (*tamper_outputs)(Golden *dut, const Cycle *cycle, Pins *pins);
} Rig;

typedef struct {
    Outcome outcome;
    char shown[1024];
    AspectSet failed[MAX_KEPT_RESULTS]; /* of each blit, by its number */
    uint64_t digest;                    /* of all that a baseline would pin */
} Played;

/* The DUT counts as a user's, with both units. */
const DeviceType *rig_device(const Rig *rig);
Policy rig_policy(const Rig *rig);
Played rig_play_case(const Rig *rig, const Case *test);

/* Plays all the cases in one Env, and returns what came of the last. */
Played rig_play(const Rig *rig, const char *scenario);

/* Plays generated cases that suit the policy, but for marathons. Returns the first failure. */
Outcome rig_fuzz(const Rig *rig, FeatureSet features, uint64_t cases);

#define assert_passes(result)        assert_string_equal((result).outcome.failure.message, "")
#define assert_fails(result, wanted) assert_int_equal((result).outcome.failure.kind, wanted)

#endif
