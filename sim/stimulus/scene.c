/* A random display: its window and fetch, its planes and sprites, and changes that suit it. */
#include "stimulus/builder.h"

enum {
    BYTE = 0xff,
    LOWEST_BOTTOM = 0x80, /* DIWSTOP alone reaches neither an earlier line nor an earlier pixel */
    LOWEST_RIGHT = 0x100,
    LAST_X = 455,
    FIRST_COMPARED_LINE = 26,
    FIRST_DDFSTRT = 0x18,
    DDFSTRT_FOR_ALL_SPRITES = 0x38,
    USUAL_DDFSTOP = 0xd0,
    LAST_DDFSTOP = 0xd8,
    UNMODELLED_BPLCON0_BITS = BLITREF_SHRES | BLITREF_LACE,
    COUNT_FIELD = 7 << BLITREF_PLANES_POSITION | BLITREF_BPU3,
    SPRITE_X_VALUES = 512,
    UNUSED_CTL_BITS = 0x0078,
    EMPTY_SPRITE = 0x25550, /* where few stores fall, as they favour round addresses */
    MAX_IMAGES = 3,
    MAX_IMAGE_LINES = 4,
    MAX_ACCESS_WORDS = 4,
};

static bool is_aga(const Builder *b)
{
    return b->test->chipset == BLITREF_AGA;
}

static uint32_t planes_of_chipset(const Builder *b)
{
    return is_aga(b) ? BLITREF_AGA_PLANES : BLITREF_PLANES;
}

/* The bits of a write that ask for what docs/display.md lists as not modelled. The first edition
 * sets them. */
static uint16_t unmodelled_bits(const Builder *b, uint16_t reg)
{
    enum {
        UHRES_LPEN_ERSY = 0x008a,
        SPRES_BRDRSPRT = 0x00c2,
        BPLAM = 0xff00,
        UNALIGNED = 2 * MAX_ACCESS_WORDS - 2,
    };
    if (b->options->first_edition) {
        return 0;
    }
    if (reg >= BLITREF_SPRPOS(0) && reg < BLITREF_SPRPOS(BLITREF_SPRITES)) {
        return has_ecs(b) && reg % 8 == BLITREF_SPRCTL(0) % 8 ? UNUSED_CTL_BITS : 0;
    }
    if (reg == BLITREF_BPL1MOD || reg == BLITREF_BPL2MOD || register_is_pointer(reg - 2)) {
        return is_aga(b) ? UNALIGNED : 0;
    }
    return reg == BLITREF_BPLCON0   ? UHRES_LPEN_ERSY
           : reg == BLITREF_BPLCON3 ? SPRES_BRDRSPRT
           : reg == BLITREF_BPLCON4 ? BPLAM
                                    : 0;
}

/* VPOSW, VHPOSW and the four strobes. */
static bool moves_beam(uint16_t reg)
{
    return reg == 0x02a || reg == 0x02c || (reg >= 0x038 && reg <= 0x03e);
}

/* ---- Geometry, as in docs/display.md ---- */

static int32_t access_words(uint32_t fmode_field)
{
    return fmode_field == 3 ? 4 : fmode_field == 0 ? 1 : 2;
}

static int32_t plane_words(const Scene *scene)
{
    return access_words(scene->fmode & BLITREF_FMODE_PLANES);
}

static int32_t sprite_words(const Scene *scene)
{
    return access_words((scene->fmode & BLITREF_FMODE_SPRITES) >> 2);
}

/* Plane pixels to a lores pixel. */
static int32_t resolution(const Scene *scene)
{
    return scene->bplcon0 & BLITREF_HIRES ? 2 : 1;
}

static int32_t unit_cycles(const Scene *scene)
{
    return MAX(8, 8 * plane_words(scene) / resolution(scene));
}

static int32_t last_unit(const Scene *scene)
{
    const int32_t stop =
        scene->ddfstop > scene->ddfstrt ? MIN(scene->ddfstop, LAST_DDFSTOP) : LAST_DDFSTOP;
    const int32_t unit = unit_cycles(scene);
    return scene->ddfstrt + (MAX(stop - scene->ddfstrt, 0) + unit - 1) / unit * unit;
}

