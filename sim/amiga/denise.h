/* The colours that Denise gives the dots of a display. Nothing that is compared depends on them. */
#ifndef AMIGA_DENISE_H
#define AMIGA_DENISE_H

#include <blitref/pixels.h>

#include "util/image.h"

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
uint16_t denise_telling_bits(const Denise *denise, bool has_sprites);

#endif
