#include "run/offsets.h"

#include <stdlib.h>

#include "run/wiring.h"

/* Each runs twice and has results that are not zero, so BZERO rises and falls in the second. */
static const ProbeBlit probes[] = {
    {.bltcon0 = 0x09f0, .bltsize = 2 << 6 | 2, .twice = true},
    {.bltcon0 = 0x0ffa, .bltsize = 2 << 6 | 3, .twice = true},
    {.bltcon0 = 0x0afa, .bltsize = 1 << 6 | 4, .twice = true},
    {.bltcon0 = 0x0533, .bltsize = 5 << 6 | 1, .twice = true},
    {.bltcon0 = 0x0bfa, .bltsize = 3 << 6 | 2, .twice = true},
    {.bltcon0 = 0x09ff, .bltcon1 = BLITREF_IFE | BLITREF_DESC, .bltsize = 67, .twice = true},
    {.bltcon0 = 0x0bfa, .bltcon1 = BLITREF_LINE, .bltsize = 258, .bltadat = 0x8000, .twice = true},
};

enum {
    PROBES = G_N_ELEMENTS(probes),
    MIN_VOTES = 2,
    MAX_OFFSET = 100,
    NO_VOTE = INT32_MAX,
};

static int32_t vote(const Probe *probe, Stream stream)
{
    const BlitTimes *dut = &probe->dut;
    const BlitTimes *ref = &probe->ref;
    const int64_t offset = dut->at[stream].cycles - ref->at[stream].cycles;
    const bool all_move = dut->last_access.cycles - ref->last_access.cycles == offset;
    if (dut->accesses != ref->accesses || dut->at[stream].cycles == 0 ||
        ref->at[stream].cycles == 0 || llabs(offset) > MAX_OFFSET) {
        return NO_VOTE;
    }
    return stream != STREAM_ACCESS || all_move ? (int32_t)offset : 0;
}

static int32_t count_votes(const Probe results[PROBES], Stream stream)
{
    for (size_t candidate = 0; candidate < PROBES; candidate++) {
        const int32_t offset = vote(&results[candidate], stream);
        int votes = 0;
        int voters = 0;
        for (size_t i = 0; i < PROBES; i++) {
            votes += vote(&results[i], stream) == offset;
            voters += vote(&results[i], stream) != NO_VOTE;
        }
        if (offset != NO_VOTE && votes >= MIN_VOTES && 2 * votes > voters) {
            return offset;
        }
    }
    return 0;
}

static size_t count_wrong_zeros(const Bench *bench)
{
    size_t count = 0;
    for (size_t i = 0; i < PROBES; i++) {
        count += (probe_blit(bench, &probes[i]).failed & ASPECT(RUNNING_BZERO)) != 0;
    }
    return count;
}

Offsets offsets_measure(const Settings *settings)
{
    Bench bench = bench_for(settings, true);
    Probe results[PROBES];
    for (size_t i = 0; i < PROBES; i++) {
        results[i] = probe_blit(&bench, &probes[i]);
    }
    for (Stream stream = 0; stream < STREAMS; stream++) {
        bench.policy.offsets.of[stream] = count_votes(results, stream);
    }
    /* BZERO has none of its own if it moves with the accesses, or within unsettled cycles. */
    for (Stream stream = STREAM_ZERO_RISE; stream <= STREAM_ZERO_FALL; stream++) {
        Bench without = bench;
        without.policy.offsets.of[stream] = 0;
        if (bench.policy.offsets.of[stream] != 0 &&
            count_wrong_zeros(&without) <= count_wrong_zeros(&bench)) {
            bench = without;
        }
    }
    /* Below `cycles` no case fails for an offset. So unless it is accepted, it must not excuse a
     * BBUSY that falls so early that a program could disturb the blit. */
    int32_t *of = bench.policy.offsets.of;
    if (bench.policy.level < LEVEL_CYCLES && !settings->accept_offsets) {
        of[STREAM_BUSY_FALL] = MAX(of[STREAM_BUSY_FALL], of[STREAM_ACCESS] - NOTICE_CYCLES);
    }
    return bench.policy.offsets;
}

void offsets_append(GString *text, const Offsets *offsets)
{
    const char *separator = "";
    for (Stream stream = 0; stream < STREAMS; stream++) {
        if (offsets->of[stream] != 0) {
            g_string_append_printf(text, "%s%s", separator,
                                   symptom_words(offset_symptom(stream, offsets->of[stream])).text);
            separator = ", ";
        }
    }
}

void offsets_make_example(Case *test)
{
    probe_make_case(test, "constant-offset", &probes[0]);
}

void offsets_give_results(const Policy *policy, ResultSink sink)
{
    static const Aspect aspects[STREAMS] = {
        ASPECT_TIMES, ASPECT_BBUSY,         ASPECT_BBUSY,
        ASPECT_IRQ,   ASPECT_RUNNING_BZERO, ASPECT_RUNNING_BZERO,
    };
    Outcome outcome = {.playing.step = INT32_MAX};
    Result result = {.policy = policy, .outcome = &outcome};
    for (Stream stream = 0; stream < STREAMS; stream++) {
        const int32_t offset = policy->offsets.of[stream];
        const Symptom symptom = offset_symptom(stream, offset);
        result_open(&result, stream);
        result.place.features = SET_OF(FEATURE_AREA);
        if (offset != 0) {
            Failure failure = result_failure(&result, aspects[stream], symptom, "");
            g_snprintf(failure.message, sizeof failure.message,
                       "in every blit %s (--accept-offsets accepts this)",
                       symptom_words(symptom).text);
            result.digests[aspects[stream]] = digest_of(stream, (uint64_t)offset);
            result_fail(&result, aspects[stream], &failure);
        }
        sink.take(sink.context, &result);
    }
}
