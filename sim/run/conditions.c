#include "run/conditions.h"

#include <string.h>

// clang-format off
static const char *const names[TRAITS] = {
    "area", "fill", "line", "collisions",
    "USEA", "USEB", "USEC", "USED", "ASH", "BSH", "DOFF",
    "DESC", "IFE", "EFE", "FCI",
    "SING", "SUD", "SUL", "AUL", "SIGN",
    "LF0", "LF1", "LF2", "LF3", "LF4", "LF5", "LF6", "LF7",
    "minterm-A", "minterm-B", "minterm-C",
    "first-mask", "last-mask", "negative-modulo", "BLTBDAT", "shifted-BLTBDAT", "line-BLTBDAT",
    "BLTSIZH", "old-rows", "width>1", "width>63",
    "height>1", "height>1023",
    "ecs", "aga", "contention", "paused", "late-setup", "unsettled",
    "live-BLTCON0", "live-BLTCON1", "live-pointer", "live-data", "live-size",
    "after-blit", "after-line", "after-live", "after-reset",
    "HIRES", "DBLPF", "ENSP", "ENBP", "CLXCON2", "polled",
};
// clang-format on

enum {
    SHIFT_BITS = 0xf << BLITREF_SHIFT_POSITION,
    OCS_WIDTHS = 64,
    OCS_HEIGHTS = 1024,
    ECS_WIDTHS = 2048,
    ECS_HEIGHTS = 32768,
};

static TraitSet when(bool holds, TraitSet traits)
{
    return holds ? traits : 0;
}

/* `controls` is BLTCON0 and BLTCON1. */
static TraitSet control_traits(uint32_t controls)
{
    const uint32_t con0 = controls >> 16;
    const TraitSet common =
        when(con0 & BLITREF_USEA, TRAIT(USEA)) | when(con0 & BLITREF_USEB, TRAIT(USEB)) |
        when(con0 & BLITREF_USEC, TRAIT(USEC)) | when(con0 & BLITREF_USED, TRAIT(USED)) |
        when(con0 & SHIFT_BITS, TRAIT(ASH)) | when(controls & SHIFT_BITS, TRAIT(BSH)) |
        when(controls & BLITREF_DOFF, TRAIT(DOFF)) | (con0 & BLITREF_MINTERM) * TRAIT(LF0) |
        when((con0 ^ con0 >> 4) & 0x0f, TRAIT(READS_A)) |
        when((con0 ^ con0 >> 2) & 0x33, TRAIT(READS_B)) |
        when((con0 ^ con0 >> 1) & 0x55, TRAIT(READS_C));
    if (controls & BLITREF_LINE) {
        return common | TRAIT(LINE) | when(controls & BLITREF_SING, TRAIT(SING)) |
               when(controls & BLITREF_SUD, TRAIT(SUD)) | when(controls & BLITREF_SUL, TRAIT(SUL)) |
               when(controls & BLITREF_AUL, TRAIT(AUL)) |
               when(controls & BLITREF_SIGN, TRAIT(SIGN));
    }
    return common | (controls & (BLITREF_IFE | BLITREF_EFE) ? TRAIT(FILL) : TRAIT(AREA)) |
           when(controls & BLITREF_DESC, TRAIT(DESC)) | when(controls & BLITREF_IFE, TRAIT(IFE)) |
           when(controls & BLITREF_EFE, TRAIT(EFE)) | when(controls & BLITREF_FCI, TRAIT(FCI));
}

static TraitSet live_trait(uint16_t reg)
{
    if (reg <= BLITREF_BLTCON1 || reg == BLITREF_BLTCON0L) {
        return reg == BLITREF_BLTCON1 ? TRAIT(LIVE_BLTCON1) : TRAIT(LIVE_BLTCON0);
    }
    return reg <= BLITREF_BLTALWM   ? TRAIT(LIVE_DATA)
           : reg <= BLITREF_BLTDPTL ? TRAIT(LIVE_POINTER)
           : reg <= BLITREF_BLTSIZH ? TRAIT(LIVE_SIZE)
           : reg <= BLITREF_BLTDMOD ? TRAIT(LIVE_POINTER)
                                    : TRAIT(LIVE_DATA);
}

/* A field of 0 stands for the largest size. */
static uint32_t size_of(uint32_t field, uint32_t sizes)
{
    return (field - 1) % sizes + 1;
}

