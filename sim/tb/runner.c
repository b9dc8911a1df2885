#include "tb/runner.h"

#include <inttypes.h>

#include "tb/expect.h"
#include "tb/restore.h"

enum {
    POLL_CYCLES = 3 + NOTICE_CYCLES, /* a free one, two for BBUSY to show it, and their notice */
};

void runner_begin(Runner *runner, const EnvSetup *setup, BlitrefChipset chipset, Outcome *outcome)
{
    devices_begin(&runner->devices, setup, chipset, outcome);
    collisions_begin(&runner->collisions, &setup->policy, setup->results, outcome);
    runner->has_result = runner->stale_memory = runner->cut_off = false;
    runner->ever_unchecked = 0;
    runner->devices.epoch++; /* the case before may have been cut short */
}

static bool compares_blitter(const Devices *devices)
{
    return (devices->setup->policy.compared_units & UNIT_BLITTER) && !devices->board.device_gone &&
           !devices->outcome->cut_short;
}

/* ---- Waiting for a late device. A timeout is in slots from the size write. ---- */

static bool is_quiet(const Devices *devices, Side side)
{
    return (side == SIDE_REF && devices->other.type == NULL) ||
           monitor_is_quiet(scoreboard_monitor(&devices->board, side));
}

/* The chip's last D depends on the registers for two cycles after BBUSY's fall, so a late device
 * gets as many of those as the reference has had. The end of a detour gives it both. */
static bool is_draining(const Devices *devices)
{
    const int32_t *offsets = devices->setup->policy.offsets.of;
    const int32_t lag = MAX(offsets[STREAM_BUSY_FALL] - offsets[STREAM_ACCESS], 0);
    const int64_t dut = monitor_since_bbusy(scoreboard_monitor(&devices->board, SIDE_DUT));
    const int64_t ref = monitor_since_bbusy(scoreboard_monitor(&devices->board, SIDE_REF));
    return !devices->on_detour && dut + lag < MIN(ref, NOTICE_CYCLES);
}

/* Devices that have done all that the golden model did need not be watched for more, so the next
 * write can reach them as soon as it would from a program that polls BBUSY. `end` is a MARK_IDLE,
 * or NULL if the model is not done yet. */
static bool have_finished(const Devices *devices, const Mark *end)
{
    const Monitor *ref = scoreboard_monitor(&devices->board, SIDE_REF);
    return (is_quiet(devices, SIDE_DUT) && is_quiet(devices, SIDE_REF)) ||
           (end != NULL && scoreboard_has_caught_up(&devices->board) && !is_draining(devices) &&
            ref->accesses == end->end.accesses && ref->was_busy &&
            (ref->flags & (PIN_BUSY | PIN_ZERO)) == (end->end.zero ? PIN_ZERO : 0));
}

static void report_hang(Devices *devices, int64_t timeout)
{
    const Policy *policy = &devices->setup->policy;
    const bool ref_hangs = !is_quiet(devices, SIDE_REF);
    const Lane *hung = ref_hangs ? devices->ref : &devices->dut;
    if (is_quiet(devices, SIDE_DUT) != ref_hangs) {
        return; /* they do the same */
    }
    Failure failure =
        result_failure(&devices->board.result, ASPECT_FINISH, (Symptom){.kind = FAILURE_HANG}, "");
    g_snprintf(failure.message, sizeof failure.message,
               "the blit never finishes: BBUSY after %" PRId64 " free cycles: %s %s, %s 0", timeout,
               ref_hangs ? policy->ref_name : policy->dut_name,
               hung->flags & PIN_BUSY ? "1" : "0 but still on the bus",
               ref_hangs ? policy->dut_name : policy->ref_name);
    scoreboard_lose_device(&devices->board, &failure);
}

static void wait_for_end(Devices *devices, int64_t timeout, const Mark *end)
{
    const Scoreboard *board = &devices->board;
    while (compares_blitter(devices) && !have_finished(devices, end)) {
        if (scoreboard_monitor(board, SIDE_DUT)->now.slots > timeout) {
            report_hang(devices, timeout);
            break;
        }
        devices_detour(devices, (Cycle){.slot_free = 1}, true);
    }
    devices_end_detour(devices);
}

/* Returns whether BBUSY has fallen, so that no more is left than the last D. Free cycles come one
 * at a time, so that none is left over for that D. */
static bool wait_for_bbusy(Devices *devices, int64_t timeout)
{
    const Policy *policy = &devices->setup->policy;
    const Monitor *dut = scoreboard_monitor(&devices->board, SIDE_DUT);
    if (policy->equivalence ||
        policy->offsets.of[STREAM_BUSY_FALL] < policy->offsets.of[STREAM_ACCESS]) {
        return false;
    }
    /* Half of the time is kept for a core that cannot use a lone free cycle. */
    while (compares_blitter(devices) && (!dut->was_busy || (dut->flags & PIN_BUSY)) &&
           !monitor_is_quiet(dut) && dut->now.slots < timeout / 2) {
        for (int i = 0; i < POLL_CYCLES; i++) {
            devices_detour(devices, (Cycle){.slot_free = i == 0}, true);
        }
        dut = scoreboard_monitor(&devices->board, SIDE_DUT);
    }
    devices_end_detour(devices);
    return dut->was_busy && !(dut->flags & PIN_BUSY);
}

