/* One cycle of the blitter by all the rules of docs/hardware.md, with the doubts that they raise
 * and the effects of writes. */
#include "sequencer.h"

enum {
    START_UP_SLOTS = 2,
    LINE_BIT_5 = 0x0020, /* of BLTCON1; it has no name */
};

static bool several(unsigned bits)
{
    return bits & (bits - 1);
}

/* The stages that the registers call for, as a set of tokens. */
static uint8_t stages_wanted(const BlitrefBlitter *blitter)
{
    const bool has_2 = uses(blitter, BLITREF_B);
    const bool has_4 =
        stores_words(&blitter->regs) && (uses(blitter, BLITREF_C) || area_fills(blitter));
    return (uint8_t)(BLITREF_TOKEN_1 | (has_2 ? BLITREF_TOKEN_2 : 0) | BLITREF_TOKEN_3 |
                     (has_4 ? BLITREF_TOKEN_4 : 0));
}

/* Whether a D is owed, or a result is on its way to being so. */
static bool result_waits(const BlitrefBlitter *blitter)
{
    return blitter->owed || (blitter->word_ends & (ENDED_NOW | ENDED_1_CYCLE_AGO));
}

/* ---- A slot ---- */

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

static void area_end_word(BlitrefBlitter *blitter)
{
    blitter->carry_in_doubt &= !starts_row(blitter);
    if (blitter->carry_in_doubt && area_fills(blitter)) {
        blitter->doubts |= BLITREF_DOUBT_FILL_CARRY;
    }
    if (blitter->held_b_in_doubt && minterm_uses_b(blitter->regs.bltcon0)) {
        blitter->doubts |= BLITREF_DOUBT_HELD_B;
    }
    area_combine(blitter);
    record_result(blitter);
}

static void line_doubt_set_up(BlitrefBlitter *blitter)
{
    if (blitter->width != LINE_WIDTH) {
        blitter->doubts |= BLITREF_DOUBT_LINE_WIDTH;
    }
    if (line_has(blitter, LINE_BIT_5)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_BIT_5;
    }
    if (blitter->row_in_doubt && line_has(blitter, BLITREF_SING) && uses(blitter, BLITREF_C)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_ROW;
    }
    blitter->row_in_doubt = false;
}

/* WinUAE makes one more result for each dot, in stage 1 of the last pass, and BZERO sees it. */
static bool line_zero_in_doubt(const BlitrefBlitter *blitter)
{
    return blitter->zero && (blitter->regs.bltcon0 & BLITREF_MINTERM);
}

static void line_doubt_what_is_left(BlitrefBlitter *blitter)
{
    if (line_zero_in_doubt(blitter)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_BZERO;
    }
    if (!uses(blitter, BLITREF_C)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_WITHOUT_C;
    }
    blitter->held_b_in_doubt = uses(blitter, BLITREF_B);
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
    const bool first_dot = blitter->rows_left == blitter->regs.rows;
    if (was_zero && !blitter->zero && !first_dot && !uses(blitter, BLITREF_C)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_BZERO;
    }
    return cycle;
}

/* A line has several tokens only after a write for which there is no rule. The bus still carries
 * just one access. */
