/* blitsim bench: measures the speed of each part on one core.
 *
 * The measures take turns, so that a change in the machine's load meets them all alike, and each
 * reports its median round. */
#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

#include "util/clock.h"
#include "util/memory.h"
#include "cosim/player.h"
#include "stimulus/generator.h"
#include "run/trial.h"
#include "speed/unchecked.h"
#include "stimulus/workloads.h"

enum {
    ROUNDS = 15,
    FUZZ_CASES_A_TURN = 200,
};

static const double seconds_a_round = 0.05;

typedef struct {
    const DeviceApi *api;
    DeviceInstance *device;
    BlitrefRam ram;
    Bench *bench;
    PlayOptions options;
    Outcome outcome;
    Case blits, frames, generated;
    uint64_t next_fuzz_case;
} Rig;

static uint64_t run_bare(Rig *rig)
{
    return unchecked_play_rtl(rig->api, rig->device, &rig->blits, &rig->ram);
}

static uint64_t run_checked(Rig *rig)
{
    player_play(rig->bench, &rig->blits, &rig->options, &rig->outcome);
    return rig->outcome.tally.cycles;
}

static uint64_t run_model(Rig *rig)
{
    return unchecked_play_model(&rig->blits, &rig->ram);
}

static uint64_t run_fuzz(Rig *rig)
{
    const GeneratorOptions generator = {1, ALL_FEATURES & ~SET_OF(FEATURE_COLLISIONS),
                                        !rig->api->users_blitter};
    for (uint32_t i = 0; i < FUZZ_CASES_A_TURN; i++) {
        generator_make_case(&rig->generated, &generator, rig->next_fuzz_case++);
        player_play(rig->bench, &rig->generated, &rig->options, &rig->outcome);
    }
    return FUZZ_CASES_A_TURN;
}

static uint64_t run_frames(Rig *rig)
{
    player_play(rig->bench, &rig->frames, &rig->options, &rig->outcome);
    return rig->outcome.tally.frames;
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
    double rates[COUNT_OF(measures)][ROUNDS];
    double ratios[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < COUNT_OF(measures); i++) {
            const double start = clock_processor_seconds();
            uint64_t units = 0;
            while (clock_processor_seconds() - start < seconds_a_round) {
                units += measures[i].run(rig);
            }
            rates[i][round] = (double)units / (clock_processor_seconds() - start);
        }
        ratios[round] = rates[CHECKED][round] / rates[BARE][round];
    }
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        printf("%-17s %10.1f %s\n", measures[i].name, median(rates[i]) / measures[i].scale,
               measures[i].unit);
    }
    printf("checked over bare RTL: ratio %.2f\n", median(ratios));
}

/* A device that fails would be timed on part of the work, and might hang or crash the bare loop. */
static bool passes(const Rig *rig, const Case *test)
{
    const Failure failure =
        trial_run(&(Trial){.device = rig->api, .test = test, .options = rig->options})
            .outcome.failure;
    if (failure.kind != FAILURE_NONE) {
        printf("Not measured: the device fails the %s at level %s (see --level): %s\n", test->name,
               level_name(rig->options.standard.level), failure.message);
    }
    return failure.kind == FAILURE_NONE;
}

Status command_bench(Options *options, Text *error)
{
    (void)error;
    Rig rig = {.api = options->settings.device, .options.standard = options->settings.standard};
    workloads_make_blits(&rig.blits);
    workloads_make_frames(&rig.frames);
    const bool fit = passes(&rig, &rig.blits) && passes(&rig, &rig.frames);
    if (fit) {
        rig.device = rig.api->create();
        rig.ram = (BlitrefRam){memory_allocate(BLITREF_OCS_RAM_BYTES, 1), BLITREF_OCS_RAM_BYTES};
        rig.bench = bench_create(rig.api);
        measure(&rig);
        bench_destroy(rig.bench);
        rig.api->destroy(rig.device);
        free(rig.ram.words);
    }
    case_free(&rig.blits);
    case_free(&rig.frames);
    case_free(&rig.generated);
    return fit ? STATUS_PASSED : STATUS_FAILED;
}
