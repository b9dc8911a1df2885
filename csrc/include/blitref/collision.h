/* The golden model of the display's collision logic, with the DMA that feeds it. */
#ifndef BLITREF_COLLISION_H
#define BLITREF_COLLISION_H

#include <stdint.h>

#include <blitref/ram.h>
#include <blitref/regs.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Places where other implementations report other collisions than this one. */
typedef enum {
    BLITREF_DOUBT_LEFT_EDGE,   /* the pixel just left of the window */
    BLITREF_DOUBT_BORDER,      /* right border; no planes shown; left of the first fetched pixel */
    BLITREF_DOUBT_HIRES,       /* every second hires pixel */
    BLITREF_DOUBT_SPRITE_SLOT, /* sprite n, lost because $18 + 4n = DDFSTRT */
    BLITREF_DOUBTS,
} BlitrefDoubt;

/* The collisions of one line, as CLXDAT bits 14-0. */
typedef struct {
    uint16_t hits;
    uint16_t certain;                  /* the hits that no doubt touches */
    uint16_t doubtful[BLITREF_DOUBTS]; /* the bits that the pixels in doubt would set */
} BlitrefLineHits;

/* All members are private. */
typedef struct {
    uint16_t clxdat;
} BlitrefCollision;

void blitref_collision_reset(BlitrefCollision *unit);

/* Writes a display register or DMACON, which is 0 after reset; others are ignored. */
void blitref_collision_write(BlitrefCollision *unit, uint16_t reg, uint16_t value);

/* CLXDAT. A read clears it, and a peek does not. */
uint16_t blitref_collision_read(BlitrefCollision *unit);
uint16_t blitref_collision_peek(const BlitrefCollision *unit);

/* Shows a frame as a copper list would: reloads the pointers last written, clears CLXDAT, and runs
 * lines 0 to 309. */
void blitref_collision_frame(BlitrefCollision *unit, const BlitrefRam *ram);

/* The same in steps, for RAM that changes under the beam: begin, then each of the
 * BLITREF_SHOWN_LINES lines in turn. A line's hits are also added to CLXDAT. */
void blitref_collision_begin_frame(BlitrefCollision *unit);
BlitrefLineHits blitref_collision_next_line(BlitrefCollision *unit, const BlitrefRam *ram);

#ifdef __cplusplus
}
#endif

#endif
