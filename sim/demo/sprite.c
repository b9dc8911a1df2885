#include "demo/sprite.h"

#include <blitref/regs.h>

enum {
    CONTROL_BYTES = SPRITE_CONTROL_WORDS * sizeof(uint16_t),
};

SpritePair sprite_load(Stage *stage, const Canvas *art, BlitrefBox part)
{
    SpritePair sprite;
    Canvas bits = stage_canvas(stage, SPRITE_WIDTH, part.height);
    for (int32_t half = 0; half < SPRITE_HALVES; half++) {
        for (int32_t y = 0; y < part.height; y++) {
            for (int32_t x = 0; x < SPRITE_WIDTH; x++) {
                const uint8_t colour = canvas_get(art, part.x + x, part.y + y);
                canvas_set(&bits, x, y, (uint8_t)(colour >> half * SPRITE_HALF_DEPTH));
            }
        }
        sprite.list[half] = stage_reserve(stage, CONTROL_BYTES);
        sprite.data[half] =
            stage_bitmap(stage, SPRITE_WIDTH, part.height, SPRITE_HALF_DEPTH, BLITREF_INTERLEAVED);
        stage_reserve(stage, CONTROL_BYTES); /* two zero words end the list */
        stage_upload(stage, &sprite.data[half], &bits);
    }
    return sprite;
}

void sprite_show(Stage *stage, const SpritePair *sprite, int32_t pair, int32_t x, int32_t y)
{
    for (int32_t half = 0; half < SPRITE_HALVES; half++) {
        uint16_t control[SPRITE_CONTROL_WORDS] = {0};
        stage_require(stage,
                      blitref_sprite_control(x, y, sprite->data[half].height, half == 1, control));
        stage->chip.poke(stage->chip.context, sprite->list[half], control, SPRITE_CONTROL_WORDS);
        stage_write_pointer(stage, BLITREF_SPRPTH(pair * SPRITE_HALVES + half), sprite->list[half]);
    }
}

void sprite_locate(const BlitrefChip *chip, const SpritePair *sprite, int32_t *x, int32_t *y)
{
    uint16_t control[SPRITE_CONTROL_WORDS] = {0};
    chip->peek(chip->context, sprite->list[0], control, SPRITE_CONTROL_WORDS);
    const int32_t pos = control[0];
    const int32_t ctl = control[1];
    *x = ((pos & 0xff) << 1 | (ctl & 1)) + 1;
    *y = pos >> 8 | (ctl >> 2 & 1) << 8;
}
