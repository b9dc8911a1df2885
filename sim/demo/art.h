/* Making graphics: from rows of text, and from seeded noise. */
#ifndef DEMO_ART_H
#define DEMO_ART_H

#include "demo/stage.h"

typedef enum {
    ART_WHOLE,
    ART_LEFT_HALF, /* mirrored to make the right */
    ART_TOP_HALF,
} ArtSymmetry;

enum {
    ART_MAX_ROWS = 24,
};

/* A character is a colour in hexadecimal, or '.' for none. The rows are equally long. */
typedef struct {
    ArtSymmetry symmetry;
    const char *rows[ART_MAX_ROWS];
} Drawing;

Canvas art_draw(Stage *stage, const Drawing *drawing);
Canvas art_flip(Stage *stage, const Canvas *art);

/* The same for the same arguments, and otherwise as good as random. */
uint32_t art_hash(uint64_t seed, int32_t x, int32_t y);

/* A wave from -128 to 128, with 256 steps to a turn. */
int32_t art_wave(int32_t phase);

/* A ring of fire for a burst's `age`, out of `ages`, in three colours from cool to hot. */
Canvas art_burst(Stage *stage, int32_t size, int32_t age, int32_t ages, const uint8_t colours[3]);

#endif
