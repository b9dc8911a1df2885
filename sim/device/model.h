/* The golden model, libblitref's blitter and pixels, behind the pins of a device. */
#ifndef DEVICE_MODEL_H
#define DEVICE_MODEL_H

#include <blitref/beam.h>
#include <blitref/blitter.h>
#include <blitref/pixels.h>

#include "device/device.h"

/* Pins.insight */
enum {
    INSIGHT_STAGE = 0x0f,         /* a BlitrefStage */
    INSIGHT_ZERO_IN_DOUBT = 0x80, /* implementations differ on BZERO in this cycle */
};

typedef struct Golden Golden;
struct Golden {
    BlitrefChipset chipset;
    BlitrefRam ram;
    BlitrefBlitter blitter;
    BlitrefPixels pixels;

    /* Set by the testbench, whose arbiter has the beam: that, for its registers and notes, and the
     * channels that it doubts. */
    BlitrefBeam *beam;
    uint16_t doubted_channels;

    uint16_t line, cycle; /* the beam has been given all before this */
    bool between_frames;  /* since reset, or since CLXDAT was read after line 309 */

    /* Of the latest read of CLXDAT. */
    uint16_t clxdat;
    BlitrefLineHits hits;
};

void golden_power_up(Golden *golden, BlitrefChipset chipset, BlitrefRam ram);

/* Brings `pixels` up to the beam. They may otherwise lag by a line. */
void golden_show_pixels(Golden *golden);

/* All of a cycle but the blitter's tick. */
void golden_finish_cycle(Golden *golden, const Cycle *cycle);

static inline uint16_t cycle_word(const Cycle *cycle)
{
    return (uint16_t)(cycle->data >> BLITREF_FIRST_WORD);
}

/* Whether the blitter can take a step in this cycle. */
static inline bool cycle_is_slot(const Cycle *cycle)
{
    return (cycle->slot_free & 1) && (cycle->flags & CYCLE_DMA_ON);
}

/* The display's part of a cycle with CYCLE_BEAM that is not the first of its frame. */
static inline void golden_beam_cycle(Golden *golden, const Cycle *cycle)
{
    golden->line = cycle->beam_line;
    golden->cycle = cycle->beam_cycle + 1;
    if (cycle->flags & CYCLE_WRITE) {
        const BlitrefOwner owner = !(cycle->flags & CYCLE_DISPLAY_DMA) ? BLITREF_OWNER_NOBODY
                                   : cycle->reg < BLITREF_SPRPOS(0)    ? BLITREF_OWNER_PLANES
                                                                       : BLITREF_OWNER_SPRITE;
        blitref_pixels_write(&golden->pixels,
                             &(BlitrefAccess){cycle->data, cycle->reg, cycle->beam_line,
                                              cycle->beam_cycle, (uint8_t)owner,
                                              golden->doubted_channels});
    }
}

static inline Pins golden_cycle(Golden *golden, const Cycle *cycle)
{
    Pins pins = {0};
    if ((cycle->flags & (CYCLE_BLITTER | CYCLE_RESET)) == CYCLE_BLITTER) {
        const BlitrefBlitter *blitter = &golden->blitter;
        const BlitrefCycle tick =
            blitref_blitter_tick(&golden->blitter, &golden->ram, cycle_is_slot(cycle));
        const bool stores = (tick.flags & BLITREF_CYCLE_CHANNEL) == BLITREF_D;
        pins.address = tick.address;
        pins.data = tick.data;
        pins.flags =
            (uint8_t)(tick.flags | (stores ? PIN_STORE : 0) | (blitter->bzero_read ? PIN_ZERO : 0));
        pins.insight =
            (uint8_t)(tick.stage | (blitter->bzero_in_doubt ? INSIGHT_ZERO_IN_DOUBT : 0));
    }
    if (cycle->flags & ~(CYCLE_BLITTER | CYCLE_DMA_ON)) {
        golden_finish_cycle(golden, cycle);
    }
    return pins;
}

/* The same as a device, to put under test or to compare with. */
extern const DeviceType golden_device;

#endif
