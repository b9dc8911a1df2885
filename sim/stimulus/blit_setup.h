/* The register writes that set a planned blit up. */
#ifndef STIMULUS_BLIT_SETUP_H
#define STIMULUS_BLIT_SETUP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "stimulus/blit_plan.h"

enum {
    SETUP_MOST_WRITES = 24
};

typedef struct {
    uint16_t reg;
    bool is_long;
    uint32_t value;
} SetupWrite;

typedef struct {
    SetupWrite writes[SETUP_MOST_WRITES];
    size_t count;
} BlitSetup;

/* Everything but the size, in the usual order or in any. Registers that the plan keeps are left
 * out, unless that would make a blit that the options do not allow. */
void blit_setup_choose(BlitSetup *setup, Draft *draft, const BlitPlan *plan);

#endif
