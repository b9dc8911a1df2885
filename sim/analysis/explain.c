/* The explanations of `-v`: each blit and each read of CLXDAT, in words. */
#include "analysis/commentary.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analysis/notes.h"
#include "stimulus/registers.h"
#include "util/strings.h"

typedef enum {
    GROUP_0,
    GROUP_1,
    GROUP_2,
    GROUP_3,
    ODD,
    EVEN,
} Party;

enum {
    PLANE_HITS = 0x01ff, /* in CLXDAT */
};

/* CLXDAT, from bit 0. */
static const Party pairs[BLITREF_CLXDAT_BITS][2] = {
    {ODD, EVEN},        {GROUP_0, ODD},     {GROUP_1, ODD},     {GROUP_2, ODD},
    {GROUP_3, ODD},     {GROUP_0, EVEN},    {GROUP_1, EVEN},    {GROUP_2, EVEN},
    {GROUP_3, EVEN},    {GROUP_0, GROUP_1}, {GROUP_0, GROUP_2}, {GROUP_0, GROUP_3},
    {GROUP_1, GROUP_2}, {GROUP_1, GROUP_3}, {GROUP_2, GROUP_3},
};

typedef struct {
    const Commentary *commentary;
    uint16_t held_b; /* when the latest blit began */

    /* As the hits were made: a write after the frame does not change what they meant. */
    uint16_t clxcon, clxcon2;
    bool dual_playfield;
} Explainer;

static GString *begin_entry(const Explainer *explainer, uint32_t line)
{
    GString *out = g_string_append(explainer->commentary->out, "  ");
    commentary_append_line(explainer->commentary, line, out);
    return g_string_append(out, ": ");
}

static void append_area_mode(GString *out, const BlitrefBlitterRegs *regs)
{
    g_string_append_printf(out, "area blit, %" PRIu32 " word%s x %" PRIu32 " row%s, %s",
                           regs->words, regs->words == 1 ? "" : "s", regs->rows,
                           regs->rows == 1 ? "" : "s",
                           (regs->bltcon1 & BLITREF_DESC) != 0 ? "descending" : "ascending");
    if ((regs->bltcon1 & FILL_FIELD) != 0) {
        g_string_append_printf(out, ", %s fill%s",
                               (regs->bltcon1 & BLITREF_EFE) != 0 ? "exclusive" : "inclusive",
                               (regs->bltcon1 & BLITREF_FCI) != 0 ? " with carry in" : "");
    }
}

static void append_line_mode(GString *out, const BlitrefBlitterRegs *regs)
{
    static const char *const across[] = {"right", "left"};
    static const char *const along[] = {"down", "up"};
    const bool x_major = (regs->bltcon1 & BLITREF_SUD) != 0;
    g_string_append_printf(out, "line blit, %" PRIu32 " dot%s, always %s and sometimes %s%s",
                           regs->rows, regs->rows == 1 ? "" : "s",
                           (x_major ? across : along)[(regs->bltcon1 & BLITREF_AUL) != 0],
                           (x_major ? along : across)[(regs->bltcon1 & BLITREF_SUL) != 0],
                           (regs->bltcon1 & BLITREF_SING) != 0 ? ", one dot a row" : "");
}

/* The blitter does not know where the bitmap begins, so a dot is a pixel of a word. */
static void append_end_points(GString *out, const BlitrefBlitterRegs *regs, uint32_t ram_bytes)
{
    bool sign = (regs->bltcon1 & BLITREF_SIGN) != 0;
    uint16_t error = (uint16_t)regs->pointer[BLITREF_A];
    int32_t minor = 0;
    for (uint32_t dot = 1; dot < regs->rows; dot++) {
        minor += !sign;
        if ((regs->bltcon0 & BLITREF_USEA) != 0) {
            error = (uint16_t)(error + regs->modulo[sign ? BLITREF_B : BLITREF_A]);
        }
        sign = error > INT16_MAX;
    }
    minor *= (regs->bltcon1 & BLITREF_SUL) != 0 ? -1 : 1;
    const int32_t major = ((int32_t)regs->rows - 1) * ((regs->bltcon1 & BLITREF_AUL) != 0 ? -1 : 1);
    const int32_t dx = (regs->bltcon1 & BLITREF_SUD) != 0 ? major : minor;
    const int32_t dy = major + minor - dx;
    const int32_t x = regs->bltcon0 >> BLITREF_SHIFT_POSITION;
    const int32_t last_x = (x + dx) & (WORD_BITS - 1);
    const uint32_t first = regs->pointer[BLITREF_C];
    const uint32_t last = first + (uint32_t)(dy * regs->modulo[BLITREF_C] + (x + dx - last_x) / 8);
    g_string_append_printf(
        out, "    from pixel %d of $%06" PRIx32 " to pixel %d of $%06" PRIx32 ": %d %s and %d %s\n",
        x, first & (ram_bytes - 1), last_x, last & (ram_bytes - 1), abs(dx),
        dx < 0 ? "left" : "right", abs(dy), dy < 0 ? "up" : "down");
}

