/* The beam's registers, and the delay after which each user of the bus sees a write to one. */
#include "agnus.h"

/* A write in cycle w counts from w + this. For the copper it is always 1. */
enum {
    MODULO_DELAY = 2,
    POINTER_DELAY = 2,
    SPRITE_DELAY = 3,
    FETCH_DELAY = 4,
    DDFSTRT_DELAY = 5, /* in the cycle before, neither value matches */
    DDFSTOP_DELAY = 6,
    MAX_DELAY = DDFSTOP_DELAY,
};

enum {
    NO_CHANNEL = BLITREF_AGA_PLANES + BLITREF_SPRITES,
    QUEUE_LENGTH = sizeof((BlitrefBeam){0}.writes) / sizeof((BlitrefBeam){0}.writes[0]),
    BPLCON3_SPRITE_BITS = 0x00c2, /* their resolution, and whether they show in the border */
    BPLCON4_PLANE_BITS = 0xff00,  /* inverts planes */
};

/* The channel whose pointer this is half of. */
static unsigned channel_of(unsigned reg)
{
    if (in_range(reg, BLITREF_BPLPTH(1), BLITREF_BPLPTH(BLITREF_AGA_PLANES + 1))) {
        return (reg - BLITREF_BPLPTH(1)) / POINTER_BYTES;
    }
    if (in_range(reg, BLITREF_SPRPTH(0), BLITREF_SPRPTH(BLITREF_SPRITES))) {
        return BLITREF_SPRITE_CHANNELS + (reg - BLITREF_SPRPTH(0)) / POINTER_BYTES;
    }
    return NO_CHANNEL;
}

/* For the plane fetch, or 0 if it has no such register. */
static unsigned fetch_delay(unsigned reg)
{
    switch (reg) {
    case BLITREF_BPL1MOD:
    case BLITREF_BPL2MOD:
        return MODULO_DELAY;
    case BLITREF_DMACON:
    case BLITREF_BPLCON0:
    case BLITREF_FMODE:
    case BLITREF_DIWSTRT:
    case BLITREF_DIWSTOP:
    case BLITREF_DIWHIGH:
        return FETCH_DELAY;
    case BLITREF_DDFSTRT:
        return DDFSTRT_DELAY;
    case BLITREF_DDFSTOP:
        return DDFSTOP_DELAY;
    default:
        return 0;
    }
}

/* After which a write counts for all, or 0 if only the copper can care. */
static unsigned longest_delay(unsigned reg)
{
    if (is_sprite_register(reg)) {
        return is_sprite_data(reg) ? 0 : SPRITE_DELAY;
    }
    return channel_of(reg) != NO_CHANNEL ? POINTER_DELAY : fetch_delay(reg);
}

static unsigned queue_index(const BlitrefBeam *beam, unsigned age)
{
    return (beam->newest + QUEUE_LENGTH + 1U - age) % QUEUE_LENGTH;
}

static void reach_fetch(BlitrefPlaneDma *dma, BlitrefChipset chipset, unsigned reg, uint16_t value,
                        unsigned age)
{
    if (age == fetch_delay(reg)) {
        blitref_plane_dma_write(dma, chipset, reg, value);
    } else if (reg == BLITREF_DDFSTRT && age == DDFSTRT_DELAY - 1) {
        dma->ddfstrt = NO_CYCLE;
    }
}

BlitrefPlaneDma blitref_beam_next_plane_dma(const BlitrefBeam *beam)
{
    BlitrefPlaneDma next = beam->planes;
    for (unsigned age = MAX_DELAY - 1; age > 0; age--) {
        if (beam->delayed >> age & 1) {
            const unsigned i = queue_index(beam, age);
            reach_fetch(&next, beam->chipset, beam->writes[i].reg, beam->writes[i].value, age + 1);
        }
    }
    next.window.lines_open =
        lines_open_after(&next.window.edges, next.window.lines_open, beam->line);
    return next;
}

static void note_new_widths(BlitrefBeam *beam, unsigned old_fmode, unsigned old_unit_cycles)
{
    const BlitrefPlaneDma *dma = &beam->planes;
    const unsigned changed = old_fmode ^ dma->fmode;
    const unsigned sprites = beam->sprites.active | beam->sprites.reloading;
    if (dma->running && ((changed & BLITREF_FMODE_PLANES) || dma->unit_cycles != old_unit_cycles)) {
        note_unsettled(beam, BLITREF_NOTE_WIDTH_CHANGED, ALL_PLANES);
    }
    if ((changed & BLITREF_FMODE_SPRITES) && sprites != 0 &&
        in_range(beam->cycle, FIRST_SPRITE_CYCLE, SPRITE_CYCLES_END + FETCH_DELAY)) {
        note_unsettled(beam, BLITREF_NOTE_WIDTH_CHANGED, sprites << BLITREF_SPRITE_CHANNELS);
    }
}

