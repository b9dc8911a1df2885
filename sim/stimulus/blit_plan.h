/* The choices that make one blit, shared by the parts of the generator that build it. */
#ifndef STIMULUS_BLIT_PLAN_H
#define STIMULUS_BLIT_PLAN_H

#include <stdbool.h>
#include <stdint.h>

#include "stimulus/draft.h"

typedef struct {
    uint16_t bltcon0, bltcon1;
    uint32_t rows, words;
    bool by_bltsizh;
    uint32_t keep_percent; /* the chance that a register is left as it is */

    /* Noise never gives BZERO. So a quiet blit's sources are plain backgrounds that the minterm
     * turns into zeros, with at most one odd pixel each, aimed at one pixel of the result. */
    bool quiet;
    uint16_t background[BLITREF_D];
    uint32_t target; /* counts pixels in the order of the blit, and may lie just past its end */
    bool pair;       /* the pixel to the left of each odd one is odd too */
} BlitPlan;

/* Chooses a blit that the options allow. */
BlitPlan blit_plan_choose(Draft *draft);

static inline bool blit_plan_is_line(const BlitPlan *plan)
{
    return (plan->bltcon1 & BLITREF_LINE) != 0;
}

#endif
