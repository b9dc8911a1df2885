#include "run/causes.h"

#include <inttypes.h>
#include <string.h>

#include "run/artifacts.h"
#include "run/parts.h"
#include "util/child.h"

enum {
    MAX_FAILURES = 100000, /* that are grouped */
    MAX_EXAMPLES = 60,
    FEW_FAILURES = 4, /* tell too little, so that experiments must find their conditions */

    /* Simulated cycles for shrinking one case, before and after the run has spent its share. */
    LONG_SHRINKING = 50000000,
    SHORT_SHRINKING = 3000000,
    RUN_SHRINKING = 150000000,
};

typedef struct {
    Diagnosis diagnosis;
    GString *path; /* printable */
} Example;

typedef struct {
    const Group *group;
    const FailedCase *chief; /* from which the example is made */
    GArray *symptoms;        /* the chief's comes first */
    Level level;             /* the lowest at which it fails a case */
    uint64_t cases, failed, passed;
    bool has_entry; /* its conditions are borne out, by many failures or by experiment */
} Cause;

struct Causes {
    const Settings *settings;
    GString *error;
    Evidence evidence;
    GStringChunk *names;
    GHashTable *examples; /* by their FailedCase */
    uint64_t work;        /* that they have taken */
    GPtrArray *groups;
    GArray *list; /* of Cause */
    Parts parts;
};

static void free_example(void *example)
{
    g_string_free(((Example *)example)->path, true);
    g_free(example);
}

static void clear_cause(void *cause)
{
    g_array_unref(((Cause *)cause)->symptoms);
}

Causes *causes_new(const Settings *settings, GString *error)
{
    Causes *causes = g_new(Causes, 1);
    *causes = (Causes){
        .settings = settings,
        .error = error,
        .evidence = {.samples = g_array_new(false, false, sizeof(Sample)),
                     .stride = 1,
                     .failures = g_ptr_array_new_with_free_func(g_free)},
        .names = g_string_chunk_new(BUFSIZ),
        .examples = g_hash_table_new_full(NULL, NULL, NULL, free_example),
        .list = g_array_new(false, false, sizeof(Cause)),
    };
    g_array_set_clear_func(causes->list, clear_cause);
    return causes;
}

void causes_free(Causes *causes)
{
    parts_clear(&causes->parts);
    g_array_unref(causes->list);
    g_clear_pointer(&causes->groups, g_ptr_array_unref);
    g_hash_table_unref(causes->examples);
    g_string_chunk_free(causes->names);
    g_ptr_array_unref(causes->evidence.failures);
    g_array_unref(causes->evidence.samples);
    g_free(causes);
}

/* ---- As the cases end ---- */

static bool is_full(const Causes *causes)
{
    return causes->evidence.failures->len >= MAX_FAILURES;
}

void causes_add_samples(Causes *causes, const Verdict *verdict)
{
    for (guint i = 0; i < verdict->samples->len && !is_full(causes); i++) {
        evidence_add_sample(&causes->evidence, &g_array_index(verdict->samples, Sample, i));
    }
}

/* NULL if the run is to end quickly, or has made enough. */
static Example *make_example(Causes *causes, const FailedCase *failed, ShrinkLimits limits,
                             GString *details)
{
    if (causes->settings->fail_fast || interrupt_signal() != 0 || causes->error->len > 0 ||
        g_hash_table_size(causes->examples) >= MAX_EXAMPLES) {
        return NULL;
    }
    g_autoptr(GString) scenario = g_string_new(NULL);
    limits.work = causes->work < RUN_SHRINKING ? LONG_SHRINKING : SHORT_SHRINKING;
    const Diagnosis diagnosis = diagnose(causes->settings, failed, limits, scenario);
    causes->work += diagnosis.work;
    if (scenario->len == 0) {
        return NULL;
    }
    Example *example = g_new(Example, 1);
    *example = (Example){diagnosis, g_string_new(NULL)};
    artifacts_save_example(causes->settings, failed, &diagnosis, scenario, example->path, details,
                           causes->error);
    return example;
}

static void keep_example(Causes *causes, const FailedCase *failed, Example *example)
{
    if (example != NULL) {
        g_hash_table_insert(causes->examples, (void *)failed, example);
    }
}

