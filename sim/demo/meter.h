/* A chip that passes every call on to another, and adds up what its area blits cost. */
#ifndef DEMO_METER_H
#define DEMO_METER_H

#include <stdint.h>

#include <blitref/chip.h>

typedef struct {
    uint64_t blits;
    uint64_t tests;  /* the blits with D off */
    uint64_t cycles; /* on a free bus, from each size write until BZERO is final */
} Cost;

typedef struct {
    const BlitrefChip *inner;
    uint16_t bltcon0;
    Cost total;
} Meter;

/* The chip is valid while the meter stays at this address. */
BlitrefChip meter_attach(Meter *meter, const BlitrefChip *inner);

/* Adds to `account` what has been spent since the meter's total was `before`. */
void meter_charge(const Meter *meter, Cost before, Cost *account);

#endif