/* What the size and the registers that are not controls say of a blit. */
static TraitSet setup_traits(const uint16_t *regs, uint16_t reg)
{
    const bool big = reg == BLITREF_BLTSIZH;
    const uint32_t width = size_of(regs[reg / 2], big ? ECS_WIDTHS : OCS_WIDTHS);
    const uint32_t height = size_of(regs[BLITREF_BLTSIZV / 2], ECS_HEIGHTS);
    uint16_t modulos = 0;
    for (int modulo = BLITREF_BLTCMOD; modulo <= BLITREF_BLTDMOD; modulo += 2) {
        modulos |= regs[modulo / 2];
    }
    return when(big, TRAIT(BLTSIZH)) | when(regs[BLITREF_BLTAFWM / 2] != UINT16_MAX, TRAIT(FWM)) |
           when(regs[BLITREF_BLTALWM / 2] != UINT16_MAX, TRAIT(LWM)) |
           when(modulos > INT16_MAX, TRAIT(NEGATIVE_MODULO)) |
           when(width > 1, TRAIT(WIDTH_OVER_1)) | when(width >= OCS_WIDTHS, TRAIT(WIDTH_OVER_63)) |
           when(height > 1, TRAIT(HEIGHT_OVER_1)) |
           when(height >= OCS_HEIGHTS, TRAIT(HEIGHT_OVER_1023));
}

static void note_write(TraitTracker *tracker, const Event *event)
{
    const uint16_t reg = event->reg % REGISTER_SPACE;
    const BlitrefBlitter *blitter = &event->chips->blitter;
    const bool idle = blitref_blitter_idle(blitter);
    const bool waiting = !idle && !event->busy; /* for its first slot */
    tracker->regs[reg / 2] = event->value;
    tracker->of_frame |= when(reg == BLITREF_CLXCON2 && event->value != 0, TRAIT(CLXCON2));
    tracker->of_blit |= when(blitref_is_blitter_register(reg, true) && !idle,
                             waiting ? TRAIT(LATE_SETUP) : live_trait(reg));
    tracker->of_blit |= when(reg == BLITREF_DMACON && event->busy &&
                                 blitref_set_clear(BLITTER_DMA, event->value) != BLITTER_DMA,
                             TRAIT(PAUSED));
    if (reg == BLITREF_BLTSIZE || reg == BLITREF_BLTSIZV) {
        tracker->rows_of_bltsize = reg == BLITREF_BLTSIZE;
        tracker->regs[BLITREF_BLTSIZV / 2] =
            reg == BLITREF_BLTSIZE ? (uint16_t)size_of(event->value / OCS_WIDTHS, OCS_HEIGHTS)
                                   : event->value;
    }
    if (reg == BLITREF_BLTBDAT) {
        tracker->of_next_blit =
            TRAIT(BLTBDAT) | (blitter->regs.bltcon1 & BLITREF_LINE
                                  ? TRAIT(LINE_B)
                                  : when(blitter->regs.bltcon1 & SHIFT_BITS, TRAIT(SHIFTED_B)));
        tracker->of_blit |= when(!idle, tracker->of_next_blit);
    }
    if (reg == BLITREF_BLTCON1 && (event->value & BLITREF_LINE)) {
        tracker->of_next_blit = (tracker->of_next_blit & ~TRAIT(SHIFTED_B)) | TRAIT(LINE_B);
    }
    if (reg != BLITREF_BLTSIZE && (reg != BLITREF_BLTSIZH || !(tracker->of_case & TRAIT(ECS)))) {
        return;
    }
    const TraitSet last = tracker->of_blit;
    tracker->of_case |=
        when(tracker->has_blitted && !waiting,
             TRAIT(AFTER_BLIT) | when(last & LIVE_TRAITS, TRAIT(AFTER_LIVE)) |
                 when(tracker->outcome->now.features & SET_OF(FEATURE_LINE), TRAIT(AFTER_LINE)));
    tracker->of_blit = setup_traits(tracker->regs, reg) | tracker->of_next_blit |
                       when(reg == BLITREF_BLTSIZH && tracker->rows_of_bltsize, TRAIT(OLD_ROWS)) |
                       when(event->busy, last & LIVE_TRAITS) |
                       when(waiting, last & (TRAIT(LATE_SETUP) | TRAIT(BLTBDAT)));
    tracker->has_blitted = true;
    /* B is held until it is fetched. */
    tracker->of_next_blit &=
        when(!(blitter->regs.bltcon0 & BLITREF_USEB), TRAIT_SPAN(SHIFTED_B, LINE_B));
}

static void notify(void *context, const Event *event)
{
    TraitTracker *tracker = context;
    if (event->kind == EVENT_WRITE) {
        note_write(tracker, event);
    } else if (event->kind == EVENT_CASE) {
        tracker->of_case = when(event->chipset >= BLITREF_ECS, TRAIT(ECS)) |
                           when(event->chipset == BLITREF_AGA, TRAIT(AGA));
    } else if (event->kind == EVENT_UNSETTLED) {
        tracker->of_case |= TRAIT(UNSETTLED);
    } else if (event->polled || (event->kind == EVENT_CLXDAT && event->in_frame)) {
        tracker->of_frame |= TRAIT(POLLED);
    } else if (event->kind == EVENT_RESET) {
        tracker->of_case |= TRAIT(AFTER_RESET);
        memset(tracker->regs, 0, sizeof tracker->regs);
    }
}

