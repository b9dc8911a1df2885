/* The maze's walls, and finding a way among them. */
#ifndef DEMO_MAZE_MAZE_MAP_H
#define DEMO_MAZE_MAZE_MAP_H

#include "demo/layer.h"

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
