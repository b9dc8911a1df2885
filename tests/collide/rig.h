/* Checks three ways: the chip is the co-simulation of RTL and model, and the demos' canvases give
 * the per-pixel truth. */
#ifndef COLLIDE_RIG_H
#define COLLIDE_RIG_H

#include <blitref/regs.h>

#include "demo/engine.h"
#include "support/cmocka.h"

/* A test's state is an Engine on a fresh chip. */
int rig_open(void **state);
int rig_close(void **state);

#define RIG_TEST(test)  cmocka_unit_test_setup_teardown(test, rig_open, rig_close)
#define assert_ok(call) assert_int_equal(call, BLITREF_OK)

/* A canvas, and a bitmap in chip RAM that began as its copy. */
typedef struct {
    Canvas pixels;
    BlitrefBitmap bitmap;
} Twin;

Twin rig_twin(Engine *engine, Canvas pixels, int32_t depth, BlitrefLayout layout);

/* `percent` of the pixels have a random colour other than 0. */
Twin rig_noise(Engine *engine, int32_t width, int32_t height, int32_t depth, BlitrefLayout layout,
               uint32_t percent);
Twin rig_block(Engine *engine, int32_t width, int32_t height);

/* Two irregular masks, 21 x 9 and 11 x 7, with hollows and stray pixels. */
Twin rig_wide_mask(Engine *engine);
Twin rig_narrow_mask(Engine *engine);

BlitrefScratch rig_scratch(Engine *engine, int32_t width, int32_t height, const Twin *loaded);

/* Pixel by pixel: does `mask` at x, y meet any of the colour `bits` of `other` at 0, 0? */
bool rig_truth(const Twin *other, uint8_t bits, const Twin *mask, int32_t x, int32_t y);

/* What blitref_mask_test says. */
bool rig_hits(Engine *engine, const BlitrefBitmap *plane, const Twin *mask, int32_t x, int32_t y);

/* Asserts that the bitmap holds these pixels, and nothing in the bits that pad its rows. */
void rig_assert_holds(Engine *engine, const BlitrefBitmap *bitmap, const Canvas *pixels);

#endif
