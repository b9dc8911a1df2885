/* A baseline has a line for each case that failed: its hash, how it ended at each level, and its
 * name. Any other case passed. So the file is small, and the files of shards can be joined. */
#include "run/waivers.h"

#include <inttypes.h>
#include <string.h>

#include "scenario/writer.h"

enum {
    HASH_DIGITS = 16,
    MAX_NAMES_LISTED = 20,
};

const char baseline_signature[] = "(\\xef\\xbb\\xbf)?; blitsim baseline";

/* How a case ended at one level. */
typedef struct {
    enum {
        END_UNKNOWN, /* the level was not compared */
        END_PASSED,
        END_DIFFERED,
        END_BROKE, /* it hung, stopped or crashed */
    } kind;
    uint64_t step, cycle;
} End;

typedef struct {
    uint64_t hash; /* first, as the key */
    End at[LEVELS];
    bool met, mended;
    char name[];
} Entry;

struct Baseline {
    const char *path;
    GPtrArray *entries;
    GHashTable *by_hash;
};

uint64_t baseline_hash(const Case *test, const char *identity)
{
    g_autoptr(GString) text = g_string_new(identity);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    g_string_append(text, chipset_names[test->chipset]);
    for (size_t i = 0; i < test->count; i++) {
        writer_append_statement(text, test, &test->statements[i]);
    }
    g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
    g_autofree char *digits = g_strndup(g_checksum_get_string(checksum), HASH_DIGITS);
    return g_ascii_strtoull(digits, NULL, 16);
}

/* Only at the level `cycles` is a cycle the reference's. Below it, it moves with the core's speed.
 */
static End end_of(const Verdict *verdict, Level level)
{
    const FailureKind kind = verdict->at[level].kind;
    if (kind == FAILURE_NONE) {
        return (End){.kind = END_PASSED};
    }
    const bool broke = kind == FAILURE_HANG || kind == FAILURE_STOPPED || failure_is_fatal(kind);
    return (End){broke ? END_BROKE : END_DIFFERED, verdict->at[level].step,
                 level == LEVEL_CYCLES ? verdict->at[level].cycle : 0};
}

void baseline_append_heading(GString *text)
{
    g_string_append(text, "; blitsim baseline: the cases that fail, and in which statement.\n"
                          "; content, results, order, cycles, name\n");
}

void baseline_append_case(GString *text, const CaseResult *result, Level highest)
{
    if (result->verdict.finding_count == 0) {
        return;
    }
    g_string_append_printf(text, "%016" PRIx64, result->hash);
    for (Level level = 0; level < LEVELS; level++) {
        const End end = end_of(&result->verdict, level);
        if (level > highest || end.kind == END_PASSED) {
            g_string_append(text, level > highest ? " -" : " pass");
            continue;
        }
        g_string_append_printf(text, " %s%" PRIu64, end.kind == END_BROKE ? "!" : "", end.step);
        if (level == LEVEL_CYCLES) {
            g_string_append_printf(text, "@%" PRIu64, end.cycle);
        }
    }
    g_string_append_c(text, ' ');
    append_printable(text, result->name);
    g_string_append_c(text, '\n');
}

static bool take_number(Span *word, guint base, uint64_t *number)
{
    const Span digits = span_take_identifier(word);
    g_autofree char *text = g_strndup(digits.at, span_length(digits));
    return g_ascii_string_to_unsigned(text, base, 0, UINT64_MAX, number, NULL);
}

static bool read_end(Parser *parser, Level level, End *end)
{
    const Span whole = span_take_word(&parser->rest);
    Span word = whole;
    if (span_is(word, "-") || span_is(word, "pass")) {
        end->kind = span_is(word, "-") ? END_UNKNOWN : END_PASSED;
        return true;
    }
    end->kind = span_take(&word, "!") ? END_BROKE : END_DIFFERED;
    return (take_number(&word, 10, &end->step) &&
            (level != LEVEL_CYCLES ||
             (span_take(&word, "@") && take_number(&word, 10, &end->cycle))) &&
            span_length(word) == 0) ||
           parser_fail_at(parser, "", whole, " does not say how a case ends at the level %s",
                          level_name(level));
}