/* In lores pixels. */
static int32_t fetched_width(const Scene *scene)
{
    return 2 * (last_unit(scene) - scene->ddfstrt + unit_cycles(scene));
}

static int32_t first_pixel(const Scene *scene, uint32_t plane)
{
    const uint32_t field = scene->bplcon1 >> (plane % 2 ? 0 : 4);
    const uint32_t scroll = (field & 0xf) | (field >> 6 & 0x30);
    const int32_t period = WORD_BITS * plane_words(scene) / resolution(scene);
    const int32_t fetched = 2 * scene->ddfstrt + MIN(period, WORD_BITS);
    return fetched + (int32_t)((scroll - (uint32_t)fetched) % (uint32_t)period) + 1;
}

/* ---- Choosing the registers ---- */

static uint16_t choose_fmode(Builder *b)
{
    static const uint16_t fields[] = {0, 1, 3};
    if (unsettled_chance(b, 10)) {
        return any_bits(b, BLITREF_FMODE_PLANES | BLITREF_FMODE_SPRITES);
    }
    const uint16_t planes = fields[below(b, G_N_ELEMENTS(fields))];
    return (uint16_t)(planes | fields[below(b, G_N_ELEMENTS(fields))] << 2);
}

static uint16_t choose_bplcon0(Builder *b, const Scene *scene, bool hires)
{
    const uint32_t most = hires && plane_words(scene) == 1 ? 4 : planes_of_chipset(b);
    uint32_t planes = chance(b, 55) ? most : up_to(b, most);
    if (chance(b, 8) && (!is_aga(b) || b->options->unsettled)) {
        planes = below(b, is_aga(b) ? 10 : 8);
    }
    const uint16_t others =
        chance(b, 20) ? (uint16_t) ~(BLITREF_HIRES | COUNT_FIELD | UNMODELLED_BPLCON0_BITS)
                      : BLITREF_DBLPF;
    return (uint16_t)((hires ? BLITREF_HIRES : 0) | planes % 8 << BLITREF_PLANES_POSITION |
                      (planes >= 8 ? BLITREF_BPU3 : 0) |
                      any_bits(b, others & ~unmodelled_bits(b, BLITREF_BPLCON0)));
}

static uint16_t choose_bplcon1(Builder *b)
{
    enum {
        AGA_SCROLLS = 0xccff
    };
    if (chance(b, 15)) {
        return 0;
    }
    const bool all = is_aga(b) ? unsettled_chance(b, 10) : chance(b, 20);
    return any_bits(b, all ? UINT16_MAX : is_aga(b) ? AGA_SCROLLS : BYTE);
}

/* Time goes with the lines shown, so most windows are a line or two high. */
static void choose_lines(Builder *b, Scene *scene)
{
    const int32_t first = b->options->unsettled ? 0 : FIRST_COMPARED_LINE;
    const bool diwhigh = has_ecs(b) && chance(b, 30);
    scene->top =
        diwhigh ? between(b, first, BLITREF_SHOWN_LINES - 2) : between(b, LOWEST_BOTTOM - 1, BYTE);
    scene->bottom = scene->top + (int32_t)up_to(b, chance(b, 75) ? 2 : 6);
    if (one_in(b, 250)) {
        scene->top = first + (int32_t)pick_index(b, (uint32_t)(BYTE + 1 - first));
        scene->bottom = between(b, LOWEST_BOTTOM, LOWEST_BOTTOM + BYTE);
    } else if (one_in(b, 300)) {
        scene->bottom = MAX(scene->top - 1, LOWEST_BOTTOM); /* it stays open to the end */
    } else if (one_in(b, 100)) {
        scene->bottom = MAX(scene->top, LOWEST_BOTTOM); /* it never opens */
    }
    const int32_t height = MIN(scene->bottom, BLITREF_SHOWN_LINES) - scene->top;
    scene->focus_y = scene->top + (height > 0 ? (int32_t)pick_index(b, (uint32_t)height) : 0);
}

