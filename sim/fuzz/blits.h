/* Adds blits to a generated case. */
#ifndef FUZZ_BLITS_H
#define FUZZ_BLITS_H

#include "fuzz/draft.h"

/* Sets a blit up and starts it. The blitter must be idle, and its DMA on. */
void blits_start(Draft *draft);

/* Waits for the blit, perhaps after disturbing it, and perhaps reads DMACONR. */
void blits_finish(Draft *draft);

#endif
