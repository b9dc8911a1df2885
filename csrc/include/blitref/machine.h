/* Both golden models behind one register bus, with DMACON and DMACONR.
 *
 * Not modelled: time. Register accesses take no cycles, a blit runs only while it is waited for or
 * DMACONR is polled, or at once if the copper starts it. For cycles, use blitter.h and beam.h. */
#ifndef BLITREF_MACHINE_H
#define BLITREF_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/blitter.h>
#include <blitref/chip.h>
#include <blitref/collision.h>
#include <blitref/ram.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The members are for reading. */
typedef struct {
    BlitrefBlitter blitter;
    BlitrefCollision collision;
    BlitrefRam ram;
    uint64_t blitter_cycles; /* what the blits so far have taken on a free bus */
} BlitrefMachine;

/* Zeroes every register but DMACON, which becomes DMAEN + BLTEN. RAM keeps its contents. */
void blitref_machine_reset(BlitrefMachine *machine, BlitrefRam ram, bool ecs);
void blitref_machine_reset_chipset(BlitrefMachine *machine, BlitrefRam ram, BlitrefChipset chipset);

/* The machine as a chip, valid while it stays at this address. `wait` returns at once if blitter
 * DMA is off. A read of DMACONR waits first, so a loop that polls BBUSY ends. */
BlitrefChip blitref_machine_chip(BlitrefMachine *machine);

#ifdef __cplusplus
}
#endif

#endif