void causes_add_failure(Causes *causes, const FailedCase *failed, GString *details)
{
    Example *example =
        details != NULL ? make_example(causes, failed, (ShrinkLimits){0}, details) : NULL;
    if (!finding_has_cause(&failed->finding) || is_full(causes)) {
        g_clear_pointer(&example, free_example);
        return;
    }
    FailedCase *kept = g_memdup2(failed, sizeof *failed);
    kept->name = g_string_chunk_insert(causes->names, failed->name);
    g_ptr_array_add(causes->evidence.failures, kept);
    keep_example(causes, kept, example);
}

/* ---- At the end ---- */

static const Example *example_of(const Causes *causes, const FailedCase *failed)
{
    return g_hash_table_lookup(causes->examples, failed);
}

static bool is_doubtful(const Group *group)
{
    return group->members->len < FEW_FAILURES || group->vague || group->sparse;
}

/* The conditions of other groups that a blit with these traits meets, or does
 * not. */
static GArray *find_rivals(const Causes *causes, const Group *group, TraitSet traits, bool met)
{
    GArray *rivals = g_array_new(false, false, sizeof(Conditions));
    for (guint i = 0; i < causes->groups->len; i++) {
        const Group *other = causes->groups->pdata[i];
        if (other != group && !is_doubtful(other) &&
            conditions_hold(other->conditions, traits) == met) {
            g_array_append_val(rivals, other->conditions);
        }
    }
    return rivals;
}

/* The member that fails at the lowest level, with the commonest symptom there, and has least to do
 * with other causes. One that has been saved already will do, if it has kept the conditions. */
static const FailedCase *choose_chief(const Causes *causes, const Group *group)
{
    uint32_t alike[LEVELS][FAILURE_KINDS] = {0};
    for (guint i = 0; i < group->members->len; i++) {
        const Finding *finding = &((const FailedCase *)group->members->pdata[i])->finding;
        alike[finding->lowest][finding->failure.kind]++;
    }
    const FailedCase *chief = NULL;
    uint64_t least = UINT64_MAX;
    for (guint i = 0; i < group->members->len; i++) {
        const FailedCase *member = group->members->pdata[i];
        const Example *example = example_of(causes, member);
        const bool shrunk = example != NULL && example->diagnosis.tested;
        const Finding *finding = shrunk ? &example->diagnosis.finding : &member->finding;
        const TraitSet traits = finding->failure.place.traits;
        g_autoptr(GArray) rivals = find_rivals(causes, group, traits, true);
        const uint64_t doubts = rivals->len + !conditions_hold(group->conditions, traits);
        const uint64_t rarity = MAX_FAILURES - alike[finding->lowest][finding->failure.kind];
        const uint64_t rank = (uint64_t)finding->lowest << 48 | rarity << 16 | doubts;
        chief = rank < least ? member : chief;
        least = MIN(least, rank);
    }
    return chief;
}

static bool has_symptom(const Cause *cause, Symptom symptom)
{
    for (guint i = 0; i < cause->symptoms->len; i++) {
        if (symptoms_are_equal(g_array_index(cause->symptoms, Symptom, i), symptom)) {
            return true;
        }
    }
    return false;
}

static Cause make_cause(const Causes *causes, const Group *group, const FailedCase *chief)
{
    Cause cause = {.group = group,
                   .chief = chief,
                   .symptoms = g_array_new(false, false, sizeof(Symptom)),
                   .level = chief->finding.lowest,
                   .passed = group_count_passes(&causes->evidence, group)};
    g_autoptr(GHashTable) cases = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) results = g_hash_table_new(NULL, NULL);
    g_array_append_val(cause.symptoms, chief->finding.failure.symptom);
    for (guint i = 0; i < group->members->len; i++) {
        FailedCase *member = group->members->pdata[i];
        const Finding *finding = &member->finding;
        cause.cases += g_hash_table_add(cases, &member->index) ? 1 : 0;
        if (g_hash_table_add(results,
                             GSIZE_TO_POINTER(digest_of(member->index, finding->number)))) {
            cause.failed += finding->count;
        }
        if (!has_symptom(&cause, finding->failure.symptom)) {
            g_array_append_val(cause.symptoms, finding->failure.symptom);
        }
    }
    return cause;
}

