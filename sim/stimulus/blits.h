/* Adds blits to a generated case. */
#ifndef STIMULUS_BLITS_H
#define STIMULUS_BLITS_H

#include "stimulus/draft.h"

/* Sets a blit up and starts it. The blitter must be idle, and its DMA on. */
void blits_start(Draft *draft);

/* Waits for the blit, perhaps after disturbing it, and perhaps reads DMACONR. */
void blits_finish(Draft *draft);

#endif
