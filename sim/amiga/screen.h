/* A program's display in its own colours, with the pixels that collide marked: an animated GIF, and
 * stills. It paints only the frames that it saves. */
#ifndef AMIGA_SCREEN_H
#define AMIGA_SCREEN_H

#include <glib.h>

#include <blitref/blitter.h>
#include <blitref/pixels.h>

#include "util/image.h"

typedef struct Screen Screen;

/* The files' names are `stem` and an ending. */
Screen *screen_create(const char *stem, BlitrefChipset chipset);

/* Saves what is left, lists the files in `output`, and frees the screen whatever happens. */
bool screen_close(Screen *screen, GString *output, GString *error);

/* Takes every register write, before the pixels do, and lends them a canvas when it needs one. */
void screen_write(Screen *screen, BlitrefPixels *pixels, const BlitrefAccess *access);

void screen_end_blit(Screen *screen, const BlitrefBlitter *blitter);

/* The pixels have run to the end of the frame. */
void screen_end_frame(Screen *screen, BlitrefPixels *pixels, bool next_is_last);

/* colours.c: nothing that is compared depends on these. */

typedef struct {
    uint16_t colours[IMAGE_COLOURS];
    uint16_t bplcon0, bplcon2, bplcon3, clxcon;
    uint8_t attached; /* a set of pairs of sprites */
} Denise;

void denise_write(Denise *denise, bool aga, uint16_t reg, uint16_t value);

/* `last` is the colour of the dot before, for hold and modify. */
uint16_t denise_playfield_colour(const Denise *denise, unsigned planes, uint16_t last);

/* The colour register of the foremost sprite, or 0 if a playfield hides it. */
unsigned denise_sprite_register(const Denise *denise, const BlitrefDot *dot);

/* The bits of CLXDAT that are worth marking. A playfield with no plane enabled matches everywhere,
 * and the two playfields often overlap over much of a game's screen. Marking such hits would hide
 * the picture. */
uint16_t denise_marked_bits(const Denise *denise, bool has_sprites);

#endif