/* A program waits for BBUSY, and not for the interrupt. But the next blit must not hide one. */
static void wait_for_interrupt(Devices *devices)
{
    for (int i = 0;
         i < QUIET_SLOTS && compares_blitter(devices) &&
         pairing_is_waiting(&devices->board.pairing, STREAM_IRQ) && !have_finished(devices, NULL);
         i++) {
        devices_detour(devices, (Cycle){.slot_free = 1}, true);
    }
    devices_end_detour(devices);
}

/* ---- Blits ---- */

static void compare_memory(Runner *runner)
{
    Devices *devices = &runner->devices;
    uint32_t address = 0;
    if (!compares_blitter(devices)) {
        return;
    }
    if (devices->setup->policy.hidden_stores) {
        rams_mark_all(&devices->rams);
    }
    const uint64_t digest =
        rams_compare(&devices->rams, devices->dut.ram, devices->ref->ram, &address);
    if (digest != 0) {
        const size_t place = address / 2 % STORES_KEPT;
        const bool was_stored = devices->stores[place].address == address &&
                                devices->stores[place].epoch == devices->epoch;
        const Result *result = &devices->board.result;
        const DeviceTime time = was_stored ? devices->stores[place].time
                                : result->failed & ASPECT(ACCESSES)
                                    ? result->failures[ASPECT_ACCESSES].origin.time
                                    : outcome_device_time(devices->outcome);
        scoreboard_memory(&devices->board, digest, address,
                          *blitref_ram_word(devices->dut.ram, address),
                          *blitref_ram_word(devices->ref->ram, address), time);
        runner->stale_memory = true;
    }
}

static void take_waiver(Runner *runner, const Mark *mark)
{
    Devices *devices = &runner->devices;
    const Reason reason = mark->waiver.reason;
    if (reason == REASON_LOST_B && !(runner->stale_registers & REGISTER_SET_OF(BLITREF_BLTBDAT))) {
        return;
    }
    const Wait wait = scoreboard_waive(&devices->board, reason, mark->waiver.doubts);
    runner->ever_unchecked |= devices->setup->policy.equivalence && mark->waiver.doubts != 0
                                  ? BLIT_ASPECTS
                                  : devices->board.result.off;
    if (wait == WAIT_NOT ||
        (wait == WAIT_FOR_BBUSY && wait_for_bbusy(devices, mark->waiver.timeout))) {
        return;
    }
    wait_for_end(devices, mark->waiver.timeout, NULL);
    if (compares_blitter(devices)) {
        scoreboard_end_blit(&devices->board, mark->waiver.zero);
    }
}

/* A blit whose results are right keeps the registers that it has left, for the next to show. */
static bool leaves_stale_registers(const Result *result)
{
    const bool has_shown_them =
        result->raised == BLIT_ASPECTS && !(result->policy->strict_units & UNIT_BLITTER);
    return has_shown_them || (result->off & ASPECT(REGISTERS)) ||
           (result->reported & (ASPECT(MEMORY) | ASPECT(BZERO))) ||
           (result->reported & result->raised & (ASPECT(ACCESSES) | ASPECT(WORDS) | ASPECT(TIMES)));
}

static void end_burst(Runner *runner, const Mark *mark)
{
    Devices *devices = &runner->devices;
    runner->cut_off = mark->end.cut_off;
    if (!mark->end.cut_off) {
        wait_for_end(devices, mark->end.timeout, mark);
    }
    scoreboard_end_burst(&devices->board, mark->end.burst, mark->end.cut_off);
    compare_memory(runner);
    if (!mark->end.cut_off && compares_blitter(devices)) {
        scoreboard_end_blit(&devices->board, mark->end.zero);
    }
    if (leaves_stale_registers(&devices->board.result)) {
        runner->stale_registers = ALL_REGISTERS;
    }
}

/* Until here a `show` or a picture sees the DUT's own memory. */
static void close_result(Runner *runner, bool is_last)
{
    Devices *devices = &runner->devices;
    if (!runner->has_result) {
        runner->has_result = true;
        return;
    }
    if (!runner->cut_off) {
        wait_for_interrupt(devices);
    }
    if (!runner->stale_memory && (is_last || !devices->setup->policy.hidden_stores)) {
        compare_memory(runner);
    }
    scoreboard_close(&devices->board);
    devices->epoch++;
    if (runner->stale_memory && !is_last && !devices->outcome->cut_short) {
        rams_reconcile(&devices->rams, devices->dut.ram, devices->ref->ram);
        runner->stale_memory = false;
    }
    runner->cut_off = false;
}

