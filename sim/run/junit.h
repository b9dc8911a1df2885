/* A JUnit XML report. Its cases wait in a temporary file until the totals are known. */
#ifndef RUN_JUNIT_H
#define RUN_JUNIT_H

#include <stdio.h>

#include "run/verdict.h"

typedef enum {
    JUNIT_PASSED,
    JUNIT_FAILED,
    JUNIT_SKIPPED,
    JUNIT_ERROR,
    JUNIT_STATES,
} JunitState;

/* Starts as {0}; until it is opened, the other calls do nothing. */
typedef struct {
    const char *path, *suite;
    FILE *file, *cases;
    uint64_t counts[JUNIT_STATES];
    double seconds;
    Text line;
} Junit;

bool junit_open(Junit *junit, const char *path, const char *suite, Text *error);

/* `details` is what was printed about a case that did not pass. */
void junit_add(Junit *junit, const CaseResult *result, JunitState state, const char *details);
bool junit_close(Junit *junit, Text *error);

#endif
