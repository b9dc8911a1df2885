/* Progress on standard error: a bar on a terminal, and a plain line now and then elsewhere. */
#ifndef RUN_PROGRESS_H
#define RUN_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool terminal, bar_showing;
    double start, next_update;
} Progress;

void progress_start(Progress *progress);

/* `share` is the part of the run that is done, from 0 to 1. */
void progress_update(Progress *progress, double share, uint64_t cases, uint64_t failed);

/* Takes the bar away, before other output. */
void progress_hide(Progress *progress);

#endif
