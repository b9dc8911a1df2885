/* The driver turns the calls of a Host into cycles.
 *
 * A blitter is told two cycles ahead whether the bus will be free, so the driver keeps two cycles
 * planned that have not run. A write joins the end of that queue, which makes it follow another
 * write directly, and anything else after two plain cycles. A read takes nothing from the blitter,
 * and can be put on the cycle at its head.
 *
 *   run ... run | ahead[0]  ahead[1] | the arbiter's next cycle
 *               |<- owed ->|           have passed for the stimulus, but have not run */
#ifndef TB_DRIVER_H
#define TB_DRIVER_H

#include "tb/arbiter.h"
#include "tb/blits.h"
#include "tb/frames.h"

typedef enum {
    ACTION_NONE,
    ACTION_COPPER_WRITE,
    ACTION_STORE, /* of the cycle's word, at `address` */
    ACTION_READ_BBUSY,
    ACTION_READ_BZERO,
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

typedef struct {
    Harness harness;
    Arbiter arbiter;
    Blits blits;
    Frames frames;

    PlannedCycle ahead[NOTICE_CYCLES];
    uint32_t owed;
    uint16_t dmacon;
    uint8_t dma_flags[NOTICE_CYCLES]; /* of the next two cycles that are planned */
    uint32_t awake;                   /* cycles of a frame for which the blitter is still clocked */
    bool raw;                         /* the latest cycles were spelt out */
} Driver;

void driver_begin(Driver *driver, const EnvSetup *setup, BlitrefChipset chipset, Outcome *outcome);

/* Finishes a blit that can be finished, and makes the last comparisons. */
void driver_end(Driver *driver);

/* Runs the cycles that are owed, on all devices. */
void driver_catch_up(Driver *driver);

/* Each reads in the next cycle that it can, and gives the golden model's answer. */
uint16_t driver_read_dmaconr(Driver *driver, bool for_bzero);
uint16_t driver_read_clxdat(Driver *driver);

/* These are as in a Host. */
void driver_write(Driver *driver, uint16_t reg, uint16_t value);
void driver_idle(Driver *driver, uint32_t cycles);
void driver_wait(Driver *driver);
void driver_beam(Driver *driver, uint32_t line, uint32_t cycle);
void driver_frame(Driver *driver, uint32_t poll_interval);
void driver_contention(Driver *driver, ContentionKind kind, uint32_t percent, uint32_t seed);
void driver_reset(Driver *driver);
void driver_cycles(Driver *driver, const RawCycle *cycles, size_t count);
void driver_poke(Driver *driver, uint32_t address, const uint16_t *words, uint32_t count);
void driver_peek(Driver *driver, uint32_t address, uint16_t *words, uint32_t count);

#endif
