/* What else happens on the bus around a blit. */
#ifndef STIMULUS_BUS_H
#define STIMULUS_BUS_H

#include "stimulus/draft.h"

/* Hands cycles to a random rival, or to the display as it is programmed. */
void bus_contend(Draft *draft, ContentionKind kind);

/* Clears DMAEN, BLTEN or both, and sets them again. */
void bus_stop_blitter(Draft *draft);
void bus_resume_blitter(Draft *draft);

/* Sets or clears some of `bits` in DMACON, and some that no unit here uses. */
void bus_stir_dmacon(Draft *draft, uint16_t bits);

/* A write that the blitter must ignore, to any address but DMACON's. */
void bus_write_past_blitter(Draft *draft);

/* The same, but if it can be, one bit of the address away from `reg`. */
void bus_write_beside(Draft *draft, uint16_t reg);

#endif
