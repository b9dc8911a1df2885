#include "model/scene.h"

#include "model/rig.h"

enum {
    LIST_BYTES = 64,
    PLANE_BYTES = 0x500,
    LINE_PIXELS = 512,
};

uint32_t scene_plane_address(int plane)
{
    return (uint32_t)(SCENE_PLANES + plane * PLANE_BYTES);
}

static void write_word(BlitrefCollision *unit, int reg, int value)
{
    blitref_collision_write(unit, (uint16_t)reg, (uint16_t)value);
}

static void write_pointer(BlitrefCollision *unit, int reg, uint32_t address)
{
    write_word(unit, reg, (int)(address >> 16));
    write_word(unit, reg + 2, (int)address);
}

static void set_up_sprite(const SceneSprite *sprite, int n, BlitrefCollision *unit,
                          const BlitrefRam *ram)
{
    const int h = sprite->x - 1, stop = sprite->top + sprite->height;
    const uint32_t address = (uint32_t)(SCENE_SPRITE_LISTS + n * LIST_BYTES);
    uint16_t *const list = blitref_ram_word(ram, address), *next = list;
    *next++ = (uint16_t)(sprite->top << 8 | h >> 1);
    *next++ = (uint16_t)(stop << 8 | sprite->top >> 8 << 2 | stop >> 8 << 1 | (h & 1));
    for (int row = 0; row < sprite->height; row++) {
        *next++ = sprite->data[row];
        *next++ = sprite->datb[row];
    }
    next[0] = next[1] = 0;

    write_pointer(unit, BLITREF_SPRPTH(n), address);
    if (sprite->height > 0) {
        write_word(unit, BLITREF_SPRPOS(n), list[0]);
        write_word(unit, BLITREF_SPRCTL(n), list[1]);
        write_word(unit, BLITREF_SPRDATB(n), sprite->datb[0]);
        write_word(unit, BLITREF_SPRDATA(n), sprite->data[0]);
    }
}

void scene_set_up(const Scene *scene, BlitrefCollision *unit, const BlitrefRam *ram)
{
    blitref_collision_reset(unit);
    write_word(unit, BLITREF_DMACON,
               BLITREF_SETCLR | BLITREF_DMAEN | (scene->plane_dma ? BLITREF_BPLEN : 0) |
                   (scene->sprite_dma ? BLITREF_SPREN : 0));
    write_word(unit, BLITREF_DIWSTRT, scene->top << 8 | scene->left);
    write_word(unit, BLITREF_DIWSTOP, scene->bottom << 8 | (scene->right - 256));
    write_word(unit, BLITREF_DDFSTRT, scene->ddfstrt);
    write_word(unit, BLITREF_DDFSTOP, scene->ddfstop);
    write_word(unit, BLITREF_BPLCON0,
               scene->planes << BLITREF_PLANES_POSITION | (scene->hires ? BLITREF_HIRES : 0) |
                   (scene->dual ? BLITREF_DBLPF : 0));
    write_word(unit, BLITREF_BPLCON1, scene->scroll[1] << 4 | scene->scroll[0]);
    write_word(unit, BLITREF_BPL1MOD, scene->modulo[0]);
    write_word(unit, BLITREF_BPL2MOD, scene->modulo[1]);
    write_word(unit, BLITREF_CLXCON, scene->clxcon);
    for (int plane = 0; plane < BLITREF_PLANES; plane++) {
        write_pointer(unit, BLITREF_BPLPTH(plane + 1), scene_plane_address(plane));
    }
    for (int n = 0; n < BLITREF_SPRITES; n++) {
        set_up_sprite(&scene->sprites[n], n, unit, ram);
    }
}

/* One line of a scene, with what its fetch comes to. */
typedef struct {
    const Scene *scene;
    const BlitrefRam *ram;
    int y, planes, words, first_x;
} Beam;

static Beam beam_at(const Scene *scene, const BlitrefRam *ram, int y)
{
    Beam beam = {scene, ram, y, scene->planes, 0, 2 * scene->ddfstrt + (scene->hires ? 9 : 17)};
    for (int cycle = scene->ddfstrt; cycle < scene->ddfstop + 8; cycle += 8) {
        beam.words += scene->hires ? 2 : 1;
    }
    if (!scene->plane_dma || beam.words == 0 || (scene->hires && scene->planes > 4)) {
        beam.planes = 0;
    }
    return beam;
}