static void choose_fetch(Builder *b, Scene *scene)
{
    const bool wide = plane_words(scene) > 1 && !unsettled_chance(b, 20);
    const int32_t bits = wide ? 0xf8 : has_ecs(b) ? 0xfe : 0xfc;
    do {
        if (chance(b, 20)) {
            scene->ddfstrt = between(b, unsettled_chance(b, 50) ? 0 : FIRST_DDFSTRT, BYTE);
        } else if (chance(b, 15)) {
            scene->ddfstrt = between(b, FIRST_DDFSTRT - 8, DDFSTRT_FOR_ALL_SPRITES);
        } else {
            scene->ddfstrt = DDFSTRT_FOR_ALL_SPRITES + between(b, 0, 0x50);
        }
        scene->ddfstrt &= bits;
        if (chance(b, 20)) {
            scene->ddfstop = USUAL_DDFSTOP;
        } else if (chance(b, 45)) {
            scene->ddfstop = scene->ddfstrt + between(b, -4, 48);
        } else {
            scene->ddfstop = between(b, chance(b, 95) ? scene->ddfstrt : 0, BYTE);
        }
        scene->ddfstop = CLAMP(scene->ddfstop, 0, BYTE) & bits;
    } while (last_unit(scene) > LAST_DDFSTOP + 2 && !unsettled_chance(b, 30));
}

static void choose_columns(Builder *b, Scene *scene)
{
    const int32_t first = first_pixel(scene, up_to(b, 2));
    const int32_t end = first + fetched_width(scene);
    const int32_t last = unsettled_chance(b, 20) ? LOWEST_RIGHT + BYTE : LAST_X;
    const int32_t left =
        chance(b, 50) ? first + between(b, -8, 24) : (int32_t)pick_index(b, BYTE + 1);
    const int32_t right =
        chance(b, 40) ? end + between(b, -24, 24) : LOWEST_RIGHT + (int32_t)pick_index(b, BYTE + 1);
    scene->left = CLAMP(left, unsettled_chance(b, 20) ? 0 : 2, BYTE);
    scene->right = CLAMP(right, LOWEST_RIGHT, last);

    const int32_t lowest = MAX(first, scene->left), highest = MIN(end, scene->right);
    const int32_t edges[] = {lowest, scene->left, scene->right,
                             first,  end,         2 * scene->ddfstrt + 16};
    if (lowest < highest && chance(b, 55)) {
        scene->focus_x = between(b, lowest, highest - 1);
    } else if (chance(b, 20)) {
        scene->focus_x = (int32_t)pick_index(b, SPRITE_X_VALUES);
    } else {
        scene->focus_x = edges[below(b, G_N_ELEMENTS(edges))];
        scene->focus_x -= chance(b, 50);
    }
}

static uint16_t corner(int32_t line, int32_t x)
{
    return (uint16_t)((line & BYTE) << 8 | (x & BYTE));
}

static uint16_t diwhigh_of(const Scene *scene)
{
    return (uint16_t)((scene->right >> 8) << 13 | (scene->bottom >> 8) << 8 |
                      (scene->left >> 8) << 5 | scene->top >> 8);
}

/* A zero may be left to reset, which then has to be right. */
static void write_register(Builder *b, uint16_t reg, int32_t value)
{
    if (value != 0 || !b->options->unsettled) {
        add_write(b, reg, (uint16_t)value);
    }
}

static bool needs_diwhigh(const Scene *scene)
{
    return scene->top > BYTE || scene->bottom < LOWEST_BOTTOM;
}

static void write_registers(Builder *b, const Scene *scene)
{
    const uint16_t ignored = chance(b, 20) ? any_bits(b, has_ecs(b) ? 0xff01 : 0xff03) : 0;
    write_register(b, BLITREF_DIWSTRT, corner(scene->top, scene->left));
    write_register(b, BLITREF_DIWSTOP, corner(scene->bottom, scene->right));
    if (needs_diwhigh(scene) || chance(b, 10)) {
        add_write(b, BLITREF_DIWHIGH, diwhigh_of(scene));
    }
    write_register(b, BLITREF_DDFSTRT, scene->ddfstrt | ignored);
    write_register(b, BLITREF_DDFSTOP, scene->ddfstop | ignored);
    write_register(b, BLITREF_BPLCON0, scene->bplcon0);
    write_register(b, BLITREF_BPLCON1, scene->bplcon1);
    if (is_aga(b)) {
        write_register(b, BLITREF_FMODE, scene->fmode);
    }
}