static void append_channels(GString *out, const BlitrefBlitterRegs *regs, bool ecs)
{
    g_string_append(out, (regs->bltcon0 & CHANNEL_FIELD) != 0 ? "; channels " : "; channels none");
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if ((regs->bltcon0 & blitref_use_bit(channel)) != 0) {
            g_string_append_c(out, (char)('A' + channel));
        }
    }
    g_string_append(out, ecs && (regs->bltcon1 & BLITREF_DOFF) != 0 ? " (DOFF)" : "");
}

static void append_logic(GString *out, const BlitrefBlitterRegs *regs, uint16_t held_b)
{
    g_string_append_printf(out, "; minterm $%02X = ", regs->bltcon0 & BLITREF_MINTERM);
    append_minterm(out, (uint8_t)regs->bltcon0);
    g_string_append_printf(out, "; ASH %d, BSH %d", regs->bltcon0 >> BLITREF_SHIFT_POSITION,
                           regs->bltcon1 >> BLITREF_SHIFT_POSITION);
    /* Forgotten masks are zero and silence A, so they are shown whenever they can matter. */
    if (minterm_reads(regs->bltcon0, BLITREF_A) && (regs->bltafwm & regs->bltalwm) != UINT16_MAX) {
        g_string_append_printf(out, "; masks $%04x $%04x", regs->bltafwm, regs->bltalwm);
    }
    for (BlitrefChannel source = BLITREF_A; source < BLITREF_D; source++) {
        const bool line = (regs->bltcon1 & BLITREF_LINE) != 0;
        const bool fetched =
            (regs->bltcon0 & blitref_use_bit(source)) && !(line && source == BLITREF_A);
        if (!fetched && minterm_reads(regs->bltcon0, source)) {
            /* B was shifted as it was written, by the BSH of that time. */
            const bool shifted = source == BLITREF_B && !line;
            g_string_append_printf(out, "; %c holds $%04x", 'A' + source,
                                   shifted ? held_b : regs->data[source]);
        }
    }
}

static void append_ranges(GString *out, const BlitRecord *blit)
{
    const char *separator = "";
    for (int channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if (blit->channel[channel].accesses > 0) {
            g_string_append_printf(out, "%s%c $%06" PRIx32 "-$%06" PRIx32, separator, 'A' + channel,
                                   blit->channel[channel].lowest, blit->channel[channel].highest);
            separator = ", ";
        }
    }
    g_string_append(out, *separator == '\0' ? "no accesses" : "");
}

static void explain_blit(const Explainer *explainer, const BlitRecord *blit,
                         const BlitrefChips *golden)
{
    GString *out = begin_entry(explainer, blit->line);
    const bool line = (blit->start.bltcon1 & BLITREF_LINE) != 0;
    (line ? append_line_mode : append_area_mode)(out, &blit->start);
    append_channels(out, &blit->start, golden->beam.chipset != BLITREF_OCS);
    append_logic(out, &blit->start, explainer->held_b);
    g_string_append(out, "\n    ");
    append_ranges(out, blit);
    g_string_append_printf(out, "; BZERO %d (%s); %" PRIu64 " cycles, %.2f raster lines%s\n",
                           blit->zero, blit->zero ? "all zero" : "not all zero", blit->cycles,
                           (double)blit->cycles / BLITREF_CYCLES_PER_LINE,
                           blit->paused ? ", pauses included" : "");
    if (line && (blit->start.bltcon0 & BLITREF_USEC) != 0) {
        append_end_points(out, &blit->start, golden->ram.bytes);
    }
}

