/* A trial puts a word of plane 1 under the sprites, and asks whether they meet pixel for pixel. A
 * sprite's place depends on the strobe. A plane's depends on the cycle of its write, either wholly
 * or, as on the chip, through the first and the last scroll that can still load the word in time.
 */
#include "device/strobe.h"

#include <stdlib.h>

#include <blitref/beam.h>
#include <blitref/regs.h>

#include "util/child.h"
#include "util/strings.h"
#include "util/watchdog.h"

enum {
    LINE_CYCLES = BLITREF_CYCLES_PER_LINE,
    FIRST_LINE = 100,
    READ_SPACING = 1 + CLXDAT_ANSWER_CYCLES,
    PLANE_CYCLE = 0x5f,            /* of the write to BPL1DAT */
    PLANE_H = 2 * PLANE_CYCLE + 2, /* a sprite here begins with the word */
    LAST_CYCLE = LINE_CYCLES - 8,  /* for a read that follows every hit */
    POLLS = 10,
    PATTERN = 0xe1cf, /* shifted either way, it leaves its own pixels at an odd and an even x */
    NARROW = 0x0180,  /* a pixel at an odd x, and one at an even x */
    SOLID = 0xffff,
    GROUPS = BLITREF_SPRITES / 2,
    GROUP_HITS = 0x001e, /* plane 1 against each group */
    NO_REGISTER = 0x1fe,
    FARTHEST = LINE_CYCLES / 2, /* strobes are counted from -113 to 113 here */
    NEAR = 12,                  /* where they are looked for in a Denise with a slip */
    MAX_OFFSET = 4,             /* in lores pixels */
};

static const uint16_t scrolls[] = {0, 1, 14, 15};

/* How a Denise must be read for its hits to show. */
typedef enum {
    READ_ONCE,
    READ_TWICE,  /* its answer is late, and shows only with the next read */
    READ_ALWAYS, /* it forgets its hits */
} Reading;

typedef struct {
    DeviceType type;
    int data_lead; /* the cycles by which `db` comes before its address */
    Reading reading;
} Rig;

typedef struct {
    uint16_t plane, sprite, scroll;
    int offset; /* of the sprites, to the right */
} Picture;

/* CLXDAT after the picture, and once more with nothing new to see. */
typedef struct {
    uint16_t hits, again;
} Reads;

/* ---- One trial ---- */

typedef struct {
    const Rig *rig;
    Device *device;
    unsigned position; /* of the next cycle, in the frame */
} Beam;

static void give(Beam *beam, uint8_t flags, uint16_t reg, uint16_t value)
{
    const Cycle cycle = {.data = (uint64_t)value << BLITREF_FIRST_WORD,
                         .reg = reg,
                         .beam_line = (uint16_t)(beam->position / LINE_CYCLES),
                         .beam_cycle = (uint8_t)(beam->position % LINE_CYCLES),
                         .flags = flags};
    beam->rig->type.run(beam->device, &cycle, &(Pins){0}, 1);
    beam->position++;
}

static void wait_for(Beam *beam, unsigned cycle)
{
    while (beam->position % LINE_CYCLES != cycle) {
        give(beam, CYCLE_BEAM, 0, 0);
    }
}

/* It takes three cycles, and has its address in the second. */
static void write_register(Beam *beam, uint16_t reg, uint16_t value)
{
    for (int lead = 1; lead >= -1; lead--) {
        give(beam, CYCLE_BEAM | CYCLE_WRITE, lead == 0 ? reg : NO_REGISTER,
             lead == beam->rig->data_lead ? value : 0);
    }
}

static uint16_t read_clxdat(Beam *beam)
{
    for (int i = 0; i < READ_SPACING; i++) {
        give(beam, i == 0 ? CYCLE_BEAM | CYCLE_READ_CLXDAT : CYCLE_BEAM, 0, 0);
    }
    return beam->rig->type.clxdat_read(beam->device);
}

static void set_up(Beam *beam, Picture picture)
{
    const int h = PLANE_H + picture.scroll + picture.offset;
    write_register(beam, BLITREF_CLXCON, 1 << BLITREF_ENBP_POSITION | 1);
    write_register(beam, BLITREF_DIWSTRT, 0x2c81);
    write_register(beam, BLITREF_DIWSTOP, 0x2cc1);
    write_register(beam, BLITREF_BPLCON0, 1 << BLITREF_PLANES_POSITION);
    write_register(beam, BLITREF_BPLCON1, picture.scroll * 0x11);
    for (unsigned sprite = 0; sprite < BLITREF_SPRITES; sprite += 2) {
        write_register(beam, (uint16_t)BLITREF_SPRPOS(sprite), (uint16_t)(h / 2));
        write_register(beam, (uint16_t)BLITREF_SPRCTL(sprite), (uint16_t)(h % 2));
        write_register(beam, (uint16_t)BLITREF_SPRDATB(sprite), 0);
        write_register(beam, (uint16_t)BLITREF_SPRDATA(sprite), picture.sprite);
    }
}

