/* A picture of 8-bit pixels and a palette. */
#ifndef UTIL_IMAGE_H
#define UTIL_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <glib.h>

enum {
    IMAGE_COLOURS = 256,
};

typedef struct {
    uint8_t red, green, blue;
} Colour;

typedef struct {
    uint32_t width, height;
    uint8_t *pixels; /* row by row from the top, with no padding */
    Colour palette[IMAGE_COLOURS];
} Image;

/* Every pixel is 0, and every colour black. */
Image image_make(uint32_t width, uint32_t height);
void image_free(Image *image);

static inline uint8_t *image_pixel(const Image *image, uint32_t x, uint32_t y)
{
    return &image->pixels[(size_t)y * image->width + x];
}

/* Paints as much of the rectangle as lies in the image. */
void image_fill(Image *image, int32_t x, int32_t y, int32_t width, int32_t height, uint8_t colour);

/* Makes the file's folder if it is missing. */
bool image_save_png(const char *path, const Image *image, GString *error);

/* Loads an indexed PNG of at most `max_pixels`, keeping its colour numbers and their opacity. */
bool image_load_png(const char *path, size_t max_pixels, Image *image,
                    uint8_t opacity[IMAGE_COLOURS], GString *error);

#endif
