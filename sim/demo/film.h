/* The pictures of a run: STEM.gif, and its busiest moment as STEM.png and STEM-planes.png. */
#ifndef DEMO_FILM_H
#define DEMO_FILM_H

#include "util/gif.h"
#include "demo/monitor.h"

typedef struct {
    Stage *stage;
    const Game *game;
    const char *stem;
    Gif *gif;
    Canvas picture, stills[VIEWS];
    int32_t best_action;
} Film;

bool film_open(Film *film, Stage *stage, const Game *game, const char *stem, Text *error);

/* Call after each frame. Returns false if it cannot write; film_close then says why. */
bool film_shoot(Film *film);

/* Names the files written in `report`. */
bool film_close(Film *film, Text *report, Text *error);

#endif
