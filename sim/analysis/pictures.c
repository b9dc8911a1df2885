/* Pictures of chip RAM: bitplanes, and the difference between two RAMs. */
#include "analysis/pictures.h"

#include <inttypes.h>
#include <string.h>

#include "util/font.h"
#include "util/image.h"

typedef enum {
    PANEL_EXPECTED,
    PANEL_ACTUAL,
    PANEL_DIFFERENCE,
    PANELS,
} Panel;

typedef enum {
    INK_PAPER,
    INK_TEXT,
    INK_CLEAR,
    INK_SET,
    INK_AGREED,  /* set in both */
    INK_MISSING, /* expected, but clear */
    INK_EXTRA,   /* set, but not expected */
    INK_MARK,
} Ink;

enum {
    MAX_COLUMNS = 4, /* in words */
    ROWS = 32,
    ROWS_ABOVE = 8,
    ROWS_PER_LABEL = 4,

    /* In pixels of the image. */
    DOT = 6,
    WORD_WIDTH = 16 * DOT + 2,
    PANEL_WIDTH = MAX_COLUMNS * WORD_WIDTH,
    MARGIN = 16,
    TEXT_SCALE = 2,
    TEXT_LINE = (FONT_HEIGHT + 5) * TEXT_SCALE,
    PANELS_LEFT = 2 * MARGIN + 7 * FONT_ADVANCE * TEXT_SCALE,
    PANELS_TOP = MARGIN + 5 * TEXT_LINE / 2,
    LEGEND_TOP = PANELS_TOP + ROWS * DOT + MARGIN,
    WIDTH = PANELS_LEFT + PANELS * (PANEL_WIDTH + MARGIN),
    HEIGHT = LEGEND_TOP + TEXT_LINE + MARGIN / 2,
};

typedef struct {
    const BlitrefRam *expected, *actual;
    uint32_t differing, first; /* how many words, and the address of the first */
    uint32_t corner, row_bytes;
    int32_t columns, first_column;
} Region;

static Region choose_region(const BlitrefRam *expected, const BlitrefRam *actual,
                            uint32_t row_bytes)
{
    Region region = {.expected = expected, .actual = actual};
    for (uint32_t i = 0; i < expected->bytes / 2; i++) {
        if (expected->words[i] != actual->words[i] && region.differing++ == 0) {
            region.first = 2 * i;
        }
    }
    region.row_bytes = row_bytes >= 2 ? row_bytes & ~1U : 2 * MAX_COLUMNS;
    region.columns =
        (int32_t)(region.row_bytes / 2 < MAX_COLUMNS ? region.row_bytes / 2 : MAX_COLUMNS);
    /* If whole rows fit, the first wrong word most likely starts one. */
    region.first_column = region.row_bytes > 2 * MAX_COLUMNS;
    region.corner =
        region.first - ROWS_ABOVE * region.row_bytes - 2 * (uint32_t)region.first_column;
    return region;
}

static uint32_t address_at(const Region *region, int32_t row, int32_t column)
{
    const uint32_t offset = (uint32_t)row * region->row_bytes + 2 * (uint32_t)column;
    return (region->corner + offset) & (region->expected->bytes - 1);
}

static Ink ink_of(Panel panel, bool expected, bool actual)
{
    if (panel != PANEL_DIFFERENCE) {
        return (panel == PANEL_EXPECTED ? expected : actual) ? INK_SET : INK_CLEAR;
    }
    if (expected == actual) {
        return expected ? INK_AGREED : INK_CLEAR;
    }
    return expected ? INK_MISSING : INK_EXTRA;
}

static void draw_word(Image *image, int32_t x, int32_t y, const Region *region, Panel panel,
                      uint32_t address)
{
    const uint16_t expected = *blitref_ram_word(region->expected, address);
    const uint16_t actual = *blitref_ram_word(region->actual, address);
    for (int32_t dot = 0; dot < 16; dot++) {
        const uint32_t bit = 0x8000U >> dot;
        image_fill(image, x + dot * DOT, y, DOT - 1, DOT - 1,
                   (uint8_t)ink_of(panel, (expected & bit) != 0, (actual & bit) != 0));
    }
}

static void draw_panel(Image *image, const Region *region, Panel panel)
{
    static const char *const titles[PANELS] = {"expected", "actual", "difference"};
    const int32_t left = PANELS_LEFT + (int32_t)panel * (PANEL_WIDTH + MARGIN);
    font_draw(image, left, PANELS_TOP - TEXT_LINE, TEXT_SCALE, INK_TEXT, titles[panel]);
    if (region->differing > 0) {
        image_fill(image, left + region->first_column * WORD_WIDTH - 1,
                   PANELS_TOP + ROWS_ABOVE * DOT - 1, 16 * DOT + 1, DOT + 1, INK_MARK);
    }
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t column = 0; column < region->columns; column++) {
            draw_word(image, left + column * WORD_WIDTH, PANELS_TOP + row * DOT, region, panel,
                      address_at(region, row, column));
        }
    }
}

