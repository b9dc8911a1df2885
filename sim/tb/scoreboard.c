#include "tb/scoreboard.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_BACKLOG = 1 << 16,
    ACCESS_PINS = PIN_CHANNEL | PIN_STORE,
    EDGE_STREAMS = 1 << STREAM_BUSY_RISE | 1 << STREAM_BUSY_FALL | 1 << STREAM_IRQ,
};

static const struct {
    const char *name;
    FailureKind kind;
} streams[STREAMS] = {
    [STREAM_ACCESS] = {"access", FAILURE_ACCESS_CYCLE},
    [STREAM_BUSY_RISE] = {"rise of BBUSY", FAILURE_BBUSY},
    [STREAM_BUSY_FALL] = {"fall of BBUSY", FAILURE_BBUSY},
    [STREAM_IRQ] = {"interrupt", FAILURE_IRQ},
};

/* Short text that can be returned by value. */
typedef struct {
    char text[64];
} Words;

G_GNUC_PRINTF(1, 2) static Words words(const char *format, ...)
{
    Words result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static char channel_of(Pins access)
{
    return (char)('A' + (access.flags & PIN_CHANNEL));
}

static Words name_access(Pins access)
{
    return words("%c at $%06x", channel_of(access), access.address);
}

/* Verdicts */

void scoreboard_fail(Scoreboard *board, FailureKind kind, const char *symptom, const char *format,
                     ...)
{
    Failure *failure = &board->outcome->failure;
    if (failure->kind != FAILURE_NONE) {
        return;
    }
    char message[sizeof failure->message];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    outcome_fail(board->outcome, kind, message);
    failure->origin.tick = board->tick;
    if (symptom != NULL) {
        g_strlcpy(failure->symptom, symptom, sizeof failure->symptom);
    }
}

typedef struct {
    uint32_t aspect; /* or 0 if no waiver can cover it */
    FailureKind kind;
    Words symptom, field, dut, ref;
} Difference;

static void report(Scoreboard *board, const Difference *difference)
{
    const Policy *policy = board->policy;
    Outcome *outcome = board->outcome;
    g_autofree char *message =
        g_strdup_printf("%s: %s %s, %s %s", difference->field.text, policy->dut_name,
                        difference->dut.text, policy->ref_name, difference->ref.text);
    if (!(board->waived & difference->aspect)) {
        scoreboard_fail(board, difference->kind, difference->symptom.text, "%s", message);
    } else if (outcome->waiver[0] == '\0') {
        g_snprintf(outcome->waiver, sizeof outcome->waiver, "%s; waived, as %s", message,
                   board->reason);
        outcome->tally.waived_cases = 1;
    }
}

static void empty(Backlog *backlog)
{
    g_array_set_size(backlog->transactions, 0);
    backlog->head = 0;
}

static void mute(Scoreboard *board, uint32_t set)
{
    board->muted |= set;
    for (Stream stream = 0; stream < STREAMS; stream++) {
        if (set & SET_OF(stream)) {
            empty(&board->backlog[stream]);
        }
    }
}

/* After a difference the two sides of a stream cannot be paired again before the blit has ended. */
static void report_in_stream(Scoreboard *board, Stream stream, uint64_t tick, Difference difference)
{
    const uint64_t now = board->tick;
    difference.aspect = stream == STREAM_ACCESS ? ASPECT_ACCESSES : ASPECT_EDGES;
    board->tick = tick;
    report(board, &difference);
    board->tick = now;
    mute(board, SET_OF(stream));
}

/* Life */

void scoreboard_create(Scoreboard *board)
{
    *board = (Scoreboard){0};
    for (Stream stream = 0; stream < STREAMS; stream++) {
        board->backlog[stream].transactions = g_array_new(false, false, sizeof(Transaction));
    }
}

void scoreboard_destroy(Scoreboard *board)
{
    for (Stream stream = 0; stream < STREAMS; stream++) {
        g_array_unref(board->backlog[stream].transactions);
    }
}

void scoreboard_begin(Scoreboard *board, const Policy *policy, Outcome *outcome)
{
    board->policy = policy;
    board->outcome = outcome;
    board->tick = 0;
    board->clxdat_owed = board->clxdat_lingering = 0;
    scoreboard_resume(board);
}

void scoreboard_waive(Scoreboard *board, uint32_t aspects, const char *reason)
{
    if (board->waived == 0) {
        g_strlcpy(board->reason, reason, sizeof board->reason);
    }
    board->waived |= aspects;
}

static uint32_t streams_above(Level level)
{
    return (level < LEVEL_CYCLES ? EDGE_STREAMS : 0) |
           (level < LEVEL_ORDER ? SET_OF(STREAM_ACCESS) : 0);
}

void scoreboard_resume(Scoreboard *board)
{
    mute(board, EDGE_STREAMS | SET_OF(STREAM_ACCESS));
    board->muted = streams_above(board->policy->level);
    board->waived = 0;
    board->digesting = false;
    board->wrong_zero_slots = 0;
}

bool scoreboard_enforces_all(const Scoreboard *board)
{
    return board->waived == 0 && board->muted == streams_above(board->policy->level);
}

void scoreboard_size_write(Scoreboard *board, bool busy)
{
    const int32_t start = board->policy->offsets.start;
    board->least_shift = MIN(start, 0);
    board->most_shift = MAX(start, 0);

    /* An edge that an offset moves across the size write may rightly vanish. */
    for (Stream stream = STREAM_BUSY_RISE; stream < STREAMS; stream++) {
        busy |= board->backlog[stream].transactions->len > 0;
    }
    if (busy && !policy_is_exact(board->policy)) {
        mute(board, EDGE_STREAMS);
    }
}

/* Transactions */

static bool find_wrong_access(Pins dut, Pins ref, Difference *found)
{
    const char channel = channel_of(ref);
    if ((dut.flags ^ ref.flags) & PIN_CHANNEL) {
        *found = (Difference){0,
                              FAILURE_CHANNEL,
                              words("%c comes in place of %c", channel_of(dut), channel),
                              words("channel (mem_chan)"),
                              name_access(dut),
                              name_access(ref)};
    } else if ((dut.flags ^ ref.flags) & PIN_STORE) {
        *found = (Difference){0,
                              FAILURE_CHANNEL,
                              words("wrong mem_we of %c", channel),
                              words("mem_we of channel %c", channel),
                              words("%d", (dut.flags & PIN_STORE) != 0),
                              words("%d", (ref.flags & PIN_STORE) != 0)};
    } else if (dut.address != ref.address) {
        *found = (Difference){0,
                              FAILURE_ADDRESS,
                              words("wrong address of %c", channel),
                              words("address of %c (mem_addr)", channel),
                              words("$%06x", dut.address),
                              words("$%06x", ref.address)};
    } else if (dut.data != ref.data) {
        *found = (Difference){0,
                              FAILURE_DATA,
                              words("wrong word of %c", channel),
                              words("data of %s (mem_wdata)", name_access(dut).text),
                              words("$%04x", dut.data),
                              words("$%04x", ref.data)};
    } else {
        return false;
    }
    return true;
}

static int32_t offset_of(const Offsets *offsets, Stream stream)
{
    const int32_t of[STREAMS] = {offsets->start, offsets->busy_rise, offsets->busy_fall,
                                 offsets->irq};
    return of[stream];
}

/* With a start offset on a busy bus, the first access shows by how many slots the whole blit has
 * moved. The last D also waits for two cycles, which may or may not be slots. */
static bool keeps_shift(Scoreboard *board, Stream stream, int64_t slots, Pins ref)
{
    const Offsets *offsets = &board->policy->offsets;
    const int32_t extra = offset_of(offsets, stream) - offsets->start;
    const bool last_d = stream == STREAM_ACCESS && !(ref.flags & PIN_BUSY) &&
                        (ref.insight & INSIGHT_STAGE) == BLITREF_STAGE_LAST_D;
    if (slots < board->least_shift + MIN(extra, 0) - last_d ||
        slots > board->most_shift + MAX(extra, 0) + last_d) {
        return false;
    }
    if (stream == STREAM_ACCESS && !last_d) {
        board->least_shift = board->most_shift = slots;
    }
    return true;
}

/* An offset is measured on a free bus, where it is both cycles and slots. On a busy bus it may be
 * either, or a mix. */
static bool is_on_time(Scoreboard *board, Stream stream, const Transaction *dut,
                       const Transaction *ref)
{
    const Offsets *offsets = &board->policy->offsets;
    const int32_t offset = offset_of(offsets, stream);
    const int64_t cycles = dut->at.cycles - ref->at.cycles;
    const int64_t slots = dut->at.slots - ref->at.slots;
    const bool stalled = dut->at.cycles != dut->at.slots || ref->at.cycles != ref->at.slots;
    if (dut->at.blit != ref->at.blit) {
        return offset != 0 || offsets->start != 0;
    }
    if (!stalled && cycles != offset) {
        return false;
    }
    if (offsets->start != 0 && stream != STREAM_BUSY_RISE) {
        return keeps_shift(board, stream, slots, ref->pins);
    }
    if (offset == 0) {
        return cycles == 0;
    }
    return offset > 0 ? cycles >= offset && slots <= offset : cycles <= offset && slots >= offset;
}

static Difference describe_delay(const Scoreboard *board, Stream stream, const Transaction *dut,
                                 const Transaction *ref)
{
    const int32_t offset = offset_of(&board->policy->offsets, stream);
    const int64_t slots = dut->at.slots - ref->at.slots - offset;
    const int64_t cycles = dut->at.cycles - ref->at.cycles - offset;
    const bool is_access = stream == STREAM_ACCESS;
    const Words what =
        is_access ? words("%c", channel_of(ref->pins)) : words("the %s", streams[stream].name);
    const bool late = dut->at.blit != ref->at.blit ? dut->at.blit > ref->at.blit
                                                   : (cycles != 0 ? cycles : slots) > 0;
    const bool by_one = dut->at.blit == ref->at.blit && llabs(slots) == 1;
    return (Difference){
        0,
        streams[stream].kind,
        words("%s comes %s%s", what.text, by_one ? "one slot " : "", late ? "late" : "early"),
        words("%s, in cycles from the size write",
              is_access ? name_access(ref->pins).text : streams[stream].name),
        words("%" PRId64, dut->at.cycles),
        offset != 0 ? words("%" PRId64 "%+d", ref->at.cycles, offset)
                    : words("%" PRId64, ref->at.cycles),
    };
}

static void compare(Scoreboard *board, Stream stream, const Transaction *dut,
                    const Transaction *ref)
{
    const bool timed = board->policy->level == LEVEL_CYCLES;
    const uint64_t tick = timed ? MIN(dut->tick, ref->tick) : dut->tick;
    Difference wrong;
    if (stream == STREAM_ACCESS && find_wrong_access(dut->pins, ref->pins, &wrong)) {
        report_in_stream(board, stream, tick, wrong);
    } else if (timed && !is_on_time(board, stream, dut, ref)) {
        report_in_stream(board, stream, tick, describe_delay(board, stream, dut, ref));
    }
}

static void digest_access(Scoreboard *board, Side side, Pins access)
{
    const uint64_t bits = (uint64_t)access.address << 24 | (uint64_t)access.data << 8 |
                          (access.flags & ACCESS_PINS) | PIN_ACCESS;
    const uint64_t mixed = (board->digest[side] ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    board->digest[side] = mixed ^ mixed >> 29;
}

/* The side that is behind starts its digest at the same access. */
static void start_digests(Scoreboard *board, Backlog *backlog)
{
    board->digesting = true;
    board->digest[SIDE_DUT] = board->digest[SIDE_REF] = 0;
    for (guint i = backlog->head; i < backlog->transactions->len; i++) {
        digest_access(board, backlog->side,
                      g_array_index(backlog->transactions, Transaction, i).pins);
    }
    empty(backlog);
}

static void report_unmatched(Scoreboard *board, Stream stream)
{
    const Backlog *backlog = &board->backlog[stream];
    const Transaction *first = &g_array_index(backlog->transactions, Transaction, backlog->head);
    const bool extra = backlog->side == SIDE_DUT;
    const bool is_access = stream == STREAM_ACCESS;
    const Words what =
        is_access ? words("%c", channel_of(first->pins)) : words("%s", streams[stream].name);
    const Words found =
        is_access ? name_access(first->pins) : words("in cycle %" PRId64, first->at.cycles);
    report_in_stream(
        board, stream, first->tick,
        (Difference){
            0,
            is_access ? FAILURE_ACCESS_COUNT : streams[stream].kind,
            words("one %s too %s", what.text, extra ? "many" : "few"),
            words("the next %s%s", streams[stream].name, is_access ? " (mem_req)" : ""),
            extra ? found : words("none"),
            extra ? words("none") : found,
        });
}

void scoreboard_put(Scoreboard *board, Side side, Stream stream, const Transaction *transaction)
{
    Backlog *backlog = &board->backlog[stream];
    GArray *waiting = backlog->transactions;
    if (board->muted & SET_OF(stream)) {
        return;
    }
    if (stream == STREAM_ACCESS && board->digesting) {
        digest_access(board, side, transaction->pins);
    } else if (waiting->len > 0 && backlog->side != side) {
        const Transaction other = g_array_index(waiting, Transaction, backlog->head++);
        if (backlog->head == waiting->len || backlog->head == MAX_BACKLOG) {
            g_array_remove_range(waiting, 0, backlog->head);
            backlog->head = 0;
        }
        compare(board, stream, side == SIDE_DUT ? transaction : &other,
                side == SIDE_DUT ? &other : transaction);
    } else if (waiting->len - backlog->head < MAX_BACKLOG) {
        backlog->side = side;
        g_array_append_vals(waiting, transaction, 1);
    } else if (board->policy->level == LEVEL_CYCLES) {
        report_unmatched(board, stream);
    } else {
        start_digests(board, backlog);
        digest_access(board, side, transaction->pins);
    }
}

bool scoreboard_is_even(const Scoreboard *board)
{
    bool even = !board->digesting && board->wrong_zero_slots == 0;
    for (Stream stream = 0; stream < STREAMS; stream++) {
        even &= board->backlog[stream].transactions->len == 0;
    }
    return even;
}

void scoreboard_check_leftovers(Scoreboard *board)
{
    if (board->digesting && board->digest[SIDE_DUT] != board->digest[SIDE_REF]) {
        report_in_stream(board, STREAM_ACCESS, board->tick,
                         (Difference){0, FAILURE_ACCESS_COUNT, words("wrong accesses"),
                                      words("digest of the later accesses of a long blit"),
                                      words("%016" PRIx64, board->digest[SIDE_DUT]),
                                      words("%016" PRIx64, board->digest[SIDE_REF])});
    }
    board->digesting = false;
    for (Stream stream = 0; stream < STREAMS; stream++) {
        if (board->backlog[stream].transactions->len > 0) {
            report_unmatched(board, stream);
        }
    }
}

/* Values */

static void report_zero(Scoreboard *board, bool dut, const char *when)
{
    if (!(board->waived & ASPECT_BZERO) || board->outcome->waiver[0] == '\0') {
        report(board, &(Difference){ASPECT_BZERO, FAILURE_BZERO, words("BZERO is %d%s", dut, when),
                                    words("BZERO%s", when), words("%d", dut), words("%d", !dut)});
    }
}

void scoreboard_running_zero(Scoreboard *board, bool dut, bool ref, bool slot)
{
    if (dut == ref || dut != board->wrong_zero) {
        board->wrong_zero_slots = 0;
    }
    if (dut != ref && board->policy->level == LEVEL_CYCLES) {
        /* BZERO has no offset of its own, and may move with any of the others. */
        const int32_t tolerance = policy_widest_offset(board->policy);
        board->wrong_zero = dut;
        board->wrong_zero_slots += slot;
        if (tolerance == 0 || board->wrong_zero_slots > tolerance) {
            report_zero(board, dut, " during the blit");
        }
    }
}

void scoreboard_final_zero(Scoreboard *board, bool dut, bool ref)
{
    if (dut != ref) {
        report_zero(board, dut, "");
    }
}

void scoreboard_memory(Scoreboard *board, uint32_t address, uint16_t dut, uint16_t ref)
{
    report(board, &(Difference){ASPECT_MEMORY, FAILURE_MEMORY, words("wrong memory"),
                                words("memory at $%06x", address), words("$%04x", dut),
                                words("$%04x", ref)});
}

/* The class of the lowest of some bits of CLXDAT. */
static const char *name_bit(uint16_t bits)
{
    return bits & 0x0001   ? "a hit of the playfields"
           : bits & 0x01fe ? "a hit of a sprite and a playfield"
           : bits & 0x7e00 ? "a hit of two sprites"
                           : "bit 15";
}

uint16_t scoreboard_clxdat(Scoreboard *board, uint16_t dut, ClxdatRead ref, const char *when)
{
    const uint16_t required = (ref.value & ~(ref.young | ref.doubtful)) | board->clxdat_owed;
    const uint16_t allowed = ref.value | ref.doubtful | board->clxdat_lingering;
    const uint16_t missing = required & ~dut;
    const uint16_t extra = dut & ~allowed;
    board->clxdat_owed = ((ref.young & ~dut) | ref.late) & ~ref.doubtful;
    board->clxdat_lingering = ref.recent | ref.young | ref.late;
    if ((missing | extra) != 0) {
        const Words symptom = missing != 0 ? words("CLXDAT lacks %s", name_bit(missing))
                                           : words("CLXDAT wrongly has %s", name_bit(extra));
        report(board, &(Difference){0, FAILURE_CLXDAT, symptom, words("CLXDAT %s", when),
                                    words("$%04x", dut), words("$%04x", dut ^ missing ^ extra)});
    }
    return missing | extra;
}
