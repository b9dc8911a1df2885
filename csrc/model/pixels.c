/* The window and the shifters, a span at a time. A span has at most one match of each sprite, one
 * load of the odd planes and one of the even planes, besides the loads that were made ahead. */
#include "denise.h"

enum {
    MAX_SPAN_BITS = 60, /* whole cycles in hires too, and no shift is by 64 */
    FIRST_X = 2,
    SETTLED_BLANK_LINES = 2, /* the rest of a line with a write, and a whole one without */
};

/* The first `before` bits of one word, and then another. */
static uint64_t splice(uint64_t first, uint64_t second, unsigned before)
{
    return (first & ~(UINT64_MAX >> before)) | second >> before;
}

/* Puts out `length` bits of a shifter, which is loaded after the first `before` of them. */
static uint64_t shift_with_load(uint64_t *shifter, uint64_t load, unsigned before, unsigned length)
{
    const uint64_t out = splice(*shifter, load, before);
    *shifter = load << (length - before);
    return out;
}

static uint64_t shift(uint64_t *shifter, unsigned length)
{
    const uint64_t out = *shifter;
    *shifter <<= length;
    return out;
}

/* How many pixels after x the odd or the even planes are loaded, if they are waiting. */
static unsigned load_offset(const BlitrefPixels *pixels, unsigned parity, unsigned x)
{
    const unsigned from = pixels->held_from > x ? pixels->held_from : x;
    return from - x + ((pixels->scroll[parity] - from) & pixels->load_mask);
}

static void shift_planes(BlitrefPixels *pixels, BlitrefSpan *span, unsigned x)
{
    const unsigned length = span->length, hires = span->hires, bits = length << hires;
    for (unsigned parity = 0; parity < 2; parity++) {
        const unsigned load_at = load_offset(pixels, parity, x);
        unsigned plane = parity;
        if (pixels->waiting[parity] && load_at < length) {
            pixels->waiting[parity] = false;
            for (const unsigned count = pixels->count; plane < count; plane += 2) {
                span->planes[plane] = shift_with_load(&pixels->shifter[plane], pixels->held[plane],
                                                      (load_at + 1) << hires, bits);
            }
        }
        for (; plane < BLITREF_AGA_PLANES; plane += 2) {
            span->planes[plane] = shift(&pixels->shifter[plane], bits);
        }
    }
}

/* Each of the top 32 bits, twice. */
static uint64_t doubled(uint64_t bits)
{
    bits >>= 32;
    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    bits = (bits | bits << 1) & 0x5555555555555555;
    return bits | bits << 1;
}

/* The pixels of a row that are in doubt: those after a word written by hand, if sprites are wider
 * than that, and those that a fraction of a pixel to the right could change. */
static uint64_t unknown_when_loaded(const BlitrefPixels *pixels, BlitrefSprite *sprite)
{
    const unsigned words = fmode_words(pixels->fmode >> FMODE_SPRITES_POSITION);
    uint64_t unknown = 0;
    if (sprite->by_hand != 0 && words > 1) {
        unknown = UINT64_MAX >> WORD_BITS & UINT64_MAX << (SPAN_BITS - WORD_BITS * words);
    }
    if (sprite->fine) {
        const uint64_t row = sprite->data[0] | sprite->data[1];
        unknown |= (row ^ row >> 1) | ~(UINT64_MAX >> 1); /* the first may follow another row */
    }
    if (unknown != 0) {
        sprite->doubt = BLITREF_DOUBT_AGA;
    }
    return unknown;
}

