#include "analysis/planes.h"

#include "util/memory.h"
#include "util/image.h"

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
    const Colour base = first[number % COUNT_OF(first)];
    const uint32_t blend = number / COUNT_OF(first);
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

bool planes_save_png(const char *path, const BlitrefRam *ram, const Statement *picture, Text *error)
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
