/* Chooses a blit's mode, channels, minterm and size. */
#include "stimulus/blit_plan.h"

#include "util/memory.h"
#include "stimulus/values.h"

enum {
    MINTERM_ROWS = 8,
    MINTERM_ROW_A = 4,
    AREA_MODE_BITS = BLITREF_FCI | BLITREF_DESC,
    LINE_MODE_BITS = BLITREF_SIGN | BLITREF_SUD | BLITREF_SUL | BLITREF_AUL | BLITREF_SING,
    UNUSED_BLTCON1_BITS = 0x0f20,
};

static Feature mode_of(uint16_t bltcon1)
{
    if (bltcon1 & BLITREF_LINE) {
        return FEATURE_LINE;
    }
    return bltcon1 & FILL_FIELD ? FEATURE_FILL : FEATURE_AREA;
}

/* Whether the features allow a blit in this mode, with or without D. */
static bool features_allow(const Draft *draft, Feature mode, bool uses_d)
{
    if (mode == FEATURE_LINE) {
        return draft_has(draft, FEATURE_LINE);
    }
    if (!uses_d && !draft_has(draft, FEATURE_BZERO)) {
        return false;
    }
    if (draft_has(draft, mode)) {
        return true;
    }
    /* A plain area blit carries the features that have no other blit to ride on. */
    if (mode != FEATURE_AREA || draft_has(draft, FEATURE_FILL)) {
        return false;
    }
    return !uses_d || !(draft_has(draft, FEATURE_LINE) || draft_has(draft, FEATURE_BZERO));
}

static bool control_allowed(const Draft *draft, uint16_t bltcon0, uint16_t bltcon1)
{
    const Feature mode = mode_of(bltcon1);
    const bool doff = (bltcon1 & BLITREF_DOFF) != 0;
    const bool odd_line =
        mode == FEATURE_LINE && (bltcon0 & (BLITREF_USEA | BLITREF_USEB)) != BLITREF_USEA;
    if (!draft->options->unsettled && (odd_line || (doff && (draft->test->chipset != BLITREF_OCS)))) {
        return false;
    }
    return (!doff || draft_has(draft, FEATURE_ECS)) &&
           features_allow(draft, mode, (bltcon0 & BLITREF_USED) != 0);
}

static uint16_t choose_shift(Draft *draft)
{
    return draft_chance(draft, 12) ? 0 : draft_bits(draft, SHIFT_FIELD);
}

static uint16_t choose_bltcon1(Draft *draft)
{
    uint16_t bltcon1 = choose_shift(draft);
    if (draft_chance(draft, 30)) {
        bltcon1 |= BLITREF_LINE | draft_bits(draft, LINE_MODE_BITS);
    } else {
        bltcon1 |= draft_bits(draft, AREA_MODE_BITS);
        if (draft_chance(draft, 35)) {
            bltcon1 |= (uint16_t)(BLITREF_IFE * draft_count(draft, 3)); /* IFE, EFE or both */
        }
    }
    if (draft_chance(draft, 15)) {
        bltcon1 |= draft_bits(draft, UNUSED_BLTCON1_BITS | BLITREF_SIGN | BLITREF_DOFF);
    }
    return bltcon1;
}

static uint16_t choose_minterm(Draft *draft, bool quiet)
{
    /* Copies, the cookie cut, the exclusive-or line, and the games' collision tests. */
    static const uint8_t classics[] = {0xf0, 0xcc, 0xaa, 0xca, 0x4a, 0xc0, 0xa0, 0x88, 0x80, 0x96};
    if (draft_chance(draft, 20)) {
        return classics[draft_below(draft, COUNT_OF(classics))];
    }
    const uint16_t minterm = draft_bits(draft, BLITREF_MINTERM);
    return quiet && draft_chance(draft, 50) ? draft_bits(draft, minterm) : minterm;
}

static uint16_t choose_bltcon0(Draft *draft, const BlitPlan *plan)
{
    uint16_t channels = draft_bits(draft, CHANNEL_FIELD);
    if (blit_plan_is_line(plan)) {
        if (!draft->options->unsettled || draft_chance(draft, 65)) {
            channels = (channels | BLITREF_USEA) & (uint16_t)~BLITREF_USEB;
        }
        channels |= draft_chance(draft, plan->quiet ? 40 : 80) ? BLITREF_USEC : 0;
    } else if (!plan->quiet && draft_chance(draft, 70)) {
        channels |= BLITREF_USED; /* without D, noise shows next to nothing */
    }
    const uint16_t shift = choose_shift(draft);
    return shift | channels | choose_minterm(draft, plan->quiet);
}

static void choose_control(Draft *draft, BlitPlan *plan)
{
    const BlitrefBlitterRegs *left = &draft->blitter.regs;
    do {
        const bool keep_bltcon1 = draft_chance(draft, plan->keep_percent);
        const bool keep_bltcon0 = draft_chance(draft, plan->keep_percent);
        plan->bltcon1 = keep_bltcon1 ? left->bltcon1 : choose_bltcon1(draft);
        plan->bltcon0 = keep_bltcon0 ? left->bltcon0 : choose_bltcon0(draft, plan);
    } while (!control_allowed(draft, plan->bltcon0, plan->bltcon1));
}

