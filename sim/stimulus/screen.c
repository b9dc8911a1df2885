#include "stimulus/screen.h"

#include "util/memory.h"
#include "stimulus/values.h"

enum {
    BYTE = 0xff,
    LOWEST_BOTTOM = 0x80, /* DIWSTOP reaches neither an earlier line nor an earlier pixel */
    LOWEST_RIGHT = 0x100,
    DDF_BITS = 0xfc,
    DDF_STEP = 8,
    DDFSTRT_FOR_ALL_SPRITES = 0x38,
    USUAL_DDFSTOP = 0xd0,
    MOST_HIRES_PLANES = 4,
};

static int32_t clamp(int32_t value, int32_t lowest, int32_t highest)
{
    return value < lowest ? lowest : value > highest ? highest : value;
}

/* Plane pixels to a lores pixel. */
static int32_t resolution(const Screen *screen)
{
    return screen->bplcon0 & BLITREF_HIRES ? 2 : 1;
}

static int32_t first_pixel(const Screen *screen)
{
    return 2 * screen->ddfstrt + WORD_BITS / resolution(screen) + 1;
}

/* In lores pixels. Data is made for one word even where none is fetched. */
static int32_t fetched_width(const Screen *screen)
{
    const int32_t steps = (screen->ddfstop - screen->ddfstrt + DDF_STEP - 1) / DDF_STEP;
    return WORD_BITS * (steps > 0 ? steps + 1 : 1);
}

static int32_t scroll_of(const Screen *screen, uint32_t plane)
{
    return screen->bplcon1 >> (plane % 2 ? 0 : 4) & 0xf;
}

static uint16_t choose_bplcon0(Draft *draft)
{
    const bool hires = draft_chance(draft, 25);
    const uint32_t most = hires ? MOST_HIRES_PLANES : BLITREF_PLANES;
    uint32_t planes = draft_chance(draft, 55) ? most : draft_count(draft, most);
    if (draft_chance(draft, 8)) {
        planes = draft_below(draft, 8);
    }
    const uint16_t others =
        draft_chance(draft, 20) ? ~(BLITREF_HIRES | PLANES_FIELD) & UINT16_MAX : BLITREF_DBLPF;
    return (uint16_t)((hires ? BLITREF_HIRES : 0) | planes << BLITREF_PLANES_POSITION |
                      draft_bits(draft, others));
}

static uint16_t choose_bplcon1(Draft *draft)
{
    return draft_chance(draft, 15) ? 0 : draft_bits(draft, draft_chance(draft, 80) ? BYTE : 0xffff);
}

/* Time goes with the lines shown, so most windows are a line or two high. */
static void choose_lines(Screen *screen, Draft *draft)
{
    screen->top = draft_between(draft, LOWEST_BOTTOM - 1, BYTE);
    screen->bottom = screen->top + (int32_t)draft_count(draft, draft_chance(draft, 75) ? 2 : 6);
    if (draft_one_in(draft, 250)) {
        screen->top = (int32_t)values_index(draft, BYTE + 1);
        screen->bottom = LOWEST_BOTTOM + (int32_t)draft_below(draft, BYTE + 1);
    } else if (draft_chance(draft, 2)) {
        screen->bottom = clamp(screen->top - draft_chance(draft, 50), LOWEST_BOTTOM, BYTE);
    }
}

/* Such a corner is not written, so it tests the reset. */
static void leave_corner_at_zero(Screen *screen, Draft *draft)
{
    if (draft_chance(draft, 30)) {
        screen->top = screen->left = 0;
        screen->bottom = LOWEST_BOTTOM;
        screen->ddfstrt = draft_between(draft, 0, DDFSTRT_FOR_ALL_SPRITES) & DDF_BITS;
    } else {
        screen->top = BYTE;
        screen->bottom = BYTE + 1;
        screen->right = LOWEST_RIGHT;
    }
}

static int32_t choose_focus_line(const Screen *screen, Draft *draft)
{
    const int32_t height = clamp(screen->bottom, 0, BLITREF_SHOWN_LINES) - screen->top;
    return screen->top + (height > 0 ? (int32_t)values_index(draft, (uint32_t)height) : 0);
}

