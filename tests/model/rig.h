/* The blitter model on a bus of its own, with a log of the latest blit. */
#ifndef MODEL_RIG_H
#define MODEL_RIG_H

#include <blitref/blitter.h>

#include "support/cmocka.h"
#include "util/random.h"

enum {
    LOGGED_SLOTS = 64,
};

/* Cycles count from the size write, and only the free ones. */
typedef struct {
    uint32_t cycles;
    uint32_t first_access;
    uint32_t done; /* the first in which BBUSY read 0 */
    uint32_t interrupts;
    uint32_t bus_hash;            /* of the accesses, in order */
    char slots[LOGGED_SLOTS + 1]; /* the beginning of `expect slots` */
} BlitLog;

/* Starts as {0}. */
typedef struct {
    BlitrefBlitter blitter;
    BlitrefRam ram;
    BlitLog log;
} Rig;

/* Resets the blitter, and gives it a RAM of zeros. */
void rig_start(Rig *rig, bool ecs, uint32_t ram_bytes);
void rig_free(Rig *rig);

BlitrefCycle rig_tick(Rig *rig, bool free);

/* Ticks on a free bus until the blitter is idle, or stuck with nothing left to store. */
void rig_run(Rig *rig);

/* Takes a cycle, which is not free. */
void rig_write(Rig *rig, uint16_t reg, uint16_t value);
void rig_write_pointer(Rig *rig, BlitrefChannel channel, uint32_t address);
void rig_write_modulo(Rig *rig, BlitrefChannel channel, int32_t bytes);
void rig_write_size(Rig *rig, uint32_t rows, uint32_t words);

void ram_randomise(const BlitrefRam *ram, Random *random);

/* A to D for an access, and - for none. */
static inline char cycle_letter(BlitrefCycle cycle)
{
    return "ABCD-"[(cycle.flags & BLITREF_CYCLE_ACCESS) ? cycle.flags & BLITREF_CYCLE_CHANNEL : 4];
}

static inline bool bit_of(unsigned value, unsigned bit)
{
    return value >> bit & 1;
}

/* Pixel x of the bitmap row that starts at `address`. */
static inline bool ram_pixel(const BlitrefRam *ram, uint32_t address, unsigned x)
{
    return bit_of(*blitref_ram_word(ram, address + x / 16 * 2), 15 - x % 16);
}

#endif
