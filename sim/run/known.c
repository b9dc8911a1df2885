#include "run/known.h"

#include <string.h>

#include "run/conditions.h"
#include "util/files.h"

typedef enum {
    ENTRY_FEATURE,
    ENTRY_CASE,
    ENTRY_CAUSE,
} EntryKind;

typedef struct {
    EntryKind kind;
    uint32_t line;
    char *name;        /* of a case */
    GArray *symptoms;  /* of a cause */
    uint32_t families; /* likewise: a set of the kinds that stand for them */
    bool has_unknown_symptom;
    Feature feature;
    Level level; /* the lowest at which it accepts */
    Conditions conditions;
    FeatureSet blanket;
    bool tried, needed;
} Entry;

struct Known {
    const char *path;
    GPtrArray *entries;  /* all, in the file's order */
    GPtrArray *rules;    /* those for features and causes */
    GHashTable *by_name; /* those for cases */
};

enum {
    MAX_RULES = 1000, /* each is tried on every case */
};

bool read_entries(const char *path, bool (*read)(void *context, Parser *parser), void *context,
                  GString *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) cause = g_string_new(NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    if (!files_read_up_to(path, MAX_FILE_BYTES, text, error)) {
        return false;
    }
    Parser parser = {.path = path, .cause = cause, .name = name};
    const char *end = text->str + text->len;
    const char *line_end = memchr(text->str, '\n', text->len) != NULL ? "\n" : "\r";
    bool good = true;
    for (const char *at = text->str; good && at < end;) {
        const char *stop = at + strcspn(at, line_end);
        parser.line++;
        parser.rest = (Span){at, stop};
        good = stop < end && *stop == '\0'
                   ? parser_fail(&parser, "this is not text; save the file as UTF-8")
                   : !span_has_more(&parser.rest) || read(context, &parser);
        at = stop + 1;
    }
    if (!good) {
        append_printable(error, path);
        g_string_append_printf(error, ":%u: %s", parser.line, cause->str);
    }
    return good;
}

static Suggestion take_word(Parser *parser)
{
    const Span word = span_take_word(&parser->rest);
    return (Suggestion){.word = word.at, .length = span_length(word)};
}

static bool names(Suggestion *word, const char *name)
{
    suggestion_consider(word, name);
    return span_is((Span){word->word, word->word + word->length}, name);
}

static bool read_level(Parser *parser, Entry *entry)
{
    Suggestion word = take_word(parser);
    while (entry->level < LEVELS && !names(&word, level_name(entry->level))) {
        entry->level++;
    }
    return entry->level < LEVELS || parser_fail_unknown(parser, "level", &word);
}

static bool read_feature(Parser *parser, Entry *entry)
{
    Suggestion word = take_word(parser);
    while (entry->feature < FEATURES && !names(&word, feature_name(entry->feature))) {
        entry->feature++;
    }
    if (entry->feature == FEATURES) {
        return parser_fail_unknown(parser, "feature", &word);
    }
    return !span_has_more(&parser->rest) || read_level(parser, entry);
}

static bool read_case(Parser *parser, Entry *entry)
{
    g_string_truncate(parser->name, 0);
    if (!span_take_quoted(&parser->rest, parser->name)) {
        const Span plain = span_take_rest(&parser->rest);
        g_string_append_len(parser->name, plain.at, (gssize)span_length(plain));
    }
    entry->name = g_strdup(parser->name->str);
    return true;
}

static bool has_symptom(const Entry *entry, Symptom symptom)
{
    for (guint i = 0; i < entry->symptoms->len; i++) {
        if (symptoms_are_equal(g_array_index(entry->symptoms, Symptom, i), symptom)) {
            return true;
        }
    }
    return entry->families & SET_OF(failure_family(symptom.kind));
}

/* Files of earlier releases name four offsets in one symptom. */
static bool add_offsets(Entry *entry, const char *words)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^offsets: start ([-+]\\d+), BBUSY ([-+]\\d+) and ([-+]\\d+), interrupt ([-+]\\d+)$", words,
        0, 0);
    const bool matches = g_strv_length(parts) > 1;
    for (Stream stream = 0; matches && stream <= STREAM_IRQ; stream++) {
        const Symptom symptom =
            offset_symptom(stream, (int32_t)g_ascii_strtoll(parts[stream + 1], NULL, 10));
        g_array_append_val(entry->symptoms, symptom);
    }
    return matches;
}

