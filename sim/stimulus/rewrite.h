/* The shrinker's changes that span statements. They make a case different rather than smaller,
 * and are worth keeping only if it then shrinks further. Each returns whether it still fails. */
#ifndef STIMULUS_REWRITE_H
#define STIMULUS_REWRITE_H

#include <stdbool.h>
#include <stddef.h>

#include "stimulus/search.h"

/* Does nothing unless it applies to the statement at `index`. */
typedef bool Rewrite(Search *search, size_t index);

/* At a wait, frame or size write: sets up directly what the statements before it leave. */
Rewrite rewrite_as_snapshot;

/* At the first store: fills all of RAM instead of storing anything, so that no pointer matters. */
Rewrite rewrite_as_flood;

/* At a source's pointer: switches the source off and writes its data register instead. */
Rewrite rewrite_as_data_register;

/* At a pointer: moves what it points at to address 0, where reset points. */
Rewrite rewrite_at_address_zero;

/* At a write: lets time pass instead of it and of the writes and idles that follow. */
Rewrite rewrite_as_idle;

/* At a word write: joins it with a write to the next register. */
Rewrite rewrite_as_long_write;

/* At a long write that is not to a pointer: splits it. */
Rewrite rewrite_as_word_writes;

#endif