/* `half` tells the two hires pixels of a lores one apart. */
static bool plane_pixel(const Beam *beam, int plane, int x, int half)
{
    const Scene *scene = beam->scene;
    const int lores = x - beam->first_x - scene->scroll[plane % 2];
    const int pixel = scene->hires ? 2 * lores + half : lores;
    const int row = (beam->y - scene->top) * (2 * beam->words + scene->modulo[plane % 2]);
    return plane < beam->planes && lores >= 0 && pixel < 16 * beam->words &&
           ram_pixel(beam->ram, scene_plane_address(plane) + (uint32_t)row, (unsigned)pixel);
}

static bool planes_match(const Beam *beam, int first_plane, int x, int half)
{
    for (int plane = first_plane; plane < BLITREF_PLANES; plane += 2) {
        if (bit_of(beam->scene->clxcon, 6 + (unsigned)plane) &&
            plane_pixel(beam, plane, x, half) != bit_of(beam->scene->clxcon, (unsigned)plane)) {
            return false;
        }
    }
    return true;
}

static bool sprite_pixel(const Beam *beam, int n, int x)
{
    const SceneSprite *sprite = &beam->scene->sprites[n];
    const int row = beam->scene->sprite_dma ? beam->y - sprite->top : 0, column = x - sprite->x;
    const bool counts = n % 2 == 0 || bit_of(beam->scene->clxcon, 12 + (unsigned)n / 2);
    return counts && row >= 0 && row < sprite->height && column >= 0 && column < 16 &&
           bit_of(sprite->data[row] | sprite->datb[row], (unsigned)(15 - column));
}

/* `groups` has a bit for each group with a pixel here. */
static uint16_t pixel_hits(bool odd, bool even, unsigned groups)
{
    static const unsigned PAIRS[] = {0x3, 0x5, 0x9, 0x6, 0xa, 0xc};
    unsigned hits = (odd && even) | (odd ? groups << 1 : 0) | (even ? groups << 5 : 0);
    for (unsigned pair = 0; pair < 6; pair++) {
        hits |= (groups & PAIRS[pair]) == PAIRS[pair] ? 1U << (9 + pair) : 0;
    }
    return (uint16_t)hits;
}

static void add_pixel(const Beam *beam, int x, int half, BlitrefLineHits *line)
{
    const Scene *scene = beam->scene;
    const bool even = planes_match(beam, 1, x, half);
    const bool odd = planes_match(beam, 0, x, half) && (scene->dual || even);
    unsigned groups = 0, barely_lost = 0;
    for (int n = 0; n < BLITREF_SPRITES; n++) {
        const unsigned group = (unsigned)sprite_pixel(beam, n, x) << n / 2;
        if (!scene->sprite_dma || beam->planes == 0 || 0x18 + 4 * n < scene->ddfstrt) {
            groups |= group;
        } else if (0x18 + 4 * n == scene->ddfstrt) {
            barely_lost = group;
        }
    }

    const uint16_t hits = pixel_hits(odd, even, groups);
    const bool fetched = beam->planes > 0 && x >= beam->first_x;
    if (x < scene->left) {
        line->doubtful[BLITREF_DOUBT_LEFT_EDGE] |= x == scene->left - 1 && fetched ? hits : 0;
    } else if (x >= scene->right || !fetched) {
        line->doubtful[BLITREF_DOUBT_BORDER] |= hits;
    } else {
        line->hits |= hits;
        *(half ? &line->doubtful[BLITREF_DOUBT_HIRES] : &line->certain) |= hits;
        line->doubtful[BLITREF_DOUBT_SPRITE_SLOT] |=
            pixel_hits(odd, even, groups | barely_lost) &
            (uint16_t)~pixel_hits(odd, even, groups & ~barely_lost);
    }
}

BlitrefLineHits scene_line_hits(const Scene *scene, const BlitrefRam *ram, int y)
{
    const Beam beam = beam_at(scene, ram, y);
    BlitrefLineHits line = {0};
    for (int x = 0; y >= scene->top && y < scene->bottom && x < LINE_PIXELS; x++) {
        for (int half = 0; half <= scene->hires; half++) {
            add_pixel(&beam, x, half, &line);
        }
    }
    return line;
}
