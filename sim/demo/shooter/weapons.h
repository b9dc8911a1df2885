/* The four weapons of Menace, and their missiles. */
#ifndef DEMO_SHOOTER_WEAPONS_H
#define DEMO_SHOOTER_WEAPONS_H

#include "demo/shooter/shooter_art.h"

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
