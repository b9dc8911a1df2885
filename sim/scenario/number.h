/* Numbers as assemblers and C spell them: 42, $2a, 0x2a, %101010. */
#ifndef SCENARIO_NUMBER_H
#define SCENARIO_NUMBER_H

#include <stdbool.h>

#include "util/text.h"
#include "scenario/constants.h"
#include "scenario/span.h"

bool number_is_next(Span span);

/* Cuts a number, which has no sign, from the front of the span. */
bool number_take(Span *span, Value *value, Text *cause);

#endif
