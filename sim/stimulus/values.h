/* Random values that favour the edges, where faults live, and still reach every value. */
#ifndef STIMULUS_VALUES_H
#define STIMULUS_VALUES_H

#include <stdint.h>

#include "stimulus/draft.h"

/* A mask or a word of data. */
uint16_t values_word(Draft *draft);

/* From 0 up to, not including, `count`; often the first or the last. */
uint32_t values_index(Draft *draft, uint32_t count);

/* From 1 to `most`, a power of two; often next to a power of two. */
uint32_t values_length(Draft *draft, uint32_t most);

/* A modulo for rows of so many words. */
uint16_t values_modulo(Draft *draft, uint32_t words);

/* A pointer that is about to move by `travel` bytes, often across a carry into one of its bits. */
uint32_t values_pointer(Draft *draft, int32_t travel);

/* Any offset that can be written, whether or not a unit here has a register at it. */
uint16_t values_register(Draft *draft);

#endif
