#include "stimulus/blit_setup.h"

#include "stimulus/blit_data.h"
#include "stimulus/values.h"

/* The values that the blit is to start with. */
typedef struct {
    uint32_t pointer[BLITREF_CHANNELS];
    uint16_t modulo[BLITREF_CHANNELS];
} Addressing;

static void add(BlitSetup *setup, uint16_t reg, uint16_t value)
{
    setup->writes[setup->count++] = (SetupWrite){reg, false, value};
}

static bool is_lowest_modulo(uint16_t modulo)
{
    return (int16_t)(modulo & ~1) == INT16_MIN;
}

static bool modulo_allowed(const Draft *draft, const BlitPlan *plan, uint16_t modulo)
{
    return draft->options->unsettled || !bltcon1_descends(plan->bltcon1) ||
           !is_lowest_modulo(modulo);
}

/* About how far a pointer moves: in a row, in a row and its modulo, or in the whole blit. */
static int32_t choose_travel(Draft *draft, const BlitPlan *plan, int16_t modulo)
{
    const int32_t row = blit_plan_is_line(plan) ? 2 : 2 * (int32_t)plan->words;
    const int32_t rows = plan->rows < OCS_MOST_ROWS ? (int32_t)plan->rows : OCS_MOST_ROWS;
    const int32_t travel = draft_chance(draft, 40) ? row : (row + modulo) * rows;
    const bool backwards =
        blit_plan_is_line(plan) ? draft_chance(draft, 50) : bltcon1_descends(plan->bltcon1);
    return backwards ? -travel : travel;
}

static void choose_channel(Addressing *addressing, Draft *draft, const BlitPlan *plan,
                           BlitrefChannel channel)
{
    if (channel != BLITREF_A && draft_chance(draft, channel == BLITREF_D ? 35 : 6)) {
        const uint32_t overlapped = draft_below(draft, channel);
        const int32_t words_apart = draft_chance(draft, 30) ? 0 : draft_between(draft, -3, 3);
        addressing->pointer[channel] = addressing->pointer[overlapped] + 2 * (uint32_t)words_apart;
        addressing->modulo[channel] = addressing->modulo[overlapped];
        return;
    }
    uint16_t modulo;
    do {
        modulo = values_modulo(draft, plan->words);
    } while (!modulo_allowed(draft, plan, modulo));
    addressing->modulo[channel] = modulo;
    addressing->pointer[channel] =
        values_pointer(draft, choose_travel(draft, plan, (int16_t)modulo));
}

/* Bresenham's terms, as a program would work them out. SIGN may disagree with them. */
static void choose_slope(Addressing *addressing, Draft *draft, const BlitPlan *plan)
{
    const uint32_t dx = plan->rows - 1;
    const uint32_t dy = values_index(draft, dx + 1);
    addressing->pointer[BLITREF_A] &= ~(uint32_t)UINT16_MAX;
    addressing->pointer[BLITREF_A] |= (uint16_t)(4 * dy - 2 * dx);
    addressing->modulo[BLITREF_A] = (uint16_t)(4 * (dy - dx));
    addressing->modulo[BLITREF_B] = (uint16_t)(4 * dy);
}

static Addressing choose_addressing(Draft *draft, const BlitPlan *plan)
{
    Addressing addressing = {0};
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        choose_channel(&addressing, draft, plan, channel);
    }
    if (blit_plan_is_line(plan) && draft_chance(draft, 55)) {
        choose_slope(&addressing, draft, plan);
    }
    if (blit_plan_is_line(plan) && draft_chance(draft, 60)) {
        addressing.pointer[BLITREF_D] = addressing.pointer[BLITREF_C];
    }
    return addressing;
}

/* A register that the blit should ignore is still written at times, to show that it does. */
static bool writes(Draft *draft, const BlitPlan *plan, bool matters)
{
    return !draft_chance(draft, plan->keep_percent) && (matters || draft_chance(draft, 25));
}

