#include "collide/rig.h"

#include "tb/env.h"

typedef struct {
    Engine engine; /* first, as it is the tests' state */
    Env *env;
    Outcome outcome;
    BlitrefChip chip;
} Rig;

int rig_open(void **state)
{
    static const DemoOptions options = {.seed = 1};
    const EnvSetup setup = {.policy = policy_make(&blitsim_device, NULL, LEVEL_CYCLES, false)};
    Rig *rig = g_new0(Rig, 1);
    rig->env = env_create(&blitsim_device, NULL);
    Host *host = env_begin(rig->env, &setup, BLITREF_OCS, &rig->outcome);
    rig->chip = host_chip(host);
    engine_open(&rig->engine, &options, &rig->chip, &host->halted, g_string_new(NULL));
    *state = rig;
    return 0;
}

int rig_close(void **state)
{
    Rig *rig = *state;
    env_end(rig->env);
    assert_string_equal(rig->outcome.failure.message, "");
    assert_string_equal(rig->engine.problem->str, "");
    assert_int_equal(rig->outcome.tally.unchecked_blits, 0);
    env_destroy(rig->env);
    g_string_free(rig->engine.problem, true);
    engine_close(&rig->engine);
    g_free(rig);
    return 0;
}

Twin rig_twin(Engine *engine, Canvas pixels, int32_t depth, BlitrefLayout layout)
{
    const Twin twin = {pixels, engine_bitmap(engine, pixels.width, pixels.height, depth, layout)};
    engine_upload(engine, &twin.bitmap, &pixels);
    return twin;
}

Twin rig_noise(Engine *engine, int32_t width, int32_t height, int32_t depth, BlitrefLayout layout,
               uint32_t percent)
{
    Canvas pixels = engine_canvas(engine, width, height);
    for (int32_t i = 0; i < width * height; i++) {
        if (random_percent(&engine->random, percent)) {
            pixels.pixels[i] = (uint8_t)random_between(&engine->random, 1, (1 << depth) - 1);
        }
    }
    return rig_twin(engine, pixels, depth, layout);
}

Twin rig_block(Engine *engine, int32_t width, int32_t height)
{
    return rig_noise(engine, width, height, 1, BLITREF_PLANAR, 100);
}

/* clang-format off */
static const Drawing wide = {ART_WHOLE, {
    "1.......111.........1",
    "......111.111........",
    ".....11.....11...1...",
    "....11.......1111....",
    "11111...............1",
    "....11..........1....",
    ".....1.........11....",
    "...............1.....",
    "..1.............11..1",
}};

static const Drawing narrow = {ART_WHOLE, {
    "....1.....1",
    "...11......",
    "1..1.......",
    "...1111....",
    "......1....",
    "...........",
    ".1.......1.",
}};
/* clang-format on */

Twin rig_wide_mask(Engine *engine)
{
    return rig_twin(engine, art_draw(engine, &wide), 1, BLITREF_PLANAR);
}

Twin rig_narrow_mask(Engine *engine)
{
    return rig_twin(engine, art_draw(engine, &narrow), 1, BLITREF_PLANAR);
}

BlitrefScratch rig_scratch(Engine *engine, int32_t width, int32_t height, const Twin *loaded)
{
    BlitrefScratch scratch;
    assert_ok(blitref_scratch_init(&engine->chip, &scratch, engine->free_address, width, height));
    engine_reserve(engine, blitref_bitmap_bytes(&scratch.plane));
    if (loaded) {
        assert_ok(blitref_scratch_load(&engine->chip, &scratch, &loaded->bitmap));
    }
    return scratch;
}

bool rig_truth(const Twin *other, uint8_t bits, const Twin *mask, int32_t x, int32_t y)
{
    return canvas_contact((Solid){&mask->pixels, CANVAS_ANY_COLOUR, x, y},
                          (Solid){&other->pixels, bits, 0, 0})
        .found;
}

bool rig_hits(Engine *engine, const BlitrefBitmap *plane, const Twin *mask, int32_t x, int32_t y)
{
    bool hit = false;
    assert_ok(blitref_mask_test(&engine->chip, plane, &mask->bitmap, x, y, &hit));
    return hit;
}

void rig_assert_holds(Engine *engine, const BlitrefBitmap *bitmap, const Canvas *pixels)
{
    BlitrefBitmap padded = *bitmap;
    padded.width = (bitmap->width + 15) / 16 * 16;
    uint8_t *row = engine_allocate(engine, (size_t)padded.width);
    for (int32_t y = 0; y < bitmap->height; y++) {
        assert_ok(blitref_bitmap_view(&engine->chip, &padded, (1U << bitmap->depth) - 1, y, row));
        for (int32_t x = 0; x < padded.width; x++) {
            if (row[x] != canvas_get(pixels, x, y)) {
                fail_msg("pixel %d, %d is %d, not %d", x, y, row[x], canvas_get(pixels, x, y));
            }
        }
    }
}
