/* What a planned blit reads. */
#ifndef FUZZ_BLIT_DATA_H
#define FUZZ_BLIT_DATA_H

#include <stdint.h>

#include "fuzz/blit_plan.h"

/* A value for a source's data register. */
uint16_t blit_data_word(Draft *draft, const BlitPlan *plan, BlitrefChannel source);

/* Stores data wherever the registers, as they now stand, will send the blit. */
void blit_data_store(Draft *draft, const BlitPlan *plan);

#endif
