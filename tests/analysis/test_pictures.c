/* Pictures, read back with libpng. */
#include <limits.h>
#include <png.h>
#include <stdlib.h>

#include "analysis/pictures.h"
#include "analysis/play.h"
#include "support/cmocka.h"
#include "support/command.h"
#include "util/font.h"

enum {
    RAM_BYTES = 256,
};

static const char *picture_path(void)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/picture.png", getenv("SCRATCH"));
    return path;
}

static Image read_back(void)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, picture_path()));
    Image image = image_make(png.width, png.height);
    png.format = PNG_FORMAT_RGB_COLORMAP;
    assert_true(png_image_finish_read(&png, NULL, image.pixels, 0, image.palette));
    return image;
}

static unsigned count_pixels(const Image *image, bool (*wanted)(Colour))
{
    unsigned count = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        count += wanted(image->palette[image->pixels[i]]);
    }
    return count;
}

/* Two planes of 17 x 2 pixels, whose last two words have wrapped. */
static void assert_planes(bool interleaved, const uint8_t corners[4])
{
    uint16_t words[RAM_BYTES / 2] = {[122] = 0x8000, [125] = 0x8000, [126] = 0x8000, [1] = 0x8000};
    const Statement statement = {.picture = {0, 244, 17, 2, 2, interleaved}};
    assert_true(planes_save_png(picture_path(), &(BlitrefRam){words, RAM_BYTES}, &statement, NULL));
    Image image = read_back();
    assert_int_equal(image.width, 17);
    assert_int_equal(image.height, 2);
    for (uint32_t i = 0; i < 2 * 17; i++) {
        const uint32_t x = i % 17;
        const uint32_t y = i / 17;
        assert_int_equal(*image_pixel(&image, x, y), x % 16 == 0 ? corners[2 * y + x / 16] : 0);
    }
    image_free(&image);
}

static void planes_become_colour_numbers(void **state)
{
    (void)state;
    assert_planes(false, (const uint8_t[]){3, 0, 0, 3});
    assert_planes(true, (const uint8_t[]){1, 2, 1, 2});
}

static bool is_red(Colour colour)
{
    return colour.red > 200 && colour.green < 100;
}

static bool is_blue(Colour colour)
{
    return colour.blue > 200 && colour.red < 100;
}

static void a_difference_shows_each_wrong_bit(void **state)
{
    (void)state;
    static const uint32_t strides[] = {0, 2, 40};
    for (size_t i = 0; i < 3; i++) {
        /* Two bits are missing and three are extra, with one square of each in the legend. */
        static uint16_t expected[1 << 12] = {0x00f3};
        static uint16_t actual[1 << 12] = {0x07f0};
        assert_true(difference_save_png(picture_path(), &(BlitrefRam){expected, sizeof expected},
                                        &(BlitrefRam){actual, sizeof actual}, strides[i], NULL));
        Image image = read_back();
        assert_int_equal(count_pixels(&image, is_blue), 2 * 5 * 5 + 14 * 14);
        assert_int_equal(count_pixels(&image, is_red), 3 * 5 * 5 + 14 * 14);
        image_free(&image);
    }
}

static bool is_hit(Colour colour)
{
    return colour.red == 0xff && colour.green == 0x44 && colour.blue == 0xff;
}

static bool is_sprite(Colour colour)
{
    return colour.red == 0xff && colour.green == 0xee && colour.blue == 0x88;
}

/* Of the sprite's five pixels, three lie on the plane's set ones. */
static void a_screenshot_marks_the_pixels_that_collide(void **state)
{
    (void)state;
    enum {
        PIXEL = 2 * 2 + 10 * 10, /* in the frame and in the close-up */
        KEY = 14 * 14,
        UNDER_BOX = 2 * 10, /* of the pixel beside the first hit */
    };
    g_autofree BlitrefCanvas *canvas = g_new0(BlitrefCanvas, 1);
    play(DISPLAY "fill $10000 12000 $e000\npoke $1000 $6060 $6100 $f800\nwrite CLXCON $00c1\nwrite "
                 "BPL2PT $20000\nfill $20000 12000 $1fff\nwrite BPLCON0 $2200\nframe",
         &(EnvSetup){.policy = play_strictly(), .canvas = canvas});
    assert_true(screenshot_save_png(picture_path(), canvas, NULL, NULL));
    Image image = read_back();
    assert_int_equal(count_pixels(&image, is_hit), 3 * PIXEL + KEY - UNDER_BOX);
    assert_int_equal(count_pixels(&image, is_sprite), 2 * PIXEL + KEY);
    image_free(&image);
}

static void letters_are_clipped_to_the_image(void **state)
{
    (void)state;
    Image image = image_make(4, 2);
    font_draw(&image, -1, -5, 1, 9, "l\x80");
    assert_memory_equal(image.pixels, ((const uint8_t[]){0, 0, 0, 0, 9, 9, 9, 9}), 8);
    image_free(&image);
}

static void a_full_disk_is_an_error(void **state)
{
    (void)state;
    Image image = image_make(1, 1);
    g_autoptr(GString) error = g_string_new(NULL);
    assert_false(image_save_png("/dev/full", &image, error));
    assert_string_equal(error->str, "cannot write /dev/full: No space left on device");
    image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planes_become_colour_numbers),
        cmocka_unit_test(a_difference_shows_each_wrong_bit),
        cmocka_unit_test(a_screenshot_marks_the_pixels_that_collide),
        cmocka_unit_test(letters_are_clipped_to_the_image),
        cmocka_unit_test(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests_name("pictures", tests, command_make_scratch,
                                       command_remove_scratch);
}
