/* The shooter's display: its playfields, its panel, and the copper list that shows them. */
#include "demo/shooter.h"

#include <assert.h>

#include <blitref/regs.h>

enum {
    FETCHED_WORDS = 23,
    BACK_WORDS = 25, /* in each half */
    FRONT_WORDS = 23,
    LANDSCAPE_WORDS = 60,
    DIWSTRT = CAVERN_BEAM_Y << 8 | CAVERN_BEAM_X,
    DDFSTRT = 0x28,
    DDFSTOP = 0xd8,
    MAX_DELAY = WORD_PIXELS - 1,
    /* Fetched pixels left of the window at the greatest delay. */
    HIDDEN_PIXELS = CAVERN_BEAM_X - (2 * DDFSTRT + 17) - MAX_DELAY,

    PANEL_WORDS = 21,
    PANEL_DEPTH = 4,
    PANEL_DDFSTRT = 0x30,
    PANEL_DDFSTOP = PANEL_DDFSTRT + 8 * (PANEL_WORDS - 1),
    PANEL_DELAY = CAVERN_BEAM_X - (2 * PANEL_DDFSTRT + 17),
    SPLIT_LINE = CAVERN_BEAM_Y + CAVERN_HEIGHT,
    BOTTOM_LINE = CAVERN_BEAM_Y + PANEL_TOP + HUD_HEIGHT,

    COLOUR_BURST = 0x0200,    /* BPLCON0 */
    FRONT_OVER_BACK = 0x0064, /* BPLCON2: and the sprites over both */
    LINE_START = 0x06,        /* cycles to wait for, both outside the window */
    LINE_END = 0xde,
    NEVER = 0xfe,
    MAX_LIST_WORDS = 320,
};

typedef struct {
    uint16_t words[MAX_LIST_WORDS];
    uint32_t count;
} CopperList;

static void copper_move(CopperList *list, int32_t reg, int32_t value)
{
    assert(list->count + 2 <= MAX_LIST_WORDS);
    list->words[list->count++] = (uint16_t)reg;
    list->words[list->count++] = (uint16_t)value;
}

static void copper_move_pointer(CopperList *list, int32_t reg, uint32_t address)
{
    copper_move(list, reg, (int32_t)(address >> 16));
    copper_move(list, reg + 2, (uint16_t)address);
}

static void copper_wait(CopperList *list, int32_t line, int32_t cycle)
{
    copper_move(list, line << 8 | cycle | BLITREF_COPPER_COMPARE, 0xfffe);
}

static void copper_move_colours(CopperList *list, const uint16_t *colours, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        copper_move(list, BLITREF_COLOR(i), colours[i]);
    }
}

static void paint_column(Cavern *cavern, uint32_t column)
{
    Shape *slice = &cavern->slice;
    const uint32_t word = column % LANDSCAPE_WORDS;
    slice->image.address = cavern->landscape.image.address + word * WORD_BYTES;
    slice->cutter.address = cavern->landscape.cutter.address + word * WORD_BYTES;
    canvas_fill(&slice->art, (BlitrefBox){0, 0, WORD_PIXELS, CAVERN_HEIGHT}, 0);
    canvas_paint(&slice->art, &cavern->landscape.art, PLAYFIELD_DEPTH, -(int32_t)word * WORD_PIXELS,
                 0);
    for (int32_t half = 0; half < 2; half++) {
        const int32_t x = ((int32_t)(column % FRONT_WORDS) + half * FRONT_WORDS) * WORD_PIXELS;
        layer_clear(&cavern->front, (BlitrefBox){x, 0, WORD_PIXELS, CAVERN_HEIGHT});
        layer_paint(&cavern->front, (Body){slice, x, 0});
    }
}

