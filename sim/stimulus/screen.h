/* A random display: its window, its fetch, and the place where the sprites gather. */
#ifndef STIMULUS_SCREEN_H
#define STIMULUS_SCREEN_H

#include <stdint.h>

#include "stimulus/draft.h"

enum {
    LINE_PIXELS = 512
};

typedef struct {
    uint16_t bplcon0, bplcon1;
    int32_t ddfstrt, ddfstop;
    int32_t top, bottom, left, right; /* the window, without its bottom line and right pixel */
    int32_t focus_x, focus_y;         /* mostly on an edge of the window or of the fetch */
    uint16_t background;              /* bit n-1: plane n is mostly ones */
} Screen;

/* Chooses a screen, and writes its registers. */
void screen_open(Screen *screen, Draft *draft);

/* A screen that fetches from line 0 on, where a case begins, to compete with the blitter. */
void screen_open_at_top(Draft *draft);

/* Points each plane at its own data. */
void screen_draw_planes(Screen *screen, Draft *draft);

/* Changes the mode or the scroll, or nudges an edge. */
void screen_change(Screen *screen, Draft *draft);

#endif
