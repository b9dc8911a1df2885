#include "run/probe.h"

#include <string.h>

#include "cosim/player.h"
#include "util/child.h"
#include "run/trial.h"

typedef struct {
    const DeviceApi *device;
    const Case *test;
    Standard standard;
    Probe *probe;
} Errand;

uint32_t probe_pointer(BlitrefChannel channel)
{
    static const uint32_t pointers[BLITREF_CHANNELS] = {0x11000, 0x15000, 0x19000, 0x1d000};
    return pointers[channel];
}

void probe_make_blit(Case *test, const ProbeBlit *blit)
{
    static const uint16_t pointer_regs[BLITREF_CHANNELS] = {BLITREF_BLTAPTH, BLITREF_BLTBPTH,
                                                            BLITREF_BLTCPTH, BLITREF_BLTDPTH};
    static const uint16_t modulo_regs[BLITREF_CHANNELS] = {BLITREF_BLTAMOD, BLITREF_BLTBMOD,
                                                           BLITREF_BLTCMOD, BLITREF_BLTDMOD};
    static const uint16_t source[] = {0x1248, 0x8421, 0x0ff0, 0x3c3c};
    case_start(test, "probe", false);
    case_poke(test, probe_pointer(BLITREF_A), source, sizeof source / sizeof *source);
    case_add_scalar(test, STATEMENT_IDLE, blit->delay);
    case_write(test, BLITREF_BLTCON0, blit->bltcon0);
    case_write(test, BLITREF_BLTCON1, blit->bltcon1);
    case_write_long(test, BLITREF_BLTAFWM, UINT32_MAX);
    case_write(test, BLITREF_BLTADAT, blit->bltadat);
    for (BlitrefChannel channel = 0; channel < BLITREF_CHANNELS; channel++) {
        case_write_long(test, pointer_regs[channel], probe_pointer(channel));
        case_write(test, modulo_regs[channel], 0);
    }
    case_write(test, BLITREF_BLTSIZE, blit->bltsize);
    case_add_scalar(test, STATEMENT_WAIT, 0);
    /* This makes the bench keep the accesses. */
    case_add(test, (Statement){.kind = STATEMENT_BUS, .show = true});
}

static void play(void *context)
{
    const Errand *errand = context;
    Probe *probe = errand->probe;
    Bench *bench = bench_create(errand->device);
    player_play(bench, errand->test, &(PlayOptions){.standard = errand->standard}, &probe->outcome);
    probe->counts = bench_log(bench)->counts;
    probe->model_times = bench_model_times(bench);
    memcpy(probe->accesses, bench_log(bench)->first_accesses, sizeof probe->accesses);
    bench_destroy(bench);
}

Probe probe_play(const DeviceApi *device, const Case *test, Standard standard)
{
    Errand errand = {device, test, standard, child_share_memory(sizeof(Probe))};
    const int status = child_run(play, &errand);
    Probe probe = *errand.probe;
    child_release_memory(errand.probe, sizeof probe);
    if (status != 0) {
        trial_note_death(&probe.outcome, status);
    }
    return probe;
}

Probe probe_blit(const DeviceApi *device, const ProbeBlit *blit, Level level)
{
    Case test = {0};
    probe_make_blit(&test, blit);
    const Probe probe =
        probe_play(device, &test, (Standard){.level = level, .quiet_bus = !blit->junk});
    case_free(&test);
    return probe;
}
