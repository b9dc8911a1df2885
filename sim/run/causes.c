#include "run/causes.h"

#include <string.h>

/* Two findings that differ in a detail may well have two causes. So many show that the detail does
 * not matter. */
enum {
    ENOUGH = 3,
};

static void free_cause(void *pointer)
{
    Cause *cause = pointer;
    g_array_unref(cause->failures);
    g_free(cause->example);
    g_free(cause);
}

GPtrArray *causes_new(void)
{
    return g_ptr_array_new_with_free_func(free_cause);
}

static const Failure *failure_of(const Cause *cause, guint i)
{
    return &g_array_index(cause->failures, Failure, i);
}

static bool has_family(const Cause *cause, const Failure *failure)
{
    uint32_t members = 0;
    for (guint i = 0; i < cause->failures->len; i++) {
        members += failure_family(failure_of(cause, i)->kind) == failure_family(failure->kind);
    }
    return members >= ENOUGH && failure_family_name(failure->kind) != NULL;
}

static bool has_symptom(const Cause *cause, const Failure *failure)
{
    for (guint i = 0; i < cause->failures->len; i++) {
        if (symptoms_are_equal(failure_of(cause, i)->symptom, failure->symptom)) {
            return true;
        }
    }
    return has_family(cause, failure);
}

static void add_symptom(Cause *cause, const Failure *failure)
{
    if (!has_symptom(cause, failure)) {
        g_array_append_vals(cause->failures, failure, 1);
    }
}

Cause *causes_find(const GPtrArray *causes, const Finding *finding)
{
    for (guint i = 0; i < causes->len; i++) {
        Cause *cause = causes->pdata[i];
        if (cause->level <= finding->lowest &&
            conditions_hold(cause->conditions, finding->failure.place.traits) &&
            has_symptom(cause, &finding->failure)) {
            return cause;
        }
    }
    return NULL;
}

/* ---- Merging ---- */

static bool agree_but_for(const Cause *one, const Cause *other, TraitSet loose)
{
    const Conditions *a = &one->conditions;
    const Conditions *b = &other->conditions;
    return (((a->with ^ b->with) | (a->without ^ b->without)) & ~loose) == 0;
}

/* Whether a wrong result shows in a word, in memory or in BZERO is chance. */
static bool covers(const Cause *wide, const Cause *narrow)
{
    const Failure *failure = failure_of(narrow, 0);
    return wide->level <= narrow->level &&
           (has_symptom(wide, failure) ||
            (failure_family(failure->kind) == FAILURE_DATA &&
             failure_family(failure_of(wide, 0)->kind) == FAILURE_DATA &&
             failure_of(wide, 0)->kind != FAILURE_BZERO)) &&
           conditions_include(wide->conditions, narrow->conditions);
}

/* Some bit of the minterm is needed to see most faults, and an experiment never changes LINE. */
static bool are_one(const Cause *one, const Cause *other)
{
    const Failure *a = failure_of(one, 0);
    const Failure *b = failure_of(other, 0);
    if (symptoms_are_equal(a->symptom, b->symptom) &&
        agree_but_for(one, other, MINTERM_TRAITS | MODE_TRAITS)) {
        return true;
    }
    const uint32_t families = SET_OF(failure_family(a->kind)) | SET_OF(failure_family(b->kind));
    const bool related = failure_family(a->kind) == failure_family(b->kind) ||
                         families == (SET_OF(FAILURE_DATA) | SET_OF(FAILURE_CHANNEL));
    return covers(one, other) || covers(other, one) ||
           (related && agree_but_for(one, other, MINTERM_TRAITS));
}

/* The rarest thing that the cause needs, or NULL: an event, or a line with odd channels. What then
 * goes wrong depends on the very cycle or dot, and so on many details that are not the cause. */
