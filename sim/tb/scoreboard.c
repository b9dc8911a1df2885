#include "tb/scoreboard.h"

#include <stdlib.h>

/* ---- Results ---- */

void scoreboard_create(Scoreboard *board)
{
    pairing_create(&board->pairing, &board->result);
}

void scoreboard_destroy(Scoreboard *board)
{
    pairing_destroy(&board->pairing);
}

static bool is_strict(const Scoreboard *board)
{
    return board->policy->strict_units & UNIT_BLITTER;
}

void scoreboard_begin(Scoreboard *board, const Policy *policy, BlitrefChipset chipset,
                      ResultSink sink, Outcome *outcome)
{
    board->policy = board->result.policy = policy;
    board->result.outcome = outcome;
    board->sink = sink;
    board->ecs = chipset != BLITREF_OCS;
    board->pairing.aga = chipset == BLITREF_AGA && !is_strict(board);
    board->device_gone = false;
    result_open(&board->result, UINT32_MAX); /* so that the first reset opens number 0 */
}

static void open_result(Scoreboard *board)
{
    result_open(&board->result, board->result.number + 1);
    pairing_clear(&board->pairing);
    if (board->device_gone) {
        scoreboard_waive(board, REASON_DEVICE_GONE, 0);
    } else if (!board->policy->timed) {
        scoreboard_waive(board, REASON_UNTIMED, 0);
    }
}

void scoreboard_reset(Scoreboard *board)
{
    board->monitors[SIDE_REF] = (Monitor){0};
    board->identical = true;
    board->in_burst = board->zero_is_stale = board->zero.differs = false;
    open_result(board);
    scoreboard_waive(board, REASON_RESET, 0);
}

void scoreboard_begin_burst(Scoreboard *board)
{
    Monitor *dut = &board->monitors[SIDE_DUT];
    Monitor *ref = &board->monitors[SIDE_REF];
    board->identical |= dut->flags == ref->flags && dut->dma_off == ref->dma_off;
    if (ref->now.blit == 0 && ref->now.cycles == 0) { /* BZERO has not been seen since reset */
        board->zero_is_stale = board->result.off & ASPECT(BZERO);
    }
    dut->accesses = ref->accesses = 0;
    board->in_burst = true;
    open_result(board);
}

void scoreboard_close(Scoreboard *board)
{
    for (int stream = 0; stream < PAIRED_STREAMS && !board->device_gone; stream++) {
        pairing_finish(&board->pairing, stream);
    }
    result_close(&board->result, board->sink);
}

/* ---- Waivers ---- */

static bool shows(const Scoreboard *board, Side side, uint8_t pin)
{
    return scoreboard_monitor(board, side)->flags & pin;
}

/* A BBUSY that is late by its offset does not count, until a program could have polled it. */
static bool is_in_step(const Scoreboard *board)
{
    const Monitor *ref = &board->monitors[SIDE_REF];
    const int32_t lag = MIN(board->policy->offsets.of[STREAM_BUSY_FALL], NOTICE_CYCLES);
    return policy_allows_step(board->policy) && board->result.digests[ASPECT_TIMES] == 0 &&
           (!shows(board, SIDE_DUT, PIN_BUSY) || shows(board, SIDE_REF, PIN_BUSY) ||
            monitor_since_bbusy(ref) < lag);
}

Wait scoreboard_waive(Scoreboard *board, Reason reason, uint32_t doubts)
{
    Result *result = &board->result;
    const Waiver waiver = policy_waiver(board->policy, reason, is_in_step(board), doubts);
    if (waiver.off & ~result->off) {
        pairing_note_overdue(&board->pairing, doubts == 0 && reason != REASON_MOVED_EDGE);
        result->reason = reason;
    }
    result->off |= waiver.off;
    result->raised |= waiver.raised;
    return waiver.wait;
}

/* At a size write or a cut. */
static void allow_for_moved_edges(Scoreboard *board)
{
    bool moves = board->pairing.aga;
    const bool pending = shows(board, SIDE_DUT, PIN_BUSY) || shows(board, SIDE_REF, PIN_BUSY) ||
                         !pairing_is_even(&board->pairing);
    for (int stream = 0; stream < PAIRED_STREAMS; stream++) {
        moves |= board->policy->offsets.of[stream] != 0;
    }
    if (moves && pending) {
        scoreboard_waive(board, REASON_MOVED_EDGE, 0);
    }
}

/* ---- The rules of the bus ---- */

