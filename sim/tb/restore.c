#include "tb/restore.h"

static void write_register(Devices *devices, uint16_t reg, uint16_t value)
{
    const bool dma_on = devices->last.flags & CYCLE_DMA_ON;
    const Cycle write = {
        .data = (uint64_t)value << BLITREF_FIRST_WORD, .reg = reg, .flags = CYCLE_WRITE};
    devices_detour(devices, write, dma_on);
    devices_detour(devices, (Cycle){.slot_free = 1}, dma_on);
}

/* One write to BLTBDAT sets the register, what the shifter shifts in next, and the shifted B that
 * an area blit uses. They may differ, so this restores the one that the coming write needs. */
static uint32_t restore_b(Devices *devices, uint32_t stale, const BlitrefBlitter *golden,
                          uint16_t coming)
{
    const uint16_t bltbdat = golden->regs.data[BLITREF_B];
    const uint16_t needed = coming == BLITREF_BLTBDAT             ? golden->previous_b
                            : golden->regs.bltcon1 & BLITREF_LINE ? bltbdat
                                                                  : golden->held_b;
    const bool whole = bltbdat == golden->held_b && bltbdat == needed;
    write_register(devices, BLITREF_BLTCON1, 0);
    write_register(devices, BLITREF_BLTBDAT, needed);
    return (whole ? stale & ~REGISTER_SET_OF(BLITREF_BLTBDAT) : stale) |
           REGISTER_SET_OF(BLITREF_BLTCON1);
}

static bool needs_b(const BlitrefBlitter *golden, uint16_t coming)
{
    const BlitrefBlitterRegs *regs = &golden->regs;
    /* A blit that fetches B needs none. Some cores would wrongly shift it in, and fail for a write
     * that is not in the case. */
    const bool fetches = (regs->bltcon0 & BLITREF_USEB) && !(regs->bltcon1 & BLITREF_LINE);
    return coming == BLITREF_BLTBDAT
               ? regs->bltcon1 >> BLITREF_SHIFT_POSITION != 0
               : blitref_starts_blit(coming, true) && !(fetches && golden->held_b != 0);
}

static bool is_needed(uint16_t reg, uint16_t coming)
{
    if (!blitref_starts_blit(coming, true)) {
        return reg == (coming == BLITREF_BLTBDAT ? BLITREF_BLTCON1 : BLITREF_BLTCON0);
    }
    return reg == BLITREF_BLTSIZV ? coming == BLITREF_BLTSIZH
                                  : blitref_is_blitter_register(reg, false) &&
                                        reg != BLITREF_BLTSIZE && reg != BLITREF_BLTBDAT;
}

uint32_t restore_registers(Devices *devices, uint32_t stale, const BlitrefBlitter *golden,
                           uint16_t coming)
{
    if ((stale & REGISTER_SET_OF(BLITREF_BLTBDAT)) && needs_b(golden, coming)) {
        stale = restore_b(devices, stale, golden, coming);
    }
    for (uint16_t reg = BLITREF_BLTCON0; reg <= (uint16_t)BLITREF_BLTADAT; reg += 2) {
        if ((stale & REGISTER_SET_OF(reg)) && is_needed(reg, coming)) {
            write_register(devices, reg, blitref_blitter_register(golden, reg));
            stale &= ~REGISTER_SET_OF(reg);
        }
    }
    devices_end_detour(devices);
    return coming == BLITREF_BLTSIZE ? stale & ~REGISTER_SET_OF(BLITREF_BLTSIZV) : stale;
}
