/* Plays the statements of a case on the bench. */
#ifndef COSIM_PLAYER_H
#define COSIM_PLAYER_H

#include "util/text.h"
#include "cosim/bench.h"
#include "scenario/case.h"

typedef struct {
    Standard standard;
    WaveRequest waves;
    const Subscriber *observers;
    size_t observer_count;
    Text *shown;                /* gets the lines of `show`; NULL drops them */
    const char *picture_folder; /* NULL drops pictures; their names must be safe by now */
} PlayOptions;

/* Returns the time in ns of the mismatch in the waves, or -1. */
int64_t player_play(Bench *bench, const Case *test, const PlayOptions *options, Outcome *outcome);

#endif
