/* The cycles on their way to the devices.
 *
 * A blitter is told two cycles ahead whether the bus will be free, so two cycles are always planned
 * that have not run. Planning a third makes the first of them run.
 *
 *   run ... run | ahead 0   ahead 1 | the arbiter's next cycle */
#ifndef TB_PIPELINE_H
#define TB_PIPELINE_H

#include "tb/arbiter.h"
#include "tb/blits.h"
#include "tb/frames.h"

typedef enum {
    ACTION_NONE,
    ACTION_COPPER_WRITE,
    ACTION_STORE,       /* of the cycle's word, at `address` */
    ACTION_READ_BZERO,  /* in DMACONR */
    ACTION_READ_CLXDAT, /* by the stimulus, not by the testbench */
} Action;

typedef struct {
    Cycle cycle;         /* `slot_free` has only bit 0 */
    uint32_t line, step; /* of its statement; `line` is 0 for whichever is under way when it runs */
    uint32_t address;
    uint16_t doubted; /* as in a BlitrefAccess */
    uint8_t action;
    bool by_dma; /* the display or the copper has the bus */
} PlannedCycle;

enum {
    PIPELINE_RING = 4, /* a power of two above NOTICE_CYCLES */
};

typedef struct {
    Harness harness;
    Arbiter arbiter;
    Blits blits;
    Frames frames;

    PlannedCycle ring[PIPELINE_RING];
    uint32_t head;
    uint16_t dmacon;
    uint8_t dma_flags[NOTICE_CYCLES]; /* of the next two cycles that are planned */
    uint32_t awake;                   /* cycles of a frame for which the blitter is still clocked */
} Pipeline;

/* Replaces the planned cycles with those of a reset. */
void pipeline_reset(Pipeline *pipeline);

/* Plans the third cycle, as the arbiter shares it out. The caller may add a write to it. */
PlannedCycle *pipeline_plan(Pipeline *pipeline);

/* Runs the first cycle, once the third has been planned or filled in. */
void pipeline_advance(Pipeline *pipeline);

/* Both of these, for some cycles or until the case halts. */
void pipeline_run(Pipeline *pipeline, uint32_t cycles);

/* The same, but it stops when the blitter is idle. */
void pipeline_run_blit(Pipeline *pipeline, uint32_t cycles);

/* Stores words in every device's RAM, now. */
void pipeline_store(Pipeline *pipeline, uint32_t address, const uint16_t *words, uint32_t count);

/* Whether a blit is under way, or a planned cycle may start one. */
bool pipeline_has_blit(Pipeline *pipeline);

static inline PlannedCycle *pipeline_ahead(Pipeline *pipeline, uint32_t cycles)
{
    return &pipeline->ring[(pipeline->head + cycles) % PIPELINE_RING];
}

/* The flags of both planned cycles. */
static inline uint8_t pipeline_flags(Pipeline *pipeline)
{
    return pipeline_ahead(pipeline, 0)->cycle.flags | pipeline_ahead(pipeline, 1)->cycle.flags;
}

#endif
