/* Each line begins with the hash of its case, and a case that has none was just like the reference.
 * So the file is small, and the files of shards can be joined. */
#include "run/baseline.h"

#include <inttypes.h>
#include <string.h>

#include "run/known.h"
#include "scenario/writer.h"

enum {
    HASH_DIGITS = 16,
    DIGEST_DIGITS = 4,
    DIGIT_BITS = 5,
    LINE_WIDTH = 100,
    STEPS_OF_LAG = 2, /* by which version 1 could name a statement too late */
    MAX_NAMES_LISTED = 20,
};

#define OFFSET_CASE   "constant-offset"
#define FIRST_EDITION "first-edition"
#define VERSION       "2"

const char baseline_form[] =
    "(\\xef\\xbb\\xbf)?(?=; blitsim baseline)"
    "(?:\\s*+(?:;|version|" FIRST_EDITION "|[[:xdigit:]]{16})[^\\n]*+)*+\\s*\\z";

static const char aspect_letters[ASPECTS + 1] = "AWTBIMZYCREF";
static const char digest_digits[] = "0123456789abcdefghijklmnopqrstuv";

/* One aspect of one result. */
typedef struct {
    uint32_t number, digest;
    Aspect aspect;
} Pin;

typedef struct {
    uint64_t hash;   /* first, as the key */
    GArray *pins[2]; /* of blits, and of reads; in order */
    struct {
        bool failed;
        uint64_t step;
    } at[LEVELS]; /* in version 1 */
    bool broke;   /* likewise: it hung, stopped or crashed */
    bool met, mended;
    char name[];
} Entry;

