/* The files that a failure leaves: STEM.blit, shrunk, STEM.fst, STEM.gtkw and STEM+diff.png. */
#ifndef RUN_EVIDENCE_H
#define RUN_EVIDENCE_H

#include "run/verdict.h"
#include "run/settings.h"

typedef struct {
    const Settings *settings;
    const Case *test;
    const Verdict *verdict;
    const char *stem;
    double shrink_seconds;
} Evidence;

/* Appends to `report` the lines that tell of the files and how to use them. */
bool evidence_save(const Evidence *evidence, Text *report, Text *error);

#endif