/* Wrong results come before wrong timing, and common failures before rare ones. */
static int compare_causes(const void *left_slot, const void *right_slot)
{
    const Cause *left = left_slot;
    const Cause *right = right_slot;
    if (left->level != right->level) {
        return left->level < right->level ? -1 : 1;
    }
    return (left->cases < right->cases) - (left->cases > right->cases);
}

void causes_find(Causes *causes)
{
    g_autoptr(GString) unseen = g_string_new(NULL);
    bool clxdat_fails = false;
    causes->groups = groups_find(&causes->evidence);
    for (guint i = 0; i < causes->groups->len; i++) {
        Group *group = causes->groups->pdata[i];
        const FailedCase *chief = choose_chief(causes, group);
        if (example_of(causes, chief) == NULL) {
            g_autoptr(GArray) rivals =
                find_rivals(causes, group, chief->finding.failure.place.traits, false);
            const ShrinkLimits limits = {.kept = group->conditions, .avoided = rivals};
            keep_example(causes, chief, make_example(causes, chief, limits, unseen));
        }
        const Example *example = example_of(causes, chief);
        const bool tested = example != NULL && example->diagnosis.tested;
        if (tested && is_doubtful(group)) {
            group_narrow(&causes->evidence, causes->groups, group, example->diagnosis.conditions);
        }
        const FailureKind kind = chief->finding.failure.kind;
        Cause cause = make_cause(causes, group, chief);
        cause.has_entry = kind == FAILURE_OFFSET || kind == FAILURE_STUCK ||
                          (tested ? !group->vague : !is_doubtful(group));
        g_array_append_val(causes->list, cause);
        clxdat_fails |= kind == FAILURE_CLXDAT;
    }
    if (clxdat_fails && !causes->settings->fail_fast) {
        parts_try(&causes->parts, causes->settings, causes->error);
    }
    g_array_sort(causes->list, compare_causes);
}

/* ---- Printing ---- */

static Symptom symptom_of(const Cause *cause, guint i)
{
    return g_array_index(cause->symptoms, Symptom, i);
}

/* Where the manual gives the rule that the cause most likely breaks, or NULL. */
static const char *find_rule(const Cause *cause)
{
    const TraitSet with = cause->group->conditions.with;
    const FailureKind kind = symptom_of(cause, 0).kind;
    if (kind >= FAILURE_STOPPED) {
        return NULL;
    }
    const struct {
        bool applies;
        const char *place;
    } rules[] = {
        {(with & TRAIT(COLLISIONS)) != 0, "display.md"},
        {kind == FAILURE_BUS_RULE || kind == FAILURE_OFFSET, "your-core.md"},
        {(with & LIVE_TRAITS) != 0, "hardware.md#writes-during-a-blit"},
        {kind == FAILURE_BBUSY || kind == FAILURE_IRQ, "hardware.md#bbusy-and-the-interrupt"},
        {kind == FAILURE_BZERO || kind == FAILURE_RUNNING_BZERO, "hardware.md#bzero"},
        {(with & TRAIT(LINE)) != 0, "hardware.md#line-mode"},
        {kind == FAILURE_ADDRESS, "hardware.md#pointers"},
        {failure_family(kind) == FAILURE_DATA, "hardware.md#area-mode"},
        {true, "hardware.md#cycles"},
    };
    size_t i = 0;
    while (!rules[i].applies) {
        i++;
    }
    return rules[i].place;
}

static void append_title(GString *text, const Cause *cause)
{
    g_string_append(text, cause->group->vague && !cause->has_entry ? "unexplained: " : "");
    conditions_append(text, cause->group->conditions, false);
    g_string_append(text, conditions_count(cause->group->conditions) > 0 ? ": " : "");
    g_string_append(text, symptom_words(symptom_of(cause, 0)).text);
}

static void append_share(GString *text, const Cause *cause)
{
    if (symptom_of(cause, 0).kind == FAILURE_OFFSET) {
        g_string_append(text, "every blit has this offset");
        return;
    }
    g_string_append_printf(text, "%" PRIu64 " of %" PRIu64 " such %s fail", cause->failed,
                           cause->failed + cause->passed,
                           cause->chief->finding.of_read ? "reads" : "blits");
}

static void append_example(GString *text, const Causes *causes, const Cause *cause)
{
    const Example *example = example_of(causes, cause->chief);
    append_printable(text, example != NULL ? example->path->str : cause->chief->name);
}

