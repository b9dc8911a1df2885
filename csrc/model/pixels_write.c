/* Denise's registers, and the doubts that a write in mid-line raises. */
#include <string.h>

#include "denise.h"

enum {
    MODE_CHANGE_PIXELS = 48,
    CLXCON_PLANES = (1 << BLITREF_PLANES) - 1,
    CLXCON2_PLANES = 3,
    EVEN_SPRITES = 0x55,
    PLANE_7 = 1 << 6,
    ODD_FINE_SCROLL = 0x0300, /* in BPLCON1 */
    EVEN_FINE_SCROLL = 0x3000,
    FINE_POSITION = 0x0018, /* in SPRnCTL */
};

static unsigned scroll_of(const BlitrefPixels *pixels, unsigned parity)
{
    const unsigned bits = pixels->bplcon1 >> 4 * parity;
    return (bits & 0xf) | (pixels->chipset == BLITREF_AGA ? (bits >> 10 & 3) << 4 : 0);
}

static unsigned planes_in_aga_doubt(const BlitrefPixels *pixels)
{
    if (pixels->too_many_planes) {
        return ALL_PLANES;
    }
    unsigned planes = (pixels->fmode & BLITREF_FMODE_PLANES) == FMODE_UNSETTLED ? ALL_PLANES : 0;
    planes |= pixels->bplcon1 & ODD_FINE_SCROLL ? ODD_PLANES : 0;
    planes |= pixels->bplcon1 & EVEN_FINE_SCROLL ? EVEN_PLANES : 0;
    planes |= (pixels->bplcon0 & BLITREF_HAM) && pixels->count == 7 ? PLANE_7 : 0;
    return planes & ((1U << pixels->count) - 1);
}

/* From BPLCON0, BPLCON1 and FMODE. */
static void decode_mode(BlitrefPixels *pixels)
{
    const bool aga = pixels->chipset == BLITREF_AGA;
    const unsigned count = min_of(planes_asked(pixels->chipset, pixels->bplcon0),
                                  aga ? BLITREF_AGA_PLANES : BLITREF_PLANES);
    pixels->too_many_planes = too_many_planes(pixels->chipset, pixels->bplcon0, pixels->fmode);
    pixels->count = (uint8_t)(pixels->too_many_planes ? 0 : count);
    pixels->hires = pixels->bplcon0 & BLITREF_HIRES;
    pixels->control.dual = pixels->bplcon0 & BLITREF_DBLPF;
    pixels->load_mask = (uint8_t)((WORD_BITS * fmode_words(pixels->fmode) >> pixels->hires) - 1);
    pixels->scroll[0] = (uint8_t)scroll_of(pixels, 0);
    pixels->scroll[1] = (uint8_t)scroll_of(pixels, 1);
    pixels->aga_planes = (uint8_t)(aga ? planes_in_aga_doubt(pixels) : 0);
}

/* This zeroes CLXCON2 too. */
static void write_clxcon(BlitrefControl *control, unsigned value)
{
    control->enabled = value >> BLITREF_ENBP_POSITION & CLXCON_PLANES;
    control->wanted = value & CLXCON_PLANES;
    control->sprites = EVEN_SPRITES;
    for (unsigned group = 0; group < BLITREF_SPRITES / 2; group++) {
        control->sprites |=
            (uint8_t)((value >> (BLITREF_ENSP_POSITION + group) & 1) << (2 * group + 1));
    }
}

static void write_clxcon2(BlitrefControl *control, unsigned value)
{
    const unsigned enabled = value >> BLITREF_ENBP_POSITION & CLXCON2_PLANES;
    const unsigned wanted = value & CLXCON2_PLANES;
    control->enabled = (uint8_t)((control->enabled & CLXCON_PLANES) | enabled << BLITREF_PLANES);
    control->wanted = (uint8_t)((control->wanted & CLXCON_PLANES) | wanted << BLITREF_PLANES);
}

