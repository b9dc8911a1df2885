/* Sprite against plane: the bits of CLXCON and CLXDAT, and a sprite's control words. */
#include <blitref/regs.h>

#include "bitmap.h"

enum {
    ODD_PLANES = 0x15,
    EVEN_PLANES = 0x2a,
    PAIRS = BLITREF_SPRITES / 2,

    CLXCON_ENABLE_POSITION = 6,
    CLXCON_SPRITES_POSITION = 12,
    CLXDAT_ODD_POSITION = 1,
    CLXDAT_EVEN_POSITION = 5,

    POSITION_LIMIT = 512, /* nine bits, across and down */
    CTL_ATTACH = 0x80,
};

BlitrefStatus blitref_sprite_control(int32_t x, int32_t y, int32_t height, bool attached,
                                     uint16_t control[2])
{
    if (!control || x < 1 || x > POSITION_LIMIT || y < 0 || y >= POSITION_LIMIT || height < 1 ||
        height >= POSITION_LIMIT - y) {
        return BLITREF_BAD_ARGUMENT;
    }
    const int32_t h = x - 1;
    const int32_t stop = y + height;
    control[0] = (uint16_t)(y << 8 | h >> 1);
    control[1] = (uint16_t)(stop << 8 | (attached ? CTL_ATTACH : 0) | (y >> 8) << 2 |
                            (stop >> 8) << 1 | (h & 1));
    return BLITREF_OK;
}

static bool can_watch(const BlitrefChip *chip, uint32_t planes, uint32_t sprites)
{
    return blitref_chip_usable(chip) && planes != 0 && planes >> BLITREF_PLANES == 0 &&
           sprites != 0 && sprites >> BLITREF_SPRITES == 0;
}

/* Bit g is set if `sprites` has one of the `members` (1 even, 2 odd, 3 either) of pair g. */
static uint32_t pairs_with(uint32_t sprites, uint32_t members)
{
    uint32_t pairs = 0;
    for (uint32_t pair = 0; pair < PAIRS; pair++) {
        if (sprites >> 2 * pair & members) {
            pairs |= 1U << pair;
        }
    }
    return pairs;
}

BlitrefStatus blitref_sprite_watch(const BlitrefChip *chip, uint32_t planes, uint32_t sprites)
{
    if (!can_watch(chip, planes, sprites)) {
        return BLITREF_BAD_ARGUMENT;
    }
    chip->wait(chip->context);
    chip->write(chip->context, BLITREF_CLXCON,
                (uint16_t)(pairs_with(sprites, 2) << CLXCON_SPRITES_POSITION |
                           planes << CLXCON_ENABLE_POSITION | planes));
    return BLITREF_OK;
}

BlitrefStatus blitref_sprite_test(const BlitrefChip *chip, uint32_t planes, uint32_t sprites,
                                  BlitrefSpriteHits *hits)
{
    if (!hits || !can_watch(chip, planes, sprites)) {
        return BLITREF_BAD_ARGUMENT;
    }
    const uint32_t clxdat = chip->read(chip->context, BLITREF_CLXDAT);
    const uint32_t pairs = pairs_with(sprites, 3);
    hits->odd = (planes & ODD_PLANES) && (clxdat >> CLXDAT_ODD_POSITION & pairs);
    hits->even = (planes & EVEN_PLANES) && (clxdat >> CLXDAT_EVEN_POSITION & pairs);
    return BLITREF_OK;
}
