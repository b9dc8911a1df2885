/* The collisions of one line: which pixels are compared, and what each comparison sets. */
#include "display.h"

enum {
    /* The first CLXDAT bit of each kind. */
    HIT_PLAYFIELDS = 0,
    HIT_ODD_SPRITE = 1,
    HIT_EVEN_SPRITE = 5,
    HIT_SPRITE_PAIR = 9,

    CLXCON_SPRITES_POSITION = 12,
    SPRITE_0_LIMIT = 0x18, /* a fetch that starts no later than this takes sprite 0's cycles */
    CYCLES_PER_SPRITE = 4,
};

/* The CLXDAT bits in which each group takes part. */
static const uint16_t GROUP_HITS[SPRITE_GROUPS] = {0x0e22, 0x3244, 0x5488, 0x6910};

static bool line_in_window(const BlitrefCollision *unit)
{
    const unsigned top = unit->diwstrt >> 8;
    const unsigned stop = unit->diwstop >> 8;
    return unit->line >= top && unit->line < (stop < 0x80 ? stop + 0x100 : stop);
}

static unsigned hit_if(uint64_t pixels, unsigned bit)
{
    return (unsigned)(pixels != 0) << bit;
}

static unsigned sprite_hits(uint64_t odd, uint64_t even, const uint64_t groups[SPRITE_GROUPS])
{
    unsigned hits = 0, pair = HIT_SPRITE_PAIR;
    for (unsigned group = 0; group < SPRITE_GROUPS; group++) {
        hits |= hit_if(odd & groups[group], HIT_ODD_SPRITE + group);
        hits |= hit_if(even & groups[group], HIT_EVEN_SPRITE + group);
        for (unsigned other = group + 1; other < SPRITE_GROUPS; other++) {
            hits |= hit_if(groups[group] & groups[other], pair++);
        }
    }
    return hits;
}

static uint16_t hits_in(Span span, const Matches *matches, const SpriteRows *sprites)
{
    unsigned hits = 0;
    for (unsigned limb = span.left / LIMB_BITS; limb * LIMB_BITS < span.right; limb++) {
        const uint64_t compared = span_in_limb(span, limb);
        const uint64_t odd = matches->odd.limbs[limb], even = matches->even.limbs[limb];
        uint64_t groups[SPRITE_GROUPS], any_sprite = 0;
        for (unsigned group = 0; group < SPRITE_GROUPS; group++) {
            groups[group] = sprites->groups[group].limbs[limb] & compared;
            any_sprite |= groups[group];
        }
        hits |= hit_if(odd & even & compared, HIT_PLAYFIELDS);
        if (any_sprite) {
            hits |= sprite_hits(odd, even, groups);
        }
    }
    return (uint16_t)hits;
}

/* A line of the window. */
typedef struct {
    Fetch fetch;
    Matches matches[HIRES_PHASES];
    SpriteRows sprites;
} Picture;

static uint16_t hits_in_all_phases(Span span, const Picture *picture, const SpriteRows *sprites)
{
    const uint16_t first = hits_in(span, &picture->matches[0], sprites);
    return picture->fetch.hires ? first | hits_in(span, &picture->matches[1], sprites) : first;
}

static bool sprite_counts(const BlitrefCollision *unit, unsigned n)
{
    return n % 2 == 0 || (unit->clxcon >> (CLXCON_SPRITES_POSITION + n / 2) & 1);
}

/* By how many cycles sprite n's DMA escapes the display fetch. At 0 or less the sprite is lost. */
static int sprite_margin(const BlitrefCollision *unit, const Fetch *fetch, unsigned n)
{
    if (fetch->planes == 0 || !dma_enabled(unit->dmacon, BLITREF_SPREN)) {
        return BLITREF_CYCLES_PER_LINE;
    }
    return unit->ddfstrt - (SPRITE_0_LIMIT + CYCLES_PER_SPRITE * (int)n);
}

/* What a sprite that is not in the picture would hit. */
static uint16_t hits_of_lost_sprite(Span span, const Picture *picture, unsigned group,
                                    SpriteSlice slice)
{
    SpriteRows sprites = picture->sprites;
    sprites.groups[group] = (Row){0};
    row_draw(&sprites.groups[group], slice.x, slice.opaque);
    return hits_in_all_phases(span, picture, &sprites) & GROUP_HITS[group];
}

/* The part of the window in which pixels are compared. It always reaches the right border. */
static Span compared_span(Span window, const Fetch *fetch)
{
    if (fetch->planes == 0 || fetch->first_x > window.right) {
        return (Span){window.right, window.right};
    }
    return (Span){fetch->first_x > window.left ? fetch->first_x : window.left, window.right};
}

static BlitrefLineHits compare(Span window, Span compared, const Picture *picture)
{
    const SpriteRows *sprites = &picture->sprites;
    BlitrefLineHits line = {.certain = hits_in(compared, &picture->matches[0], sprites)};
    if (picture->fetch.hires) {
        line.doubtful[BLITREF_DOUBT_HIRES] = hits_in(compared, &picture->matches[1], sprites);
    }
    line.hits = line.certain | line.doubtful[BLITREF_DOUBT_HIRES];

    if (picture->fetch.planes != 0 && picture->fetch.first_x < window.left) {
        line.doubtful[BLITREF_DOUBT_LEFT_EDGE] =
            hits_in_all_phases((Span){window.left - 1, window.left}, picture, sprites);
    }
    line.doubtful[BLITREF_DOUBT_BORDER] =
        hits_in_all_phases((Span){window.left, compared.left}, picture, sprites) |
        hits_in_all_phases((Span){window.right, ROW_PIXELS}, picture, sprites);
    return line;
}

static BlitrefLineHits show_window_line(BlitrefCollision *unit, const BlitrefRam *ram,
                                        const SpriteSlice slices[BLITREF_SPRITES])
{
    Picture picture = {.fetch = blitref_playfields_fetch(unit)};
    blitref_playfields_next(unit, ram, &picture.fetch, picture.matches);

    unsigned barely_lost = BLITREF_SPRITES;
    for (unsigned n = 0; n < BLITREF_SPRITES; n++) {
        if (slices[n].opaque != 0 && sprite_counts(unit, n)) {
            const int margin = sprite_margin(unit, &picture.fetch, n);
            if (margin > 0) {
                row_draw(&picture.sprites.groups[n / 2], slices[n].x, slices[n].opaque);
            } else if (margin == 0) {
                barely_lost = n;
            }
        }
    }

    const Span window = {unit->diwstrt & 0xffU, (unit->diwstop & 0xffU) + 0x100};
    const Span compared = compared_span(window, &picture.fetch);
    BlitrefLineHits line = compare(window, compared, &picture);
    if (barely_lost != BLITREF_SPRITES) {
        line.doubtful[BLITREF_DOUBT_SPRITE_SLOT] =
            hits_of_lost_sprite(compared, &picture, barely_lost / 2, slices[barely_lost]);
    }
    return line;
}

BlitrefLineHits blitref_collision_next_line(BlitrefCollision *unit, const BlitrefRam *ram)
{
    BlitrefLineHits line = {0};
    if (unit->line >= BLITREF_SHOWN_LINES) {
        return line;
    }
    SpriteSlice slices[BLITREF_SPRITES];
    blitref_sprites_next(unit, ram, slices);
    if (line_in_window(unit)) {
        line = show_window_line(unit, ram, slices);
    }
    unit->clxdat |= line.hits;
    unit->line++;
    return line;
}
