/* "Registers" of docs/hardware.md. A write is made whole at once; blitter.c takes its late part
 * back for a slot in the next cycle. */
#include "blitter_doubts.h"

/* Stages 1 and 3 always exist, 2 with USEB, and 4 with USED and USEC or fill, in area mode. */
static void choose_stages(BlitrefBlitter *blitter)
{
    const bool has2 = uses(blitter, BLITREF_B);
    const bool has4 = stores_words(blitter) && (uses(blitter, BLITREF_C) || area_fills(blitter));
    blitter->has = (uint8_t)((has2 ? BLITREF_TOKEN_2 : 0) | (has4 ? BLITREF_TOKEN_4 : 0));
}

void blitref_blitter_reset(BlitrefBlitter *blitter, bool ecs)
{
    *blitter = (BlitrefBlitter){.ecs = ecs, .latched_rows = BLITREF_ECS_MAX_ROWS, .steady = true};
}

static inline void write_bltcon0(BlitrefBlitter *blitter, uint16_t value)
{
    blitter->regs.bltcon0 = value;
    minterm_expand((uint8_t)value, blitter->terms);
    choose_stages(blitter);
}

static inline void write_bltcon1(BlitrefBlitter *blitter, uint16_t value)
{
    if (in_line_mode(blitter) && !(value & BLITREF_LINE)) {
        blitter->word_ends = 0; /* else a dot's end would be taken for a word's, and owe a D */
    }
    blitter->regs.bltcon1 = value;
    choose_stages(blitter);
}

static inline void write_size(BlitrefBlitter *blitter, uint32_t words)
{
    blitter->regs.rows = blitter->latched_rows;
    blitter->regs.words = words;
    blitter->previous_a = blitter->previous_b = 0;
    blitter->dot.row_has_dot = false;
    blitter->results = (BlitrefResults){0};
    blitter->stage = BLITREF_STAGE_START_1;
}

static ALWAYS_INLINE void write_early_part(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    switch (reg) {
    case BLITREF_BLTCON0:
        write_bltcon0(blitter, value);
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
    case BLITREF_BLTADAT:
        load_source(blitter, BLITREF_A, value);
        break;
    case BLITREF_BLTBDAT:
        load_source(blitter, BLITREF_B, value);
        break;
    case BLITREF_BLTCDAT:
        load_source(blitter, BLITREF_C, value);
        break;
    case BLITREF_BLTSIZE:
        blitter->latched_rows = blitref_size_rows(reg, value);
        write_size(blitter, blitref_size_words(reg, value));
        break;
    case BLITREF_BLTSIZV:
        blitter->latched_rows = blitref_size_rows(reg, value);
        break;
    case BLITREF_BLTSIZH:
        write_size(blitter, blitref_size_words(reg, value));
        break;
    default:
        break;
    }
}

static ALWAYS_INLINE void write_register(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    track_write(blitter, reg);
    write_early_part(blitter, reg, value);
    write_late_part(blitter, reg, value);
}

NEVER_INLINE static void write_during_blit(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    blitref_track_live_write(blitter, reg, value);
    blitter->write.reg = blitter->write.pending ? 0 : reg;
    blitter->write.old_value = blitref_blitter_register(blitter, reg);
    write_register(blitter, reg, value);
    blitter->write.value = blitref_blitter_register(blitter, reg);
    blitter->write.pending = true;
    blitter->steady = false;
}

NEVER_INLINE static void start_from_idle(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    write_register(blitter, reg, value);
    blitter->steady = blitref_is_steady(blitter);
}

void blitref_blitter_write(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    if (reg % WORD_BYTES != 0 || !blitref_is_blitter_register(reg, blitter->ecs)) {
        return;
    }
    if (!blitref_blitter_idle(blitter)) {
        write_during_blit(blitter, reg, value);
        return;
    }
    blitter->in_doubt.doff_end = 0; /* a doubt lasts until the blitter is idle */
    if (blitref_starts_blit(reg, true)) {
        start_from_idle(blitter, reg, value);
    } else {
        write_register(blitter, reg, value);
    }
}
