/* The comparer: the bits of CLXDAT that a span sets, those that it leaves in doubt, and its
 * picture.
 *
 * A hit is the AND of two *lanes*: the odd planes, the even planes, or a group of sprites. So if
 * each lane is bounded from below and from above, the hits are too. A doubt gives such bounds. What
 * the lower ones still hit is certain, and what the upper ones hit is doubtful. */
#include <string.h>

#include "denise.h"

enum {
    ODD,
    EVEN,
    GROUP_0,
    GROUP_1,
    GROUP_2,
    GROUP_3,
    LANES
};

enum {
    EDGE_PIXELS = 2
};

static const uint8_t LANES_OF_BIT[BLITREF_CLXDAT_BITS][2] = {
    {ODD, EVEN},        {ODD, GROUP_0},     {ODD, GROUP_1},     {ODD, GROUP_2},
    {ODD, GROUP_3},     {EVEN, GROUP_0},    {EVEN, GROUP_1},    {EVEN, GROUP_2},
    {EVEN, GROUP_3},    {GROUP_0, GROUP_1}, {GROUP_0, GROUP_2}, {GROUP_0, GROUP_3},
    {GROUP_1, GROUP_2}, {GROUP_1, GROUP_3}, {GROUP_2, GROUP_3},
};

static const uint64_t FIRST_HIRES_PIXELS = 0xaaaaaaaaaaaaaaaa;

/* What to make of the unknown planes and sprite pixels. */
typedef enum {
    AS_SHOWN,
    AT_LEAST,
    AT_MOST
} Reading;

static inline uint64_t planes_match(const BlitrefSpan *span, BlitrefControl control,
                                    unsigned planes, Reading reading)
{
    planes &= control.enabled;
    if (reading == AT_LEAST && (planes & span->unknown_planes)) {
        return 0;
    }
    planes &= reading == AT_MOST ? ~(unsigned)span->unknown_planes : ALL_PLANES;
    uint64_t match = UINT64_MAX;
    for (; planes != 0; planes &= planes - 1) {
        const unsigned plane = first_member(planes);
        match &= control.wanted >> plane & 1 ? span->planes[plane] : ~span->planes[plane];
    }
    return match;
}

static inline BlitrefMatches matches_of(const BlitrefSpan *span, BlitrefControl control,
                                        Reading reading)
{
    BlitrefMatches matches = {0};
    matches.lanes[EVEN] = planes_match(span, control, EVEN_PLANES, reading);
    /* The manual has the two independent, but in a single playfield odd needs even. */
    matches.lanes[ODD] = planes_match(span, control, ODD_PLANES, reading) &
                         (control.dual ? UINT64_MAX : matches.lanes[EVEN]);
    for (unsigned left = span->shown & control.sprites; left != 0; left &= left - 1) {
        const unsigned sprite = first_member(left);
        const uint64_t unknown = reading == AS_SHOWN ? 0 : span->unknown[sprite];
        matches.lanes[GROUP_0 + sprite / 2] |=
            reading == AT_MOST ? span->sprites[sprite] | unknown : span->sprites[sprite] & ~unknown;
    }
    return matches;
}

static uint64_t pixels_that_set(const BlitrefMatches *matches, unsigned bit)
{
    return matches->lanes[LANES_OF_BIT[bit][0]] & matches->lanes[LANES_OF_BIT[bit][1]];
}

/* LANES_OF_BIT again, laid out so that a group that is not there costs one test. */
static uint16_t sprite_hits_in(const BlitrefMatches *matches, uint64_t where)
{
    static const uint8_t FIRST_PAIR_BIT[] = {9, 12, 14, 0};
    const uint64_t *lanes = matches->lanes;
    unsigned hits = 0;
    for (unsigned group = 0; GROUP_0 + group < LANES; group++) {
        const uint64_t opaque = lanes[GROUP_0 + group] & where;
        if (opaque != 0) {
            hits |= (unsigned)((opaque & lanes[ODD]) != 0) << (1 + group);
            hits |= (unsigned)((opaque & lanes[EVEN]) != 0) << (5 + group);
            unsigned bit = FIRST_PAIR_BIT[group];
            for (unsigned other = GROUP_1 + group; other < LANES; other++) {
                hits |= (unsigned)((opaque & lanes[other]) != 0) << bit++;
            }
        }
    }
    return (uint16_t)hits;
}

static inline uint16_t hits_in(const BlitrefMatches *matches, uint64_t where)
{
    const uint64_t *lanes = matches->lanes;
    const uint64_t opaque = lanes[GROUP_0] | lanes[GROUP_1] | lanes[GROUP_2] | lanes[GROUP_3];
    const uint16_t playfields = (lanes[ODD] & lanes[EVEN] & where) != 0;
    return opaque & where ? playfields | sprite_hits_in(matches, where) : playfields;
}

