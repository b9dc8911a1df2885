/* Follows the blitter from outside, and raises the doubts of "Unsettled" in docs/hardware.md and
 * the effects of writes. `seen` is the blitter as a slot found it, and `blitter` as it was left. */
#include "blitter_doubts.h"

enum {
    LINE_BIT_5 = 0x0020, /* of BLTCON1; it has no name */
    CHANNEL_BITS = BLITREF_USEA | BLITREF_USEB | BLITREF_USEC | BLITREF_USED,
};

/* The halves of a pointer, in BlitrefBlitter.in_doubt.pointer */
enum {
    HIGH_HALF,
    LOW_HALF,
};

static inline uint32_t only_if(bool condition, uint32_t set)
{
    return condition ? set : 0;
}

static uint32_t pointer_doubts(const BlitrefBlitter *blitter, BlitrefChannel channel)
{
    return blitter->in_doubt.pointer[channel][HIGH_HALF] |
           blitter->in_doubt.pointer[channel][LOW_HALF];
}

static void doubt_pointer(BlitrefBlitter *blitter, BlitrefChannel channel, uint32_t doubts)
{
    blitter->in_doubt.pointer[channel][HIGH_HALF] |= doubts;
    blitter->in_doubt.pointer[channel][LOW_HALF] |= doubts;
}

/* ---- A write ---- */

/* Whether it falls in a line, or turns a blit into one or back. */
static bool disturbs_a_line(const BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    const bool changes_line =
        reg == BLITREF_BLTCON1 && ((value ^ blitter->regs.bltcon1) & BLITREF_LINE);
    if (!in_line_mode(blitter)) {
        return changes_line && blitter->tokens != 0;
    }
    const bool dot_just_ended = blitter->word_ends & (ENDED_NOW | ENDED_1_CYCLE_AGO);
    return blitter->tokens != 0 || blitter->start == SECOND_START_UP_SLOT ||
           (changes_line && dot_just_ended);
}

/* The writes at which WinUAE, alone, sets the fill's carry to FCI. */
static bool may_reload_carry(uint16_t reg)
{
    return reg == BLITREF_BLTCON0 || reg == BLITREF_BLTCON0L || reg == BLITREF_BLTCON1 ||
           blitref_starts_blit(reg, true);
}

void blitref_track_live_write(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    const bool runs = blitter->busy && !blitref_blitter_stuck(blitter);
    const bool starts_up =
        blitter->start != 0 && blitter->history.cycles_since_size == PROMPT_START_UP;
    blitter->doubts |=
        only_if(disturbs_a_line(blitter, reg, value), BLITREF_DOUBT_LIVE_LINE) |
        only_if(reg == BLITREF_BLTSIZV && runs, BLITREF_DOUBT_LIVE_BLTSIZV) |
        only_if(blitref_is_blitter_modulo(reg) && starts_up, BLITREF_DOUBT_EARLY_MODULO);

    const bool before_first_slot =
        blitter->stage == BLITREF_STAGE_START_1 || blitter->stage == BLITREF_STAGE_START_2;
    blitter->effects |= only_if(!before_first_slot || blitter->tokens != 0, BLITREF_EFFECT_LIVE);

    if (may_reload_carry(reg) && !starts_row(blitter)) {
        const bool fci = (reg == BLITREF_BLTCON1 ? value : blitter->regs.bltcon1) & BLITREF_FCI;
        blitter->in_doubt.fill_carry |= blitter->fill_carry != fci;
    }
    if (!blitter->write.pending) {
        blitter->history.stored_words = stores_words(blitter);
        blitter->history.bltdpt = blitter->regs.pointer[BLITREF_D];
    }
}