/* How many symptoms of a family show that it is chance which of them comes. That is soon so after a
 * write in mid-blit. A plain fault of timing has one for each channel and edge that it moves. */
static uint32_t many_symptoms(const Group *group)
{
    return group->conditions.with & (LIVE_TRAITS | TRAIT(LIVE) | TRAIT(LATE_SETUP)) ? 2
           : group->families == SET_OF(FAILURE_ACCESS_CYCLE)                        ? 8
                                                                                    : 3;
}

/* Its line for a known-deviations file. */
static void append_entry(GString *text, const Cause *cause, const char *indent)
{
    const size_t start = text->len;
    uint32_t in_family[FAILURE_KINDS] = {0};
    if (!cause->has_entry) {
        return;
    }
    for (guint i = 0; i < cause->symptoms->len; i++) {
        in_family[failure_family(symptom_of(cause, i).kind)]++;
    }
    g_string_append_printf(text, "%scause %s", indent, level_name(cause->level));
    for (guint i = 0; i < cause->symptoms->len; i++) {
        const Symptom symptom = symptom_of(cause, i);
        const FailureKind kind = failure_family(symptom.kind);
        const char *family =
            in_family[kind] >= many_symptoms(cause->group) ? failure_family_name(kind) : NULL;
        g_autofree char *word =
            g_strdup_printf(" \"%s\"", family != NULL ? family : symptom_words(symptom).text);
        g_string_append(text, strstr(text->str + start, word) == NULL ? word : "");
    }
    g_string_append(text, conditions_count(cause->group->conditions) > 0 ? " " : "");
    conditions_append(text, cause->group->conditions, true);
    g_string_append_c(text, '\n');
}

static void append_plain(GString *text, const Causes *causes, const Cause *cause)
{
    append_count(g_string_append(text, "  "), cause->cases, "case");
    append_title(g_string_append(text, ": "), cause);
    g_string_append_printf(text, ", from level %s up\n    ", level_name(cause->level));
    append_share(text, cause);
    append_example(g_string_append(text, "\n    example: "), causes, cause);
    g_string_append_c(text, '\n');
    if (symptom_of(cause, 0).kind == FAILURE_CLXDAT) {
        parts_append_suspects(text, &causes->parts, cause->group->conditions);
    }
    if (find_rule(cause) != NULL) {
        g_string_append_printf(text, "    rule:    docs/%s\n", find_rule(cause));
    }
    append_entry(text, cause, "    ");
}

static void append_table_row(GString *text, const Causes *causes, const Cause *cause)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    g_string_append_printf(text, "| %" PRIu64 " | ", cause->cases);
    append_title(cell, cause);
    append_markup(text, cell->str, MARKDOWN_SPECIALS);
    g_string_append_printf(text, " | %s | ", level_name(cause->level));
    append_share(text, cause);
    append_example(g_string_truncate(cell, 0), causes, cause);
    append_markup(g_string_append(text, " | "), cell->str, MARKDOWN_SPECIALS);
    g_string_append_printf(text, " | %s |\n", find_rule(cause) != NULL ? find_rule(cause) : "");
}

void causes_append(GString *text, const Causes *causes, bool markdown)
{
    if (causes->list->len == 0) {
        return;
    }
    g_autoptr(GString) entries = g_string_new(NULL);
    parts_append(text, &causes->parts, markdown);
    g_string_append(
        text, markdown ? "\n### Causes\n\n| cases | cause | from level | share | example | rule |"
                         "\n| --: | --- | --- | --- | --- | --- |\n"
                       : "Failures, grouped:\n");
    for (guint i = 0; i < causes->list->len; i++) {
        const Cause *cause = &g_array_index(causes->list, Cause, i);
        (markdown ? append_table_row : append_plain)(text, causes, cause);
        append_entry(entries, cause, "");
    }
    if (is_full(causes)) {
        g_string_append_printf(text, "%sOnly the first %d failures were grouped.\n",
                               markdown ? "\n" : "  ", MAX_FAILURES);
    }
    if (entries->len > 0 && markdown) {
        g_string_append_printf(
            text, "\nIn a `--known` file, these lines accept them:\n\n```\n%s```\n", entries->str);
    } else if (entries->len > 0) {
        g_string_append(text, "  To accept a cause, copy its last line into a file for --known.\n");
    }
}
