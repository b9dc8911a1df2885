/* Finds out whether a user's blitter is early or late by the same cycles in every kind of blit. */
#ifndef RUN_OFFSETS_H
#define RUN_OFFSETS_H

#include "util/text.h"
#include "cosim/bench.h"
#include "scenario/case.h"

/* All zero unless the accesses and BBUSY are each off by a constant; the interrupt's is zero
 * unless it is a constant too. */
Offsets offsets_measure(const DeviceApi *device);

bool offsets_any(const Offsets *offsets);

/* "the first access 1 cycle late, BBUSY's fall 2 cycles early" */
void offsets_append(Text *text, const Offsets *offsets);

/* A case that shows them. */
void offsets_make_example(Case *test);

#endif
