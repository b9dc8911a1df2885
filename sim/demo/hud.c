/* The score panel. */
#include "demo/game.h"

#include <string.h>

#include "util/font.h"

enum {
    BOLD_ADVANCE = FONT_ADVANCE + 1,
    SEGMENT_WIDTH = 4,
    MARGIN = 10,
    LABEL_Y = 3,
    VALUE_Y = 13,
    SCORE_WIDTH = HUD_DIGITS * BOLD_ADVANCE,
    BAR_WIDTH = HUD_SEGMENTS * SEGMENT_WIDTH,
};

static void write_bold(Canvas *canvas, int32_t x, int32_t y, int32_t scale, uint8_t colour,
                       const char *text)
{
    Image image = canvas_image(canvas);
    for (; *text; text++, x += scale * FONT_ADVANCE + 1) {
        const char letter[] = {*text, '\0'};
        font_draw(&image, x, y, scale, colour, letter);
        font_draw(&image, x + 1, y, scale, colour, letter);
    }
}

static void bevel(Canvas *canvas, BlitrefBox box, uint8_t top_left, uint8_t face,
                  uint8_t bottom_right)
{
    canvas_fill(canvas, (BlitrefBox){box.x - 1, box.y - 1, box.width + 2, box.height + 2},
                bottom_right);
    canvas_fill(canvas, (BlitrefBox){box.x - 1, box.y - 1, box.width + 1, box.height + 1},
                top_left);
    canvas_fill(canvas, box, face);
}

static void add_readout(Canvas *panel, HudStyle style, int32_t x, int32_t width, const char *label)
{
    write_bold(panel, x + 1, LABEL_Y + 1, 1, style.shadow, label);
    write_bold(panel, x, LABEL_Y, 1, style.label, label);
    bevel(panel, (BlitrefBox){x - 1, VALUE_Y - 1, width + 1, FONT_HEIGHT + 2}, style.shadow,
          style.black, style.light);
}

static Canvas draw_panel(Engine *engine, int32_t width, const char *title, HudStyle style)
{
    Canvas panel = engine_canvas(engine, width, HUD_HEIGHT);
    bevel(&panel, (BlitrefBox){1, 1, width - 2, HUD_HEIGHT - 2}, style.light, style.face,
          style.shadow);
    add_readout(&panel, style, MARGIN, SCORE_WIDTH, "SCORE");
    add_readout(&panel, style, width - MARGIN - BAR_WIDTH, BAR_WIDTH, "ENERGY");

    const int32_t title_width = (int32_t)strlen(title) * (2 * FONT_ADVANCE + 1);
    const int32_t x = (width + SCORE_WIDTH - BAR_WIDTH - title_width) / 2;
    bevel(&panel, (BlitrefBox){x - 5, 3, title_width + 9, HUD_HEIGHT - 6}, style.shadow,
          style.black, style.light);
    write_bold(&panel, x, 5, 2, style.title, title);
    for (int32_t y = HUD_HEIGHT / 2; y < HUD_HEIGHT; y++) { /* the letters' lower half is darker */
        for (int32_t column = 0; column < width; column++) {
            if (canvas_get(&panel, column, y) == style.title) {
                canvas_set(&panel, column, y, style.title_shade);
            }
        }
    }
    return panel;
}

static Canvas new_cell(Engine *engine, int32_t width, uint8_t colour)
{
    Canvas cell = engine_canvas(engine, width, FONT_HEIGHT);
    canvas_fill(&cell, (BlitrefBox){0, 0, width, FONT_HEIGHT}, colour);
    return cell;
}

void hud_open(Hud *hud, Layer *layer, int32_t width, const char *title, HudStyle style)
{
    Engine *engine = layer->engine;
    const int32_t depth = layer->bitmap.depth;
    *hud = (Hud){.layer = layer, .width = width};
    const Shape panel = shape_load(engine, draw_panel(engine, width, title, style), depth);
    layer_paint(layer, (Body){&panel, 0, 0});

    for (size_t digit = 0; digit < G_N_ELEMENTS(hud->digits); digit++) {
        Canvas cell = new_cell(engine, BOLD_ADVANCE, style.black);
        write_bold(&cell, 0, 0, 1, style.digits, (const char[]){(char)('0' + digit), '\0'});
        hud->digits[digit] = shape_load(engine, cell, depth);
    }
    hud->segments[0] = shape_load(engine, new_cell(engine, SEGMENT_WIDTH - 1, style.face), depth);
    hud->segments[1] = shape_load(engine, new_cell(engine, SEGMENT_WIDTH - 1, style.energy), depth);
}

static void show(Hud *hud, int32_t cell, const Shape *shape, int32_t x)
{
    if (hud->shown[cell] != shape) {
        hud->shown[cell] = shape;
        layer_paint(hud->layer, (Body){shape, x, VALUE_Y});
    }
}

void hud_update(Hud *hud)
{
    const Engine *engine = hud->layer->engine;
    uint32_t score = engine->score;
    for (int32_t place = HUD_DIGITS - 1; place >= 0; place--, score /= 10) {
        show(hud, place, &hud->digits[score % 10], MARGIN + place * BOLD_ADVANCE);
    }
    for (int32_t segment = 0; segment < HUD_SEGMENTS; segment++) {
        const bool lit = engine->energy > segment * ENGINE_FULL_ENERGY / HUD_SEGMENTS;
        show(hud, HUD_DIGITS + segment, &hud->segments[lit],
             hud->width - MARGIN - BAR_WIDTH + segment * SEGMENT_WIDTH);
    }
}
