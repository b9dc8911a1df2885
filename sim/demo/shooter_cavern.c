/* The shooter's display. */
#include "demo/shooter.h"

#include <blitref/regs.h>

enum {
    WORD = 16, /* pixels */
    WORD_BYTES = 2,
    FETCHED_WORDS = 23,
    BACK_WORDS = 25, /* in each half */
    FRONT_WORDS = 23,
    LANDSCAPE_WORDS = 60,
    DDFSTRT = 0x28,
    DDFSTOP = 0xd8,
    MAX_DELAY = WORD - 1,
    /* Fetched pixels left of the window at the greatest delay. */
    HIDDEN_PIXELS = CAVERN_BEAM_X - (2 * DDFSTRT + 17) - MAX_DELAY,
};

static void paint_column(Cavern *cavern, uint32_t column)
{
    Shape *slice = &cavern->slice;
    const uint32_t word = column % LANDSCAPE_WORDS;
    slice->image.address = cavern->landscape.image.address + word * WORD_BYTES;
    slice->cutter.address = cavern->landscape.cutter.address + word * WORD_BYTES;
    canvas_fill(&slice->art, (BlitrefBox){0, 0, WORD, CAVERN_HEIGHT}, 0);
    canvas_paint(&slice->art, &cavern->landscape.art, PLAYFIELD_DEPTH, -(int32_t)word * WORD, 0);
    for (int32_t half = 0; half < 2; half++) {
        const int32_t x = ((int32_t)(column % FRONT_WORDS) + half * FRONT_WORDS) * WORD;
        layer_clear(&cavern->front, (BlitrefBox){x, 0, WORD, CAVERN_HEIGHT});
        layer_paint(&cavern->front, (Body){slice, x, 0});
    }
}

/* Points the odd or the even planes at a word of the layer. Returns the delay for BPLCON1. */
static int32_t point_planes(const Layer *layer, int32_t first_plane, int32_t pixels)
{
    for (int32_t plane = 1; plane <= PLAYFIELD_DEPTH; plane++) {
        stage_write_pointer(layer->stage, BLITREF_BPLPTH(first_plane + 2 * (plane - 1)),
                            blitref_bitmap_plane(&layer->bitmap, plane).address +
                                (uint32_t)(pixels / WORD) * WORD_BYTES);
    }
    return MAX_DELAY - pixels % WORD;
}

void cavern_scroll(Cavern *cavern, uint32_t distance)
{
    const int32_t back = (int32_t)(distance / 2 % (BACK_WORDS * WORD));
    const int32_t front = (int32_t)(distance % (FRONT_WORDS * WORD));
    if (distance % WORD == 0) {
        paint_column(cavern, distance / WORD + FETCHED_WORDS - 1);
    }
    const int32_t back_delay = point_planes(&cavern->back, 1, back);
    const int32_t front_delay = point_planes(&cavern->front, 2, front);
    stage_write(cavern->back.stage, BLITREF_BPLCON1, front_delay << 4 | back_delay);
    cavern->back_scroll = back + HIDDEN_PIXELS;
    cavern->front_scroll = front + HIDDEN_PIXELS;
}

static int32_t modulo_of(const Layer *layer)
{
    return (int32_t)layer->bitmap.row_step - FETCHED_WORDS * WORD_BYTES;
}

void cavern_open(Cavern *cavern, Stage *stage)
{
    layer_open(&cavern->back, stage, 2 * BACK_WORDS * WORD, CAVERN_HEIGHT, PLAYFIELD_DEPTH,
               BLITREF_PLANAR);
    layer_open(&cavern->front, stage, 2 * FRONT_WORDS * WORD, CAVERN_HEIGHT, PLAYFIELD_DEPTH,
               BLITREF_PLANAR);

    const Shape scenery =
        shape_load(stage, rock_scenery(stage, BACK_WORDS * WORD, CAVERN_HEIGHT), HARMLESS_DEPTH);
    layer_paint(&cavern->back, (Body){&scenery, 0, 0});
    layer_paint(&cavern->back, (Body){&scenery, BACK_WORDS * WORD, 0});

    cavern->landscape = shape_load(
        stage, rock_landscape(stage, LANDSCAPE_WORDS * WORD, CAVERN_HEIGHT), PLAYFIELD_DEPTH);
    cavern->slice = cavern->landscape;
    cavern->slice.art = stage_canvas(stage, WORD, CAVERN_HEIGHT);
    cavern->slice.image.width = cavern->slice.cutter.width = WORD;
    for (uint32_t column = 0; column < FETCHED_WORDS - 1; column++) {
        paint_column(cavern, column);
    }

    stage_write(stage, BLITREF_DIWSTRT, CAVERN_BEAM_Y << 8 | CAVERN_BEAM_X);
    stage_write(stage, BLITREF_DIWSTOP, 0xffc6);
    stage_write(stage, BLITREF_DDFSTRT, DDFSTRT);
    stage_write(stage, BLITREF_DDFSTOP, DDFSTOP);
    stage_write(stage, BLITREF_BPLCON0, 0x6600);
    stage_write(stage, BLITREF_BPL1MOD, modulo_of(&cavern->back));
    stage_write(stage, BLITREF_BPL2MOD, modulo_of(&cavern->front));
    stage_write(stage, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_SPREN);
}
