/* Whether cases mean the same. Lines and the places of payloads do not count. */
#ifndef TESTS_SCENARIO_COMPARE_H
#define TESTS_SCENARIO_COMPARE_H

#include <stdbool.h>

#include "scenario/case.h"

bool compare_cases(const Case *a, const Case *b);

/* Whether the case is the same after it has been written out and read again. */
bool compare_with_read_back(const Case *test);

#endif
