/* The parts of the maze. */
#ifndef DEMO_MAZE_H
#define DEMO_MAZE_H

#include "demo/game.h"

/* ---- Graphics ----
 * The maze's graphics. Colours 8-15, which have plane 4, are for walls and the player alone. */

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

Canvas maze_art_floor(Engine *engine);
Canvas maze_art_wall(Engine *engine, int32_t width, int32_t height);
Canvas maze_art_shadow(Engine *engine, int32_t width, int32_t height);

/* ---- The map ----
 * The maze's walls, and finding a way among them. */

enum {
    MAP_COLUMNS = 7,
    MAP_ROWS = 5,
};

typedef enum {
    EAST,
    SOUTH,
    WEST,
    NORTH,
    HEADINGS,
} Heading;

typedef struct {
    int32_t x, y;
} Point;

extern const Point map_steps[HEADINGS];

typedef struct {
    bool open[MAP_ROWS][MAP_COLUMNS][HEADINGS];
} Map;

/* Goes from cell to cell, carelessly enough to graze the walls. */
typedef struct {
    Point at, aim; /* on the screen */
    Heading heading;
    bool refused;
} Walker;

/* Makes a maze with loops and with two doors to the outside, and paints it. */
void map_build(Map *map, Layer *screen);

/* In the middle of a cell. */
Walker walker_new(int32_t column, int32_t row);

/* Where it wants to be next, at most `speed` pixels away on each axis. */
Point walker_propose(Walker *walker, const Map *map, Random *random, int32_t speed);

/* Tells it that it could not go there. */
void walker_refuse(Walker *walker, Random *random);

#endif
