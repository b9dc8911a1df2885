/* The lines that say what a run checked. */
#ifndef REPORT_SUMMARY_H
#define REPORT_SUMMARY_H

#include "base/text.h"
#include "cosim/outcome.h"

void summary_append(Text *text, const Tally *tally, Level level);

/* A count and its noun: "1 case", "1,639 cases". */
void summary_append_count(Text *text, uint64_t count, const char *noun);

#endif
