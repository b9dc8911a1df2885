/* The shooter's graphics: drawn figures, and seeded rock. */
#include "demo/shooter.h"

/* clang-format off */
const uint16_t shooter_palette[SCENE_COLOURS] = {
    0x000, 0x102, 0x213, 0x425, 0xa14, 0xf63, 0x7d3, 0xffc, /* scenery, aliens */
    0x000, 0xf52, 0xfd4, 0xcff, 0x023, 0x256, 0x489, 0x9dc, /* missiles, landscape */
    0x000, 0x001, 0x335, 0x668, 0xe31, 0x99b, 0xdde, 0xfff, /* the ship */
    0xf92, 0x812, 0xe33, 0x159, 0xff8, 0x3af, 0xaef, 0xfc3,
};

const uint16_t shooter_sky[SCENE_SKY_BANDS] = {
    0x001, 0x001, 0x002, 0x002, 0x003, 0x003, 0x013, 0x014, 0x014, 0x114, 0x115, 0x125, 0x225, 0x226,
    0x326, 0x326, 0x426, 0x426, 0x526, 0x536, 0x636, 0x736, 0x836, 0x946, 0xa45, 0xb55, 0xc65, 0xd75,
};

const uint8_t shooter_fire[3] = {1, 2, 3};
const HudStyle shooter_hud_style = {1, 1, 2, 3, 5, 7, 13, 12, 8};

const Drawing shooter_aliens[ALIEN_KINDS] = {
    [ALIEN_MITE] = {ART_TOP_HALF, {
        "......1111..3.",
        "..66.166661.3.",
        ".6..16776661.3",
        "6..1677666613.",
        "...15566464661",
        "..157566464661",
    }},
    [ALIEN_EYE] = {ART_WHOLE, {
        "......111111............",
        "....1155555411....333...",
        "...155775555441.33...3..",
        "..15577555555441......3.",
        ".1547777745554444455....",
        ".14777777745544411..55..",
        "147766677774544441....5.",
        "177611167774544441.33...",
        "1776171677745444445..333",
        "177611167774544441.555..",
        "147766677774444441....5.",
        ".14777777744544411......",
        ".1447777744544444455..5.",
        "..14444445544441....55..",
        "...144555444441.33......",
        "....1144444411....33..3.",
        "......111111........33..",
        "........................",
    }},
    [ALIEN_MANTA] = {ART_TOP_HALF, {
        "..................1111111111....",
        "..............11115577777555551.",
        "...........11155775555444441111.",
        ".........1155775554444411133....",
        "........157755544544411.........",
        "..7....155555445544411..........",
        ".77...1555544554444411..........",
        "77...16666445444544441..333.....",
        "751116777664444544444411...33...",
        "15556677666666444664444411...33.",
        ".1146671166776666677666444411...",
        "...14665566666466666646666555577",
    }},
    [ALIEN_BONUS] = {ART_LEFT_HALF, {
        "......1111",
        "....117777",
        "...1775555",
        "..17554444",
        ".175441111",
        ".175411167",
        "1754111167",
        "1754116667",
        "1754177777",
        "1754116667",
        "1754111167",
        ".175411166",
        ".175441111",
        "..15554444",
        "...1555555",
        "....111111",
    }},
    [ALIEN_HEAD] = {ART_LEFT_HALF, {
        "7...............",
        "77..............",
        "171.......111111",
        "1771....11666666",
        ".1771.1166776666",
        ".157711677666664",
        "..15571676666645",
        "..11551666666645",
        "...1416666666645",
        "...1166666666664",
        "..16611116666666",
        "..16177711166666",
        ".166177775511666",
        ".166157747751166",
        "1466615747775166",
        "1466661577751666",
        "1446666111116666",
        "1446666666666666",
        ".144666666661166",
        ".144466666661666",
        "..14441111111111",
        "..14417711771171",
        "...1417714471441",
        "...1441714444444",
        "....141444444555",
        "....144144445555",
        ".....14171455554",
        ".....14177177144",
        "......1417177171",
        "......1441111111",
        ".......144666666",
        "........11111111",
    }},
    [ALIEN_COIL] = {ART_LEFT_HALF, {
        "..........17",
        ".........177",
        "........1175",
        "......116675",
        ".....1667766",
        "....16777666",
        "...166776666",
        "...167666666",
        "..1666666444",
        ".11666664455",
        "175666664557",
        "775666664557",
        ".11666664455",
        "..1466666444",
        "...146666666",
        "...144666666",
        "....14446666",
        ".....1444444",
        "......114445",
        "........1175",
        ".........177",
        "..........17",
    }},
};