struct Baseline {
    const char *path;
    bool has_digests, first_edition;
    GPtrArray *entries;
    GHashTable *by_hash;
    uint64_t changes[CHANGES];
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

/* In version 1 it depends on the offsets. */
uint64_t baseline_offset_hash(const Baseline *baseline, bool *recorded)
{
    for (guint i = 0; baseline != NULL && i < baseline->entries->len; i++) {
        const Entry *entry = baseline->entries->pdata[i];
        if (baseline->has_digests ? entry->hash == 0 : strcmp(entry->name, OFFSET_CASE) == 0) {
            *recorded = true;
            return entry->hash;
        }
    }
    *recorded = false;
    return 0;
}

/* ---- Reading ---- */

static bool take_number(Span *word, guint base, uint64_t limit, uint64_t *number)
{
    const char *start = word->at;
    while (base == 16 ? g_ascii_isxdigit(span_first(*word)) : g_ascii_isdigit(span_first(*word))) {
        word->at++;
    }
    g_autofree char *text = g_strndup(start, (gsize)(word->at - start));
    return g_ascii_string_to_unsigned(text, base, 0, limit, number, NULL);
}

static int place_in(const char *alphabet, Span *word)
{
    const char *found = span_length(*word) > 0 ? strchr(alphabet, *word->at++) : NULL;
    return found != NULL ? (int)(found - alphabet) : -1;
}

/* "12Bk3v0M". A digest that is left out is that aspect's last in the line, and a number that is
 * left out is that of the next blit. */
static bool read_pins(Parser *parser, Entry *entry, uint64_t *next_blit, uint32_t last[ASPECTS])
{
    const Span whole = span_take_word(&parser->rest);
    Span word = whole;
    uint64_t number = *next_blit;
    bool good = !g_ascii_isdigit(span_first(word)) || take_number(&word, 10, UINT32_MAX, &number);
    do {
        const int aspect = place_in(aspect_letters, &word);
        if (aspect < 0) {
            good = false;
            break;
        }
        const bool has_digest = span_length(word) > 0 && !g_ascii_isupper(span_first(word));
        last[aspect] = has_digest ? 0 : last[aspect];
        for (int i = 0; has_digest && i < DIGEST_DIGITS; i++) {
            const int digit = place_in(digest_digits, &word);
            good &= digit >= 0;
            last[aspect] = last[aspect] << DIGIT_BITS | (uint32_t)digit;
        }
        good &= last[aspect] != 0;
        *next_blit = aspect == ASPECT_CLXDAT ? *next_blit : number + 1;
        const Pin pin = {(uint32_t)number, last[aspect], (Aspect)aspect};
        g_array_append_val(entry->pins[aspect == ASPECT_CLXDAT], pin);
    } while (good && span_length(word) > 0);
    return good || parser_fail_at(parser, "", whole, " is not the record of a blit or a read");
}

/* "pass", "-", or "!12@345" */
static bool read_end(Parser *parser, Entry *entry, Level level)
{
    const Span whole = span_take_word(&parser->rest);
    Span word = whole;
    uint64_t cycle = 0;
    if (span_is(word, "-") || span_is(word, "pass")) {
        return true;
    }
    entry->at[level].failed = true;
    entry->broke |= span_take(&word, "!");
    return (take_number(&word, 10, UINT64_MAX, &entry->at[level].step) &&
            (level != LEVEL_CYCLES ||
             (span_take(&word, "@") && take_number(&word, 10, UINT64_MAX, &cycle))) &&
            span_length(word) == 0) ||
           parser_fail_at(parser, "", whole, " does not say how a case ends at the level %s",
                          level_name(level));
}

/* What is left of the line once the entry has been read, which in version 2 is a comment. */
static Span name_in(const Baseline *baseline, Span line)
{
    if (!baseline->has_digests) {
        for (Level level = 0; level < LEVELS && span_has_more(&line); level++) {
            span_take_word(&line);
        }
        return span_take_rest(&line);
    }
    const char *comment = memchr(line.at, ';', span_length(line));
    line.at = comment != NULL ? comment + 1 : line.end;
    return span_take_rest(&line);
}

static Entry *find_entry(Baseline *baseline, uint64_t hash, Span line)
{
    Entry *entry = g_hash_table_lookup(baseline->by_hash, &hash);
    if (entry == NULL) {
        const Span name = name_in(baseline, line);
        entry = g_malloc0(sizeof *entry + span_length(name) + 1);
        entry->hash = hash;
        entry->pins[0] = g_array_new(false, false, sizeof(Pin));
        entry->pins[1] = g_array_new(false, false, sizeof(Pin));
        memcpy(entry->name, name.at, span_length(name));
        g_ptr_array_add(baseline->entries, entry);
        g_hash_table_add(baseline->by_hash, entry);
    }
    return entry;
}

static bool read_version(Parser *parser, Baseline *baseline)
{
    const Span number = span_take_rest(&parser->rest);
    if (!span_is(number, VERSION)) {
        return parser_fail_at(parser, "this release cannot read version", number, "%s", "");
    }
    if (!baseline->has_digests && baseline->entries->len > 0) {
        return parser_fail(parser, "the lines above are of version 1; write the baseline anew");
    }
    baseline->has_digests = true;
    return true;
}

static bool read_line(void *context, Parser *parser)
{
    Baseline *baseline = context;
    const Span whole = span_take_word(&parser->rest);
    Span word = whole;
    uint64_t hash = 0;
    if (span_is(word, "version")) {
        return read_version(parser, baseline);
    }
    if (span_is(word, FIRST_EDITION)) {
        baseline->first_edition = true;
        return true;
    }
    if (span_length(word) != HASH_DIGITS || !take_number(&word, 16, UINT64_MAX, &hash) ||
        span_length(word) != 0) {
        return parser_fail_at(parser, "", whole,
                              " is not the hash of a case; --write-baseline makes this file");
    }
    Entry *entry = find_entry(baseline, hash, parser->rest);
    uint64_t next_blit = 0;
    uint32_t last[ASPECTS] = {0};
    bool good = true;
    for (Level level = 0; good && !baseline->has_digests && level < LEVELS; level++) {
        span_has_more(&parser->rest);
        good = read_end(parser, entry, level);
    }
    while (good && baseline->has_digests && span_has_more(&parser->rest)) {
        good = read_pins(parser, entry, &next_blit, last);
    }
    return good;
}

static void free_entry(void *entry)
{
    g_array_unref(((Entry *)entry)->pins[0]);
    g_array_unref(((Entry *)entry)->pins[1]);
    g_free(entry);
}

static int compare_pins(const void *left, const void *right)
{
    const uint32_t one = ((const Pin *)left)->number;
    const uint32_t other = ((const Pin *)right)->number;
    return (one > other) - (one < other);
}

Baseline *baseline_read(const char *path, GString *error)
{
    Baseline *baseline = g_new(Baseline, 1);
    *baseline = (Baseline){.path = path,
                           .entries = g_ptr_array_new_with_free_func(free_entry),
                           .by_hash = g_hash_table_new(g_int64_hash, g_int64_equal)};
    if (!read_entries(path, read_line, baseline, error)) {
        g_clear_pointer(&baseline, baseline_free);
    }
    for (guint i = 0; baseline != NULL && i < 2 * baseline->entries->len; i++) {
        g_array_sort(((Entry *)baseline->entries->pdata[i / 2])->pins[i % 2], compare_pins);
    }
    return baseline;
}

void baseline_free(Baseline *baseline)
{
    g_hash_table_unref(baseline->by_hash);
    g_ptr_array_unref(baseline->entries);
    g_free(baseline);
}

bool baseline_has_digests(const Baseline *baseline)
{
    return baseline->has_digests;
}

bool baseline_is_of_first_edition(const Baseline *baseline)
{
    return baseline->first_edition || !baseline->has_digests;
}

/* ---- Writing ---- */

void baseline_append_heading(GString *text, bool first_edition)
{
    g_string_append(text, "; blitsim baseline: what the core does where it is not just like the "
                          "reference.\nversion " VERSION "\n");
    g_string_append(text, first_edition ? FIRST_EDITION "\n" : "");
}

/* It is 0 only if the aspect was just like the reference's. */
static uint32_t pinned_digest(const Result *result, Aspect aspect)
{
    const uint64_t digest = result->digests[aspect];
    return digest == 0 && !(result->failed & SET_OF(aspect))
               ? 0
               : (uint32_t)(digest % (SET_OF(DIGEST_DIGITS * DIGIT_BITS) - 1)) + 1;
}

static void end_line(BaselineCheck *check)
{
    GString *record = check->verdict->record;
    if (record->len > check->line_start) {
        g_string_append(record, " ; ");
        append_printable(record, check->name);
        g_string_append_c(record, '\n');
        check->line_start = record->len;
        check->next_blit = 0;
        memset(check->last_digests, 0, sizeof check->last_digests);
    }
}

static void begin_word(BaselineCheck *check, const Result *result)
{
    GString *record = check->verdict->record;
    if (record->len == check->line_start) {
        g_string_append_printf(record, "%016" PRIx64, check->verdict->hash);
    }
    g_string_append_c(record, ' ');
    if (result->is_read || result->number != check->next_blit) {
        g_string_append_printf(record, "%u", result->number);
    }
    check->next_blit = result->is_read ? check->next_blit : result->number + 1;
}

static void record_result(BaselineCheck *check, const Result *result)
{
    GString *record = check->verdict->record;
    const size_t start = record->len;
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        const uint32_t digest = pinned_digest(result, aspect);
        if (digest == 0) {
            continue;
        }
        if (record->len == start) {
            begin_word(check, result);
        }
        g_string_append_c(record, aspect_letters[aspect]);
        for (int i = DIGEST_DIGITS - 1; digest != check->last_digests[aspect] && i >= 0; i--) {
            g_string_append_c(record,
                              digest_digits[(digest >> DIGIT_BITS * i) % SET_OF(DIGIT_BITS)]);
        }
        check->last_digests[aspect] = digest;
    }
    if (record->len - check->line_start > LINE_WIDTH) {
        end_line(check);
    }
}

