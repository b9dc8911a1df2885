/* Constrained-random cases. docs/test-plan.md says what they aim at. */
#ifndef STIMULUS_GENERATOR_H
#define STIMULUS_GENERATOR_H

#include <stdbool.h>
#include <stdint.h>

#include "tb/outcome.h"
#include "scenario/case.h"

typedef struct {
    uint64_t seed;
    /* Not empty. ECS, BZERO and contention need a blit to carry them: if the set holds none that
     * can, plain area blits are made. */
    FeatureSet features;
    bool unsettled; /* also make the blits on which other implementations disagree */
} GeneratorOptions;

/* Makes `test` the case "fuzz-SEED-INDEX", which depends on the options and the index alone. */
void generator_make_case(Case *test, const GeneratorOptions *options, uint64_t index);

#endif
