/* The shooter, after Menace: CLXDAT for the ship, and BZERO and then boxes for the missiles.
 *
 * The ship and the front playfield move in every frame, and the bobs in every second one: a step.
 */
#include "demo/shooter.h"

enum {
    /* Planes 5 and 6, and the even sprites of two pairs: CLXCON = $0C30. */
    WATCHED_PLANES = 0x30,
    SHIP_SPRITES = 0x05,
    EVEN_SPRITE_COLOURS = 0x03,

    STEP_FRAMES = 2,
    ONE_SIZE_WIDTH = 32,
    ONE_SIZE_HEIGHT = 24,
    BURST_PACE = 2,

    ALIEN_SCORE = 100,
    BONUS_SCORE = 1000,
    GUARDIAN_SCORE = 5000,
    SHIP_SPEED = 2,
    COURSE_FRAMES = 50,
    CAREFUL_MARGIN = 55,
    RECKLESS_MARGIN = 6,
    RECKLESS_COURSES = 4, /* one in so many */
    FLAME_FRAMES = 4,
};

typedef struct {
    Canvas art;
    SpritePair rear, nose;
} ShipPose;

typedef struct {
    Engine *engine;
    Scene scene;
    Cavern cavern;
    Hud hud;
    Swarm swarm;
    Weapons weapons;
    Bursts bursts;
    Methods methods;
    Question *ship_against[WAVE_KINDS], *ship_landscape, *weapon_plane[WEAPON_KINDS],
        *missile_masks, *missile_landscape;

    ShipPose poses[SHIP_POSES];
    int32_t x, y, aim_x, aim_y; /* of the ship's corner, on the screen */
} Shooter;

static Body scrolled(Body body, int32_t scroll)
{
    body.x += scroll;
    return body;
}

/* The pilot goes for the bonus and for the guardian's head, and otherwise wanders, now and then too
 * near the rock. */
static void steer(Shooter *shooter)
{
    Random *random = &shooter->engine->random;
    if (shooter->engine->frame % COURSE_FRAMES == 0) {
        const int32_t lowest = CAVERN_HEIGHT - SHIP_HEIGHT;
        const int32_t reckless =
            shooter->y < lowest / 2 ? RECKLESS_MARGIN : lowest - RECKLESS_MARGIN;
        const int32_t careful = random_between(random, CAREFUL_MARGIN, lowest - CAREFUL_MARGIN);
        shooter->aim_x = random_between(random, SPRITE_WIDTH, CAVERN_WIDTH / 3);
        shooter->aim_y =
            shooter->engine->frame / COURSE_FRAMES % RECKLESS_COURSES == 0 ? reckless : careful;
    }
    const Body *leader = &shooter->swarm.aliens[0];
    if (shooter->swarm.wave != WAVE_ATTACK && leader->shape) {
        shooter->aim_y = leader->y + (leader->shape->art.height - SHIP_HEIGHT) / 2;
    }
    shooter->x = CLAMP(shooter->aim_x, shooter->x - SHIP_SPEED, shooter->x + SHIP_SPEED);
    shooter->y = CLAMP(shooter->aim_y, shooter->y - SHIP_SPEED, shooter->y + SHIP_SPEED);
}

static void draw_aliens(Shooter *shooter)
{
    Body drawn[WAVE_ALIENS];
    for (size_t i = WAVE_ALIENS; i-- > 0;) { /* the leader goes on top */
        drawn[i] = scrolled(shooter->swarm.aliens[i], shooter->cavern.back_scroll);
        if (drawn[i].shape) {
            layer_draw(&shooter->cavern.back, drawn[i]);
        }
    }
    methods_set_enemies(&shooter->methods, drawn, WAVE_ALIENS);
}

static void explode(Shooter *shooter, int32_t alien)
{
    const Body body = shooter->swarm.aliens[alien];
    shooter->swarm.hit_points[alien] = 0;
    if (body.shape) {
        const BlitrefBox box = body_frame(body);
        bursts_start(&shooter->bursts, box.x + box.width / 2, box.y + box.height / 2);
    }
}

/* The bonus and the guardian's coils take no harm, but the coils die with the head. */
static void wound(Shooter *shooter, int32_t alien)
{
    Swarm *swarm = &shooter->swarm;
    const AlienKind kind = swarm->kinds[alien];
    if (kind == ALIEN_BONUS || kind == ALIEN_COIL || --swarm->hit_points[alien] != 0) {
        return;
    }
    for (int32_t coil = WAVE_ALIENS - 1; kind == ALIEN_HEAD && coil > 0; coil--) {
        explode(shooter, coil);
    }
    explode(shooter, alien);
    shooter->engine->score += kind == ALIEN_HEAD ? GUARDIAN_SCORE : ALIEN_SCORE;
}