static uint8_t with_member(unsigned set, unsigned number, bool member)
{
    return (uint8_t)((set & ~(1U << number)) | (unsigned)member << number);
}

static uint16_t h_with_pos(const BlitrefSprite *sprite, uint64_t data)
{
    return (uint16_t)((data >> BLITREF_FIRST_WORD & 0xff) << 1 | (sprite->h & BLITREF_SH0));
}

static ALWAYS_INLINE void write_sprite(BlitrefPixels *pixels, unsigned reg, uint64_t data,
                                       bool by_hand)
{
    const unsigned number = sprite_of(reg);
    BlitrefSprite *sprite = &pixels->sprites[number];
    if (reg == BLITREF_SPRPOS(number)) {
        sprite->h = h_with_pos(sprite, data);
    } else if (reg == BLITREF_SPRCTL(number)) {
        sprite->h = (sprite->h & 0x1fe) | (data >> BLITREF_FIRST_WORD & BLITREF_SH0);
        sprite->fine =
            pixels->chipset != BLITREF_OCS && (data >> BLITREF_FIRST_WORD & FINE_POSITION);
        pixels->armed = with_member(pixels->armed, number, false);
    } else {
        const bool datb = reg == BLITREF_SPRDATB(number);
        sprite->data[datb] = data;
        sprite->by_hand = with_member(sprite->by_hand, datb, by_hand);
        pixels->armed |= (uint8_t)((unsigned)!datb << number);
    }
    if (pixels->armed >> number & 1 && sprite->h >= PIXELS_PER_CYCLE * pixels->cycle) {
        pixels->next_match = (uint16_t)min_of(pixels->next_match, sprite->h);
    }
}

static inline void write_plane(BlitrefPixels *pixels, unsigned plane, uint64_t data, bool by_hand)
{
    pixels->data[plane] = data;
    pixels->by_hand[plane] = by_hand;
    pixels->awaits_bpl1dat = plane != 0;
    if (plane != 0) {
        return;
    }
    memcpy(pixels->held, pixels->data, sizeof pixels->held);
    pixels->waiting[0] = pixels->waiting[1] = pixels->started = true;
    pixels->blank_lines = 0;
    for (unsigned i = 0; (pixels->fmode & BLITREF_FMODE_PLANES) && i < pixels->count; i++) {
        pixels->line_aga_planes |= (uint8_t)(pixels->by_hand[i] << i);
    }
}

static bool is_plane_data(const BlitrefPixels *pixels, unsigned reg)
{
    const unsigned planes = pixels->chipset == BLITREF_AGA ? BLITREF_AGA_PLANES : BLITREF_PLANES;
    return in_range(reg, BLITREF_BPLDAT(1), BLITREF_BPLDAT(planes + 1)) && reg % WORD_BYTES == 0;
}

static bool is_control(const BlitrefPixels *pixels, unsigned reg)
{
    switch (reg) {
    case BLITREF_CLXCON:
    case BLITREF_CLXCON2:
    case BLITREF_BPLCON0:
    case BLITREF_BPLCON1:
    case BLITREF_FMODE:
    case BLITREF_DIWSTRT:
    case BLITREF_DIWSTOP:
    case BLITREF_DIWHIGH:
        return chipset_has(pixels->chipset, reg);
    default:
        return false;
    }
}

static void write_control(BlitrefPixels *pixels, unsigned reg, uint16_t value)
{
    BlitrefWindow *window = &pixels->window;
    switch (reg) {
    case BLITREF_CLXCON:
        write_clxcon(&pixels->control, value);
        return;
    case BLITREF_CLXCON2:
        write_clxcon2(&pixels->control, value);
        return;
    case BLITREF_BPLCON0:
        pixels->bplcon0 = value;
        break;
    case BLITREF_BPLCON1:
        pixels->bplcon1 = value;
        break;
    case BLITREF_FMODE:
        pixels->fmode = value;
        break;
    default:
        window_write(window, reg, value);
        window->lines_open = lines_open_after(&window->edges, window->lines_open, pixels->line);
        return;
    }
    decode_mode(pixels);
}

