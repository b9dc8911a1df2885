/* Reads the operands of `write`, `write.w` and `write.l`. Private to the reader. */
#ifndef SCENARIO_REGISTER_WRITE_H
#define SCENARIO_REGISTER_WRITE_H

#include <stdbool.h>

#include "scenario/parser.h"

bool register_write_read(Parser *parser, Statement *statement);
bool register_write_read_word(Parser *parser, Statement *statement);
bool register_write_read_long(Parser *parser, Statement *statement);

#endif