static void add_symptom(Entry *entry, const char *words)
{
    Symptom symptom;
    for (FailureKind kind = 0; kind < FAILURE_KINDS; kind++) {
        const char *family = failure_family_name(kind);
        if (family != NULL && g_ascii_strcasecmp(words, family) == 0) {
            entry->families |= SET_OF(failure_family(kind));
            return;
        }
    }
    if (symptom_find(words, &symptom)) {
        g_array_append_val(entry->symptoms, symptom);
    } else if (!add_offsets(entry, words)) {
        entry->has_unknown_symptom = true;
    }
}

/* The features of which a cause accepts every wrong result, as it has no condition but the mode. */
static FeatureSet blanket_of(const Entry *entry)
{
    const Conditions *conditions = &entry->conditions;
    if (entry->level > LEVEL_RESULTS || ((conditions->with | conditions->without) & ~MODE_TRAITS)) {
        return 0;
    }
    const TraitSet modes = conditions_modes(*conditions);
    const bool blits = entry->families & SET_OF(FAILURE_DATA);
    const bool frames = entry->families & SET_OF(FAILURE_CLXDAT);
    return (blits && (modes & TRAIT(AREA)) ? SET_OF(FEATURE_AREA) : 0) |
           (blits && (modes & TRAIT(FILL)) ? SET_OF(FEATURE_FILL) : 0) |
           (blits && (modes & TRAIT(LINE)) ? SET_OF(FEATURE_LINE) : 0) |
           (frames && (modes & TRAIT(COLLISIONS)) ? SET_OF(FEATURE_COLLISIONS) : 0);
}

static bool read_cause(Parser *parser, Entry *entry)
{
    g_string_truncate(parser->name, 0);
    if (!read_level(parser, entry)) {
        return false;
    }
    while (span_has_more(&parser->rest) && span_take_quoted(&parser->rest, parser->name)) {
        /* A line copied from a web page may have no-break spaces. */
        g_autofree char *text = g_utf8_make_valid(parser->name->str, -1);
        g_autofree char *words = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
        add_symptom(entry, words);
        g_string_truncate(parser->name, 0);
    }
    if (entry->symptoms->len == 0 && entry->families == 0 && !entry->has_unknown_symptom) {
        return parser_fail(parser, "a symptom must follow the level, in straight quotes");
    }
    while (span_has_more(&parser->rest)) {
        Suggestion word = take_word(parser);
        if (!conditions_add(&entry->conditions, &word)) {
            return parser_fail_unknown(parser, "condition", &word);
        }
    }
    entry->blanket = blanket_of(entry);
    return true;
}

static bool read_entry(void *context, Parser *parser)
{
    static const struct {
        const char *keyword;
        bool (*read)(Parser *parser, Entry *entry);
    } kinds[] = {{"feature", read_feature}, {"case", read_case}, {"cause", read_cause}};
    Known *known = context;
    Entry *entry = g_new0(Entry, 1);
    entry->line = parser->line;
    entry->symptoms = g_array_new(false, false, sizeof(Symptom));
    g_ptr_array_add(known->entries, entry);

    const Span keyword = span_take_word(&parser->rest);
    while (entry->kind < G_N_ELEMENTS(kinds) && !span_is(keyword, kinds[entry->kind].keyword)) {
        entry->kind++;
    }
    if (entry->kind == G_N_ELEMENTS(kinds)) {
        return parser_fail_at(parser, "unknown entry", keyword,
                              "; a line starts with `feature`, `case` or `cause`");
    }
    if (!span_has_more(&parser->rest)) {
        return parser_fail_at(parser, "a name is missing after", keyword, "%s", "");
    }
    if (!kinds[entry->kind].read(parser, entry)) {
        return false;
    }
    if (span_has_more(&parser->rest)) {
        return parser_fail_at(parser, "unexpected", span_take_rest(&parser->rest), "%s", "");
    }
    if (entry->kind == ENTRY_CASE) {
        g_hash_table_insert(known->by_name, entry->name, entry);
    } else {
        g_ptr_array_add(known->rules, entry);
    }
    return known->rules->len <= MAX_RULES ||
           parser_fail(parser, "more than %d features and causes; use a baseline", MAX_RULES);
}

static void free_entry(void *entry)
{
    g_free(((Entry *)entry)->name);
    g_array_unref(((Entry *)entry)->symptoms);
    g_free(entry);
}