/* The registers that a scene need not set, since no chip promises what they hold after reset. */
static void write_other_registers(Builder *b)
{
    enum {
        PRIORITIES_KILLEHB = 0x027f, /* colours and priorities must not bear on collisions */
        PALETTE_BITS = 0xfe00,
        SPRITE_PALETTES = 0x00ff,
    };
    add_write(b, BLITREF_BPLCON2, random_word(&b->added) & PRIORITIES_KILLEHB);
    if (has_ecs(b)) {
        add_write(b, BLITREF_BPLCON3, random_word(&b->added) & PALETTE_BITS);
    }
    if (is_aga(b)) {
        add_write(b, BLITREF_BPLCON4, random_word(&b->added) & SPRITE_PALETTES);
    }
    write_register(b, BLITREF_COPCON, 0);
    for (uint32_t sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        add_long_write(b, (uint16_t)BLITREF_SPRPTH(sprite), EMPTY_SPRITE);
        /* Downwards, so that CTL disarms what DATA has armed. */
        for (uint32_t reg = BLITREF_SPRDATB(sprite); reg >= BLITREF_SPRPOS(sprite); reg -= 2) {
            write_register(b, (uint16_t)reg, 0);
        }
    }
    for (uint32_t plane = planes_of_chipset(b); plane > 0; plane--) {
        write_register(b, (uint16_t)BLITREF_BPLDAT(plane), 0);
    }
}

/* ---- Planes ---- */

/* A plain background, with perhaps one odd pixel under the focus or beside it. */
static void draw_quiet_plane(Builder *b, Scene *scene, uint32_t plane, Region region, bool ones)
{
    const uint16_t background = ones ? UINT16_MAX : 0;
    if (background != 0) {
        scene->background |= (uint8_t)(1U << (plane - 1));
        add_fill(b, region, background);
    }
    int32_t pixel = (scene->focus_x - first_pixel(scene, plane)) * resolution(scene);
    pixel += between(b, 0, resolution(scene) - 1);
    pixel += chance(b, 25) ? between(b, -1, 1) : 0;
    if (pixel >= 0 && chance(b, 50)) {
        const int32_t row = region.stride * (scene->focus_y - scene->top);
        const uint16_t word = background ^ (uint16_t)(0x8000 >> pixel % WORD_BITS);
        add_poke(b, region.address + (uint32_t)(row + 2 * (pixel / WORD_BITS)), &word, 1);
    }
}

static void draw_planes(Builder *b, Scene *scene)
{
    const int32_t words = fetched_width(scene) / WORD_BITS * resolution(scene);
    const int32_t rows = CLAMP(scene->bottom - scene->top, 1, BLITREF_SHOWN_LINES);
    const int32_t aligned = -2 * plane_words(scene);
    int16_t modulo[2]; /* of the odd planes, then of the even ones */
    for (int i = 0; i < 2; i++) {
        modulo[i] = (int16_t)(chance(b, 50) ? pick_modulo(b, (uint32_t)words) & (aligned | 1) : 0);
        write_register(b, (uint16_t)(BLITREF_BPL1MOD + 2 * i), modulo[i]);
    }
    const uint32_t noisy_percent = 50 * below(b, 3);
    const uint32_t ones_percent = chance(b, 20) ? 95 : 40;
    for (uint32_t plane = 1; plane <= planes_of_chipset(b); plane++) {
        const Region region = {pick_pointer(b, 2 * words) & (uint32_t)(aligned | 1),
                               2 * words + (modulo[(plane - 1) % 2] & ~1), (uint32_t)rows,
                               (uint32_t)words};
        scene->pointer[plane - 1] = region.address;
        add_long_write(b, (uint16_t)BLITREF_BPLPTH(plane), region.address);
        if (chance(b, noisy_percent)) {
            add_noise(b, region, chance(b, 60) ? 1 : up_to(b, 5));
        } else {
            draw_quiet_plane(b, scene, plane, region, chance(b, ones_percent));
        }
    }
}

/* ---- Sprites ---- */

typedef struct {
    uint16_t words[MAX_ACCESS_WORDS * 2 * (MAX_IMAGES * (1 + MAX_IMAGE_LINES) + 1)];
    uint32_t count;
    uint32_t width; /* the words of one access */
} SpriteList;

