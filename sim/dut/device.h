/* Finding the device under test. */
#ifndef DUT_DEVICE_H
#define DUT_DEVICE_H

#include "base/text.h"
#include "dut/device_api.h"

/* Loads what `blitsim build` made, or gives our own RTL if `path` is NULL. NULL on failure. */
const DeviceApi *device_load(const char *path, Text *error);

/* The word for a register access, in a slot or a pixel clock. */
static inline uint32_t device_access(uint32_t strobe, uint16_t reg, uint16_t value)
{
    return strobe | (uint32_t)reg << DEVICE_REG_POSITION | value;
}

#endif