/* ---- Comparing ---- */

static const Entry *entry_of(const BaselineCheck *check)
{
    return g_hash_table_lookup(check->baseline->by_hash, &check->verdict->hash);
}

static void take_pins(BaselineCheck *check, const Result *result, uint32_t digests[ASPECTS])
{
    const Entry *entry = entry_of(check);
    const GArray *pins = entry != NULL ? entry->pins[result->is_read] : NULL;
    for (guint *i = &check->next_pin[result->is_read]; pins != NULL && *i < pins->len; ++*i) {
        const Pin *pin = &g_array_index(pins, Pin, *i);
        if (pin->number > result->number) {
            break;
        }
        digests[pin->aspect] = pin->number == result->number ? pin->digest : 0;
    }
}

/* The finding for the aspect's failure, or for what that follows from. */
static Finding finding_for(const Result *result, Aspect aspect)
{
    Finding findings[ASPECTS];
    const size_t count = findings_of(result, findings);
    for (size_t i = 0; i < count; i++) {
        if (findings[i].failure.kind == result->failures[aspect].kind) {
            return findings[i];
        }
    }
    return finding_make(&result->failures[aspect]);
}

static Finding describe_change(const Result *result, Aspect aspect, uint32_t then)
{
    const bool fails = result->failed & SET_OF(aspect);
    Failure failure =
        fails ? result->failures[aspect] : failure_make((Symptom){0}, &result->place, "");
    g_autofree char *detail = g_strdup_printf("%s%s", fails ? ": " : "", failure.message);
    failure.kind = FAILURE_CHANGED;
    failure.symptom = (Symptom){.kind = FAILURE_CHANGED};
    failure.level = result->policy->level;
    g_snprintf(failure.message, sizeof failure.message, "%s %u has changed in %s, which %s%s",
               result->is_read ? "read" : "blit", result->number, aspect_name(aspect),
               pinned_digest(result, aspect) == 0 ? "now equals the reference's"
               : then == 0                        ? "used to equal the reference's"
                                                  : "differs in another way",
               detail);
    return finding_make(&failure);
}

static bool fails_anew(const Result *result, Aspect aspect, const uint32_t then[ASPECTS])
{
    return then[aspect] == 0 && (result->failed & SET_OF(aspect)) &&
           result->failures[aspect].level <= result->policy->level;
}

