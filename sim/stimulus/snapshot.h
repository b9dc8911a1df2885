/* Stands in for the start of a case with the RAM and registers that it leaves, as the model sees
 * them. Hidden latches and time are lost, so the result is only a candidate to try. */
#ifndef STIMULUS_SNAPSHOT_H
#define STIMULUS_SNAPSHOT_H

#include <stddef.h>
#include <stdint.h>

#include <blitref/blitter.h>

#include "stimulus/registers.h"
#include "scenario/case.h"

typedef struct {
    size_t played; /* statements */
    BlitrefRam ram;
    BlitrefBlitter blitter;
    uint16_t dmacon;
    uint16_t values[REGISTER_SPACE / 2]; /* as last written */
    Statement contention;
} Snapshot;

void snapshot_start(Snapshot *snapshot, const Case *test);
void snapshot_free(Snapshot *snapshot);

/* Plays on, up to statement `end`. */
void snapshot_advance(Snapshot *snapshot, const Case *test, size_t end);

/* Adds pokes and writes that lead from reset to the snapshot. */
void snapshot_add_to(const Snapshot *snapshot, Case *test);

#endif
