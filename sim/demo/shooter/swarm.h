/* The shooter's attack waves. Every few waves the bonus icon comes, alone. */
#ifndef DEMO_SHOOTER_SWARM_H
#define DEMO_SHOOTER_SWARM_H

#include "demo/shooter/shooter_art.h"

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

#endif
