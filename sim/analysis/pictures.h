/* The PNGs that a case asks for, and those that show a failure. */
#ifndef ANALYSIS_PICTURES_H
#define ANALYSIS_PICTURES_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#include <blitref/pixels.h>
#include <blitref/ram.h>

#include "scenario/case.h"
#include "tb/outcome.h"

/* A `picture`. A pixel's palette index is its colour number, with the first plane as bit 0. */
bool planes_save_png(const char *path, const BlitrefRam *ram, const Statement *picture,
                     GString *error);

/* Whether the case has a `screenshot`, and so needs a zeroed canvas in its EnvSetup. */
bool case_needs_canvas(const Case *test);

/* The model's last frame, with its planes, its sprites and the pixels that collide. `failure` is
 * NULL for a `screenshot`; with a CLXDAT failure, the picture says what is wrong and marks where.
 */
bool screenshot_save_png(const char *path, const BlitrefCanvas *canvas, const Failure *failure,
                         GString *error);

/* The words round the first that differs: expected, actual, and their difference. The RAMs are of
 * one size. `row_bytes` is the distance between rows, or 0 if it is unknown. */
bool difference_save_png(const char *path, const BlitrefRam *expected, const BlitrefRam *actual,
                         uint32_t row_bytes, GString *error);

#endif
