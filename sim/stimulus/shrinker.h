/* Cuts a failing case down to a small one that fails in the same way. */
#ifndef STIMULUS_SHRINKER_H
#define STIMULUS_SHRINKER_H

#include <stdbool.h>

#include "scenario/case.h"

/* Shrinks `test` in place, until nothing more can go or `*work` has grown by `allowance`. The
 * largest gains come first, so a small allowance still helps. `still_fails` alone decides what must
 * be kept.
 *
 * Work is counted in simulated cycles, so the result is the same on any machine. `still_fails` adds
 * those that it runs, and the shrinker adds what the rest of each try is worth.
 *
 * Every candidate passes case_check(), and has no pictures and no `expect`: those that read a
 * register become `show`. If the case does not fail without its expected values, it is left as it
 * is. */
void shrink_case(Case *test, bool (*still_fails)(void *context, const Case *candidate),
                 void *context, uint64_t *work, uint64_t allowance);

#endif
