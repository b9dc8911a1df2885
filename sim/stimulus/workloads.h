/* What `blitsim bench` plays. docs/performance.md describes them. */
#ifndef STIMULUS_WORKLOADS_H
#define STIMULUS_WORKLOADS_H

#include "scenario/case.h"

/* Blits as a game makes them. It has only `noise`, `write` and `wait` statements. */
void workloads_make_blits(Case *test);

/* Frames of 320 x 256 pixels, with six planes and eight sprites on every line. */
void workloads_make_frames(Case *test);

#endif
