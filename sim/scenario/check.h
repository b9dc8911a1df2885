/* What can be found wrong with a case without playing it: a `wait` that could never end, and more
 * cycles or work than the limits allow. */
#ifndef SCENARIO_CHECK_H
#define SCENARIO_CHECK_H

#include <stdbool.h>
#include <stdint.h>

#include "util/text.h"
#include "scenario/case.h"

/* On failure, gives the line of the statement at fault and appends the cause. */
bool case_check(const Case *test, uint32_t *line, Text *cause);

#endif
