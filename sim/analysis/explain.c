#include "analysis/explain.h"

#include <inttypes.h>

#include "analysis/minterm.h"

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void append_area_mode(Text *out, const BlitrefBlitterRegs *regs)
{
    text_printf(out, "area blit, %" PRIu32 " word%s x %" PRIu32 " row%s, %s", regs->words,
                plural(regs->words), regs->rows, plural(regs->rows),
                (regs->bltcon1 & BLITREF_DESC) != 0 ? "descending" : "ascending");
    if ((regs->bltcon1 & (BLITREF_EFE | BLITREF_IFE)) != 0) {
        text_printf(out, ", %s fill%s",
                    (regs->bltcon1 & BLITREF_EFE) != 0 ? "exclusive" : "inclusive",
                    (regs->bltcon1 & BLITREF_FCI) != 0 ? " with carry in" : "");
    }
}

static void append_line_mode(Text *out, const BlitrefBlitterRegs *regs)
{
    static const char *const across[] = {"right", "left"};
    static const char *const along[] = {"down", "up"};
    const bool x_major = (regs->bltcon1 & BLITREF_SUD) != 0;
    text_printf(out, "line blit, %" PRIu32 " dot%s, always %s and sometimes %s%s", regs->rows,
                plural(regs->rows), (x_major ? across : along)[(regs->bltcon1 & BLITREF_AUL) != 0],
                (x_major ? along : across)[(regs->bltcon1 & BLITREF_SUL) != 0],
                (regs->bltcon1 & BLITREF_SING) != 0 ? ", one dot a row" : "");
}

static void append_channels(Text *out, const BlitRecord *blit)
{
    const uint16_t bltcon0 = blit->start.bltcon0;
    text_append(out, "; channels ");
    const size_t before = out->len;
    for (int channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if ((bltcon0 & BLITREF_USEA >> channel) != 0) {
            text_printf(out, "%c", 'A' + channel);
        }
    }
    text_append(out, out->len == before ? "none" : "");
    text_append(out, blit->ecs && (blit->start.bltcon1 & BLITREF_DOFF) != 0 ? " (DOFF)" : "");
}

static void append_logic(Text *out, const BlitrefBlitterRegs *regs)
{
    text_printf(out, "; minterm $%02X = ", regs->bltcon0 & BLITREF_MINTERM);
    minterm_append_formula(out, (uint8_t)regs->bltcon0);
    text_printf(out, "; ASH %d, BSH %d", regs->bltcon0 >> BLITREF_SHIFT_POSITION,
                regs->bltcon1 >> BLITREF_SHIFT_POSITION);
    /* Forgotten masks are zero and silence A, so they are shown whenever they can matter. */
    const bool a_matters = (regs->bltcon0 >> 4 & 0xf) != (regs->bltcon0 & 0xf);
    if (a_matters && (regs->bltafwm & regs->bltalwm) != UINT16_MAX) {
        text_printf(out, "; masks $%04x $%04x", regs->bltafwm, regs->bltalwm);
    }
}

static void append_ranges(Text *out, const BlitRecord *blit)
{
    const char *separator = "";
    for (int channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        if (blit->channel[channel].accesses > 0) {
            text_printf(out, "%s%c $%06" PRIx32 "-$%06" PRIx32, separator, 'A' + channel,
                        blit->channel[channel].lowest, blit->channel[channel].highest);
            separator = ", ";
        }
    }
    text_append(out, *separator == '\0' ? "no accesses" : "");
}

static void explain_blit(Text *out, const BlitRecord *blit)
{
    text_printf(out, "  line %" PRIu32 ": ", blit->line);
    if ((blit->start.bltcon1 & BLITREF_LINE) != 0) {
        append_line_mode(out, &blit->start);
    } else {
        append_area_mode(out, &blit->start);
    }
    append_channels(out, blit);
    append_logic(out, &blit->start);
    text_append(out, "\n    ");
    append_ranges(out, blit);
    text_printf(out, "; BZERO %d (%s); %" PRIu64 " cycles, %.2f raster lines%s\n", blit->zero,
                blit->zero ? "all zero" : "not all zero", blit->cycles,
                (double)blit->cycles / BLITREF_CYCLES_PER_LINE,
                blit->paused ? ", pauses included" : "");
}

static void explain_clxdat(const Explainer *explainer, const Event *event, const char *source)
{
    text_printf(explainer->out, "  line %" PRIu32 ": CLXDAT $%04x%s: ", event->line, event->value,
                source);
    clxdat_append_hits(explainer->out, event->value, explainer->shown);
    text_append(explainer->out, "\n");
    if (clxdat_involves_planes(event->value)) {
        text_append(explainer->out, "    ");
        clxdat_append_matching(explainer->out, explainer->shown);
        text_append(explainer->out, "\n");
    }
}

static void notify(void *context, const Event *event)
{
    Explainer *explainer = context;
    if (event->kind == EVENT_WRITE && event->reg == BLITREF_CLXCON) {
        explainer->written.clxcon = event->value;
    } else if (event->kind == EVENT_WRITE && event->reg == BLITREF_BPLCON0) {
        explainer->written.dual_playfield = (event->value & BLITREF_DBLPF) != 0;
    } else if (event->kind == EVENT_BLIT) {
        explain_blit(explainer->out, event->blit);
    } else if (event->kind == EVENT_CLXDAT) {
        explain_clxdat(explainer, event, "");
    } else if (event->kind == EVENT_FRAME) {
        explainer->shown = explainer->written;
        if (event->polled) {
            explain_clxdat(explainer, event, " over all polls");
        }
    }
}

Subscriber explain_observer(Explainer *explainer, Text *out)
{
    *explainer = (Explainer){.out = out};
    return (Subscriber){notify, explainer};
}
