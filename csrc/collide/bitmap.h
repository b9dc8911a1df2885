/* The geometry of bitmaps, and the checks that keep a caller's mistake from becoming a blit. */
#ifndef COLLIDE_BITMAP_H
#define COLLIDE_BITMAP_H

#include <blitref/collide.h>

enum {
    WORD_PIXELS = 16,
    WORD_BYTES = 2,
    BITMAP_MAX_SIDE = 32767,
};

static inline int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t words_for(int32_t pixels)
{
    return (pixels + WORD_PIXELS - 1) / WORD_PIXELS;
}

static inline bool spans_meet(int64_t first, int32_t first_length, int64_t second,
                              int32_t second_length)
{
    return first_length > 0 && second_length > 0 && first < second + second_length &&
           second < first + first_length;
}

static inline uint32_t bitmap_address(const BlitrefBitmap *bitmap, int32_t word, int32_t row)
{
    return bitmap->address + (uint32_t)row * bitmap->row_step + (uint32_t)word * WORD_BYTES;
}

static inline BlitrefBox bitmap_box(const BlitrefBitmap *bitmap, int32_t x, int32_t y)
{
    return (BlitrefBox){x, y, bitmap->width, bitmap->height};
}

static inline bool bitmap_same_size(const BlitrefBitmap *a, const BlitrefBitmap *b)
{
    return a->width == b->width && a->height == b->height;
}

/* What a bitmap must be, beyond well formed and inside chip RAM. */
typedef enum {
    BITMAP_ANY = 0,
    BITMAP_MASK = 1,
    BITMAP_SCREEN = 2,
    BITMAP_SCREEN_PLANE = BITMAP_MASK | BITMAP_SCREEN,
} BitmapKind;

bool blitref_chip_usable(const BlitrefChip *chip);
BlitrefStatus blitref_bitmap_check(const BlitrefChip *chip, const BlitrefBitmap *bitmap,
                                   BitmapKind kind);

static inline BlitrefStatus first_error(BlitrefStatus first, BlitrefStatus second)
{
    return first != BLITREF_OK ? first : second;
}

/* The whole words of the bitmap that the box touches, in place. False if there are none. */
bool blitref_bitmap_part(const BlitrefBitmap *bitmap, BlitrefBox box, BlitrefBitmap *part);

#endif
