#include "report/card.h"

#include <inttypes.h>
#include <stdio.h>

void card_add(Card *card, const Verdict *verdict)
{
    for (Feature feature = 0; feature < FEATURES; feature++) {
        card->cases[feature] += verdict->features >> feature & 1;
        for (Level level = 0; level < LEVELS; level++) {
            card->passed[feature][level] += verdict->passed[level] >> feature & 1;
        }
    }
}

void card_append(Text *text, const Card *card, Level highest)
{
    text_printf(text, "Report card: cases passed\n  %-10s", "feature");
    for (Level level = 0; level <= highest; level++) {
        text_printf(text, " %21s", level_name(level));
    }
    for (Feature feature = 0; feature < FEATURES; feature++) {
        const uint64_t cases = card->cases[feature];
        text_printf(text, "\n  %-10s", feature_name(feature));
        for (Level level = 0; level <= highest; level++) {
            const uint64_t passed = card->passed[feature][level];
            char cell[64] = "not tried";
            if (cases > 0) {
                snprintf(cell, sizeof cell, "%" PRIu64 "/%" PRIu64 " %s", passed, cases,
                         passed == cases ? "pass" : "FAIL");
            }
            text_printf(text, " %21s", cell);
        }
    }
    text_append(text, "\n");
}