static void begin_burst(Runner *runner)
{
    Scoreboard *board = &runner->devices.board;
    const bool after_live =
        (board->result.raised & ASPECT(REGISTERS)) && !leaves_stale_registers(&board->result);
    close_result(runner, false);
    scoreboard_begin_burst(board);
    if (after_live) {
        scoreboard_waive(board, REASON_AFTER_LIVE, 0);
    }
}

static void reset(Runner *runner)
{
    Devices *devices = &runner->devices;
    close_result(runner, false);
    scoreboard_reset(&devices->board);
    collisions_reset(&runner->collisions);
    runner->stale_registers = leaves_stale_registers(&devices->board.result) ? ALL_REGISTERS : 0;
    Lane *lanes[] = {&devices->model, &devices->dut, &devices->other};
    for (size_t i = 0; i < G_N_ELEMENTS(lanes); i++) {
        lanes[i]->flags = 0;
        lanes[i]->log.monitor = (Monitor){0};
        lanes[i]->log.times = (BlitTimes){0};
    }
}

/* ---- Frames ---- */

static void read_clxdat(Runner *runner, const ClxdatRead *read)
{
    Devices *devices = &runner->devices;
    Lane *dut = &devices->dut;
    Lane *ref = devices->ref;
    dut->clxdat = devices->model.clxdat = read->value;
    if (!read->compared || !devices_are_alive(devices)) {
        devices->outcome->tally.unchecked_frames += read->frames;
        runner->collisions.fully_compared = false;
        return;
    }
    dut->clxdat = dut->type->clxdat_read(dut->device);
    ref->clxdat = ref->type != NULL ? ref->type->clxdat_read(ref->device) : read->value;
    collisions_read(&runner->collisions, read, dut->clxdat, ref->clxdat);
}

/* ---- Marks ---- */

static void observe(Runner *runner, const Mark *mark)
{
    const Devices *devices = &runner->devices;
    const Statement *statement = &mark->observation.statement;
    if (statement->kind != STATEMENT_PICTURE) {
        expect_observe(&(Observation){.devices = devices,
                                      .mark = mark,
                                      .ever_unchecked = runner->ever_unchecked,
                                      .read_fully_compared = runner->collisions.fully_compared});
        return;
    }
    Statement picture = *statement;
    picture.picture.name = 0;
    setup_notify(devices->setup, &(Event){.kind = EVENT_PICTURE,
                                          .line = mark->moment.line,
                                          .test = &(Case){.strings = mark->payload},
                                          .statement = &picture});
}

static void take_mark(Runner *runner, const Mark *mark)
{
    Devices *devices = &runner->devices;
    Place *playing = &devices->outcome->playing;
    runner->stale_registers &= ~mark->written;
    place_move(playing, mark->moment);
    switch (mark->kind) {
    case MARK_RESET:
        reset(runner);
        break;
    case MARK_PLACE:
        *playing = mark->place;
        devices->board.result.place =
            devices->board.in_burst ? mark->place : devices->board.result.place;
        break;
    case MARK_REGISTERS:
        if (runner->stale_registers != 0 && compares_blitter(devices)) {
            runner->stale_registers = restore_registers(
                devices, runner->stale_registers, &mark->registers.blitter, mark->registers.coming);
        }
        break;
    case MARK_BURST:
        begin_burst(runner);
        break;
    case MARK_WAIVER:
        take_waiver(runner, mark);
        break;
    case MARK_IDLE:
        end_burst(runner, mark);
        break;
    case MARK_WAITED:
        devices->model.log.waited = devices->dut.log.waited = true;
        break;
    case MARK_POKE:
        rams_poke(&devices->rams, mark->poke.address, mark->payload, mark->poke.count);
        break;
    case MARK_LINE_END:
        if (devices_are_alive(devices)) {
            collisions_end_line(&runner->collisions,
                                devices->dut.type->clxdat_peek(devices->dut.device),
                                mark->line.start);
        }
        break;
    case MARK_FRAME_END:
        collisions_end_frame(&runner->collisions, mark->line.clxdat);
        break;
    case MARK_READ:
        read_clxdat(runner, &mark->read);
        break;
    case MARK_OBSERVE:
        observe(runner, mark);
        break;
    case MARK_END:
        collisions_end(&runner->collisions);
        close_result(runner, true);
        break;
    }
}

void runner_play(void *context, const Steps *steps, uint32_t count)
{
    Runner *runner = context;
    const Outcome *outcome = runner->devices.outcome;
    uint32_t played = 0;
    for (guint i = 0; i < steps->marks->len; i++) {
        const Mark *mark = &g_array_index(steps->marks, Mark, i);
        if (mark->position > count) {
            break;
        }
        devices_play(&runner->devices, steps, played, mark->position);
        played = mark->position;
        if (!outcome->cut_short) {
            take_mark(runner, mark);
        }
    }
    devices_play(&runner->devices, steps, played, count);
}
