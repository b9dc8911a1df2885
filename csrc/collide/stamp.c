/* Clips a shape to its target and programs the blitter.
 *
 * A blit never touches a word outside the target. That is why a shape that hangs over the left edge
 * is blitted descending: shifted left, the part that shows needs no word to the left of the edge.
 */
#include "stamp.h"

#include <blitref/register_map.h>

enum {
    TILE_ROWS = BLITREF_OCS_MAX_ROWS,
    ALL_BITS = 0xffff,
};

/* One blit's rectangle, in words and rows. */
typedef struct {
    int32_t shape_word, shape_row;
    int32_t target_word, target_row;
    int32_t words, rows;
    int32_t shift;
    uint16_t bltalwm;
    bool descending;
} Blit;

typedef struct {
    uint16_t use, pointer, modulo;
    const BlitrefBitmap *bitmap;
    int32_t word, row;
} Channel;

static void set(const BlitrefChip *chip, int32_t reg, uint32_t value)
{
    chip->write(chip->context, (uint16_t)reg, (uint16_t)value);
}

static void set_pointer(const BlitrefChip *chip, const Channel *channel, const Blit *blit,
                        int32_t plane)
{
    const BlitrefBitmap *bitmap = channel->bitmap;
    uint32_t address = blit->descending ? bitmap_address(bitmap, channel->word + blit->words - 1,
                                                         channel->row + blit->rows - 1)
                                        : bitmap_address(bitmap, channel->word, channel->row);
    if (bitmap->depth > 1) {
        address += (uint32_t)plane * bitmap->plane_step;
    }
    set(chip, channel->pointer, address >> 16);
    set(chip, channel->pointer + WORD_BYTES, address);
}

static bool run(const BlitrefChip *chip, const Stamp *stamp, const Blit *blit)
{
    const BlitrefBitmap *image = stamp->image ? stamp->image : stamp->shape;
    const Channel channels[] = {
        {BLITREF_USEA, BLITREF_BLTAPTH, BLITREF_BLTAMOD, stamp->shape, blit->shape_word,
         blit->shape_row},
        {BLITREF_USEB, BLITREF_BLTBPTH, BLITREF_BLTBMOD, image, blit->shape_word, blit->shape_row},
        {BLITREF_USEC, BLITREF_BLTCPTH, BLITREF_BLTCMOD, stamp->target, blit->target_word,
         blit->target_row},
        {BLITREF_USED, BLITREF_BLTDPTH, BLITREF_BLTDMOD, stamp->target, blit->target_word,
         blit->target_row},
    };
    const Channel *const end = channels + sizeof channels / sizeof channels[0];
    const uint32_t shift = (uint32_t)blit->shift << BLITREF_SHIFT_POSITION;

    chip->wait(chip->context);
    set(chip, BLITREF_BLTCON0, shift | stamp->operation);
    set(chip, BLITREF_BLTCON1, shift | (blit->descending ? BLITREF_DESC : 0));
    if (stamp->operation & BLITREF_USEA) {
        set(chip, BLITREF_BLTAFWM, ALL_BITS);
        set(chip, BLITREF_BLTALWM, blit->bltalwm);
    }
    for (const Channel *channel = channels; channel < end; channel++) {
        if (stamp->operation & channel->use) {
            set(chip, channel->modulo,
                channel->bitmap->row_step - (uint32_t)blit->words * WORD_BYTES);
        }
    }
    for (int32_t plane = 0; plane < image->depth; plane++) {
        for (const Channel *channel = channels; channel < end; channel++) {
            if (stamp->operation & channel->use) {
                set_pointer(chip, channel, blit, plane);
            }
        }
        set(chip, BLITREF_BLTSIZE, blitref_bltsize((uint32_t)blit->rows, (uint32_t)blit->words));
        chip->wait(chip->context);
    }
    return stamp->operation == STAMP_TEST &&
           !(chip->read(chip->context, BLITREF_DMACONR) & BLITREF_BZERO);
}

/* In both directions BLTALWM drops the bits that the shift would carry into the next row. */
static void clip_ascending(Blit *blit, BlitrefBox tile, int32_t target_words)
{
    blit->shift = tile.x % WORD_PIXELS;
    blit->target_word = tile.x / WORD_PIXELS;
    blit->words = lesser(words_for(blit->shift + tile.width), target_words - blit->target_word);
    const int32_t room = WORD_PIXELS - blit->shift;
    const int32_t remaining = tile.width - (blit->words - 1) * WORD_PIXELS;
    const int32_t kept = remaining > 0 ? lesser(remaining, room) : 0;
    blit->bltalwm = (uint16_t) ~(ALL_BITS >> kept);
}

static void clip_descending(Blit *blit, BlitrefBox tile)
{
    const int32_t hidden_words = -tile.x / WORD_PIXELS;
    blit->descending = true;
    blit->shift = -tile.x % WORD_PIXELS;
    blit->shape_word += hidden_words;
    blit->words = words_for(tile.width) - hidden_words;
    blit->bltalwm = (uint16_t)(ALL_BITS >> blit->shift);
}

/* `tile` is where the part of the shape that starts at `word` and `row` goes. */
static bool stamp_tile(const BlitrefChip *chip, const Stamp *stamp, int32_t word, int32_t row,
                       BlitrefBox tile)
{
    const BlitrefBitmap *target = stamp->target;
    if (!blitref_boxes_meet(tile, bitmap_box(target, 0, 0))) {
        return false;
    }
    const int32_t hidden_rows = tile.y < 0 ? -tile.y : 0;
    Blit blit = {
        .shape_word = word,
        .shape_row = row + hidden_rows,
        .target_row = tile.y + hidden_rows,
        .rows = lesser(tile.height, target->height - tile.y) - hidden_rows,
    };
    if (tile.x < 0) {
        clip_descending(&blit, tile);
    } else {
        clip_ascending(&blit, tile, words_for(target->width));
    }
    return run(chip, stamp, &blit);
}

bool blitref_stamp(const BlitrefChip *chip, Stamp stamp, int32_t x, int32_t y)
{
    const BlitrefBitmap *shape = stamp.shape;
    if (!blitref_boxes_meet(bitmap_box(shape, x, y), bitmap_box(stamp.target, 0, 0))) {
        return false;
    }
    /* A tile no wider than the target cannot hang over both its edges. */
    const int32_t tile_width =
        lesser(STAMP_TILE_WORDS, words_for(stamp.target->width)) * WORD_PIXELS;
    for (int32_t top = 0; top < shape->height; top += TILE_ROWS) {
        for (int32_t left = 0; left < shape->width; left += tile_width) {
            const BlitrefBox tile = {x + left, y + top, lesser(shape->width - left, tile_width),
                                     lesser(shape->height - top, TILE_ROWS)};
            if (stamp_tile(chip, &stamp, left / WORD_PIXELS, top, tile)) {
                return true;
            }
        }
    }
    return false;
}
