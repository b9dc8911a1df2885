/* Cuts a failing case down to a small one that fails in the same way. */
#ifndef STIMULUS_SHRINKER_H
#define STIMULUS_SHRINKER_H

#include <stdbool.h>

#include "scenario/case.h"

/* Shrinks `test` in place, until nothing more can go or `seconds` have passed. The largest gains
 * come first, so a short time still helps. `still_fails` alone decides what must be kept.
 *
 * Every candidate passes case_check(), and has no pictures and no `expect`: those that read a
 * register become `show`. If the case does not fail without its expected values, it is left as it
 * is. */
void shrink_case(Case *test, bool (*still_fails)(void *context, const Case *candidate),
                 void *context, double seconds);

#endif
