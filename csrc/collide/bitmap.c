/* Describing, checking and reading bitmaps. */
#include "bitmap.h"

enum {
    MAX_DEPTH = 8,
    MAX_ROW_STEP = 32766, /* a modulo is a signed word */
    VIEW_WORDS = 64,      /* read at a time */
};

static bool size_in_range(int32_t width, int32_t height, int32_t depth)
{
    return width >= 1 && width <= BITMAP_MAX_SIDE && height >= 1 && height <= BITMAP_MAX_SIDE &&
           depth >= 1 && depth <= MAX_DEPTH;
}

BlitrefBitmap blitref_bitmap(uint32_t address, int32_t width, int32_t height, int32_t depth,
                             BlitrefLayout layout)
{
    if (!size_in_range(width, height, depth)) {
        return (BlitrefBitmap){0};
    }
    const uint32_t row_bytes = (uint32_t)words_for(width) * WORD_BYTES;
    const bool interleaved = layout == BLITREF_INTERLEAVED;
    return (BlitrefBitmap){
        .address = address,
        .width = width,
        .height = height,
        .depth = depth,
        .row_step = interleaved ? row_bytes * (uint32_t)depth : row_bytes,
        .plane_step = interleaved ? row_bytes : row_bytes * (uint32_t)height,
    };
}

BlitrefBitmap blitref_bitmap_plane(const BlitrefBitmap *bitmap, int32_t plane)
{
    if (blitref_bitmap_bytes(bitmap) == 0 || plane < 1 || plane > bitmap->depth) {
        return (BlitrefBitmap){0};
    }
    BlitrefBitmap one = *bitmap;
    one.address += (uint32_t)(plane - 1) * bitmap->plane_step;
    one.depth = 1;
    return one;
}

uint32_t blitref_bitmap_bytes(const BlitrefBitmap *bitmap)
{
    if (!bitmap || !size_in_range(bitmap->width, bitmap->height, bitmap->depth)) {
        return 0;
    }
    const uint32_t row_bytes = (uint32_t)words_for(bitmap->width) * WORD_BYTES;
    const bool even = (bitmap->address | bitmap->row_step | bitmap->plane_step) % WORD_BYTES == 0;
    const bool apart =
        bitmap->row_step >= row_bytes && (bitmap->depth == 1 || bitmap->plane_step >= row_bytes);
    const uint64_t bytes = (uint64_t)(bitmap->depth - 1) * bitmap->plane_step +
                           (uint64_t)(bitmap->height - 1) * bitmap->row_step + row_bytes;
    if (!even || !apart || bitmap->row_step > MAX_ROW_STEP ||
        bitmap->address + bytes > UINT32_MAX) {
        return 0;
    }
    return (uint32_t)bytes;
}

bool blitref_chip_usable(const BlitrefChip *chip)
{
    return chip && chip->write && chip->read && chip->wait && chip->peek;
}

BlitrefStatus blitref_bitmap_check(const BlitrefChip *chip, const BlitrefBitmap *bitmap,
                                   BitmapKind kind)
{
    if (!blitref_chip_usable(chip) || !bitmap) {
        return BLITREF_BAD_ARGUMENT;
    }
    const uint32_t bytes = blitref_bitmap_bytes(bitmap);
    if (bytes == 0 || bitmap->address + bytes > chip->ram_bytes ||
        ((kind & BITMAP_MASK) && bitmap->depth != 1) ||
        ((kind & BITMAP_SCREEN) && bitmap->width % WORD_PIXELS != 0)) {
        return BLITREF_BAD_BITMAP;
    }
    return BLITREF_OK;
}

bool blitref_boxes_meet(BlitrefBox first, BlitrefBox second)
{
    return spans_meet(first.x, first.width, second.x, second.width) &&
           spans_meet(first.y, first.height, second.y, second.height);
}

/* Where a span that starts before `limit` ends, at most at `limit`. */
static int32_t clipped_end(int32_t start, int32_t length, int32_t limit)
{
    return (int64_t)start + length > limit ? limit : start + length;
}

bool blitref_bitmap_part(const BlitrefBitmap *bitmap, BlitrefBox box, BlitrefBitmap *part)
{
    if (!blitref_boxes_meet(box, bitmap_box(bitmap, 0, 0))) {
        return false;
    }
    const int32_t first_word = box.x > 0 ? box.x / WORD_PIXELS : 0;
    const int32_t first_row = box.y > 0 ? box.y : 0;
    const int32_t end_word = words_for(clipped_end(box.x, box.width, bitmap->width));
    *part = *bitmap;
    part->address = bitmap_address(bitmap, first_word, first_row);
    part->width = (end_word - first_word) * WORD_PIXELS;
    part->height = clipped_end(box.y, box.height, bitmap->height) - first_row;
    return true;
}

/* Sets `bit` in the colour of each pixel that is set in the row at `address`. */
static void view_plane(const BlitrefChip *chip, uint32_t address, int32_t width, uint8_t bit,
                       uint8_t *colours)
{
    uint16_t words[VIEW_WORDS];
    for (int32_t start = 0; start < width; start += VIEW_WORDS * WORD_PIXELS) {
        const int32_t pixels = lesser(width - start, VIEW_WORDS * WORD_PIXELS);
        chip->peek(chip->context, address, words, (uint32_t)words_for(pixels));
        address += VIEW_WORDS * WORD_BYTES;
        for (int32_t x = 0; x < pixels; x++) {
            const bool set = words[x / WORD_PIXELS] & 0x8000 >> x % WORD_PIXELS;
            colours[start + x] |= set ? bit : 0;
        }
    }
}

BlitrefStatus blitref_bitmap_view(const BlitrefChip *chip, const BlitrefBitmap *bitmap,
                                  uint32_t planes, int32_t y, uint8_t *colours)
{
    const BlitrefStatus status = blitref_bitmap_check(chip, bitmap, BITMAP_ANY);
    if (status != BLITREF_OK) {
        return status;
    }
    if (!colours || y < 0 || y >= bitmap->height || planes >> bitmap->depth != 0) {
        return BLITREF_BAD_ARGUMENT;
    }
    for (int32_t x = 0; x < bitmap->width; x++) {
        colours[x] = 0;
    }
    for (uint32_t index = 0; index < (uint32_t)bitmap->depth; index++) {
        if (planes >> index & 1) {
            view_plane(chip, bitmap_address(bitmap, 0, y) + index * bitmap->plane_step,
                       bitmap->width, (uint8_t)(1U << index), colours);
        }
    }
    return BLITREF_OK;
}