static void choose_fetch(Screen *screen, Draft *draft)
{
    if (draft_chance(draft, 20)) {
        screen->ddfstrt = draft_bits(draft, DDF_BITS);
    } else if (draft_chance(draft, 15)) {
        screen->ddfstrt = draft_between(draft, 0, DDFSTRT_FOR_ALL_SPRITES) & DDF_BITS;
    } else {
        screen->ddfstrt = DDFSTRT_FOR_ALL_SPRITES + (draft_between(draft, 0, 0x50) & DDF_BITS);
    }
    if (draft_chance(draft, 25)) {
        screen->ddfstop = USUAL_DDFSTOP;
    } else if (draft_chance(draft, 35)) {
        screen->ddfstop = screen->ddfstrt + draft_between(draft, -2 * DDF_STEP, 6 * DDF_STEP);
    } else {
        screen->ddfstop = draft_between(draft, draft_chance(draft, 95) ? screen->ddfstrt : 0, BYTE);
    }
    screen->ddfstop = clamp(screen->ddfstop, 0, BYTE) & DDF_BITS;
}

static void choose_sides(Screen *screen, Draft *draft)
{
    const int32_t first = first_pixel(screen);
    const int32_t end = first + fetched_width(screen);
    screen->left = draft_chance(draft, 50) ? first + draft_between(draft, -8, 24)
                                           : (int32_t)values_index(draft, BYTE + 1);
    screen->right = draft_chance(draft, 40) ? end + draft_between(draft, -24, 24)
                                            : LOWEST_RIGHT + (int32_t)values_index(draft, BYTE + 1);
    screen->left = clamp(screen->left, 0, BYTE);
    screen->right = clamp(screen->right, LOWEST_RIGHT, LOWEST_RIGHT + BYTE);
}

static int32_t choose_focus(const Screen *screen, Draft *draft)
{
    const int32_t first = first_pixel(screen);
    const int32_t end = first + fetched_width(screen);
    const int32_t scroll = scroll_of(screen, draft_count(draft, 2));
    const int32_t lowest = first > screen->left ? first : screen->left;
    const int32_t highest = end < screen->right ? end : screen->right;
    const int32_t edges[] = {lowest, screen->left, screen->right, first + scroll, end + scroll};
    if (lowest < highest && draft_chance(draft, 55)) {
        return draft_between(draft, lowest, highest - 1);
    }
    if (draft_chance(draft, 20)) {
        return (int32_t)values_index(draft, LINE_PIXELS);
    }
    const int32_t edge = edges[draft_below(draft, COUNT_OF(edges))];
    return edge - draft_chance(draft, 50);
}

/* A zero is left to reset, which then has to be right. */
static void write_unless_zero(Draft *draft, uint16_t reg, int32_t value)
{
    if (value != 0) {
        draft_write(draft, reg, (uint16_t)value);
    }
}

static void write_edges(const Screen *screen, Draft *draft)
{
    const uint16_t ignored = draft_chance(draft, 20) ? draft_bits(draft, (uint16_t)~DDF_BITS) : 0;
    write_unless_zero(draft, BLITREF_DIWSTRT, screen->top << 8 | (screen->left & BYTE));
    write_unless_zero(draft, BLITREF_DIWSTOP,
                      (screen->bottom & BYTE) << 8 | (screen->right & BYTE));
    write_unless_zero(draft, BLITREF_DDFSTRT, screen->ddfstrt | ignored);
    write_unless_zero(draft, BLITREF_DDFSTOP, screen->ddfstop | ignored);
}

void screen_open(Screen *screen, Draft *draft)
{
    *screen = (Screen){.bplcon0 = choose_bplcon0(draft)};
    screen->bplcon1 = choose_bplcon1(draft);
    choose_lines(screen, draft);
    choose_fetch(screen, draft);
    choose_sides(screen, draft);
    if (draft_chance(draft, 6)) {
        leave_corner_at_zero(screen, draft);
    }
    screen->focus_y = choose_focus_line(screen, draft);
    screen->focus_x = choose_focus(screen, draft);

    write_edges(screen, draft);
    draft_write(draft, BLITREF_BPLCON0, screen->bplcon0);
    write_unless_zero(draft, BLITREF_BPLCON1, screen->bplcon1);
}

