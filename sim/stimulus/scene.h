/* Adds a display scene to a generated case: planes, sprites and a few frames of them. */
#ifndef STIMULUS_SCENE_H
#define STIMULUS_SCENE_H

#include <stdbool.h>

#include "stimulus/draft.h"

/* With `blits`, some frames are shown while a blit runs. */
void scene_add(Draft *draft, bool blits);

#endif
