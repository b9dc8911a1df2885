/* The parts of the shooter. */
#ifndef DEMO_SHOOTER_H
#define DEMO_SHOOTER_H

#include "demo/game.h"

/* ---- Graphics ----
 * The shooter's graphics. In both playfields colours 4-7 are solid and 1-3 harmless. */

enum {
    PLAYFIELD_DEPTH = 3,
    HARMLESS_DEPTH = 2, /* of scenery, missiles and bursts */
    SOLID_COLOURS = 4,  /* the bit that they share */
    FRONT_FIRST_COLOUR = 8,

    SHIP_WIDTH = 32,
    SHIP_HEIGHT = 44, /* with the outriders, which are in the rear half */
    NOSE_HEIGHT = 22,
    SHIP_POSES = 2,
};

typedef enum {
    ALIEN_MITE,
    ALIEN_EYE,
    ALIEN_MANTA,
    ALIEN_BONUS,
    ALIEN_HEAD, /* of the guardian */
    ALIEN_COIL,
    ALIEN_KINDS,
} AlienKind;

typedef enum {
    WEAPON_NORMAL,
    WEAPON_CANNON,
    WEAPON_LASER,
    WEAPON_OUTRIDER,
    WEAPON_KINDS,
} WeaponKind;

extern const uint16_t shooter_palette[SCENE_COLOURS];
extern const uint16_t shooter_sky[SCENE_SKY_BANDS];
extern const uint8_t shooter_fire[3];
extern const HudStyle shooter_hud_style; /* in the sprites' colours */

extern const Drawing shooter_aliens[ALIEN_KINDS], shooter_missiles[WEAPON_KINDS];

/* The flames are in colours 4, 8 and 12, which only the odd sprite has, so CLXCON ignores them. */
Canvas shooter_art_ship(Engine *engine, int32_t pose);

/* Distant pillars, in colours 1-3. */
Canvas rock_scenery(Engine *engine, int32_t width, int32_t height);

/* A roof and a floor of boulders in colours 4-7, with harmless growths in 1-3. */
Canvas rock_landscape(Engine *engine, int32_t width, int32_t height);

/* ---- The cavern ----
 * Two scrolling playfields above a panel, as in Menace. A copper list sets up the display.
 *
 * Each bitmap holds its picture twice, side by side, so that the plane pointers can jump back
 * unseen. The scenery repeats, and is painted once. The landscape gets a new column every 16
 * pixels. */

enum {
    CAVERN_WIDTH = 334,
    CAVERN_HEIGHT = 224,
    CAVERN_BEAM_X = 0x78,
    CAVERN_BEAM_Y = 0x1f,
    PANEL_TOP = CAVERN_HEIGHT + 1, /* the copper needs a blank line to change the display */
    PANEL_FIRST_COLOUR = 16,       /* it has the sprites' colours */
    SHIP_PAIRS = 2,                /* of sprites */
};

typedef struct {
    Layer back, front, panel;
    int32_t back_scroll, front_scroll; /* the column of each at the screen's left edge */
    uint32_t copper_list;
    Shape landscape;
    Shape slice; /* one column of it */
} Cavern;

void cavern_open(Cavern *cavern, Engine *engine);

/* Moves the front to `distance` and the back to half of it. Distances go up one at a time, and at
 * multiples of 16 no bobs may be drawn. */
void cavern_scroll(Cavern *cavern, uint32_t distance);

/* Brings the copper list up to date, and shows a frame. */
void cavern_show(Cavern *cavern, const SpritePair *const ship[SHIP_PAIRS]);

/* ---- The swarm ----
 * What comes at the ship, one wave at a time. */

enum {
    WAVE_ALIENS = METHODS_ENEMIES,
};

typedef enum {
    WAVE_ATTACK,
    WAVE_BONUS,    /* the icon */
    WAVE_GUARDIAN, /* a serpent that circles until its head is shot */
    WAVE_KINDS,
} WaveKind;

typedef struct {
    Shape shapes[ALIEN_KINDS];
    uint32_t started;
    WaveKind wave;
    int32_t step; /* of this wave */
    int32_t middle, swing, speed, phase;
    AlienKind kinds[WAVE_ALIENS];
    int32_t hit_points[WAVE_ALIENS];
    Body aliens[WAVE_ALIENS]; /* those on the screen */
} Swarm;

void swarm_load(Swarm *swarm, Engine *engine);

/* Moves the aliens, and starts the next wave when all are dead or gone. */
void swarm_step(Swarm *swarm, Random *random);

/* ---- Weapons ----
 * The four weapons of Menace, and their missiles. */

enum {
    WEAPON_MISSILES = 18,
};

typedef struct {
    Body body; /* on the screen; with no shape if the slot is free */
    WeaponKind kind;
    int32_t dx, dy, range_left;
} Missile;

typedef struct {
    Shape shapes[WEAPON_KINDS];
    BlitrefScratch scratch[WEAPON_KINDS]; /* each holds its kind's mask for good */
    Missile missiles[WEAPON_MISSILES];
} Weapons;

void weapons_load(Weapons *weapons, Engine *engine);

/* Fires what is due at this step, from a ship with its corner at x, y, while slots last. */
void weapons_fire(Weapons *weapons, uint32_t step, int32_t x, int32_t y);

void weapons_move(Weapons *weapons);

/* Its leading pixel, from its corner. */
BlitrefBox missile_tip(const Missile *missile);

#endif
