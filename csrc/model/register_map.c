/* Reads the blitter's state back as writes to its registers. */
#include <blitref/register_map.h>

#include "datapath.h"

uint16_t blitref_blitter_register(const BlitrefBlitter *blitter, uint16_t reg)
{
    const BlitrefBlitterRegs *regs = &blitter->regs;
    if (blitref_is_blitter_pointer(reg)) {
        const uint32_t pointer = regs->pointer[blitref_channel_of(reg)];
        return (uint16_t)((reg & POINTER_LOW_WORD) ? pointer : pointer >> WORD_BITS);
    }
    if (blitref_is_blitter_modulo(reg)) {
        return (uint16_t)regs->modulo[blitref_channel_of(reg)];
    }
    switch (reg) {
    case BLITREF_BLTCON0:
        return regs->bltcon0;
    case BLITREF_BLTCON1:
        return regs->bltcon1;
    case BLITREF_BLTAFWM:
        return regs->bltafwm;
    case BLITREF_BLTALWM:
        return regs->bltalwm;
    case BLITREF_BLTSIZV:
        return (uint16_t)(blitter->latched_rows % BLITREF_ECS_MAX_ROWS);
    default:
        return blitref_is_blitter_data(reg) ? regs->data[blitref_channel_of(reg)] : 0;
    }
}

/* B is shifted when BLTBDAT is loaded, by the BLTCON1 of that time. This looks for a BLTCON1, and a
 * word to shift in, with which loading it again gives the same. Returns the writes before that. */
static size_t prepare_b_shifter(const BlitrefBlitter *blitter, BlitrefWrite *writes)
{
    const uint16_t word = blitter->regs.data[BLITREF_B];
    const unsigned held = blitter->held_b;
    for (unsigned shift = 1; shift < WORD_BITS && held != word; shift++) {
        for (unsigned desc = 0; desc <= BLITREF_DESC; desc += BLITREF_DESC) {
            const unsigned rest = WORD_BITS - shift;
            const uint16_t previous = (uint16_t)(desc ? held << rest : held >> rest);
            if (shift_word(word, previous, shift, desc != 0) == held) {
                const uint16_t bltcon1 = (uint16_t)(shift << BLITREF_SHIFT_POSITION | desc);
                writes[0] = (BlitrefWrite){BLITREF_BLTCON1, bltcon1};
                writes[1] = (BlitrefWrite){BLITREF_BLTBDAT, previous};
                return 2;
            }
        }
    }
    writes[0] = (BlitrefWrite){BLITREF_BLTCON1, 0};
    return 1;
}

size_t blitref_blitter_state_writes(const BlitrefBlitter *blitter,
                                    BlitrefWrite writes[BLITREF_MAX_STATE_WRITES])
{
    size_t count = prepare_b_shifter(blitter, writes);
    writes[count++] = (BlitrefWrite){BLITREF_BLTBDAT, blitter->regs.data[BLITREF_B]};
    for (uint16_t reg = BLITREF_BLTCON0; reg <= (uint16_t)BLITREF_BLTADAT; reg += WORD_BYTES) {
        if (blitref_is_blitter_register(reg, blitter->ecs) && !blitref_starts_blit(reg, true) &&
            reg != BLITREF_BLTCON0L && reg != BLITREF_BLTBDAT) {
            writes[count++] = (BlitrefWrite){reg, blitref_blitter_register(blitter, reg)};
        }
    }
    return count;
}
