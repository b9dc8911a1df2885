#include "stimulus/blit_data.h"

#include "stimulus/values.h"

/* The pixel of a source that its shift takes to the plan's target, or now and then just beside
 * it. It wraps to a large number if it lies before the first. */
static uint32_t aim(Draft *draft, const BlitPlan *plan, BlitrefChannel source)
{
    const uint16_t control[BLITREF_D] = {[BLITREF_A] = plan->bltcon0, [BLITREF_B] = plan->bltcon1};
    const uint32_t pixel = plan->target - (control[source] >> BLITREF_SHIFT_POSITION);
    return draft_chance(draft, 20) ? pixel + (uint32_t)draft_between(draft, -1, 1) : pixel;
}

static uint16_t with_odd_pixel(const BlitPlan *plan, BlitrefChannel source, uint32_t pixel)
{
    const uint32_t place = pixel % WORD_BITS;
    const uint32_t bit = bltcon1_descends(plan->bltcon1) ? place : WORD_BITS - 1 - place;
    /* A fill spreads one pixel over the rest of its row, but an exclusive one makes one of two. */
    const uint32_t pixels = plan->pair ? 3 : 1;
    return plan->background[source] ^ (uint16_t)(pixels << bit);
}

uint16_t blit_data_word(Draft *draft, const BlitPlan *plan, BlitrefChannel source)
{
    if (blit_plan_is_line(plan) && source == BLITREF_A && draft_chance(draft, 55)) {
        return 1U << (WORD_BITS - 1);
    }
    if (!plan->quiet) {
        return values_word(draft);
    }
    return draft_chance(draft, 50) ? plan->background[source]
                                   : with_odd_pixel(plan, source, aim(draft, plan, source));
}

static Region area_region(const Draft *draft, const BlitPlan *plan, BlitrefChannel channel)
{
    const BlitrefBlitterRegs *regs = &draft->blitter.regs;
    Region region = {
        .address = regs->pointer[channel],
        .stride = 2 * (int32_t)plan->words + regs->modulo[channel],
        .rows = plan->rows,
        .words = plan->words,
    };
    if (bltcon1_descends(plan->bltcon1)) {
        region.address -= 2 * (plan->words - 1);
        region.stride = -region.stride;
    }
    return region;
}

/* What a line could read through B or C. Of a long line, the start is enough. */
static Region line_region(const Draft *draft, const BlitPlan *plan, BlitrefChannel source)
{
    enum {
        DOTS = 2 * WORD_BITS,
        REACH_WORDS = DOTS / WORD_BITS
    };
    const BlitrefBlitterRegs *regs = &draft->blitter.regs;
    const uint32_t rows = plan->rows < DOTS ? plan->rows : DOTS;
    const int32_t modulo = regs->modulo[source];
    if (source == BLITREF_B) {
        return (Region){regs->pointer[source], modulo, rows, 1};
    }
    const bool upwards = plan->bltcon1 & (plan->bltcon1 & BLITREF_SUD ? BLITREF_SUL : BLITREF_AUL);
    return (Region){regs->pointer[source] - 2 * REACH_WORDS, upwards ? -modulo : modulo, rows,
                    2 * REACH_WORDS + 1};
}

static void store_odd_pixel(Draft *draft, const BlitPlan *plan, BlitrefChannel source,
                            Region region)
{
    const uint32_t pixel = aim(draft, plan, source);
    const uint32_t row = pixel / WORD_BITS / region.words;
    const uint32_t step = pixel / WORD_BITS % region.words;
    const uint32_t column = bltcon1_descends(plan->bltcon1) ? region.words - 1 - step : step;
    const uint16_t word = with_odd_pixel(plan, source, pixel);
    if (row <= region.rows) {
        draft_poke(draft, region.address + (uint32_t)region.stride * row + 2 * column, &word, 1);
    }
}

static void store_source(Draft *draft, const BlitPlan *plan, BlitrefChannel source)
{
    const bool line = blit_plan_is_line(plan);
    const Region region = (line ? line_region : area_region)(draft, plan, source);
    if (!plan->quiet) {
        draft_noise(draft, region, draft_chance(draft, 75) ? 1 : draft_count(draft, 4));
    } else if (line && plan->background[source] == 0 && draft_chance(draft, 50)) {
        draft_noise(draft, region, draft_count(draft, 6));
    } else {
        draft_fill(draft, region, plan->background[source]);
        if (draft_chance(draft, 70)) {
            store_odd_pixel(draft, plan, source, region);
        }
    }
}

void blit_data_store(Draft *draft, const BlitPlan *plan)
{
    const bool line = blit_plan_is_line(plan);
    /* On zeros, a lost or stray write of zero would not show in memory. */
    if (!line && draft_chance(draft, 30)) {
        draft_noise(draft, area_region(draft, plan, BLITREF_D), 1);
    }
    for (BlitrefChannel source = line ? BLITREF_B : BLITREF_A; source < BLITREF_D; source++) {
        if (plan->bltcon0 & channel_enable(source)) {
            store_source(draft, plan, source);
        }
    }
}