static void append_party(GString *out, Party party, uint16_t clxcon)
{
    if (party == ODD || party == EVEN) {
        g_string_append_printf(out, "the %s planes", party == ODD ? "odd" : "even");
        return;
    }
    g_string_append_printf(out, "sprite %u", 2 * party);
    if ((clxcon >> (BLITREF_ENSP_POSITION + party) & 1) != 0) {
        g_string_append_printf(out, " or %u", 2 * party + 1);
    }
}

/* The conditions on every `step`th plane, from `first`. */
static void append_conditions(GString *out, const Explainer *explainer, int first, int step)
{
    bool any = false;
    for (int plane = first; plane <= BLITREF_AGA_PLANES; plane += step) {
        const int control = plane > BLITREF_PLANES ? explainer->clxcon2 : explainer->clxcon;
        const int bit = (plane - 1) % BLITREF_PLANES;
        if ((control >> (BLITREF_ENBP_POSITION + bit) & 1) != 0) {
            g_string_append_printf(out, "%s plane %d is %d", any ? " and" : "where", plane,
                                   control >> bit & 1);
            any = true;
        }
    }
    g_string_append(out, any ? "" : "everywhere (CLXCON enables none)");
}

/* `first_hits` is NULL if the places are not known. */
static void explain_clxdat(const Explainer *explainer, const Event *event,
                           const BlitrefPlace *first_hits)
{
    GString *out = begin_entry(explainer, event->line);
    g_string_append_printf(out, "CLXDAT $%04x%s: ", event->value,
                           event->kind == EVENT_FRAME ? " over all polls" : "");
    g_autoptr(GString) places = g_string_new(NULL);
    const char *separator = "";
    for (int bit = 0; bit < BLITREF_CLXDAT_BITS; bit++) {
        if ((event->value >> bit & 1) == 0) {
            continue;
        }
        append_party(g_string_append(out, separator), pairs[bit][0], explainer->clxcon);
        append_party(g_string_append(out, " hit "), pairs[bit][1], explainer->clxcon);
        separator = "; ";
        if (first_hits != NULL) {
            g_string_append_printf(places, "    bit %d was first set at line %d, x %d\n", bit,
                                   first_hits[bit].line, first_hits[bit].x);
        }
    }
    g_string_append(out, *separator == '\0' ? "no collisions\n" : "\n");
    if ((event->value & PLANE_HITS) != 0) {
        /* In a single playfield the odd planes match only where the even ones do too. */
        append_conditions(g_string_append(out, "    the odd planes match "), explainer, 1,
                          explainer->dual_playfield ? 2 : 1);
        append_conditions(g_string_append(out, "; the even planes "), explainer, 2, 2);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, places->str);
}

static void take_controls(Explainer *explainer, const BlitrefBeam *beam)
{
    explainer->clxcon = blitref_beam_peek(beam, BLITREF_CLXCON);
    explainer->clxcon2 = blitref_beam_peek(beam, BLITREF_CLXCON2);
    explainer->dual_playfield = (blitref_beam_peek(beam, BLITREF_BPLCON0) & BLITREF_DBLPF) != 0;
}

static void notify(void *context, const Event *event)
{
    Explainer *explainer = context;
    const BlitrefChips *golden = event->chips;
    if (event->kind == EVENT_FRAME || (event->kind == EVENT_CLXDAT && event->in_frame)) {
        take_controls(explainer, &golden->beam);
    }
    if (event->kind == EVENT_WRITE && write_starts_blit(event)) {
        explainer->held_b = golden->blitter.held_b;
    } else if (event->kind == EVENT_BLIT) {
        explain_blit(explainer, event->blit, golden);
    } else if (event->kind == EVENT_CLXDAT) {
        explain_clxdat(explainer, event, golden->pixels.first_hit);
    } else if (event->kind == EVENT_FRAME && event->polled) {
        explain_clxdat(explainer, event, NULL);
    }
}

Subscriber explain_subscriber(const Commentary *commentary)
{
    Explainer *explainer = g_new0(Explainer, 1);
    explainer->commentary = commentary;
    return (Subscriber){notify, explainer};
}
