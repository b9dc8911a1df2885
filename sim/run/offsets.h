/* Constant offsets: by how many cycles a core's timing is off in most blits. */
#ifndef RUN_OFFSETS_H
#define RUN_OFFSETS_H

#include "run/bench.h"

/* Each is measured by itself, and is what more than half of the probes show. */
Offsets offsets_measure(const Settings *settings);

/* "the start of the accesses is 1 cycle late, the fall of BBUSY is 2 cycles early" */
void offsets_append(GString *text, const Offsets *offsets);

/* Makes the case `constant-offset`, which shows them and stands for all the blits that have them.
 */
void offsets_make_example(Case *test);

/* Gives the results of that case: one for each offset, 0 or not. */
void offsets_give_results(const Policy *policy, ResultSink sink);

#endif
