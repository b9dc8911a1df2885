/* Two games that play themselves on a chip, and check its every answer pixel by pixel. */
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#include <blitref/chip.h>

#include "util/status.h"

enum {
    DEMO_DEFAULT_FRAMES = 500,
    DEMO_REVISION = 1, /* raise it when a game plays differently, so that baselines notice */
};

typedef enum {
    DEMO_MAZE,
    DEMO_SHOOTER,
} DemoGame;

typedef struct {
    DemoGame game;
    uint32_t frames;
    uint64_t seed;
    bool interleaved, generous, sprite_player; /* maze */
    bool expert;                               /* shooter */
    bool masks;               /* the pictures show the masks and boxes that are tested */
    const char *picture_stem; /* a path prefix such as "out/maze-1"; NULL for no pictures */
} DemoOptions;

/* Plays on a freshly reset OCS chip, and ends early once *stop is true, believing no answer from
 * then on. Appends to `report` the files written, the hits and misses, and a table that compares
 * the methods. Returns STATUS_FAILED if the chip disagrees with the per-pixel truth and
 * STATUS_ERROR if a picture cannot be written, each with a sentence in `problem`. */
Status demo_play(const DemoOptions *options, const BlitrefChip *chip, const bool *stop,
                 GString *report, GString *problem);

#endif
