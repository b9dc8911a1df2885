/* One slot of the blitter's sequencer by all the rules of docs/hardware.md, with the doubts that
 * they raise. */
#include "sequencer.h"

enum {
    LINE_BIT_5 = 0x0020, /* of BLTCON1; it has no name */
};

/* The stages that the registers call for, as a set of tokens. */
static uint8_t stages_wanted(const BlitrefBlitter *blitter)
{
    const bool has_2 = uses(blitter, BLITREF_B);
    const bool has_4 =
        stores_words(&blitter->regs) && (uses(blitter, BLITREF_C) || area_fills(blitter));
    return (uint8_t)(BLITREF_TOKEN_1 | (has_2 ? BLITREF_TOKEN_2 : 0) | BLITREF_TOKEN_3 |
                     (has_4 ? BLITREF_TOKEN_4 : 0));
}

static uint32_t pointer_doubts(const BlitrefBlitter *blitter, BlitrefChannel channel)
{
    return blitter->unsure.pointer[channel][HIGH_HALF] | blitter->unsure.pointer[channel][LOW_HALF];
}

static BlitrefCycle area_access(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const unsigned enabled = (uses(blitter, BLITREF_A) ? BLITREF_TOKEN_1 : 0U) |
                             (uses(blitter, BLITREF_B) ? BLITREF_TOKEN_2 : 0U) |
                             (uses(blitter, BLITREF_C) ? BLITREF_TOKEN_3 : 0U);
    switch (blitter->tokens & enabled) {
    case 0:
        break;
    case BLITREF_TOKEN_1:
        return area_fetch(blitter, ram, BLITREF_A);
    case BLITREF_TOKEN_2:
        return area_fetch(blitter, ram, BLITREF_B);
    default: /* if several ask, C fetches, enabled or not */
        return area_fetch(blitter, ram, BLITREF_C);
    }

    if (!blitter->owed || (blitter->tokens & BLITREF_TOKEN_1)) {
        return NO_ACCESS;
    }
    if (blitter->stage == BLITREF_STAGE_START_1 || blitter->start != 0) {
        blitter->effects |= BLITREF_EFFECT_LAST_D_AFTER_SIZE;
    }
    if (blitter->start != 0) {
        blitter->doubts |= BLITREF_DOUBT_D_IN_START_UP;
    }
    return area_store(blitter, ram);
}

/* The doubts that a result made now would raise. */
static uint32_t area_doubts(const BlitrefBlitter *blitter)
{
    const uint16_t bltcon0 = blitter->regs.bltcon0;
    uint32_t doubts = 0;
    if (blitter->unsure.ash && minterm_uses_a(bltcon0)) {
        doubts |= BLITREF_DOUBT_LINE_WITHOUT_C;
    }
    if (blitter->unsure.previous_a && minterm_uses_a(bltcon0) && shift_of(bltcon0) != 0) {
        doubts |= BLITREF_DOUBT_RESTART;
    }
    if (blitter->unsure.held_b && minterm_uses_b(bltcon0)) {
        doubts |= BLITREF_DOUBT_HELD_B;
    }
    if (blitter->unsure.fill_carry && area_fills(blitter)) {
        doubts |= BLITREF_DOUBT_FILL_CARRY;
    }
    return doubts;
}

static void area_end_word(BlitrefBlitter *blitter)
{
    blitter->unsure.fill_carry &= !starts_row(blitter);
    blitter->doubts |= area_doubts(blitter);
    /* A word that ends just after a size write leaves its A for the new blit. */
    blitter->unsure.previous_a &= blitter->stage == BLITREF_STAGE_START_1;
    area_combine(blitter);
    record_result(blitter);
}

/* The doubts that a dot begun now would raise. */
static uint32_t line_doubts(const BlitrefBlitter *blitter)
{
    uint32_t doubts = blitter->unsure.pointer[BLITREF_A][LOW_HALF];
    if (blitter->width != LINE_WIDTH) {
        doubts |= BLITREF_DOUBT_LINE_WIDTH;
    }
    if (line_has(blitter, LINE_BIT_5)) {
        doubts |= BLITREF_DOUBT_LINE_BIT_5;
    }
    if (blitter->unsure.row_has_dot && line_has(blitter, BLITREF_SING) &&
        uses(blitter, BLITREF_C)) {
        doubts |= BLITREF_DOUBT_LINE_ROW;
    }
    return doubts;
}

static void line_doubt_what_is_left(BlitrefBlitter *blitter)
{
    if (line_zero_in_doubt(blitter)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_BZERO;
    }
    if (!uses(blitter, BLITREF_C)) {
        blitter->unsure.ash = true;
        doubt_pointer(blitter, BLITREF_C, BLITREF_DOUBT_LINE_WITHOUT_C);
    }
    doubt_pointer(blitter, BLITREF_D, pointer_doubts(blitter, BLITREF_C));
    blitter->unsure.held_b = uses(blitter, BLITREF_B);
}

static BlitrefCycle line_stage_3(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    if (ends_row(blitter)) {
        if (on_last_word(blitter)) {
            line_doubt_what_is_left(blitter);
        }
        return line_store(blitter, ram);
    }
    const bool was_zero = blitter->zero;
    const BlitrefCycle cycle = line_combine(blitter, ram);
    record_result(blitter);

    /* Without USEC, it is not settled where any dot but the first lies. */
    const bool placed = blitter->rows_left == blitter->regs.rows && !blitter->unsure.ash;
    if (was_zero && !blitter->zero && !placed && !uses(blitter, BLITREF_C)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_BZERO;
    }
    return cycle;
}

