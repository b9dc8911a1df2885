/* The arbiter says which cycles `contention` takes. */
#ifndef TB_ARBITER_H
#define TB_ARBITER_H

#include <blitref/chips.h>

#include "scenario/case.h"

typedef struct {
    ContentionKind kind;
    uint32_t percent, noise;
} Contention;

typedef struct {
    const BlitrefChips *chips;
    Contention contention;
    bool next_is_taken;

    /* A change needs the same notice as a write. Bit n: there is one in coming[n]. */
    Contention coming[NOTICE_CYCLES + 1];
    uint8_t changes;

    /* For `contention display` between frames: a beam that runs on, and has no copper. */
    BlitrefBeam free_beam;
    uint64_t position; /* cycles since a line 0 began */
} Arbiter;

void arbiter_begin(Arbiter *arbiter, const BlitrefChips *chips);

/* Call it when the chips' beam has stopped, by a reset or at the end of a frame. */
void arbiter_sync_beam(Arbiter *arbiter);

/* It acts from the fourth cycle on. */
void arbiter_set_contention(Arbiter *arbiter, Contention contention);

/* A write between frames. */
void arbiter_write(Arbiter *arbiter, uint16_t reg, uint16_t value);

bool arbiter_is_never_free(const Arbiter *arbiter);

/* Whether cycles may pass without a call of arbiter_takes(), in a frame. */
static inline bool arbiter_can_skip(const Arbiter *arbiter)
{
    return arbiter->contention.kind != CONTENTION_RANDOM && arbiter->changes == 0;
}

bool arbiter_contends(Arbiter *arbiter, bool in_reset);

/* Whether the next cycle is taken. Call it once for every cycle. */
static inline bool arbiter_takes(Arbiter *arbiter, bool in_reset)
{
    arbiter->position += !in_reset;
    return (arbiter->contention.kind != CONTENTION_NONE || arbiter->changes != 0) &&
           arbiter_contends(arbiter, in_reset);
}

#endif
