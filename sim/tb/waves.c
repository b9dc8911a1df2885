#include "tb/waves.h"

#include "util/watchdog.h"

enum {
    CYCLES_BEFORE = 8 * BLITREF_CYCLES_PER_LINE, /* the origin of the failure */
    CYCLES_AFTER = 4 * BLITREF_CYCLES_PER_LINE,
    FRAME_CYCLES = BLITREF_LINES_PER_FRAME * BLITREF_CYCLES_PER_LINE,
    AFTERMATH_CYCLES = 12,
    WRITER_SECONDS = 300, /* in one clock, the FST writer may compress all that it has gathered */
};

void waves_begin(Waves *waves, const EnvSetup *setup, const DeviceType *type, Device *device,
                 Outcome *outcome)
{
    *waves = (Waves){.setup = setup, .type = type, .device = device, .outcome = outcome};
}

void waves_annotate(Waves *waves, Pins golden, Pins ref, Insight insight)
{
    const Failure *known = waves->setup->known;
    const DeviceTime now = outcome_device_time(waves->outcome);
    const uint8_t stage = golden.insight & INSIGHT_STAGE;
    insight = waves->insight = insight.cycle == now.cycle ? insight : waves->insight;
    WaveNotes notes = {
        .cycle = now.cycle,
        .line = waves->outcome->playing.line,
        .ref = ref,
        .ref_stage = stage,
        .ref_tokens = insight.tokens,
        .ref_start = insight.start,
        .ref_owed = insight.owed,
        .ref_clxdat = insight.clxdat,
    };
    watchdog_allow(WRITER_SECONDS);
    if (known != NULL && waves->setup->waves_around) {
        const DeviceTime origin = known->origin.time;
        waves->outcome->cut_short |= now.cycle > origin.cycle + CYCLES_AFTER ||
                                     now.detour_cycles > origin.detour_cycles + CYCLES_AFTER;
        /* A whole Denise shows a wrong bit only when it is read, which may be a frame later. */
        const bool is_hidden = waves->type->whole_denise && known->origin.wrong_clxdat != 0;
        if (now.cycle + (is_hidden ? FRAME_CYCLES : CYCLES_BEFORE) < origin.cycle) {
            return;
        }
    }
    if (known != NULL && (waves->marked || !time_is_before(now, known->origin.time))) {
        notes.wrong_clxdat = known->origin.wrong_clxdat;
        notes.mismatch = known->origin.wrong_clxdat == 0 && !waves->marked;
        notes.mismatch_pixel = known->origin.pixel;
        waves->marked = true;
    }
    waves->type->annotate(waves->device, &notes);
}

int64_t waves_end(Waves *waves)
{
    const Failure *known = waves->setup->known;
    const Cycle plain = {.slot_free = ALL_FREE, .flags = CYCLE_BLITTER | CYCLE_DMA_ON};
    int64_t mismatch_ns = -1;
    /* A failure that comes to light at the very end still needs a cycle for its marker. */
    const bool unmarked = known != NULL && !failure_is_fatal(known->kind) && !waves->marked;
    for (int i = 0; unmarked && i < AFTERMATH_CYCLES; i++) {
        Pins pins = {0};
        waves->outcome->playing.cycle++;
        waves_annotate(waves, pins, pins, waves->insight);
        waves->type->run(waves->device, &plain, &pins, 1);
    }
    watchdog_allow(WRITER_SECONDS);
    const char *error = waves->type->end_waves(waves->device, &mismatch_ns);
    if (error != NULL) {
        outcome_fail(waves->outcome, FAILURE_ERROR, error);
    }
    return mismatch_ns;
}
