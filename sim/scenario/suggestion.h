/* Finds the known name that is nearest to a mistyped one. */
#ifndef SCENARIO_SUGGESTION_H
#define SCENARIO_SUGGESTION_H

#include <stdbool.h>

#include "util/text.h"
#include "scenario/span.h"

/* Starts as {.word = ...}. */
typedef struct {
    Span word;
    const char *nearest; /* NULL while nothing is near */
    size_t distance;
} Suggestion;

/* The name must outlive the suggestion. NULL is ignored. */
void suggestion_consider(Suggestion *suggestion, const char *name);

/* Says "unknown KIND 'WORD'", and suggests the nearest name if there is one. Returns false. */
bool suggestion_fail(const Suggestion *suggestion, const char *kind, Text *cause);

#endif
