/* The predictor runs the golden chipset cycle by cycle, and turns each cycle into a step. It knows
 * nothing of how the devices do, and the stimulus gets its answers from it. */
#ifndef TB_PREDICTOR_H
#define TB_PREDICTOR_H

#include "tb/arbiter.h"
#include "tb/blits.h"
#include "tb/frames.h"

typedef struct {
    Prediction prediction;
    Arbiter arbiter;
    Blits blits;
    Frames frames;
    uint32_t resetting; /* the cycles of reset that are still to come */
    uint32_t awake;     /* the cycles of a frame for which an idle blitter is still clocked */
    bool asleep;
} Predictor;

void predictor_begin(Predictor *predictor, const EnvSetup *setup, BlitrefChipset chipset,
                     Outcome *outcome);

/* The next cycles are those of a reset. */
void predictor_reset(Predictor *predictor);

/* Runs cycles that the stimulus leaves alone. With `while_busy` it stops after a burst. */
void predictor_run(Predictor *predictor, uint64_t cycles, bool while_busy);

/* Each runs until it has had a cycle that the display and the copper leave free. */
void predictor_write(Predictor *predictor, uint16_t reg, uint16_t value);
uint16_t predictor_read_clxdat(Predictor *predictor, bool asked);

void predictor_replay(Predictor *predictor, const RawCycle *raw);

/* These take no time. A frame begins with a read, which clears CLXDAT. */
void predictor_poke(Predictor *predictor, uint32_t address, const uint16_t *words, uint32_t count);
void predictor_begin_frame(Predictor *predictor);
void predictor_end_frame(Predictor *predictor);

/* Ends a burst that is under way. */
void predictor_cut_off(Predictor *predictor);

#endif
