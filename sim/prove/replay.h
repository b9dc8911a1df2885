/* From a counterexample of a miter to what the simulator can play. */
#ifndef PROVE_REPLAY_H
#define PROVE_REPLAY_H

#include "device/device.h"
#include "prove/miter.h"
#include "scenario/case.h"
#include "util/random.h"

/* blitter.c */

/* Makes `test` play the bus cycles of the trace, with the words that it fetches. The solver picks
 * any size, and a blit can take minutes, so `small` cuts each to 63 rows of 63 words.
 * Returns whether there is a blit. */
bool blitter_make_case(Case *test, const Miter *miter, char **trace, bool small);

/* Appends a small random blit, which leaves about half of the registers as they are. */
void blitter_add_blit(Case *test, Random *random);

/* Lets so many free cycles pass, and then cuts a long blit short. */
void blitter_add_end(Case *test, uint32_t cycles);

/* comparer.c */

/* Appends the settings of comparer_miter.v for the lags of the two sides. Returns whether they are
 * equal. */
bool comparer_append_lags(GString *settings, const MiterParts *parts);

/* Shrinks the trace, and appends a line for each clock: the inputs, and each side's CLXDAT. */
void comparer_append_clocks(GString *clocks, const Miter *miter, char **trace);

/* Plays those lines on a device from `build --formal --collision`, and returns whether its CLXDAT
 * is that of its side in each. `waves` is an FST to write, or NULL. It gives the time of the last
 * line. */
bool comparer_replay(const DeviceType *type, bool is_ref, const char *clocks, const char *waves,
                     int64_t *end_ns, GString *error);

/* The lines under a heading, without those that repeat the one before. */
void comparer_append_table(GString *text, const char *clocks);

#endif
