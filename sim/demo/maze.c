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
    Stage *stage;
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
    Random *random = &maze->stage->random;
    const int32_t column = random_between(random, 0, MAP_COLUMNS - 1);
    const int32_t row = random_between(random, 0, MAP_ROWS - 1);
    Enemy *enemy = &maze->enemies[index];
    *enemy = (Enemy){.walker = walker_new(column, row), .hit_points = ENEMY_HIT_POINTS};
    maze->enemy_bodies[index] =
        body_at(maze->enemy_shapes[index % MAZE_ENEMY_KINDS], enemy->walker.at);
}

static void move_enemy(Maze *maze, size_t index)
{
    Stage *stage = maze->stage;
    Enemy *enemy = &maze->enemies[index];
    if (enemy->hit_points <= 0) {
        maze->enemy_bodies[index].shape = NULL;
        if (stage->frame >= enemy->respawn_frame) {
            respawn(maze, index);
        }
        return;
    }
    const size_t pose = (stage->frame + index) / POSE_FRAMES % MAZE_POSES;
    const Point next = walker_propose(&enemy->walker, &maze->map, &stage->random, 1);
    const Body body = body_at(&maze->enemy_shapes[index % MAZE_ENEMY_KINDS][pose], next);
    if (on_screen(body) && !layer_test(&maze->screen, maze->enemy_wall, body).found) {
        enemy->walker.at = next;
        maze->enemy_bodies[index] = body;
    } else {
        walker_refuse(&enemy->walker, &stage->random);
    }
}

