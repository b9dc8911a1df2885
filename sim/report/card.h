/* The report card: how many cases pass at each level, by feature. */
#ifndef REPORT_CARD_H
#define REPORT_CARD_H

#include "report/verdict.h"

/* Starts as {0}. */
typedef struct {
    uint64_t cases[FEATURES];
    uint64_t passed[FEATURES][LEVELS];
} Card;

void card_add(Card *card, const Verdict *verdict);
void card_append(Text *text, const Card *card, Level highest);

#endif
