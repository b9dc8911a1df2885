#include "tb/policy.h"

#include <glib.h>

#include <blitref/blitter.h>

enum {
    USERS_CLXDAT_LAG = 8, /* as the manual allows */
};

/* ---- When checks are off: docs/your-core.md has the same table ---- */

typedef enum {
    FOR_ALL,       /* devices */
    FOR_MODEL,     /* any that is compared with the golden model, and not with another device */
    FOR_UNSETTLED, /* any that is not held to the unsettled rules */
    FOR_LOST_STEP, /* any that has lost step; for one that has not, `raised` holds */
} Scope;

#define ALL     (BLIT_ASPECTS | ASPECT(REGISTERS))
#define ENDING  (ASPECT(END_RULES))
#define REACHED 0 /* what the doubts reach: see "Unsettled" in docs/hardware.md */

// clang-format off
static const struct {
    Scope scope;
    AspectSet off, raised;
    Wait wait;
    const char *words;
} table[REASONS] = {
    /* A program that polls BBUSY would have waited for the device's own. */
    [REASON_WRITE_AFTER_BBUSY] = {FOR_LOST_STEP, TIMING_ASPECTS, 0, WAIT_FOR_BBUSY,
                                  "a write comes between BBUSY's fall and the last D"},
    [REASON_SIZE_AFTER_BBUSY]  = {FOR_LOST_STEP, TIMING_ASPECTS, 0, WAIT_FOR_END,
                                  "the size is written between BBUSY's fall and the last D"},
    [REASON_WRITE_TO_LAST_D]   = {FOR_LOST_STEP, ALL, ALL, WAIT_FOR_END,
                                  "a write bears on the last D"},

    /* What comes of these depends on the very step that they meet. */
    [REASON_LIVE_WRITE]        = {FOR_LOST_STEP, ALL, ALL, WAIT_NOT,
                                  "a register is written in mid-blit"},
    /* At another stage it would take the token away, and hang a correct core. */
    [REASON_LIVE_STAGES]       = {FOR_LOST_STEP, ALL | ENDING, ALL | ENDING | ASPECT(FINISH), WAIT_FOR_END,
                                  "a write in mid-blit changes the stages"},
    [REASON_LIVE_SIZE]         = {FOR_LOST_STEP, ALL | ENDING, ALL | ENDING, WAIT_NOT,
                                  "the size is written in mid-blit"},
    [REASON_LIVE_POKE]         = {FOR_LOST_STEP, ALL, ALL, WAIT_NOT,
                                  "memory changes under the blit"},
    [REASON_CUT_OFF]           = {FOR_LOST_STEP, ALL, ALL, WAIT_NOT,
                                  "the blit is cut off"},

    /* Only this blit shows what that write has left in the registers. */
    [REASON_AFTER_LIVE]        = {FOR_ALL, 0, BLIT_ASPECTS, WAIT_NOT,
                                  "the blit before met one of these in step"},
    /* The edge may rightly vanish. */
    [REASON_MOVED_EDGE]        = {FOR_ALL, EDGE_ASPECTS | ENDING, 0, WAIT_NOT,
                                  "an offset moves an edge past a size write or a cut"},
    /* No write can restore the word that B's shifter holds together with BLTBDAT. */
    [REASON_LOST_B]            = {FOR_ALL, ALL, 0, WAIT_NOT,
                                  "B is left from a blit that differed or was not compared"},
    /* The chip itself then makes accesses after BBUSY has fallen. */
    [REASON_SPARE_TOKEN]       = {FOR_ALL, ENDING, 0, WAIT_NOT,
                                  "the chip can have a spare token"},
    [REASON_NO_RULE]           = {FOR_MODEL, ALL | ENDING, 0, WAIT_NOT,
                                  "a register is written during a line"},
    [REASON_UNSETTLED]         = {FOR_UNSETTLED, REACHED, 0, WAIT_NOT,
                                  "the blit relies on an unsettled rule"},
    [REASON_RESET]             = {FOR_UNSETTLED, ASPECT(REGISTERS) | ASPECT(BZERO), 0, WAIT_NOT,
                                  "the chip promises no values after reset"},
    [REASON_UNTIMED]           = {FOR_ALL, TIMING_ASPECTS | ASPECT(ACCESSES) | ASPECT(WORDS), 0, WAIT_NOT,
                                  "the emulator blits at once"},
    [REASON_DEVICE_GONE]       = {FOR_ALL, UINT32_MAX, 0, WAIT_NOT,
                                  "the device has hung, stopped or crashed"},
};
// clang-format on