static void append_sprite_line(Builder *b, SpriteList *list, int32_t lone_pixel)
{
    for (uint32_t word = 0; word < list->width; word++) {
        const bool here = lone_pixel / WORD_BITS == (int32_t)word;
        const uint16_t pixels =
            (uint16_t)(lone_pixel < 0 ? pick_word(b) : here * 0x8000U >> lone_pixel % WORD_BITS);
        /* Each pixel is in DATA, in DATB, or now and then in both. */
        const uint16_t in_data = any_bits(b, pixels);
        const uint16_t in_both = chance(b, 30) ? any_bits(b, in_data) : 0;
        list->words[list->count + word] = in_data;
        list->words[list->count + list->width + word] = (pixels ^ in_data) | in_both;
    }
    list->count += 2 * list->width;
}

/* Appends POS, CTL and the lines of an image that covers the focus. Returns its stop line. */
static int32_t append_image(Builder *b, const Scene *scene, SpriteList *list, int32_t first_line)
{
    const int32_t lines = (int32_t)up_to(b, chance(b, 80) ? 2 : MAX_IMAGE_LINES);
    const int32_t stop_line = first_line + (one_in(b, 300) ? -between(b, 0, 2) : lines);
    const int32_t column = (int32_t)pick_index(b, WORD_BITS * list->width);
    uint32_t h = (uint32_t)(scene->focus_x - column - 1) % SPRITE_X_VALUES;
    if (chance(b, 10)) {
        h += (uint32_t)between(b, -WORD_BITS, WORD_BITS);
    } else if (chance(b, 8)) {
        /* A comparator that ignores the bit makes a hit. */
        h ^= (uint32_t)SPRITE_X_VALUES >> up_to(b, 5);
    }
    const uint16_t spare = UNUSED_CTL_BITS & ~unmodelled_bits(b, BLITREF_SPRCTL(0));
    const uint16_t others = chance(b, 25) ? any_bits(b, BLITREF_ATTACH | spare) : 0;
    list->words[list->count] = corner(first_line, (int32_t)(h >> 1));
    list->words[list->count + list->width] =
        (uint16_t)(corner(stop_line, others) | (first_line > BYTE ? BLITREF_SV8 : 0) |
                   (stop_line > BYTE ? BLITREF_EV8 : 0) | (h & BLITREF_SH0));
    list->count += 2 * list->width;

    const bool lone = chance(b, 45);
    for (int32_t line = 0; line < lines; line++) {
        const int32_t miss = chance(b, 25) ? between(b, -1, 1) : 0;
        append_sprite_line(b, list, lone ? MAX(column + miss, 0) : -1);
    }
    return stop_line;
}

/* POS, CTL, DATA and DATB, for writing by hand. */
static SpriteList one_line_sprite(Builder *b, const Scene *scene)
{
    SpriteList list = {.width = 1};
    append_image(b, scene, &list, scene->focus_y);
    return list;
}

static void add_sprite_by_hand(Builder *b, const Scene *scene, uint32_t sprite)
{
    static const uint8_t usual_order[] = {0, 1, 3, 2}; /* only DATA arms */
    const SpriteList list = one_line_sprite(b, scene);
    /* A register that is left out keeps what reset or an earlier frame gave it. */
    const bool usual = !unsettled_chance(b, 30);
    for (uint32_t i = 0; i < G_N_ELEMENTS(usual_order); i++) {
        const uint32_t place = usual ? usual_order[i] : below(b, G_N_ELEMENTS(usual_order));
        if (!unsettled_chance(b, 25)) {
            add_write(b, (uint16_t)(BLITREF_SPRPOS(sprite) + 2 * place), list.words[place]);
        }
    }
}

