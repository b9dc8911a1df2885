/* How the shooter's aliens and missiles move. */
#include "demo/shooter.h"

enum {
    FILES = 2,    /* a wave is two files that weave through each other */
    SPACING = 34, /* pixels between the aliens of a file */
    HALF_TURN = 128,
    MARGIN = LAYER_BOB_SIZE / 2,
    ATTACKER_KINDS = ALIEN_BONUS,

    /* The guardian flies a figure of eight, from beyond the right edge almost to the left one. */
    LOOP_RADIUS = 165,
    LOOP_MIDDLE = CAVERN_WIDTH + MARGIN - LOOP_RADIUS,
    COIL_LAG = 5, /* in the steps of art_wave */
};

/* It begins so that even a short game meets all three kinds. */
static const WaveKind waves[] = {WAVE_ATTACK, WAVE_BONUS, WAVE_GUARDIAN, WAVE_ATTACK, WAVE_ATTACK};

static const int32_t hit_points[ALIEN_KINDS] = {
    [ALIEN_MITE] = 3,  [ALIEN_EYE] = 6,   [ALIEN_MANTA] = 10,
    [ALIEN_BONUS] = 1, [ALIEN_HEAD] = 18, [ALIEN_COIL] = 1};

void swarm_load(Swarm *swarm, Engine *engine)
{
    *swarm = (Swarm){0};
    for (size_t kind = 0; kind < ALIEN_KINDS; kind++) {
        swarm->shapes[kind] =
            shape_load(engine, art_draw(engine, &shooter_aliens[kind]), PLAYFIELD_DEPTH);
        shape_narrow(engine, &swarm->shapes[kind], SOLID_COLOURS, 0);
    }
}

static AlienKind kind_in_wave(WaveKind wave, uint32_t leader, uint32_t slot)
{
    if (wave == WAVE_GUARDIAN) {
        return slot == 0 ? ALIEN_HEAD : ALIEN_COIL;
    }
    return wave == WAVE_BONUS ? ALIEN_BONUS : (leader + slot / FILES / 2) % ATTACKER_KINDS;
}

static void start_wave(Swarm *swarm, Random *random)
{
    static const struct {
        int32_t speed, min_swing, max_swing;
    } flights[WAVE_KINDS] = {
        [WAVE_ATTACK] = {5, 30, 55}, [WAVE_BONUS] = {7, 12, 12}, [WAVE_GUARDIAN] = {3, 35, 45}};
    const WaveKind wave = waves[swarm->started++ % G_N_ELEMENTS(waves)];
    const uint32_t leader = random_below(random, ATTACKER_KINDS);
    swarm->wave = wave;
    swarm->step = 0;
    swarm->middle = CAVERN_HEIGHT / 2 + random_between(random, -10, 10);
    swarm->swing = random_between(random, flights[wave].min_swing, flights[wave].max_swing);
    swarm->speed = flights[wave].speed;
    swarm->phase = random_between(random, 0, HALF_TURN);
    for (uint32_t i = 0; i < WAVE_ALIENS; i++) {
        swarm->kinds[i] = kind_in_wave(wave, leader, i);
        swarm->hit_points[i] = wave == WAVE_BONUS && i > 0 ? 0 : hit_points[swarm->kinds[i]];
    }
}

static Body place_alien(const Swarm *swarm, int32_t slot)
{
    const int32_t travelled = swarm->step * swarm->speed;
    int32_t x = CAVERN_WIDTH + MARGIN + slot / FILES * SPACING - travelled;
    int32_t phase = x + slot % FILES * HALF_TURN;
    if (swarm->wave == WAVE_GUARDIAN) {
        const int32_t turned = MAX(0, travelled - slot * COIL_LAG);
        x = LOOP_MIDDLE + art_wave(turned + HALF_TURN / 2) * LOOP_RADIUS / HALF_TURN;
        phase = 2 * turned;
    }
    return body_centred(&swarm->shapes[swarm->kinds[slot]], x,
                        swarm->middle + art_wave(swarm->phase + phase) * swarm->swing / HALF_TURN);
}

void swarm_step(Swarm *swarm, Random *random)
{
    bool any_left = false;
    swarm->step++;
    for (int32_t i = 0; i < WAVE_ALIENS; i++) {
        const Body alien = place_alien(swarm, i);
        const bool alive = swarm->hit_points[i] > 0 && alien.x + alien.shape->art.width > 0;
        any_left |= alive;
        swarm->aliens[i] = alive && alien.x < CAVERN_WIDTH ? alien : (Body){0};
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

void weapons_load(Weapons *weapons, Engine *engine)
{
    *weapons = (Weapons){0};
    for (size_t kind = 0; kind < WEAPON_KINDS; kind++) {
        weapons->shapes[kind] =
            shape_load(engine, art_draw(engine, &shooter_missiles[kind]), HARMLESS_DEPTH);
        weapons->scratch[kind] = methods_new_scratch(engine);
        engine_require(engine, blitref_scratch_load(&engine->chip, &weapons->scratch[kind],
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