void cavern_scroll(Cavern *cavern, uint32_t distance)
{
    if (distance % WORD_PIXELS == 0) {
        paint_column(cavern, distance / WORD_PIXELS + FETCHED_WORDS - 1);
    }
    cavern->back_scroll = (int32_t)(distance / 2 % (BACK_WORDS * WORD_PIXELS)) + HIDDEN_PIXELS;
    cavern->front_scroll = (int32_t)(distance % (FRONT_WORDS * WORD_PIXELS)) + HIDDEN_PIXELS;
}

/* Points the odd or the even planes at a word of the layer. Returns the delay for BPLCON1. */
static int32_t point_planes(CopperList *list, const Layer *layer, int32_t first_plane,
                            int32_t scroll)
{
    const int32_t pixels = scroll - HIDDEN_PIXELS;
    for (int32_t plane = 1; plane <= PLAYFIELD_DEPTH; plane++) {
        copper_move_pointer(list, BLITREF_BPLPTH(first_plane + 2 * (plane - 1)),
                            blitref_bitmap_plane(&layer->bitmap, plane).address +
                                (uint32_t)(pixels / WORD_PIXELS) * WORD_BYTES);
    }
    return MAX_DELAY - pixels % WORD_PIXELS;
}

/* The start of the list, which changes in each frame but keeps its length. Without a ship, all
 * sprites get the empty list at address 0. */
static void list_pointers(CopperList *list, const Cavern *cavern, const SpritePair *const *ship)
{
    const int32_t back_delay = point_planes(list, &cavern->back, 1, cavern->back_scroll);
    const int32_t front_delay = point_planes(list, &cavern->front, 2, cavern->front_scroll);
    copper_move(list, BLITREF_BPLCON1, front_delay << 4 | back_delay);
    for (int32_t sprite = 0; sprite < BLITREF_SPRITES; sprite++) {
        const int32_t pair = sprite / SPRITE_HALVES;
        copper_move_pointer(list, BLITREF_SPRPTH(sprite),
                            ship && pair < SHIP_PAIRS ? ship[pair]->list[sprite % SPRITE_HALVES]
                                                      : 0);
    }
}

static int32_t modulo_of(const Layer *layer)
{
    return (int32_t)layer->bitmap.row_step - FETCHED_WORDS * WORD_BYTES;
}

static void list_playfields(CopperList *list, const Cavern *cavern)
{
    copper_move(list, BLITREF_DIWSTRT, DIWSTRT);
    copper_move(list, BLITREF_DIWSTOP,
                (uint8_t)BOTTOM_LINE << 8 | (uint8_t)(CAVERN_BEAM_X + CAVERN_WIDTH));
    copper_move(list, BLITREF_DDFSTRT, DDFSTRT);
    copper_move(list, BLITREF_DDFSTOP, DDFSTOP);
    copper_move(list, BLITREF_BPL1MOD, modulo_of(&cavern->back));
    copper_move(list, BLITREF_BPL2MOD, modulo_of(&cavern->front));
    copper_move(list, BLITREF_BPLCON0,
                2 * PLAYFIELD_DEPTH << BLITREF_PLANES_POSITION | BLITREF_DBLPF | COLOUR_BURST);
    copper_move(list, BLITREF_BPLCON2, FRONT_OVER_BACK);
    copper_move_colours(list, shooter_palette, SCENE_COLOURS);
    for (int32_t band = 0; band < SCENE_SKY_BANDS; band++) {
        copper_wait(list, CAVERN_BEAM_Y + band * SCENE_SKY_BAND_LINES, LINE_START);
        copper_move_colours(list, &shooter_sky[band], 1);
    }
}

