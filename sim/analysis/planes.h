/* The `picture` statement: bitplanes in chip RAM as a PNG. */
#ifndef ANALYSIS_PLANES_H
#define ANALYSIS_PLANES_H

#include <stdbool.h>

#include <blitref/ram.h>

#include "util/text.h"
#include "scenario/case.h"

/* A pixel's palette index is its colour number, with the first plane as bit 0. */
bool planes_save_png(const char *path, const BlitrefRam *ram, const Statement *picture,
                     Text *error);

#endif
