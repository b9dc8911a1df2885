#include "util/image.h"

#include <png.h>

#include "util/files.h"
#include "util/strings.h"

_Static_assert(sizeof(Colour) == 3, "libpng takes the palette as bytes");

Image image_make(uint32_t width, uint32_t height)
{
    return (Image){width, height, .pixels = g_malloc0_n(width, height)};
}

void image_free(Image *image)
{
    g_free(image->pixels);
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

static bool fail(const char *verb, const char *path, const char *cause, GString *error)
{
    g_string_append_printf(error, "cannot %s ", verb);
    append_printable(error, path);
    g_string_append_printf(error, ": %s", cause);
    return false;
}

bool image_save_png(const char *path, const Image *image, GString *error)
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
    return files_close(file, path, error) && (encoded || fail("write", path, png.message, error));
}

bool image_load_png(const char *path, size_t max_pixels, Image *image,
                    uint8_t opacity[IMAGE_COLOURS], GString *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path)) {
        return fail("load", path, png.message, error);
    }
    const bool indexed = (png.format & PNG_FORMAT_FLAG_COLORMAP) != 0;
    if (!indexed || (uint64_t)png.width * png.height > max_pixels) {
        png_image_free(&png);
        return fail("load", path,
                    indexed ? "it has too many pixels" : "it has no palette; save it as indexed",
                    error);
    }
    uint8_t colours[IMAGE_COLOURS][4] = {0};
    png.format = PNG_FORMAT_RGBA_COLORMAP;
    *image = image_make(png.width, png.height);
    if (!png_image_finish_read(&png, NULL, image->pixels, 0, colours)) {
        image_free(image);
        return fail("load", path, png.message, error);
    }
    for (size_t i = 0; i < IMAGE_COLOURS; i++) {
        image->palette[i] = (Colour){colours[i][0], colours[i][1], colours[i][2]};
        opacity[i] = i < png.colormap_entries ? colours[i][3] : UINT8_MAX;
    }
    return true;
}
