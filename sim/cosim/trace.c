/* Shows the model's values, and the mismatch, in the waves. */
#include "cosim/bench_state.h"

static void annotate(Bench *bench)
{
    if (bench->setup.waves.path != NULL) {
        bench->api->annotate(bench->device, &bench->notes);
    }
}

bool trace_before_cycle(Bench *bench)
{
    const WaveRequest *waves = &bench->setup.waves;
    const uint64_t cycle = bench->outcome->now.cycle;
    if (waves->path != NULL && cycle >= waves->first_cycle) {
        bench->api->start_waves(bench->device);
    }
    const bool over = waves->cut_short && cycle >= waves->end_cycle;
    bench->halted |= over;
    return !over;
}

void trace_model(Bench *bench, BlitrefCycle model)
{
    const uint8_t zero = blitref_blitter_zero(&bench->blitter) ? DEVICE_ZERO : 0;
    bench->notes.cycle = bench->outcome->now.cycle;
    bench->notes.line = bench->outcome->now.line;
    bench->notes.model = (DevicePins){model.address, model.data, model.flags | zero};
    bench->notes.model_stage = model.stage;
    bench->notes.mismatch = false;
    annotate(bench);
}

void trace_clxdat(Bench *bench, uint16_t model, uint16_t allowed)
{
    bench->notes.cycle = bench->outcome->now.cycle;
    bench->notes.model_clxdat = model;
    bench->notes.allowed_clxdat = allowed;
    annotate(bench);
}

void trace_mismatch(Bench *bench)
{
    bench->notes.mismatch = true;
    annotate(bench);
}
