#include "tb/restore.h"

static const uint16_t pointers[] = {BLITREF_BLTAPTH, BLITREF_BLTBPTH, BLITREF_BLTCPTH,
                                    BLITREF_BLTDPTH};
static const uint16_t modulos[] = {BLITREF_BLTAMOD, BLITREF_BLTBMOD, BLITREF_BLTCMOD,
                                   BLITREF_BLTDMOD};

/* Writes the register if it is stale, and returns those that are left. */
static uint32_t restore(Harness *harness, uint32_t stale, uint16_t reg, uint32_t value)
{
    if (stale & register_set_of(reg)) {
        harness_begin_detour(harness, harness->lanes[0].monitor.dma_off == 0);
        harness_detour(harness, (Cycle){.data = (uint64_t)(uint16_t)value << BLITREF_FIRST_WORD,
                                        .reg = reg,
                                        .flags = CYCLE_WRITE});
        harness_detour(harness, (Cycle){.slot_free = 1});
    }
    return stale & ~register_set_of(reg);
}

/* One write to BLTBDAT sets the register, what the shifter shifts in next, and the shifted B that
 * an area blit uses. They may differ, so this restores the one that the coming write needs. */
static uint32_t restore_b(Harness *harness, uint32_t stale, uint16_t coming)
{
    const BlitrefBlitter *blitter = &harness->golden.blitter;
    const uint16_t bltbdat = blitter->regs.data[BLITREF_B];
    const uint16_t needed = coming == BLITREF_BLTBDAT              ? blitter->previous_b
                            : blitter->regs.bltcon1 & BLITREF_LINE ? bltbdat
                                                                   : blitter->held_b;
    restore(harness, ALL_REGISTERS, BLITREF_BLTCON1, 0);
    const uint32_t left = restore(harness, stale, BLITREF_BLTBDAT, needed);
    return (bltbdat == blitter->held_b && bltbdat == needed ? left : stale) |
           register_set_of(BLITREF_BLTCON1);
}

static uint32_t restore_for_blit(Harness *harness, uint32_t stale, uint16_t size_register)
{
    const BlitrefBlitter *blitter = &harness->golden.blitter;
    const BlitrefBlitterRegs *regs = &blitter->regs;
    for (BlitrefChannel channel = 0; channel < BLITREF_CHANNELS; channel++) {
        stale = restore(harness, stale, pointers[channel], regs->pointer[channel] >> 16);
        stale = restore(harness, stale, pointers[channel] + 2, regs->pointer[channel]);
        stale = restore(harness, stale, modulos[channel], (uint16_t)regs->modulo[channel]);
    }
    stale = restore(harness, stale, BLITREF_BLTAFWM, regs->bltafwm);
    stale = restore(harness, stale, BLITREF_BLTALWM, regs->bltalwm);
    stale = restore(harness, stale, BLITREF_BLTADAT, regs->data[BLITREF_A]);
    stale = restore(harness, stale, BLITREF_BLTCDAT, regs->data[BLITREF_C]);
    return size_register == BLITREF_BLTSIZH
               ? restore(harness, stale, BLITREF_BLTSIZV, blitter->latched_rows & INT16_MAX)
               : stale & ~register_set_of(BLITREF_BLTSIZV);
}

uint32_t restore_before_write(Harness *harness, uint32_t stale, const Cycle *write, bool in_burst)
{
    const BlitrefBlitterRegs *regs = &harness->golden.blitter.regs;
    const uint16_t reg = write->reg;
    const bool starts = starts_blit(reg, true);
    const bool shifts_b = reg == BLITREF_BLTBDAT;
    if (in_burst) {
        return reg == BLITREF_BLTBDAT ? stale : stale & ~register_set_of(reg);
    }
    const bool shifts_in = shifts_b && regs->bltcon1 >> BLITREF_SHIFT_POSITION != 0;
    /* A blit that fetches B needs none. Some cores would wrongly shift it in, and fail for a write
     * that is not in the case. */
    const bool fetches_b = (regs->bltcon0 & BLITREF_USEB) && !(regs->bltcon1 & BLITREF_LINE);
    const bool needs_b = starts && !(fetches_b && harness->golden.blitter.held_b != 0);
    harness_flush(harness);
    if ((needs_b || shifts_in) && (stale & register_set_of(BLITREF_BLTBDAT))) {
        stale = restore_b(harness, stale, reg);
    }
    if (starts || shifts_b) {
        stale = restore(harness, stale, BLITREF_BLTCON1, regs->bltcon1);
    }
    if (starts || reg == BLITREF_BLTCON0L) {
        stale = restore(harness, stale, BLITREF_BLTCON0, regs->bltcon0);
    }
    stale = starts ? restore_for_blit(harness, stale, reg) : stale;
    harness_end_detour(harness);
    return stale & ~register_set_of(reg);
}
