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
Canvas shooter_art_ship(Stage *stage, int32_t pose);

/* Distant pillars, in colours 1-3. */
Canvas rock_scenery(Stage *stage, int32_t width, int32_t height);

/* A roof and a floor of boulders in colours 4-7, with harmless growths in 1-3. */
Canvas rock_landscape(Stage *stage, int32_t width, int32_t height);

/* ---- The cavern ----
 * The shooter's two scrolling playfields, with the display of Menace.
 *
 * Each bitmap holds its picture twice, side by side, so that the plane pointers can jump back
 * unseen. The scenery repeats, and is painted once. The landscape gets a new column every 16
 * pixels. */

enum {
    CAVERN_WIDTH = 334, /* DIWSTRT $1F78, DIWSTOP $FFC6 */
    CAVERN_HEIGHT = 224,
    CAVERN_BEAM_X = 0x78,
    CAVERN_BEAM_Y = 0x1f,
};

typedef struct {
    Layer back, front;
    int32_t back_scroll, front_scroll; /* the column of each at the screen's left edge */
    Shape landscape;
    Shape slice; /* one column of it */
} Cavern;

void cavern_open(Cavern *cavern, Stage *stage);

/* Moves the front to `distance` and the back to half of it. Distances go up one at a time, and at
 * multiples of 16 no bobs may be drawn. */
void cavern_scroll(Cavern *cavern, uint32_t distance);

/* ---- The swarm ----
 * The shooter's attack waves. Every few waves the bonus icon comes, alone. */

enum {
    WAVE_ALIENS = METHODS_ENEMIES,
};

typedef struct {
    Shape shapes[ALIEN_KINDS];
    uint32_t started;
    int32_t step; /* of this wave */
    int32_t middle, swing, speed, phase;
    AlienKind kinds[WAVE_ALIENS];
    int32_t hit_points[WAVE_ALIENS];
    Body aliens[WAVE_ALIENS]; /* those on the screen */
} Swarm;

void swarm_load(Swarm *swarm, Stage *stage);

/* Moves the aliens, and starts the next wave when all are dead or gone. */
void swarm_step(Swarm *swarm, Random *random);

static inline bool swarm_bonus(const Swarm *swarm)
{
    return swarm->kinds[0] == ALIEN_BONUS;
}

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

void weapons_load(Weapons *weapons, Stage *stage);

/* Fires what is due at this step, from a ship with its corner at x, y, while slots last. */
void weapons_fire(Weapons *weapons, uint32_t step, int32_t x, int32_t y);

void weapons_move(Weapons *weapons);

/* Its leading pixel, from its corner. */
BlitrefBox missile_tip(const Missile *missile);

#endif