/* The split is one line without planes. The panel has no plane 5 or 6, so it never collides. */
static void list_panel(CopperList *list, const Layer *panel)
{
    copper_wait(list, SPLIT_LINE, LINE_START);
    copper_move(list, BLITREF_BPLCON0, COLOUR_BURST);
    copper_move_colours(list, &shooter_palette[PANEL_FIRST_COLOUR], 1 << PANEL_DEPTH);
    for (int32_t plane = 1; plane <= PANEL_DEPTH; plane++) {
        copper_move_pointer(list, BLITREF_BPLPTH(plane),
                            blitref_bitmap_plane(&panel->bitmap, plane).address);
    }
    copper_move(list, BLITREF_BPL1MOD, 0);
    copper_move(list, BLITREF_BPL2MOD, 0);
    copper_move(list, BLITREF_BPLCON1, PANEL_DELAY << 4 | PANEL_DELAY);
    copper_move(list, BLITREF_DDFSTRT, PANEL_DDFSTRT);
    copper_move(list, BLITREF_DDFSTOP, PANEL_DDFSTOP);
    copper_wait(list, SPLIT_LINE, LINE_END);
    copper_move(list, BLITREF_BPLCON0, PANEL_DEPTH << BLITREF_PLANES_POSITION | COLOUR_BURST);
}

static void store_list(const Cavern *cavern, const CopperList *list)
{
    const BlitrefChip *chip = &cavern->back.engine->chip;
    chip->poke(chip->context, cavern->copper_list, list->words, list->count);
}

void cavern_show(Cavern *cavern, const SpritePair *const ship[SHIP_PAIRS])
{
    CopperList list = {0};
    list_pointers(&list, cavern, ship);
    store_list(cavern, &list);
    const BlitrefChip *chip = &cavern->back.engine->chip;
    chip->frame(chip->context);
}

static void start_copper(Cavern *cavern, Engine *engine)
{
    CopperList list = {0};
    list_pointers(&list, cavern, NULL);
    list_playfields(&list, cavern);
    list_panel(&list, &cavern->panel);
    copper_wait(&list, UINT8_MAX, NEVER);
    cavern->copper_list = engine_reserve(engine, list.count * WORD_BYTES);
    store_list(cavern, &list);
    /* Its value after reset would open the first frame's window before the copper can move it. */
    engine_write(engine, BLITREF_DIWSTRT, DIWSTRT);
    engine_write_pointer(engine, BLITREF_COP1LCH, cavern->copper_list);
    engine_write(engine, BLITREF_DMACON,
                 BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_COPEN | BLITREF_SPREN);
}

void cavern_open(Cavern *cavern, Engine *engine)
{
    layer_open(&cavern->back, engine, 2 * BACK_WORDS * WORD_PIXELS, CAVERN_HEIGHT, PLAYFIELD_DEPTH,
               BLITREF_PLANAR);
    layer_open(&cavern->front, engine, 2 * FRONT_WORDS * WORD_PIXELS, CAVERN_HEIGHT,
               PLAYFIELD_DEPTH, BLITREF_PLANAR);
    layer_open(&cavern->panel, engine, PANEL_WORDS * WORD_PIXELS, HUD_HEIGHT, PANEL_DEPTH,
               BLITREF_PLANAR);

    const Shape scenery = shape_load(
        engine, rock_scenery(engine, BACK_WORDS * WORD_PIXELS, CAVERN_HEIGHT), HARMLESS_DEPTH);
    layer_paint(&cavern->back, (Body){&scenery, 0, 0});
    layer_paint(&cavern->back, (Body){&scenery, BACK_WORDS * WORD_PIXELS, 0});

    cavern->landscape =
        shape_load(engine, rock_landscape(engine, LANDSCAPE_WORDS * WORD_PIXELS, CAVERN_HEIGHT),
                   PLAYFIELD_DEPTH);
    cavern->slice = cavern->landscape;
    cavern->slice.art = engine_canvas(engine, WORD_PIXELS, CAVERN_HEIGHT);
    cavern->slice.image.width = cavern->slice.cutter.width = WORD_PIXELS;
    for (uint32_t column = 0; column < FETCHED_WORDS - 1; column++) {
        paint_column(cavern, column);
    }
    start_copper(cavern, engine);
}