void blitref_pixels_set(BlitrefPixels *pixels, uint16_t reg, uint16_t value)
{
    const uint64_t data = (uint64_t)value << BLITREF_FIRST_WORD;
    pixels->blank_lines = 0;
    if (is_plane_data(pixels, reg)) {
        write_plane(pixels, plane_of(reg), data, true);
        pixels->awaits_bpl1dat = false;
    } else if (is_sprite_register(reg) && reg % WORD_BYTES == 0) {
        write_sprite(pixels, reg, data, true);
    } else if (is_control(pixels, reg)) {
        write_control(pixels, reg, value);
    }
}

static void show_cycle_of(BlitrefPixels *pixels, const BlitrefAccess *access)
{
    blitref_pixels_run(pixels, access->line, access->cycle + 1U);
}

NEVER_INLINE static void take_bpl1dat(BlitrefPixels *pixels, const BlitrefAccess *access)
{
    const bool goes_on = pixels->started && pixels->line == access->line &&
                         PIXELS_PER_CYCLE * pixels->cycle > STARTED_ENDS_X;
    if (!goes_on) {
        blitref_pixels_run(pixels, access->line, access->cycle);
        pixels->starting = true;
        show_cycle_of(pixels, access);
        pixels->starting = false;
    } else if (!blitref_pixels_load_ahead(pixels, access->cycle + 1U)) {
        show_cycle_of(pixels, access);
    }
    write_plane(pixels, 0, access->data, access->owner != BLITREF_OWNER_PLANES);
}

/* How far into its own cycle a write lets its sprite match, in some implementations: 0, 1 or more.
 */
static unsigned late_match_at(const BlitrefPixels *pixels, const BlitrefAccess *access)
{
    const unsigned number = sprite_of(access->reg), x = first_x_of(access->cycle);
    const BlitrefSprite *sprite = &pixels->sprites[number];
    const bool armed = pixels->armed >> number & 1;
    if (access->reg == BLITREF_SPRDATA(number) && !armed) {
        return sprite->h - x;
    }
    const uint16_t h = h_with_pos(sprite, access->data);
    return access->reg == BLITREF_SPRPOS(number) && armed && h != sprite->h ? h - x
                                                                            : PIXELS_PER_CYCLE;
}

/* Makes unknown what such a match would show, and what it would cut short. */
NEVER_INLINE static void show_late_match(BlitrefPixels *pixels, const BlitrefAccess *access,
                                         unsigned match_at)
{
    const unsigned number = sprite_of(access->reg);
    BlitrefSprite *sprite = &pixels->sprites[number];
    const uint64_t row = sprite->data[0] | sprite->data[1];
    const uint64_t late_row = row | (access->reg == BLITREF_SPRDATA(number) ? access->data : 0);

    blitref_pixels_run(pixels, access->line, access->cycle);
    sprite->unknown |= late_row >> (match_at + 1) | sprite->shifter[0] | sprite->shifter[1] |
                       (pixels->matched >> number & 1 ? row : 0);
    sprite->doubt = BLITREF_DOUBT_SPRITE_MATCH;
    pixels->shifting |= (uint8_t)(1U << number);
    show_cycle_of(pixels, access);
    sprite->unknown |= late_row << (1 - match_at) | sprite->shifter[0] | sprite->shifter[1];
    pixels->shifting |= (uint8_t)(1U << number);
}

/* Whether the sprite does nothing, before or after the write, in the pixels yet to be shown up to
 * it. If so they can wait, and the writes of sprite DMA cut no spans. */
static bool sprite_is_out_of_reach(const BlitrefPixels *pixels, const BlitrefAccess *access)
{
    const unsigned number = sprite_of(access->reg);
    return is_sprite_data(access->reg) && access->line == pixels->line && pixels->cycle > 0 &&
           !((pixels->shifting | pixels->matched) >> number & 1) &&
           pixels->sprites[number].h >= PIXELS_PER_CYCLE * (access->cycle + 1U);
}

