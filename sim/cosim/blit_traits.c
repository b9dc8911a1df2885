/* Tells which features a blit uses, and which unsettled rules it relies on. */
#include "cosim/bench_state.h"

#include <stdlib.h>

void blit_traits_add_feature(Bench *bench, Feature feature)
{
    bench->outcome->now.features |= SET_OF(feature);
    bench->outcome->features |= SET_OF(feature);
}

void blit_traits_note_write(Bench *bench, uint16_t reg)
{
    if (reg == BLITREF_BLTBDAT) {
        bench->b_is_from_line = false;
    } else if (reg >= BLITREF_BLTCON0L && reg <= BLITREF_BLTSIZH) {
        blit_traits_add_feature(bench, FEATURE_ECS);
    }
}

/* Describes the place by the registers as they stand. */
static void describe_blit(Bench *bench)
{
    const BlitrefBlitterRegs *regs = &bench->blitter.regs;
    const bool line = regs->bltcon1 & BLITREF_LINE;
    const bool fill = regs->bltcon1 & (BLITREF_IFE | BLITREF_EFE);
    Place *now = &bench->outcome->now;
    now->features = (now->features & SET_OF(FEATURE_CONTENTION)) | SET_OF(line   ? FEATURE_LINE
                                                                          : fill ? FEATURE_FILL
                                                                                 : FEATURE_AREA);
    if (!line && !(regs->bltcon0 & BLITREF_USED)) {
        now->features |= SET_OF(FEATURE_BZERO);
    }
    if (bench->setup.ecs) {
        now->features |= SET_OF(FEATURE_ECS);
    }
    now->controls = (uint32_t)regs->bltcon0 << 16 | regs->bltcon1;
    now->row_bytes = (uint32_t)abs(line ? regs->modulo[BLITREF_C]
                                        : 2 * (int32_t)regs->words + regs->modulo[BLITREF_D]);
}

void blit_traits_note_size(Bench *bench)
{
    bench->outcome->now.features = 0;
    describe_blit(bench);
}

static UnsettledSet line_situations(const BlitrefBlitterRegs *regs)
{
    return (regs->bltcon0 & BLITREF_USEA ? 0 : SET_OF(UNSETTLED_LINE_WITHOUT_A)) |
           (regs->bltcon0 & BLITREF_USEB ? SET_OF(UNSETTLED_LINE_WITH_B) : 0) |
           (regs->words == 2 ? 0 : SET_OF(UNSETTLED_LINE_WIDTH));
}

static UnsettledSet area_situations(const BlitrefBlitterRegs *regs, bool b_is_from_line)
{
    const uint32_t minterms_with_b = 0xcc;
    const uint32_t bltcon0 = regs->bltcon0;
    const bool b_matters = ((bltcon0 ^ bltcon0 << 2) & minterms_with_b) != 0;
    UnsettledSet situations = b_is_from_line && b_matters ? SET_OF(UNSETTLED_B_AFTER_LINE) : 0;
    for (uint32_t channel = 0; channel < BLITREF_CHANNELS; channel++) {
        if ((regs->bltcon1 & BLITREF_DESC) && (regs->bltcon0 & BLITREF_USEA >> channel) &&
            regs->modulo[channel] == INT16_MIN) {
            situations |= SET_OF(UNSETTLED_LOWEST_MODULO);
        }
    }
    return situations;
}

void blit_traits_note_start(Bench *bench)
{
    const BlitrefBlitterRegs *regs = &bench->blitter.regs;
    const bool line = regs->bltcon1 & BLITREF_LINE;
    describe_blit(bench);
    bench->outcome->features |= bench->outcome->now.features;
    bench->b_is_from_line = line || (bench->b_is_from_line && !(regs->bltcon0 & BLITREF_USEB));

    UnsettledSet situations =
        line ? line_situations(regs) : area_situations(regs, bench->b_is_from_line);
    if (bench->setup.ecs && (regs->bltcon1 & BLITREF_DOFF)) {
        situations |= SET_OF(UNSETTLED_DOFF);
    }
    for (Unsettled situation = 0; situations >> situation != 0; situation++) {
        if (situations & SET_OF(situation)) {
            bench_relies_on(bench, situation, bench->blit.record.line);
        }
    }
}