static bool read_entry(void *context, Parser *parser)
{
    Baseline *baseline = context;
    Entry head = {0};
    const Span whole = span_take_word(&parser->rest);
    Span word = whole;
    if (span_length(word) != HASH_DIGITS || !take_number(&word, 16, &head.hash) ||
        span_length(word) != 0) {
        return parser_fail_at(parser, "", whole,
                              " is not the hash of a case; --write-baseline makes this file");
    }
    for (Level level = 0; level < LEVELS; level++) {
        if (!read_end(parser, level, &head.at[level])) {
            return false;
        }
    }
    if (!g_hash_table_contains(baseline->by_hash, &head.hash)) {
        const Span name = span_take_rest(&parser->rest);
        Entry *entry = g_malloc0(sizeof head + span_length(name) + 1);
        *entry = head;
        memcpy(entry->name, name.at, span_length(name));
        g_ptr_array_add(baseline->entries, entry);
        g_hash_table_add(baseline->by_hash, entry);
    }
    return true;
}

Baseline *baseline_read(const char *path, GString *error)
{
    Baseline *baseline = g_new(Baseline, 1);
    *baseline = (Baseline){path, g_ptr_array_new_with_free_func(g_free),
                           g_hash_table_new(g_int64_hash, g_int64_equal)};
    if (path != NULL && !waivers_read_lines(path, read_entry, baseline, error)) {
        g_clear_pointer(&baseline, baseline_free);
    }
    return baseline;
}

void baseline_free(Baseline *baseline)
{
    g_hash_table_unref(baseline->by_hash);
    g_ptr_array_unref(baseline->entries);
    g_free(baseline);
}

/* NULL unless it is worse. */
static const char *compare_ends(End then, End now)
{
    if (now.kind == END_PASSED) {
        return NULL;
    }
    if (then.kind <= END_PASSED) {
        return then.kind == END_PASSED ? "it used to pass" : "it was not compared";
    }
    if (now.step < then.step || (now.step == then.step && now.cycle < then.cycle)) {
        return "it used to fail later";
    }
    return now.kind > then.kind && now.step == then.step ? "it used to run on" : NULL;
}

uint32_t baseline_filter(Baseline *baseline, const CaseResult *result, Level highest, GString *how)
{
    const Verdict *verdict = &result->verdict;
    Entry *entry = g_hash_table_lookup(baseline->by_hash, &result->hash);
    if (entry == NULL) {
        return SET_OF(verdict->finding_count) - 1;
    }
    entry->met = true;
    uint32_t worse = 0;
    for (Level level = 0; level <= highest; level++) {
        const End now = end_of(verdict, level);
        const char *change = compare_ends(entry->at[level], now);
        entry->mended |= now.kind == END_PASSED && entry->at[level].kind > END_PASSED;
        if (change == NULL) {
            continue;
        }
        if (worse == 0) {
            g_string_append_printf(how, "%s at level %s", change, level_name(level));
        }
        uint32_t i = 0;
        while (i + 1 < verdict->finding_count && verdict->findings[i].lowest > level) {
            i++;
        }
        worse |= SET_OF(i);
    }
    /* A wrong `expect` is a fault of the case, and no record of the core's faults excuses it. */
    for (uint32_t i = 0; i < verdict->finding_count; i++) {
        worse |= verdict->findings[i].failure.kind == FAILURE_EXPECT ? SET_OF(i) : 0;
    }
    return worse;
}

static void append_list(GString *text, const Baseline *baseline, bool mended)
{
    g_autoptr(GString) names = g_string_new(NULL);
    uint64_t count = 0;
    for (guint i = 0; i < baseline->entries->len; i++) {
        const Entry *entry = baseline->entries->pdata[i];
        if ((mended ? entry->mended : !entry->met) && count++ < MAX_NAMES_LISTED) {
            g_string_append(names, count > 1 ? ", " : "");
            append_printable(names, entry->name);
        }
    }
    if (count > 0) {
        append_printable(text, baseline->path);
        g_string_append(text, mended ? ": mended, at one level or more: " : ": does not apply: ");
        append_count(text, count, mended ? "case" : "line");
        g_string_append_printf(text, "%s (%s%s)\n",
                               mended ? "" : " whose case has changed or was not played",
                               names->str, count > MAX_NAMES_LISTED ? ", ..." : "");
    }
}

void baseline_append_changes(GString *text, const Baseline *baseline)
{
    append_list(text, baseline, true);
    append_list(text, baseline, false);
}
