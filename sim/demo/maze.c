/* The maze: a screen whose plane 4 is solid, and a helicopter that shoots at what haunts it. */
#include "demo/maze.h"

#include <stdlib.h>

#include <blitref/regs.h>

enum {
    WIDTH = 320,
    HEIGHT = 256,
    BEAM_X = 0x81,
    BEAM_Y = 0x2c,
    SOLID_PLANE_BIT = 1 << (MAZE_DEPTH - 1),
    ALL_PLANES = (1 << MAZE_DEPTH) - 1,
    PLAYER_SPRITES = 0x03,

    ENEMIES = 8,
    ENEMY_HIT_POINTS = 3,
    ENEMY_SCORE = 150,
    RESPAWN_FRAMES = 40,
    POSE_FRAMES = 8,
    LARGEST_ENEMY_WIDTH = 24,
    LARGEST_ENEMY_HEIGHT = 16,

    BULLETS = 4,
    BULLET_SPEED = 4,
    RELOAD_FRAMES = 11,
    AIM_RANGE = 90,
    PLAYER_SPEED = 2,
    GENEROUS_MARGIN = 1,
    BURST_PACE = 3,
};

typedef struct {
    Walker walker;
    int32_t hit_points;
    uint32_t respawn_frame;
} Enemy;

typedef struct {
    Point at, velocity;
    bool flying;
} Bullet;

/* The player faces right or left. */
typedef struct {
    Shape shape;
    SpritePair sprite;
} Facing;

typedef struct {
    Engine *engine;
    Scene scene;
    Layer screen;
    Layer enemy_plane; /* never shown: it is there for the method that asks BZERO first */
    Map map;
    Hud hud;
    Bursts bursts;
    Methods methods;
    Question *player_wall, *enemy_wall, *bullet_wall, *player_enemy, *bullet_enemy, *either_plane;

    Facing facings[2];
    Shape enemy_shapes[MAZE_ENEMY_KINDS][MAZE_POSES], bullet_shape;
    BlitrefScratch shared_scratch, bullet_scratch;

    Walker player;
    const Facing *facing;
    Enemy enemies[ENEMIES];
    Body enemy_bodies[ENEMIES];
    Bullet bullets[BULLETS];
} Maze;

static bool on_screen(Body body)
{
    const BlitrefBox box = body_frame(body);
    return box.x >= 0 && box.y >= 0 && box.x + box.width <= WIDTH && box.y + box.height <= HEIGHT;
}

static Body body_at(const Shape *shape, Point middle)
{
    return body_centred(shape, middle.x, middle.y);
}

static void respawn(Maze *maze, size_t index)
{
    Random *random = &maze->engine->random;
    const int32_t column = random_between(random, 0, MAP_COLUMNS - 1);
    const int32_t row = random_between(random, 0, MAP_ROWS - 1);
    Enemy *enemy = &maze->enemies[index];
    *enemy = (Enemy){.walker = walker_new(column, row), .hit_points = ENEMY_HIT_POINTS};
    maze->enemy_bodies[index] =
        body_at(maze->enemy_shapes[index % MAZE_ENEMY_KINDS], enemy->walker.at);
}

static void move_enemy(Maze *maze, size_t index)
{
    Engine *engine = maze->engine;
    Enemy *enemy = &maze->enemies[index];
    if (enemy->hit_points <= 0) {
        maze->enemy_bodies[index].shape = NULL;
        if (engine->frame >= enemy->respawn_frame) {
            respawn(maze, index);
        }
        return;
    }
    const size_t pose = (engine->frame + index) / POSE_FRAMES % MAZE_POSES;
    const Point next = walker_propose(&enemy->walker, &maze->map, &engine->random, 1);
    const Body body = body_at(&maze->enemy_shapes[index % MAZE_ENEMY_KINDS][pose], next);
    if (on_screen(body) && !layer_test(&maze->screen, maze->enemy_wall, body).found) {
        enemy->walker.at = next;
        maze->enemy_bodies[index] = body;
    } else {
        walker_refuse(&enemy->walker, &engine->random);
    }
}

