/* The arbiter says who has the bus in each cycle, before the blitter gets what is left: the
 * display and the copper during a frame, and whatever `contention` asks for. */
#ifndef TB_ARBITER_H
#define TB_ARBITER_H

#include <blitref/beam.h>

#include "scenario/case.h"

enum {
    FRAME_END = BLITREF_SHOWN_LINES * BLITREF_CYCLES_PER_LINE, /* as a position */
};

typedef struct {
    const BlitrefRam *ram;
    BlitrefBeam beam; /* it moves only in a frame */
    bool in_frame;

    ContentionKind contention;
    uint32_t percent, noise;
    bool next_is_taken;

    /* For `contention display` between frames: a beam that runs on, and has no copper. */
    BlitrefBeam shadow;
    uint64_t position; /* cycles since a line 0 began */
} Arbiter;

void arbiter_begin(Arbiter *arbiter, BlitrefChipset chipset, const BlitrefRam *ram);
void arbiter_reset(Arbiter *arbiter);

/* It acts from the cycle after the next. */
void arbiter_set_contention(Arbiter *arbiter, ContentionKind kind, uint32_t percent, uint32_t seed);

bool arbiter_is_never_free(const Arbiter *arbiter);

/* A write between frames. */
void arbiter_set(Arbiter *arbiter, uint16_t reg, uint16_t value);

void arbiter_begin_frame(Arbiter *arbiter);
void arbiter_end_frame(Arbiter *arbiter);

/* The next cycle of the frame, which ends by itself on reaching line 310. */
static inline BlitrefAccess arbiter_move_beam(Arbiter *arbiter, bool bbusy)
{
    const BlitrefAccess access = blitref_beam_tick(&arbiter->beam, arbiter->ram, bbusy);
    if (arbiter->beam.line == BLITREF_SHOWN_LINES) {
        arbiter_end_frame(arbiter);
    }
    return access;
}

/* Passes up to `limit` cycles of this line in which only refresh wants the bus. Returns how many.
 */
uint32_t arbiter_skip_calm(Arbiter *arbiter, uint32_t limit);

bool arbiter_shadow_takes(Arbiter *arbiter);

/* Where the beam is in the frame, in cycles. */
static inline uint32_t arbiter_beam_position(const Arbiter *arbiter)
{
    return (uint32_t)arbiter->beam.line * BLITREF_CYCLES_PER_LINE + arbiter->beam.cycle;
}

/* Whether `contention` takes the next cycle. Call it once for every cycle. */
static inline bool arbiter_contends(Arbiter *arbiter)
{
    const bool taken = arbiter->next_is_taken;
    arbiter->position++;
    arbiter->next_is_taken = arbiter->contention == CONTENTION_NONE ? false
                             : arbiter->contention == CONTENTION_RANDOM
                                 ? noise_draw(&arbiter->noise) % 100U < arbiter->percent
                                 : arbiter_shadow_takes(arbiter);
    return taken;
}

#endif