void scene_add_sprite(Builder *b, const Scene *scene, uint32_t sprite)
{
    if (scene->by_hand) {
        add_sprite_by_hand(b, scene, sprite);
        return;
    }
    SpriteList list = {.width = (uint32_t)sprite_words(scene)};
    if (chance(b, 6)) {
        const int32_t latest = chance(b, 25) ? 0 : scene->focus_y - MAX_IMAGE_LINES;
        append_image(b, scene, &list,
                     between(b, FIRST_COMPARED_LINE - 2, MAX(latest, FIRST_COMPARED_LINE)));
    }
    const int32_t offset = chance(b, 25) ? between(b, -1, 1) : 0;
    const int32_t stop_line = append_image(b, scene, &list, scene->focus_y + offset);
    if (stop_line < scene->bottom && chance(b, 50)) {
        append_image(b, scene, &list, stop_line + (one_in(b, 50) ? 0 : between(b, 1, 2)));
    }
    list.count += 2 * list.width; /* the zeros that end it */

    const uint32_t address = pick_pointer(b, 2 * (int32_t)list.count) & ~(2 * list.width - 2);
    add_poke(b, address, list.words, list.count);
    add_long_write(b, (uint16_t)BLITREF_SPRPTH(sprite), address);
}

static uint32_t choose_sprites(Builder *b)
{
    const uint16_t all = (1U << BLITREF_SPRITES) - 1;
    if (chance(b, 45)) {
        return chance(b, 40) ? all : any_bits(b, all);
    }
    uint32_t set = 0;
    for (uint32_t count = up_to(b, 3); count > 0; count--) {
        set |= 1U << below(b, BLITREF_SPRITES);
    }
    return set;
}

/* ---- Whole scenes ---- */

Scene scene_add(Builder *b)
{
    Scene scene = {.fmode = is_aga(b) ? choose_fmode(b) : 0};
    scene.by_hand = chance(b, 12);
    scene.bplcon0 = choose_bplcon0(b, &scene, chance(b, 25));
    scene.bplcon1 = choose_bplcon1(b);
    choose_lines(b, &scene);
    choose_fetch(b, &scene);
    choose_columns(b, &scene);
    if (!b->options->first_edition) {
        write_other_registers(b);
    }
    write_registers(b, &scene);
    draw_planes(b, &scene);
    const uint32_t sprites = choose_sprites(b);
    for (uint32_t sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        if (sprites >> sprite & 1) {
            scene_add_sprite(b, &scene, sprite);
        }
    }
    return scene;
}

void scene_add_at_top(Builder *b)
{
    Scene scene = {.bottom = LOWEST_BOTTOM, .right = LOWEST_RIGHT};
    scene.bplcon0 = choose_bplcon0(b, &scene, chance(b, 25));
    choose_fetch(b, &scene);
    write_registers(b, &scene);
    add_write(b, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_SPREN);
}

/* Few enabled planes match nearly always and many nearly never, unless the value to match is close
 * to what the planes hold. */
uint16_t scene_pick_clxcon(Builder *b, const Scene *scene)
{
    const uint16_t planes = (1U << BLITREF_PLANES) - 1, sprites = 0xf << BLITREF_ENSP_POSITION;
    if (chance(b, 45)) {
        return any_word(b);
    }
    uint16_t enabled = any_bits(b, planes);
    if (chance(b, 50)) {
        enabled = chance(b, 30) ? planes : any_bits(b, enabled);
    }
    uint16_t match = scene->background & planes;
    for (uint32_t flips = below(b, 3); flips > 0; flips--) {
        match ^= (uint16_t)(1U << below(b, BLITREF_PLANES));
    }
    return (uint16_t)((chance(b, 40) ? sprites : any_bits(b, sprites)) |
                      enabled << BLITREF_ENBP_POSITION | match);
}

uint16_t scene_pick_clxcon2(Builder *b, const Scene *scene)
{
    const uint16_t match = scene->background >> BLITREF_PLANES;
    return chance(b, 60) ? any_word(b) : (uint16_t)(up_to(b, 3) << BLITREF_ENBP_POSITION | match);
}

static int32_t nudged(Builder *b, int32_t value, int32_t step)
{
    return value + step * between(b, -2, 2);
}

