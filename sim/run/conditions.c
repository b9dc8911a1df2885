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
    "ecs", "aga", "D-apart", "BLTBDAT>0",
    "HIRES", "DBLPF", "ENSP", "ENBP", "CLXCON2", "scrolled", "border",
    "overlap", "contention", "paused", "late-setup", "polled", "live",
    "live-BLTCON0", "live-BLTCON1", "live-pointer", "live-data", "live-size",
    "after-blit", "after-line", "after-live", "after-reset", "unsettled",
    "old-BLTCON", "old-pointer", "old-data", "reset-value",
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

/* Whether a source of an area blit shares words with D, other than by keeping step with it. */
static bool overlaps(const BlitrefBlitterRegs *regs, int64_t width, int64_t height)
{
    int64_t first[BLITREF_CHANNELS];
    int64_t last[BLITREF_CHANNELS];
    const int64_t step = regs->bltcon1 & BLITREF_DESC ? -1 : 1;
    bool found = false;
    for (BlitrefChannel channel = BLITREF_CHANNELS; channel-- > 0;) {
        const int64_t along = step * 2 * (width - 1);
        const int64_t down = step * (2 * width + regs->modulo[channel]) * (height - 1);
        first[channel] = regs->pointer[channel] + MIN(along, 0) + MIN(down, 0);
        last[channel] = regs->pointer[channel] + MAX(along, 0) + MAX(down, 0);
        found |= (regs->bltcon0 & blitref_use_bit(channel)) && first[channel] <= last[BLITREF_D] &&
                 first[BLITREF_D] <= last[channel] &&
                 (regs->pointer[channel] != regs->pointer[BLITREF_D] ||
                  (height > 1 && regs->modulo[channel] != regs->modulo[BLITREF_D]));
    }
    return found && (regs->bltcon0 & BLITREF_USED);
}

/* What a blit takes over from reset or from an earlier blit. */
static TraitSet inherited_traits(const TraitTracker *tracker, const BlitrefBlitterRegs *regs)
{
    static const struct {
        uint16_t pointer, modulo, data;
    } of[BLITREF_CHANNELS] = {{BLITREF_BLTAPTH, BLITREF_BLTAMOD, BLITREF_BLTADAT},
                              {BLITREF_BLTBPTH, BLITREF_BLTBMOD, BLITREF_BLTBDAT},
                              {BLITREF_BLTCPTH, BLITREF_BLTCMOD, BLITREF_BLTCDAT},
                              {BLITREF_BLTDPTH, BLITREF_BLTDMOD, 0}};
    const TraitSet traits = control_traits((uint32_t)regs->bltcon0 << 16 | regs->bltcon1);
    const uint32_t controls = REGISTER_SET_OF(BLITREF_BLTCON0) | REGISTER_SET_OF(BLITREF_BLTCON1);
    uint32_t used = controls | REGISTER_SET_OF(BLITREF_BLTAFWM) | REGISTER_SET_OF(BLITREF_BLTALWM);
    uint32_t pointers = 0;
    bool old_data = false;
    for (BlitrefChannel channel = 0; channel < BLITREF_CHANNELS; channel++) {
        if ((regs->bltcon0 & blitref_use_bit(channel)) ||
            (channel == BLITREF_D && (traits & TRAIT(LINE)))) {
            pointers |=
                REGISTER_SET_OF(of[channel].pointer) | REGISTER_SET_OF(of[channel].pointer + 2);
            used |= REGISTER_SET_OF(of[channel].modulo);
        } else if (channel != BLITREF_D && (traits & TRAIT(READS_A) << channel)) {
            used |= REGISTER_SET_OF(of[channel].data);
            old_data |= (tracker->fetched & blitref_use_bit(channel)) != 0;
        }
    }
    const uint32_t kept = tracker->has_blitted ? ~tracker->since_blit : 0;
    return when(controls & kept, TRAIT(OLD_BLTCON)) | when(pointers & kept, TRAIT(OLD_POINTER)) |
           when(old_data, TRAIT(OLD_DATA)) |
           when((used | pointers) & ~tracker->since_reset, TRAIT(RESET_VALUE));
}

