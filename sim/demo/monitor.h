/* Pictures of a game, made from what chip RAM holds, with the recent hits marked. */
#ifndef DEMO_MONITOR_H
#define DEMO_MONITOR_H

#include "demo/game.h"

typedef enum {
    VIEW_GAME,
    VIEW_PLANES, /* only what can collide */
    VIEWS,
} View;

enum {
    MONITOR_COLOURS = 128,
};

/* The picture is of the scene's size. */
void monitor_show(Stage *stage, const Scene *scene, View view, Canvas *picture);

void monitor_palette(const Scene *scene, Colour palette[MONITOR_COLOURS]);

#endif
