/* The co-simulation: a device and the golden models on one bus, each with its own RAM, compared as
 * they run. After the first failure of a case, every call returns at once. */
#ifndef COSIM_BENCH_H
#define COSIM_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "cosim/blit_log.h"
#include "tb/subscriber.h"
#include "tb/outcome.h"
#include "cosim/rams.h"
#include "dut/device_api.h"
#include "scenario/case.h"

/* The cycles by which a core is later than the model in every blit. */
typedef struct {
    int32_t start, busy_rise, busy_fall, irq;
} Offsets;

typedef struct {
    Level level;
    bool unsettled; /* hold a user's core to the unsettled rules too, as ours always is */
    bool quiet_bus; /* no junk on the register bus between accesses */
    Offsets offsets;
} Standard;

typedef struct {
    const char *path;     /* of an FST, or NULL for none */
    uint64_t first_cycle; /* of the window written */
    bool cut_short;       /* the case ends before `end_cycle` */
    uint64_t end_cycle;
} WaveRequest;

typedef struct {
    Standard standard;
    bool ecs;
    bool keeps_accesses; /* for `expect bus` and `expect slots` */
    WaveRequest waves;
    const Subscriber *observers;
    size_t observer_count;
} BenchSetup;

typedef struct Bench Bench;

Bench *bench_create(const DeviceApi *api);
void bench_destroy(Bench *bench);

/* A case runs from begin to end, and `outcome` follows it all the while. The end finishes a blit
 * that is still running, and returns the time in ns of the mismatch in the waves, or -1. */
void bench_begin(Bench *bench, const BenchSetup *setup, Outcome *outcome);
int64_t bench_end(Bench *bench);
bool bench_halted(const Bench *bench);

/* Says that a statement begins, on this line of the case's file. */
void bench_next_statement(Bench *bench, uint32_t line);

void bench_write(Bench *bench, uint16_t reg, uint16_t value);
uint16_t bench_read(Bench *bench, uint16_t reg); /* DMACONR or CLXDAT, from the RTL */
void bench_idle(Bench *bench, uint32_t cycles);
void bench_wait(Bench *bench);
void bench_frame(Bench *bench, uint32_t poll_interval);
void bench_set_contention(Bench *bench, ContentionKind contention, uint32_t percent, uint32_t seed);

/* The RAMs as they stand after the statements so far: to look at, or to poke. */
const Rams *bench_rams(Bench *bench);
Rams *bench_rams_to_poke(Bench *bench);

BlitLog *bench_log(Bench *bench);

/* When the model did things in the last blit. Kept below the level `cycles` only. */
BlitTimes bench_model_times(const Bench *bench);

#endif
