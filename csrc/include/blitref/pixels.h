/* The golden model of Denise's side of the display: the shifters of the planes and the sprites, the
 * window's columns, and CLXDAT. It is fed register writes, each at its place on the beam, and shows
 * the pixels between them a word at a time. docs/display.md has the rules. It may be copied by
 * assignment; the copy paints on the same canvas.
 *
 * Places must come in order. A line above the present one is taken to be in the next frame, so a
 * caller that runs on through line 312 must call blitref_pixels_run in the upper and in the lower
 * half of each frame.
 *
 * The model shows every line, also those between two places far apart. A testbench need not show
 * them all to its device. Once a whole line has passed without a write, from cycle 0 to cycle 226,
 * a further such line sets no bit and leaves all as it found it. So any number of whole lines
 * without a write may be left out after one of them was shown.
 *
 * Not modelled: superhires, BPLCON3, BPLCON4, and colours and priorities. */
#ifndef BLITREF_PIXELS_H
#define BLITREF_PIXELS_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/beam.h>
#include <blitref/regs.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BLITREF_CLXDAT_BITS = 15,
    BLITREF_LINE_END_X = 456,   /* x runs from 2 to 455; cycle 0 has 454 and 455 */
    BLITREF_LATENCY_CYCLES = 4, /* a pipelined comparer may be 8 lores pixels behind */
};

/* Places where other implementations report other collisions than this one. */
typedef enum {
    BLITREF_DOUBT_LEFT_EDGE,    /* the pixel just left of the window */
    BLITREF_DOUBT_BORDER,       /* right border; no planes shown; left of the first fetched pixel */
    BLITREF_DOUBT_HIRES,        /* every second hires pixel */
    BLITREF_DOUBT_FIRST_WORD,   /* the two pixels of the cycle with a line's first BPL1DAT */
    BLITREF_DOUBT_LATENCY,      /* CLXCON, CLXCON2 or DBLPF counts up to 4 cycles sooner or later */
    BLITREF_DOUBT_SPRITE_MATCH, /* a sprite armed or moved in the very cycle of its position */
    BLITREF_DOUBT_MODE_CHANGE,  /* HIRES or FMODE changed, or too many planes, in mid-line */
    BLITREF_DOUBT_TOP_LINES,    /* lines 0 to 25 */
    BLITREF_DOUBT_WINDOW,       /* it stays open from the line before, or DIWHIGH is half undone */
    BLITREF_DOUBT_AGA, /* HAM with 7 planes, fine positions, FMODE %10, wide data by hand */
    BLITREF_DOUBT_DMA, /* the channels in BlitrefAccess's `doubted` */
    BLITREF_DOUBTS,
} BlitrefDoubt;

/* The collisions of some stretch of the beam, as CLXDAT bits 14-0. Another implementation may
 * differ in a bit that is in some `doubtful` and not in `certain`. */
typedef struct {
    uint16_t hits;
    uint16_t certain;                  /* the hits that no doubt touches */
    uint16_t doubtful[BLITREF_DOUBTS]; /* the bits that the pixels in doubt would set */
} BlitrefLineHits;

typedef struct {
    uint16_t line, x;
} BlitrefPlace;

/* One hires pixel. */
typedef struct {
    uint8_t planes;   /* plane 1 in bit 0 */
    uint8_t flags;    /* BLITREF_DOT_... */
    uint16_t sprites; /* sprite n has its DATA in bit 2n, and its DATB in bit 2n + 1 */
    uint16_t hits;    /* the CLXDAT bits that this pixel set */
} BlitrefDot;

enum {
    BLITREF_DOT_WINDOW = 1,   /* within the window's lines and columns */
    BLITREF_DOT_COMPARED = 2, /* able to collide, which is also where Denise shows no border */
};

/* The lores pixel x is the dots 2x and 2x + 1. Each dot is overwritten as the beam passes. */
typedef struct {
    BlitrefDot dots[BLITREF_LINES_PER_FRAME][2 * BLITREF_LINE_END_X];
} BlitrefCanvas;

/* Private: a sprite's registers and shifters. */
typedef struct {
    uint64_t data[2], shifter[2]; /* DATA and DATB */
    uint64_t unknown;             /* shifts with them: the pixels in doubt */
    uint16_t h;
    uint8_t by_hand; /* which of the two did not come by DMA */
    bool fine;       /* CTL asks for a fraction of a lores pixel too */
    uint8_t doubt;   /* why pixels are unknown */
} BlitrefSprite;

/* Private: CLXCON, CLXCON2 and DBLPF, as sets of planes and of sprites. */
typedef struct {
    uint8_t enabled, wanted, sprites;
    bool dual;
} BlitrefControl;

/* Private: the pixels of a span at which the playfields match, and the groups are opaque. */
typedef struct {
    uint64_t lanes[2 + BLITREF_SPRITES / 2];
} BlitrefMatches;