static AspectSet reach_of(uint32_t doubts)
{
    static const struct {
        BlitrefReach reach;
        AspectSet aspects;
    } aspects_of[] = {
        {BLITREF_REACH_MEMORY, ASPECT(MEMORY)},
        {BLITREF_REACH_BZERO, ASPECT(BZERO) | ASPECT(RUNNING_BZERO)},
        /* Accesses are paired in order, so with one more or less none can be compared. */
        {BLITREF_REACH_ACCESSES, ASPECT(ACCESSES) | ASPECT(WORDS) | ASPECT(TIMES)},
        {BLITREF_REACH_ADDRESSES, ASPECT(ACCESSES)},
        {BLITREF_REACH_DATA, ASPECT(WORDS)},
        {BLITREF_REACH_TIMES, ASPECT(TIMES)},
        {BLITREF_REACH_BBUSY, ASPECT(BBUSY)},
        {BLITREF_REACH_IRQ, ASPECT(IRQ)},
        {BLITREF_REACH_RUNNING_BZERO, ASPECT(RUNNING_BZERO)},
        {BLITREF_REACH_REGISTERS, ASPECT(REGISTERS)},
    };
    const uint32_t reach = blitref_doubt_reach(doubts);
    AspectSet aspects = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(aspects_of); i++) {
        aspects |= reach & aspects_of[i].reach ? aspects_of[i].aspects : 0;
    }
    return aspects;
}

Waiver policy_waiver(const Policy *policy, Reason reason, bool in_step, uint32_t doubts)
{
    const Scope scope = table[reason].scope;
    if (scope == FOR_LOST_STEP && in_step) {
        return (Waiver){.raised = table[reason].raised};
    }
    if ((scope == FOR_MODEL && policy->equivalence) ||
        (scope == FOR_UNSETTLED && (policy->strict_units & UNIT_BLITTER))) {
        return (Waiver){0};
    }
    return (Waiver){.off = reason == REASON_UNSETTLED ? reach_of(doubts) : table[reason].off,
                    .raised = scope == FOR_ALL ? table[reason].raised : 0,
                    .wait = table[reason].wait};
}

const char *reason_words(Reason reason)
{
    return table[reason].words;
}

/* ---- Aspects and levels ---- */

const char *aspect_name(Aspect aspect)
{
    static const char *const names[ASPECTS] = {
        [ASPECT_ACCESSES] = "the accesses",
        [ASPECT_WORDS] = "the words of the accesses",
        [ASPECT_TIMES] = "the times of the accesses",
        [ASPECT_BBUSY] = "BBUSY",
        [ASPECT_IRQ] = "the interrupt",
        [ASPECT_MEMORY] = "memory",
        [ASPECT_BZERO] = "BZERO",
        [ASPECT_RUNNING_BZERO] = "BZERO during the blit",
        [ASPECT_CLXDAT] = "CLXDAT",
        [ASPECT_RULES] = "the rules of the bus",
        [ASPECT_END_RULES] = "the rules on BBUSY's fall",
        [ASPECT_FINISH] = "the end of the blit",
    };
    return names[aspect];
}

AspectSet level_aspects(Level level)
{
    return (SET_OF(ASPECTS) - 1) & ~(level < LEVEL_CYCLES ? TIMING_ASPECTS : 0) &
           ~(level < LEVEL_ORDER ? ASPECT(ACCESSES) | ASPECT(WORDS) : 0);
}

Level aspect_level(Aspect aspect)
{
    Level level = LEVEL_RESULTS;
    while (!(level_aspects(level) & SET_OF(aspect))) {
        level++;
    }
    return level;
}

Policy policy_make(const DeviceType *dut, const DeviceType *ref, Level level, bool unsettled)
{
    const DeviceType *other = ref != NULL ? ref : dut;
    const uint8_t compared = dut->units & other->units;
    const uint8_t users = dut->users_units | other->users_units;
    const Level finest = MIN(dut->finest_level, other->finest_level);
    const bool whole_denise = dut->whole_denise || other->whole_denise;
    return (Policy){
        .level = MIN(level, finest),
        .units = users != 0 ? users & compared : compared,
        .compared_units = compared,
        .users_units = users,
        .strict_units = (uint8_t)(unsettled || ref != NULL ? compared : compared & ~users),
        .takes_aga = dut->takes_aga && other->takes_aga,
        .takes_ecs = !dut->ocs_only && !other->ocs_only,
        .timed = finest > LEVEL_RESULTS,
        .hidden_stores = dut->emulator || other->emulator,
        .no_channels = dut->no_channels || other->no_channels,
        .pixel_clocked = dut->annotate != NULL && other->annotate != NULL,
        .one_access = users & UNIT_COLLISION,
        .real_bus = whole_denise || dut->emulator || other->emulator,
        .whole_denise = whole_denise,
        .equivalence = ref != NULL,
        .clxdat_lag = users & UNIT_COLLISION ? USERS_CLXDAT_LAG : 0,
        .dut_name = ref != NULL     ? "DUT"
                    : dut->emulator ? "emulator"
                                    : "RTL",
        .ref_name = ref != NULL ? "reference" : "model",
    };
}
