/* Gives a follower with its own timing the cycles that it needs for a blit, on a detour. A timeout
 * is in slots from the size write. */
#ifndef TB_DRAIN_H
#define TB_DRAIN_H

#include "tb/harness.h"

/* Lets the followers finish the blit on a free bus, and fails the case if they do not end it well.
 * The harness must have been flushed. */
void drain_followers(Harness *harness, int64_t timeout);

/* Runs the DUT only for as long as a program would poll its BBUSY. Returns whether that has fallen,
 * so that no more is left than the last D. */
bool drain_to_last_d(Harness *harness, int64_t timeout);

#endif