/* Returns whether the missile flies on. */
static bool test_missile(Shooter *shooter, const Missile *missile)
{
    const Cavern *cavern = &shooter->cavern;
    const Probe probe = {scrolled(missile->body, cavern->back_scroll), missile_tip(missile),
                         &shooter->weapons.scratch[missile->kind],
                         shooter->weapon_plane[missile->kind], shooter->missile_masks};
    const Answers answers = methods_compare(&shooter->methods, &probe);
    const int32_t alien = answers.enemy[METHOD_BZERO_THEN_BOXES];
    if (alien != METHODS_NOBODY) {
        engine_mark(shooter->engine, MARKER_BY_BLITTER, answers.contact.x - cavern->back_scroll,
                    answers.contact.y);
        wound(shooter, alien);
        return missile->kind == WEAPON_LASER;
    }
    return !layer_test(&cavern->front, shooter->missile_landscape,
                       scrolled(missile->body, cavern->front_scroll))
                .found;
}

static void step_bobs(Shooter *shooter)
{
    Engine *engine = shooter->engine;
    Cavern *cavern = &shooter->cavern;
    swarm_step(&shooter->swarm, &engine->random);
    draw_aliens(shooter);

    weapons_fire(&shooter->weapons, engine->frame / STEP_FRAMES, shooter->x, shooter->y);
    weapons_move(&shooter->weapons);
    for (size_t slot = 0; slot < WEAPON_MISSILES; slot++) {
        Missile *missile = &shooter->weapons.missiles[slot];
        shooter->scene.masks[slot] = missile->body;
        if (missile->body.shape) {
            const bool flies_on = test_missile(shooter, missile);
            layer_draw(&cavern->front, scrolled(missile->body, cavern->front_scroll));
            missile->body.shape = flies_on ? missile->body.shape : NULL;
        }
    }
    bursts_step(&shooter->bursts, &cavern->front, cavern->front_scroll);
    hud_update(&shooter->hud);
}

static void check_ship(Shooter *shooter, const ShipPose *pose, Question *question, bool answer,
                       const Layer *layer, int32_t scroll)
{
    const Solid ship = {&pose->art, EVEN_SPRITE_COLOURS, shooter->x + scroll, shooter->y};
    const Contact contact = canvas_contact(ship, layer_solid(layer));
    if (contact.found) {
        engine_mark(shooter->engine, MARKER_BY_DISPLAY, contact.x - scroll, contact.y);
    }
    engine_check(shooter->engine, question, answer, contact.found);
}

static void drain(Shooter *shooter)
{
    if (engine_drain(shooter->engine)) {
        bursts_start(&shooter->bursts, shooter->x + SHIP_WIDTH / 2, shooter->y + SHIP_HEIGHT / 2);
    }
}

static void take_hits(Shooter *shooter, const ShipPose *pose, BlitrefSpriteHits hits)
{
    Engine *engine = shooter->engine;
    const Cavern *cavern = &shooter->cavern;
    /* CLXDAT cannot say which alien it was, but the bonus and the guardian come alone. */
    const bool bonus = shooter->swarm.wave == WAVE_BONUS;
    check_ship(shooter, pose, shooter->ship_against[shooter->swarm.wave], hits.odd, &cavern->back,
               cavern->back_scroll);
    check_ship(shooter, pose, shooter->ship_landscape, hits.even, &cavern->front,
               cavern->front_scroll);

    if (hits.odd && bonus && shooter->swarm.hit_points[0] > 0) {
        shooter->swarm.hit_points[0] = 0;
        engine->score += BONUS_SCORE;
        engine->energy = ENGINE_FULL_ENERGY;
    }
    if (hits.odd && !bonus) {
        drain(shooter);
    }
    if (hits.even && engine->options->expert) {
        drain(shooter);
    }
}

static void show_frame(Shooter *shooter)
{
    Engine *engine = shooter->engine;
    Cavern *cavern = &shooter->cavern;
    const ShipPose *pose = &shooter->poses[engine->frame / FLAME_FRAMES % SHIP_POSES];
    const int32_t x = CAVERN_BEAM_X + shooter->x;
    const int32_t y = CAVERN_BEAM_Y + shooter->y;
    sprite_place(engine, &pose->rear, x, y);
    sprite_place(engine, &pose->nose, x + SPRITE_WIDTH, y + (SHIP_HEIGHT - NOSE_HEIGHT) / 2);
    shooter->scene.sprites[0] = &pose->rear;
    shooter->scene.sprites[1] = &pose->nose;
    shooter->scene.fields[0].scroll = cavern->back_scroll;
    shooter->scene.fields[1].scroll = cavern->front_scroll;
    cavern_show(cavern, shooter->scene.sprites);

    BlitrefSpriteHits hits = {0};
    engine_require(engine, blitref_sprite_test(&engine->chip, WATCHED_PLANES, SHIP_SPRITES, &hits));
    take_hits(shooter, pose, hits);
}