const Drawing shooter_missiles[WEAPON_KINDS] = {
    [WEAPON_NORMAL] = {ART_TOP_HALF, {"1.112222333"}},
    [WEAPON_CANNON] = {ART_WHOLE, {
        ".......11221..",
        "..1.111223332.",
        "11112222333333",
        "..1.111223332.",
        ".......11221..",
    }},
    [WEAPON_LASER] = {ART_TOP_HALF, {"3333333333333333"}},
    [WEAPON_OUTRIDER] = {ART_WHOLE, {
        ".22.",
        "2332",
        ".22.",
    }},
};

static const Drawing hull = {ART_WHOLE, {
    "....aaa9........................",
    "....97aaa9......................",
    ".....9a7aaa2....................",
    ".....2566665211111..............",
    "......25677666666652ff..........",
    "......233555533221111...........",
    ".....1122335521..bbbb...........",
    "....25667766652bdee7edb.........",
    "....3677666666bdee7eeddbb.......",
    "....2566555556bddeddddddb652....",
    "....1233aaaa555bbbbbbbbb667665..",
    "....125a7aaaaaa66677777666666677",
    "....2569999999aaaaaaaaaaaa555532",
    "....3665555555399999999955332...",
    "....2553323235555533333332......",
    ".....1122222333322222221........",
    "......233555533221111...........",
    "......25666655555532ff..........",
    ".....2355553211111..............",
    ".....9aaaa92....................",
    "....9aaa99......................",
    "....9999........................",
}};

static const Drawing outrider = {ART_WHOLE, {
    "..25652...",
    ".2677652..",
    "2567ed6552",
    "355ddb53ff",
    "2355553221",
    ".239a932..",
    "..12221...",
}};

static const Drawing flames[SHIP_POSES] = {
    {ART_TOP_HALF, {"..48", "48cc", ".48c", "...4"}},
    {ART_TOP_HALF, {"...4", ".48c", "488c", "..48"}},
};
/* clang-format on */

static void add(Engine *engine, Canvas *ship, const Drawing *part, int32_t x, int32_t y)
{
    const Canvas art = art_draw(engine, part);
    canvas_paint(ship, &art, SPRITE_HALVES * SPRITE_HALF_DEPTH, x, y);
}

Canvas shooter_art_ship(Engine *engine, int32_t pose)
{
    Canvas ship = engine_canvas(engine, SHIP_WIDTH, SHIP_HEIGHT);
    add(engine, &ship, &outrider, 4, 0);
    add(engine, &ship, &hull, 0, (SHIP_HEIGHT - NOSE_HEIGHT) / 2);
    add(engine, &ship, &flames[pose], 0, SHIP_HEIGHT / 2 - 4);
    add(engine, &ship, &outrider, 4, SHIP_HEIGHT - 7);
    return ship;
}

/* Rock is made of boulders: each is the pixels nearest to a point scattered in a square of a grid.
 */
typedef struct {
    uint64_t seed;
    int32_t width, height;
    int32_t grid_x, grid_y;
    int32_t hill_width;         /* divides the width */
    int32_t thinnest, thickest; /* of the roof, and of the floor */
    uint8_t darkest, shade_count;
} Rock;

typedef struct {
    int32_t x, y;
    int32_t nearest, second; /* squared distances, in squares of the grid x 256 */
} Boulder;

static int32_t wrap(int32_t value, int32_t period)
{
    return (value % period + period) % period;
}

static Boulder boulder_at(const Rock *rock, int32_t x, int32_t y)
{
    Boulder boulder = {.nearest = INT32_MAX, .second = INT32_MAX};
    for (int32_t row = y / rock->grid_y - 1; row <= y / rock->grid_y + 1; row++) {
        for (int32_t column = x / rock->grid_x - 1; column <= x / rock->grid_x + 1; column++) {
            const int32_t scatter =
                (uint16_t)art_hash(rock->seed, wrap(column, rock->width / rock->grid_x), row);
            const int32_t middle_x = column * rock->grid_x + scatter % rock->grid_x;
            const int32_t middle_y = row * rock->grid_y + (scatter >> 8) % rock->grid_y;
            const int32_t dx = (x - middle_x) * 16 * 16 / rock->grid_x;
            const int32_t dy = (y - middle_y) * 16 * 16 / rock->grid_y;
            const int32_t distance = (dx * dx + dy * dy) / 256;
            if (distance < boulder.nearest) {
                boulder = (Boulder){middle_x, middle_y, distance, boulder.nearest};
            } else if (distance < boulder.second) {
                boulder.second = distance;
            }
        }
    }
    return boulder;
}

