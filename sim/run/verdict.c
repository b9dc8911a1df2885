#include "run/verdict.h"

#include <string.h>

const char *agreement_words(Agreement agreement)
{
    static const char *const words[AGREEMENTS] = {
        [AGREEMENT_UNKNOWN] = "",
        [AGREES_WITH_DUT] = "the golden model agrees with the DUT",
        [AGREES_WITH_REF] = "the golden model agrees with the reference",
        [AGREES_WITH_NEITHER] = "the golden model agrees with neither",
        [AGREES_WITH_BOTH] = "the golden model allows both",
    };
    return words[agreement];
}

void verdict_create(Verdict *verdict)
{
    *verdict = (Verdict){.findings = g_array_new(false, false, sizeof(Finding)),
                         .samples = g_array_new(false, false, sizeof(Sample)),
                         .record = g_string_new(NULL),
                         .places = g_hash_table_new(NULL, NULL)};
}

void verdict_destroy(Verdict *verdict)
{
    g_array_unref(verdict->findings);
    g_array_unref(verdict->samples);
    g_string_free(verdict->record, true);
    g_hash_table_unref(verdict->places);
}

void verdict_clear(Verdict *verdict)
{
    memset(verdict, 0, offsetof(Verdict, findings));
    g_array_set_size(verdict->findings, 0);
    g_array_set_size(verdict->samples, 0);
    g_string_truncate(verdict->record, 0);
    g_hash_table_remove_all(verdict->places);
}

/* The place of the element with this digest, which is appended if it is new. */
static guint find_or_add(Verdict *verdict, GArray *array, uint64_t digest, const void *element)
{
    void *key = GSIZE_TO_POINTER(digest);
    void *place = GUINT_TO_POINTER(array->len);
    if (!g_hash_table_lookup_extended(verdict->places, key, NULL, &place)) {
        g_hash_table_insert(verdict->places, key, GUINT_TO_POINTER(array->len));
        g_array_append_vals(array, element, 1);
        return array->len - 1;
    }
    return GPOINTER_TO_UINT(place);
}

static uint64_t digest_traits(TraitSet traits)
{
    return digest_of((uint64_t)(traits >> 64), (uint64_t)traits);
}

static void add_finding(Verdict *verdict, Finding finding)
{
    const Place *place = &finding.failure.place;
    uint32_t symptom = 0;
    memcpy(&symptom, &finding.failure.symptom, sizeof symptom);
    const uint64_t kind = digest_of(digest_of(digest_traits(place->traits), symptom),
                                    (uint64_t)place->used << 32 | finding.lowest);
    finding.count = 0;
    const guint i = find_or_add(verdict, verdict->findings, kind, &finding);
    g_array_index(verdict->findings, Finding, i).count++;
}

void verdict_add_result(Verdict *verdict, const Result *result)
{
    Finding findings[ASPECTS];
    const size_t count = findings_of(result, findings);
    for (size_t i = 0; i < count; i++) {
        add_finding(verdict, findings[i]);
    }
    if (result->burst.blits == 0) {
        return;
    }
    Sample sample = {.traits = result->place.traits,
                     .features = result->burst.features,
                     .passed = aspects_passed(result),
                     .failed = result->failed,
                     .fails_from = count > 0 ? findings[0].lowest : LEVELS};
    for (Level level = 0; level <= result->policy->level; level++) {
        sample.compared_levels |= result_unchecked(result, level) == 0 ? SET_OF(level) : 0;
    }
    const uint64_t kind = digest_of(
        digest_of(digest_traits(sample.traits), (uint64_t)sample.failed << 32 | sample.passed),
        (uint64_t)sample.features << 32 |
            (sample.compared_levels * (LEVELS + 1) + sample.fails_from));
    const guint i = find_or_add(verdict, verdict->samples, kind, &sample);
    g_array_index(verdict->samples, Sample, i).count += result->burst.blits;
}

static int compare_findings(const void *left, const void *right)
{
    return (int)((const Finding *)left)->lowest - (int)((const Finding *)right)->lowest;
}

void verdict_finish(Verdict *verdict, const Outcome *outcome)
{
    verdict->tally = outcome->tally;
    verdict->checked = outcome->checked;
    memcpy(verdict->waiver, outcome->waiver, sizeof verdict->waiver);
    g_array_sort(verdict->findings, compare_findings); /* which is stable */
    if (failure_is_the_cases(outcome->failure.kind)) {
        const Finding fault = finding_make(&outcome->failure);
        g_array_prepend_val(verdict->findings, fault);
    }
}

static void pack_bytes(GString *packed, const void *bytes, size_t count)
{
    g_string_append_len(packed, (const char *)&count, sizeof count);
    g_string_append_len(packed, count > 0 ? bytes : "", (gssize)count);
}

/* Moves `packed` past the bytes, and returns them. */
static const char *unpack_bytes(const char **packed, size_t *count)
{
    memcpy(count, *packed, sizeof *count);
    *packed += sizeof *count + *count;
    return *packed - *count;
}

/* Most cases have nothing in the large members. */
static size_t head_bytes(const Verdict *verdict)
{
    return verdict->change > CHANGE_MENDED ? offsetof(Verdict, findings)
                                           : offsetof(Verdict, first_change);
}

void verdict_pack(const Verdict *verdict, GString *packed)
{
    pack_bytes(packed, verdict, head_bytes(verdict));
    pack_bytes(packed, verdict->findings->data, verdict->findings->len * sizeof(Finding));
    pack_bytes(packed, verdict->samples->data, verdict->samples->len * sizeof(Sample));
    pack_bytes(packed, verdict->record->str, verdict->record->len);
}

const char *verdict_unpack(Verdict *verdict, const char *packed)
{
    size_t count = 0;
    verdict_clear(verdict);
    const char *bytes = unpack_bytes(&packed, &count);
    memcpy(verdict, bytes, count);
    bytes = unpack_bytes(&packed, &count);
    g_array_append_vals(verdict->findings, bytes, (guint)(count / sizeof(Finding)));
    bytes = unpack_bytes(&packed, &count);
    g_array_append_vals(verdict->samples, bytes, (guint)(count / sizeof(Sample)));
    bytes = unpack_bytes(&packed, &count);
    g_string_append_len(verdict->record, bytes, (gssize)count);
    return packed;
}
