#include "run/card.h"

#include <inttypes.h>
#include <stdio.h>

/* The features that fail, in the order in which they took their cases. */
typedef struct {
    Feature order[FEATURES];
    uint32_t count;
} Culprits;

void card_add(Card *card, const Verdict *verdict, Level highest)
{
    for (Level level = 0; level <= highest; level++) {
        Score *score = &card->by_set[level][verdict->features[level]];
        score->cases++;
        score->failed += level >= verdict->levels_passed;
    }
}

static Score score_feature(const Score *by_set, Feature feature, FeatureSet without)
{
    Score sum = {0};
    for (FeatureSet set = 0; set <= ALL_FEATURES; set++) {
        if ((set & SET_OF(feature)) && !(set & without)) {
            sum.cases += by_set[set].cases;
            sum.failed += by_set[set].failed;
        }
    }
    return sum;
}

/* The feature that fails most often in cases without those `taken`, or FEATURES if none does. */
static Feature find_worst(const Score *by_set, FeatureSet taken)
{
    Feature worst = FEATURES;
    double worst_rate = 0;
    for (Feature feature = 0; feature < FEATURES; feature++) {
        const Score score = score_feature(by_set, feature, taken);
        const double rate = score.cases > 0 ? (double)score.failed / (double)score.cases : 0;
        if (rate > worst_rate) {
            worst = feature;
            worst_rate = rate;
        }
    }
    return worst;
}

/* What has failed at a lower level keeps its place. */
static void score_level(const Score *by_set, Culprits *culprits, Score column[FEATURES])
{
    FeatureSet taken = 0;
    for (uint32_t i = 0; i < FEATURES; i++) {
        const Feature culprit =
            i < culprits->count ? culprits->order[i] : find_worst(by_set, taken);
        if (culprit == FEATURES) {
            break;
        }
        culprits->order[i] = culprit;
        culprits->count += i == culprits->count;
        column[culprit] = score_feature(by_set, culprit, taken);
        taken |= SET_OF(culprit);
    }
    for (Feature feature = 0; feature < FEATURES; feature++) {
        if (!(taken & SET_OF(feature))) {
            column[feature] = score_feature(by_set, feature, taken);
        }
    }
}

static void append_cell(Text *text, Score score, bool tried)
{
    char cell[64];
    snprintf(cell, sizeof cell, "%" PRIu64 "/%" PRIu64 " %s", score.cases - score.failed,
             score.cases, score.failed == 0 ? "pass" : "FAIL");
    text_printf(text, " %21s", score.cases > 0 ? cell : tried ? "masked" : "not tried");
}

void card_append(Text *text, const Card *card, Level highest)
{
    Culprits culprits = {0};
    Score columns[LEVELS][FEATURES];
    text_printf(text, "Report card: cases passed\n  %-10s", "feature");
    for (Level level = 0; level <= highest; level++) {
        score_level(card->by_set[level], &culprits, columns[level]);
        text_printf(text, " %21s", level_name(level));
    }
    for (Feature feature = 0; feature < FEATURES; feature++) {
        const bool tried = score_feature(card->by_set[LEVEL_RESULTS], feature, 0).cases > 0;
        text_printf(text, "\n  %-10s", feature_name(feature));
        for (Level level = 0; level <= highest; level++) {
            append_cell(text, columns[level][feature], tried);
        }
    }
    text_append(text, culprits.count > 0
                          ? "\n  A case that uses a failing feature counts in that row alone.\n"
                          : "\n");
}
