#include "tb/pairing.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_BACKLOG = 1 << 16, /* beyond it, the digests decide */
    AGA_LATE_SLOTS = 2,    /* from the last slot to the last D: see docs/hardware.md */
};

typedef struct {
    Stamp at;
    Moment moment;
    uint64_t detour_cycles;
    Pins pins;
} Transaction;

static const struct {
    Aspect aspect;
    FailureKind kind;
} timing_of[PAIRED_STREAMS] = {
    [STREAM_ACCESS] = {ASPECT_TIMES, FAILURE_ACCESS_CYCLE},
    [STREAM_BUSY_RISE] = {ASPECT_BBUSY, FAILURE_BBUSY},
    [STREAM_BUSY_FALL] = {ASPECT_BBUSY, FAILURE_BBUSY},
    [STREAM_IRQ] = {ASPECT_IRQ, FAILURE_IRQ},
};

void pairing_create(Pairing *pairing, Result *result)
{
    *pairing = (Pairing){.result = result};
    for (int stream = 0; stream < PAIRED_STREAMS; stream++) {
        pairing->backlog[stream].transactions = g_array_new(false, false, sizeof(Transaction));
    }
}

void pairing_destroy(Pairing *pairing)
{
    for (int stream = 0; stream < PAIRED_STREAMS; stream++) {
        g_array_unref(pairing->backlog[stream].transactions);
    }
}

static void empty(Backlog *backlog, bool abandoned)
{
    if (backlog->transactions->len > 0) {
        g_array_set_size(backlog->transactions, 0);
    }
    backlog->head = 0;
    backlog->overdue = false;
    backlog->abandoned = abandoned;
}

void pairing_clear(Pairing *pairing)
{
    for (int stream = 0; stream < PAIRED_STREAMS; stream++) {
        empty(&pairing->backlog[stream], false);
    }
}

static int32_t offset_of(const Pairing *pairing, Stream stream)
{
    return pairing->result->policy->offsets.of[stream];
}

void pairing_begin_blit(Pairing *pairing)
{
    pairing->least_shift = MIN(offset_of(pairing, STREAM_ACCESS), 0);
    pairing->most_shift = MAX(offset_of(pairing, STREAM_ACCESS), 0);
}

/* ---- What an access carries ---- */

static uint8_t channel_of(Pins access)
{
    return access.flags & PIN_CHANNEL;
}

/* The pins that tell one kind of access from another. */
static uint8_t kind_of(const Result *result, Pins access)
{
    return access.flags & (result->policy->no_channels ? PIN_STORE : PIN_CHANNEL | PIN_STORE);
}

static Words name_access(Pins access)
{
    return words_make("%c at $%06x", 'A' + channel_of(access), access.address);
}

static DeviceTime time_of(const Transaction *transaction)
{
    return (DeviceTime){transaction->moment.cycle, transaction->detour_cycles};
}

static void report_at(Result *result, Aspect aspect, const Transaction *origin, Failure failure)
{
    failure.origin.time = time_of(origin);
    result_report(result, aspect, &failure);
}

/* A doubt about addresses does not cover which accesses are made. Such a failure is then kept with
 * their times, though it still counts from the level `order`. */
static Aspect aspect_of_order(const Result *result)
{
    return (result->off & (ASPECT(ACCESSES) | ASPECT(TIMES))) == ASPECT(ACCESSES) ? ASPECT_TIMES
                                                                                  : ASPECT_ACCESSES;
}

static void report_channel(Result *result, const Transaction *dut, Pins ref)
{
    const Aspect aspect = ASPECT_ACCESSES;
    const Symptom symptom = {FAILURE_CHANNEL, channel_of(ref), false, channel_of(dut->pins)};
    const bool stores = ref.flags & PIN_STORE;
    report_at(result, aspect_of_order(result), dut,
              symptom.subject != symptom.amount
                  ? result_mismatch(result, aspect, symptom, words_make("channel (mem_chan)"),
                                    name_access(dut->pins), name_access(ref))
                  : result_mismatch(result, aspect, symptom,
                                    words_make("mem_we of channel %c", 'A' + symptom.subject),
                                    words_make("%d", !stores), words_make("%d", stores)));
}

