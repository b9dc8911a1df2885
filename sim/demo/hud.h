/* The score panel, which the blitter keeps up to date. */
#ifndef DEMO_HUD_H
#define DEMO_HUD_H

#include "demo/layer.h"

enum {
    HUD_HEIGHT = 24,
    HUD_DIGITS = 6,
    HUD_SEGMENTS = 16,
};

/* Colours; none is 0. */
typedef struct {
    uint8_t black, shadow, face, light, label, digits, energy, title, title_shade;
} HudStyle;

typedef struct {
    Layer *layer;
    int32_t width;
    Shape digits[10], segments[2];
    const Shape *shown[HUD_DIGITS + HUD_SEGMENTS];
} Hud;

/* Paints the panel in the layer's top left corner. */
void hud_open(Hud *hud, Layer *layer, int32_t width, const char *title, HudStyle style);

/* Paints what has changed. No bobs may be drawn on the layer. */
void hud_update(Hud *hud);

#endif