static void add_pointer(BlitSetup *setup, Draft *draft, uint16_t reg, uint32_t pointer)
{
    if (draft_chance(draft, 80)) {
        setup->writes[setup->count++] = (SetupWrite){reg, true, pointer};
        return;
    }
    if (draft_chance(draft, 70)) {
        add(setup, reg, (uint16_t)(pointer >> WORD_BITS));
    }
    if (draft_chance(draft, 70)) {
        add(setup, reg + 2, (uint16_t)pointer);
    }
}

static void add_addressing(BlitSetup *setup, Draft *draft, const BlitPlan *plan)
{
    const Addressing addressing = choose_addressing(draft, plan);
    for (BlitrefChannel channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        const bool matters = blit_plan_is_line(plan) || (plan->bltcon0 & channel_enable(channel));
        if (writes(draft, plan, matters)) {
            add_pointer(setup, draft, channel_pointer_register(channel),
                        addressing.pointer[channel]);
        }
        if (writes(draft, plan, matters) ||
            !modulo_allowed(draft, plan, (uint16_t)draft->blitter.regs.modulo[channel])) {
            add(setup, channel_modulo_register(channel), addressing.modulo[channel]);
        }
    }
}

static void add_control(BlitSetup *setup, Draft *draft, const BlitPlan *plan)
{
    const BlitrefBlitterRegs *left = &draft->blitter.regs;
    if (plan->bltcon0 != left->bltcon0) {
        add(setup, BLITREF_BLTCON0, plan->bltcon0);
    }
    if (plan->bltcon1 != left->bltcon1) {
        add(setup, BLITREF_BLTCON1, plan->bltcon1);
    }
    for (uint32_t mask = BLITREF_BLTAFWM; mask <= BLITREF_BLTALWM; mask += 2) {
        if (writes(draft, plan, true)) {
            add(setup, (uint16_t)mask, draft_chance(draft, 40) ? UINT16_MAX : values_word(draft));
        }
    }
}

static void add_data(BlitSetup *setup, Draft *draft, const BlitPlan *plan)
{
    const bool line = blit_plan_is_line(plan);
    for (BlitrefChannel source = BLITREF_A; source < BLITREF_D; source++) {
        const bool fetched =
            (plan->bltcon0 & channel_enable(source)) && !(line && source == BLITREF_A);
        const bool unsettled = source == BLITREF_B && draft->b_from_line && !line && !fetched;
        if (writes(draft, plan, !fetched) || (unsettled && !draft->options->unsettled)) {
            add(setup, channel_data_register(source), blit_data_word(draft, plan, source));
        }
    }
}

static void shuffle(BlitSetup *setup, Draft *draft)
{
    for (size_t left = setup->count; left > 1; left--) {
        SetupWrite *chosen = &setup->writes[draft_below(draft, (uint32_t)left)];
        const SetupWrite last = setup->writes[left - 1];
        setup->writes[left - 1] = *chosen;
        *chosen = last;
    }
}

/* Spoils the minterm that goes to BLTCON0, and mends it at the end through BLTCON0L. */
static void give_minterm_late(BlitSetup *setup, Draft *draft, const BlitPlan *plan)
{
    for (size_t i = 0; i < setup->count; i++) {
        if (setup->writes[i].reg == BLITREF_BLTCON0) {
            setup->writes[i].value ^= draft_bits(draft, BLITREF_MINTERM);
        }
    }
    const uint16_t ignored = draft_bits(draft, (uint16_t)~BLITREF_MINTERM);
    add(setup, BLITREF_BLTCON0L, ignored | (plan->bltcon0 & BLITREF_MINTERM));
}

void blit_setup_choose(BlitSetup *setup, Draft *draft, const BlitPlan *plan)
{
    setup->count = 0;
    add_control(setup, draft, plan);
    add_addressing(setup, draft, plan);
    add_data(setup, draft, plan);
    if (draft_chance(draft, 50)) {
        shuffle(setup, draft);
    }
    if ((draft->test->chipset != BLITREF_OCS) && draft_chance(draft, 15)) {
        give_minterm_late(setup, draft, plan);
    }
}
