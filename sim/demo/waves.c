#include "demo/waves.h"

#include "demo/cavern.h"

enum {
    WAVES_TO_A_BONUS = 3,
    FILES = 2,    /* a wave is two files that weave through each other */
    SPACING = 34, /* pixels between the aliens of a file */
    HALF_TURN = 128,
    MARGIN = LAYER_BOB_SIZE / 2,
};

static const int32_t hit_points[ALIEN_KINDS] = {
    [ALIEN_MITE] = 3, [ALIEN_EYE] = 6, [ALIEN_MANTA] = 10, [ALIEN_BONUS] = 1};

void waves_load(Waves *waves, Stage *stage)
{
    *waves = (Waves){0};
    for (size_t kind = 0; kind < ALIEN_KINDS; kind++) {
        waves->shapes[kind] =
            shape_load(stage, art_draw(stage, &shooter_aliens[kind]), PLAYFIELD_DEPTH);
        shape_narrow(stage, &waves->shapes[kind], SOLID_COLOURS, 0);
    }
}

static void start_wave(Waves *waves, Random *random)
{
    const bool bonus = ++waves->started % WAVES_TO_A_BONUS == 0;
    const uint32_t leader = random_below(random, ALIEN_BONUS);
    waves->step = 0;
    waves->middle = CAVERN_HEIGHT / 2 + random_between(random, -10, 10);
    waves->swing = bonus ? 12 : random_between(random, 30, 55);
    waves->speed = bonus ? 5 : random_between(random, 3, 4);
    waves->phase = random_between(random, 0, HALF_TURN);
    for (uint32_t i = 0; i < WAVE_ALIENS; i++) {
        const AlienKind kind = bonus ? ALIEN_BONUS : (leader + i / FILES / 2) % ALIEN_BONUS;
        waves->kinds[i] = kind;
        waves->hit_points[i] = bonus && i > 0 ? 0 : hit_points[kind];
    }
}

void waves_step(Waves *waves, Random *random)
{
    bool any_left = false;
    waves->step++;
    for (int32_t i = 0; i < WAVE_ALIENS; i++) {
        const int32_t x = CAVERN_WIDTH + MARGIN + i / FILES * SPACING - waves->step * waves->speed;
        const int32_t phase = waves->phase + x + i % FILES * HALF_TURN;
        const int32_t y = waves->middle + art_wave(phase) * waves->swing / HALF_TURN;
        const bool alive = waves->hit_points[i] > 0 && x > -MARGIN;
        any_left |= alive;
        waves->aliens[i] = alive && x < CAVERN_WIDTH + MARGIN
                               ? body_centred(&waves->shapes[waves->kinds[i]], x, y)
                               : (Body){0};
    }
    if (!any_left) {
        start_wave(waves, random);
    }
}