Subscriber traits_subscriber(TraitTracker *tracker)
{
    return (Subscriber){notify, tracker};
}

static TraitSet frame_traits(const TraitTracker *tracker)
{
    const uint16_t bplcon0 = tracker->regs[BLITREF_BPLCON0 / 2];
    const uint16_t clxcon = tracker->regs[BLITREF_CLXCON / 2];
    return TRAIT(COLLISIONS) | tracker->of_frame | when(bplcon0 & BLITREF_HIRES, TRAIT(HIRES)) |
           when(bplcon0 & BLITREF_DBLPF, TRAIT(DBLPF)) |
           when(clxcon >> BLITREF_ENSP_POSITION, TRAIT(ENSP)) |
           when((clxcon >> BLITREF_ENBP_POSITION) % (1 << BLITREF_PLANES), TRAIT(ENBP)) |
           (tracker->of_case & (TRAIT(ECS) | TRAIT(AGA) | TRAIT(AFTER_RESET)));
}

static TraitSet classify(void *context, const Place *place, bool in_frame)
{
    const TraitTracker *tracker = context;
    if (place->features & SET_OF(FEATURE_COLLISIONS)) {
        return frame_traits(tracker) | when(in_frame, TRAIT(POLLED));
    }
    const TraitSet controls = control_traits(place->controls);
    return tracker->of_case | controls |
           (tracker->of_blit & ~when(controls & TRAIT(LINE), TRAIT(WIDTH_OVER_1) | TRAIT(LINE_B))) |
           when(place->features & SET_OF(FEATURE_CONTENTION), TRAIT(CONTENTION));
}

Classifier traits_classifier(TraitTracker *tracker)
{
    return (Classifier){classify, tracker};
}

TraitSet conditions_modes(Conditions conditions)
{
    const TraitSet named = conditions.with & MODE_TRAITS;
    return named != 0 ? named : MODE_TRAITS & ~conditions.without;
}

/* No symptom of a blit shows in a frame, so "no collisions" goes without saying. */
Conditions conditions_in_modes(Conditions conditions, TraitSet modes)
{
    const bool single = (modes & (modes - 1)) == 0;
    return (Conditions){(conditions.with & ~MODE_TRAITS) | when(single, modes),
                        (conditions.without & ~MODE_TRAITS) |
                            when(!single, TRAIT_SPAN(AREA, LINE) & ~modes)};
}

Conditions conditions_join(Conditions one, Conditions other)
{
    return conditions_in_modes((Conditions){one.with & other.with, one.without & other.without},
                               conditions_modes(one) | conditions_modes(other));
}

bool conditions_include(Conditions wide, Conditions narrow)
{
    const Conditions both = conditions_join(wide, narrow);
    return both.with == wide.with && both.without == wide.without;
}

void conditions_append(GString *text, Conditions conditions, bool for_file)
{
    const char *separator = "";
    const TraitSet with = conditions.with;
    conditions.with &= ~(when(with & TRAIT_SPAN(AFTER_LINE, AFTER_LIVE), TRAIT(AFTER_BLIT)) |
                         when(with & (TRAIT(BLTSIZH) | TRAIT(AGA)), TRAIT(ECS)) |
                         when(with & TRAIT(PAUSED), TRAIT(CONTENTION)) |
                         when(with & TRAIT(WIDTH_OVER_63), TRAIT(WIDTH_OVER_1)) |
                         when(with & TRAIT(HEIGHT_OVER_1023), TRAIT(HEIGHT_OVER_1)));
    for (Trait trait = 0; trait < TRAITS; trait++) {
        if ((conditions.with | conditions.without) >> trait & 1) {
            const char *negation = for_file ? "no-" : "no ";
            g_string_append_printf(text, "%s%s%s", separator,
                                   conditions.without >> trait & 1 ? negation : "", names[trait]);
            separator = for_file ? " " : ", ";
        }
    }
}

bool conditions_add(Conditions *conditions, Suggestion *word)
{
    const size_t prefix = strlen("no-");
    const bool negated =
        word->length > prefix && g_ascii_strncasecmp(word->word, "no-", prefix) == 0;
    word->word += negated ? prefix : 0;
    word->length -= negated ? prefix : 0;
    for (Trait trait = 0; trait < TRAITS; trait++) {
        if (strlen(names[trait]) == word->length &&
            g_ascii_strncasecmp(word->word, names[trait], word->length) == 0) {
            *(negated ? &conditions->without : &conditions->with) |= UINT64_C(1) << trait;
            return true;
        }
        suggestion_consider(word, names[trait]);
    }
    return false;
}
