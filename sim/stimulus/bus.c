#include "stimulus/bus.h"

#include "stimulus/values.h"
#include "scenario/registers.h"

enum {
    MOST_TAKEN_PERCENT = 95,
    IDLE_DMACON_BITS = 0x7fff & ~(BLITTER_DMA | BLITREF_BPLEN | BLITREF_SPREN),
};

void bus_contend(Draft *draft, ContentionKind kind)
{
    Statement statement = {.kind = STATEMENT_CONTENTION, .contention.kind = kind};
    if (kind == CONTENTION_RANDOM) {
        const uint32_t most = draft_chance(draft, 85) ? 60 : MOST_TAKEN_PERCENT;
        statement.contention.percent = draft_count(draft, most);
        statement.contention.seed = draft_count(draft, UINT32_MAX);
    }
    case_add(draft->test, statement);
}

void bus_stop_blitter(Draft *draft)
{
    const uint16_t bits = draft_bits(draft, BLITTER_DMA);
    draft_write(draft, BLITREF_DMACON, bits != 0 ? bits : BLITREF_BLTEN);
}

void bus_resume_blitter(Draft *draft)
{
    if (draft_chance(draft, 25)) {
        /* Either bit alone is not enough, unless the other was never cleared. */
        const uint16_t first = draft_chance(draft, 50) ? BLITREF_DMAEN : BLITREF_BLTEN;
        draft_write(draft, BLITREF_DMACON, BLITREF_SETCLR | first);
        draft_write(draft, BLITREF_DMACON, BLITREF_SETCLR | (BLITTER_DMA ^ first));
    } else {
        draft_write(draft, BLITREF_DMACON, BLITREF_SETCLR | BLITTER_DMA);
    }
}

void bus_stir_dmacon(Draft *draft, uint16_t bits)
{
    draft_write(draft, BLITREF_DMACON, draft_bits(draft, BLITREF_SETCLR | IDLE_DMACON_BITS | bits));
}

void bus_write_past_blitter(Draft *draft)
{
    uint16_t reg;
    if (draft_has(draft, FEATURE_ECS) && !(draft->test->chipset != BLITREF_OCS) && draft_chance(draft, 25)) {
        reg = (uint16_t)(BLITREF_BLTCON0L + 2 * draft_below(draft, 3));
    } else {
        do {
            reg = values_register(draft);
        } while (register_is_blitters(reg) || reg == BLITREF_DMACON);
    }
    draft_write(draft, reg, draft_word(draft));
}

void bus_write_beside(Draft *draft, uint16_t reg)
{
    const uint16_t beside =
        reg ^ (uint16_t)(REGISTER_SPACE >> draft_count(draft, REGISTER_ADDRESS_BITS));
    if (register_is_blitters(beside) || register_is_read_only(beside) || beside == BLITREF_DMACON) {
        bus_write_past_blitter(draft);
    } else {
        draft_write(draft, beside, draft_word(draft));
    }
}
