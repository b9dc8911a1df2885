/* The colours that Denise gives the dots of a display. */
#include "amiga/screen.h"

enum {
    RGB_BITS = 0xfff,
    FIRST_SPRITE_COLOUR = 16,
    BANK_COLOURS = 32,
    BPLCON2_PF2PRI = 0x0040,
    BPLCON3_LOCT = 0x0200,
    BPLCON3_BANK_POSITION = 13,
};

void denise_write(Denise *denise, bool aga, uint16_t reg, uint16_t value)
{
    if (reg >= BLITREF_COLOR(0) && reg < BLITREF_COLOR(BANK_COLOURS)) {
        const unsigned bplcon3 = aga ? denise->bplcon3 : 0;
        const unsigned bank = bplcon3 >> BPLCON3_BANK_POSITION;
        if (!(bplcon3 & BPLCON3_LOCT)) {
            denise->colours[bank * BANK_COLOURS + (reg - BLITREF_COLOR(0U)) / 2] = value & RGB_BITS;
        }
    } else if (reg >= BLITREF_SPRPOS(0) && reg < BLITREF_COLOR(0) &&
               reg % 16 == BLITREF_SPRCTL(1) % 16) {
        const unsigned pair = 1U << (reg - BLITREF_SPRPOS(0)) / 16;
        denise->attached =
            (uint8_t)((denise->attached & ~pair) | (value & BLITREF_ATTACH ? pair : 0));
    } else if (reg == BLITREF_BPLCON0) {
        denise->bplcon0 = value;
    } else if (reg == BLITREF_BPLCON2) {
        denise->bplcon2 = value;
    } else if (reg == BLITREF_BPLCON3) {
        denise->bplcon3 = value;
    } else if (reg == BLITREF_CLXCON) {
        denise->clxcon = value;
    }
}

/* Bits 0, 2, 4 and 6. */
static unsigned playfield_of(unsigned planes)
{
    return (planes & 1) | (planes >> 1 & 2) | (planes >> 2 & 4) | (planes >> 3 & 8);
}

/* Hold and modify: two of the planes say which part of the last colour the others replace. */
static uint16_t modified_colour(const Denise *denise, unsigned planes, uint16_t last)
{
    static const unsigned positions[] = {0, 0, 8, 4};
    const bool eight = denise->bplcon0 & BLITREF_BPU3;
    const unsigned control = (eight ? planes : planes >> 4) & 3;
    if (control == 0) {
        return denise->colours[eight ? planes >> 2 : planes];
    }
    const unsigned level = eight ? planes >> 4 : planes & 0xf;
    return (uint16_t)((last & ~(0xfU << positions[control])) | level << positions[control]);
}

uint16_t denise_playfield_colour(const Denise *denise, unsigned planes, uint16_t last)
{
    if (denise->bplcon0 & BLITREF_DBLPF) {
        const unsigned first = playfield_of(planes), second = playfield_of(planes >> 1);
        const bool second_shows = second && (!first || (denise->bplcon2 & BPLCON2_PF2PRI));
        return denise->colours[second_shows ? 8 + second : first];
    }
    if (denise->bplcon0 & BLITREF_HAM) {
        return modified_colour(denise, planes, last);
    }
    const bool half_bright =
        planes >= BANK_COLOURS && (denise->bplcon0 >> 12 & 7) == BLITREF_PLANES;
    return half_bright ? denise->colours[planes % BANK_COLOURS] >> 1 & 0x777
                       : denise->colours[planes];
}

unsigned denise_sprite_register(const Denise *denise, const BlitrefDot *dot)
{
    const unsigned pair = (unsigned)g_bit_nth_lsf(dot->sprites, -1) / 4;
    const unsigned bits = dot->sprites >> 4 * pair & 0xf;
    const unsigned first = denise->bplcon0 & BLITREF_DBLPF ? dot->planes & 0x55 : 0;
    const unsigned second = dot->planes ^ first;
    if ((first && pair >= (denise->bplcon2 & 7U)) ||
        (second && pair >= (denise->bplcon2 >> 3 & 7U))) {
        return 0;
    }
    if (denise->attached >> pair & 1) {
        return FIRST_SPRITE_COLOUR + bits;
    }
    return FIRST_SPRITE_COLOUR + 4 * pair + (bits & 3 ? bits & 3 : bits >> 2);
}

uint16_t denise_marked_bits(const Denise *denise, bool has_sprites)
{
    enum {
        PLAYFIELDS = 0x0001,
        ODD_PLANES = 0x001e,
        EVEN_PLANES = 0x01e0,
        SPRITES = 0x7e00
    };
    const unsigned enabled = denise->clxcon >> BLITREF_ENBP_POSITION;
    const bool odd = enabled & 0x15, even = enabled & 0x2a;
    return (uint16_t)(SPRITES | (odd ? ODD_PLANES : 0) | (even ? EVEN_PLANES : 0) |
                      (odd && even && !has_sprites ? PLAYFIELDS : 0));
}