/* The slot in the cycle after a write. */
static void track_late_part(BlitrefBlitter *blitter, const BlitrefBlitter *seen, BlitrefCycle cycle)
{
    const uint16_t reg = seen->write.reg, value = seen->write.value;
    const BlitrefChannel channel = cycle.flags & BLITREF_CYCLE_CHANNEL;
    const unsigned changed = value ^ seen->write.old_value;
    if (!(cycle.flags & BLITREF_CYCLE_ACCESS)) {
        return;
    }
    if (blitref_is_blitter_pointer(reg) && blitref_channel_of(reg) == channel &&
        (changed || blitref_blitter_register(blitter, reg) != value)) {
        blitter->effects |= BLITREF_EFFECT_WRITE_LOST;
        blitter->doubts |= BLITREF_DOUBT_LOST_POINTER;
    }
    if (reg == blitref_modulo_register(channel) && changed && area_adds_modulo(seen, channel)) {
        blitter->effects |= BLITREF_EFFECT_OLD_MODULO;
        doubt_pointer(blitter, channel, BLITREF_DOUBT_OLD_MODULO);
    }
    if (reg == BLITREF_BLTCON1 && (changed & BLITREF_DESC)) {
        blitter->effects |= BLITREF_EFFECT_OLD_DIRECTION;
    }
}

/* What a write has done to a result that waits for D. */
static void track_waiting_result(BlitrefBlitter *blitter, BlitrefBlitter *seen, BlitrefCycle cycle)
{
    seen->owed |= result_arrives(seen);
    if (blitter->history.stored_words && !stores_words(blitter) && result_waits(seen)) {
        blitter->effects |=
            seen->tokens == 0 ? BLITREF_EFFECT_LAST_D_DROPPED : BLITREF_EFFECT_D_DROPPED;
        blitter->doubts |= only_if(uses(blitter, BLITREF_D), BLITREF_DOUBT_LINE_DROPS_D);
    }
    const bool last_d_waits = blitter->tokens == 0 && result_waits(blitter) &&
                              stores_words(blitter) && !is_access_of(cycle, BLITREF_D);
    if (last_d_waits && blitter->regs.pointer[BLITREF_D] != blitter->history.bltdpt) {
        blitter->effects |= BLITREF_EFFECT_LAST_D_MOVED;
    }
}

/* ---- An access ---- */

/* The addresses that D has stored with DOFF are kept as one range. */
static void track_doff(BlitrefBlitter *blitter, BlitrefChannel channel, uint32_t address)
{
    uint32_t *first = &blitter->in_doubt.doff_first, *end = &blitter->in_doubt.doff_end;
    if (channel != BLITREF_D) {
        blitter->doubts |= only_if(address >= *first && address < *end, BLITREF_DOUBT_DOFF_FETCHED);
    } else if (has_doff(blitter)) {
        blitter->doubts |= BLITREF_DOUBT_DOFF;
        *first = *end == 0 || address < *first ? address : *first;
        *end = address >= *end ? address + WORD_BYTES : *end;
    }
}

static bool subtracts_least_modulo(const BlitrefBlitter *blitter, BlitrefChannel channel)
{
    return blitter->descending && blitter->regs.modulo[channel] == INT16_MIN;
}

/* ---- Area mode ---- */

/* The doubts that a result made now would raise. */
static uint32_t result_doubts(const BlitrefBlitter *blitter)
{
    const uint16_t bltcon0 = blitter->regs.bltcon0;
    return only_if(blitter->in_doubt.ash && minterm_uses_a(bltcon0), BLITREF_DOUBT_LINE_WITHOUT_C) |
           only_if(blitter->in_doubt.previous_a && minterm_uses_a(bltcon0) &&
                       shift_of(bltcon0) != 0,
                   BLITREF_DOUBT_RESTART) |
           only_if(blitter->in_doubt.held_b && minterm_uses_b(bltcon0), BLITREF_DOUBT_HELD_B) |
           only_if(blitter->in_doubt.fill_carry && area_fills(blitter), BLITREF_DOUBT_FILL_CARRY);
}

