/* The cases that blitsim makes by itself: random ones, shrunk ones, and those of `bench`. */
#ifndef STIMULUS_STIMULUS_H
#define STIMULUS_STIMULUS_H

#include <blitref/ram.h>

#include "scenario/case.h"
#include "tb/policy.h"

/* ---- generator.c: docs/fuzzing.md says what its cases aim at ---- */

typedef struct {
    uint64_t seed;
    /* Not empty. ECS, BZERO, contention and live need a blit to carry them: if the set holds none
     * that can, plain area blits are made. */
    FeatureSet features;
    bool unsettled; /* also rely on unsettled rules, and on what reset leaves in the registers */
    bool aga;       /* also make cases for AGA */
    bool ocs_only;  /* no scenes for ECS either */
    bool in_step;   /* also make cases whose results depend on the blitter's timing */
    bool first_edition; /* make the very cases that a baseline of version 1 names */
} GeneratorOptions;

/* The options that make what the policy checks, and little else. A `features` of 0 stands for all
 * those of the units under test. It is cheap: call it for each case if the policy can change. */
GeneratorOptions generator_options(const Policy *policy, const DeviceType *dut, uint64_t seed,
                                   FeatureSet features);

/* Makes `test` the case "fuzz-SEED-INDEX", which depends on the options and the index alone. */
void generator_make_case(Case *test, const GeneratorOptions *options, uint64_t index);

/* Whether the case at this index may be a marathon: one that takes thousands of times as long as
 * most, to reach a long stall, pause or idle time, or very many blits, words, rows or frames. */
bool generator_is_marathon(uint64_t index);

/* ---- shrinker.c ---- */

/* Cuts a failing case down in place, until nothing more can go or `*work` has grown by `allowance`.
 * The largest gains come first, so a small allowance still helps. `still_fails` alone decides what
 * must be kept.
 *
 * Work is counted in simulated cycles, so the result is the same on any machine. `still_fails` adds
 * those that it runs, and the shrinker adds what the rest of each try is worth.
 *
 * Every candidate passes case_check(), and has no pictures and no `expect`: those that read a
 * register become `show`. If the case does not fail without its expected values, it is left as it
 * is. */
void shrink_case(Case *test, bool (*still_fails)(void *context, const Case *candidate),
                 void *context, uint64_t *work, uint64_t allowance);

/* ---- workloads.c: see docs/performance.md ---- */

/* Blits as a game makes them. It has only `noise`, `write` and `wait` statements. */
void workloads_make_blits(Case *test);

/* Frames of 320 x 256 pixels, with six planes and eight sprites on every line. */
void workloads_make_frames(Case *test);

/* Plays the blits on a device and checks nothing. Returns the cycles run. */
uint64_t workloads_play_bare(const Case *blits, const DeviceType *type, Device *device,
                             const BlitrefRam *ram);

/* Plays either workload on the models, a whole blit or frame at a time. Returns the words and dots
 * made, or the frames that had a collision, which all have. */
uint64_t workloads_play_model(const Case *test, const BlitrefRam *ram);

#endif
