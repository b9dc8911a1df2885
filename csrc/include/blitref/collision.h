/* The golden model of the display's collision logic, with the DMA that feeds it. It works a line
 * at a time, from the geometry of the window, the fetch and the sprites.
 *
 * Not modelled:
 * - Time within a line. Its words are all read at its start, and its hits arrive together.
 * - Planes fed by writes to BPLnDAT, and a sprite shown twice in one line.
 * - Pixels that run over into the next line: a line is x = 0 to 511.
 * - NTSC, interlace, and the display registers of ECS and AGA (superhires, DIWHIGH, CLXCON2).
 * - Colours and priorities, which make no difference to collisions. */
#ifndef BLITREF_COLLISION_H
#define BLITREF_COLLISION_H

#include <stdbool.h>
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

/* Private: a sprite's registers. */
typedef struct {
    uint16_t pos, ctl, data, datb;
    bool armed;
} BlitrefSprite;

/* Private: how far the DMA has come in a sprite's list. */
typedef struct {
    uint32_t address;
    uint16_t x, first_line;
    uint16_t stop_line; /* on which the next POS and CTL are read */
} BlitrefSpriteList;

/* All members are private. */
typedef struct {
    uint16_t dmacon, clxcon, clxdat;
    uint16_t diwstrt, diwstop, ddfstrt, ddfstop;
    uint16_t bplcon0, bplcon1;
    int16_t modulo[2]; /* of the odd and the even planes */
    uint32_t plane_pointer[BLITREF_PLANES], sprite_pointer[BLITREF_SPRITES]; /* as last written */
    BlitrefSprite sprites[BLITREF_SPRITES];

    uint16_t line; /* the next to be shown */
    uint32_t plane_address[BLITREF_PLANES];
    BlitrefSpriteList lists[BLITREF_SPRITES];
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