static void track_area_slot(BlitrefBlitter *blitter, const BlitrefBlitter *seen, BlitrefCycle cycle)
{
    const BlitrefChannel channel = cycle.flags & BLITREF_CYCLE_CHANNEL;
    const bool follows_size = seen->stage == BLITREF_STAGE_START_1;
    if ((cycle.flags & BLITREF_CYCLE_ACCESS) && area_adds_modulo(seen, channel) &&
        subtracts_least_modulo(seen, channel)) {
        blitter->doubts |= BLITREF_DOUBT_LEAST_MODULO;
    }
    if (is_access_of(cycle, BLITREF_B)) {
        blitter->in_doubt.held_b = false;
    }
    if (is_access_of(cycle, BLITREF_D) && (follows_size || seen->start != 0)) {
        blitter->effects |= BLITREF_EFFECT_LAST_D_AFTER_SIZE;
        blitter->doubts |= only_if(seen->start != 0, BLITREF_DOUBT_D_IN_START_UP);
    }
    if (blitter->word_ends & ENDED_NOW) {
        blitter->in_doubt.fill_carry &= !starts_row(seen);
        blitter->doubts |= result_doubts(blitter);
        /* A word that ends just after a size write leaves its A for the new blit. */
        blitter->in_doubt.previous_a &= follows_size;
    }
}

/* ---- Line mode ---- */

/* The doubts that a dot begun now would raise. */
static uint32_t dot_doubts(const BlitrefBlitter *blitter, uint32_t width)
{
    const bool row_matters = bltcon1_has(blitter, BLITREF_SING) && uses(blitter, BLITREF_C);
    return blitter->in_doubt.pointer[BLITREF_A][LOW_HALF] |
           only_if(width != LINE_WIDTH, BLITREF_DOUBT_LINE_WIDTH) |
           only_if(bltcon1_has(blitter, LINE_BIT_5), BLITREF_DOUBT_LINE_BIT_5) |
           only_if(blitter->in_doubt.row_has_dot && row_matters, BLITREF_DOUBT_LINE_ROW);
}

static bool sing_meets_bltbmod(const BlitrefBlitter *blitter)
{
    return uses(blitter, BLITREF_B) && bltcon1_has(blitter, BLITREF_SING) &&
           blitter->regs.modulo[BLITREF_B] != 0;
}

static void track_end_of_line(BlitrefBlitter *blitter)
{
    blitter->doubts |= only_if(line_zero_in_doubt(blitter), BLITREF_DOUBT_LINE_BZERO);
    if (!uses(blitter, BLITREF_C)) {
        blitter->in_doubt.ash = true;
        doubt_pointer(blitter, BLITREF_C, BLITREF_DOUBT_LINE_WITHOUT_C);
    }
    doubt_pointer(blitter, BLITREF_D, pointer_doubts(blitter, BLITREF_C));
    blitter->in_doubt.held_b = uses(blitter, BLITREF_B);
}

static void track_line_slot(BlitrefBlitter *blitter, const BlitrefBlitter *seen, BlitrefCycle cycle)
{
    if ((seen->tokens & BLITREF_TOKEN_1) && starts_row(seen)) {
        blitter->doubts |= dot_doubts(seen, seen->width);
        blitter->in_doubt.row_has_dot = false;
    }
    if (is_access_of(cycle, BLITREF_B) && ends_row(seen) && sing_meets_bltbmod(seen)) {
        blitter->doubts |= BLITREF_DOUBT_LINE_SING_B;
    }
    /* Without USEC, it is not settled where any dot but the first lies. */
    const bool placed =
        uses(seen, BLITREF_C) || (seen->rows_left == seen->regs.rows && !seen->in_doubt.ash);
    if (blitter->bzero_read && !blitter->zero && !placed) {
        blitter->doubts |= BLITREF_DOUBT_LINE_BZERO;
    }
    if ((seen->tokens & BLITREF_TOKEN_3) && ends_row(seen) && seen->rows_left == 1) {
        track_end_of_line(blitter);
    }
}

/* ---- The sequencer ---- */

/* With D alone, stage 4 can only go because fill does. Real machines lose the token then. */
static bool loss_is_settled(const BlitrefBlitter *seen)
{
    return (seen->had & BLITREF_TOKEN_4) && !in_line_mode(seen) &&
           (seen->history.slot_bltcon0 & CHANNEL_BITS) == BLITREF_USED &&
           (seen->regs.bltcon0 & CHANNEL_BITS) == BLITREF_USED;
}

