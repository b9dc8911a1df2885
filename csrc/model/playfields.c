/* The display fetch, and where on a line the planes match CLXCON. */
#include "display.h"

enum {
    CYCLES_PER_FETCH = 8,
    MOST_HIRES_PLANES = 4,
    LORES_DELAY = 17, /* pixels from DDFSTRT to the first one shown */
    HIRES_DELAY = 9,
    PLANES_FIELD = 7,
    SCROLL_BITS = 4,
    CLXCON_ENABLE_POSITION = 6,
    ODD_PLANES = 0x15, /* a set of planes has plane 1 in bit 0, like CLXCON */
    MOST_WORDS = 66,   /* in hires, from DDFSTRT 0 to DDFSTOP $FC */
};

typedef enum {
    ODD,
    EVEN,
} Parity;

Fetch blitref_playfields_fetch(const BlitrefCollision *unit)
{
    const bool hires = unit->bplcon0 & BLITREF_HIRES;
    /* The cycles from the first fetch to the last, rounded up, and the last fetch itself. */
    const int cycles = unit->ddfstop - unit->ddfstrt + 2 * CYCLES_PER_FETCH - 1;
    const unsigned fetches = cycles > 0 ? (unsigned)cycles / CYCLES_PER_FETCH : 0;

    unsigned planes = unit->bplcon0 >> BLITREF_PLANES_POSITION & PLANES_FIELD;
    if (!dma_enabled(unit->dmacon, BLITREF_BPLEN) || fetches == 0 ||
        (hires && planes > MOST_HIRES_PLANES)) {
        planes = 0;
    }
    return (Fetch){
        .planes = planes < BLITREF_PLANES ? planes : BLITREF_PLANES,
        .words = hires ? 2 * fetches : fetches,
        .first_x = 2U * unit->ddfstrt + (hires ? HIRES_DELAY : LORES_DELAY),
        .hires = hires,
    };
}

/* Bits 15, 13 ... 1 of a word, packed into its high byte. */
static uint16_t first_hires_pixels(unsigned word)
{
    word &= 0xaaaa;
    word = (word | word << 1) & 0xcccc;
    word = (word | word << 2) & 0xf0f0;
    return (word | word << 4) & 0xff00;
}

static void draw_words(const Fetch *fetch, unsigned x, const uint16_t words[],
                       Row rows[HIRES_PHASES])
{
    for (unsigned i = 0; i < fetch->words; i++) {
        if (fetch->hires) {
            row_draw(&rows[0], x + i * WORD_BITS / 2, first_hires_pixels(words[i]));
            row_draw(&rows[1], x + i * WORD_BITS / 2, first_hires_pixels((unsigned)words[i] << 1));
        } else {
            row_draw(&rows[0], x + i * WORD_BITS, words[i]);
        }
    }
}

/* The planes of one parity scroll together, so they are compared word by word as fetched. What is
 * drawn is where the outcome differs from that of a blank pixel, as lies on either side. */
static void match_planes(const BlitrefCollision *unit, const BlitrefRam *ram, const Fetch *fetch,
                         Parity parity, Row rows[HIRES_PHASES])
{
    const unsigned enabled =
        (unit->clxcon >> CLXCON_ENABLE_POSITION) & ((unsigned)ODD_PLANES << parity);
    const unsigned must_be_set = enabled & unit->clxcon;
    const bool blank_matches = must_be_set == 0;

    if (enabled != 0 && must_be_set >> fetch->planes == 0) {
        uint16_t words[MOST_WORDS] = {0}; /* first the mismatches */
        for (unsigned plane = parity; plane < fetch->planes; plane += 2) {
            const uint16_t wanted = (must_be_set >> plane & 1) ? ALL_ONES : 0;
            for (unsigned i = 0; (enabled >> plane & 1) && i < fetch->words; i++) {
                words[i] |= wanted ^ *blitref_ram_word(ram, unit->plane_address[plane] + 2 * i);
            }
        }
        for (unsigned i = 0; !blank_matches && i < fetch->words; i++) {
            words[i] ^= ALL_ONES;
        }
        const unsigned scroll = (unsigned)(unit->bplcon1 >> (SCROLL_BITS * parity)) % WORD_BITS;
        draw_words(fetch, fetch->first_x + scroll, words, rows);
    }
    for (unsigned limb = 0; blank_matches && limb < ROW_LIMBS; limb++) {
        rows[0].limbs[limb] ^= UINT64_MAX;
        rows[1].limbs[limb] ^= UINT64_MAX;
    }
}

void blitref_playfields_next(BlitrefCollision *unit, const BlitrefRam *ram, const Fetch *fetch,
                             Matches matches[HIRES_PHASES])
{
    Row odd[HIRES_PHASES] = {0}, even[HIRES_PHASES] = {0};
    match_planes(unit, ram, fetch, ODD, odd);
    match_planes(unit, ram, fetch, EVEN, even);

    for (unsigned phase = 0; phase <= fetch->hires; phase++) {
        matches[phase] = (Matches){odd[phase], even[phase]};
        /* The manual has the two independent, but in a single playfield odd needs even. */
        for (unsigned limb = 0; !(unit->bplcon0 & BLITREF_DBLPF) && limb < ROW_LIMBS; limb++) {
            matches[phase].odd.limbs[limb] &= even[phase].limbs[limb];
        }
    }
    for (unsigned plane = 0; plane < fetch->planes; plane++) {
        pointer_move(&unit->plane_address[plane],
                     WORD_BYTES * (int32_t)fetch->words + unit->modulo[plane % 2]);
    }
}
