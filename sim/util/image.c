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
    if (!encoded && ferror(file) == 0) {
        fclose(file);
        return fail("write", path, png.message, error);
    }
    return files_close(file, path, error);
}

static void on_png_error(png_structp png, const char *message)
{
    g_string_assign(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, const char *message)
{
    (void)png, (void)message;
}

/* Leaves by on_png_error() if it fails. */
static void decode(png_structp png, png_infop info, size_t max_pixels, Image *image,
                   uint8_t opacity[IMAGE_COLOURS])
{
    /* Only the picture is read: a few bytes of packed text can take any amount of memory. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (png_get_color_type(png, info) != PNG_COLOR_TYPE_PALETTE) {
        png_error(png, "it has no palette; save it as indexed");
    }
    if ((uint64_t)width * height > max_pixels) {
        png_error(png, "it has too many pixels");
    }
    *image = image_make(width, height);

    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    int colours = 0, alpha_count = 0;
    png_get_PLTE(png, info, &palette, &colours);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < IMAGE_COLOURS; i++) {
        if (i < colours) {
            image->palette[i] = (Colour){palette[i].red, palette[i].green, palette[i].blue};
        }
        opacity[i] = i < alpha_count ? alphas[i] : UINT8_MAX;
    }
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (uint32_t y = 0; y < height; y++) {
            png_read_row(png, image_pixel(image, 0, y), NULL);
        }
    }
}

bool image_load_png(const char *path, size_t max_pixels, Image *image,
                    uint8_t opacity[IMAGE_COLOURS], GString *error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return files_fail("load", path, error);
    }
    GString *cause = g_string_new(NULL);
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, cause, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    *image = (Image){0};
    png_init_io(png, file);
    if (setjmp(png_jmpbuf(png)) == 0) {
        decode(png, info, max_pixels, image, opacity);
    } else {
        image_free(image);
        fail("load", path, cause->str, error);
    }
    png_destroy_read_struct(&png, &info, NULL);
    g_string_free(cause, true);
    fclose(file);
    return image->pixels != NULL;
}
