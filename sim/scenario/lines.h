/* Streams a text file line by line, whatever its line ends, and refuses what is not text. */
#ifndef SCENARIO_LINES_H
#define SCENARIO_LINES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "util/text.h"

typedef enum {
    LINES_READ,
    LINES_ENDED,
    LINES_FAILED,
} LinesResult;

/* Starts as {.file = ...}; free `line` at the end. */
typedef struct {
    FILE *file;
    Text line; /* without its line end */
    uint32_t number;

    char block[1 << 14];
    size_t at, filled;
    size_t total;
    bool ends_with_cr; /* most lines end with a lone CR, so one ends a comment too */
    bool after_cr;
} Lines;

LinesResult lines_next(Lines *lines, Text *cause);

#endif
