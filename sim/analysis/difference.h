/* A picture of a memory mismatch: expected, actual and their difference, side by side. */
#ifndef ANALYSIS_DIFFERENCE_H
#define ANALYSIS_DIFFERENCE_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/ram.h>

#include "util/text.h"

/* Shows the words around the first that differs. The RAMs are of one size. `row_bytes` is the
 * distance between rows, or 0 if it is unknown. */
bool difference_save_png(const char *path, const BlitrefRam *expected, const BlitrefRam *actual,
                         uint32_t row_bytes, Text *error);

#endif
