/* Pictures of a game, made from what chip RAM holds, with the recent hits marked. */
#ifndef DEMO_VIEW_H
#define DEMO_VIEW_H

#include "demo/game.h"

typedef enum {
    VIEW_GAME,
    VIEW_PLANES, /* only what can collide */
    VIEWS,
} View;

enum {
    VIEW_COLOURS = 128,
};

/* The picture is of the scene's size. */
void view_draw(Stage *stage, const Scene *scene, View view, Canvas *picture);

void view_palette(const Scene *scene, Colour palette[VIEW_COLOURS]);

#endif