static const Conditions *oddity_of(const Cause *cause)
{
    static const Conditions oddities[] = {
        {TRAIT(LIVE_BLTCON0), 0},
        {TRAIT(LIVE_BLTCON1), 0},
        {TRAIT(LIVE_SIZE), 0},
        {TRAIT(LIVE_POINTER), 0},
        {TRAIT(LIVE_DATA), 0},
        {TRAIT(OLD_ROWS), 0},
        {TRAIT(AFTER_LIVE), 0},
        {TRAIT(AFTER_RESET), 0},
        {TRAIT(AFTER_LINE), 0},
        {TRAIT(LINE_B), 0},
        {TRAIT(LINE) | TRAIT(USEB), 0},
        {TRAIT(LINE), TRAIT(USEA)},
        {TRAIT(LINE), TRAIT(USED)},
        {TRAIT(LATE_SETUP), 0},
        {TRAIT(PAUSED), 0},
        {TRAIT(CONTENTION), 0},
        {TRAIT(POLLED), 0},
        {TRAIT(BLTSIZH), 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(oddities); i++) {
        if (conditions_include(oddities[i], cause->conditions)) {
            return &oddities[i];
        }
    }
    return NULL;
}

/* Whether they may be forms of one cause. A fault of the BZERO flag alone depends on data that
 * experiments seldom keep, and one of the pointers shows in each channel. */
static bool are_akin(const Cause *one, const Cause *other)
{
    const Failure *a = failure_of(one, 0);
    const Failure *b = failure_of(other, 0);
    if (oddity_of(one) != NULL || oddity_of(other) != NULL) {
        return oddity_of(one) == oddity_of(other);
    }
    if (a->kind == FAILURE_BZERO || a->kind == FAILURE_RUNNING_BZERO) {
        return symptoms_are_equal(a->symptom, b->symptom);
    }
    return failure_family(a->kind) == failure_family(b->kind) &&
           failure_family(a->kind) != FAILURE_DATA &&
           agree_but_for(one, other, TRAIT_SPAN(USEA, USED) | TRAIT(NEGATIVE_MODULO));
}

/* Frees `other`. The example must fail at the cause's level. */
static Cause *merge(Cause *cause, Cause *other)
{
    const uint32_t forms =
        are_one(cause, other) ? MAX(cause->forms, other->forms) : cause->forms + other->forms;
    const bool other_leads =
        other->level != cause->level ? other->level < cause->level : other->cases > cause->cases;
    Cause *kept = other_leads ? other : cause;
    Cause *dropped = kept == cause ? other : cause;
    kept->conditions = conditions_join(kept->conditions, dropped->conditions);
    kept->cases += dropped->cases;
    kept->forms = forms;
    for (guint i = 0; i < dropped->failures->len; i++) {
        add_symptom(kept, failure_of(dropped, i));
    }
    free_cause(dropped);
    return kept;
}

/* Takes out of the list a cause that is to be merged with this one, if there is any. */
static Cause *take_partner(GPtrArray *causes, const Cause *cause)
{
    uint32_t forms = cause->forms;
    guint kin = causes->len;
    for (guint i = 0; cause->tested && i < causes->len; i++) {
        const Cause *older = causes->pdata[i];
        if (older->tested && are_one(older, cause)) {
            return g_ptr_array_steal_index(causes, i);
        }
        if (older->tested && are_akin(older, cause)) {
            forms += older->forms;
            kin = i;
        }
    }
    return kin < causes->len && forms >= ENOUGH ? g_ptr_array_steal_index(causes, kin) : NULL;
}

Cause *causes_add(GPtrArray *causes, const Finding *finding, const Diagnosis *diagnosis)
{
    const Failure *shown = diagnosis->tested ? &diagnosis->finding.failure : &finding->failure;
    const bool of_device = !failure_is_the_cases(shown->kind) && shown->kind != FAILURE_OFFSET;
    Cause *cause = g_new(Cause, 1);
    *cause = (Cause){
        .level = finding->lowest,
        .failures = g_array_new(false, false, sizeof(Failure)),
        .conditions =
            diagnosis->tested
                ? diagnosis->conditions
                : (Conditions){.with = of_device ? finding->failure.place.traits & MODE_TRAITS : 0},
        .tested = diagnosis->tested,
        .forms = 1,
        .cases = 1,
    };
    add_symptom(cause, shown);
    add_symptom(cause, &finding->failure);
    for (Cause *older; (older = take_partner(causes, cause)) != NULL;) {
        cause = merge(older, cause);
    }
    g_ptr_array_add(causes, cause);
    return cause;
}

/* ---- Printing ---- */

/* Where the manual gives the rule that the cause most likely breaks, or NULL. */
static const char *find_rule(const Cause *cause)
{
    const TraitSet with = cause->conditions.with;
    const FailureKind kind = failure_of(cause, 0)->kind;
    if (kind >= FAILURE_STOPPED || failure_is_the_cases(kind) || kind == FAILURE_CHANGED) {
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
        {failure_family(failure_of(cause, 0)->kind) == FAILURE_DATA, "hardware.md#area-mode"},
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
    const size_t start = text->len;
    conditions_append(text, cause->conditions, false);
    g_string_append(text, text->len > start ? ": " : "");
    append_printable(text, symptom_words(failure_of(cause, 0)->symptom).text);
}

/* Its line for a known-deviations file. */
static void append_entry(GString *text, const Cause *cause)
{
    const size_t start = text->len;
    g_string_append_printf(text, "cause %s", level_name(cause->level));
    for (guint i = 0; i < cause->failures->len; i++) {
        const Failure *failure = failure_of(cause, i);
        g_autofree char *word = g_strdup_printf(
            " \"%s\"", has_family(cause, failure) ? failure_family_name(failure->kind)
                                                  : symptom_words(failure->symptom).text);
        g_string_append(text, strstr(text->str + start, word) == NULL ? word : "");
    }
    g_string_append(text, cause->conditions.with | cause->conditions.without ? " " : "");
    conditions_append(text, cause->conditions, true);
    g_string_append_c(text, '\n');
}

static bool has_entry(const Cause *cause)
{
    return cause->tested || failure_of(cause, 0)->kind == FAILURE_OFFSET;
}

static void append_plain(GString *text, const Cause *cause)
{
    g_string_append(text, "  ");
    append_count(text, cause->cases, "case");
    g_string_append(text, ": ");
    append_title(text, cause);
    g_string_append_printf(text, ", from level %s up\n    example: %s\n", level_name(cause->level),
                           cause->example);
    if (find_rule(cause) != NULL) {
        g_string_append_printf(text, "    rule:    docs/%s\n", find_rule(cause));
    }
    if (has_entry(cause)) {
        g_string_append(text, "    ");
        append_entry(text, cause);
    }
}

static void append_table_row(GString *text, const Cause *cause)
{
    g_autoptr(GString) title = g_string_new(NULL);
    append_title(title, cause);
    g_string_append_printf(text, "| %" G_GUINT64_FORMAT " | ", cause->cases);
    append_markup(text, title->str, MARKDOWN_SPECIALS);
    g_string_append_printf(text, " | %s | ", level_name(cause->level));
    append_markup(text, cause->example, MARKDOWN_SPECIALS);
    g_string_append_printf(text, " | %s |\n", find_rule(cause) != NULL ? find_rule(cause) : "");
}

/* Wrong results come before wrong timing, and common failures before rare ones. */
static int compare_causes(const void *left_slot, const void *right_slot)
{
    const Cause *left = *(Cause *const *)left_slot;
    const Cause *right = *(Cause *const *)right_slot;
    if (left->level != right->level) {
        return left->level < right->level ? -1 : 1;
    }
    return (left->cases < right->cases) - (left->cases > right->cases);
}

void causes_append(GString *text, GPtrArray *causes, bool markdown)
{
    if (causes->len == 0) {
        return;
    }
    g_autoptr(GString) entries = g_string_new(NULL);
    g_ptr_array_sort(causes, compare_causes);
    g_string_append(text, markdown
                              ? "\n### Causes\n\n| cases | cause | from level | example | rule |"
                                "\n| --: | --- | --- | --- | --- |\n"
                              : "Failures, grouped:\n");
    for (guint i = 0; i < causes->len; i++) {
        (markdown ? append_table_row : append_plain)(text, causes->pdata[i]);
        if (has_entry(causes->pdata[i])) {
            append_entry(entries, causes->pdata[i]);
        }
    }
    if (entries->len > 0 && markdown) {
        g_string_append_printf(
            text, "\nIn a `--known` file, these lines accept them:\n\n```\n%s```\n", entries->str);
    } else if (entries->len > 0) {
        g_string_append(text, "  To accept a cause, copy its last line into a file for --known.\n");
    }
}
