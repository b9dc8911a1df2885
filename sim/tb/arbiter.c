#include "tb/arbiter.h"

#include "scenario/registers.h"

enum {
    FRAME_CYCLES = BLITREF_LINES_PER_FRAME * BLITREF_CYCLES_PER_LINE,
};

static bool tick_shadow(Arbiter *arbiter)
{
    BlitrefBeam *shadow = &arbiter->shadow;
    if (shadow->line == 0 && shadow->cycle == 0) {
        blitref_beam_begin_frame(shadow);
    }
    return blitref_beam_tick(shadow, arbiter->ram, false).owner != BLITREF_OWNER_NOBODY;
}

/* Where the sprites' lists stand depends on all the lines above, so it starts from the top. */
static void cast_shadow(Arbiter *arbiter)
{
    if (arbiter->contention != CONTENTION_DISPLAY || arbiter->in_frame) {
        return;
    }
    arbiter->shadow = arbiter->beam;
    blitref_beam_set(&arbiter->shadow, BLITREF_DMACON, BLITREF_COPEN);
    blitref_beam_begin_frame(&arbiter->shadow);
    for (uint64_t cycles = (arbiter->position + 1) % FRAME_CYCLES; cycles > 0; cycles--) {
        tick_shadow(arbiter);
    }
}

bool arbiter_shadow_takes(Arbiter *arbiter)
{
    return !arbiter->in_frame && tick_shadow(arbiter);
}

void arbiter_reset(Arbiter *arbiter)
{
    blitref_beam_reset(&arbiter->beam, arbiter->beam.chipset);
    blitref_beam_set(&arbiter->beam, BLITREF_DMACON, BLITREF_SETCLR | BLITTER_DMA);
    arbiter->in_frame = false;
    arbiter->position = 0;
    cast_shadow(arbiter);
}

void arbiter_begin(Arbiter *arbiter, BlitrefChipset chipset, const BlitrefRam *ram)
{
    arbiter->ram = ram;
    arbiter->beam.chipset = chipset;
    arbiter->contention = CONTENTION_NONE;
    arbiter->next_is_taken = false;
    arbiter_reset(arbiter);
}

void arbiter_set_contention(Arbiter *arbiter, ContentionKind kind, uint32_t percent, uint32_t seed)
{
    arbiter->contention = kind;
    arbiter->percent = percent;
    arbiter->noise = seed;
    cast_shadow(arbiter);
}

bool arbiter_is_never_free(const Arbiter *arbiter)
{
    /* From a seed of 0, every draw is 0. */
    return arbiter->contention == CONTENTION_RANDOM &&
           (arbiter->percent >= 100 || (arbiter->percent > 0 && arbiter->noise == 0));
}

void arbiter_set(Arbiter *arbiter, uint16_t reg, uint16_t value)
{
    blitref_beam_set(&arbiter->beam, reg, value);
    if (arbiter->contention == CONTENTION_DISPLAY) {
        const uint16_t copper = reg == BLITREF_DMACON ? BLITREF_COPEN : 0;
        blitref_beam_set(&arbiter->shadow, reg, value & (uint16_t)~copper);
    }
}

void arbiter_begin_frame(Arbiter *arbiter)
{
    blitref_beam_begin_frame(&arbiter->beam);
    arbiter->in_frame = true;
}

void arbiter_end_frame(Arbiter *arbiter)
{
    blitref_beam_end_frame(&arbiter->beam);
    arbiter->in_frame = false;
    arbiter->position = arbiter_beam_position(arbiter);
    cast_shadow(arbiter);
}

uint32_t arbiter_skip_calm(Arbiter *arbiter, uint32_t limit)
{
    BlitrefBeam *beam = &arbiter->beam;
    if (arbiter->contention == CONTENTION_RANDOM) { /* which needs a draw for every cycle */
        return 0;
    }
    const uint32_t before_last = BLITREF_CYCLES_PER_LINE - 1U - beam->cycle;
    const uint32_t cycles = blitref_beam_idle_cycles(beam, MIN(limit, before_last));
    blitref_beam_skip(beam, cycles);
    return cycles;
}
