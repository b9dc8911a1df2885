/* How the shooter's aliens and missiles move. */
#include "demo/shooter.h"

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

static const struct {
    int32_t speed, range; /* pixels a step, and in all */
    uint32_t reload;      /* steps */
} specifications[WEAPON_KINDS] = {
    [WEAPON_NORMAL] = {10, 150, 4},
    [WEAPON_CANNON] = {8, 88, 6},
    [WEAPON_LASER] = {16, CAVERN_WIDTH, 9},
    [WEAPON_OUTRIDER] = {5, 75, 3},
};

/* Where on the ship they fire from, and which way is outwards. */
static const struct {
    WeaponKind kind;
    int32_t x, y, side;
} muzzles[] = {
    {WEAPON_LASER, 18, 22, 0},  {WEAPON_NORMAL, 22, 21, 0},  {WEAPON_CANNON, 14, 13, 0},
    {WEAPON_CANNON, 14, 26, 0}, {WEAPON_OUTRIDER, 8, 2, -1}, {WEAPON_OUTRIDER, 8, 39, 1},
};

/* The outriders turn through five directions, from ahead by outwards to behind. */
static const struct {
    int32_t ahead, outwards;
} directions[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}};

void weapons_load(Weapons *weapons, Stage *stage)
{
    *weapons = (Weapons){0};
    for (size_t kind = 0; kind < WEAPON_KINDS; kind++) {
        weapons->shapes[kind] =
            shape_load(stage, art_draw(stage, &shooter_missiles[kind]), HARMLESS_DEPTH);
        weapons->scratch[kind] = methods_new_scratch(stage);
        stage_require(stage, blitref_scratch_load(&stage->chip, &weapons->scratch[kind],
                                                  &weapons->shapes[kind].mask));
    }
}

static void launch(Weapons *weapons, Missile missile)
{
    for (size_t slot = 0; slot < WEAPON_MISSILES; slot++) {
        if (!weapons->missiles[slot].body.shape) {
            weapons->missiles[slot] = missile;
            return;
        }
    }
}

void weapons_fire(Weapons *weapons, uint32_t step, int32_t x, int32_t y)
{
    /* Mostly ahead, where the aliens are. */
    static const size_t sweep[] = {0, 0, 0, 1, 0, 0, 1, 2, 3, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(muzzles); i++) {
        const WeaponKind kind = muzzles[i].kind;
        const int32_t speed = specifications[kind].speed;
        const uint32_t reload = specifications[kind].reload;
        const size_t turn = muzzles[i].side ? sweep[step / reload % G_N_ELEMENTS(sweep)] : 0;
        if (step % reload == 0) {
            launch(weapons,
                   (Missile){
                       .body = {&weapons->shapes[kind], x + muzzles[i].x, y + muzzles[i].y},
                       .kind = kind,
                       .dx = speed * directions[turn].ahead,
                       .dy = speed * directions[turn].outwards * muzzles[i].side,
                       .range_left = specifications[kind].range,
                   });
        }
    }
}

void weapons_move(Weapons *weapons)
{
    const BlitrefBox screen = {0, 0, CAVERN_WIDTH, CAVERN_HEIGHT};
    for (size_t slot = 0; slot < WEAPON_MISSILES; slot++) {
        Missile *missile = &weapons->missiles[slot];
        if (missile->body.shape) {
            missile->body.x += missile->dx;
            missile->body.y += missile->dy;
            missile->range_left -= specifications[missile->kind].speed;
            if (missile->range_left < 0 || !blitref_boxes_meet(body_frame(missile->body), screen)) {
                missile->body.shape = NULL;
            }
        }
    }
}

BlitrefBox missile_tip(const Missile *missile)
{
    const Canvas *art = &missile->body.shape->art;
    return (BlitrefBox){missile->dx < 0 ? 0 : art->width - 1, art->height / 2, 1, 1};
}
