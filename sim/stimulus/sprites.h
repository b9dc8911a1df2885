/* Random sprites that meet, or just miss, at a screen's focus. */
#ifndef STIMULUS_SPRITES_H
#define STIMULUS_SPRITES_H

#include <stdint.h>

#include "stimulus/screen.h"

/* Which sprites take part, with bit n for sprite n: often only one or two. */
uint32_t sprites_choose_set(Draft *draft);

/* Stores a list of images for the DMA, and points the sprite at it. */
void sprites_store_list(Draft *draft, const Screen *screen, uint32_t sprite);

/* Writes the sprite's registers, which mostly leaves it armed. */
void sprites_write_by_hand(Draft *draft, const Screen *screen, uint32_t sprite);

#endif