/* Allows that some pixels are compared under this control, with any value for what is unknown. */
static void doubt_pixels(BlitrefPixels *pixels, BlitrefSpan *span, uint64_t where,
                         BlitrefControl control, unsigned reasons)
{
    where &= span->maybe_compared;
    if (where == 0) {
        return;
    }
    const BlitrefMatches shown = matches_of(span, span->control, AS_SHOWN);
    const BlitrefMatches least = matches_of(span, control, AT_LEAST);
    const BlitrefMatches most = matches_of(span, control, AT_MOST);
    if (!span->has_lower_bound) {
        span->lower_bound = shown;
        span->has_lower_bound = true;
    }
    for (unsigned lane = 0; lane < LANES; lane++) {
        span->lower_bound.lanes[lane] &= least.lanes[lane] | ~where;
    }
    span->certain &= hits_in(&span->lower_bound, span->always_compared);

    unsigned bits = 0;
    for (unsigned bit = 0; bit < BLITREF_CLXDAT_BITS; bit++) {
        const uint64_t hit = pixels_that_set(&shown, bit);
        const uint64_t differs =
            (hit & ~pixels_that_set(&least, bit)) | (~hit & pixels_that_set(&most, bit));
        bits |= (unsigned)((differs & where) != 0) << bit;
    }
    for (; reasons != 0; reasons &= reasons - 1) {
        pixels->tally.doubtful[first_member(reasons)] |= (uint16_t)bits;
    }
}

static void record_hits(BlitrefPixels *pixels, const BlitrefSpan *span,
                        const BlitrefMatches *matches, const Regions *regions, uint16_t hits)
{
    for (unsigned left = hits; left != 0; left &= left - 1) {
        const unsigned bit = first_member(left);
        const uint64_t where = pixels_that_set(matches, bit) & regions->compared;
        if (!(pixels->tally.hits >> bit & 1)) {
            const unsigned first = (unsigned)__builtin_clzll(where) >> span->hires;
            pixels->first_hit[bit] = (BlitrefPlace){pixels->line, (uint16_t)(regions->x + first)};
        }
        const unsigned last = (SPAN_BITS - 1U - (unsigned)__builtin_ctzll(where)) >> span->hires;
        pixels->last_hit[bit] = (BlitrefPlace){pixels->line, (uint16_t)(regions->x + last)};
    }
    pixels->tally.hits |= hits;
}

static void doubt_regions(uint16_t doubtful[BLITREF_DOUBTS], const BlitrefMatches *matches,
                          const Regions *regions)
{
    doubtful[BLITREF_DOUBT_LEFT_EDGE] |= hits_in(matches, regions->left_edge);
    doubtful[BLITREF_DOUBT_BORDER] |= hits_in(matches, regions->border);
    doubtful[BLITREF_DOUBT_FIRST_WORD] |= hits_in(matches, regions->first_word);
    doubtful[BLITREF_DOUBT_TOP_LINES] |= hits_in(matches, regions->top_lines);
    doubtful[BLITREF_DOUBT_WINDOW] |= hits_in(matches, regions->window);
    doubtful[BLITREF_DOUBT_DMA] |= hits_in(matches, regions->dma);
}

void blitref_compare_span(BlitrefPixels *pixels, BlitrefSpan *span, const Regions *regions,
                          unsigned reasons)
{
    const uint64_t disputed = regions->left_edge | regions->border | regions->first_word |
                              regions->top_lines | regions->window | regions->dma;
    span->maybe_compared = regions->compared | disputed;
    if (span->maybe_compared == 0) {
        return;
    }
    span->always_compared =
        regions->compared & ~disputed & (span->hires ? FIRST_HIRES_PIXELS : UINT64_MAX);
    span->has_lower_bound = false;

    const BlitrefMatches matches = matches_of(span, span->control, AS_SHOWN);
    const uint16_t hits = hits_in(&matches, regions->compared);
    if (hits != 0) {
        record_hits(pixels, span, &matches, regions, hits);
        span->certain = span->always_compared == regions->compared
                            ? hits
                            : hits_in(&matches, span->always_compared);
        if (span->hires) {
            pixels->tally.doubtful[BLITREF_DOUBT_HIRES] |=
                hits_in(&matches, regions->compared & ~FIRST_HIRES_PIXELS);
        }
    }
    if (disputed != 0) {
        doubt_regions(pixels->tally.doubtful, &matches, regions);
    }
    if (reasons != 0) {
        doubt_pixels(pixels, span, UINT64_MAX, span->control, reasons);
    }
}

/* DBLPF and CLXCON need not be equally late, so each is also tried without the other. */
static void doubt_control(BlitrefPixels *pixels, BlitrefSpan *span, uint64_t where,
                          BlitrefControl other)
{
    BlitrefControl only_clxcon = other, only_dblpf = span->control;
    only_clxcon.dual = span->control.dual;
    only_dblpf.dual = other.dual;
    doubt_pixels(pixels, span, where, other, 1U << BLITREF_DOUBT_LATENCY);
    doubt_pixels(pixels, span, where, only_clxcon, 1U << BLITREF_DOUBT_LATENCY);
    doubt_pixels(pixels, span, where, only_dblpf, 1U << BLITREF_DOUBT_LATENCY);
}

