/* Constrained-random cases. docs/fuzzing.md says what they aim at. */
#ifndef STIMULUS_GENERATOR_H
#define STIMULUS_GENERATOR_H

#include <stdbool.h>
#include <stdint.h>

#include "scenario/case.h"
#include "tb/outcome.h"
#include "tb/policy.h"

typedef struct {
    uint64_t seed;
    /* Not empty. ECS, BZERO, contention and live need a blit to carry them: if the set holds none
     * that can, plain area blits are made. */
    FeatureSet features;
    bool unsettled; /* also rely on unsettled rules, and on what reset leaves in the registers */
    bool aga;       /* also show scenes on AGA */
    bool ocs_only;  /* and not even on ECS */
    bool in_step;   /* also make cases whose results depend on the blitter's timing */
    bool first_edition; /* make the very cases that a baseline of version 1 names */
} GeneratorOptions;

/* The options that make what the policy checks, and little else. A `features` of 0 stands for all
 * those of the units under test. It is cheap: call it for each case if the policy can change. */
GeneratorOptions generator_options(const Policy *policy, const DeviceType *dut, uint64_t seed,
                                   FeatureSet features);

/* Makes `test` the case "fuzz-SEED-INDEX", which depends on the options and the index alone. */
void generator_make_case(Case *test, const GeneratorOptions *options, uint64_t index);

/* Whether the case at this index may be a marathon: one that takes thousands of times as long as
 * most, to reach a long stall, pause or idle time, or very many blits, words, rows or frames. */
bool generator_is_marathon(uint64_t index);

#endif