static void report_rule(Scoreboard *board, BusRule rule)
{
    const Monitor *dut = &board->monitors[SIDE_DUT];
    /* A BBUSY that comes back while the blitter is still at work has fallen too early. */
    const bool of_fall =
        rule >= RULE_BUSY_FALLS_EARLY || (rule == RULE_BUSY_TWICE && !monitor_is_quiet(dut));
    const Aspect aspect = of_fall ? ASPECT_END_RULES : ASPECT_RULES;
    Result *result = &board->result;
    if (rule == RULE_NONE || board->policy->equivalence || !board->policy->timed) {
        return;
    }
    const Symptom symptom = {.kind = FAILURE_BUS_RULE, .subject = (uint8_t)rule};
    Failure failure = result_failure(result, aspect, symptom, symptom_words(symptom).text);
    if (rule == RULE_ACCESS_WITHOUT_DMA && dut->dma_off < DMA_OFF_GRACE) {
        failure.level = LEVEL_CYCLES;
        result->digests[ASPECT_TIMES] += digest_of(0, rule);
        result_fail(result, ASPECT_TIMES, &failure);
    } else {
        result->digests[aspect] += digest_of((uint64_t)dut->now.cycles, rule);
        result_report(result, aspect, &failure);
    }
}

/* ---- BZERO ---- */

static void report_zero(Scoreboard *board, Aspect aspect, bool dut)
{
    const bool running = aspect == ASPECT_RUNNING_BZERO;
    Result *result = &board->result;
    if (result_awaits(result, aspect)) {
        Failure failure = result_mismatch(
            result, aspect,
            (Symptom){.kind = running ? FAILURE_RUNNING_BZERO : FAILURE_BZERO, .more = dut},
            words_make("BZERO%s", running ? " during the blit" : ""), words_make("%d", dut),
            words_make("%d", !dut));
        failure.origin.time = board->zero.differs ? board->zero.since : failure.origin.time;
        result_report(result, aspect, &failure);
    }
}

static void compare_final_zero(Scoreboard *board, bool ref)
{
    const bool dut = shows(board, SIDE_DUT, PIN_ZERO);
    if (dut != ref && !board->zero_is_stale) {
        board->result.digests[ASPECT_BZERO] += digest_of(board->monitors[SIDE_REF].now.blit, dut);
        board->zero_is_stale = true;
        report_zero(board, ASPECT_BZERO, dut);
    }
}

/* The slots for which the offsets let the DUT show this value while the reference does not. */
static int32_t zero_tolerance(const Offsets *offsets, bool dut)
{
    const int32_t left_late = offsets->of[dut ? STREAM_ZERO_FALL : STREAM_ZERO_RISE];
    const int32_t taken_early = -offsets->of[dut ? STREAM_ZERO_RISE : STREAM_ZERO_FALL];
    return MAX(MAX(left_late, taken_early), abs(offsets->of[STREAM_ACCESS]));
}

static void compare_zero(Scoreboard *board, const Cycle *cycle, Pins dut_pins, Pins ref_pins)
{
    const bool dut = dut_pins.flags & PIN_ZERO;
    const bool differs = (dut_pins.flags ^ ref_pins.flags) & PIN_ZERO;
    if (differs && (!board->zero.differs || board->zero.dut != dut)) {
        board->zero.dut = dut;
        board->zero.slots = 0;
        board->zero.since = outcome_device_time(board->result.outcome);
    }
    board->zero.differs = differs;
    board->zero_is_stale &= (ref_pins.insight & INSIGHT_STAGE) < BLITREF_STAGE_AREA_A;
    if (!differs || board->zero_is_stale) {
        return;
    }
    if (!board->in_burst) {
        compare_final_zero(board, !dut);
    } else if (board->policy->timed) {
        const Stamp *now = &board->monitors[SIDE_REF].now;
        const int32_t tolerance = zero_tolerance(&board->policy->offsets, dut);
        const bool in_doubt = (ref_pins.insight & INSIGHT_ZERO_IN_DOUBT) && !is_strict(board);
        board->result.digests[ASPECT_RUNNING_BZERO] += digest_of((uint64_t)now->cycles, dut);
        board->zero.slots += !in_doubt && cycle_is_slot(cycle);
        if (!in_doubt && (tolerance == 0 || board->zero.slots > tolerance)) {
            report_zero(board, ASPECT_RUNNING_BZERO, dut);
        }
    }
}

/* ---- Cycles ---- */

static void part_monitors(Scoreboard *board)
{
    if (board->identical) {
        board->monitors[SIDE_DUT] = board->monitors[SIDE_REF];
        board->identical = board->zero.differs = false;
    }
}

