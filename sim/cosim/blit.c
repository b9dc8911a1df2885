/* A blit from its size write to its end, when memory and BZERO are compared. */
#include "cosim/bench_state.h"

#include <inttypes.h>

enum {
    QUIET_CYCLES = 16,      /* free ones without BBUSY or an access: another core has finished */
    PATIENCE_PER_WORD = 32, /* free cycles; ours needs 6 at most */
    PATIENCE_PER_BLIT = 1024,
};

/* The model's next access on a free bus, or a cycle without one if the blit ends first. */
BlitrefCycle blit_run_model_to_access(Bench *bench)
{
    Blit *blit = &bench->blit;
    BlitrefCycle model = {0};
    while (!(model.flags & BLITREF_CYCLE_ACCESS) && !blitref_blitter_idle(&bench->blitter)) {
        model = tick_model(bench, true);
        blit_times_note(&blit->model_times, model, ++blit->model_cycles);
    }
    return model;
}

static void report_blit(Bench *bench)
{
    const BlitCounts *counts = &bench->log.counts;
    BlitRecord *record = &bench->blit.record;
    record->end = bench->blitter.regs;
    record->cycles = (uint64_t)counts->times.busy_fall;
    record->zero = bench->pin_flags & DEVICE_ZERO;
    record->results = bench->blitter.results;
    for (uint32_t channel = 0; channel < BLITREF_CHANNELS; channel++) {
        record->channel[channel].accesses = counts->channel[channel].accesses;
        record->channel[channel].lowest = counts->channel[channel].lowest;
        record->channel[channel].highest = counts->channel[channel].highest;
    }
    if (bench->comparing) {
        Tally *tally = &bench->outcome->tally;
        tally->blits++;
        tally->words += record->results.count;
        tally->zero_blits += record->zero;
    }
    bench_notify(bench, (Event){.kind = EVENT_BLIT, .line = record->line, .blit = record});
}

static void close_blit(Bench *bench, bool had_time_to_interrupt)
{
    Blit *blit = &bench->blit;
    const Level level = bench->setup.standard.level;
    blit->open = false;
    while (!blitref_blitter_idle(&bench->blitter)) {
        const BlitrefCycle model = blit_run_model_to_access(bench);
        if ((model.flags & BLITREF_CYCLE_ACCESS) && level >= LEVEL_ORDER && bench->comparing) {
            scoreboard_fail_access(bench, (BlitrefCycle){0}, model);
        }
    }
    if (blit->pace == PACE_FOLLOW) {
        trace_model(bench, (BlitrefCycle){0});
    }
    if (bench->comparing) {
        scoreboard_compare_memory(bench);
        scoreboard_compare_bzero(bench);
        if (blit->pace == PACE_FOLLOW && blit->timed) {
            scoreboard_compare_followed_times(bench);
        }
        if (level == LEVEL_CYCLES && had_time_to_interrupt && bench->log.counts.interrupts != 1) {
            bench_fail(bench, FAILURE_IRQ, "interrupts in the blit (irq): RTL %u, model 1",
                       bench->log.counts.interrupts);
        }
    }
    if (!bench->halted) {
        report_blit(bench);
    }
}

void blit_watch_for_end(Bench *bench)
{
    const Blit *blit = &bench->blit;
    const BlitCounts *counts = &bench->log.counts;
    const bool ends_with_model =
        blit->pace == PACE_LOCKSTEP && bench->strict_blitter && bench->comparing;
    if (ends_with_model || counts->free_cycles - counts->last_active >= QUIET_CYCLES) {
        close_blit(bench, true);
    } else if (counts->free_cycles > blit->patience) {
        bench_fail(bench, FAILURE_HANG,
                   "the blit never finishes: BBUSY after %" PRId64
                   " free cycles: RTL %d%s, model 0",
                   blit->patience, (bench->pin_flags & DEVICE_BUSY) != 0,
                   bench->pin_flags & DEVICE_BUSY ? "" : " but still on the bus");
    }
}

static void stop_timing(Bench *bench)
{
    if (!bench->strict_blitter || bench->blit.pace == PACE_FOLLOW) {
        bench->blit.pace = PACE_FOLLOW;
        bench->blit.timed = false;
    }
}

void blit_note_stall(Bench *bench)
{
    BlitRecord *record = &bench->blit.record;
    if (blitref_blitter_idle(&bench->blitter)) {
        /* The model is done. A core that is later, and still timed, loses a cycle here. */
        bench->blit.timed &= bench->blit.pace == PACE_LOCKSTEP;
        return;
    }
    if (record->stalled_stages == 0) {
        blit_traits_add_feature(bench, FEATURE_CONTENTION);
        bench_relies_on(bench, UNSETTLED_BUSY_BUS_TIMING, record->line);
        stop_timing(bench);
    }
    record->stalled_stages |= SET_OF(bench->blitter.stage);
    record->paused |= !bench->blitter_dma;
}

/* Up to a blit's first free cycle. With DMA off, any core's BZERO must keep its value. */
void blit_await_start(Bench *bench, bool free)
{
    Blit *blit = &bench->blit;
    blit->had_dma |= bench->blitter_dma;
    if (free) {
        blit->started = bench->bzero_is_known = true;
        blit->record.start = bench->blitter.regs;
        blit_traits_note_start(bench);
    } else if (!blit->had_dma && bench->bzero_is_known && bench->comparing) {
        scoreboard_compare_bzero(bench);
    }
}

static bool is_blitter_register(uint16_t reg, bool ecs)
{
    return register_is_blitters(reg) && (ecs || reg < BLITREF_BLTCON0L || reg > BLITREF_BLTSIZH);
}

void blit_before_write(Bench *bench, uint16_t reg)
{
    if (!is_blitter_register(reg, bench->setup.ecs)) {
        return;
    }
    if (blit_under_way(bench)) {
        bench_relies_on(bench, UNSETTLED_WRITE_DURING_BLIT, bench->outcome->now.line);
        scoreboard_stop_comparing(bench);
    } else if (bench->blit.open && bench->blit.started && bench->comparing) {
        close_blit(bench, false);
    }
}

void blit_after_write(Bench *bench, uint16_t reg, uint16_t value)
{
    blitref_blitter_write(&bench->blitter, reg, value);
    blit_traits_note_write(bench, reg);
    if (!starts_blit(reg, bench->setup.ecs)) {
        return;
    }
    const BlitrefBlitterRegs *regs = &bench->blitter.regs;
    const int64_t words = (int64_t)regs->rows * (regs->words > 2 ? regs->words : 2);
    bench->blit = (Blit){
        .open = true,
        .timed = bench->setup.standard.level == LEVEL_CYCLES,
        .pace = bench->exact ? PACE_LOCKSTEP : PACE_FOLLOW,
        .patience = PATIENCE_PER_BLIT + PATIENCE_PER_WORD * words,
        .record = {.line = bench->outcome->now.line,
                   .ecs = bench->setup.ecs,
                   .by_bltsizh = reg == BLITREF_BLTSIZH},
    };
    blit_log_start(&bench->log);
    blit_traits_note_size(bench);
    if (reg == BLITREF_BLTSIZH) {
        bench_relies_on(bench, UNSETTLED_BLTSIZH_START, bench->outcome->now.line);
        stop_timing(bench);
    }
}
