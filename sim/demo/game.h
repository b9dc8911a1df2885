/* A game in progress, and the parts that both games have. */
#ifndef DEMO_GAME_H
#define DEMO_GAME_H

#include "demo/engine.h"

/* ---- Bursts ----
 * Explosions: bobs that collide with nothing. */

enum {
    BURST_SLOTS = 12,
    BURST_SHAPES = 5,
};

typedef struct {
    Shape shapes[BURST_SHAPES];
    int32_t pace; /* steps that each shape lasts */
    struct {
        int32_t x, y, steps_left;
    } slots[BURST_SLOTS];
    size_t started;
} Bursts;

void bursts_load(Bursts *bursts, Engine *engine, int32_t depth, const uint8_t colours[3],
                 int32_t pace);

/* Around a point of the screen. */
void bursts_start(Bursts *bursts, int32_t x, int32_t y);

/* Draws and ages them, on a layer whose column `scroll` is at the screen's left edge. */
void bursts_step(Bursts *bursts, Layer *layer, int32_t scroll);

/* ---- The panel ----
 * The score panel, which the blitter keeps up to date. */

enum {
    HUD_HEIGHT = 24,
    HUD_DIGITS = 6,
    HUD_SEGMENTS = 16,
};

/* Colours; none is 0. */
typedef struct {
    uint8_t black, shadow, face, light, label, digits, energy, title, title_shade;
} HudStyle;

typedef struct {
    Layer *layer;
    int32_t width;
    Shape digits[10], segments[2];
    const Shape *shown[HUD_DIGITS + HUD_SEGMENTS];
} Hud;

/* Paints the panel in the layer's top left corner. */
void hud_open(Hud *hud, Layer *layer, int32_t width, const char *title, HudStyle style);

/* Paints what has changed. No bobs may be drawn on the layer. */
void hud_update(Hud *hud);

/* ---- Methods ----
 * Asks "which enemy did this hit?" in four ways, and scores each against the per-pixel truth. */

enum {
    METHODS_ENEMIES = 12,
    METHODS_NOBODY = -1,
};

typedef enum {
    METHOD_ONE_SIZE,
    METHOD_OWN_BOXES,
    METHOD_BZERO_THEN_BOXES,
    METHOD_EXACT,
    METHOD_COUNT,
} Method;

typedef struct {
    Cost cost;
    uint64_t box_tests;
    uint64_t false_hits;  /* it named an enemy that was not touched */
    uint64_t missed_hits; /* it named nobody, though an enemy was touched */
} Score;

typedef struct {
    Engine *engine;
    const Layer *drawn; /* its solid plane holds the enemies */
    BlitrefBox one_size;
    Score scores[METHOD_COUNT];

    size_t probes, max_probes, max_enemies; /* between two settings of the enemies */

    size_t count;
    Body enemies[METHODS_ENEMIES];
    BlitrefObject table[METHODS_ENEMIES]; /* each with its own box */
    BlitrefObject list[METHODS_ENEMIES];  /* each with the one size */
} Methods;

typedef struct {
    Body body;
    BlitrefBox tip;                /* from the body's corner: what the two box methods test */
    const BlitrefScratch *scratch; /* holds the body's mask */
    Question *against_plane, *against_masks;
} Probe;

typedef struct {
    int32_t enemy[METHOD_COUNT]; /* an index, or METHODS_NOBODY */
    Contact contact;             /* with the first enemy really touched */
} Answers;

void methods_open(Methods *methods, Engine *engine, const Layer *drawn, int32_t one_width,
                  int32_t one_height);
void methods_set_enemies(Methods *methods, const Body *enemies, size_t count);

/* Fails the game if BZERO is wrong. What the boxes get wrong is only counted. */
Answers methods_compare(Methods *methods, const Probe *probe);

void methods_report(const Methods *methods, GString *report);

/* A scratch plane for bobs of any size that a layer takes. */
BlitrefScratch methods_new_scratch(Engine *engine);

/* ---- The scene ----
 * A game in progress, and how to see it. */

enum {
    SCENE_FIELDS = 3,
    SCENE_SPRITES = 2,
    SCENE_MASKS = 18,
    SCENE_COLOURS = 32, /* the last 16 are the sprites' */
    SCENE_SKY_BANDS = 28,
    SCENE_SKY_BAND_LINES = 8,
};

/* Field.roles */
enum {
    FIELD_SHOWN = 1,
    FIELD_WALLS = 2,   /* its solid plane holds walls or rock */
    FIELD_ENEMIES = 4, /* its solid plane holds the enemies */
};

typedef struct {
    const Layer *layer;
    uint8_t roles;
    int32_t scroll;       /* its column at the screen's left edge */
    int32_t top;          /* the screen's row at which it starts */
    uint8_t first_colour; /* added to each of its colours but 0 */
} Field;

/* Where in chip RAM the picture is. Unused entries are zero. */
typedef struct {
    int32_t width, height;
    int32_t beam_x, beam_y;     /* of the screen's corner */
    const uint16_t *palette;    /* SCENE_COLOURS, as $RGB */
    const uint16_t *sky;        /* colour 0 in each band, as the copper list sets it; or NULL */
    Field fields[SCENE_FIELDS]; /* from the back */
    const SpritePair *sprites[SCENE_SPRITES];
    uint8_t sprite_solid_bits; /* the colour bits that CLXCON counts */
    Body masks[SCENE_MASKS];   /* those that the blitter tested */
    const Methods *methods;
} Scene;

/* All of it lasts until the engine closes. */
typedef struct {
    void *state;
    void (*play_frame)(void *state);
    const Scene *scene;
} Game;

Game maze_start(Engine *engine);
Game shooter_start(Engine *engine);

/* ---- Pictures ----
 * Made from what chip RAM holds, with the recent hits marked and a legend. */

typedef enum {
    VIEW_GAME,
    VIEW_MASKS,  /* the game, dimmed, under the masks and boxes that are tested */
    VIEW_PLANES, /* only what can collide */
} View;

enum {
    VIEW_COLOURS = 128,
};

typedef struct {
    Engine *engine;
    const Scene *scene;
    View view;
    Canvas canvas; /* the scene, and the legend below it */
} Picture;

/* It lasts until the engine closes. */
Picture picture_new(Engine *engine, const Scene *scene, View view);

/* Draws the scene as it is now. */
void picture_draw(Picture *picture);

void picture_palette(const Picture *picture, Colour palette[VIEW_COLOURS]);

#endif
