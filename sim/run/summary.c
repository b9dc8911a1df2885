/* Many blits mix features, and a missing line mode should not spoil the row of contention. So on
 * the card the feature that fails most often takes all the failures of the blits that have it. */
#include "run/report.h"

#include <inttypes.h>

/* The features that fail, in the order in which they took their failures. */
typedef struct {
    Feature order[FEATURES];
    uint32_t count;
} FailingFeatures;

void totals_add(Totals *totals, const Verdict *verdict, Level highest)
{
    tally_add(&totals->tally, &verdict->tally);
    totals->sides[verdict->agreement]++;
    for (guint i = 0; i < verdict->samples->len; i++) {
        const Sample *sample = &g_array_index(verdict->samples, Sample, i);
        for (Level level = 0; level <= highest; level++) {
            Score *score = &totals->by_features[level][sample->features];
            const bool fails = sample->fails_from <= level;
            score->blits += fails || (sample->compared_levels & SET_OF(level)) ? sample->count : 0;
            score->failed += fails ? sample->count : 0;
        }
    }
}

static Score score_feature(const Score *by_features, Feature feature, FeatureSet without)
{
    Score sum = {0};
    for (FeatureSet set = 0; set <= ALL_FEATURES; set++) {
        if (set & SET_OF(feature)) {
            const uint64_t elsewhere = set & without ? by_features[set].failed : 0;
            sum.blits += by_features[set].blits - elsewhere;
            sum.failed += by_features[set].failed - elsewhere;
        }
    }
    return sum;
}

/* The feature that fails most often, but for the failures of those `taken`, or FEATURES if none
 * does. */
static Feature find_worst(const Score *by_features, FeatureSet taken)
{
    Feature worst = FEATURES;
    double worst_rate = 0;
    for (Feature feature = 0; feature < FEATURES; feature++) {
        const Score score = score_feature(by_features, feature, taken);
        const double rate = score.blits > 0 ? (double)score.failed / (double)score.blits : 0;
        if (rate > worst_rate) {
            worst = feature;
            worst_rate = rate;
        }
    }
    return worst;
}

/* What has failed at a lower level keeps its place. */
static void score_level(const Score *by_features, FailingFeatures *failing, Score column[FEATURES])
{
    FeatureSet taken = 0;
    for (uint32_t i = 0; i < FEATURES; i++) {
        const Feature worst =
            i < failing->count ? failing->order[i] : find_worst(by_features, taken);
        if (worst == FEATURES) {
            break;
        }
        failing->order[i] = worst;
        failing->count += i == failing->count;
        column[worst] = score_feature(by_features, worst, taken);
        taken |= SET_OF(worst);
    }
    for (Feature feature = 0; feature < FEATURES; feature++) {
        if (!(taken & SET_OF(feature))) {
            column[feature] = score_feature(by_features, feature, taken);
        }
    }
}

static char *describe_score(Score score, bool checked)
{
    return score.blits == 0
               ? g_strdup(checked ? "masked" : "not checked")
               : g_strdup_printf("%" PRIu64 "/%" PRIu64 " %s", score.blits - score.failed,
                                 score.blits, score.failed == 0 ? "pass" : "FAIL");
}

static void append_row(GString *text, const char *name, const char *const *cells, Level highest,
                       bool markdown)
{
    g_string_append_printf(text, markdown ? "| %s |" : "  %-10s", name);
    for (Level level = 0; level <= highest; level++) {
        g_string_append_printf(text, markdown ? " %s |" : " %21s", cells[level]);
    }
    g_string_append_c(text, '\n');
}

