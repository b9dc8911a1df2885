/* blitsim bench: measures the speed of each part on one core.
 *
 * The measures take turns, so that a change in the machine's load meets them all alike, and each
 * reports its median round. */
#include "cli/cli.h"

#include <stdio.h>
#include <stdlib.h>

#include "stimulus/stimulus.h"
#include "util/child.h"
#include "util/clock.h"

enum {
    ROUNDS = 15,
    FUZZ_CASES_A_TURN = 200,
};

static const double seconds_a_round = 0.05;

typedef struct {
    const DeviceType *dut;
    EnvSetup setup;
    Env *env;
    Device *bare;
    BlitrefRam ram;
    Case blits, frames, generated;
    uint64_t next_fuzz_case;
} Rig;

static Tally play(const Rig *rig, const Case *test)
{
    Outcome outcome = {0};
    env_play(rig->env, &rig->setup, test, &outcome);
    return outcome.tally;
}

static uint64_t run_bare(Rig *rig)
{
    return workloads_play_bare(&rig->blits, rig->dut, rig->bare, &rig->ram);
}

static uint64_t run_checked(Rig *rig)
{
    return play(rig, &rig->blits).cycles;
}

static uint64_t run_model(Rig *rig)
{
    return workloads_play_model(&rig->blits, &rig->ram);
}

static uint64_t run_fuzz(Rig *rig)
{
    const GeneratorOptions generator =
        generator_options(&rig->setup.policy, rig->dut, 1, BLITTER_FEATURES);
    for (uint32_t played = 0; played < FUZZ_CASES_A_TURN; rig->next_fuzz_case++) {
        if (!generator_is_marathon(rig->next_fuzz_case)) {
            generator_make_case(&rig->generated, &generator, rig->next_fuzz_case);
            play(rig, &rig->generated);
            played++;
        }
    }
    return FUZZ_CASES_A_TURN;
}

static uint64_t run_frames(Rig *rig)
{
    return play(rig, &rig->frames).frames;
}

static uint64_t run_model_frames(Rig *rig)
{
    return workloads_play_model(&rig->frames, &rig->ram);
}

enum {
    BARE,
    CHECKED,
};

static const struct {
    const char *name, *unit;
    double scale;
    uint64_t (*run)(Rig *rig); /* returns the units done */
} measures[] = {
    [BARE] = {"bare RTL", "M cycles/s", 1e6, run_bare},
    [CHECKED] = {"checked", "M cycles/s", 1e6, run_checked},
    {"model alone", "M words/s", 1e6, run_model},
    {"small fuzz cases", "cases/s", 1, run_fuzz},
    {"checked frames", "frames/s", 1, run_frames},
    {"model's frames", "frames/s", 1, run_model_frames},
};

static int compare_rates(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static double median(double rounds[ROUNDS])
{
    qsort(rounds, ROUNDS, sizeof(double), compare_rates);
    return rounds[ROUNDS / 2];
}

static void measure(Rig *rig)
{
    double rates[G_N_ELEMENTS(measures)][ROUNDS];
    double ratios[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
            const double start = clock_processor_seconds();
            uint64_t units = 0;
            while (clock_processor_seconds() - start < seconds_a_round) {
                units += measures[i].run(rig);
            }
            rates[i][round] = (double)units / (clock_processor_seconds() - start);
        }
        ratios[round] = rates[CHECKED][round] / rates[BARE][round];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        printf("%-17s %10.1f %s\n", measures[i].name, median(rates[i]) / measures[i].scale,
               measures[i].unit);
    }
    printf("checked over bare RTL: ratio %.2f\n", median(ratios));
}

typedef struct {
    const Rig *rig;
    const Case *test;
} DryRun;

static void play_dry(const void *context, void *outcome)
{
    const DryRun *dry_run = context;
    Env *env = env_create(dry_run->rig->dut, NULL);
    env_play(env, &dry_run->rig->setup, dry_run->test, outcome);
    env_destroy(env);
}

/* A device that fails would be timed on part of the work, and might hang or crash the bare loop. */
static bool passes(const Rig *rig, const Case *test)
{
    Outcome outcome = {0};
    if (child_run(play_dry, &(DryRun){rig, test}, &outcome, sizeof outcome) != 0) {
        outcome_fail(&outcome, FAILURE_CRASH, "the simulation crashed or got stuck");
    }
    if (outcome.failure.kind != FAILURE_NONE) {
        printf("Not measured: the device fails the %s at level %s (see --level): %s\n", test->name,
               level_name(rig->setup.policy.level), outcome.failure.message);
    }
    return outcome.failure.kind == FAILURE_NONE;
}

Status command_bench(Options *options, GString *error)
{
    (void)error;
    Rig rig = {.dut = options->settings.dut, .setup.policy = options->settings.policy};
    rig.setup.policy.units = rig.dut->units; /* so that a built-in unit's work is counted too */
    workloads_make_blits(&rig.blits);
    workloads_make_frames(&rig.frames);
    const bool fit = passes(&rig, &rig.blits) && passes(&rig, &rig.frames);
    if (fit) {
        rig.bare = rig.dut->create(rig.dut);
        rig.ram = (BlitrefRam){g_malloc0(BLITREF_OCS_RAM_BYTES), BLITREF_OCS_RAM_BYTES};
        rig.env = env_create(rig.dut, NULL);
        measure(&rig);
        env_destroy(rig.env);
        rig.dut->destroy(rig.bare);
        g_free(rig.ram.words);
    }
    case_free(&rig.blits);
    case_free(&rig.frames);
    case_free(&rig.generated);
    return fit ? STATUS_PASSED : STATUS_FAILED;
}
