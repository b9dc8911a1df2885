/* What a planned blit reads. */
#ifndef STIMULUS_BLIT_DATA_H
#define STIMULUS_BLIT_DATA_H

#include <stdint.h>

#include "stimulus/blit_plan.h"

/* A value for a source's data register. */
uint16_t blit_data_word(Draft *draft, const BlitPlan *plan, BlitrefChannel source);

/* Stores data wherever the registers, as they now stand, will send the blit. */
void blit_data_store(Draft *draft, const BlitPlan *plan);

#endif
