#include "tb/arbiter.h"

#include <string.h>

enum {
    FRAME_CYCLES = BLITREF_LINES_PER_FRAME * BLITREF_CYCLES_PER_LINE,
};

static bool tick_free_beam(Arbiter *arbiter)
{
    BlitrefBeam *beam = &arbiter->free_beam;
    if (beam->line == 0 && beam->cycle == 0) {
        blitref_beam_begin_frame(beam);
    }
    return blitref_beam_tick(beam, &arbiter->chips->ram, false).owner != BLITREF_OWNER_NOBODY;
}

/* Where the sprites' lists stand depends on all the lines above, so it starts from the top. */
static void start_free_beam(Arbiter *arbiter, uint64_t position)
{
    if (arbiter->contention.kind != CONTENTION_DISPLAY || arbiter->chips->beam_runs) {
        return;
    }
    arbiter->free_beam = arbiter->chips->beam;
    blitref_beam_set(&arbiter->free_beam, BLITREF_DMACON, BLITREF_COPEN);
    blitref_beam_begin_frame(&arbiter->free_beam);
    for (uint64_t cycles = position % FRAME_CYCLES; cycles > 0; cycles--) {
        tick_free_beam(arbiter);
    }
}

void arbiter_begin(Arbiter *arbiter, const BlitrefChips *chips)
{
    arbiter->chips = chips;
    arbiter->contention = (Contention){CONTENTION_NONE, 0, 0};
    arbiter->next_is_taken = false;
    arbiter->position = arbiter->changes = 0;
}

void arbiter_sync_beam(Arbiter *arbiter)
{
    const BlitrefBeam *beam = &arbiter->chips->beam;
    arbiter->position = (uint64_t)beam->line * BLITREF_CYCLES_PER_LINE + beam->cycle;
    start_free_beam(arbiter, arbiter->position + 1);
}

void arbiter_set_contention(Arbiter *arbiter, Contention contention)
{
    arbiter->coming[NOTICE_CYCLES] = contention;
    arbiter->changes |= 1 << NOTICE_CYCLES;
}

void arbiter_write(Arbiter *arbiter, uint16_t reg, uint16_t value)
{
    if (arbiter->contention.kind == CONTENTION_DISPLAY) {
        const uint16_t copper = reg == BLITREF_DMACON ? BLITREF_COPEN : 0;
        blitref_beam_set(&arbiter->free_beam, reg, value & (uint16_t)~copper);
    }
}

bool arbiter_is_never_free(const Arbiter *arbiter)
{
    const Contention *contention = &arbiter->contention;
    /* From a seed of 0, every draw is 0. */
    return arbiter->changes == 0 && contention->kind == CONTENTION_RANDOM &&
           (contention->percent >= 100 || (contention->percent > 0 && contention->noise == 0));
}

bool arbiter_contends(Arbiter *arbiter, bool in_reset)
{
    Contention *contention = &arbiter->contention;
    if (arbiter->changes & 1) {
        *contention = arbiter->coming[0];
        start_free_beam(arbiter, arbiter->position);
    }
    if (arbiter->changes != 0) {
        memmove(arbiter->coming, arbiter->coming + 1, NOTICE_CYCLES * sizeof *contention);
        arbiter->changes >>= 1;
    }
    const bool taken = arbiter->next_is_taken;
    if (!in_reset) {
        arbiter->next_is_taken = contention->kind == CONTENTION_RANDOM
                                     ? noise_draw(&contention->noise) % 100U < contention->percent
                                     : contention->kind == CONTENTION_DISPLAY &&
                                           !arbiter->chips->beam_runs && tick_free_beam(arbiter);
    }
    return taken;
}