void blitref_compare_allow_latency(BlitrefPixels *pixels)
{
    BlitrefSpan *span = &pixels->spans[pixels->newest];
    unsigned reach = LATENCY_PIXELS; /* less the pixels between the two spans */
    for (unsigned age = 1; age < SPAN_HISTORY && reach > 0; age++) {
        BlitrefSpan *earlier = &pixels->spans[(pixels->newest + SPAN_HISTORY - age) % SPAN_HISTORY];
        const unsigned tail = min_of(reach, earlier->length);
        if (memcmp(&earlier->control, &span->control, sizeof span->control) != 0) {
            doubt_control(pixels, span, ~from_pixel(span, reach), earlier->control);
            doubt_control(pixels, earlier, from_pixel(earlier, earlier->length - tail),
                          span->control);
        }
        reach -= tail;
    }
}

static uint64_t from_x(const BlitrefSpan *span, const Regions *regions, int x)
{
    return x <= (int)regions->x ? UINT64_MAX
                                : from_pixel(span, min_of((unsigned)x - regions->x, span->length));
}

void blitref_compare_watch_window(BlitrefPixels *pixels, const BlitrefSpan *span,
                                  const Regions *regions)
{
    const BlitrefMatches matches = matches_of(span, span->control, AS_SHOWN);
    const uint64_t inside = from_x(span, regions, pixels->window.edges.left + EDGE_PIXELS) &
                            ~from_x(span, regions, pixels->window.edges.right - EDGE_PIXELS);
    pixels->hits_anywhere |= hits_in(&matches, ~from_pixel(span, span->length));
    pixels->hits_well_inside |= hits_in(&matches, regions->compared & inside);
}

uint16_t blitref_pixels_window_bits(const BlitrefPixels *pixels)
{
    return pixels->hits_anywhere & (uint16_t)~pixels->hits_well_inside;
}

static unsigned bit_at(uint64_t bits, unsigned index)
{
    return (unsigned)(bits << index >> (SPAN_BITS - 1));
}

void blitref_compare_paint(const BlitrefPixels *pixels, const BlitrefSpan *span,
                           const Regions *regions, const SpriteValues *values)
{
    const BlitrefMatches matches = matches_of(span, span->control, AS_SHOWN);
    const uint64_t window = pixels->window.lines_open ? regions->open : 0;
    BlitrefDot *next = &pixels->canvas->dots[pixels->line][2 * regions->x];
    for (unsigned i = 0; i < (unsigned)span->length << span->hires; i++) {
        unsigned planes = 0, sprites = 0;
        for (unsigned plane = 0; plane < BLITREF_AGA_PLANES; plane++) {
            planes |= bit_at(span->planes[plane], i) << plane;
        }
        for (unsigned left = span->shown; left != 0; left &= left - 1) {
            const uint64_t *bits = values->bits[first_member(left)];
            const unsigned lores = i >> span->hires;
            sprites |= (bit_at(bits[0], lores) | bit_at(bits[1], lores) << 1)
                       << 2 * first_member(left);
        }
        const BlitrefDot dot = {
            .planes = (uint8_t)planes,
            .flags = (uint8_t)(bit_at(window, i) * BLITREF_DOT_WINDOW |
                               bit_at(regions->compared, i) * BLITREF_DOT_COMPARED),
            .sprites = (uint16_t)sprites,
            .hits = hits_in(&matches, regions->compared & (uint64_t)1 << (SPAN_BITS - 1 - i)),
        };
        *next++ = dot;
        if (!span->hires) {
            *next++ = dot;
        }
    }
}

BlitrefLineHits blitref_pixels_hits(const BlitrefPixels *pixels)
{
    BlitrefLineHits hits = pixels->tally;
    for (unsigned i = 0; i < SPAN_HISTORY; i++) {
        hits.certain |= pixels->spans[i].certain;
    }
    /* So the beam says that the copper is in doubt, and with it CLXCON and the window. */
    if (pixels->doubted == ALL_CHANNELS) {
        hits.doubtful[BLITREF_DOUBT_DMA] = (1U << BLITREF_CLXDAT_BITS) - 1;
    }
    return hits;
}

uint16_t blitref_pixels_peek(const BlitrefPixels *pixels)
{
    return pixels->tally.hits | BLITREF_CLXDAT_EMPTY;
}

uint16_t blitref_pixels_read(BlitrefPixels *pixels)
{
    const uint16_t clxdat = blitref_pixels_peek(pixels);
    pixels->tally = (BlitrefLineHits){0};
    pixels->hits_anywhere = pixels->hits_well_inside = 0;
    for (unsigned i = 0; i < SPAN_HISTORY; i++) {
        pixels->spans[i].certain = 0;
    }
    return clxdat;
}

uint16_t blitref_doubtful_bits(const BlitrefLineHits *hits)
{
    uint16_t bits = 0;
    for (unsigned doubt = 0; doubt < BLITREF_DOUBTS; doubt++) {
        bits |= hits->doubtful[doubt];
    }
    return bits & (uint16_t)~hits->certain;
}
