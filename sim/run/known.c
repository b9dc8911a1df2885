#include "run/waivers.h"

#include <string.h>

#include "util/files.h"

typedef enum {
    ENTRY_FEATURE,
    ENTRY_CASE,
    ENTRY_CAUSE,
} EntryKind;

typedef struct {
    EntryKind kind;
    uint32_t line;
    char *name;          /* of a case */
    GPtrArray *symptoms; /* of a cause */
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

bool waivers_read_lines(const char *path, bool (*read)(void *context, Parser *parser),
                        void *context, GString *error)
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

static bool has_symptom(const Entry *entry, const char *symptom)
{
    return g_ptr_array_find_with_equal_func(entry->symptoms, symptom, g_str_equal, NULL);
}

/* The features of which a cause accepts every wrong result, as it has no condition but the mode. */
static FeatureSet blanket_of(const Entry *entry)
{
    const Conditions *conditions = &entry->conditions;
    if (entry->level > LEVEL_RESULTS || ((conditions->with | conditions->without) & ~MODE_TRAITS)) {
        return 0;
    }
    const TraitSet modes = conditions_modes(*conditions);
    const bool blits = has_symptom(entry, failure_family_name(&(Failure){.kind = FAILURE_DATA}));
    const bool frames = has_symptom(entry, failure_family_name(&(Failure){.kind = FAILURE_CLXDAT}));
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
        g_ptr_array_add(entry->symptoms, g_utf8_normalize(text, -1, G_NORMALIZE_NFKC));
        g_string_truncate(parser->name, 0);
    }
    if (entry->symptoms->len == 0) {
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
    entry->symptoms = g_ptr_array_new_with_free_func(g_free);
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
    g_ptr_array_unref(((Entry *)entry)->symptoms);
    g_free(entry);
}

Known *known_read(const char *path, GString *error)
{
    Known *known = g_new(Known, 1);
    *known = (Known){path, g_ptr_array_new_with_free_func(free_entry), g_ptr_array_new(),
                     g_hash_table_new(g_str_hash, g_str_equal)};
    if (path != NULL && !waivers_read_lines(path, read_entry, known, error)) {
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

bool known_can_accept(FailureKind kind)
{
    return kind != FAILURE_EXPECT && kind != FAILURE_TRUTH;
}

static bool has_feature(const Entry *entry, const Verdict *verdict, Level level)
{
    return entry->kind == ENTRY_FEATURE && entry->level <= level &&
           (verdict->at[level].features & SET_OF(entry->feature));
}

static bool accepts(const Entry *entry, const Verdict *verdict, const Finding *finding)
{
    if (entry->kind != ENTRY_CAUSE) {
        return entry->kind == ENTRY_CASE || has_feature(entry, verdict, finding->lowest);
    }
    return entry->level <= finding->lowest && conditions_hold(entry->conditions, finding->traits) &&
           (has_symptom(entry, finding->failure.symptom) ||
            has_symptom(entry, failure_family_name(&finding->failure)));
}

/* Returns the set of the findings that the entry accepts. */
static uint32_t apply(Entry *entry, const Verdict *verdict, Level highest, uint32_t *line)
{
    uint32_t accepted = 0;
    for (uint32_t i = 0; i < verdict->finding_count; i++) {
        const Finding *finding = &verdict->findings[i];
        if (accepts(entry, verdict, finding)) {
            entry->needed = true;
            const FailureKind kind = finding->failure.kind;
            const bool named = kind != FAILURE_HANG || entry->kind == ENTRY_CAUSE;
            accepted |= known_can_accept(kind) && named ? SET_OF(i) : 0;
            *line = entry->line;
        }
    }
    entry->tried |= entry->kind == ENTRY_FEATURE ? has_feature(entry, verdict, highest)
                                                 : entry->level <= highest;
    return accepted;
}

uint32_t known_filter(Known *known, const CaseResult *result, Level highest, uint32_t *line)
{
    uint32_t left = SET_OF(result->verdict.finding_count) - 1;
    for (guint i = 0; i < known->rules->len; i++) {
        left &= ~apply(known->rules->pdata[i], &result->verdict, highest, line);
    }
    Entry *by_name = g_hash_table_lookup(known->by_name, result->name);
    return by_name != NULL ? left & ~apply(by_name, &result->verdict, highest, line) : left;
}

FeatureSet known_leaves(const Known *known, const CaseResult *result)
{
    FeatureSet left = result->verdict.checked;
    for (guint i = 0; i < known->rules->len; i++) {
        const Entry *entry = known->rules->pdata[i];
        if (has_feature(entry, &result->verdict, LEVEL_RESULTS)) {
            left &= entry->feature == FEATURE_COLLISIONS ? BLITTER_FEATURES : ~BLITTER_FEATURES;
        }
        left &= ~entry->blanket;
    }
    left &= UNIT_FEATURES;
    return g_hash_table_contains(known->by_name, result->name) ? 0 : left;
}

void known_append_stale(GString *text, const Known *known)
{
    for (guint i = 0; i < known->entries->len; i++) {
        const Entry *entry = known->entries->pdata[i];
        if (!entry->tried || entry->needed) {
            continue;
        }
        append_printable(text, known->path);
        g_string_append_printf(text, ":%u: ", entry->line);
        if (entry->kind == ENTRY_CAUSE) {
            g_string_append(text, "no case of this run fails by this cause\n");
        } else {
            g_string_append(text, entry->kind == ENTRY_CASE ? "case " : "feature ");
            append_printable(text, entry->kind == ENTRY_CASE ? entry->name
                                                             : feature_name(entry->feature));
            g_string_append(text, " no longer fails in this run\n");
        }
    }
}
