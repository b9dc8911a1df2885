#include "util/image.h"

#include <png.h>
#include <stdlib.h>

#include "util/files.h"
#include "util/memory.h"

_Static_assert(sizeof(Colour) == 3, "libpng takes the palette as bytes");

Image image_make(uint32_t width, uint32_t height)
{
    return (Image){width, height, .pixels = memory_allocate((size_t)width * height, 1)};
}

void image_free(Image *image)
{
    free(image->pixels);
    *image = (Image){0};
}

static uint32_t clamp(int64_t position, uint32_t size)
{
    return position < 0 ? 0 : position > size ? size : (uint32_t)position;
}

void image_fill(Image *image, int32_t x, int32_t y, int32_t width, int32_t height, uint8_t colour)
{
    const uint32_t right = clamp((int64_t)x + width, image->width);
    const uint32_t bottom = clamp((int64_t)y + height, image->height);
    for (uint32_t row = clamp(y, image->height); row < bottom; row++) {
        for (uint32_t column = clamp(x, image->width); column < right; column++) {
            *image_pixel(image, column, row) = colour;
        }
    }
}

bool image_save_png(const char *path, const Image *image, Text *error)
{
    FILE *file = files_create(path, error);
    if (file == NULL) {
        return false;
    }
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = image->width,
        .height = image->height,
        .format = PNG_FORMAT_RGB_COLORMAP,
        .colormap_entries = IMAGE_COLOURS,
    };
    const bool encoded = png_image_write_to_stdio(&png, file, 0, image->pixels, 0, image->palette);
    if (!files_close(file, path, error)) {
        return false;
    }
    if (!encoded) {
        text_append(error, "cannot write ");
        text_append_printable(error, path);
        text_printf(error, ": %s", png.message);
    }
    return encoded;
}
