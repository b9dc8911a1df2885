/* What `blitsim bench` plays. docs/performance.md describes them. */
#ifndef STIMULUS_WORKLOADS_H
#define STIMULUS_WORKLOADS_H

#include <blitref/ram.h>

#include "device/device.h"
#include "scenario/case.h"

/* Blits as a game makes them. It has only `noise`, `write` and `wait` statements. */
void workloads_make_blits(Case *test);

/* Frames of 320 x 256 pixels, with six planes and eight sprites on every line. */
void workloads_make_frames(Case *test);

/* Plays the blits on a device and checks nothing. Returns the cycles run. */
uint64_t workloads_play_bare(const Case *blits, const DeviceType *type, Device *device,
                             const BlitrefRam *ram);

/* Plays either workload on the models, a whole blit or frame at a time. Returns the words and dots
 * made, or the frames that had a collision, which all have. */
uint64_t workloads_play_model(const Case *test, const BlitrefRam *ram);

#endif