void screen_open_at_top(Draft *draft)
{
    Screen screen = {.bottom = LOWEST_BOTTOM, .right = LOWEST_RIGHT};
    choose_fetch(&screen, draft);
    write_edges(&screen, draft);
    draft_write(draft, BLITREF_BPLCON0, choose_bplcon0(draft));
}

/* Flips the pixel of a plane that lies under the focus, or one beside it. */
static void draw_odd_pixel(const Screen *screen, Draft *draft, uint32_t plane, Region region,
                           uint16_t background)
{
    const int32_t x = screen->focus_x - first_pixel(screen) - scroll_of(screen, plane);
    int32_t pixel = x * resolution(screen) + draft_between(draft, 0, resolution(screen) - 1);
    pixel += draft_chance(draft, 25) ? draft_between(draft, -1, 1) : 0;
    if (pixel >= 0) {
        const int32_t row = region.stride * (screen->focus_y - screen->top);
        const uint16_t word = background ^ (uint16_t)(0x8000 >> pixel % WORD_BITS);
        draft_poke(draft, region.address + (uint32_t)(row + 2 * (pixel / WORD_BITS)), &word, 1);
    }
}

static void draw_plane(Screen *screen, Draft *draft, uint32_t plane, Region region, bool noisy)
{
    if (noisy) {
        draft_noise(draft, region, draft_chance(draft, 60) ? 1 : draft_count(draft, 5));
        return;
    }
    const uint16_t background = draft_chance(draft, 40) ? UINT16_MAX : 0;
    if (background != 0) {
        screen->background |= (uint16_t)(1U << (plane - 1));
        draft_fill(draft, region, background);
    }
    if (draft_chance(draft, 50)) {
        draw_odd_pixel(screen, draft, plane, region, background);
    }
}

void screen_draw_planes(Screen *screen, Draft *draft)
{
    const int32_t words = fetched_width(screen) / WORD_BITS * resolution(screen);
    const int32_t rows = clamp(screen->bottom - screen->top, 1, BLITREF_SHOWN_LINES);
    int16_t modulo[2] = {0}; /* of the odd planes, then of the even ones */
    for (int i = 0; i < 2; i++) {
        if (draft_chance(draft, 50)) {
            modulo[i] = (int16_t)values_modulo(draft, (uint32_t)words);
            draft_write(draft, (uint16_t)(BLITREF_BPL1MOD + 2 * i), (uint16_t)modulo[i]);
        }
    }
    const uint32_t noisy_percent = 50 * draft_below(draft, 3);
    for (uint32_t plane = 1; plane <= BLITREF_PLANES; plane++) {
        const Region region = {values_pointer(draft, 2 * words),
                               2 * words + (modulo[(plane - 1) % 2] & ~1), (uint32_t)rows,
                               (uint32_t)words};
        draft_write_long(draft, (uint16_t)BLITREF_BPLPTH(plane), region.address);
        draw_plane(screen, draft, plane, region, draft_chance(draft, noisy_percent));
    }
}

void screen_change(Screen *screen, Draft *draft)
{
    if (draft_chance(draft, 50)) {
        screen->bplcon0 =
            draft_chance(draft, 60) ? screen->bplcon0 ^ BLITREF_DBLPF : choose_bplcon0(draft);
        draft_write(draft, BLITREF_BPLCON0, screen->bplcon0);
    } else if (draft_chance(draft, 50)) {
        screen->bplcon1 = choose_bplcon1(draft);
        draft_write(draft, BLITREF_BPLCON1, screen->bplcon1);
    } else {
        screen->left += draft_between(draft, -1, 1);
        screen->right += draft_between(draft, -1, 1);
        write_edges(screen, draft);
    }
}
