/* Constant expressions. Amiga assemblers and C rank their operators differently, so each is read
 * both ways and has a value only if the two agree. */
#ifndef SCENARIO_EXPRESSION_H
#define SCENARIO_EXPRESSION_H

#include <stdbool.h>

#include "util/text.h"
#include "scenario/constants.h"
#include "scenario/span.h"

typedef struct {
    const Constants *constants;
    bool has_registers; /* a register's name stands for its offset */
} Scope;

bool expression_evaluate(Span source, Scope scope, Value *value, Text *cause);

#endif