static void track_tokens(BlitrefBlitter *blitter, const BlitrefBlitter *seen, bool still_busy)
{
    /* The stages that appear or go with a token in them or just before them. */
    const unsigned upset = (unsigned)(seen->tokens | seen->tokens << 1) & (seen->has ^ seen->had);
    const bool lost = upset & seen->had;
    const bool stuck = lost && blitter->tokens == 0 && still_busy && seen->start == 0;
    blitter->effects |= only_if(upset & seen->has, BLITREF_EFFECT_TOKEN_DOUBLED) |
                        only_if(lost, BLITREF_EFFECT_TOKEN_LOST) |
                        only_if(stuck, BLITREF_EFFECT_STUCK);
    blitter->doubts |= only_if(upset && !loss_is_settled(seen), BLITREF_DOUBT_TOKENS);
    blitter->history.slot_bltcon0 = seen->regs.bltcon0;
}

static void track_slot(BlitrefBlitter *blitter, const BlitrefBlitter *seen, BlitrefCycle cycle)
{
    if (in_line_mode(seen)) {
        track_line_slot(blitter, seen, cycle);
    } else {
        track_area_slot(blitter, seen, cycle);
    }
    if (cycle.flags & BLITREF_CYCLE_ACCESS) {
        const BlitrefChannel channel = cycle.flags & BLITREF_CYCLE_CHANNEL;
        blitter->doubts |= pointer_doubts(blitter, channel);
        track_doff(blitter, channel, cycle.address);
    }
    if (seen->write.pending) {
        track_late_part(blitter, seen, cycle);
    }
}

void blitref_track_cycle(BlitrefBlitter *blitter, BlitrefBlitter *seen, BlitrefCycle cycle,
                         bool free)
{
    const bool still_busy = seen->busy && !(cycle.flags & BLITREF_CYCLE_IRQ);
    if (seen->write.pending) {
        write_late_part(seen, seen->write.reg, seen->write.old_value);
        track_waiting_result(blitter, seen, cycle);
    }
    if (free) {
        track_slot(blitter, seen, cycle);
        track_tokens(blitter, seen, still_busy);
    }
    if (seen->stage == BLITREF_STAGE_START_1) {
        blitter->effects |= only_if(still_busy, BLITREF_EFFECT_RESTARTED);
        blitter->doubts |= only_if(blitter->tokens != 0, BLITREF_DOUBT_RESTART);
    }
}

/* ---- When there is nothing to follow ---- */

/* Whether the blit, if left alone, could need more than track_before_cycle. The last slot of a line
 * is always tracked. */
static bool needs_tracking(const BlitrefBlitter *blitter)
{
    const bool line = in_line_mode(blitter);
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if ((pointer_doubts(blitter, channel) || subtracts_least_modulo(blitter, channel)) &&
            (line || uses(blitter, channel))) {
            return true;
        }
    }
    if (has_doff(blitter) || blitter->in_doubt.doff_end != 0) {
        return true;
    }
    if (line) {
        return !uses(blitter, BLITREF_C) || blitter->in_doubt.row_has_dot ||
               sing_meets_bltbmod(blitter) || dot_doubts(blitter, blitter->regs.words);
    }
    return blitter->in_doubt.fill_carry || blitter->in_doubt.previous_a ||
           (blitter->in_doubt.held_b && uses(blitter, BLITREF_B)) || result_doubts(blitter);
}

bool blitref_is_steady(const BlitrefBlitter *blitter)
{
    const unsigned tokens = blitter->tokens;
    bool undisturbed = false;
    switch (blitter->stage) {
    case BLITREF_STAGE_IDLE:
        return !blitter->bzero_in_doubt && blitter->bzero_read == blitter->zero;
    case BLITREF_STAGE_START_1:
        undisturbed = !blitter->busy && tokens == 0 && !result_waits(blitter);
        break;
    case BLITREF_STAGE_START_2:
    case BLITREF_STAGE_START_3:
        undisturbed = tokens == 0 && !result_waits(blitter);
        break;
    case BLITREF_STAGE_DRAIN:
    case BLITREF_STAGE_LAST_D:
        undisturbed = !blitter->busy;
        break;
    default:
        undisturbed = blitter->busy && (tokens & (tokens - 1)) == 0 &&
                      blitter->had == blitter->has &&
                      ((blitter->history.slot_bltcon0 ^ blitter->regs.bltcon0) & CHANNEL_BITS) == 0;
    }
    return undisturbed && !needs_tracking(blitter);
}