/* What the size and the registers that are not controls say of a blit. */
static TraitSet setup_traits(const uint16_t *written, const BlitrefBlitterRegs *regs, uint16_t reg)
{
    const bool big = reg == BLITREF_BLTSIZH;
    const uint32_t width = size_of(written[reg / 2], big ? ECS_WIDTHS : OCS_WIDTHS);
    const uint32_t height = size_of(written[BLITREF_BLTSIZV / 2], ECS_HEIGHTS);
    const int modulos = regs->modulo[BLITREF_A] | regs->modulo[BLITREF_B] |
                        regs->modulo[BLITREF_C] | regs->modulo[BLITREF_D];
    return when(big, TRAIT(BLTSIZH)) | when(regs->bltafwm != UINT16_MAX, TRAIT(FWM)) |
           when(regs->bltalwm != UINT16_MAX, TRAIT(LWM)) |
           when(modulos < 0, TRAIT(NEGATIVE_MODULO)) | when(width > 1, TRAIT(WIDTH_OVER_1)) |
           when(width >= OCS_WIDTHS, TRAIT(WIDTH_OVER_63)) |
           when(height > 1, TRAIT(HEIGHT_OVER_1)) |
           when(height >= OCS_HEIGHTS, TRAIT(HEIGHT_OVER_1023)) |
           when(regs->data[BLITREF_B] != 0, TRAIT(NONZERO_B)) |
           (regs->bltcon1 & BLITREF_LINE
                ? when(regs->pointer[BLITREF_D] != regs->pointer[BLITREF_C], TRAIT(D_APART))
                : when(overlaps(regs, width, height), TRAIT(OVERLAP)));
}

static void note_write(TraitTracker *tracker, const Event *event)
{
    const uint16_t reg = event->reg % REGISTER_SPACE;
    const BlitrefBlitter *blitter = &event->chips->blitter;
    const bool idle = blitref_blitter_idle(blitter);
    const bool waiting = !idle && !event->busy; /* for its first slot */
    tracker->regs[reg / 2] = event->value;
    tracker->of_frame |= when(reg == BLITREF_BPLCON1 && event->value != 0, TRAIT(SCROLLED));
    tracker->of_frame |= when(reg == BLITREF_CLXCON2 && event->value != 0, TRAIT(CLXCON2));
    if (blitref_is_blitter_register(reg, true)) {
        tracker->of_blit |= when(!idle, waiting ? TRAIT(LATE_SETUP) : live_trait(reg));
        tracker->since_reset |= REGISTER_SET_OF(reg);
        tracker->since_blit |= REGISTER_SET_OF(reg);
    }
    if (reg >= BLITREF_BLTCDAT && reg <= BLITREF_BLTADAT) {
        tracker->fetched &= (uint16_t) ~(BLITREF_USEC << (reg - BLITREF_BLTCDAT) / 2);
    }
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
    tracker->of_blit = setup_traits(tracker->regs, &blitter->regs, reg) |
                       inherited_traits(tracker, &blitter->regs) | tracker->of_next_blit |
                       when(reg == BLITREF_BLTSIZH && tracker->rows_of_bltsize, TRAIT(OLD_ROWS)) |
                       when(event->busy, last & LIVE_TRAITS) |
                       when(waiting, last & (TRAIT(LATE_SETUP) | TRAIT(BLTBDAT)));
    tracker->has_blitted = true;
    tracker->since_blit = 0;
    tracker->fetched |= blitter->regs.bltcon0;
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
        tracker->since_reset = tracker->fetched = 0;
        tracker->since_blit = UINT32_MAX;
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
        return frame_traits(tracker) | when(in_frame, TRAIT(POLLED)) |
               when(place->at_border, TRAIT(BORDER));
    }
    const TraitSet controls = control_traits(place->controls);
    return tracker->of_case | controls |
           (tracker->of_blit & ~when(controls & TRAIT(LINE), TRAIT(WIDTH_OVER_1) | TRAIT(LINE_B))) |
           when((place->features & SET_OF(FEATURE_LIVE)) || (tracker->of_blit & LIVE_TRAITS),
                TRAIT(LIVE)) |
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

int conditions_count(Conditions conditions)
{
    const TraitSet named = conditions.with | conditions.without;
    return __builtin_popcountll((uint64_t)named) + __builtin_popcountll((uint64_t)(named >> 64));
}

void conditions_append(GString *text, Conditions conditions, bool for_file)
{
    const char *separator = "";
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
            *(negated ? &conditions->without : &conditions->with) |= TRAIT_BIT(trait);
            return true;
        }
        suggestion_consider(word, names[trait]);
    }
    return false;
}
