/* The maze's walls, and finding a way among them. */
#include "demo/maze.h"

enum {
    CORRIDOR = MAZE_PITCH - MAZE_WALL,
    LOOPS = 6,
    WALL_PATTERNS = 3,
    SHADOW = 3,
    CARELESSNESS = 13, /* pixels from the middle of a cell; a bob of 16 has 8 to spare */
};

const Point map_steps[HEADINGS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static Heading opposite(Heading heading)
{
    return (heading + 2) % HEADINGS;
}

static Point neighbour(Point cell, Heading heading)
{
    return (Point){cell.x + map_steps[heading].x, cell.y + map_steps[heading].y};
}

static bool in_map(Point cell)
{
    return cell.x >= 0 && cell.x < MAP_COLUMNS && cell.y >= 0 && cell.y < MAP_ROWS;
}

static void knock_through(Map *map, Point cell, Heading heading)
{
    const Point next = neighbour(cell, heading);
    map->open[cell.y][cell.x][heading] = true;
    map->open[next.y][next.x][opposite(heading)] = true;
}

/* A random walk that breaks a wall into each new cell, and then a few more. */
static void carve(Map *map, Random *random)
{
    bool visited[MAP_ROWS][MAP_COLUMNS] = {{true}};
    int32_t unvisited = MAP_ROWS * MAP_COLUMNS - 1;
    Point cell = {0, 0};
    for (int32_t loops = 0; loops < LOOPS;) {
        const Heading heading = random_below(random, HEADINGS);
        const Point next = neighbour(cell, heading);
        if (!in_map(next)) {
            continue;
        }
        if (!visited[next.y][next.x]) {
            visited[next.y][next.x] = true;
            unvisited--;
            knock_through(map, cell, heading);
        } else if (unvisited == 0 && !map->open[cell.y][cell.x][heading] &&
                   random_percent(random, 10)) {
            loops++;
            knock_through(map, cell, heading);
        }
        cell = next;
    }
    map->open[random_below(random, MAP_ROWS)][0][WEST] = true;
    map->open[random_below(random, MAP_ROWS)][MAP_COLUMNS - 1][EAST] = true;
}

/* What stands at the top left corner of a cell. */
typedef struct {
    Shape across[WALL_PATTERNS], down[WALL_PATTERNS], post;
    int32_t offset;
} Pieces;

static Pieces load_pieces(Engine *engine, Canvas (*make)(Engine *, int32_t, int32_t), Canvas post,
                          int32_t offset)
{
    Pieces pieces = {.post = shape_load(engine, post, MAZE_DEPTH), .offset = offset};
    for (size_t i = 0; i < WALL_PATTERNS; i++) {
        pieces.across[i] = shape_load(engine, make(engine, CORRIDOR, MAZE_WALL), MAZE_DEPTH);
        pieces.down[i] = shape_load(engine, make(engine, MAZE_WALL, CORRIDOR), MAZE_DEPTH);
    }
    return pieces;
}

static void paint_walls(const Map *map, Layer *screen, const Pieces *pieces)
{
    for (int32_t row = 0; row <= MAP_ROWS; row++) {
        for (int32_t column = 0; column <= MAP_COLUMNS; column++) {
            const int32_t x = column * MAZE_PITCH + pieces->offset;
            const int32_t y = HUD_HEIGHT + row * MAZE_PITCH + pieces->offset;
            const uint32_t pattern = art_hash(0, column, row) % WALL_PATTERNS;
            if (column < MAP_COLUMNS && (row == MAP_ROWS || !map->open[row][column][NORTH])) {
                layer_paint(screen, (Body){&pieces->across[pattern], x + MAZE_WALL, y});
            }
            if (row < MAP_ROWS && !(column < MAP_COLUMNS ? map->open[row][column][WEST]
                                                         : map->open[row][column - 1][EAST])) {
                layer_paint(screen, (Body){&pieces->down[pattern], x, y + MAZE_WALL});
            }
            layer_paint(screen, (Body){&pieces->post, x, y});
        }
    }
}

void map_build(Map *map, Layer *screen)
{
    Engine *engine = screen->engine;
    *map = (Map){0};
    carve(map, &engine->random);

    const Shape floor = shape_load(engine, maze_art_floor(engine), MAZE_DEPTH);
    for (int32_t y = HUD_HEIGHT; y < screen->bitmap.height; y += MAZE_PITCH) {
        for (int32_t x = 0; x < screen->bitmap.width; x += MAZE_PITCH) {
            layer_paint(screen, (Body){&floor, x, y});
        }
    }
    const Pieces shadows =
        load_pieces(engine, maze_art_shadow, maze_art_shadow(engine, MAZE_WALL, MAZE_WALL), SHADOW);
    const Pieces walls = load_pieces(engine, maze_art_wall, art_draw(engine, &maze_post), 0);
    paint_walls(map, screen, &shadows);
    paint_walls(map, screen, &walls);
}

static Point cell_at(Point point)
{
    return (Point){CLAMP((point.x - MAZE_WALL / 2) / MAZE_PITCH, 0, MAP_COLUMNS - 1),
                   CLAMP((point.y - HUD_HEIGHT - MAZE_WALL / 2) / MAZE_PITCH, 0, MAP_ROWS - 1)};
}

static Point middle_of(Point cell)
{
    return (Point){cell.x * MAZE_PITCH + MAZE_WALL + CORRIDOR / 2,
                   cell.y * MAZE_PITCH + MAZE_WALL + CORRIDOR / 2 + HUD_HEIGHT};
}

static Point stray_from(Point point, Random *random)
{
    point.x += random_between(random, -CARELESSNESS, CARELESSNESS);
    point.y += random_between(random, -CARELESSNESS, CARELESSNESS);
    return point;
}

Walker walker_new(int32_t column, int32_t row)
{
    const Point middle = middle_of((Point){column, row});
    return (Walker){.at = middle, .aim = middle};
}

static void choose_next_cell(Walker *walker, const Map *map, Random *random)
{
    const Point cell = cell_at(walker->at);
    Heading heading;
    do { /* every cell has a way out, if only the way back */
        heading = random_below(random, HEADINGS);
    } while (!map->open[cell.y][cell.x][heading] ||
             (heading == opposite(walker->heading) && random_percent(random, 95)));
    walker->heading = heading;
    walker->aim = stray_from(middle_of(neighbour(cell, heading)), random);
    walker->refused = false;
}

Point walker_propose(Walker *walker, const Map *map, Random *random, int32_t speed)
{
    if (walker->at.x == walker->aim.x && walker->at.y == walker->aim.y) {
        choose_next_cell(walker, map, random);
    }
    return (Point){walker->at.x + CLAMP(walker->aim.x - walker->at.x, -speed, speed),
                   walker->at.y + CLAMP(walker->aim.y - walker->at.y, -speed, speed)};
}

void walker_refuse(Walker *walker, Random *random)
{
    /* Back to the middle of the cell; if that is blocked too, anywhere near. */
    walker->aim = walker->refused ? stray_from(walker->at, random) : middle_of(cell_at(walker->at));
    walker->refused = !walker->refused;
}
