/* Bob against bob, through a scratch plane that has the first one's mask in its middle. */
#include "scratch.h"

#include "stamp.h"

enum {
    BOBS_ACROSS = 3,
};

BlitrefStatus blitref_scratch_init(const BlitrefChip *chip, BlitrefScratch *scratch,
                                   uint32_t address, int32_t largest_width, int32_t largest_height)
{
    if (!scratch || largest_width < 1 || largest_width > BITMAP_MAX_SIDE || largest_height < 1 ||
        largest_height > BITMAP_MAX_SIDE) {
        return BLITREF_BAD_ARGUMENT;
    }
    const int32_t width = words_for(largest_width) * WORD_PIXELS;
    *scratch = (BlitrefScratch){
        .plane = blitref_bitmap(address, BOBS_ACROSS * width, BOBS_ACROSS * largest_height, 1,
                                BLITREF_PLANAR),
    };
    return blitref_bitmap_clear(chip, &scratch->plane, bitmap_box(&scratch->plane, 0, 0));
}

static BlitrefStatus check_plane(const BlitrefChip *chip, const BlitrefScratch *scratch)
{
    return blitref_bitmap_check(chip, scratch ? &scratch->plane : NULL, BITMAP_SCREEN_PLANE);
}

BlitrefStatus blitref_scratch_load(const BlitrefChip *chip, BlitrefScratch *scratch,
                                   const BlitrefBitmap *mask)
{
    const BlitrefStatus status =
        first_error(check_plane(chip, scratch), blitref_bitmap_check(chip, mask, BITMAP_MASK));
    if (status != BLITREF_OK) {
        return status;
    }
    const BlitrefBitmap *plane = &scratch->plane;
    const int32_t middle_x = plane->width / BOBS_ACROSS;
    const int32_t middle_y = plane->height / BOBS_ACROSS;
    if (mask->width > middle_x || mask->height > middle_y) {
        return BLITREF_BAD_FIT;
    }
    blitref_bitmap_clear(chip, plane, scratch->held);
    blitref_stamp(chip, (Stamp){.operation = STAMP_COPY, .shape = mask, .target = plane}, middle_x,
                  middle_y);
    scratch->held = bitmap_box(mask, middle_x, middle_y);
    return BLITREF_OK;
}

BlitrefStatus blitref_scratch_check_loaded(const BlitrefChip *chip, const BlitrefScratch *scratch)
{
    const BlitrefStatus status = check_plane(chip, scratch);
    return status == BLITREF_OK && scratch->held.width < 1 ? BLITREF_BAD_ARGUMENT : status;
}

bool blitref_scratch_meets(const BlitrefChip *chip, const BlitrefScratch *scratch,
                           const BlitrefBitmap *mask, int64_t dx, int64_t dy)
{
    const BlitrefBox held = scratch->held;
    if (dx <= -mask->width || dx >= held.width || dy <= -mask->height || dy >= held.height) {
        return false;
    }
    const Stamp test = {.operation = STAMP_TEST, .shape = mask, .target = &scratch->plane};
    return blitref_stamp(chip, test, (int32_t)(held.x + dx), (int32_t)(held.y + dy));
}

BlitrefStatus blitref_scratch_test(const BlitrefChip *chip, const BlitrefScratch *scratch,
                                   const BlitrefBitmap *mask, int32_t dx, int32_t dy, bool *hit)
{
    if (!hit) {
        return BLITREF_BAD_ARGUMENT;
    }
    const BlitrefStatus status = first_error(blitref_scratch_check_loaded(chip, scratch),
                                             blitref_bitmap_check(chip, mask, BITMAP_MASK));
    *hit = status == BLITREF_OK && blitref_scratch_meets(chip, scratch, mask, dx, dy);
    return status;
}
