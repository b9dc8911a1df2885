/* Decoys: accesses that change nothing in a sound collision unit.
 *
 * The display DMA writes the same registers in the same order on every line, which would hide an
 * address that is not decoded in full. So a polled frame's idle clocks write junk to addresses that
 * the unit does not have, and its own registers' values to them again. */
#ifndef COSIM_DECOYS_H
#define COSIM_DECOYS_H

#include "cosim/display_dma.h"

typedef struct {
    Registers values;
    bool repeatable[REGISTER_WORDS]; /* its value is known, and writing it has no other effect */
    uint16_t last_reg;
    uint32_t noise;
} Decoys;

void decoys_start(Decoys *decoys, const Registers *registers, uint32_t seed);

/* Fills some of a line's idle clocks. Give it every line that is played, in turn. */
void decoys_add(Decoys *decoys, uint64_t *clocks, uint32_t count);

/* For a lores line that is played with its odd clocks: makes CLXCON wrong in some of them, where
 * there is no pixel to compare. Only for a unit without latency. */
void decoys_add_between_pixels(Decoys *decoys, uint64_t *clocks, uint32_t count);

/* Reads of the addresses that are one bit away from CLXDAT's, which must not clear it. */
void decoys_make_reads(uint64_t clocks[REGISTER_ADDRESS_BITS]);

#endif