/* A screen as programs clear and copy it, or any other large rectangle. */
static void choose_large_size(Draft *draft, BlitPlan *plan)
{
    static const uint32_t screen_rows[] = {200, 256};
    static const uint32_t screen_words[] = {20, 20, 22, 40};
    if (draft_chance(draft, 50)) {
        plan->rows = screen_rows[draft_below(draft, COUNT_OF(screen_rows))];
        plan->words = screen_words[draft_below(draft, COUNT_OF(screen_words))];
    } else {
        plan->rows = values_length(draft, OCS_MOST_ROWS / 4);
        plan->words = values_length(draft, OCS_MOST_WORDS);
    }
}

/* Time goes with the size, so each larger class is that much rarer, and most are long in one
 * direction only. */
static void choose_size(Draft *draft, BlitPlan *plan)
{
    const bool ecs = (draft->test->chipset != BLITREF_OCS);
    plan->rows = draft_count(draft, 3);
    plan->words = draft_count(draft, 3);
    if (draft_one_in(draft, 30000)) {
        plan->rows = OCS_MOST_ROWS;
        plan->words = OCS_MOST_WORDS;
    } else if (draft_one_in(draft, 1200)) {
        choose_large_size(draft, plan);
    } else if (draft_one_in(draft, 3000)) {
        plan->rows = values_length(draft, 64);
        plan->words = values_length(draft, ecs ? 2 * OCS_MOST_WORDS : OCS_MOST_WORDS);
    } else if (ecs && draft_one_in(draft, 1500)) {
        plan->rows = values_length(draft, ECS_MOST_ROWS);
        plan->words = 1;
    } else if (ecs && draft_one_in(draft, 150)) {
        plan->rows = draft_count(draft, 2);
        plan->words = values_length(draft, ECS_MOST_WORDS);
    } else if (draft_one_in(draft, 200)) {
        plan->rows = values_length(draft, OCS_MOST_ROWS);
        plan->words = draft_count(draft, 2);
    } else if (draft_chance(draft, 2)) {
        plan->rows = values_length(draft, 64);
    } else if (blit_plan_is_line(plan)) {
        plan->rows = draft_count(draft, draft_chance(draft, 75) ? 8 : 36);
    } else if (draft_chance(draft, 7)) {
        plan->words = values_length(draft, OCS_MOST_WORDS);
    } else if (draft_chance(draft, 12)) {
        plan->rows = draft_count(draft, 8);
        plan->words = draft_count(draft, 8);
    }
    if (blit_plan_is_line(plan) && !(draft->options->unsettled && draft_chance(draft, 15))) {
        plan->words = LINE_WORDS;
    }
}

static void choose_size_register(Draft *draft, BlitPlan *plan)
{
    plan->by_bltsizh = plan->rows > OCS_MOST_ROWS || plan->words > OCS_MOST_WORDS ||
                       ((draft->test->chipset != BLITREF_OCS) && draft_chance(draft, 40));
    /* Rely on the rows last given: on many of them, as after reset, only seldom. */
    if (plan->by_bltsizh && plan->words <= 3 && draft_chance(draft, 40) &&
        draft_one_in(draft, 1 + draft->latched_rows / 64)) {
        plan->rows = draft->latched_rows;
    }
}

/* Looks for a row of the minterm that is 0, and stays 0 where masks and shifts clear A. */
static void choose_backgrounds(Draft *draft, BlitPlan *plan)
{
    uint32_t row = draft_below(draft, MINTERM_ROWS);
    const uint32_t step = 2 * draft_below(draft, MINTERM_ROWS / 2) + 1;
    for (int tries = 0; tries < MINTERM_ROWS; tries++) {
        if ((plan->bltcon0 & (1U << row | 1U << row % MINTERM_ROW_A)) == 0) {
            break;
        }
        row = (row + step) % MINTERM_ROWS;
    }
    for (BlitrefChannel source = BLITREF_A; source < BLITREF_D; source++) {
        plan->background[source] = row & (MINTERM_ROW_A >> source) ? UINT16_MAX : 0;
    }
}

BlitPlan blit_plan_choose(Draft *draft)
{
    BlitPlan plan = {0};
    const bool first = draft->blitter.regs.rows == 0;
    if (draft_chance(draft, first ? 25 : 65)) {
        plan.keep_percent = (uint32_t)draft_between(draft, 15, 90);
    }
    plan.quiet = draft_chance(draft, 40);
    choose_control(draft, &plan);
    choose_size(draft, &plan);
    choose_size_register(draft, &plan);
    if (plan.quiet) {
        choose_backgrounds(draft, &plan);
        const uint32_t word = values_index(draft, plan.rows * plan.words) + draft_chance(draft, 8);
        plan.target = word * WORD_BITS + values_index(draft, WORD_BITS);
        plan.pair = mode_of(plan.bltcon1) == FEATURE_FILL && draft_chance(draft, 50);
    }
    return plan;
}
