/* The outline of a generated case: a chain of blits, or a display scene. */
#include "stimulus/generator.h"

#include "stimulus/blits.h"
#include "stimulus/bus.h"
#include "stimulus/scene.h"
#include "stimulus/screen.h"

enum {
    SCENE_PERCENT = 8, /* scenes are slow: these take about half of the time */
    ROUGH_BUS_PERCENT = 25,
    LONGEST_CHAIN = 40,
};

static void contend_with_display(Draft *draft)
{
    screen_open_at_top(draft);
    draft_write(draft, BLITREF_DMACON, BLITREF_SETCLR | BLITREF_BPLEN | BLITREF_SPREN);
    bus_contend(draft, CONTENTION_DISPLAY);
    case_add_scalar(draft->test, STATEMENT_IDLE, draft_count(draft, BLITREF_CYCLES_PER_LINE / 2));
}

static void add_chain(Draft *draft)
{
    if (draft->rough_bus && draft_chance(draft, 70)) {
        if (draft_chance(draft, 12)) {
            contend_with_display(draft);
        } else {
            bus_contend(draft, CONTENTION_RANDOM);
        }
    }
    if (draft_chance(draft, 3)) {
        draft_show(draft, STATEMENT_BZERO); /* as reset left it */
    }
    const uint32_t most = draft_one_in(draft, 400)  ? LONGEST_CHAIN
                          : draft_chance(draft, 85) ? 2
                                                    : 6;
    for (uint32_t blits = draft_count(draft, most); blits > 0; blits--) {
        blits_start(draft);
        blits_finish(draft);
    }
}

GeneratorOptions generator_options(const Policy *policy, const DeviceType *dut, uint64_t seed,
                                   FeatureSet features)
{
    if (features == 0) {
        features |= policy->units & UNIT_BLITTER ? BLITTER_FEATURES : 0;
        features |= policy->units & UNIT_COLLISION ? SET_OF(FEATURE_COLLISIONS) : 0;
    }
    return (GeneratorOptions){
        .seed = seed,
        .features = features,
        .unsettled = (policy->units & ~policy->strict_units) == 0,
        .aga = dut->takes_aga,
        .in_step = policy_keeps_step(policy),
    };
}

void generator_make_case(Case *test, const GeneratorOptions *options, uint64_t index)
{
    Draft draft;
    draft_start(&draft, test, options, index);
    draft.rough_bus =
        draft_has(&draft, FEATURE_CONTENTION) && draft_chance(&draft, ROUGH_BUS_PERCENT);

    const bool blits = options->features != SET_OF(FEATURE_COLLISIONS);
    if (blits && !(draft_has(&draft, FEATURE_COLLISIONS) && draft_chance(&draft, SCENE_PERCENT))) {
        add_chain(&draft);
        return;
    }
    if (draft.rough_bus && draft_chance(&draft, 30)) {
        bus_contend(&draft, draft_chance(&draft, 70) ? CONTENTION_DISPLAY : CONTENTION_RANDOM);
    }
    scene_add(&draft, blits);
}
