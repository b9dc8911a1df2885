/* The blitter's registers: reset, writes, and the start of a blit. */
#include <blitref/blitter.h>

#include "channels.h"

/* A size field of 0 stands for the largest size. */
enum {
    BLTSIZE_ROWS_POSITION = 6,
    BLTSIZE_MOST_ROWS = 1024,
    BLTSIZE_MOST_WORDS = 64,
    BLTSIZV_MOST_ROWS = 32768,
    BLTSIZH_MOST_WORDS = 2048,
};

/* Pointers, modulos and data registers all come in this order. */
static const BlitrefChannel REGISTER_ORDER[] = {BLITREF_C, BLITREF_B, BLITREF_A, BLITREF_D};

void blitref_blitter_reset(BlitrefBlitter *blitter, bool ecs)
{
    *blitter = (BlitrefBlitter){.ecs = ecs, .latched_rows = BLTSIZV_MOST_ROWS};
}

static uint32_t decode_size(uint32_t field, uint32_t most)
{
    return (field - 1) % most + 1;
}

static void start(BlitrefBlitter *blitter, uint32_t words)
{
    blitter->regs.rows = blitter->rows_left = blitter->latched_rows;
    blitter->regs.words = blitter->words_left = words;
    blitter->previous_a = blitter->previous_b = 0;
    blitter->d_waits = blitter->row_has_dot = false;
    blitter->results = (BlitrefResults){0};
    blitter->stage = BLITREF_STAGE_START_1;
}

static void write_bltcon0(BlitrefBlitter *blitter, uint16_t value)
{
    blitter->regs.bltcon0 = value;
    minterm_expand((uint8_t)value, blitter->terms);
}

static void write_ecs(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    if (reg == BLITREF_BLTCON0L) {
        const unsigned kept = blitter->regs.bltcon0 & ~(unsigned)BLITREF_MINTERM;
        write_bltcon0(blitter, (uint16_t)(kept | (value & BLITREF_MINTERM)));
    } else if (reg == BLITREF_BLTSIZV) {
        blitter->latched_rows = decode_size(value, BLTSIZV_MOST_ROWS);
    } else if (reg == BLITREF_BLTSIZH) {
        start(blitter, decode_size(value, BLTSIZH_MOST_WORDS));
    }
}

static void write_channel(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    BlitrefBlitterRegs *regs = &blitter->regs;
    if (reg >= BLITREF_BLTCPTH && reg <= BLITREF_BLTDPTL) {
        pointer_write(&regs->pointer[REGISTER_ORDER[(reg - BLITREF_BLTCPTH) / 4]], reg, value);
    } else if (reg >= BLITREF_BLTCMOD && reg <= BLITREF_BLTDMOD) {
        regs->modulo[REGISTER_ORDER[(reg - BLITREF_BLTCMOD) / 2]] = modulo_from(value);
    } else if (reg >= BLITREF_BLTCDAT && reg <= BLITREF_BLTADAT) {
        regs->data[REGISTER_ORDER[(reg - BLITREF_BLTCDAT) / 2]] = value;
        if (reg == BLITREF_BLTBDAT) {
            channel_shift_b(blitter);
        }
    }
}

void blitref_blitter_write(BlitrefBlitter *blitter, uint16_t reg, uint16_t value)
{
    if (reg % WORD_BYTES != 0) {
        return;
    }
    switch (reg) {
    case BLITREF_BLTCON0:
        write_bltcon0(blitter, value);
        break;
    case BLITREF_BLTCON1:
        blitter->regs.bltcon1 = value;
        break;
    case BLITREF_BLTAFWM:
        blitter->regs.bltafwm = value;
        break;
    case BLITREF_BLTALWM:
        blitter->regs.bltalwm = value;
        break;
    case BLITREF_BLTSIZE:
        blitter->latched_rows = decode_size(value >> BLTSIZE_ROWS_POSITION, BLTSIZE_MOST_ROWS);
        start(blitter, decode_size(value, BLTSIZE_MOST_WORDS));
        break;
    case BLITREF_BLTCON0L:
    case BLITREF_BLTSIZV:
    case BLITREF_BLTSIZH:
        if (blitter->ecs) {
            write_ecs(blitter, reg, value);
        }
        break;
    default:
        write_channel(blitter, reg, value);
    }
}
