/* The lines that say what a run checked. */
#ifndef RUN_SUMMARY_H
#define RUN_SUMMARY_H

#include "util/text.h"
#include "tb/outcome.h"

void summary_append(Text *text, const Tally *tally, Level level);

/* A count and its noun: "1 case", "1,639 cases". */
void summary_append_count(Text *text, uint64_t count, const char *noun);

#endif