static void compare_access(Result *result, const Transaction *dut, Pins ref)
{
    const uint8_t channel = channel_of(ref);
    if (dut->pins.address != ref.address && result_awaits(result, ASPECT_ACCESSES)) {
        report_at(result, ASPECT_ACCESSES, dut,
                  result_mismatch(result, ASPECT_ACCESSES,
                                  (Symptom){.kind = FAILURE_ADDRESS, .subject = channel},
                                  words_make("address of %c (mem_addr)", 'A' + channel),
                                  words_make("$%06x", dut->pins.address),
                                  words_make("$%06x", ref.address)));
    }
    if (dut->pins.data != ref.data && result_awaits(result, ASPECT_WORDS)) {
        report_at(result, ASPECT_WORDS, dut,
                  result_mismatch(
                      result, ASPECT_WORDS, (Symptom){.kind = FAILURE_DATA, .subject = channel},
                      words_make("data of %s (mem_wdata)", name_access(dut->pins).text),
                      words_make("$%04x", dut->pins.data), words_make("$%04x", ref.data)));
    }
}

/* ---- When a transaction comes ---- */

/* With an offset of the start on a busy bus, the first access shows by how many slots the whole
 * blit has moved. The last D also waits for two cycles, which may or may not be slots. */
static bool keeps_shift(Pairing *pairing, Stream stream, int64_t slots, Pins ref)
{
    const int32_t extra = offset_of(pairing, stream) - offset_of(pairing, STREAM_ACCESS);
    const bool last_d = stream == STREAM_ACCESS && !(ref.flags & PIN_BUSY) &&
                        (ref.insight & INSIGHT_STAGE) == BLITREF_STAGE_LAST_D;
    if (slots < pairing->least_shift + MIN(extra, 0) - last_d ||
        slots > pairing->most_shift + MAX(extra, 0) + last_d) {
        return false;
    }
    if (stream == STREAM_ACCESS && !last_d) {
        pairing->least_shift = pairing->most_shift = slots;
    }
    return true;
}

static bool is_unsettled(const Pairing *pairing, Stream stream)
{
    return pairing->aga && stream >= STREAM_BUSY_FALL;
}

/* An offset is measured on a free bus, where it is both cycles and slots. On a busy bus it may be
 * either, or a mix. */
static bool is_on_time(Pairing *pairing, Stream stream, const Transaction *dut,
                       const Transaction *ref)
{
    const int32_t offset = offset_of(pairing, stream);
    const int32_t start = offset_of(pairing, STREAM_ACCESS);
    const int64_t cycles = dut->at.cycles - ref->at.cycles;
    const int64_t slots = dut->at.slots - ref->at.slots;
    const bool stalled = dut->at.cycles != dut->at.slots || ref->at.cycles != ref->at.slots;
    if (dut->at.blit != ref->at.blit) {
        return offset != 0 || start != 0 || is_unsettled(pairing, stream);
    }
    if (cycles == 0 || (is_unsettled(pairing, stream) && cycles >= MIN(offset, 0) &&
                        slots <= MAX(offset, 0) + AGA_LATE_SLOTS)) {
        return true;
    }
    if (!stalled && cycles != offset) {
        return false;
    }
    if (start != 0 && stream != STREAM_BUSY_RISE) {
        return keeps_shift(pairing, stream, slots, ref->pins);
    }
    return offset > 0 ? cycles >= offset && slots <= offset
                      : offset < 0 && cycles <= offset && slots >= offset;
}

static Symptom timing_symptom(Stream stream, Pins pins, bool more, uint8_t amount)
{
    return (Symptom){(uint8_t)timing_of[stream].kind,
                     stream == STREAM_ACCESS ? channel_of(pins) : (uint8_t)stream, more, amount};
}

static Words name_time(Stream stream, Pins pins)
{
    return words_make("%s, in cycles from the size write",
                      stream == STREAM_ACCESS ? name_access(pins).text : stream_name(stream));
}

static void report_timing(Pairing *pairing, Stream stream, const Failure *failure)
{
    const Aspect aspect = timing_of[stream].aspect;
    (pairing->backlog[stream].overdue ? result_fail : result_report)(pairing->result, aspect,
                                                                     failure);
}

