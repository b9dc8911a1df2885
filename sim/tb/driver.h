/* The driver turns the calls of a Host into cycles.
 *
 * A write joins the end of the pipeline, which makes it follow another write directly, and anything
 * else after two plain cycles. A read takes nothing from the blitter, so it can be put on the cycle
 * that runs next. */
#ifndef TB_DRIVER_H
#define TB_DRIVER_H

#include "tb/pipeline.h"

typedef struct {
    Pipeline pipeline;
    uint32_t owed; /* planned cycles that have passed for the stimulus, but have not run */
    bool raw;      /* they were spelt out */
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
