/* What an emulator exports, from a shared object, to be tested with `blitsim --dut` or to serve as
 * `--ref`. The emulator defines these functions and blitsim calls them: libblitref is not needed.
 * docs/emulators.md has an example.
 *
 *   blitsim_create, _write, _destroy   always
 *   blitsim_finish, _zero              a blitter, whose results are checked
 *   blitsim_cycle                      its accesses and their timing are checked too
 *   blitsim_beam, _read_clxdat         a collision unit
 *   blitsim_write_wide                 it is given AGA cases too
 *   blitsim_options                    big-endian RAM, or accesses without their channels
 *
 * Several instances may exist at once, in one thread. */
#ifndef BLITREF_EMULATOR_H
#define BLITREF_EMULATOR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BLITSIM_EXPORT __attribute__((visibility("default")))

enum {
    BLITSIM_BIG_ENDIAN = 1,  /* the RAM's bytes are in the Amiga's order, not the host's */
    BLITSIM_NO_CHANNELS = 2, /* BlitsimCycle.channel is 3 for a write, and 0 for any read */
};

/* A set of those. Without this constant it is empty. */
BLITSIM_EXPORT extern const unsigned blitsim_options;

/* Makes the chips as they are after a reset, and keeps `ram` for its blits. Addresses wrap at
 * `ram_bytes`, a power of two. `chipset` is 0 for OCS, 1 for ECS and 2 for AGA. NULL fails the
 * case. */
BLITSIM_EXPORT void *blitsim_create(uint16_t *ram, uint32_t ram_bytes, int chipset);
BLITSIM_EXPORT void blitsim_destroy(void *blitter);

/* `reg` is the offset from $DFF000. Ignore DMACON, and any register that you do not have. */
BLITSIM_EXPORT void blitsim_write(void *blitter, uint16_t reg, uint16_t value);

/* Runs the blit to its end. It is called in the first free cycle after a write of the size. */
BLITSIM_EXPORT void blitsim_finish(void *blitter);

/* BZERO. */
BLITSIM_EXPORT int blitsim_zero(void *blitter);

/* What the blitter did in one bus cycle. All of it is 0 before the call. */
typedef struct {
    int accessed;     /* it read or wrote the RAM, as the next three say */
    int channel;      /* A to D are 0 to 3, and D writes */
    uint32_t address; /* in bytes */
    uint16_t data;
    int busy;      /* BBUSY, as a read in this cycle returns it */
    int zero;      /* BZERO, likewise */
    int interrupt; /* this is the last slot of the blit, three cycles before INTREQ is set */
} BlitsimCycle;

/* Runs one bus cycle, which `is_free` if blitter DMA is on and nobody else has the bus. A write in
 * that cycle follows the call. An emulator that has this needs no blitsim_finish or blitsim_zero.
 */
BLITSIM_EXPORT void blitsim_cycle(void *blitter, int is_free, BlitsimCycle *cycle);

/* Shows the pixels of `count` bus cycles of a raster line, from `cycle` on. A line has the cycles 0
 * to 226. A write in the last of them follows the call; DMA's words come as writes to BPLxDAT and
 * the sprites' registers. Lines that show nothing new may be left out. */
BLITSIM_EXPORT void blitsim_beam(void *blitter, unsigned line, unsigned cycle, unsigned count);

/* Returns CLXDAT and clears it. */
BLITSIM_EXPORT uint16_t blitsim_read_clxdat(void *blitter);

/* On AGA it takes the place of blitsim_write for BPLxDAT, SPRxDATA and SPRxDATB. The first word is
 * in the top 16 bits, and zeros follow the last. */
BLITSIM_EXPORT void blitsim_write_wide(void *blitter, uint16_t reg, uint64_t words);

#ifdef __cplusplus
}
#endif

#endif
