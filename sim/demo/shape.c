#include "demo/shape.h"

static BlitrefBitmap new_mask(Stage *stage, const Canvas *art)
{
    return stage_bitmap(stage, art->width, art->height, 1, BLITREF_PLANAR);
}

static void find_solid(Shape *shape, uint8_t planes, int32_t margin)
{
    canvas_silhouette(&shape->solid, &shape->art, planes, margin);
    shape->box = canvas_bounds(&shape->solid);
}

Shape shape_load(Stage *stage, Canvas art, int32_t depth)
{
    Shape shape = {.art = art, .solid = stage_canvas(stage, art.width, art.height)};
    shape.image = stage_bitmap(stage, art.width, art.height, depth, BLITREF_PLANAR);
    shape.cutter = shape.mask = new_mask(stage, &art);
    stage_upload(stage, &shape.image, &art);
    stage_require(stage,
                  blitref_mask_build(&stage->chip, &shape.cutter, &shape.image, (1U << depth) - 1));
    find_solid(&shape, CANVAS_ANY_COLOUR, 0);
    return shape;
}

void shape_narrow(Stage *stage, Shape *shape, uint8_t planes, int32_t margin)
{
    const BlitrefBitmap whole = new_mask(stage, &shape->art);
    shape->mask = new_mask(stage, &shape->art);
    stage_require(stage, blitref_mask_build(&stage->chip, &whole, &shape->image, planes));
    stage_require(stage, blitref_mask_trim(&stage->chip, &shape->mask, &whole, margin));
    find_solid(shape, planes, margin);
}

Shape shape_silhouette(const Shape *shape)
{
    return (Shape){shape->solid, shape->solid, shape->mask, shape->mask, shape->mask, shape->box};
}
