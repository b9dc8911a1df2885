/* Writes cases as .blit text that reads back the same. */
#ifndef SCENARIO_WRITER_H
#define SCENARIO_WRITER_H

#include <glib.h>

#include "scenario/case.h"

/* One line, with its newline; several for more words than a line may hold. */
void writer_append_statement(GString *text, const Case *test, const Statement *statement);

void writer_append_case(GString *text, const Case *test);

#endif