static void compare_times(Pairing *pairing, Stream stream, const Transaction *dut,
                          const Transaction *ref)
{
    const Aspect aspect = timing_of[stream].aspect;
    if (!result_awaits(pairing->result, aspect) || is_on_time(pairing, stream, dut, ref)) {
        return;
    }
    const int32_t offset = offset_of(pairing, stream);
    const int64_t slots = dut->at.slots - ref->at.slots - offset;
    const int64_t cycles = dut->at.cycles - ref->at.cycles - offset;
    const bool same_blit = dut->at.blit == ref->at.blit;
    const bool late = same_blit ? (cycles != 0 ? cycles : slots) > 0 : dut->at.blit > ref->at.blit;
    const uint8_t amount = same_blit && llabs(slots) == 1 ? AMOUNT_ONE_SLOT : AMOUNT_SOME_SLOTS;
    Failure failure =
        result_mismatch(pairing->result, aspect, timing_symptom(stream, ref->pins, late, amount),
                        name_time(stream, ref->pins), words_make("%" PRId64, dut->at.cycles),
                        offset != 0 ? words_make("%" PRId64 "%+d", ref->at.cycles, offset)
                                    : words_make("%" PRId64, ref->at.cycles));
    failure.origin.time = time_of(time_is_before(time_of(dut), time_of(ref)) ? dut : ref);
    report_timing(pairing, stream, &failure);
}

/* ---- Backlogs ---- */

static const Transaction *first_of(const Backlog *backlog)
{
    return &g_array_index(backlog->transactions, Transaction, backlog->head);
}

/* The side that is behind has not come to the first transaction that waits, and will not be seen
 * to. */
static void report_behind(Pairing *pairing, Stream stream)
{
    const Backlog *backlog = &pairing->backlog[stream];
    const Transaction *first = first_of(backlog);
    const bool late = backlog->side == SIDE_REF;
    const Words cycle = words_make("%" PRId64, first->at.cycles);
    const Words later = words_make("later");
    Failure failure =
        result_mismatch(pairing->result, timing_of[stream].aspect,
                        timing_symptom(stream, first->pins, late, AMOUNT_SOME_SLOTS),
                        name_time(stream, first->pins), late ? later : cycle, late ? cycle : later);
    place_move(&failure.place, first->moment);
    failure.origin.time = time_of(first);
    report_timing(pairing, stream, &failure);
}

static void report_unmatched(Pairing *pairing, Stream stream)
{
    Result *result = pairing->result;
    const Transaction *first = first_of(&pairing->backlog[stream]);
    const bool extra = pairing->backlog[stream].side == SIDE_DUT;
    const bool is_access = stream == STREAM_ACCESS;
    const Aspect aspect = is_access ? ASPECT_ACCESSES : timing_of[stream].aspect;
    const Words none = words_make("none");
    const Words found =
        is_access ? name_access(first->pins) : words_make("in cycle %" PRId64, first->at.cycles);
    Symptom symptom = timing_symptom(stream, first->pins, extra, AMOUNT_WHOLE);
    symptom.kind = is_access ? FAILURE_ACCESS_COUNT : symptom.kind;
    Failure failure = result_mismatch(
        result, aspect, symptom,
        words_make("the next %s", is_access ? "access (mem_req)" : stream_name(stream)),
        extra ? found : none, extra ? none : found);
    place_move(&failure.place, first->moment);
    report_at(result, is_access ? aspect_of_order(result) : aspect, first, failure);
}

/* It is of the distance between the two, so that one offset gives one digest in all blits. */
static void digest_edge(Result *result, Stream stream, Stamp dut, Stamp ref)
{
    if (dut.blit != ref.blit || dut.cycles != ref.cycles) {
        uint64_t *digest = &result->digests[timing_of[stream].aspect];
        *digest = digest_of(digest_of(*digest, (dut.blit - ref.blit) << 8 | stream),
                            (uint64_t)(dut.cycles - ref.cycles));
    }
}

static void pair(Pairing *pairing, Stream stream, const Transaction *dut, const Transaction *ref)
{
    Backlog *backlog = &pairing->backlog[stream];
    if (stream == STREAM_ACCESS &&
        kind_of(pairing->result, dut->pins) != kind_of(pairing->result, ref->pins)) {
        report_channel(pairing->result, dut, ref->pins);
        if (backlog->overdue) {
            report_behind(pairing, stream);
        }
        empty(backlog, true);
        return;
    }
    if (stream == STREAM_ACCESS) {
        compare_access(pairing->result, dut, ref->pins);
    } else {
        digest_edge(pairing->result, stream, dut->at, ref->at);
    }
    compare_times(pairing, stream, dut, ref);
    backlog->overdue = false;
    if (++backlog->head == backlog->transactions->len || backlog->head == MAX_BACKLOG) {
        g_array_remove_range(backlog->transactions, 0, backlog->head);
        backlog->head = 0;
    }
}

