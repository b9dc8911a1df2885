#include "demo/shooter/swarm.h"

#include "demo/shooter/cavern.h"

enum {
    WAVES_TO_A_BONUS = 3,
    FILES = 2,    /* a wave is two files that weave through each other */
    SPACING = 34, /* pixels between the aliens of a file */
    HALF_TURN = 128,
    MARGIN = LAYER_BOB_SIZE / 2,
};

static const int32_t hit_points[ALIEN_KINDS] = {
    [ALIEN_MITE] = 3, [ALIEN_EYE] = 6, [ALIEN_MANTA] = 10, [ALIEN_BONUS] = 1};

void swarm_load(Swarm *swarm, Stage *stage)
{
    *swarm = (Swarm){0};
    for (size_t kind = 0; kind < ALIEN_KINDS; kind++) {
        swarm->shapes[kind] =
            shape_load(stage, art_draw(stage, &shooter_aliens[kind]), PLAYFIELD_DEPTH);
        shape_narrow(stage, &swarm->shapes[kind], SOLID_COLOURS, 0);
    }
}

static void start_wave(Swarm *swarm, Random *random)
{
    const bool bonus = ++swarm->started % WAVES_TO_A_BONUS == 0;
    const uint32_t leader = random_below(random, ALIEN_BONUS);
    swarm->step = 0;
    swarm->middle = CAVERN_HEIGHT / 2 + random_between(random, -10, 10);
    swarm->swing = bonus ? 12 : random_between(random, 30, 55);
    swarm->speed = bonus ? 5 : random_between(random, 3, 4);
    swarm->phase = random_between(random, 0, HALF_TURN);
    for (uint32_t i = 0; i < WAVE_ALIENS; i++) {
        const AlienKind kind = bonus ? ALIEN_BONUS : (leader + i / FILES / 2) % ALIEN_BONUS;
        swarm->kinds[i] = kind;
        swarm->hit_points[i] = bonus && i > 0 ? 0 : hit_points[kind];
    }
}

void swarm_step(Swarm *swarm, Random *random)
{
    bool any_left = false;
    swarm->step++;
    for (int32_t i = 0; i < WAVE_ALIENS; i++) {
        const int32_t x = CAVERN_WIDTH + MARGIN + i / FILES * SPACING - swarm->step * swarm->speed;
        const int32_t phase = swarm->phase + x + i % FILES * HALF_TURN;
        const int32_t y = swarm->middle + art_wave(phase) * swarm->swing / HALF_TURN;
        const bool alive = swarm->hit_points[i] > 0 && x > -MARGIN;
        any_left |= alive;
        swarm->aliens[i] = alive && x < CAVERN_WIDTH + MARGIN
                               ? body_centred(&swarm->shapes[swarm->kinds[i]], x, y)
                               : (Body){0};
    }
    if (!any_left) {
        start_wave(swarm, random);
    }
}