/* A line has several tokens only after a write for which there is no rule. The bus still carries
 * just one access. */
static BlitrefCycle line_slot(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    if ((blitter->tokens & BLITREF_TOKEN_1) && starts_row(blitter)) {
        blitter->doubts |= line_doubts(blitter);
        blitter->unsure.row_has_dot = false;
        line_open_dot(blitter);
    }
    if ((blitter->tokens & BLITREF_TOKEN_1) && ends_row(blitter)) {
        line_advance(blitter);
    }
    if (blitter->tokens & BLITREF_TOKEN_3) {
        return line_stage_3(blitter, ram);
    }
    if ((blitter->tokens & BLITREF_TOKEN_2) && uses(blitter, BLITREF_B)) {
        return line_fetch_b(blitter, ram);
    }
    return NO_ACCESS;
}

static bool is_d_alone(uint16_t bltcon0)
{
    return (bltcon0 & (BLITREF_USEA | BLITREF_USEB | BLITREF_USEC | BLITREF_USED)) == BLITREF_USED;
}

/* With D alone, stage 4 can only go because fill does. Real machines lose the token then. */
static bool loss_is_settled(const BlitrefBlitter *blitter)
{
    return (blitter->stages & BLITREF_TOKEN_4) && is_d_alone(blitter->slot_bltcon0) &&
           is_d_alone(blitter->regs.bltcon0) && !in_line_mode(blitter);
}

/* A stage's entrance follows the registers at once, but its bypass only a slot later. So a token
 * takes both ways round a stage that appears, and neither way round one that goes. */
static void move_tokens(BlitrefBlitter *blitter, uint8_t stages, bool feed)
{
    const unsigned tokens = blitter->tokens;
    const unsigned entering = (tokens << 1) & stages & (BLITREF_TOKEN_2 | BLITREF_TOKEN_4);
    const bool reaches_3 = (blitter->stages & BLITREF_TOKEN_2) ? tokens & stages & BLITREF_TOKEN_2
                                                               : tokens & BLITREF_TOKEN_1;
    blitter->tokens =
        (uint8_t)((feed ? BLITREF_TOKEN_1 : 0U) | entering | (reaches_3 ? BLITREF_TOKEN_3 : 0U));

    const unsigned touched = (tokens | tokens << 1) & (stages ^ blitter->stages);
    if (touched & stages) {
        blitter->effects |= BLITREF_EFFECT_TOKEN_DOUBLED;
    }
    if (touched & blitter->stages) {
        const bool stuck = blitter->tokens == 0 && blitter->busy && blitter->start == 0;
        blitter->effects |= BLITREF_EFFECT_TOKEN_LOST | (stuck ? BLITREF_EFFECT_STUCK : 0U);
    }
    if (touched && !loss_is_settled(blitter)) {
        blitter->doubts |= BLITREF_DOUBT_TOKENS;
    }
    blitter->slot_bltcon0 = blitter->regs.bltcon0;
    blitter->stages = stages;
}

BlitrefCycle blitref_sequencer_slot(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const uint8_t stages = stages_wanted(blitter);
    const bool word_ends = (blitter->stages & BLITREF_TOKEN_4)
                               ? blitter->tokens & stages & BLITREF_TOKEN_4
                               : blitter->tokens & BLITREF_TOKEN_3;
    const bool is_line = in_line_mode(blitter);
    BlitrefCycle cycle = is_line ? line_slot(blitter, ram) : area_access(blitter, ram);
    if (cycle.flags & BLITREF_CYCLE_ACCESS) {
        blitter->doubts |= pointer_doubts(blitter, cycle.flags & BLITREF_CYCLE_CHANNEL);
    }

    bool again = false;
    if (word_ends) {
        blitter->word_ends |= ENDED_NOW;
        if (!is_line) {
            area_end_word(blitter);
        }
        if (blitter->busy && blitter->start != START_UP_SLOTS) {
            count_word(blitter);
            again = blitter->busy = blitter->rows_left != 0;
            cycle.flags |= again ? 0 : BLITREF_CYCLE_IRQ;
        }
    }
    move_tokens(blitter, stages, again || blitter->start == 1);

    blitter->owed &= blitter->start != START_UP_SLOTS;
    if (blitter->start != 0) {
        blitter->start--;
    }
    return cycle;
}

static bool uses_unsure_pointer(const BlitrefBlitter *blitter)
{
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        const bool stores_dots = channel == BLITREF_D && in_line_mode(blitter);
        if (pointer_doubts(blitter, channel) && uses(blitter, stores_dots ? BLITREF_C : channel)) {
            return true;
        }
    }
    return false;
}

bool blitref_sequencer_plain(const BlitrefBlitter *blitter)
{
    const bool one_token = blitter->tokens != 0 && (blitter->tokens & (blitter->tokens - 1)) == 0;
    if (!one_token || blitter->stages != stages_wanted(blitter) ||
        (blitter->slot_bltcon0 ^ blitter->regs.bltcon0) % (1 << BLITREF_SHIFT_POSITION) ||
        uses_unsure_pointer(blitter)) {
        return false;
    }
    if (!in_line_mode(blitter)) {
        return !blitter->unsure.fill_carry && !blitter->unsure.previous_a && !area_doubts(blitter);
    }
    /* The shortcuts can end a doubt about BZERO, but not begin one. */
    const bool zero_is_plain =
        !line_zero_in_doubt(blitter) || (blitter->bzero_in_doubt && uses(blitter, BLITREF_C));
    return zero_is_plain && !blitter->unsure.row_has_dot && !line_doubts(blitter);
}
