/* Pictures of a game, made from what chip RAM holds, with the recent hits marked and a legend. */
#ifndef DEMO_VIEW_H
#define DEMO_VIEW_H

#include "demo/game.h"

typedef enum {
    VIEW_GAME,
    VIEW_MASKS,  /* the game, dimmed, under the masks and boxes that are tested */
    VIEW_PLANES, /* only what can collide */
} View;

enum {
    VIEW_COLOURS = 128,
};

typedef struct {
    Stage *stage;
    const Scene *scene;
    View view;
    Canvas canvas; /* the scene, and the legend below it */
} Picture;

/* It lasts until the stage closes. */
Picture picture_new(Stage *stage, const Scene *scene, View view);

/* Draws the scene as it is now. */
void picture_draw(Picture *picture);

void picture_palette(const Picture *picture, Colour palette[VIEW_COLOURS]);

#endif
