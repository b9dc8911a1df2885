/* The shooter's attack waves. Every few waves the bonus icon comes, alone. */
#ifndef DEMO_WAVES_H
#define DEMO_WAVES_H

#include "demo/shooter_art.h"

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
} Waves;

void waves_load(Waves *waves, Stage *stage);

/* Moves the aliens, and starts the next wave when all are dead or gone. */
void waves_step(Waves *waves, Random *random);

static inline bool waves_bonus(const Waves *waves)
{
    return waves->kinds[0] == ALIEN_BONUS;
}

#endif