static Reads show(const Rig *rig, Picture picture)
{
    uint16_t ram[1] = {0};
    Beam beam = {rig, rig->type.create(&rig->type), FIRST_LINE * LINE_CYCLES - 2};
    const bool polls = rig->reading == READ_ALWAYS;
    Reads reads = {0};
    watchdog_feed();
    rig->type.power_up(beam.device, BLITREF_OCS, ram, sizeof ram, NULL);
    give(&beam, CYCLE_RESET, 0, 0);
    give(&beam, CYCLE_RESET, 0, 0);
    wait_for(&beam, NEAR);
    set_up(&beam, picture);
    for (int line = 0; line < (polls ? READ_SPACING : 1); line++) {
        wait_for(&beam, PLANE_CYCLE - 1);
        write_register(&beam, BLITREF_BPLDAT(1), picture.plane);
        wait_for(&beam, (unsigned)(PLANE_CYCLE + 2 + line));
        for (int poll = 0; polls && poll < POLLS; poll++) {
            reads.hits |= read_clxdat(&beam);
        }
    }
    wait_for(&beam, LAST_CYCLE);
    reads.hits |= read_clxdat(&beam);
    reads.again = read_clxdat(&beam);
    reads.hits = rig->reading == READ_TWICE ? reads.again : reads.hits;
    rig->type.destroy(beam.device);
    return reads;
}

/* ---- The search ---- */

typedef struct {
    int strobe, offset;
    unsigned score; /* the sprites that met the plane exactly, over all scrolls */
} Fit;

enum {
    FULL_SCORE = GROUPS * G_N_ELEMENTS(scrolls),
};

static int cycle_of(int strobe)
{
    return (strobe + LINE_CYCLES) % LINE_CYCLES;
}

/* 0, -1, 1, -2 ... */
static int nth_nearest(int n)
{
    return n % 2 == 0 ? n / 2 : -(n + 1) / 2;
}

static uint16_t groups_hit(Rig rig, int strobe, Picture picture)
{
    rig.type.strobe_cycle = (int16_t)cycle_of(strobe);
    return show(&rig, picture).hits & GROUP_HITS;
}

static unsigned score(const Rig *rig, int strobe, int offset)
{
    unsigned total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(scrolls); i++) {
        Picture picture = {PATTERN, SOLID ^ PATTERN, scrolls[i], offset};
        const uint16_t apart = GROUP_HITS & ~groups_hit(*rig, strobe, picture);
        picture.plane = picture.sprite = NARROW;
        total += (unsigned)__builtin_popcount(apart != 0 ? apart & groups_hit(*rig, strobe, picture)
                                                         : 0);
    }
    return total;
}

/* The smallest offset that fits at all is taken. Of equal strobes the earliest is, since a later
 * one would leave the unscrolled word in its place too. */
static Fit search(const Rig *rig, int farthest)
{
    bool meets[2 * FARTHEST + 1] = {false};
    Fit best = {0};
    const uint16_t stuck = groups_hit(*rig, 0, (Picture){.sprite = SOLID});
    for (int m = 0; m <= 2 * MAX_OFFSET && best.score == 0; m++) {
        for (int n = 0; n <= 2 * farthest && best.score < FULL_SCORE; n++) {
            Fit fit = {nth_nearest(n), nth_nearest(m), 0};
            meets[n] |=
                m == 0 && (groups_hit(*rig, fit.strobe, (Picture){SOLID, SOLID, 0, 0}) & ~stuck);
            fit.score = meets[n] ? score(rig, fit.strobe, fit.offset) : 0;
            if (fit.score > best.score ||
                (fit.score > 0 && fit.score == best.score && fit.strobe < best.strobe)) {
                best = fit;
            }
        }
    }
    return best;
}

typedef struct {
    Fit fit;
    Reading reading;
    bool lacks_bit_15, never_clears;
    bool half_cycle_off; /* the next strobe fits as well */
    int data_lead;       /* with which it fits, if not with 0 */
    unsigned clocks;     /* likewise */
} Findings;

static bool fits_with(Rig rig, int data_lead, unsigned clocks)
{
    rig.data_lead = data_lead;
    rig.type.denise_clocks = (uint8_t)clocks;
    return search(&rig, NEAR).score > FULL_SCORE / 2;
}

static void look_for_slip(const Rig *rig, Findings *found)
{
    const unsigned built = rig->type.denise_clocks;
    const unsigned others[] = {built + 1, 2 * built, 4 * built, built - 1, built / 2};
    found->data_lead = fits_with(*rig, 1, built) ? 1 : fits_with(*rig, -1, built) ? -1 : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(others) && found->data_lead == 0; i++) {
        if (others[i] >= 1 && others[i] <= MAX_CLOCKS_PER_SLOT && fits_with(*rig, 0, others[i])) {
            found->clocks = others[i];
            return;
        }
    }
}

