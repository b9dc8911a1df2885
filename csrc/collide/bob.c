/* Drawing: clearing, saving and restoring the background, and the cookie cut. */
#include "stamp.h"

static bool interleaved(const BlitrefBitmap *bitmap)
{
    return bitmap->row_step == (uint64_t)bitmap->plane_step * (uint32_t)bitmap->depth;
}

/* Interleaved planes are one tall plane to the blitter. */
static void flatten(BlitrefBitmap *bitmap)
{
    bitmap->height *= bitmap->depth;
    bitmap->row_step = bitmap->plane_step;
    bitmap->depth = 1;
}

/* The two are of one size. */
static void move_words(const BlitrefChip *chip, StampOperation operation, BlitrefBitmap to,
                       BlitrefBitmap from)
{
    if (interleaved(&to) && interleaved(&from)) {
        flatten(&to);
        flatten(&from);
    }
    blitref_stamp(chip, (Stamp){.operation = operation, .shape = &from, .target = &to}, 0, 0);
}

BlitrefStatus blitref_bitmap_clear(const BlitrefChip *chip, const BlitrefBitmap *bitmap,
                                   BlitrefBox box)
{
    const BlitrefStatus status = blitref_bitmap_check(chip, bitmap, BITMAP_ANY);
    BlitrefBitmap part;
    if (status == BLITREF_OK && blitref_bitmap_part(bitmap, box, &part)) {
        move_words(chip, STAMP_CLEAR, part, part);
    }
    return status;
}

typedef enum {
    TO_BUFFER,
    TO_SCREEN,
} Direction;

static BlitrefStatus move_background(const BlitrefChip *chip, const BlitrefBitmap *screen,
                                     BlitrefBox box, const BlitrefBitmap *buffer,
                                     Direction direction)
{
    const BlitrefStatus status = first_error(blitref_bitmap_check(chip, screen, BITMAP_SCREEN),
                                             blitref_bitmap_check(chip, buffer, BITMAP_ANY));
    if (status != BLITREF_OK) {
        return status;
    }
    if (buffer->depth != screen->depth || box.height > buffer->height ||
        box.width > (words_for(buffer->width) - 1) * WORD_PIXELS) {
        return BLITREF_BAD_FIT;
    }
    BlitrefBitmap part;
    if (blitref_bitmap_part(screen, box, &part)) {
        BlitrefBitmap saved = *buffer;
        saved.width = part.width;
        saved.height = part.height;
        move_words(chip, STAMP_COPY, direction == TO_SCREEN ? part : saved,
                   direction == TO_SCREEN ? saved : part);
    }
    return BLITREF_OK;
}

BlitrefStatus blitref_bob_save(const BlitrefChip *chip, const BlitrefBitmap *screen, BlitrefBox box,
                               const BlitrefBitmap *buffer)
{
    return move_background(chip, screen, box, buffer, TO_BUFFER);
}

BlitrefStatus blitref_bob_restore(const BlitrefChip *chip, const BlitrefBitmap *screen,
                                  BlitrefBox box, const BlitrefBitmap *buffer)
{
    return move_background(chip, screen, box, buffer, TO_SCREEN);
}

BlitrefStatus blitref_bob_draw(const BlitrefChip *chip, const BlitrefBitmap *screen,
                               const BlitrefBitmap *image, const BlitrefBitmap *mask, int32_t x,
                               int32_t y)
{
    BlitrefStatus status = blitref_bitmap_check(chip, screen, BITMAP_SCREEN);
    status = first_error(status, blitref_bitmap_check(chip, image, BITMAP_ANY));
    status = first_error(status, blitref_bitmap_check(chip, mask, BITMAP_MASK));
    if (status != BLITREF_OK) {
        return status;
    }
    if (!bitmap_same_size(image, mask) || image->depth > screen->depth) {
        return BLITREF_BAD_FIT;
    }
    blitref_stamp(chip, (Stamp){STAMP_COOKIE_CUT, mask, image, screen}, x, y);
    return BLITREF_OK;
}
