/* Getting to know a user's device before a run: slips in its wrapper, and offsets in its timing. */
#ifndef RUN_WIRING_H
#define RUN_WIRING_H

#include "run/verdict.h"

typedef struct {
    bool dies;           /* it crashes or stops on the simplest case */
    uint8_t inert_units; /* that do nothing at all: no store, no hit */
} Health;

/* Appends a line of advice for each slip. */
Health wiring_check(const Settings *settings, GString *advice);

/* All zero unless the accesses and BBUSY are each off by a constant; the interrupt's is zero unless
 * it is a constant too. */
Offsets offsets_measure(const Settings *settings);

bool offsets_any(const Offsets *offsets);

/* "the start of the accesses is 1 cycle late, the fall of BBUSY is 2 cycles early" */
void offsets_append(GString *text, const Offsets *offsets);

/* Makes the case `constant-offset`, which shows them. */
void offsets_make_example(Case *test);

#endif
