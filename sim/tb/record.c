#include "tb/record.h"

#include <stdlib.h>

enum {
    KEPT_FEATURES = SET_OF(FEATURE_CONTENTION) | SET_OF(FEATURE_LIVE),
};

/* A failure in an earlier cycle must not get the new description, so this flushes. */
static void describe(const Blit *blit, Harness *harness, FeatureSet more)
{
    const Golden *golden = &harness->golden;
    const BlitrefBlitterRegs *regs = blit->started ? &blit->record.start : &golden->blitter.regs;
    const bool line = regs->bltcon1 & BLITREF_LINE;
    const bool fill = regs->bltcon1 & (BLITREF_IFE | BLITREF_EFE);
    Outcome *outcome = harness->outcome;
    Place *now = &outcome->now;
    harness_flush(harness);
    now->features = (now->features & KEPT_FEATURES) | more |
                    SET_OF(line   ? FEATURE_LINE
                           : fill ? FEATURE_FILL
                                  : FEATURE_AREA) |
                    (line || (regs->bltcon0 & BLITREF_USED) ? 0 : SET_OF(FEATURE_BZERO)) |
                    (golden->chipset != BLITREF_OCS ? SET_OF(FEATURE_ECS) : 0);
    now->controls = (uint32_t)regs->bltcon0 << 16 | regs->bltcon1;
    now->row_bytes = (uint32_t)abs(line ? regs->modulo[BLITREF_C]
                                        : 2 * (int32_t)regs->words + regs->modulo[BLITREF_D]);
    outcome->used |= blit->started ? now->features : 0;
}

void blit_add_feature(const Blit *blit, Harness *harness, Feature feature)
{
    if (!(harness->outcome->now.features & SET_OF(feature))) {
        describe(blit, harness, SET_OF(feature));
    }
}

void blit_open(Blit *blit, Harness *harness, uint16_t size_register, bool chained)
{
    *blit =
        (Blit){.record = {.line = harness->line, .by_bltsizh = size_register == BLITREF_BLTSIZH},
               .chained = chained};
    harness_flush(harness);
    harness->outcome->now.features = chained ? SET_OF(FEATURE_LIVE) : 0;
    describe(blit, harness, 0);
}

void blit_start(Blit *blit, Harness *harness)
{
    blit->started = true;
    blit->record.start = harness->golden.blitter.regs;
    describe(blit, harness, 0);
}

void blit_close(Blit *blit, Harness *harness, const BlitrefBlitter *blitter, bool checked)
{
    BlitRecord *record = &blit->record;
    record->end = blitter->regs;
    record->zero = blitref_blitter_zero(blitter);
    record->results = blitter->results;
    harness_notify(
        harness,
        &(Event){.kind = EVENT_BLIT, .line = record->line, .checked = checked, .blit = record});
}

void blit_note_stall(Blit *blit, Harness *harness, const Cycle *cycle, Pins pins)
{
    blit->record.stalled_stages |= SET_OF(pins.insight & INSIGHT_STAGE);
    blit->record.paused |= !(cycle->flags & CYCLE_DMA_ON);
    if (harness->dut->type->finest_level > LEVEL_RESULTS && /* or it never meets the bus */
        (!(cycle->flags & CYCLE_WRITE) || !register_is_blitters(cycle->reg))) {
        blit_add_feature(blit, harness, FEATURE_CONTENTION);
    }
}

bool blit_may_reach(const Blit *blit, const BlitrefRam *ram, uint32_t address, uint32_t count)
{
    const BlitrefBlitterRegs *regs = &blit->record.start;
    const bool line = regs->bltcon1 & BLITREF_LINE;
    for (BlitrefChannel channel = 0; channel < BLITREF_CHANNELS; channel++) {
        const int64_t row = 2 * (int64_t)regs->words;
        const int64_t modulo = regs->modulo[line && channel == BLITREF_D ? BLITREF_C : channel];
        const int64_t stride = line ? llabs(modulo) + row : row + modulo;
        const int64_t span = stride * (regs->rows - 1);
        const int64_t up = MAX(span, 0) + row;
        const int64_t down = line ? up : MAX(-span, 0);
        const int64_t below = !line && (regs->bltcon1 & BLITREF_DESC) ? up : down;
        const int64_t lowest = regs->pointer[channel] - below - 2 * (int64_t)count;
        if ((line || (regs->bltcon0 & BLITREF_USEA >> channel)) &&
            ((address - lowest) & (ram->bytes - 1)) <= up + down + 2 * (int64_t)count) {
            return true;
        }
    }
    return false;
}