static BlitrefCycle line_slot(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    if ((blitter->tokens & BLITREF_TOKEN_1) && starts_row(blitter)) {
        line_doubt_set_up(blitter);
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
    if (touched) {
        blitter->doubts |= BLITREF_DOUBT_TOKENS;
    }
    blitter->stages = stages;
}

static BlitrefCycle run_slot(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const uint8_t stages = stages_wanted(blitter);
    const bool word_ends = (blitter->stages & BLITREF_TOKEN_4)
                               ? blitter->tokens & stages & BLITREF_TOKEN_4
                               : blitter->tokens & BLITREF_TOKEN_3;
    const bool is_line = in_line_mode(blitter);
    BlitrefCycle cycle = is_line ? line_slot(blitter, ram) : area_access(blitter, ram);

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

/* ---- The cycle after a write ---- */

/* With USED clear or LINE set, no D stays owed. */
static void drop_owed_d(BlitrefBlitter *blitter)
{
    if (blitter->write.pending && stores_words(&blitter->write.before) && result_waits(blitter)) {
        const bool is_last = blitter->tokens == 0;
        blitter->effects |= is_last ? BLITREF_EFFECT_LAST_D_DROPPED : BLITREF_EFFECT_D_DROPPED;
        if (uses(blitter, BLITREF_D)) {
            blitter->doubts |= BLITREF_DOUBT_LINE_DROPS_D;
        }
    }
    blitter->owed = false;
}

static bool accesses(BlitrefCycle cycle, BlitrefChannel channel)
{
    return (cycle.flags & (BLITREF_CYCLE_ACCESS | BLITREF_CYCLE_CHANNEL)) ==
           (BLITREF_CYCLE_ACCESS | channel);
}

static BlitrefCycle slot_with_old_pointer(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const uint16_t reg = blitter->write.reg;
    const BlitrefChannel channel = pointer_channel(reg);
    uint32_t *pointer = &blitter->regs.pointer[channel];
    const uint32_t written = *pointer, old = blitter->write.before.pointer[channel];
    const uint16_t half = (uint16_t)((reg & POINTER_LOW_WORD) ? written : written >> WORD_BITS);

    *pointer = old;
    const BlitrefCycle cycle = run_slot(blitter, ram);
    uint32_t merged = *pointer;
    pointer_write(&merged, reg, half);

    if (!accesses(cycle, channel)) {
        *pointer = merged;
    } else if (written != old || merged != *pointer) { /* else there is nothing to lose */
        blitter->effects |= BLITREF_EFFECT_WRITE_LOST;
        blitter->doubts |= BLITREF_DOUBT_LOST_POINTER;
    }
    return cycle;
}

static BlitrefCycle slot_with_old_modulo(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const BlitrefChannel channel = modulo_channel(blitter->write.reg);
    int16_t *modulo = &blitter->regs.modulo[channel];
    const int16_t written = *modulo;
    const bool due = area_adds_modulo(blitter, channel);

    *modulo = blitter->write.before.modulo[channel];
    const BlitrefCycle cycle = run_slot(blitter, ram);
    if (due && accesses(cycle, channel) && *modulo != written) {
        blitter->effects |= BLITREF_EFFECT_OLD_MODULO;
        blitter->doubts |= BLITREF_DOUBT_OLD_MODULO;
    }
    *modulo = written;
    return cycle;
}

static BlitrefCycle slot_with_old_direction(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const bool written = blitter->descending;
    blitter->descending = blitter->write.before.bltcon1 & BLITREF_DESC;
    const BlitrefCycle cycle = run_slot(blitter, ram);
    if ((cycle.flags & BLITREF_CYCLE_ACCESS) && blitter->descending != written) {
        blitter->effects |= BLITREF_EFFECT_OLD_DIRECTION;
    }
    blitter->descending = written;
    return cycle;
}

/* A slot's address is settled a cycle ahead, so the one after a write runs on the old values. */
static BlitrefCycle slot_after_write(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const uint16_t reg = blitter->write.reg;
    if (is_pointer(reg)) {
        return slot_with_old_pointer(blitter, ram);
    }
    if (is_modulo(reg)) {
        return slot_with_old_modulo(blitter, ram);
    }
    return reg == BLITREF_BLTCON1 ? slot_with_old_direction(blitter, ram) : run_slot(blitter, ram);
}

static void settle_write(BlitrefBlitter *blitter)
{
    const bool last_d_waits =
        blitter->tokens == 0 && result_waits(blitter) && stores_words(&blitter->regs);
    if (last_d_waits &&
        blitter->regs.pointer[BLITREF_D] != blitter->write.before.pointer[BLITREF_D] &&
        !is_modulo(blitter->write.reg)) {
        blitter->effects |= BLITREF_EFFECT_LAST_D_MOVED;
    }
    blitter->write.pending = false;
}

/* The tokens and an owed D are left as they are. */
static void load_size(BlitrefBlitter *blitter)
{
    if (blitter->busy) {
        blitter->effects |= BLITREF_EFFECT_RESTARTED;
    }
    if (blitter->tokens != 0) {
        blitter->doubts |= BLITREF_DOUBT_RESTART;
    }
    blitter->rows_left = blitter->regs.rows;
    blitter->width = blitter->regs.words;
    blitter->x = 0;
    blitter->start = START_UP_SLOTS;
    blitter->busy = true;
    blitter->results = (BlitrefResults){0};
}

/* ---- A cycle ---- */

static BlitrefStage line_stage(const BlitrefBlitter *blitter)
{
    if (blitter->tokens >= BLITREF_TOKEN_3) {
        if (!ends_row(blitter)) {
            return BLITREF_STAGE_LINE_C;
        }
        return uses(blitter, BLITREF_B) ? BLITREF_STAGE_LINE_CLOSE : BLITREF_STAGE_LINE_D;
    }
    if (blitter->tokens >= BLITREF_TOKEN_2) {
        return BLITREF_STAGE_LINE_B;
    }
    return starts_row(blitter) ? BLITREF_STAGE_LINE_OPEN : BLITREF_STAGE_LINE_GAP;
}

static BlitrefStage area_stage(const BlitrefBlitter *blitter)
{
    if (blitter->tokens >= BLITREF_TOKEN_3) {
        return blitter->tokens >= BLITREF_TOKEN_4 ? BLITREF_STAGE_AREA_D : BLITREF_STAGE_AREA_C;
    }
    return blitter->tokens >= BLITREF_TOKEN_2 ? BLITREF_STAGE_AREA_B : BLITREF_STAGE_AREA_A;
}

static BlitrefStage next_stage(const BlitrefBlitter *blitter)
{
    if (blitter->start != 0) {
        return blitter->start == START_UP_SLOTS ? BLITREF_STAGE_START_2 : BLITREF_STAGE_START_3;
    }
    if (blitter->tokens != 0) {
        return in_line_mode(blitter) ? line_stage(blitter) : area_stage(blitter);
    }
    if (blitter->word_ends & ENDED_NOW) {
        return BLITREF_STAGE_DRAIN;
    }
    return result_waits(blitter) ? BLITREF_STAGE_LAST_D : BLITREF_STAGE_IDLE;
}

/* The shortcuts raise no doubts but those of area.h and line.h, so none other may be in store. */
static bool is_steady(const BlitrefBlitter *blitter)
{
    if (blitter->bzero_in_doubt || blitter->start != 0) {
        return false;
    }
    if (!blitter->busy) {
        return blitter->stage == BLITREF_STAGE_IDLE;
    }
    if (blitter->tokens == 0 || several(blitter->tokens) ||
        blitter->stages != stages_wanted(blitter)) {
        return false;
    }
    if (in_line_mode(blitter)) {
        return blitter->width == LINE_WIDTH && !line_has(blitter, LINE_BIT_5) &&
               !line_zero_in_doubt(blitter) && !blitter->row_in_doubt;
    }
    return !blitter->carry_in_doubt &&
           !(blitter->held_b_in_doubt && minterm_uses_b(blitter->regs.bltcon0));
}

static void read_bzero(BlitrefBlitter *blitter, bool free)
{
    if (blitter->start == START_UP_SLOTS) {
        /* All agree on when BZERO rises only if the first start-up slot comes at once. */
        const bool at_once = free && blitter->cycles_since_size == 2;
        blitter->bzero_in_doubt = !blitter->zero && !at_once;
        blitter->zero |= free;
    } else {
        const bool past_first_pass = blitter->x != 0 || blitter->rows_left != blitter->regs.rows;
        blitter->bzero_in_doubt = in_line_mode(blitter) && blitter->tokens != 0 &&
                                  past_first_pass && line_zero_in_doubt(blitter);
    }
    blitter->bzero_read = blitter->zero;
}

BlitrefCycle blitref_sequencer_cycle(BlitrefBlitter *blitter, const BlitrefRam *ram, bool free)
{
    const BlitrefStage stage = blitter->stage;
    if (blitter->cycles_since_size < UINT8_MAX) {
        blitter->cycles_since_size++;
    }
    blitter->owed |= result_arrives(blitter);
    if (!stores_words(&blitter->regs)) {
        drop_owed_d(blitter);
    }
    read_bzero(blitter, free);

    BlitrefCycle cycle = NO_ACCESS;
    if (free) {
        cycle = blitter->write.pending ? slot_after_write(blitter, ram) : run_slot(blitter, ram);
    }
    if (blitter->write.pending) {
        settle_write(blitter);
    }
    if (stage == BLITREF_STAGE_START_1) {
        load_size(blitter);
    }

    blitter->stage = next_stage(blitter);
    blitter->steady = is_steady(blitter);
    cycle.flags |= blitter->busy ? BLITREF_CYCLE_BBUSY : 0;
    cycle.stage = (uint8_t)stage;
    return cycle;
}
