/* One cycle of the blitter by all the rules of docs/hardware.md: the owed D, the flags, and the
 * part of a write that comes a cycle late. */
#include "sequencer.h"

/* Whether a D is owed, or a result is on its way to being so. */
static bool result_waits(const BlitrefBlitter *blitter)
{
    return blitter->owed || (blitter->word_ends & (ENDED_NOW | ENDED_1_CYCLE_AGO));
}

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
    const BlitrefChannel channel = blitref_channel_of(reg);
    uint32_t *pointer = &blitter->regs.pointer[channel];
    const uint32_t written = *pointer, old = blitter->write.before.pointer[channel];
    const uint16_t half = (uint16_t)((reg & POINTER_LOW_WORD) ? written : written >> WORD_BITS);

    *pointer = old;
    const BlitrefCycle cycle = blitref_sequencer_slot(blitter, ram);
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
    const BlitrefChannel channel = blitref_channel_of(blitter->write.reg);
    int16_t *modulo = &blitter->regs.modulo[channel];
    const int16_t written = *modulo;
    const bool due = area_adds_modulo(blitter, channel);

    *modulo = blitter->write.before.modulo[channel];
    const BlitrefCycle cycle = blitref_sequencer_slot(blitter, ram);
    if (due && accesses(cycle, channel) && *modulo != written) {
        blitter->effects |= BLITREF_EFFECT_OLD_MODULO;
        doubt_pointer(blitter, channel, BLITREF_DOUBT_OLD_MODULO);
    }
    *modulo = written;
    return cycle;
}

static BlitrefCycle slot_with_old_direction(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    const bool written = blitter->descending;
    blitter->descending = blitter->write.before.bltcon1 & BLITREF_DESC;
    const BlitrefCycle cycle = blitref_sequencer_slot(blitter, ram);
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
    if (blitref_is_blitter_pointer(reg)) {
        return slot_with_old_pointer(blitter, ram);
    }
    if (blitref_is_blitter_modulo(reg)) {
        return slot_with_old_modulo(blitter, ram);
    }
    return reg == BLITREF_BLTCON1 ? slot_with_old_direction(blitter, ram)
                                  : blitref_sequencer_slot(blitter, ram);
}

static void settle_write(BlitrefBlitter *blitter, BlitrefCycle cycle)
{
    const bool last_d_waits =
        blitter->tokens == 0 && result_waits(blitter) && stores_words(&blitter->regs);
    if (last_d_waits && !accesses(cycle, BLITREF_D) &&
        blitter->regs.pointer[BLITREF_D] != blitter->write.before.pointer[BLITREF_D]) {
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

static bool is_steady(const BlitrefBlitter *blitter)
{
    if (!blitter->busy) {
        return blitter->stage == BLITREF_STAGE_IDLE && !blitter->bzero_in_doubt;
    }
    const bool line_ends = in_line_mode(blitter) && on_last_word(blitter);
    return blitter->start == 0 && !line_ends && blitref_sequencer_plain(blitter);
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
        cycle = blitter->write.pending ? slot_after_write(blitter, ram)
                                       : blitref_sequencer_slot(blitter, ram);
    }
    if (blitter->write.pending) {
        settle_write(blitter, cycle);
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