Known *known_read(const char *path, GString *error)
{
    Known *known = g_new(Known, 1);
    *known = (Known){path, g_ptr_array_new_with_free_func(free_entry), g_ptr_array_new(),
                     g_hash_table_new(g_str_hash, g_str_equal)};
    if (path != NULL && !read_entries(path, read_entry, known, error)) {
        g_clear_pointer(&known, known_free);
    }
    return known;
}

void known_free(Known *known)
{
    g_hash_table_unref(known->by_name);
    g_ptr_array_unref(known->rules);
    g_ptr_array_unref(known->entries);
    g_free(known);
}

/* Any earlier blit can have left the wrong pointers or data. */
static FeatureSet suspected_features(const Place *place)
{
    const FeatureSet display = SET_OF(FEATURE_COLLISIONS);
    return place->features & display ? display : (place->used | place->features) & ~display;
}

static bool matches(const Entry *entry, const Finding *finding)
{
    const Failure *failure = &finding->failure;
    if (entry->kind == ENTRY_CASE) {
        return true;
    }
    return entry->level <= finding->lowest &&
           (entry->kind == ENTRY_FEATURE
                ? (suspected_features(&failure->place) & SET_OF(entry->feature)) != 0
                : conditions_hold(entry->conditions, failure->place.traits) &&
                      has_symptom(entry, failure->symptom));
}

static uint32_t apply(Entry *entry, const Finding *finding)
{
    const FailureKind kind = finding->failure.kind;
    const bool never_ends = kind == FAILURE_HANG || kind == FAILURE_STUCK;
    if (entry == NULL || failure_is_the_cases(kind) || !matches(entry, finding)) {
        return 0;
    }
    entry->needed = true;
    return never_ends && entry->kind != ENTRY_CAUSE ? 0 : entry->line;
}

uint32_t known_accepts(Known *known, const char *name, const Finding *finding)
{
    uint32_t line = apply(g_hash_table_lookup(known->by_name, name), finding);
    for (guint i = 0; i < known->rules->len; i++) {
        const uint32_t accepting = apply(known->rules->pdata[i], finding);
        line = line != 0 ? line : accepting;
    }
    return line;
}

static bool covers(const Entry *entry, const Sample *sample)
{
    return entry->kind == ENTRY_FEATURE ? (sample->features & SET_OF(entry->feature)) != 0
                                        : conditions_hold(entry->conditions, sample->traits);
}

void known_note_case(Known *known, const CaseResult *result)
{
    const GArray *samples = result->verdict->samples;
    for (guint i = 0; i < known->rules->len; i++) {
        Entry *entry = known->rules->pdata[i];
        for (guint j = 0; j < samples->len && !entry->tried; j++) {
            const Sample *sample = &g_array_index(samples, Sample, j);
            entry->tried = sample->compared_levels >> entry->level != 0 && covers(entry, sample);
        }
    }
    Entry *by_name = g_hash_table_lookup(known->by_name, result->name);
    if (by_name != NULL) {
        by_name->tried = true;
    }
}

FeatureSet known_leaves(const Known *known, const CaseResult *result)
{
    FeatureSet left = result->verdict->checked;
    for (guint i = 0; i < known->rules->len; i++) {
        const Entry *entry = known->rules->pdata[i];
        if (entry->kind == ENTRY_FEATURE && entry->level == LEVEL_RESULTS &&
            (result->verdict->checked & SET_OF(entry->feature))) {
            left &= entry->feature == FEATURE_COLLISIONS ? BLITTER_FEATURES : ~BLITTER_FEATURES;
        }
        left &= ~entry->blanket;
    }
    return g_hash_table_contains(known->by_name, result->name) ? 0 : left & UNIT_FEATURES;
}

void known_append_stale(GString *text, const Known *known)
{
    for (guint i = 0; i < known->entries->len; i++) {
        const Entry *entry = known->entries->pdata[i];
        if (!entry->has_unknown_symptom && (!entry->tried || entry->needed)) {
            continue;
        }
        append_printable(text, known->path);
        g_string_append_printf(text, ":%u: ", entry->line);
        if (entry->has_unknown_symptom) {
            g_string_append(text, "a symptom on this line is none that blitsim reports\n");
        } else if (entry->kind == ENTRY_CAUSE) {
            g_string_append(text, "no case of this run fails by this cause\n");
        } else {
            g_string_append(text, entry->kind == ENTRY_CASE ? "case " : "feature ");
            append_printable(text, entry->kind == ENTRY_CASE ? entry->name
                                                             : feature_name(entry->feature));
            g_string_append(text, " no longer fails in this run\n");
        }
    }
}
