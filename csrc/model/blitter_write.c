/* The blitter's registers: reset, and the part of a write that holds from the next cycle.
 * blitter_cycle.c has the part that comes a cycle later. */
#include <blitref/blitter.h>

#include "sequencer.h"

enum {
    EARLY_MODULO_CYCLE = 2, /* after the size write */
};

void blitref_blitter_reset(BlitrefBlitter *blitter, bool ecs)
{
    *blitter = (BlitrefBlitter){.ecs = ecs, .latched_rows = BLITREF_ECS_MAX_ROWS, .steady = true};
}

static void write_size(BlitrefBlitter *blitter, uint16_t reg, uint32_t words)
{
    blitter->regs.rows = blitter->latched_rows;
    blitter->regs.words = words;
    blitter->previous_a = blitter->previous_b = 0;
    blitter->unsure.previous_a = blitter->tokens != 0;
    blitter->unsure.row_has_dot = reg == BLITREF_BLTSIZH && blitter->dot.row_has_dot;
    blitter->dot.row_has_dot = false;
    blitter->results = (BlitrefResults){0};
    blitter->cycles_since_size = 0;
    blitter->stage = BLITREF_STAGE_START_1;
    blitter->steady = false;
}

static void write_bltcon0(BlitrefBlitter *blitter, uint16_t value)
{
    blitter->regs.bltcon0 = value;
    minterm_expand((uint8_t)value, blitter->terms);
}

static void write_bltcon1(BlitrefBlitter *blitter, uint16_t value)
{
    blitter->regs.bltcon1 = value;
    blitter->descending = value & BLITREF_DESC;
    blitter->dot.major_is_x = value & BLITREF_SUD;
    blitter->dot.major_step = (value & BLITREF_AUL) ? -1 : 1;
    blitter->dot.minor_step = (value & BLITREF_SUL) ? -1 : 1;
}

static void write_channel(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    if (blitref_is_blitter_pointer(reg)) {
        pointer_write(&regs->pointer[blitref_channel_of(reg)], reg, value);
        blitter->unsure
            .pointer[blitref_channel_of(reg)][(reg & POINTER_LOW_WORD) ? LOW_HALF : HIGH_HALF] = 0;
    } else if (blitref_is_blitter_modulo(reg)) {
        regs->modulo[blitref_channel_of(reg)] = modulo_from(value);
    } else if (blitref_is_blitter_data(reg)) {
        regs->data[blitref_channel_of(reg)] = value;
    }
    if (reg == BLITREF_BLTBDAT) {
        channel_shift_b(blitter);
        /* SING is the bit that the shifter takes for DESC. */
        blitter->unsure.held_b =
            all_set(regs->bltcon1, BLITREF_LINE | BLITREF_SING) && shift_of(regs->bltcon1) != 0;
    }
}

static void write_register(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    switch (reg) {
    case BLITREF_BLTCON0:
        write_bltcon0(blitter, value);
        blitter->unsure.ash = false;
        break;
    case BLITREF_BLTCON0L:
        write_bltcon0(blitter,
                      (uint16_t)((regs->bltcon0 & ~BLITREF_MINTERM) | (value & BLITREF_MINTERM)));
        break;
    case BLITREF_BLTCON1:
        write_bltcon1(blitter, value);
        break;
    case BLITREF_BLTAFWM:
        regs->bltafwm = value;
        break;
    case BLITREF_BLTALWM:
        regs->bltalwm = value;
        break;
    case BLITREF_BLTSIZE:
        blitter->latched_rows = blitref_size_rows(reg, value);
        write_size(blitter, reg, blitref_size_words(reg, value));
        break;
    case BLITREF_BLTSIZV:
        blitter->latched_rows = blitref_size_rows(reg, value);
        break;
    case BLITREF_BLTSIZH:
        write_size(blitter, reg, blitref_size_words(reg, value));
        break;
    default:
        write_channel(blitter, reg, value);
    }
}

/* Whether a write that is about to be made falls in a line, or turns a blit into one or back. */
static bool disturbs_a_line(const BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    const bool changes_line =
        reg == BLITREF_BLTCON1 && ((value ^ blitter->regs.bltcon1) & BLITREF_LINE);
    if (!in_line_mode(blitter)) {
        return changes_line && blitter->tokens != 0;
    }
    const bool dot_just_ended = blitter->word_ends & (ENDED_NOW | ENDED_1_CYCLE_AGO);
    return blitter->tokens != 0 || blitter->start == 1 || (changes_line && dot_just_ended);
}

/* The doubts that a write raises by itself, if it is made before the blitter is idle. */
static uint32_t doubts_of_write(const BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    uint32_t doubts = disturbs_a_line(blitter, reg, value) ? BLITREF_DOUBT_LIVE_LINE : 0;
    if (reg == BLITREF_BLTSIZV && blitter->busy && !blitref_blitter_stuck(blitter)) {
        doubts |= BLITREF_DOUBT_LIVE_BLTSIZV;
    }
    if (blitref_is_blitter_modulo(reg) && blitter->start != 0 &&
        blitter->cycles_since_size == EARLY_MODULO_CYCLE) {
        doubts |= BLITREF_DOUBT_EARLY_MODULO;
    }
    return doubts;
}

/* The writes at which WinUAE, alone, sets the fill's carry to FCI. */
static bool may_reload_carry(uint16_t reg)
{
    return reg == BLITREF_BLTCON0 || reg == BLITREF_BLTCON0L || reg == BLITREF_BLTCON1 ||
           blitref_starts_blit(reg, true);
}

static void write_during_blit(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    blitter->doubts |= doubts_of_write(blitter, reg, value);
    const bool unbegun =
        blitter->stage == BLITREF_STAGE_START_1 || blitter->stage == BLITREF_STAGE_START_2;
    if (!unbegun || blitter->tokens != 0) {
        blitter->effects |= BLITREF_EFFECT_LIVE;
    }

    if (blitter->write.pending) {
        blitter->write.reg = 0;
    } else {
        blitter->write.pending = true;
        blitter->write.reg = reg;
        blitter->write.before = blitter->regs;
    }
    blitter->steady = false;

    const bool was_line = in_line_mode(blitter);
    write_register(blitter, reg, value);
    if (was_line && !in_line_mode(blitter)) {
        blitter->word_ends = 0; /* else a dot's end would be taken for a word's, and owe a D */
    }
    if (may_reload_carry(reg) && !starts_row(blitter)) {
        const bool fci = blitter->regs.bltcon1 & BLITREF_FCI;
        blitter->unsure.fill_carry |= blitter->fill_carry != fci;
    }
}

void blitref_blitter_write(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    if (reg % WORD_BYTES != 0 || !blitref_is_blitter_register(reg, blitter->ecs)) {
        return;
    }
    if (blitref_blitter_idle(blitter)) {
        blitter->unsure.doff_end = 0;
        write_register(blitter, reg, value);
    } else {
        write_during_blit(blitter, reg, value);
    }
}
