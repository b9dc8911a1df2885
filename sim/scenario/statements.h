/* Reads the statements that a case is made of. Private to the reader. */
#ifndef SCENARIO_STATEMENTS_H
#define SCENARIO_STATEMENTS_H

#include <stdbool.h>

#include "scenario/parser.h"

/* Reads the operands of the statement that `keyword` starts, and adds it to the parser's case. */
bool statements_read(Parser *parser, Span keyword);

#endif