/* Puts out a sprite's DATA and DATB pixels, and returns those that are unknown. */
static uint64_t shift_sprite(BlitrefPixels *pixels, unsigned number, unsigned x, unsigned length,
                             uint64_t out[2])
{
    BlitrefSprite *sprite = &pixels->sprites[number];
    const uint8_t member = (uint8_t)(1U << number);
    if (pixels->matched & member) {
        pixels->matched ^= member;
        sprite->shifter[0] = sprite->data[0];
        sprite->shifter[1] = sprite->data[1];
        sprite->unknown |= unknown_when_loaded(pixels, sprite);
    }
    uint64_t unknown = shift(&sprite->unknown, length);

    const unsigned match_at = pixels->armed & member ? sprite->h - x : length;
    if (match_at < length && match_at + 1 < length) {
        const uint64_t loaded = unknown_when_loaded(pixels, sprite);
        unknown |= loaded >> (match_at + 1);
        sprite->unknown |= loaded << (length - match_at - 1);
        out[0] = shift_with_load(&sprite->shifter[0], sprite->data[0], match_at + 1, length);
        out[1] = shift_with_load(&sprite->shifter[1], sprite->data[1], match_at + 1, length);
    } else {
        pixels->matched |= match_at == length - 1 ? member : 0;
        out[0] = shift(&sprite->shifter[0], length);
        out[1] = shift(&sprite->shifter[1], length);
    }
    const bool goes_on = sprite->shifter[0] | sprite->shifter[1] | sprite->unknown;
    pixels->shifting = (uint8_t)((pixels->shifting & ~member) | (goes_on ? member : 0));
    return unknown;
}

/* The sprites that match in the span. Also finds the next match after it. */
static unsigned matching_sprites(BlitrefPixels *pixels, unsigned x, unsigned end)
{
    unsigned matching = 0, next = BLITREF_LINE_END_X;
    for (unsigned left = pixels->armed; left != 0; left &= left - 1) {
        const unsigned h = pixels->sprites[first_member(left)].h;
        matching |= in_range(h, x, end) ? left & -left : 0;
        next = h >= end ? min_of(next, h) : next;
    }
    pixels->next_match = (uint16_t)(end == BLITREF_LINE_END_X ? 0 : next);
    return matching;
}

/* Returns the set of doubts that make some of their pixels unknown. */
static unsigned shift_sprites(BlitrefPixels *pixels, BlitrefSpan *span, unsigned x,
                              SpriteValues *values)
{
    const unsigned doubted = pixels->line_doubted >> BLITREF_SPRITE_CHANNELS,
                   end = x + span->length;
    unsigned shown = pixels->shifting | pixels->matched | doubted, reasons = 0;
    if (end > pixels->next_match || end == BLITREF_LINE_END_X) {
        shown |= matching_sprites(pixels, x, end);
    }
    span->shown = (uint8_t)shown;
    for (; shown != 0; shown &= shown - 1) {
        const unsigned number = first_member(shown);
        uint64_t *out = values->bits[number];
        uint64_t unknown = shift_sprite(pixels, number, x, span->length, out);
        if (unknown != 0) {
            reasons |= 1U << pixels->sprites[number].doubt;
            unknown = span->hires ? doubled(unknown) : unknown;
        }
        span->sprites[number] = span->hires ? doubled(out[0] | out[1]) : out[0] | out[1];
        span->unknown[number] = doubted >> number & 1 ? UINT64_MAX : unknown;
    }
    return reasons;
}

/* Returns the set of doubts that make some planes unknown, or whole channels. */
static unsigned find_unknown_planes(const BlitrefPixels *pixels, BlitrefSpan *span)
{
    const unsigned aga = pixels->aga_planes | pixels->line_aga_planes;
    const bool mode = pixels->mode_pixels > 0 || (pixels->too_many_planes && pixels->started);
    const unsigned dma = pixels->line_doubted & ((1U << pixels->count) - 1);
    span->unknown_planes = (uint8_t)(aga | dma | (mode ? ALL_PLANES : 0));
    if (span->unknown_planes == 0 && pixels->line_doubted == 0) {
        return 0;
    }
    return (aga != 0 ? 1U << BLITREF_DOUBT_AGA : 0) | (mode ? 1U << BLITREF_DOUBT_MODE_CHANGE : 0) |
           (pixels->line_doubted != 0 ? 1U << BLITREF_DOUBT_DMA : 0);
}

/* The window's flags at each pixel of a span. */
typedef struct {
    uint64_t open, carried, past_right, started;
} Flags;

/* Sets or clears a flag, and its bits from some pixel on. */
static void change_flag(bool *flag, uint64_t *bits, bool value, uint64_t from)
{
    *flag = value;
    *bits = value ? *bits | from : *bits & ~from;
}