/* A bob is tested before it moves. A sprite moves, and learns from the frame whether it could. */
static void move_player(Maze *maze)
{
    Engine *engine = maze->engine;
    const Point next = walker_propose(&maze->player, &maze->map, &engine->random, PLAYER_SPEED);
    const Facing *facing = maze->player.heading == EAST   ? &maze->facings[0]
                           : maze->player.heading == WEST ? &maze->facings[1]
                                                          : maze->facing;
    const Body body = body_at(&facing->shape, next);
    Contact wall = {0};
    if (on_screen(body) && !engine->options->sprite_player) {
        wall = layer_test(&maze->screen, maze->player_wall, body);
    }
    if (wall.found) {
        engine_mark(engine, MARKER_BY_BLITTER, wall.x, wall.y);
    }
    if (wall.found || !on_screen(body)) {
        walker_refuse(&maze->player, &engine->random);
    } else {
        maze->player.at = next;
        maze->facing = facing;
    }
}

static void fire(Maze *maze)
{
    const Point from = maze->player.at;
    Point aim = map_steps[maze->player.heading];
    int32_t nearest = AIM_RANGE;
    for (size_t i = 0; i < ENEMIES; i++) {
        const Point to = maze->enemies[i].walker.at;
        const int32_t distance = abs(to.x - from.x) + abs(to.y - from.y);
        if (maze->enemy_bodies[i].shape && distance > 0 && distance < nearest) {
            nearest = distance;
            aim = (Point){to.x - from.x, to.y - from.y};
        }
    }
    const int32_t longer = MAX(abs(aim.x), abs(aim.y));
    const Point velocity = {aim.x * BULLET_SPEED / longer, aim.y * BULLET_SPEED / longer};
    maze->bullets[maze->engine->frame / RELOAD_FRAMES % BULLETS] = (Bullet){from, velocity, true};
}

static int32_t enemy_hit_by(Maze *maze, const Probe *probe)
{
    const Answers answers = methods_compare(&maze->methods, probe);
    if (answers.contact.found) {
        engine_mark(maze->engine, MARKER_BY_BLITTER, answers.contact.x, answers.contact.y);
    }
    return answers.enemy[METHOD_EXACT];
}

static void move_bullet(Maze *maze, Bullet *bullet)
{
    bullet->at.x += bullet->velocity.x;
    bullet->at.y += bullet->velocity.y;
    const Body body = body_at(&maze->bullet_shape, bullet->at);
    const BlitrefBox middle = {bullet->at.x - body.x, bullet->at.y - body.y, 1, 1};
    const int32_t hit = enemy_hit_by(maze, &(Probe){body, middle, &maze->bullet_scratch,
                                                    maze->either_plane, maze->bullet_enemy});
    if (hit != METHODS_NOBODY && --maze->enemies[hit].hit_points == 0) {
        Enemy *enemy = &maze->enemies[hit];
        enemy->respawn_frame = maze->engine->frame + RESPAWN_FRAMES;
        bursts_start(&maze->bursts, enemy->walker.at.x, enemy->walker.at.y);
        maze->engine->score += ENEMY_SCORE;
    }
    bullet->flying = hit == METHODS_NOBODY &&
                     !layer_test(&maze->screen, maze->bullet_wall, body).found &&
                     blitref_boxes_meet(body_frame(body), (BlitrefBox){0, 0, WIDTH, HEIGHT});
}

static void test_against_enemies(Maze *maze)
{
    Engine *engine = maze->engine;
    const Cost before = engine->spent;
    layer_restore(&maze->enemy_plane);
    for (size_t i = 0; i < ENEMIES; i++) {
        const Body enemy = maze->enemy_bodies[i];
        if (enemy.shape) {
            const Shape silhouette = shape_silhouette(enemy.shape);
            layer_draw(&maze->enemy_plane, (Body){&silhouette, enemy.x, enemy.y});
        }
    }
    engine_charge(engine, before, &maze->methods.scores[METHOD_BZERO_THEN_BOXES].cost);
    methods_set_enemies(&maze->methods, maze->enemy_bodies, ENEMIES);

    const Body player = body_at(&maze->facing->shape, maze->player.at);
    const Cost unloaded = engine->spent;
    engine_require(engine,
                   blitref_scratch_load(&engine->chip, &maze->shared_scratch, &player.shape->mask));
    engine_charge(engine, unloaded, &maze->methods.scores[METHOD_EXACT].cost);
    if (enemy_hit_by(maze, &(Probe){player, player.shape->box, &maze->shared_scratch,
                                    maze->either_plane, maze->player_enemy}) != METHODS_NOBODY) {
        engine_drain(engine);
    }
    for (size_t i = 0; i < BULLETS; i++) {
        if (maze->bullets[i].flying) {
            move_bullet(maze, &maze->bullets[i]);
        }
    }
}