static void draw_labels(Image *image, const Region *region)
{
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_append_printf(label, "words that differ: %" PRIu32, region->differing);
    if (region->differing > 0) {
        g_string_append_printf(label, "; the first, at $%06" PRIx32 ", is $%04x instead of $%04x",
                               region->first, *blitref_ram_word(region->actual, region->first),
                               *blitref_ram_word(region->expected, region->first));
    }
    g_string_append_printf(label, "; rows are %" PRIu32 " bytes apart", region->row_bytes);
    font_draw(image, MARGIN, MARGIN, TEXT_SCALE, INK_TEXT, label->str);

    for (int32_t row = 0; row < ROWS; row += ROWS_PER_LABEL) {
        const int32_t y = PANELS_TOP + row * DOT + DOT / 2;
        g_string_truncate(label, 0);
        g_string_append_printf(label, "$%06" PRIx32, address_at(region, row, 0));
        font_draw(image, MARGIN, y - FONT_HEIGHT, TEXT_SCALE, INK_TEXT, label->str);
        image_fill(image, PANELS_LEFT - 2 * DOT, y - 1, DOT + 2, 1, INK_TEXT);
    }
}

static void draw_legend(Image *image)
{
    static const char *const meanings[] = {
        [INK_MISSING] = "missing bit", [INK_EXTRA] = "extra bit", [INK_MARK] = "first wrong word"};
    int32_t x = PANELS_LEFT;
    for (int ink = INK_MISSING; ink <= INK_MARK; ink++) {
        image_fill(image, x, LEGEND_TOP, FONT_HEIGHT * TEXT_SCALE, FONT_HEIGHT * TEXT_SCALE,
                   (uint8_t)ink);
        font_draw(image, x + TEXT_LINE, LEGEND_TOP, TEXT_SCALE, INK_TEXT, meanings[ink]);
        x += 2 * TEXT_LINE + (int32_t)strlen(meanings[ink]) * FONT_ADVANCE * TEXT_SCALE;
    }
}

bool difference_save_png(const char *path, const BlitrefRam *expected, const BlitrefRam *actual,
                         uint32_t row_bytes, GString *error)
{
    static const Colour inks[] = {
        [INK_PAPER] = {16, 18, 24},  [INK_TEXT] = {225, 228, 235}, [INK_CLEAR] = {38, 42, 54},
        [INK_SET] = {240, 240, 240}, [INK_AGREED] = {84, 90, 106}, [INK_MISSING] = {70, 180, 255},
        [INK_EXTRA] = {255, 80, 60}, [INK_MARK] = {255, 215, 0},
    };
    const Region region = choose_region(expected, actual, row_bytes);
    Image image = image_make(WIDTH, HEIGHT);
    memcpy(image.palette, inks, sizeof inks);
    for (Panel panel = 0; panel < PANELS; panel++) {
        draw_panel(&image, &region, panel);
    }
    draw_labels(&image, &region);
    draw_legend(&image);
    const bool saved = image_save_png(path, &image, error);
    image_free(&image);
    return saved;
}

/* A scenario has no colour registers, so the colours are only chosen to be told apart. Each further
 * 16 repeat the first, blended more with grey-blue. */
static Colour colour_of(uint32_t number)
{
    static const Colour first[] = {
        {0, 0, 0},       {255, 255, 255}, {230, 60, 50},   {250, 210, 60},
        {50, 110, 230},  {90, 220, 230},  {60, 180, 80},   {220, 100, 220},
        {110, 110, 110}, {190, 190, 190}, {140, 40, 30},   {240, 140, 40},
        {30, 50, 140},   {30, 130, 140},  {170, 230, 130}, {120, 60, 170},
    };
    const Colour base = first[number % G_N_ELEMENTS(first)];
    const uint32_t blend = number / G_N_ELEMENTS(first);
    return (Colour){(uint8_t)((base.red * 3 + blend * 70) / (3 + blend)),
                    (uint8_t)((base.green * 3 + blend * 90) / (3 + blend)),
                    (uint8_t)((base.blue * 3 + blend * 130) / (3 + blend))};
}

static void draw_plane(Image *image, const BlitrefRam *ram, const Statement *picture,
                       uint32_t plane)
{
    for (uint32_t y = 0; y < image->height; y++) {
        const uint32_t row = picture->picture.interleaved ? y * picture->picture.planes + plane
                                                          : plane * image->height + y;
        const uint32_t address = picture->picture.address + row * picture_row_bytes(picture);
        for (uint32_t x = 0; x < image->width; x++) {
            const uint32_t word = *blitref_ram_word(ram, address + x / 8);
            const uint32_t bit = word >> (15 - x % 16) & 1;
            *image_pixel(image, x, y) |= (uint8_t)(bit << plane);
        }
    }
}

bool planes_save_png(const char *path, const BlitrefRam *ram, const Statement *picture,
                     GString *error)
{
    Image image = image_make(picture->picture.width, picture->picture.height);
    for (uint32_t number = 0; number < IMAGE_COLOURS; number++) {
        image.palette[number] = colour_of(number);
    }
    for (uint32_t plane = 0; plane < picture->picture.planes; plane++) {
        draw_plane(&image, ram, picture, plane);
    }
    const bool saved = image_save_png(path, &image, error);
    image_free(&image);
    return saved;
}
