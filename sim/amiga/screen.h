/* A program's display in its own colours, with the pixels that collide marked: an animated GIF, and
 * stills. It paints only the frames that it saves. */
#ifndef AMIGA_SCREEN_H
#define AMIGA_SCREEN_H

#include <glib.h>

#include <blitref/blitter.h>
#include <blitref/pixels.h>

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

#endif