static void draw(Maze *maze)
{
    Engine *engine = maze->engine;
    hud_update(&maze->hud);
    for (size_t i = 0; i < ENEMIES; i++) {
        if (maze->enemy_bodies[i].shape) {
            layer_draw(&maze->screen, maze->enemy_bodies[i]);
        }
    }
    for (size_t i = 0; i < BULLETS; i++) {
        const Bullet *bullet = &maze->bullets[i];
        maze->scene.masks[i] = (Body){0};
        if (bullet->flying) {
            maze->scene.masks[i] = body_at(&maze->bullet_shape, bullet->at);
            layer_draw(&maze->screen, maze->scene.masks[i]);
        }
    }
    bursts_step(&maze->bursts, &maze->screen, 0);

    const Body player = body_at(&maze->facing->shape, maze->player.at);
    maze->scene.masks[BULLETS] = player;
    if (engine->options->sprite_player) {
        maze->scene.sprites[0] = &maze->facing->sprite;
        sprite_place(engine, &maze->facing->sprite, BEAM_X + player.x, BEAM_Y + player.y);
        for (int32_t half = 0; half < SPRITE_HALVES; half++) {
            engine_write_pointer(engine, BLITREF_SPRPTH(half), maze->facing->sprite.list[half]);
        }
    } else {
        layer_draw(&maze->screen, player);
    }
}

/* The display sees the whole sprite, even if the mask is generous. */
static bool sprite_hit_wall(Maze *maze)
{
    Engine *engine = maze->engine;
    const Body player = body_at(&maze->facing->shape, maze->player.at);
    const Contact wall =
        canvas_contact((Solid){&player.shape->art, CANVAS_ANY_COLOUR, player.x, player.y},
                       layer_solid(&maze->screen));
    BlitrefSpriteHits hits = {0};
    engine_require(engine,
                   blitref_sprite_test(&engine->chip, SOLID_PLANE_BIT, PLAYER_SPRITES, &hits));
    if (wall.found) {
        engine_mark(engine, MARKER_BY_DISPLAY, wall.x, wall.y);
    }
    return engine_check(engine, maze->player_wall, hits.even, wall.found);
}

static void play_frame(void *state)
{
    Maze *maze = state;
    Engine *engine = maze->engine;
    const Point safe = maze->player.at;
    const Facing *safe_facing = maze->facing;

    layer_restore(&maze->screen);
    for (size_t i = 0; i < ENEMIES; i++) {
        move_enemy(maze, i);
    }
    move_player(maze);
    if (engine->frame % RELOAD_FRAMES == 0) {
        fire(maze);
    }
    test_against_enemies(maze);
    draw(maze);

    engine->chip.frame(engine->chip.context);
    if (engine->options->sprite_player && sprite_hit_wall(maze)) {
        maze->player.at = safe;
        maze->facing = safe_facing;
        walker_refuse(&maze->player, &engine->random);
    }
}