static void cross_edge(BlitrefPixels *pixels, const BlitrefSpan *span, Flags *flags, unsigned at,
                       bool opens)
{
    if (at < span->length) {
        const uint64_t from = from_pixel(span, at);
        change_flag(&pixels->columns_open, &flags->open, opens, from);
        change_flag(&pixels->past_right, &flags->past_right, !opens, from);
        change_flag(&pixels->columns_carried, &flags->carried, false, from);
    }
}

static Flags follow_window(BlitrefPixels *pixels, const BlitrefSpan *span, unsigned x)
{
    if (x == FIRST_X) {
        pixels->columns_carried = pixels->columns_open;
    }
    Flags flags = {
        .open = -(uint64_t)pixels->columns_open,
        .carried = -(uint64_t)pixels->columns_carried,
        .past_right = -(uint64_t)pixels->past_right,
        .started = -(uint64_t)pixels->started,
    };
    if (STARTED_ENDS_X - x < span->length) {
        const uint64_t from = from_pixel(span, STARTED_ENDS_X - x);
        change_flag(&pixels->started, &flags.started, false, from);
        change_flag(&pixels->past_right, &flags.past_right, false, from);
        pixels->line_doubted = pixels->doubted;
        pixels->line_aga_planes = 0;
    }
    const unsigned left_at = pixels->window.edges.left - x;
    const unsigned right_at = pixels->window.edges.right - x;
    cross_edge(pixels, span, &flags, min_of(left_at, right_at), left_at <= right_at);
    cross_edge(pixels, span, &flags, left_at <= right_at ? right_at : left_at, left_at > right_at);
    return flags;
}

static Regions find_regions(BlitrefPixels *pixels, const BlitrefSpan *span, unsigned x)
{
    const BlitrefWindow *window = &pixels->window;
    const bool plane_1_doubted = pixels->line_doubted & 1;
    const Flags flags = follow_window(pixels, span, x);
    const uint64_t all = ~from_pixel(span, span->length);
    const uint64_t open = flags.open & all, started = flags.started & all;

    const unsigned edge_at = window->edges.left - 1U - x;
    const uint64_t edge = edge_at < span->length
                              ? from_pixel(span, edge_at) & ~from_pixel(span, edge_at + 1) & ~open
                              : 0;
    Regions regions = {
        .x = x,
        .open = open,
        .compared = open & started,
        .left_edge = edge & started,
        .border = window->lines_open ? (flags.past_right & all) | (open & ~started)
                                     : flags.past_right & started,
        .first_word = pixels->starting ? (open | edge) & ~started : 0,
        .window = flags.carried & started,
        /* Plane 1's DMA also decides when comparing starts. */
        .dma = plane_1_doubted ? open & started : 0,
    };
    if (window->edges.left < FIRST_X || window->edges.left != window->alternative.left ||
        window->edges.right != window->alternative.right) {
        regions.window = started;
    }
    /* The pixels of cycle 0 may belong to the line before. */
    if (pixels->line <= LAST_BLANK_LINE + (pixels->cycle == 0)) {
        regions.top_lines = regions.compared;
        regions.compared = pixels->line <= LAST_BLANK_LINE ? 0 : regions.compared;
    }
    return regions;
}

/* Takes the place of the oldest span, whose certain hits nothing can take back any more. */
static BlitrefSpan *new_span(BlitrefPixels *pixels, unsigned cycles)
{
    pixels->newest = (uint8_t)(pixels->newest == SPAN_HISTORY - 1 ? 0 : pixels->newest + 1);
    BlitrefSpan *span = &pixels->spans[pixels->newest];
    pixels->tally.certain |= span->certain;
    span->certain = 0;
    span->control = pixels->control;
    span->hires = pixels->hires;

    unsigned length = min_of(PIXELS_PER_CYCLE * cycles, MAX_SPAN_BITS >> span->hires);
    const unsigned x = first_x_of(pixels->cycle);
    if (pixels->cycle == 0) {
        length = PIXELS_PER_CYCLE;
    }
    /* A span is unknown as a whole, so it ends where a doubt does. */
    if (pixels->mode_pixels > 0) {
        length = min_of(length, pixels->mode_pixels);
    }
    if (x < STARTED_ENDS_X && (pixels->line_doubted | pixels->line_aga_planes) != 0) {
        length = min_of(length, STARTED_ENDS_X + 1 - x);
    }
    span->length = (uint8_t)length;
    return span;
}

