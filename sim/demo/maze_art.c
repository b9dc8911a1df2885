/* The maze's graphics. */
#include "demo/maze.h"

enum {
    BLACK = 1,
    SLATE,
    WHITE,
    YELLOW,
    RED,
    GREEN,
    BLUE,
    MORTAR,
    BRICK_DARK,
    BRICK,
    BRICK_LIGHT,
    STEEL_DARK,
    STEEL,
    STEEL_LIGHT,
    MOSS,
};

enum {
    BRICK_WIDTH = 8,
    BRICK_HEIGHT = 4,
    FLAGSTONE = MAZE_PITCH / 4,
};

#define MAZE_COLOURS                                                                               \
    0x123, 0x001, 0x235, 0xfff, 0xfd3, 0xe34, 0x5d5, 0x5bf, 0x312, 0x733, 0xa54, 0xd86, 0x446,     \
        0x88a, 0xccd, 0x573

const uint16_t maze_palette[SCENE_COLOURS] = {MAZE_COLOURS, MAZE_COLOURS};
const uint8_t maze_fire[3] = {RED, YELLOW, WHITE};
const HudStyle maze_hud_style = {BLACK, MORTAR, STEEL_DARK, STEEL, STEEL_LIGHT,
                                 WHITE, GREEN,  YELLOW,     RED};

/* clang-format off */
const Drawing maze_helicopter = {ART_WHOLE, {
    "..deeeeee3eeeeed",
    ".........d......",
    ".........d......",
    ".......b4444....",
    "......b4334777..",
    "3....b443447337.",
    ".3...b4444473777",
    "d5bbb44444477777",
    ".544444444447777",
    "e.aaa55555555555",
    ".....ab44444444b",
    "......abbbbbbbb.",
    ".......aaaaaaa..",
    ".......d....d...",
    ".......d....d..e",
    "....deeeeeeeeee.",
}};

const Drawing maze_bullet = {ART_LEFT_HALF, {
    ".55",
    "544",
    "543",
    "543",
    "544",
    ".55",
}};

const Drawing maze_enemies[MAZE_ENEMY_KINDS][MAZE_POSES] = {
    {{ART_LEFT_HALF, { /* a ghost */
        ".....111",
        "...11777",
        "..177337",
        ".1773777",
        ".1777777",
        "17733377",
        "17731177",
        "17731177",
        "17773377",
        "17777777",
        "17777711",
        "17777715",
        "17777777",
        "17727772",
        "17212721",
        ".11.111.",
    }}, {ART_LEFT_HALF, {
        ".....111",
        "...11777",
        "..177337",
        ".1773777",
        ".1777777",
        "17733377",
        "17733177",
        "17731177",
        "17773377",
        "17777777",
        "17777777",
        "17777711",
        "17777777",
        "12777277",
        ".1272127",
        "..111.11",
    }}},
    {{ART_LEFT_HALF, { /* a bat */
        "11..........",
        "1511....1...",
        "155511.151..",
        "155555115511",
        ".15555515555",
        ".15525555445",
        ".15215555415",
        "..11.1555555",
        ".....1521531",
        "......1.1555",
        ".........151",
        "..........1.",
    }}, {ART_LEFT_HALF, {
        "............",
        "........1...",
        ".......151..",
        "....11115511",
        "..1155515555",
        ".15555555445",
        "155555555415",
        "155255555555",
        "152115521531",
        "151..1511555",
        "11....1..151",
        "..........1.",
    }}},
    {{ART_LEFT_HALF, { /* a spider */
        "..66.......",
        ".6..6...111",
        "6....6.1666",
        "6....616336",
        "..666166366",
        ".6...666666",
        "6....166446",
        "6..66666456",
        "..6..166666",
        ".6...612666",
        ".6..6.15356",
        ".6.6..16666",
        "...6...1313",
        "...6....3..",
    }}, {ART_LEFT_HALF, {
        "...........",
        "..666...111",
        ".6...6.1666",
        "6....616336",
        "6..66166366",
        "..6..666666",
        ".6...166446",
        ".6.66666456",
        "..6..166666",
        ".6...612666",
        "6...6.15356",
        "6...6.16666",
        "....6..1313",
        ".....6...3.",
    }}},
    {{ART_LEFT_HALF, { /* a skull */
        "...111",
        ".11333",
        "173333",
        "133333",
        "131113",
        "131513",
        "173133",
        ".17331",
        "..1333",
        "..1313",
        "...111",
        "......",
    }}, {ART_LEFT_HALF, {
        "...111",
        ".11333",
        "173333",
        "133333",
        "131113",
        "131413",
        "173133",
        ".17331",
        "..1313",
        "..1111",
        "..1733",
        "...111",
    }}},
};

const Drawing maze_post = {ART_WHOLE, {
    "ceeeeeeeeeec",
    "eeeeeeeeeedc",
    "eeddddddddcc",
    "eededdddcdcc",
    "eedddcceddcc",
    "eeddcbbaedcc",
    "eeddcba9edcc",
    "eedddeeeddcc",
    "eedcddddcdcc",
    "eeddddddddcc",
    "edcccccccccc",
    "c8888888888c",
}};
/* clang-format on */

Canvas maze_art_floor(Engine *engine)
{
    Canvas art = engine_canvas(engine, MAZE_PITCH, MAZE_PITCH);
    for (int32_t y = 0; y < MAZE_PITCH; y++) {
        for (int32_t x = 0; x < MAZE_PITCH; x++) {
            const int32_t across = x % FLAGSTONE;
            const int32_t down = y % FLAGSTONE;
            const bool lit_edge = (across == 1 && down > 0) || (down == 1 && across > 0);
            if (lit_edge ? across + down < FLAGSTONE - 2 : art_hash(0, x, y) % 40 == 0) {
                canvas_set(&art, x, y, SLATE);
            }
        }
    }
    return art;
}

static uint8_t brick_colour(uint64_t seed, int32_t x, int32_t y)
{
    const int32_t course = y / BRICK_HEIGHT;
    const int32_t along = x + course % 2 * BRICK_WIDTH / 2;
    const bool dark = art_hash(seed, along / BRICK_WIDTH, course) % 4 == 0;
    if (y % BRICK_HEIGHT == BRICK_HEIGHT - 1 || along % BRICK_WIDTH == BRICK_WIDTH - 1) {
        return art_hash(seed, x / 3, y) % 9 == 0 ? MOSS : MORTAR;
    }
    if (y % BRICK_HEIGHT == 0) {
        return dark ? BRICK : BRICK_LIGHT;
    }
    return dark || art_hash(seed, x, y) % 8 == 0 ? BRICK_DARK : BRICK;
}

Canvas maze_art_wall(Engine *engine, int32_t width, int32_t height)
{
    const uint64_t seed = random_next(&engine->random);
    Canvas art = engine_canvas(engine, width, height);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            canvas_set(&art, x, y, brick_colour(seed, x, y));
        }
    }
    return art;
}

Canvas maze_art_shadow(Engine *engine, int32_t width, int32_t height)
{
    Canvas art = engine_canvas(engine, width, height);
    canvas_fill(&art, (BlitrefBox){0, 0, width, height}, BLACK);
    return art;
}