static WordWrite pick_edge_change(Builder *b, const Scene *scene)
{
    if (chance(b, 40)) {
        const bool start = chance(b, 50);
        return (WordWrite){start ? BLITREF_DDFSTRT : BLITREF_DDFSTOP,
                           (uint16_t)nudged(b, start ? scene->ddfstrt : scene->ddfstop, 4)};
    }
    /* Without DIWHIGH such a window would grow tall, and slow. */
    if (needs_diwhigh(scene) || chance(b, 10)) {
        return (WordWrite){BLITREF_DIWHIGH, diwhigh_of(scene) ^ any_bits(b, 0x2020)};
    }
    if (chance(b, 50)) {
        const int32_t top = MIN(scene->top, BYTE - 1) + (int32_t)below(b, 2);
        return (WordWrite){BLITREF_DIWSTRT,
                           corner(MIN(top, scene->bottom), nudged(b, scene->left, 1))};
    }
    const int32_t bottom = scene->bottom + (int32_t)below(b, 2);
    return (WordWrite){BLITREF_DIWSTOP, corner(bottom, nudged(b, scene->right, 1))};
}

static WordWrite pick_plane_change(Builder *b, const Scene *scene)
{
    const uint32_t plane = chance(b, 30) ? 1 : up_to(b, planes_of_chipset(b));
    const uint32_t pointer = scene->pointer[below(b, planes_of_chipset(b))];
    const bool hires = (scene->bplcon0 & BLITREF_HIRES) != 0;
    switch (below(b, 7)) {
    case 0:
        return (WordWrite){BLITREF_BPLCON0, scene->bplcon0 ^ any_bits(b, BLITREF_DBLPF)};
    case 1:
        return (WordWrite){BLITREF_BPLCON0,
                           choose_bplcon0(b, scene, hires != unsettled_chance(b, 30))};
    case 2:
        return (WordWrite){BLITREF_BPLCON1, choose_bplcon1(b)};
    case 3:
        return (WordWrite){(uint16_t)(BLITREF_BPL1MOD + plane % 2 * 2), (uint16_t)nudged(b, 0, 8)};
    case 4:
        return chance(b, 70)
                   ? (WordWrite){(uint16_t)(BLITREF_BPLPTH(plane) + 2), (uint16_t)pointer}
                   : (WordWrite){(uint16_t)BLITREF_BPLPTH(plane), (uint16_t)(pointer >> WORD_BITS)};
    default:
        return (WordWrite){(uint16_t)BLITREF_BPLDAT(plane), pick_word(b)};
    }
}

static WordWrite pick_any_change(Builder *b, const Scene *scene)
{
    const uint32_t kind = below(b, 100);
    if (kind < 18) {
        return (WordWrite){BLITREF_CLXCON, scene_pick_clxcon(b, scene)};
    }
    if (kind < 24) {
        return (WordWrite){BLITREF_CLXCON2, scene_pick_clxcon2(b, scene)};
    }
    if (kind < 46) {
        const uint32_t sprite = below(b, BLITREF_SPRITES), place = below(b, 4);
        return (WordWrite){(uint16_t)(BLITREF_SPRPOS(sprite) + 2 * place),
                           one_line_sprite(b, scene).words[place]};
    }
    if (kind < 72) {
        return pick_plane_change(b, scene);
    }
    if (kind < 82) {
        return pick_edge_change(b, scene);
    }
    if (kind < 86) {
        return (WordWrite){BLITREF_DMACON,
                           any_bits(b, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_SPREN)};
    }
    if (kind < 88 && (!is_aga(b) || b->options->unsettled)) {
        return (WordWrite){BLITREF_FMODE, choose_fmode(b)};
    }
    /* A decoy, for a unit that does not decode its addresses in full. */
    uint16_t reg;
    do {
        reg = pick_foreign_register(b, chance(b, 70) ? BLITREF_CLXCON : BLITREF_CLXCON2);
    } while ((reg >= BLITREF_COP1LCH && reg <= BLITREF_DDFSTOP) || reg == BLITREF_COPCON ||
             reg == BLITREF_DIWHIGH || reg == BLITREF_FMODE || reg == BLITREF_BEAMCON0 ||
             reg == BLITREF_BPLCON0 || (moves_beam(reg) && !b->options->first_edition));
    return (WordWrite){reg, any_word(b)};
}

WordWrite scene_pick_change(Builder *b, const Scene *scene)
{
    WordWrite change = pick_any_change(b, scene);
    if (change.reg != BLITREF_DMACON) { /* whose last value would clear what it holds */
        change.value = pick_rewrite(b, change.reg, change.value, SCENE_REWRITE_PERCENT);
    }
    change.value &= (uint16_t)~unmodelled_bits(b, change.reg);
    return change;
}