/* Private: some cycles' pixels, a bit each, with the leftmost in bit 63. */
typedef struct {
    uint64_t planes[BLITREF_AGA_PLANES];
    uint64_t sprites[BLITREF_SPRITES], unknown[BLITREF_SPRITES]; /* of those in `shown` */
    uint64_t always_compared;   /* compared by every implementation */
    uint64_t maybe_compared;    /* compared by some */
    BlitrefMatches lower_bound; /* what holds under every doubt, if `has_lower_bound` */
    BlitrefControl control;
    uint16_t certain;
    uint8_t length; /* in lores pixels */
    uint8_t shown, unknown_planes;
    bool hires, has_lower_bound;
} BlitrefSpan;

typedef struct {
    BlitrefCanvas *canvas; /* the caller's, or NULL. Set it after the reset. */
    bool watches_window;   /* for blitref_pixels_window_bits. Set it after the reset too. */
    /* For reading, after a run: where each bit of CLXDAT that is set had its first and last hit. */
    BlitrefPlace first_hit[BLITREF_CLXDAT_BITS], last_hit[BLITREF_CLXDAT_BITS];

    /* The rest is private. */
    BlitrefChipset chipset;
    uint16_t line, cycle; /* the next to be shown */
    uint16_t bplcon0, bplcon1, fmode;
    BlitrefWindow window;
    BlitrefControl control;
    bool columns_open, columns_carried, past_right, started, starting;
    uint8_t blank_lines; /* how many lines have ended since the last write, up to 2 */

    uint64_t data[BLITREF_AGA_PLANES], held[BLITREF_AGA_PLANES], shifter[BLITREF_AGA_PLANES];
    uint8_t count, load_mask, scroll[2];
    bool hires, waiting[2];
    uint16_t held_from; /* the first x at which `held` can be loaded, if that is yet to be shown */

    BlitrefSprite sprites[BLITREF_SPRITES];
    uint8_t armed, matched, shifting; /* sets of sprites */
    uint16_t next_match;              /* no armed sprite matches from here until this x */

    uint16_t doubted, line_doubted; /* sets of channels: as last told, and at all in this line */
    uint8_t aga_planes, line_aga_planes; /* sets of planes: in doubt by mode, and in this line */
    bool by_hand[BLITREF_AGA_PLANES];
    bool awaits_bpl1dat;                 /* a BPLnDAT has come, and BPL1DAT not yet */
    uint8_t mode_pixels, control_pixels; /* how long a change stays in doubt */
    bool too_many_planes;

    BlitrefLineHits tally; /* without the `certain` of the spans, which may yet be taken back */
    uint16_t hits_anywhere, hits_well_inside;
    BlitrefSpan spans[BLITREF_LATENCY_CYCLES + 1];
    uint8_t newest;
} BlitrefPixels;

/* Zeroes every register, and puts the beam at line 0, cycle 0. */
void blitref_pixels_reset(BlitrefPixels *pixels, BlitrefChipset chipset);

/* Takes a write, which counts from the cycle after its own. Give it before running past its cycle.
 * The pixels before it may wait for the next run. BLITREF_NO_WRITE and the registers of other units
 * are ignored. */
void blitref_pixels_write(BlitrefPixels *pixels, const BlitrefAccess *access);

/* The same for each of the writes that blitref_beam_run has stored, but faster. */
void blitref_pixels_write_all(BlitrefPixels *pixels, const BlitrefAccess *accesses, size_t count);

/* A write outside time, as between frames. It counts from where the last run ended. */
void blitref_pixels_set(BlitrefPixels *pixels, uint16_t reg, uint16_t value);

/* Shows pixels until this cycle, 0 to 227, is the next. A cycle of this line that has passed does
 * nothing. A read of CLXDAT in cycle c sees that cycle's pixels, so run to c + 1 for it. */
void blitref_pixels_run(BlitrefPixels *pixels, unsigned line, unsigned cycle);

/* Begins a frame as a scenario does: goes to line 0, cycle 0 at once, and clears CLXDAT. */
void blitref_pixels_begin_frame(BlitrefPixels *pixels);

/* CLXDAT, as of the last run. A read clears it with its doubts, and a peek does not. */
uint16_t blitref_pixels_read(BlitrefPixels *pixels);
uint16_t blitref_pixels_peek(const BlitrefPixels *pixels);

/* The hits and the doubts since the last read. A hit of the last BLITREF_LATENCY_CYCLES can still
 * cease to be certain, if CLXCON is written next. */
BlitrefLineHits blitref_pixels_hits(const BlitrefPixels *pixels);

/* The bits since the last read that the window decides: only pixels that are not compared, or that
 * are within two of its edges, would set them. */
uint16_t blitref_pixels_window_bits(const BlitrefPixels *pixels);

/* The bits in which another implementation may differ, for any of the doubts. */
uint16_t blitref_doubtful_bits(const BlitrefLineHits *hits);

#ifdef __cplusplus
}
#endif

#endif