static void show_until(BlitrefPixels *pixels, unsigned cycle)
{
    while (pixels->cycle < cycle) {
        const unsigned x = first_x_of(pixels->cycle);
        BlitrefSpan *span = new_span(pixels, cycle - pixels->cycle);
        SpriteValues values;
        shift_planes(pixels, span, x);
        unsigned reasons = shift_sprites(pixels, span, x, &values);
        reasons |= find_unknown_planes(pixels, span);
        const Regions regions = find_regions(pixels, span, x);

        blitref_compare_span(pixels, span, &regions, reasons);
        if (pixels->control_pixels > 0) {
            blitref_compare_allow_latency(pixels);
            pixels->control_pixels -= (uint8_t)min_of(pixels->control_pixels, span->length);
        }
        if (pixels->watches_window) {
            blitref_compare_watch_window(pixels, span, &regions);
        }
        if (pixels->canvas) {
            blitref_compare_paint(pixels, span, &regions, &values);
        }
        pixels->mode_pixels -= (uint8_t)min_of(pixels->mode_pixels, span->length);
        pixels->cycle = (uint16_t)(pixels->cycle + span->length / PIXELS_PER_CYCLE);
    }
}

bool blitref_pixels_load_ahead(BlitrefPixels *pixels, unsigned cycle)
{
    if (pixels->chipset == BLITREF_AGA) { /* its words can fill a shifter */
        return false;
    }
    const unsigned end = PIXELS_PER_CYCLE * cycle, hires = pixels->hires;
    const unsigned room = (SPAN_BITS - WORD_BITS) >> hires;
    if (end - PIXELS_PER_CYCLE * pixels->cycle > room) {
        show_until(pixels, pixels->held_from / PIXELS_PER_CYCLE);
    }
    const unsigned x = PIXELS_PER_CYCLE * pixels->cycle;
    if (end - x > room) {
        return false;
    }
    for (unsigned parity = 0; parity < 2; parity++) {
        const unsigned load_at = load_offset(pixels, parity, x);
        if (pixels->waiting[parity] && x + load_at < end) {
            const unsigned before = (load_at + 1) << hires, count = pixels->count;
            for (unsigned plane = parity; plane < count; plane += 2) {
                pixels->shifter[plane] =
                    splice(pixels->shifter[plane], pixels->held[plane], before);
            }
        }
    }
    pixels->held_from = (uint16_t)end;
    return true;
}

static void enter_line(BlitrefPixels *pixels, unsigned line)
{
    BlitrefWindow *window = &pixels->window;
    pixels->line = (uint16_t)line;
    pixels->cycle = pixels->held_from = 0;
    window->lines_open = lines_open_after(&window->edges, window->lines_open && line != 0, line);
}

static void finish_line(BlitrefPixels *pixels)
{
    const bool changes_nothing = pixels->blank_lines == SETTLED_BLANK_LINES && pixels->cycle == 0;
    if (!changes_nothing || pixels->window.lines_open || pixels->canvas) {
        show_until(pixels, BLITREF_CYCLES_PER_LINE);
    }
    pixels->blank_lines = (uint8_t)min_of(pixels->blank_lines + 1U, SETTLED_BLANK_LINES);
    enter_line(pixels, (pixels->line + 1U) % BLITREF_LINES_PER_FRAME);
}

void blitref_pixels_run(BlitrefPixels *pixels, unsigned line, unsigned cycle)
{
    line = min_of(line, BLITREF_LINES_PER_FRAME);
    unsigned lines = line - pixels->line + (line < pixels->line ? BLITREF_LINES_PER_FRAME : 0);
    for (; lines > 0; lines--) {
        finish_line(pixels);
    }
    show_until(pixels, min_of(cycle, BLITREF_CYCLES_PER_LINE));
}

void blitref_pixels_begin_frame(BlitrefPixels *pixels)
{
    blitref_pixels_read(pixels);
    pixels->doubted = pixels->line_doubted = pixels->doubted == ALL_CHANNELS ? ALL_CHANNELS : 0;
    pixels->blank_lines = 0;
    enter_line(pixels, 0);
}
