/* The co-simulation as a BlitrefChip, for code that plays live rather than from statements. */
#ifndef COSIM_CHIP_H
#define COSIM_CHIP_H

#include <blitref/chip.h>

#include "cosim/bench.h"

typedef struct {
    Bench *bench;
    bool halted; /* the case has failed; reads give zeros from here on */
} CosimChip;

/* For use between bench_begin() and bench_end(). What it reads comes from the RTL. */
BlitrefChip cosim_chip(CosimChip *chip, Bench *bench);

#endif
