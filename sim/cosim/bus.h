/* The beam, and which cycles the other users of the bus take. It is decided three cycles at a
 * time, because a device is told of this slot and the next two. */
#ifndef COSIM_BUS_H
#define COSIM_BUS_H

#include <stdbool.h>
#include <stdint.h>

#include "util/noise.h"
#include "cosim/display_dma.h"
#include "scenario/case.h"

typedef struct {
    uint32_t free;                  /* bit 0: the coming cycle; bits 1 and 2: those after it */
    uint32_t beam_line, beam_cycle; /* of the first cycle not yet decided */
    ContentionKind contention;
    uint32_t percent, noise;
    bool taken[BLITREF_CYCLES_PER_LINE]; /* by the display, in the beam's line */
    DisplayScan scan;
    const Registers *registers;
    const BlitrefRam *ram;
} Bus;

/* Starts at line 0, cycle 0, on a free bus. */
void bus_start(Bus *bus, const Registers *registers, const BlitrefRam *ram);
void bus_set_contention(Bus *bus, ContentionKind contention, uint32_t percent, uint32_t seed);

/* Lets cycles pass that nobody looks at. */
void bus_skip(Bus *bus, uint32_t cycles);

void bus_next_line(Bus *bus);

static inline bool bus_is_never_free(const Bus *bus)
{
    return bus->contention == CONTENTION_RANDOM && bus->percent >= 100;
}

/* Moves on by a cycle, and returns its slot_free. */
static inline uint32_t bus_advance(Bus *bus)
{
    const uint32_t free = bus->free;
    const bool taken = bus->contention == CONTENTION_RANDOM
                           ? noise_draw(&bus->noise) % 100U < bus->percent
                           : bus->taken[bus->beam_cycle];
    bus->free = free >> 1 | (taken ? 0 : 4);
    if (++bus->beam_cycle == BLITREF_CYCLES_PER_LINE) {
        bus_next_line(bus);
    }
    return free;
}

#endif