static void load_shapes(Maze *maze)
{
    Engine *engine = maze->engine;
    Canvas art = art_draw(engine, &maze_helicopter);
    for (size_t i = 0; i < 2; i++) {
        Facing *facing = &maze->facings[i];
        facing->shape = shape_load(engine, art, MAZE_DEPTH);
        if (engine->options->generous) {
            shape_narrow(engine, &facing->shape, ALL_PLANES, GENEROUS_MARGIN);
        }
        facing->sprite = sprite_load(engine, &art, (BlitrefBox){0, 0, art.width, art.height});
        art = art_flip(engine, &art);
    }
    for (size_t kind = 0; kind < MAZE_ENEMY_KINDS; kind++) {
        for (size_t pose = 0; pose < MAZE_POSES; pose++) {
            maze->enemy_shapes[kind][pose] =
                shape_load(engine, art_draw(engine, &maze_enemies[kind][pose]), MAZE_DEPTH);
        }
    }
    maze->bullet_shape = shape_load(engine, art_draw(engine, &maze_bullet), MAZE_DEPTH);
    bursts_load(&maze->bursts, engine, MAZE_DEPTH, maze_fire, BURST_PACE);

    maze->shared_scratch = methods_new_scratch(engine);
    maze->bullet_scratch = methods_new_scratch(engine);
    engine_require(engine, blitref_scratch_load(&engine->chip, &maze->bullet_scratch,
                                                &maze->bullet_shape.mask));
}

static void open_display(Maze *maze)
{
    Engine *engine = maze->engine;
    const BlitrefBitmap *screen = &maze->screen.bitmap;
    const int32_t modulo = (int32_t)screen->row_step - WIDTH / 8;
    engine_write(engine, BLITREF_DIWSTRT, BEAM_Y << 8 | BEAM_X);
    engine_write(engine, BLITREF_DIWSTOP, 0x2cc1);
    engine_write(engine, BLITREF_DDFSTRT, 0x38);
    engine_write(engine, BLITREF_DDFSTOP, 0xd0);
    engine_write(engine, BLITREF_BPLCON0, MAZE_DEPTH << BLITREF_PLANES_POSITION);
    engine_write(engine, BLITREF_BPL1MOD, modulo);
    engine_write(engine, BLITREF_BPL2MOD, modulo);
    for (int32_t plane = 1; plane <= MAZE_DEPTH; plane++) {
        engine_write_pointer(engine, BLITREF_BPLPTH(plane),
                             blitref_bitmap_plane(screen, plane).address);
    }
    engine_require(engine, blitref_sprite_watch(&engine->chip, SOLID_PLANE_BIT, PLAYER_SPRITES));
    engine_write(engine, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_SPREN);

    maze->scene = (Scene){
        .width = WIDTH,
        .height = HEIGHT,
        .beam_x = BEAM_X,
        .beam_y = BEAM_Y,
        .palette = maze_palette,
        .fields = {{.layer = &maze->screen, .roles = FIELD_SHOWN | FIELD_WALLS},
                   {.layer = &maze->enemy_plane, .roles = FIELD_ENEMIES}},
        .sprite_solid_bits = CANVAS_ANY_COLOUR,
        .methods = &maze->methods,
    };
}

Game maze_start(Engine *engine)
{
    const DemoOptions *options = engine->options;
    Maze *maze = engine_allocate(engine, sizeof *maze);
    maze->engine = engine;
    maze->player_wall =
        engine_question(engine, "player against wall", options->sprite_player ? "CLXDAT" : "BZERO");
    maze->enemy_wall = engine_question(engine, "enemy against wall", "BZERO");
    maze->bullet_wall = engine_question(engine, "bullet against wall", "BZERO");
    maze->player_enemy = engine_question(engine, "player against enemy masks", "BZERO");
    maze->bullet_enemy = engine_question(engine, "bullet against enemy masks", "BZERO");
    maze->either_plane = engine_question(engine, "either against enemy plane", "BZERO");

    layer_open(&maze->screen, engine, WIDTH, HEIGHT, MAZE_DEPTH,
               options->interleaved ? BLITREF_INTERLEAVED : BLITREF_PLANAR);
    layer_open(&maze->enemy_plane, engine, WIDTH, HEIGHT, 1, BLITREF_PLANAR);
    methods_open(&maze->methods, engine, &maze->enemy_plane, LARGEST_ENEMY_WIDTH,
                 LARGEST_ENEMY_HEIGHT);
    map_build(&maze->map, &maze->screen);
    hud_open(&maze->hud, &maze->screen, WIDTH, "CRYPT COPTER", maze_hud_style);
    load_shapes(maze);
    open_display(maze);

    maze->player = walker_new(MAP_COLUMNS / 2, MAP_ROWS / 2);
    maze->facing = maze->facings;
    return (Game){maze, play_frame, &maze->scene};
}