/* A bob is tested before it moves. A sprite moves, and learns from the frame whether it could. */
static void move_player(Maze *maze)
{
    Stage *stage = maze->stage;
    const Point next = walker_propose(&maze->player, &maze->map, &stage->random, PLAYER_SPEED);
    const Facing *facing = maze->player.heading == EAST   ? &maze->facings[0]
                           : maze->player.heading == WEST ? &maze->facings[1]
                                                          : maze->facing;
    const Body body = body_at(&facing->shape, next);
    Contact wall = {0};
    if (on_screen(body) && !stage->options->sprite_player) {
        wall = layer_test(&maze->screen, maze->player_wall, body);
    }
    if (wall.found) {
        stage_mark(stage, MARK_BY_BLITTER, wall.x, wall.y);
    }
    if (wall.found || !on_screen(body)) {
        walker_refuse(&maze->player, &stage->random);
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
    maze->bullets[maze->stage->frame / RELOAD_FRAMES % BULLETS] = (Bullet){from, velocity, true};
}

static int32_t enemy_hit_by(Maze *maze, const Probe *probe)
{
    const Answers answers = methods_compare(&maze->methods, probe);
    if (answers.contact.found) {
        stage_mark(maze->stage, MARK_BY_BLITTER, answers.contact.x, answers.contact.y);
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
        enemy->respawn_frame = maze->stage->frame + RESPAWN_FRAMES;
        bursts_start(&maze->bursts, enemy->walker.at.x, enemy->walker.at.y);
        maze->stage->score += ENEMY_SCORE;
    }
    bullet->flying = hit == METHODS_NOBODY &&
                     !layer_test(&maze->screen, maze->bullet_wall, body).found &&
                     blitref_boxes_meet(body_frame(body), (BlitrefBox){0, 0, WIDTH, HEIGHT});
}

static void test_against_enemies(Maze *maze)
{
    Stage *stage = maze->stage;
    const Cost before = stage->spent;
    layer_restore(&maze->enemy_plane);
    for (size_t i = 0; i < ENEMIES; i++) {
        const Body enemy = maze->enemy_bodies[i];
        if (enemy.shape) {
            const Shape silhouette = shape_silhouette(enemy.shape);
            layer_draw(&maze->enemy_plane, (Body){&silhouette, enemy.x, enemy.y});
        }
    }
    stage_charge(stage, before, &maze->methods.scores[METHOD_BZERO_THEN_BOXES].cost);
    methods_set_enemies(&maze->methods, maze->enemy_bodies, ENEMIES);

    const Body player = body_at(&maze->facing->shape, maze->player.at);
    const Cost unloaded = stage->spent;
    stage_require(stage,
                  blitref_scratch_load(&stage->chip, &maze->shared_scratch, &player.shape->mask));
    stage_charge(stage, unloaded, &maze->methods.scores[METHOD_EXACT].cost);
    if (enemy_hit_by(maze, &(Probe){player, player.shape->box, &maze->shared_scratch,
                                    maze->either_plane, maze->player_enemy}) != METHODS_NOBODY) {
        stage_drain(stage);
    }
    for (size_t i = 0; i < BULLETS; i++) {
        if (maze->bullets[i].flying) {
            move_bullet(maze, &maze->bullets[i]);
        }
    }
}

static void draw(Maze *maze)
{
    Stage *stage = maze->stage;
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
    if (stage->options->sprite_player) {
        maze->scene.sprites[0] = &maze->facing->sprite;
        sprite_place(stage, &maze->facing->sprite, BEAM_X + player.x, BEAM_Y + player.y);
        for (int32_t half = 0; half < SPRITE_HALVES; half++) {
            stage_write_pointer(stage, BLITREF_SPRPTH(half), maze->facing->sprite.list[half]);
        }
    } else {
        layer_draw(&maze->screen, player);
    }
}

/* The display sees the whole sprite, even if the mask is generous. */
static bool sprite_hit_wall(Maze *maze)
{
    Stage *stage = maze->stage;
    const Body player = body_at(&maze->facing->shape, maze->player.at);
    const Contact wall =
        canvas_contact((Solid){&player.shape->art, CANVAS_ANY_COLOUR, player.x, player.y},
                       layer_solid(&maze->screen));
    BlitrefSpriteHits hits = {0};
    stage_require(stage, blitref_sprite_test(&stage->chip, SOLID_PLANE_BIT, PLAYER_SPRITES, &hits));
    if (wall.found) {
        stage_mark(stage, MARK_BY_DISPLAY, wall.x, wall.y);
    }
    return stage_check(stage, maze->player_wall, hits.even, wall.found);
}

static void play_frame(void *state)
{
    Maze *maze = state;
    Stage *stage = maze->stage;
    const Point safe = maze->player.at;
    const Facing *safe_facing = maze->facing;

    layer_restore(&maze->screen);
    for (size_t i = 0; i < ENEMIES; i++) {
        move_enemy(maze, i);
    }
    move_player(maze);
    if (stage->frame % RELOAD_FRAMES == 0) {
        fire(maze);
    }
    test_against_enemies(maze);
    draw(maze);

    stage->chip.frame(stage->chip.context);
    if (stage->options->sprite_player && sprite_hit_wall(maze)) {
        maze->player.at = safe;
        maze->facing = safe_facing;
        walker_refuse(&maze->player, &stage->random);
    }
}

static void load_shapes(Maze *maze)
{
    Stage *stage = maze->stage;
    Canvas art = art_draw(stage, &maze_helicopter);
    for (size_t i = 0; i < 2; i++) {
        Facing *facing = &maze->facings[i];
        facing->shape = shape_load(stage, art, MAZE_DEPTH);
        if (stage->options->generous) {
            shape_narrow(stage, &facing->shape, ALL_PLANES, GENEROUS_MARGIN);
        }
        facing->sprite = sprite_load(stage, &art, (BlitrefBox){0, 0, art.width, art.height});
        art = art_flip(stage, &art);
    }
    for (size_t kind = 0; kind < MAZE_ENEMY_KINDS; kind++) {
        for (size_t pose = 0; pose < MAZE_POSES; pose++) {
            maze->enemy_shapes[kind][pose] =
                shape_load(stage, art_draw(stage, &maze_enemies[kind][pose]), MAZE_DEPTH);
        }
    }
    maze->bullet_shape = shape_load(stage, art_draw(stage, &maze_bullet), MAZE_DEPTH);
    bursts_load(&maze->bursts, stage, MAZE_DEPTH, maze_fire, BURST_PACE);

    maze->shared_scratch = methods_new_scratch(stage);
    maze->bullet_scratch = methods_new_scratch(stage);
    stage_require(
        stage, blitref_scratch_load(&stage->chip, &maze->bullet_scratch, &maze->bullet_shape.mask));
}

static void open_display(Maze *maze)
{
    Stage *stage = maze->stage;
    const BlitrefBitmap *screen = &maze->screen.bitmap;
    const int32_t modulo = (int32_t)screen->row_step - WIDTH / 8;
    stage_write(stage, BLITREF_DIWSTRT, BEAM_Y << 8 | BEAM_X);
    stage_write(stage, BLITREF_DIWSTOP, 0x2cc1);
    stage_write(stage, BLITREF_DDFSTRT, 0x38);
    stage_write(stage, BLITREF_DDFSTOP, 0xd0);
    stage_write(stage, BLITREF_BPLCON0, MAZE_DEPTH << BLITREF_PLANES_POSITION);
    stage_write(stage, BLITREF_BPL1MOD, modulo);
    stage_write(stage, BLITREF_BPL2MOD, modulo);
    for (int32_t plane = 1; plane <= MAZE_DEPTH; plane++) {
        stage_write_pointer(stage, BLITREF_BPLPTH(plane),
                            blitref_bitmap_plane(screen, plane).address);
    }
    stage_require(stage, blitref_sprite_watch(&stage->chip, SOLID_PLANE_BIT, PLAYER_SPRITES));
    stage_write(stage, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_SPREN);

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

Game maze_start(Stage *stage)
{
    const DemoOptions *options = stage->options;
    Maze *maze = stage_allocate(stage, sizeof *maze);
    maze->stage = stage;
    maze->player_wall =
        stage_question(stage, "player against wall", options->sprite_player ? "CLXDAT" : "BZERO");
    maze->enemy_wall = stage_question(stage, "enemy against wall", "BZERO");
    maze->bullet_wall = stage_question(stage, "bullet against wall", "BZERO");
    maze->player_enemy = stage_question(stage, "player against enemy masks", "BZERO");
    maze->bullet_enemy = stage_question(stage, "bullet against enemy masks", "BZERO");
    maze->either_plane = stage_question(stage, "either against enemy plane", "BZERO");

    layer_open(&maze->screen, stage, WIDTH, HEIGHT, MAZE_DEPTH,
               options->interleaved ? BLITREF_INTERLEAVED : BLITREF_PLANAR);
    layer_open(&maze->enemy_plane, stage, WIDTH, HEIGHT, 1, BLITREF_PLANAR);
    methods_open(&maze->methods, stage, &maze->enemy_plane, LARGEST_ENEMY_WIDTH,
                 LARGEST_ENEMY_HEIGHT);
    map_build(&maze->map, &maze->screen);
    hud_open(&maze->hud, &maze->screen, WIDTH, "CRYPT COPTER", maze_hud_style);
    load_shapes(maze);
    open_display(maze);

    maze->player = walker_new(MAP_COLUMNS / 2, MAP_ROWS / 2);
    maze->facing = maze->facings;
    return (Game){maze, play_frame, &maze->scene};
}
