#include "demo/shooter/rock.h"

#include "demo/art.h"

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

static Canvas make_rock(Stage *stage, const Rock *rock)
{
    Canvas art = stage_canvas(stage, rock->width, rock->height);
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

Canvas rock_scenery(Stage *stage, int32_t width, int32_t height)
{
    const Rock rock = {random_next(&stage->random), width, height, 10, 28, 20, 30, 105, 1, 3};
    return make_rock(stage, &rock);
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

Canvas rock_landscape(Stage *stage, int32_t width, int32_t height)
{
    enum {
        CLUMP = 16,
        STALK_GAP = 3
    };
    const Rock rock = {random_next(&stage->random), width, height, 16, 12, 60, 14, 66, 4, 4};
    Canvas art = make_rock(stage, &rock);
    for (int32_t x = 0; x < width; x += STALK_GAP) {
        for (int32_t way = -1; way <= 1; way += 2) {
            if (art_hash(rock.seed, x / CLUMP, way * height) % 6 == 0) {
                grow(&art, x, way, 4 + (int32_t)(art_hash(rock.seed, x, way) % 8));
            }
        }
    }
    return art;
}
