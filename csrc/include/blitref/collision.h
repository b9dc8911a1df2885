/* The golden model of the display's collision logic, with the DMA and the copper that feed it. It
 * joins the beam of beam.h to the pixels of pixels.h, whose headers list what they leave out.
 *
 * Not modelled here: other users of the bus. The caller's writes and reads take no time, and to the
 * copper the blitter is never busy. For those, drive the two parts yourself. */
#ifndef BLITREF_COLLISION_H
#define BLITREF_COLLISION_H

#include <stdbool.h>
#include <stdint.h>

#include <blitref/beam.h>
#include <blitref/pixels.h>
#include <blitref/ram.h>
#include <blitref/regs.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /* For reading, and for setting the canvas. */
    BlitrefBeam beam;
    BlitrefPixels pixels;

    /* Private. */
    bool in_frame;
    uint16_t earlier_hits; /* taken from the pixels, to tell one line's hits from the last's */
} BlitrefCollision;

/* The first is for OCS. */
void blitref_collision_reset(BlitrefCollision *unit);
void blitref_collision_reset_chipset(BlitrefCollision *unit, BlitrefChipset chipset);

/* Writes a register of the display or the copper, or DMACON, which is 0 after reset; others are
 * ignored. The write has its full effect at once. */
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

/* Or in steps of any size: begin, then run until this cycle is the next. A place already passed
 * does nothing. The frame ends on reaching line 310. */
void blitref_collision_run(BlitrefCollision *unit, const BlitrefRam *ram, unsigned line,
                           unsigned cycle);

#ifdef __cplusplus
}
#endif

#endif
