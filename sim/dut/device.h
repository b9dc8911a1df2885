/* Finding the device under test. */
#ifndef DUT_DEVICE_H
#define DUT_DEVICE_H

#include "util/text.h"
#include "dut/device_api.h"

/* Loads what `blitsim build` made, or gives our own RTL if `path` is NULL. NULL on failure. */
const DeviceApi *device_load(const char *path, Text *error);

/* The word for a register access, in a slot or a pixel clock. */
static inline uint32_t device_access(uint32_t strobe, uint16_t reg, uint16_t value)
{
    return strobe | (uint32_t)reg << DEVICE_REG_POSITION | value;
}

/* The offset of the register in such a word. */
static inline uint16_t device_access_register(uint64_t inputs)
{
    return (uint16_t)(inputs >> DEVICE_REG_POSITION & 0x1fe);
}

/* Gives a pixel clock another access, and leaves its beam as it is. */
static inline void device_put_access(uint64_t *clock, uint32_t strobe, uint16_t reg, uint16_t value)
{
    *clock = (*clock & ~(uint64_t)UINT32_MAX) | device_access(strobe, reg, value);
}

#endif