static void examine(const void *context, void *result)
{
    Rig rig = {.type = *(const DeviceType *)context};
    Findings *found = result;
    found->fit = search(&rig, FARTHEST);
    while (found->fit.score == 0 && rig.reading < READ_ALWAYS) {
        rig.reading++;
        found->fit = search(&rig, FARTHEST);
    }
    found->reading = rig.reading = found->fit.score > 0 ? rig.reading : READ_ONCE;
    const Fit fit = found->fit;
    if (fit.score <= FULL_SCORE / 2) {
        look_for_slip(&rig, found);
    }
    found->half_cycle_off = fit.score > FULL_SCORE / 2 && fit.score < FULL_SCORE &&
                            score(&rig, fit.strobe + 1, fit.offset) == fit.score;
    rig.type.strobe_cycle = (int16_t)cycle_of(fit.strobe);
    const Reads reads = show(&rig, (Picture){SOLID, SOLID, 0, 0});
    found->lacks_bit_15 = !(reads.hits & BLITREF_CLXDAT_EMPTY);
    found->never_clears = fit.score > 0 && rig.reading == READ_ONCE &&
                          (reads.again & reads.hits & GROUP_HITS) == GROUP_HITS;
}

/* ---- In words ---- */

static void append_pixels(GString *news, int pixels)
{
    append_count(news, (guint64)abs(pixels), "lores pixel");
    g_string_append(news, pixels > 0 ? " late" : " early");
}

static void advise(GString *news, bool applies, const char *words)
{
    if (applies) {
        g_string_append_printf(news, "wiring: %s\n", words);
    }
}

static void append_offsets(GString *news, const Findings *found, int cycle)
{
    const int late = cycle_of(cycle - found->fit.strobe + FARTHEST) - FARTHEST;
    if (late != 0) {
        g_string_append(news, "wiring: with that strobe, all pixels are ");
        append_pixels(news, 2 * late);
        g_string_append_printf(news, ". They fit with --strobe-cycle %d.\n",
                               cycle_of(found->fit.strobe));
    }
    if (found->half_cycle_off) {
        g_string_append_printf(
            news,
            "wiring: all pixels are 1 lores pixel early with the strobe in cycle "
            "%d, and 1 late with it in %d. Give it to the core half a cycle later.\n",
            cycle_of(found->fit.strobe), cycle_of(found->fit.strobe + 1));
    }
    if (found->fit.offset != 0) {
        g_string_append(news, "wiring: all pixels of the sprites are ");
        append_pixels(news, -found->fit.offset);
        g_string_append(news, " against those of the planes.\n");
    }
}

static void append_advice(GString *news, const Findings *found, const DeviceType *type)
{
    if (found->clocks != 0) {
        g_string_append_printf(news,
                               "wiring: a bus cycle has too %s clocks. The Denise works with "
                               "--clocks-per-slot %u, and was built with %u.\n",
                               found->clocks > type->denise_clocks ? "few" : "many", found->clocks,
                               type->denise_clocks);
    } else if (found->data_lead != 0) {
        advise(news, found->data_lead > 0,
               "data reaches the core a cycle late. db comes in the same cycle as its rga.");
        advise(news, found->data_lead < 0,
               "the core takes its data a cycle late. db comes in the same cycle as its rga, so "
               "delay it in the wrapper.");
    } else if (found->fit.score == 0) {
        advise(news, true,
               "a sprite never meets a plane exactly. Check that rst is active high, that strobe "
               "resets the beam's counter, that rga[8:1] is taken as a word address, that the "
               "word is db[63:48], and that clxdat holds what the latest read returned.");
    } else {
        append_offsets(news, found, type->strobe_cycle);
    }
    advise(news, found->reading == READ_TWICE,
           "clxdat shows a read too late. It must do so by the end of the second cycle after it.");
    advise(news, found->reading == READ_ALWAYS,
           "CLXDAT does not accumulate: a read shows only the latest pixels. A hit must stay until "
           "it is read, and clxdat must hold what that read returned.");
    advise(news, found->never_clears,
           "a read does not clear CLXDAT. It is a cycle in which rga is $07.");
    advise(news, found->lacks_bit_15 && found->fit.score > 0,
           "bit 15 of clxdat is clear. It always reads 1.");
}

const DeviceType *strobe_fit(const DeviceType *type, int chosen, const char *name, GString *news)
{
    static GSList *fitted;
    DeviceType *copy = g_memdup2(type, sizeof *type);
    fitted = g_slist_prepend(fitted, copy);

    /* A device that dies here does so in the run too, which tells of it. */
    Findings found = {0};
    const bool lived = child_run(examine, type, &found, sizeof found) == 0;
    const int given = chosen != STROBE_UNKNOWN ? chosen : type->strobe_cycle;
    copy->strobe_cycle = (int16_t)(given != STROBE_UNKNOWN ? given : cycle_of(found.fit.strobe));
    g_string_append_printf(news, "%s gets its strobe in cycle %d, %s.\n", name, copy->strobe_cycle,
                           given != STROBE_UNKNOWN ? "as --strobe-cycle says"
                           : found.fit.score > 0   ? "as found by trial"
                                                   : "since none fits");
    if (lived) {
        append_advice(news, &found, copy);
    }
    return copy;
}
