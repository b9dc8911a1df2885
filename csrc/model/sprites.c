/* The sprites: their registers, and the DMA that walks their lists. */
#include "display.h"

enum {
    FIRST_CONTROL_LINE = 25,
    NEVER = UINT16_MAX,
    REGISTER_BYTES = BLITREF_SPRPOS(1) - BLITREF_SPRPOS(0),
    CTL_X_BIT_0 = 0x1,
    CTL_STOP_BIT_8 = 0x2,
    CTL_FIRST_BIT_8 = 0x4,
};

static uint16_t first_pixel(uint16_t pos, uint16_t ctl)
{
    return (uint16_t)(((pos & 0xff) << 1 | (ctl & CTL_X_BIT_0)) + 1);
}

static uint16_t line_number(uint16_t word, bool bit_8)
{
    return (uint16_t)(bit_8 << 8 | word >> 8);
}

void blitref_sprites_write(BlitrefCollision *unit, uint16_t reg, uint16_t value)
{
    const int number = (reg - BLITREF_SPRPOS(0)) / REGISTER_BYTES;
    BlitrefSprite *sprite = &unit->sprites[number];
    if (reg == BLITREF_SPRPOS(number)) {
        sprite->pos = value;
    } else if (reg == BLITREF_SPRCTL(number)) {
        sprite->ctl = value;
        sprite->armed = false;
    } else if (reg == BLITREF_SPRDATA(number)) {
        sprite->data = value;
        sprite->armed = true;
    } else {
        sprite->datb = value;
    }
}

void blitref_sprites_begin_frame(BlitrefCollision *unit)
{
    for (unsigned n = 0; n < BLITREF_SPRITES; n++) {
        unit->lists[n] = (BlitrefSpriteList){
            .address = unit->sprite_pointer[n],
            .first_line = NEVER,
            .stop_line = FIRST_CONTROL_LINE,
        };
        if (dma_enabled(unit->dmacon, BLITREF_SPREN)) {
            unit->sprites[n] = (BlitrefSprite){0};
        }
    }
}

static uint16_t next_word(BlitrefSpriteList *list, const BlitrefRam *ram)
{
    const uint16_t word = *blitref_ram_word(ram, list->address);
    pointer_move(&list->address, WORD_BYTES);
    return word;
}

/* A stop line that is not ahead is never met, and that ends the list. */
static void read_control(BlitrefSpriteList *list, const BlitrefRam *ram, uint16_t line)
{
    const uint16_t pos = next_word(list, ram);
    const uint16_t ctl = next_word(list, ram);
    list->x = first_pixel(pos, ctl);
    list->first_line = line_number(pos, ctl & CTL_FIRST_BIT_8);
    list->stop_line = list->first_line > line ? line_number(ctl, ctl & CTL_STOP_BIT_8) : line;
}

static SpriteSlice slice_from_list(BlitrefSpriteList *list, const BlitrefRam *ram, uint16_t line)
{
    if (line == list->stop_line) {
        read_control(list, ram, line);
    } else if (line >= list->first_line && line < list->stop_line) {
        const uint16_t data = next_word(list, ram);
        const uint16_t datb = next_word(list, ram);
        return (SpriteSlice){list->x, data | datb};
    }
    return (SpriteSlice){0};
}

static SpriteSlice slice_from_registers(const BlitrefSprite *sprite)
{
    if (!sprite->armed) {
        return (SpriteSlice){0};
    }
    return (SpriteSlice){first_pixel(sprite->pos, sprite->ctl), sprite->data | sprite->datb};
}

void blitref_sprites_next(BlitrefCollision *unit, const BlitrefRam *ram,
                          SpriteSlice slices[BLITREF_SPRITES])
{
    const bool by_dma = dma_enabled(unit->dmacon, BLITREF_SPREN);
    for (unsigned n = 0; n < BLITREF_SPRITES; n++) {
        slices[n] = by_dma ? slice_from_list(&unit->lists[n], ram, unit->line)
                           : slice_from_registers(&unit->sprites[n]);
    }
}
