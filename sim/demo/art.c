/* Pictures from rows of text and from seeded noise, and the explosions made of them. */
#include "demo/game.h"

#include <assert.h>
#include <string.h>

Canvas art_draw(Engine *engine, const Drawing *drawing)
{
    const int32_t columns = (int32_t)strlen(drawing->rows[0]);
    int32_t rows = 0;
    while (rows < ART_MAX_ROWS && drawing->rows[rows]) {
        assert(strlen(drawing->rows[rows]) == (size_t)columns);
        rows++;
    }
    Canvas art = engine_canvas(engine, drawing->symmetry == ART_LEFT_HALF ? 2 * columns : columns,
                               drawing->symmetry == ART_TOP_HALF ? 2 * rows : rows);
    for (int32_t y = 0; y < art.height; y++) {
        const char *row = drawing->rows[y < rows ? y : art.height - 1 - y];
        for (int32_t x = 0; x < art.width; x++) {
            const int digit = g_ascii_xdigit_value(row[x < columns ? x : art.width - 1 - x]);
            canvas_set(&art, x, y, (uint8_t)MAX(digit, 0));
        }
    }
    return art;
}

Canvas art_flip(Engine *engine, const Canvas *art)
{
    Canvas flipped = engine_canvas(engine, art->width, art->height);
    for (int32_t y = 0; y < art->height; y++) {
        for (int32_t x = 0; x < art->width; x++) {
            canvas_set(&flipped, x, y, canvas_get(art, art->width - 1 - x, y));
        }
    }
    return flipped;
}

uint32_t art_hash(uint64_t seed, int32_t x, int32_t y)
{
    Random random = {seed};
    random.state = random_next(&random) ^ (uint64_t)(uint32_t)x << 32 ^ (uint32_t)y;
    return (uint32_t)random_next(&random);
}

/* Two parabolas: near enough to a sine, and the same on every machine. */
int32_t art_wave(int32_t phase)
{
    enum {
        HALF_TURN = 128
    };
    const int32_t along = (int32_t)((uint32_t)phase % HALF_TURN);
    const int32_t height = along * (HALF_TURN - along) * 4 / HALF_TURN;
    return (uint32_t)phase & HALF_TURN ? -height : height;
}

Canvas art_burst(Engine *engine, int32_t size, int32_t age, int32_t ages, const uint8_t colours[3])
{
    Canvas art = engine_canvas(engine, size, size);
    const int32_t outer = size * (age + 2) / (ages + 1); /* diameters */
    const int32_t inner = size * age * age / (ages * ages);
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++) {
            const int32_t dx = 2 * x + 1 - size;
            const int32_t dy = 2 * y + 1 - size;
            const int32_t ragged = 85 + (int32_t)(art_hash((uint64_t)age, x / 2, y / 2) % 60);
            const int32_t square = (dx * dx + dy * dy) * ragged / 100;
            if (square >= inner * inner && square < outer * outer) {
                const int32_t heat = 3 * (outer * outer - square) / (outer * outer + 1);
                canvas_set(&art, x, y, colours[heat]);
            }
        }
    }
    return art;
}

enum {
    BURST_SIZE = 28,
};

void bursts_load(Bursts *bursts, Engine *engine, int32_t depth, const uint8_t colours[3],
                 int32_t pace)
{
    *bursts = (Bursts){.pace = pace};
    for (int32_t age = 0; age < BURST_SHAPES; age++) {
        bursts->shapes[age] =
            shape_load(engine, art_burst(engine, BURST_SIZE, age, BURST_SHAPES, colours), depth);
    }
}

void bursts_start(Bursts *bursts, int32_t x, int32_t y)
{
    const size_t slot = bursts->started++ % BURST_SLOTS;
    bursts->slots[slot].x = x;
    bursts->slots[slot].y = y;
    bursts->slots[slot].steps_left = BURST_SHAPES * bursts->pace;
}

void bursts_step(Bursts *bursts, Layer *layer, int32_t scroll)
{
    for (size_t slot = 0; slot < BURST_SLOTS; slot++) {
        if (bursts->slots[slot].steps_left > 0) {
            const int32_t age = BURST_SHAPES - 1 - --bursts->slots[slot].steps_left / bursts->pace;
            layer_draw(layer, body_centred(&bursts->shapes[age], bursts->slots[slot].x + scroll,
                                           bursts->slots[slot].y));
        }
    }
}
