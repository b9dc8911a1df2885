/* The collision model's registers, and the course of a frame. */
#include <blitref/collision.h>

#include "display.h"

enum {
    DDF_BITS = 0x00fc,
    POINTER_BYTES = 4,
};

void blitref_collision_reset(BlitrefCollision *unit)
{
    *unit = (BlitrefCollision){.line = BLITREF_SHOWN_LINES};
}

static void write_plane_or_sprite(BlitrefCollision *unit, uint16_t reg, uint16_t value)
{
    if (reg >= BLITREF_BPLPTH(1) && reg < BLITREF_BPLPTH(BLITREF_PLANES + 1)) {
        pointer_write(&unit->plane_pointer[(reg - BLITREF_BPLPTH(1)) / POINTER_BYTES], reg, value);
    } else if (reg >= BLITREF_SPRPTH(0) && reg < BLITREF_SPRPTH(BLITREF_SPRITES)) {
        pointer_write(&unit->sprite_pointer[(reg - BLITREF_SPRPTH(0)) / POINTER_BYTES], reg, value);
    } else if (reg >= BLITREF_SPRPOS(0) && reg < BLITREF_SPRPOS(BLITREF_SPRITES)) {
        blitref_sprites_write(unit, reg, value);
    }
}

void blitref_collision_write(BlitrefCollision *unit, uint16_t reg, uint16_t value)
{
    if (reg % WORD_BYTES != 0) {
        return;
    }
    switch (reg) {
    case BLITREF_DMACON:
        dmacon_write(&unit->dmacon, value);
        break;
    case BLITREF_CLXCON:
        unit->clxcon = value;
        break;
    case BLITREF_DIWSTRT:
        unit->diwstrt = value;
        break;
    case BLITREF_DIWSTOP:
        unit->diwstop = value;
        break;
    case BLITREF_DDFSTRT:
        unit->ddfstrt = value & DDF_BITS;
        break;
    case BLITREF_DDFSTOP:
        unit->ddfstop = value & DDF_BITS;
        break;
    case BLITREF_BPLCON0:
        unit->bplcon0 = value;
        break;
    case BLITREF_BPLCON1:
        unit->bplcon1 = value;
        break;
    case BLITREF_BPL1MOD:
    case BLITREF_BPL2MOD:
        unit->modulo[reg == BLITREF_BPL2MOD] = modulo_from(value);
        break;
    default:
        write_plane_or_sprite(unit, reg, value);
    }
}

uint16_t blitref_collision_peek(const BlitrefCollision *unit)
{
    return unit->clxdat | BLITREF_CLXDAT_EMPTY;
}

uint16_t blitref_collision_read(BlitrefCollision *unit)
{
    const uint16_t clxdat = blitref_collision_peek(unit);
    unit->clxdat = 0;
    return clxdat;
}

void blitref_collision_begin_frame(BlitrefCollision *unit)
{
    unit->clxdat = 0;
    unit->line = 0;
    for (unsigned plane = 0; plane < BLITREF_PLANES; plane++) {
        unit->plane_address[plane] = unit->plane_pointer[plane];
    }
    blitref_sprites_begin_frame(unit);
}

void blitref_collision_frame(BlitrefCollision *unit, const BlitrefRam *ram)
{
    blitref_collision_begin_frame(unit);
    while (unit->line < BLITREF_SHOWN_LINES) {
        blitref_collision_next_line(unit, ram);
    }
}
