/* The driver is the Host of the testbench. It gives each call its cycles, as "Time" in
 * docs/scenario.md describes, and has the predictor run them. */
#ifndef TB_DRIVER_H
#define TB_DRIVER_H

#include "scenario/host.h"
#include "tb/predictor.h"

typedef struct {
    Host host;
    Predictor predictor;
    uint32_t notice;      /* the plain cycles that must pass before a write or a frame */
    uint64_t reset_ended; /* a frame begins no sooner than a cycle later */
    bool raw;             /* the latest cycles were spelt out */
} Driver;

/* The caller has made the prediction's steps and memory. */
void driver_begin(Driver *driver, const EnvSetup *setup, BlitrefChipset chipset, Outcome *outcome);

/* Finishes a blit that can be finished, reads CLXDAT, and has all steps played. */
void driver_end(Driver *driver);

#endif
