/* The maze's graphics. Colours 8-15, which have plane 4, are for walls and the player alone. */
#ifndef DEMO_MAZE_MAZE_ART_H
#define DEMO_MAZE_MAZE_ART_H

#include "demo/art.h"
#include "demo/game.h"
#include "demo/hud.h"

enum {
    MAZE_DEPTH = 4,
    MAZE_WALL = 12, /* pixels thick */
    MAZE_PITCH = 44,
    MAZE_ENEMY_KINDS = 4,
    MAZE_POSES = 2,
};

extern const uint16_t maze_palette[SCENE_COLOURS];
extern const uint8_t maze_fire[3];
extern const HudStyle maze_hud_style;

extern const Drawing maze_helicopter, maze_bullet, maze_post;
extern const Drawing maze_enemies[MAZE_ENEMY_KINDS][MAZE_POSES];

Canvas maze_art_floor(Stage *stage);
Canvas maze_art_wall(Stage *stage, int32_t width, int32_t height);
Canvas maze_art_shadow(Stage *stage, int32_t width, int32_t height);

#endif
