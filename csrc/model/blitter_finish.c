/* Runs a blit to its end, many words at a time. */
#include <blitref/blitter.h>

#include "area.h"

static uint64_t run_words(BlitrefBlitter *blitter, const BlitrefRam *shared_ram)
{
    /* Copies, which a store to RAM cannot alias. */
    BlitrefBlitter local = *blitter;
    const BlitrefRam ram = *shared_ram;
    const uint64_t words = (uint64_t)(local.rows_left - 1) * local.regs.words + local.words_left;
    const unsigned slots = 2U + uses(&local, BLITREF_B) + area_has_slot_4(&local);

    while (local.rows_left != 0) {
        area_fetch(&local, &ram, BLITREF_A);
        area_fetch(&local, &ram, BLITREF_B);
        area_fetch(&local, &ram, BLITREF_C);
        area_store(&local, &ram);
        area_combine(&local);
    }
    local.stage = BLITREF_STAGE_DRAIN;
    *blitter = local;
    return words * slots;
}

uint64_t blitref_blitter_finish(BlitrefBlitter *blitter, const BlitrefRam *ram)
{
    uint64_t cycles = 0;
    while (!blitref_blitter_idle(blitter)) {
        if (blitter->stage == BLITREF_STAGE_AREA_A && !(blitter->regs.bltcon1 & BLITREF_LINE)) {
            cycles += run_words(blitter, ram);
        }
        blitref_blitter_tick(blitter, ram, true);
        cycles++;
    }
    return cycles;
}