static void compare_digests(BaselineCheck *check, const Result *result)
{
    Verdict *verdict = check->verdict;
    uint32_t then[ASPECTS] = {0};
    AspectSet mended = 0;
    AspectSet changed = 0;
    take_pins(check, result, then);
    for (Aspect aspect = 0; aspect < ASPECTS; aspect++) {
        const uint32_t now = pinned_digest(result, aspect);
        *(now == 0 ? &mended : &changed) |= now != then[aspect] ? SET_OF(aspect) : 0;
    }
    mended &= level_aspects(result->policy->level);
    changed &= level_aspects(result->policy->level);
    const Aspect first = (Aspect)g_bit_nth_lsf(changed, -1);
    if (changed != 0 && verdict->change < CHANGE_OTHER) {
        /* Offsets are measured from all the core's timing, so mending that may bring one out. And
         * a mended one may have made up for another deviation. */
        const Aspect aspect = fails_anew(result, ASPECT_FINISH, then) ? ASPECT_FINISH : first;
        const bool worse = verdict->change == CHANGE_NONE && mended == 0 &&
                           fails_anew(result, aspect, then) &&
                           result->failures[aspect].kind != FAILURE_OFFSET &&
                           !(check->offsets_have_moved && (SET_OF(aspect) & TIMING_ASPECTS));
        verdict->change = worse ? CHANGE_WORSE : CHANGE_OTHER;
        verdict->first_change =
            worse ? finding_for(result, aspect) : describe_change(result, first, then[first]);
    } else if (mended != 0) {
        verdict->change = MAX(verdict->change, CHANGE_MENDED);
    }
}

/* Version 1 accepts any failure from the recorded statement on, at the levels that failed. Its
 * release compared nothing in a blit with a waiver, and a write in mid-blit only at `cycles`. */
static void compare_steps(BaselineCheck *check, const Result *result)
{
    const Entry *entry = entry_of(check);
    Finding findings[ASPECTS];
    const size_t count = findings_of(result, findings);
    for (size_t i = 0; i < count && check->verdict->change < CHANGE_WORSE; i++) {
        const Failure *failure = &findings[i].failure;
        const Level level = result->raised != 0 ? result->policy->level : findings[i].lowest;
        const bool broke = failure_ends_device(failure->kind);
        const bool is_recorded =
            entry != NULL && entry->at[level].failed &&
            result->outcome->playing.step + STEPS_OF_LAG >= entry->at[level].step;
        const bool breaks_anew = is_recorded && broke && !entry->broke && result->raised == 0 &&
                                 failure->place.step <= entry->at[findings[i].lowest].step;
        if (breaks_anew || (!is_recorded && (broke || !(result->off & BLIT_ASPECTS)))) {
            check->verdict->change = CHANGE_WORSE;
            check->verdict->first_change = findings[i];
        }
    }
}

void baseline_take_result(BaselineCheck *check, const Result *result)
{
    if (check->name != NULL) {
        record_result(check, result);
    }
    if (check->baseline != NULL) {
        (check->baseline->has_digests ? compare_digests : compare_steps)(check, result);
    }
}

void baseline_end_case(BaselineCheck *check, Level level)
{
    const Entry *entry = check->baseline != NULL ? entry_of(check) : NULL;
    const Finding *finding = verdict_finding(check->verdict, 0);
    const Level passes_below = finding != NULL ? finding->lowest : level + 1;
    end_line(check);
    if (entry != NULL && passes_below > 0 && entry->at[passes_below - 1].failed) {
        check->verdict->change = MAX(check->verdict->change, CHANGE_MENDED);
    }
}

void baseline_note_case(Baseline *baseline, const Verdict *verdict)
{
    Entry *entry = g_hash_table_lookup(baseline->by_hash, &verdict->hash);
    baseline->changes[verdict->change]++;
    if (entry != NULL) {
        entry->met = true;
        entry->mended = verdict->change == CHANGE_MENDED;
    }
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
        g_string_append(text, mended ? ": mended: " : ": not played, or played otherwise: ");
        append_count(text, count, "case");
        g_string_append_printf(text, " (%s%s)\n", names->str,
                               count > MAX_NAMES_LISTED ? ", ..." : "");
    }
}

void baseline_append_changes(GString *text, const Baseline *baseline, bool of_shard)
{
    append_list(text, baseline, true);
    if (!of_shard) {
        append_list(text, baseline, false);
    }
    if (!baseline->has_digests) {
        append_printable(text, baseline->path);
        g_string_append(text, ": this baseline is of version 1. It has no digests, so it misses "
                              "most new faults in a case that failed. Write it anew.\n");
    }
    g_string_append_printf(text, "%" PRIu64 " mended, %" PRIu64 " changed, %" PRIu64 " worse\n",
                           baseline->changes[CHANGE_MENDED], baseline->changes[CHANGE_OTHER],
                           baseline->changes[CHANGE_WORSE]);
}
