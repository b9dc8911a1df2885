/* The parts of the pixels:
 *
 *     pixels_write.c -> pixels.c -> compare.c
 *
 * pixels.c cuts the beam's way into *spans*: runs of cycles with the same registers, short enough
 * to give each pixel a bit of a uint64_t. A span has a bit for each hires pixel if the planes are
 * hires, and for each lores pixel otherwise. */
#ifndef MODEL_DENISE_H
#define MODEL_DENISE_H

#include <blitref/pixels.h>

#include "display.h"

enum {
    PIXELS_PER_CYCLE = 2,
    STARTED_ENDS_X = 15,
    SPAN_BITS = 64,
    SPAN_HISTORY = BLITREF_LATENCY_CYCLES + 1,
    LATENCY_PIXELS = PIXELS_PER_CYCLE * BLITREF_LATENCY_CYCLES,
};

/* What the window makes of each pixel of a span. */
typedef struct {
    unsigned x;
    uint64_t open, compared;
    /* The pixels that some implementations compare and some do not, for each reason. */
    uint64_t left_edge, border, first_word, top_lines, window, dma;
} Regions;

/* The DATA and DATB pixels of each sprite in a span's `shown`, a bit for each lores pixel. */
typedef struct {
    uint64_t bits[BLITREF_SPRITES][2];
} SpriteValues;

static inline unsigned first_x_of(unsigned cycle)
{
    return cycle == 0 ? BLITREF_LINE_END_X - PIXELS_PER_CYCLE : PIXELS_PER_CYCLE * cycle;
}

/* The bits of a span from its lores pixel `first` on. */
static inline uint64_t from_pixel(const BlitrefSpan *span, unsigned first)
{
    return UINT64_MAX >> (first << span->hires);
}

/* Lets a write to BPL1DAT pass without ending a span. The loads that are due before `cycle` of this
 * line go into the shifters now, behind the pixels yet to be shown. False if there is no room. */
bool blitref_pixels_load_ahead(BlitrefPixels *pixels, unsigned cycle);

/* Adds the newest span's hits and doubts to the tally. `reasons` is the set of doubts that make its
 * planes or sprites unknown. */
void blitref_compare_span(BlitrefPixels *pixels, BlitrefSpan *span, const Regions *regions,
                          unsigned reasons);

/* Doubts what the newest span and those before it would show under each other's control. */
void blitref_compare_allow_latency(BlitrefPixels *pixels);

void blitref_compare_watch_window(BlitrefPixels *pixels, const BlitrefSpan *span,
                                  const Regions *regions);

void blitref_compare_paint(const BlitrefPixels *pixels, const BlitrefSpan *span,
                           const Regions *regions, const SpriteValues *values);

#endif