static void play_frame(void *state)
{
    Shooter *shooter = state;
    const uint32_t frame = shooter->engine->frame;
    const bool step = frame % STEP_FRAMES == 0;
    if (step) {
        layer_restore(&shooter->cavern.back);
        layer_restore(&shooter->cavern.front);
    }
    cavern_scroll(&shooter->cavern, frame);
    steer(shooter);
    if (step) {
        step_bobs(shooter);
    }
    show_frame(shooter);
}

static void load_ship(Shooter *shooter)
{
    Engine *engine = shooter->engine;
    for (int32_t i = 0; i < SHIP_POSES; i++) {
        ShipPose *pose = &shooter->poses[i];
        pose->art = shooter_art_ship(engine, i);
        pose->rear = sprite_load(engine, &pose->art, (BlitrefBox){0, 0, SPRITE_WIDTH, SHIP_HEIGHT});
        pose->nose = sprite_load(
            engine, &pose->art,
            (BlitrefBox){SPRITE_WIDTH, (SHIP_HEIGHT - NOSE_HEIGHT) / 2, SPRITE_WIDTH, NOSE_HEIGHT});
    }
    engine_require(engine, blitref_sprite_watch(&engine->chip, WATCHED_PLANES, SHIP_SPRITES));
    shooter->y = (CAVERN_HEIGHT - SHIP_HEIGHT) / 2;
}

static void pose_questions(Shooter *shooter)
{
    static const char *const weapons[WEAPON_KINDS] = {
        "normal against alien plane", "cannon against alien plane", "laser against alien plane",
        "outrider against alien plane"};
    Engine *engine = shooter->engine;
    shooter->ship_against[WAVE_ATTACK] = engine_question(engine, "ship against aliens", "CLXDAT");
    shooter->ship_against[WAVE_BONUS] =
        engine_question(engine, "ship against bonus icon", "CLXDAT");
    shooter->ship_against[WAVE_GUARDIAN] =
        engine_question(engine, "ship against guardian", "CLXDAT");
    shooter->ship_landscape = engine_question(engine, "ship against landscape", "CLXDAT");
    for (size_t kind = 0; kind < WEAPON_KINDS; kind++) {
        shooter->weapon_plane[kind] = engine_question(engine, weapons[kind], "BZERO");
    }
    shooter->missile_masks = engine_question(engine, "missile against alien masks", "BZERO");
    shooter->missile_landscape = engine_question(engine, "missile against landscape", "BZERO");
}

Game shooter_start(Engine *engine)
{
    Shooter *shooter = engine_allocate(engine, sizeof *shooter);
    Cavern *cavern = &shooter->cavern;
    shooter->engine = engine;
    pose_questions(shooter);
    cavern_open(cavern, engine);
    hud_open(&shooter->hud, &cavern->panel, CAVERN_WIDTH, "DEEP SWARM", shooter_hud_style);
    methods_open(&shooter->methods, engine, &cavern->back, ONE_SIZE_WIDTH, ONE_SIZE_HEIGHT);
    swarm_load(&shooter->swarm, engine);
    weapons_load(&shooter->weapons, engine);
    bursts_load(&shooter->bursts, engine, HARMLESS_DEPTH, shooter_fire, BURST_PACE);
    load_ship(shooter);

    shooter->scene = (Scene){
        .width = CAVERN_WIDTH,
        .height = PANEL_TOP + HUD_HEIGHT,
        .beam_x = CAVERN_BEAM_X,
        .beam_y = CAVERN_BEAM_Y,
        .palette = shooter_palette,
        .sky = shooter_sky,
        .fields = {{.layer = &cavern->back, .roles = FIELD_SHOWN | FIELD_ENEMIES},
                   {.layer = &cavern->front,
                    .roles = FIELD_SHOWN | FIELD_WALLS,
                    .first_colour = FRONT_FIRST_COLOUR},
                   {.layer = &cavern->panel,
                    .roles = FIELD_SHOWN,
                    .top = PANEL_TOP,
                    .first_colour = PANEL_FIRST_COLOUR}},
        .sprite_solid_bits = EVEN_SPRITE_COLOURS,
        .methods = &shooter->methods,
    };
    return (Game){shooter, play_frame, &shooter->scene};
}