static void put(Pairing *pairing, Side side, Stream stream, const Transaction *transaction)
{
    Backlog *backlog = &pairing->backlog[stream];
    const guint waiting = backlog->transactions->len - backlog->head;
    if (waiting > 0 && backlog->side != side) {
        pair(pairing, stream, side == SIDE_DUT ? transaction : first_of(backlog),
             side == SIDE_DUT ? first_of(backlog) : transaction);
    } else if (waiting < MAX_BACKLOG) {
        backlog->side = side;
        g_array_append_vals(backlog->transactions, transaction, 1);
    } else {
        report_behind(pairing, stream);
        empty(backlog, true);
    }
}

static void digest_access(Result *result, Side side, const Monitor *monitor, Pins pins)
{
    const uint64_t sign = side == SIDE_DUT ? 1 : UINT64_MAX;
    const uint64_t time = monitor->now.blit << 40 ^ (uint64_t)monitor->now.cycles;
    const uint64_t kind = kind_of(result, pins);
    result->digests[ASPECT_TIMES] += sign * digest_of(time, kind);
    result->digests[ASPECT_ACCESSES] +=
        sign * digest_of(monitor->accesses, kind << 32 | pins.address);
    result->digests[ASPECT_WORDS] += sign * digest_of(monitor->accesses, pins.data);
}

void pairing_take(Pairing *pairing, Side side, const Monitor *monitor, Pins pins, uint32_t streams)
{
    const Outcome *outcome = pairing->result->outcome;
    const Place *playing = &outcome->playing;
    const Transaction transaction = {
        monitor->now, {playing->cycle, playing->line, playing->step}, outcome->detour_cycles, pins};
    if (streams & SET_OF(STREAM_ACCESS)) {
        digest_access(pairing->result, side, monitor, pins);
    }
    for (Stream stream = 0; streams >> stream != 0; stream++) {
        if ((streams & SET_OF(stream)) && !pairing->backlog[stream].abandoned) {
            put(pairing, side, stream, &transaction);
        }
    }
}

void pairing_note_overdue(Pairing *pairing, bool either_side)
{
    for (Stream stream = 0; (int)stream < PAIRED_STREAMS; stream++) {
        Backlog *backlog = &pairing->backlog[stream];
        backlog->overdue |= pairing_is_waiting(pairing, stream) &&
                            !(pairing->result->off & SET_OF(timing_of[stream].aspect)) &&
                            (either_side || backlog->side == SIDE_REF) &&
                            (offset_of(pairing, stream) | offset_of(pairing, STREAM_ACCESS)) == 0 &&
                            !is_unsettled(pairing, stream);
    }
}

/* For the accesses that were not paired. */
static void compare_digests(Result *result)
{
    const Aspect aspect = result->digests[ASPECT_ACCESSES] != 0 ? ASPECT_ACCESSES : ASPECT_WORDS;
    if (result->digests[aspect] != 0 && result_awaits(result, ASPECT_ACCESSES) &&
        result_awaits(result, aspect)) {
        const Failure failure =
            result_failure(result, aspect, (Symptom){.kind = FAILURE_ACCESS_COUNT},
                           "the later accesses of a long blit differ");
        result_report(result, aspect, &failure);
    }
}

void pairing_finish(Pairing *pairing, Stream stream)
{
    Backlog *backlog = &pairing->backlog[stream];
    for (guint i = backlog->head; stream != STREAM_ACCESS && i < backlog->transactions->len; i++) {
        digest_edge(pairing->result, stream,
                    g_array_index(backlog->transactions, Transaction, i).at,
                    (Stamp){.blit = UINT32_MAX - backlog->side});
    }
    if (pairing_is_waiting(pairing, stream)) {
        report_unmatched(pairing, stream);
        if (backlog->overdue) {
            report_behind(pairing, stream);
        }
        empty(backlog, true);
    } else if (backlog->abandoned && stream == STREAM_ACCESS) {
        compare_digests(pairing->result);
    }
}
