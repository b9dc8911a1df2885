/* The shooter's graphics. In both playfields colours 4-7 are solid and 1-3 harmless. */
#ifndef DEMO_SHOOTER_SHOOTER_ART_H
#define DEMO_SHOOTER_SHOOTER_ART_H

#include "demo/art.h"
#include "demo/game.h"
#include "demo/hud.h"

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

#endif
