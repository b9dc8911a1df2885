#include "demo/engine.h"

Image canvas_enlarge(const Canvas *canvas, int32_t scale)
{
    Image image = image_make((uint32_t)(canvas->width * scale), (uint32_t)(canvas->height * scale));
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            image_fill(&image, x * scale, y * scale, scale, scale, canvas_get(canvas, x, y));
        }
    }
    return image;
}

void canvas_fill(Canvas *canvas, BlitrefBox box, uint8_t colour)
{
    Image image = canvas_image(canvas);
    image_fill(&image, box.x, box.y, box.width, box.height, colour);
}

void canvas_copy(Canvas *to, const Canvas *from, BlitrefBox box)
{
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            canvas_set(to, x, y, canvas_get(from, x, y));
        }
    }
}

void canvas_paint(Canvas *canvas, const Canvas *art, int32_t depth, int32_t x, int32_t y)
{
    for (int32_t row = 0; row < art->height; row++) {
        for (int32_t column = 0; column < art->width; column++) {
            const uint8_t colour = canvas_get(art, column, row);
            if (colour != 0) {
                const int kept = canvas_get(canvas, x + column, y + row) >> depth << depth;
                canvas_set(canvas, x + column, y + row, (uint8_t)(kept | colour));
            }
        }
    }
}

static bool surrounded(const Canvas *art, uint8_t bits, int32_t x, int32_t y, int32_t margin)
{
    for (int32_t dy = -margin; dy <= margin; dy++) {
        for (int32_t dx = -margin; dx <= margin; dx++) {
            if (!(canvas_get(art, x + dx, y + dy) & bits)) {
                return false;
            }
        }
    }
    return true;
}

void canvas_silhouette(Canvas *solid, const Canvas *art, uint8_t bits, int32_t margin)
{
    for (int32_t y = 0; y < art->height; y++) {
        for (int32_t x = 0; x < art->width; x++) {
            canvas_set(solid, x, y, surrounded(art, bits, x, y, margin));
        }
    }
}

BlitrefBox canvas_bounds(const Canvas *canvas)
{
    int32_t left = canvas->width;
    int32_t top = canvas->height;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t y = 0; y < canvas->height; y++) {
        for (int32_t x = 0; x < canvas->width; x++) {
            if (canvas_get(canvas, x, y) != 0) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return (BlitrefBox){left, top, right - left, bottom - top};
}

static bool solid_at(Solid solid, int32_t x, int32_t y)
{
    return canvas_get(solid.canvas, x - solid.x, y - solid.y) & solid.bits;
}

Contact canvas_contact(Solid first, Solid second)
{
    for (int32_t y = first.y; y < first.y + first.canvas->height; y++) {
        for (int32_t x = first.x; x < first.x + first.canvas->width; x++) {
            if (solid_at(first, x, y) && solid_at(second, x, y)) {
                return (Contact){true, x, y};
            }
        }
    }
    return (Contact){0};
}
