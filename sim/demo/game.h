/* A game in progress, and how to see it. */
#ifndef DEMO_GAME_H
#define DEMO_GAME_H

#include "demo/methods.h"
#include "demo/sprite.h"

enum {
    SCENE_FIELDS = 3,
    SCENE_SPRITES = 2,
    SCENE_MASKS = 18,
    SCENE_COLOURS = 32, /* the last 16 are the sprites' */
    SCENE_SKY_BANDS = 28,
    SCENE_SKY_BAND_LINES = 8,
};

typedef enum {
    FIELD_SHOWN = 1,    /* in the picture */
    FIELD_COLLIDES = 2, /* in the plane view */
} FieldRole;

typedef struct {
    const Layer *layer;
    FieldRole role;
    int32_t scroll;       /* its column at the screen's left edge */
    int32_t top;          /* the screen's row at which it starts */
    uint8_t first_colour; /* added to each of its colours but 0 */
} Field;

/* Where in chip RAM the picture is. Unused entries are zero. */
typedef struct {
    int32_t width, height;
    int32_t beam_x, beam_y;     /* of the screen's corner */
    const uint16_t *palette;    /* SCENE_COLOURS, as $RGB */
    const uint16_t *sky;        /* colour 0 in each band, as a copper list would set it; or NULL */
    Field fields[SCENE_FIELDS]; /* from the back */
    const SpritePair *sprites[SCENE_SPRITES];
    uint8_t sprite_solid_bits; /* the colour bits that CLXCON counts */
    Body masks[SCENE_MASKS];   /* those that the blitter tested */
} Scene;

/* All of it lasts until the stage closes. */
typedef struct {
    void *state;
    void (*play_frame)(void *state);
    const Scene *scene;
    const Methods *methods;
} Game;

Game maze_start(Stage *stage);
Game shooter_start(Stage *stage);

#endif
