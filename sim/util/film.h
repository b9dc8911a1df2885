/* The pictures of one run of a game or a program: STEM.gif, which loops, and stills beside it. */
#ifndef UTIL_FILM_H
#define UTIL_FILM_H

#include <stdbool.h>
#include <stdint.h>

#include "util/image.h"

typedef struct Film Film;

/* The GIF's pictures all have one size, and each is shown for `hundredths` of a second. They use
 * the first `colours` colours, a power of two, but for the last of those. */
Film *film_new(const char *stem, int32_t colours, int32_t hundredths);

/* Adds to the GIF. Returns false once anything has failed; film_close() then says why. */
bool film_add(Film *film, const Image *picture);

/* Saves a PNG, whose name is the stem and then `ending`. */
void film_save_still(Film *film, const char *ending, const Image *picture);

/* Saves the GIF if it has a picture, appends to `report` a line that names the files, and frees the
 * film, whatever happens. */
bool film_close(Film *film, GString *report, GString *error);

#endif
