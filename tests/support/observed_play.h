/* Plays cases on our own RTL, with an observer. */
#ifndef SUPPORT_OBSERVED_PLAY_H
#define SUPPORT_OBSERVED_PLAY_H

#include "cosim/bench.h"

/* The set-up and tear-down of a cmocka group whose state is a Bench. */
int observed_play_open(void **state);
int observed_play_close(void **state);

Outcome observed_play(Bench *bench, const Case *test, Subscriber observer);

/* The first case of a scenario, which must be valid. The caller frees it. */
Case observed_play_read(const char *scenario);

#endif
