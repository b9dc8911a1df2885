/* Building and trimming masks with the blitter, and testing one against a plane. */
#include "stamp.h"

static void combine(const BlitrefChip *chip, StampOperation operation, const BlitrefBitmap *target,
                    const BlitrefBitmap *shape, int32_t x, int32_t y)
{
    blitref_stamp(chip, (Stamp){.operation = operation, .shape = shape, .target = target}, x, y);
}

static BlitrefStatus check_pair(const BlitrefChip *chip, const BlitrefBitmap *made,
                                const BlitrefBitmap *source, BitmapKind source_kind)
{
    const BlitrefStatus status = first_error(blitref_bitmap_check(chip, made, BITMAP_MASK),
                                             blitref_bitmap_check(chip, source, source_kind));
    if (status != BLITREF_OK) {
        return status;
    }
    return bitmap_same_size(made, source) && made->address != source->address ? BLITREF_OK
                                                                              : BLITREF_BAD_FIT;
}

BlitrefStatus blitref_mask_build(const BlitrefChip *chip, const BlitrefBitmap *mask,
                                 const BlitrefBitmap *image, uint32_t planes)
{
    const BlitrefStatus status = check_pair(chip, mask, image, BITMAP_ANY);
    if (status != BLITREF_OK) {
        return status;
    }
    if (planes == 0 || planes >> image->depth != 0) {
        return BLITREF_BAD_ARGUMENT;
    }
    StampOperation operation = STAMP_COPY;
    for (int32_t plane = 1; plane <= image->depth; plane++) {
        if (planes >> (plane - 1) & 1) {
            const BlitrefBitmap source = blitref_bitmap_plane(image, plane);
            combine(chip, operation, mask, &source, 0, 0);
            operation = STAMP_OR;
        }
    }
    return BLITREF_OK;
}

BlitrefStatus blitref_mask_trim(const BlitrefChip *chip, const BlitrefBitmap *trimmed,
                                const BlitrefBitmap *mask, int32_t pixels)
{
    const BlitrefStatus status = check_pair(chip, trimmed, mask, BITMAP_MASK);
    if (status != BLITREF_OK) {
        return status;
    }
    if (pixels < 0 || mask->width > STAMP_TILE_WORDS * WORD_PIXELS) {
        return BLITREF_BAD_ARGUMENT;
    }
    /* Nothing is left after half the shorter side. */
    const int32_t reach = lesser(pixels, (lesser(mask->width, mask->height) + 1) / 2);

    combine(chip, STAMP_COPY, trimmed, mask, 0, 0);
    for (int32_t step = 1; step <= reach; step++) {
        combine(chip, STAMP_AND, trimmed, mask, 0, step);
        combine(chip, STAMP_AND, trimmed, mask, 0, -step);
    }
    blitref_bitmap_clear(chip, trimmed, (BlitrefBox){0, 0, mask->width, reach});
    blitref_bitmap_clear(chip, trimmed, (BlitrefBox){0, mask->height - reach, mask->width, reach});
    if (mask->width == 1 && reach > 0) { /* shifted by one, it would miss itself altogether */
        return blitref_bitmap_clear(chip, trimmed, bitmap_box(mask, 0, 0));
    }
    /* Sideways it can work in place, as each word is read before it is written. */
    for (int32_t step = 1; step <= reach; step++) {
        combine(chip, STAMP_AND, trimmed, trimmed, 1, 0);
        combine(chip, STAMP_AND, trimmed, trimmed, -1, 0);
    }
    return BLITREF_OK;
}

BlitrefStatus blitref_mask_test(const BlitrefChip *chip, const BlitrefBitmap *plane,
                                const BlitrefBitmap *mask, int32_t x, int32_t y, bool *hit)
{
    if (!hit) {
        return BLITREF_BAD_ARGUMENT;
    }
    const BlitrefStatus status = first_error(blitref_bitmap_check(chip, plane, BITMAP_SCREEN_PLANE),
                                             blitref_bitmap_check(chip, mask, BITMAP_MASK));
    *hit =
        status == BLITREF_OK &&
        blitref_stamp(chip, (Stamp){.operation = STAMP_TEST, .shape = mask, .target = plane}, x, y);
    return status;
}
