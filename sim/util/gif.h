/* An animated GIF that loops, written a picture at a time. */
#ifndef UTIL_GIF_H
#define UTIL_GIF_H

#include <stdbool.h>
#include <stdint.h>

#include "util/image.h"

typedef struct Gif Gif;

/* Takes the size and the first `colours` colours, a power of two, from `model`. No picture may use
 * the last colour. NULL on failure. */
Gif *gif_open(const char *path, const Image *model, int32_t colours, int32_t hundredths,
              GString *error);

/* Returns false once anything has failed; gif_close then says why. */
bool gif_add(Gif *gif, const uint8_t *pixels);

/* The same for a picture whose palette may differ from the model's. */
bool gif_add_recoloured(Gif *gif, const Image *picture);

/* Frees it, whatever happens. */
bool gif_close(Gif *gif, GString *error);

#endif
