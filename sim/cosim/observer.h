/* What the bench tells those who explain a run or measure its coverage. */
#ifndef COSIM_OBSERVER_H
#define COSIM_OBSERVER_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/blitter.h>

#include "cosim/traits.h"

/* One finished blit, as the model ran it. */
typedef struct {
    uint32_t line;            /* of the size write */
    bool ecs, by_bltsizh;     /* the chipset, and which register started it */
    BlitrefBlitterRegs start; /* at its first free cycle */
    BlitrefBlitterRegs end;
    uint64_t cycles;         /* from the size write until BBUSY read 0, taken ones too */
    uint32_t stalled_stages; /* a set of the BlitrefStages that met a cycle that was not free */
    bool paused;             /* blitter DMA was off in some of those */
    bool zero;
    struct {
        uint32_t accesses;
        uint32_t lowest, highest; /* wrapped byte addresses, if there were accesses */
    } channel[BLITREF_CHANNELS];
    BlitrefResults results;
} BlitRecord;

typedef enum {
    EVENT_CASE,      /* a case begins: ecs */
    EVENT_WRITE,     /* one word is written: reg, value, busy */
    EVENT_BLIT,      /* a blit has ended: blit */
    EVENT_BZERO,     /* BZERO is read: value, busy */
    EVENT_FRAME,     /* a frame has ended: value (all its hits, as CLXDAT), polled, busy */
    EVENT_CLXDAT,    /* CLXDAT is read: value */
    EVENT_UNSETTLED, /* the case relies on `situation`, for the first time */
} EventKind;

typedef struct {
    EventKind kind;
    uint32_t line; /* of the statement concerned */
    uint16_t reg, value;
    bool busy; /* a blit is under way: past its first free cycle, and not idle */
    bool ecs, polled;
    const BlitRecord *blit;
    Unsettled situation;
} Event;

typedef struct {
    void (*notify)(void *context, const Event *event);
    void *context;
} Observer;

#endif