void summary_append_card(GString *text, const Totals *totals, const Policy *policy, bool markdown)
{
    const Level highest = policy->level;
    const FeatureSet rows = (policy->units & UNIT_BLITTER ? BLITTER_FEATURES : 0) |
                            (policy->units & UNIT_COLLISION ? SET_OF(FEATURE_COLLISIONS) : 0);
    FailingFeatures failing = {0};
    Score columns[LEVELS][FEATURES];
    const char *titles[LEVELS];
    for (Level level = 0; level <= highest; level++) {
        score_level(totals->by_features[level], &failing, columns[level]);
        titles[level] = level_name(level);
    }
    g_string_append(text, markdown ? "### Blits and reads passed\n\n"
                                   : "Report card: blits and reads passed\n");
    append_row(text, "feature", titles, highest, markdown);
    if (markdown) {
        append_row(text, "---", (const char *[LEVELS]){"--:", "--:", "--:"}, highest, true);
    }
    for (Feature feature = 0; feature < FEATURES; feature++) {
        if (!(rows & SET_OF(feature))) {
            continue;
        }
        g_auto(GStrv) cells = g_new0(char *, LEVELS + 1);
        for (Level level = 0; level <= highest; level++) {
            cells[level] =
                describe_score(columns[level][feature],
                               score_feature(totals->by_features[level], feature, 0).blits > 0);
        }
        append_row(text, feature_name(feature), (const char *const *)cells, highest, markdown);
    }
    if (failing.count > 0) {
        g_string_append(text, markdown ? "\n" : "  ");
        g_string_append(text, "A blit that fails counts in one row alone.\n");
    }
}

static void append_part(GString *text, const char *before, uint64_t count, const char *noun)
{
    g_string_append(text, before);
    append_count(text, count, noun);
}

/* Nothing if the count is 0. */
static void append_remark(GString *text, const char *before, uint64_t count, const char *noun,
                          const char *after)
{
    if (count > 0) {
        g_string_append(text, "  ");
        append_part(text, before, count, noun);
        g_string_append_printf(text, "%s\n", after);
    }
}

void summary_append_checks(GString *text, const Totals *totals, Level highest)
{
    const Tally *tally = &totals->tally;
    g_string_append_printf(text, "Checked at level %s", level_name(highest));
    append_part(text, ": ", tally->blits, "blit");
    append_part(text, ", ", tally->words, "word");
    append_part(text, ", ", tally->frames, "frame");
    append_part(text, ", ", tally->cycles, "cycle");
    append_part(text, ", ", tally->expects, "expect line");
    if (tally->blits > 0) {
        append_part(text, "\n  BZERO was 1 after ", tally->zero_blits, "blit");
        append_part(text, " and 0 after ", tally->blits - tally->zero_blits, "blit");
    }
    if (tally->frames > 0) {
        append_part(text, "\n  CLXDAT had collisions in ", tally->colliding_frames, "frame");
        append_part(text, " and none in ", tally->frames - tally->colliding_frames, "frame");
    }
    g_string_append_c(text, '\n');

    g_autofree char *share = g_strdup_printf(
        " (%.2f%%)",
        100.0 * (double)tally->unchecked_blits /
            (double)MAX(tally->blits + tally->partial_blits + tally->unchecked_blits, 1));
    append_remark(text, "compared in part: ", tally->partial_blits, "blit",
                  ", with some checks off");
    append_remark(text, "compared in part: ", tally->partial_frames, "frame",
                  ", without the bits that an unsettled rule decides");
    append_remark(text, "not compared: ", tally->unchecked_blits, "blit", share);
    append_remark(text, "not compared: ", tally->unchecked_frames, "frame",
                  ", in a mode or for a unit that is not under test");
    append_remark(text, "not compared: ", tally->unchecked_expects, "expect line",
                  ", to which only the model was held");
    append_remark(text, "nothing was compared in ", totals->unchecked, "case", "");
    append_remark(text, "a difference was waived in ", tally->waived_cases, "case",
                  " (see --junit for the reasons, and --unsettled)");
    append_remark(text, "counted as passed: ", totals->known, "known deviation", "");
    append_remark(text, "accepted unchecked, as known deviations: ", totals->known_blits, "blit",
                  " (a baseline would pin what they do)");
    append_remark(text, "counted as passed: ", totals->recorded, "case",
                  " that the baseline accepts");
    for (Agreement side = AGREES_WITH_DUT; side < AGREEMENTS; side++) {
        g_autofree char *words = g_strdup_printf("%s in ", agreement_words(side));
        append_remark(text, words, totals->sides[side], "case", "");
    }
}
