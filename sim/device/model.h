/* The golden model, libblitref's blitter and pixels, behind the pins of a device. */
#ifndef DEVICE_MODEL_H
#define DEVICE_MODEL_H

#include <blitref/pixels.h>
#include <blitref/register_map.h>

#include "device/device.h"

/* To put under test, or to compare with. */
extern const DeviceType golden_device;

/* Its Device. */
typedef struct {
    BlitrefChipset chipset;
    BlitrefRam ram;
    BlitrefBlitter blitter;
    BlitrefPixels pixels;
    uint16_t line, cycle; /* the pixels have been given all before this */
    bool between_frames;  /* since reset, or since CLXDAT was read after line 309 */
    uint16_t clxdat;      /* of the latest read */
} Golden;

/* The pins in the cycle that the blitter has just ticked. */
static inline Pins golden_pins(const BlitrefBlitter *blitter, BlitrefCycle tick)
{
    const bool stores = (tick.flags & BLITREF_CYCLE_CHANNEL) == BLITREF_D;
    const int flags = tick.flags | (stores ? PIN_STORE : 0) | (blitter->bzero_read ? PIN_ZERO : 0);
    return (Pins){.address = tick.address, .data = tick.data, .flags = (uint8_t)flags};
}

static inline uint16_t cycle_word(const Cycle *cycle)
{
    return (uint16_t)(cycle->data >> BLITREF_FIRST_WORD);
}

/* Whether the blitter can take a step in this cycle. */
static inline bool cycle_is_slot(const Cycle *cycle)
{
    return (cycle->slot_free & 1) && (cycle->flags & CYCLE_DMA_ON);
}

static inline bool cycle_starts_blit(const Cycle *cycle, bool ecs)
{
    return (cycle->flags & CYCLE_WRITE) && blitref_starts_blit(cycle->reg, ecs);
}

#endif
