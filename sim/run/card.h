/* The report card: how many cases pass at each level, by feature.
 *
 * Most cases mix features, and a missing line mode should not spoil the row of area mode. So the
 * feature that fails most often takes all the cases that use it, and the rest are judged without
 * them. */
#ifndef RUN_CARD_H
#define RUN_CARD_H

#include "run/verdict.h"

typedef struct {
    uint64_t cases, failed;
} Score;

/* Starts as {0}. */
typedef struct {
    Score by_set[LEVELS][ALL_FEATURES + 1];
} Card;

void card_add(Card *card, const Verdict *verdict, Level highest);
void card_append(Text *text, const Card *card, Level highest);

#endif