NEVER_INLINE static void take_sprite(BlitrefPixels *pixels, const BlitrefAccess *access)
{
    if (!sprite_is_out_of_reach(pixels, access)) {
        const unsigned match_at = late_match_at(pixels, access);
        if (match_at < PIXELS_PER_CYCLE) {
            show_late_match(pixels, access, match_at);
        }
        show_cycle_of(pixels, access);
    }
    write_sprite(pixels, access->reg, access->data, access->owner != BLITREF_OWNER_SPRITE);
    pixels->blank_lines = 0;
}

static bool planes_under_way(const BlitrefPixels *pixels)
{
    uint64_t bits = 0;
    for (unsigned plane = 0; plane < BLITREF_AGA_PLANES; plane++) {
        bits |= pixels->shifter[plane];
    }
    return bits != 0 || pixels->awaits_bpl1dat || pixels->waiting[0] || pixels->waiting[1] ||
           (pixels->started && pixels->columns_open);
}

NEVER_INLINE static void take_control(BlitrefPixels *pixels, const BlitrefAccess *access)
{
    show_cycle_of(pixels, access);
    const BlitrefControl control = pixels->control;
    const uint8_t load_mask = pixels->load_mask;
    const bool too_many_planes = pixels->too_many_planes;
    write_control(pixels, access->reg, (uint16_t)(access->data >> BLITREF_FIRST_WORD));
    pixels->blank_lines = 0;

    if (memcmp(&control, &pixels->control, sizeof control) != 0) {
        pixels->control_pixels = LATENCY_PIXELS;
    }
    if ((load_mask != pixels->load_mask || too_many_planes != pixels->too_many_planes) &&
        planes_under_way(pixels)) {
        pixels->mode_pixels = MODE_CHANGE_PIXELS;
    }
}

NEVER_INLINE static void take_write(BlitrefPixels *pixels, const BlitrefAccess *access)
{
    const unsigned reg = access->reg;
    if (reg == BLITREF_NO_WRITE) {
        return;
    }
    if (access->doubted != pixels->doubted) {
        blitref_pixels_run(pixels, access->line, access->cycle);
        pixels->doubted = access->doubted;
        pixels->line_doubted |= access->doubted;
        pixels->blank_lines = 0;
    }
    if (reg == BLITREF_BPLDAT(1)) {
        take_bpl1dat(pixels, access);
    } else if (is_plane_data(pixels, reg)) {
        write_plane(pixels, plane_of(reg), access->data, access->owner != BLITREF_OWNER_PLANES);
    } else if (is_sprite_register(reg) && reg % WORD_BYTES == 0) {
        take_sprite(pixels, access);
    } else if (is_control(pixels, reg)) {
        take_control(pixels, access);
    }
}

static ALWAYS_INLINE void write_one(BlitrefPixels *pixels, const BlitrefAccess *access)
{
    /* The other planes' words change nothing until BPL1DAT is written. */
    const unsigned plane = plane_of(access->reg);
    if (access->owner == BLITREF_OWNER_PLANES && in_range(plane, 1, BLITREF_AGA_PLANES) &&
        access->doubted == pixels->doubted) {
        write_plane(pixels, plane, access->data, false);
    } else {
        take_write(pixels, access);
    }
}

void blitref_pixels_write(BlitrefPixels *pixels, const BlitrefAccess *access)
{
    write_one(pixels, access);
}

void blitref_pixels_write_all(BlitrefPixels *pixels, const BlitrefAccess *accesses, size_t count)
{
    for (const BlitrefAccess *access = accesses; access < accesses + count; access++) {
        write_one(pixels, access);
    }
}

void blitref_pixels_reset(BlitrefPixels *pixels, BlitrefChipset chipset)
{
    *pixels = (BlitrefPixels){.chipset = chipset};
    write_control(pixels, BLITREF_CLXCON, 0);
    write_control(pixels, BLITREF_BPLCON0, 0);
    write_control(pixels, BLITREF_DIWSTRT, 0);
}
