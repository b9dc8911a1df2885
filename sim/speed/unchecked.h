/* The two sides of the co-simulation, each alone, on a case of `noise`, `write` and `wait`. */
#ifndef SPEED_UNCHECKED_H
#define SPEED_UNCHECKED_H

#include <blitref/ram.h>

#include "dut/device_api.h"
#include "scenario/case.h"

/* Clocks the RTL against a RAM and checks nothing. Returns the cycles run. */
uint64_t unchecked_play_rtl(const DeviceApi *api, DeviceInstance *device, const Case *test,
                            const BlitrefRam *ram);

/* Runs whole blits on the model. Returns the words and dots made. */
uint64_t unchecked_play_model(const Case *test, const BlitrefRam *ram);

#endif