/* Of the roof (side 0) or the floor (side 1): straight slopes between hills, most of them low. */
static int32_t thickness(const Rock *rock, int32_t x, int32_t side)
{
    const int32_t along = wrap(x, rock->width);
    int32_t ends[2];
    for (int32_t end = 0; end < 2; end++) {
        const int32_t hill = (along / rock->hill_width + end) % (rock->width / rock->hill_width);
        const int32_t luck = (uint8_t)art_hash(~rock->seed, hill, side);
        ends[end] = rock->thinnest + (rock->thickest - rock->thinnest) * luck * luck / (255 * 255);
    }
    return ends[0] + (ends[1] - ends[0]) * (along % rock->hill_width) / rock->hill_width;
}

static bool inside(const Rock *rock, int32_t x, int32_t y)
{
    return y < thickness(rock, x, 0) || y >= rock->height - thickness(rock, x, 1);
}

/* Lit from the upper left, dark in the cracks, and dithered in between. */
static uint8_t shade(const Rock *rock, Boulder boulder, int32_t x, int32_t y)
{
    enum {
        FULL = 64,
        CRACK = 22
    };
    static const int32_t dither[2][2] = {{-3, 1}, {3, -1}};
    const int32_t gap = boulder.second - boulder.nearest;
    if (gap < CRACK) {
        return rock->darkest;
    }
    const int32_t facing =
        (boulder.x - x) * 22 / rock->grid_x + (boulder.y - y) * 34 / rock->grid_y;
    const int32_t light = FULL / 2 + facing + (gap < 3 * CRACK ? -5 : 2) + dither[y % 2][x % 2];
    const int32_t step = light < 0 ? 0 : light * rock->shade_count / FULL;
    return (uint8_t)(rock->darkest + (step < rock->shade_count ? step : rock->shade_count - 1));
}

static Canvas make_rock(Engine *engine, const Rock *rock)
{
    Canvas art = engine_canvas(engine, rock->width, rock->height);
    for (int32_t y = 0; y < rock->height; y++) {
        for (int32_t x = 0; x < rock->width; x++) {
            const Boulder boulder = boulder_at(rock, x, y);
            if (inside(rock, boulder.x, boulder.y)) {
                canvas_set(&art, x, y, shade(rock, boulder, x, y));
            }
        }
    }
    return art;
}

Canvas rock_scenery(Engine *engine, int32_t width, int32_t height)
{
    const Rock rock = {random_next(&engine->random), width, height, 10, 28, 20, 30, 105, 1, 3};
    return make_rock(engine, &rock);
}

/* A swaying stalk with a glowing tip, from the surface of the roof (way 1) or floor (way -1). */
static void grow(Canvas *art, int32_t x, int32_t way, int32_t length)
{
    int32_t y = art->height / 2;
    while (y >= 0 && y < art->height && canvas_get(art, x, y) == 0) {
        y -= way;
    }
    for (int32_t step = 1; step <= length; step++) {
        const int32_t sway = art_wave(x * 40 + step * 20) * step / (4 * 128);
        const uint8_t colour = step == length ? 3 : step > length - 3 ? 2 : 1;
        if (canvas_get(art, x + sway, y + step * way) == 0) {
            canvas_set(art, x + sway, y + step * way, colour);
        }
    }
}

Canvas rock_landscape(Engine *engine, int32_t width, int32_t height)
{
    enum {
        CLUMP = 16,
        STALK_GAP = 3
    };
    const Rock rock = {random_next(&engine->random), width, height, 16, 12, 60, 14, 66, 4, 4};
    Canvas art = make_rock(engine, &rock);
    for (int32_t x = 0; x < width; x += STALK_GAP) {
        for (int32_t way = -1; way <= 1; way += 2) {
            if (art_hash(rock.seed, x / CLUMP, way * height) % 6 == 0) {
                grow(&art, x, way, 4 + (int32_t)(art_hash(rock.seed, x, way) % 8));
            }
        }
    }
    return art;
}
