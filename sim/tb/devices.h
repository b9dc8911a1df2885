/* The devices: the DUT, and any other device that is the reference. This gives them cycles, and
 * brings their pins to the scoreboard. */
#ifndef TB_DEVICES_H
#define TB_DEVICES_H

#include "tb/log.h"
#include "tb/rams.h"
#include "tb/scoreboard.h"
#include "tb/waves.h"

enum {
    STORES_KEPT = 4096,
};

/* A device, or the golden model as far as the steps have been played. */
typedef struct {
    const DeviceType *type; /* NULL for the model */
    Device *device;
    const BlitrefRam *ram;
    Log log;
    uint8_t flags;   /* of its blitter's latest pins */
    uint16_t clxdat; /* of the latest read */
    Pins pins[MAX_BATCH];
} Lane;

typedef struct {
    const EnvSetup *setup;
    Outcome *outcome;
    Scoreboard board;
    Waves waves;
    Rams rams;
    Lane model, dut, other;
    Lane *ref; /* the model or the other */

    /* When the DUT last stored at some addresses, unless the reference did just the same. */
    struct {
        DeviceTime time;
        uint32_t address, epoch;
    } stores[STORES_KEPT];
    uint32_t epoch; /* counts the results of all cases, so that older stores need no clearing */

    Cycle last; /* the blitter's latest step */
    bool on_detour;
    Cycle detour[NOTICE_CYCLES];
} Devices;

void devices_create(Devices *devices, const DeviceType *dut, const DeviceType *ref);
void devices_destroy(Devices *devices);
void devices_begin(Devices *devices, const EnvSetup *setup, BlitrefChipset chipset,
                   Outcome *outcome);

/* Whether they may be called. It is false once one has hung or stopped, or is about to crash. */
bool devices_are_alive(Devices *devices);

void devices_play(Devices *devices, const Steps *steps, uint32_t first, uint32_t end);

/* A detour is some cycles for the devices' blitters alone, while the golden model stands still. It
 * keeps what `slot_free` has promised them, on the way in and on the way out, so each cycle runs
 * two calls later. Of `slot_free` the cycle has only bit 0. */
void devices_detour(Devices *devices, Cycle cycle, bool dma_on);
void devices_end_detour(Devices *devices);

#endif