/* Does whatever a write does when it is `age` cycles old. */
static void reach_users(BlitrefBeam *beam, unsigned reg, uint16_t value, unsigned age)
{
    const unsigned channel = channel_of(reg);
    if (channel != NO_CHANNEL) {
        pointer_write(&beam->pointer[channel], (uint16_t)reg, value);
        if ((reg & POINTER_LOW_WORD) && !beam->copper.in_doubt) {
            beam->doubted &= (uint16_t) ~(1U << channel);
        }
    } else if (is_sprite_register(reg)) {
        if (age == SPRITE_DELAY) {
            blitref_sprite_dma_write(beam, reg, value);
        }
    } else {
        if (reg == BLITREF_DMACON && age == SPRITE_DELAY) {
            dmacon_write(&beam->sprites.dmacon, value);
        }
        const unsigned fmode = beam->planes.fmode, unit_cycles = beam->planes.unit_cycles;
        reach_fetch(&beam->planes, beam->chipset, reg, value, age);
        note_new_widths(beam, fmode, unit_cycles);
    }
}

void blitref_beam_age_writes(BlitrefBeam *beam)
{
    beam->delayed = (uint8_t)(beam->delayed << 1);
    beam->newest = (beam->newest + 1U) % QUEUE_LENGTH;
    for (unsigned age = MAX_DELAY; age > 1; age--) {
        if (beam->delayed >> age & 1) {
            const unsigned i = queue_index(beam, age);
            reach_users(beam, beam->writes[i].reg, beam->writes[i].value, age);
            if (age == longest_delay(beam->writes[i].reg)) {
                beam->delayed ^= (uint8_t)(1U << age);
            }
        }
    }
    blitref_plane_dma_follow_line(beam);
}

static bool asks_for_unmodelled(BlitrefChipset chipset, unsigned reg, unsigned value)
{
    switch (reg) {
    case BLITREF_BPLCON0:
        return (value & BLITREF_LACE) || (chipset != BLITREF_OCS && (value & BLITREF_SHRES));
    case BLITREF_BPLCON3:
        return chipset == BLITREF_AGA && (value & BPLCON3_SPRITE_BITS);
    case BLITREF_BPLCON4:
        return value & BPLCON4_PLANE_BITS;
    case BLITREF_BEAMCON0:
        return value != BLITREF_BEAMCON0_PAL;
    case BLITREF_FMODE:
        return value & (BLITREF_SSCAN2 | BLITREF_BSCAN2);
    default:
        return false;
    }
}

void blitref_beam_take_write(BlitrefBeam *beam, unsigned reg, uint16_t value)
{
    if (!chipset_has(beam->chipset, reg)) {
        return;
    }
    if (reg == BLITREF_DMACON) {
        dmacon_write(&beam->registers[reg / WORD_BYTES], value);
    } else {
        beam->registers[reg / WORD_BYTES] = value;
    }
    if (reg == BLITREF_CLXCON) {
        beam->registers[BLITREF_CLXCON2 / WORD_BYTES] = 0;
    } else if (reg == BLITREF_COPJMP1 || reg == BLITREF_COPJMP2) {
        blitref_copper_jump(&beam->copper, reg);
    } else if (asks_for_unmodelled(beam->chipset, reg, value)) {
        note_in_cycle(beam, cycle_just_run(beam), BLITREF_NOTE_NOT_MODELLED, reg);
    }
    if (longest_delay(reg) != 0) {
        beam->writes[beam->newest].reg = (uint16_t)reg;
        beam->writes[beam->newest].value = value;
        beam->delayed |= WRITTEN_LAST_CYCLE;
    }
}

void blitref_beam_give_pointer(BlitrefBeam *beam, unsigned reg, uint16_t value)
{
    const unsigned channel = channel_of(reg);
    if (channel != NO_CHANNEL && chipset_has(beam->chipset, reg)) {
        pointer_write(&beam->given_pointer[channel], (uint16_t)reg, value);
    }
}

uint16_t blitref_beam_peek(const BlitrefBeam *beam, uint16_t reg)
{
    if (!chipset_has(beam->chipset, reg)) {
        return 0;
    }
    const unsigned channel = channel_of(reg);
    if (channel == NO_CHANNEL) {
        return register_of(beam, reg);
    }
    return (uint16_t)(beam->pointer[channel] >> (reg & POINTER_LOW_WORD ? 0 : WORD_BITS));
}
