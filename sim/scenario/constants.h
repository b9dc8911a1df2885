/* The constants that a file has defined. Letter case does not matter in their names. */
#ifndef SCENARIO_CONSTANTS_H
#define SCENARIO_CONSTANTS_H

#include <stdbool.h>
#include <stdint.h>

#include "scenario/span.h"
#include "scenario/suggestion.h"

/* A number, and what its spelling says about its width. */
typedef struct {
    int64_t number;
    bool written_long; /* with more hex or binary digits than a word has */
    bool complemented; /* with `~`, which sets the bits above any width */
} Value;

typedef struct {
    Span name; /* a NUL follows it */
    Value value;
    uint32_t line;
} Constant;

/* Starts as {0}. */
typedef struct {
    void *tree;
} Constants;

/* NULL if there is none. */
const Constant *constants_find(const Constants *constants, Span name);

/* The name must be new. */
void constants_add(Constants *constants, Span name, Value value, uint32_t line);

void constants_suggest(const Constants *constants, Suggestion *suggestion);
void constants_free(Constants *constants);

#endif