static void watch(Scoreboard *board, Side side, const Cycle *cycle, Pins pins)
{
    Monitor *monitor = &board->monitors[side];
    if (side == SIDE_DUT) {
        report_rule(board, monitor_check(monitor, cycle, pins, &board->policy->offsets));
    }
    const uint32_t streams = monitor_cycle(monitor, cycle, pins);
    if (streams != 0 && board->policy->timed) {
        pairing_take(&board->pairing, side, monitor, pins, streams);
    }
}

void scoreboard_step(Scoreboard *board, const Cycle *cycle, Moment moment, const Pins *dut,
                     const Pins *ref)
{
    place_move(&board->result.outcome->playing, moment);
    if (board->identical && memcmp(dut, ref, offsetof(Pins, insight)) == 0) {
        monitor_cycle(&board->monitors[SIDE_REF], cycle, *ref);
    } else {
        part_monitors(board);
        watch(board, SIDE_REF, cycle, *ref);
        watch(board, SIDE_DUT, cycle, *dut);
        compare_zero(board, cycle, *dut, *ref);
        board->identical = monitors_agree(&board->monitors[SIDE_DUT], &board->monitors[SIDE_REF]) &&
                           pairing_is_even(&board->pairing) && !board->zero_is_stale &&
                           policy_allows_step(board->policy);
    }
    if (cycle_starts_blit(cycle, board->ecs)) {
        allow_for_moved_edges(board);
        monitor_begin_blit(&board->monitors[SIDE_DUT]);
        monitor_begin_blit(&board->monitors[SIDE_REF]);
        pairing_begin_blit(&board->pairing);
    }
}

void scoreboard_detour(Scoreboard *board, const Cycle *cycle, Pins dut)
{
    const Monitor *monitor = &board->monitors[SIDE_DUT];
    part_monitors(board);
    /* There is nothing to compare BZERO with here, but a baseline pins when it changes. */
    if (board->in_burst && board->policy->timed && ((monitor->flags ^ dut.flags) & PIN_ZERO)) {
        board->result.digests[ASPECT_RUNNING_BZERO] +=
            digest_of((uint64_t)monitor->now.cycles, PIN_ZERO);
    }
    watch(board, SIDE_DUT, cycle, dut);
}

/* ---- Endings ---- */

bool scoreboard_has_caught_up(const Scoreboard *board)
{
    const Monitor *dut = scoreboard_monitor(board, SIDE_DUT);
    const Monitor *ref = &board->monitors[SIDE_REF];
    const Result *result = &board->result;
    return (result->digests[ASPECT_ACCESSES] == 0 || result->digests[ASPECT_TIMES] == 0) &&
           !(result->off & (ASPECT(ACCESSES) | ASPECT(BZERO))) && dut->was_busy == ref->was_busy &&
           ((dut->flags ^ ref->flags) & (PIN_BUSY | PIN_ZERO)) == 0;
}

void scoreboard_end_blit(Scoreboard *board, bool zero)
{
    if (!board->identical) {
        report_rule(board,
                    monitor_check_ending(&board->monitors[SIDE_DUT], &board->monitors[SIDE_REF]));
    }
    compare_final_zero(board, board->policy->equivalence ? shows(board, SIDE_REF, PIN_ZERO) : zero);
}

void scoreboard_end_burst(Scoreboard *board, Burst burst, bool cut_off)
{
    board->result.burst = burst;
    board->in_burst = false;
    board->zero_is_stale &= !board->identical;
    if (cut_off) {
        allow_for_moved_edges(board);
    }
    if (!board->device_gone) {
        pairing_finish(&board->pairing, STREAM_ACCESS);
    }
}

void scoreboard_memory(Scoreboard *board, uint64_t digest, uint32_t address, uint16_t dut,
                       uint16_t ref, DeviceTime stored)
{
    Result *result = &board->result;
    Failure failure = result_mismatch(result, ASPECT_MEMORY, (Symptom){.kind = FAILURE_MEMORY},
                                      words_make("memory at $%06x", address),
                                      words_make("$%04x", dut), words_make("$%04x", ref));
    failure.origin.time = stored;
    result->digests[ASPECT_MEMORY] += digest;
    result_report(result, ASPECT_MEMORY, &failure);
}

void scoreboard_lose_device(Scoreboard *board, const Failure *failure)
{
    board->result.digests[ASPECT_FINISH] = digest_of(0, failure->kind);
    result_fail(&board->result, ASPECT_FINISH, failure);
    board->device_gone = true;
    scoreboard_waive(board, REASON_DEVICE_GONE, 0);
}
