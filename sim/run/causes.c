#include "run/causes.h"

#include <string.h>

#include "run/waivers.h"

static void free_cause(void *pointer)
{
    Cause *cause = pointer;
    g_ptr_array_unref(cause->symptoms);
    g_free(cause->example);
    g_free(cause);
}

GPtrArray *causes_new(void)
{
    return g_ptr_array_new_with_free_func(free_cause);
}

static bool has_symptom(const Cause *cause, const char *symptom)
{
    return g_ptr_array_find_with_equal_func(cause->symptoms, symptom, g_str_equal, NULL);
}

static void add_symptom(Cause *cause, const char *symptom)
{
    if (!has_symptom(cause, symptom)) {
        g_ptr_array_add(cause->symptoms, g_strdup(symptom));
    }
}

Cause *causes_find(const GPtrArray *causes, const Finding *finding)
{
    for (guint i = 0; i < causes->len; i++) {
        Cause *cause = causes->pdata[i];
        if (cause->level <= finding->lowest && has_symptom(cause, finding->failure.symptom) &&
            conditions_hold(cause->conditions, finding->traits)) {
            return cause;
        }
    }
    return NULL;
}

/* Less the minterm, of which some bit is needed to see most faults, and the mode. */
static Conditions firm_conditions(const Cause *cause)
{
    const TraitSet loose = TRAIT_SPAN(LF0, LF7) | MODE_TRAITS;
    return (Conditions){cause->conditions.with & ~loose, cause->conditions.without & ~loose};
}

static bool are_one(const Cause *one, const Cause *other)
{
    if (!one->tested || !other->tested) {
        return false;
    }
    const Conditions a = firm_conditions(one);
    const Conditions b = firm_conditions(other);
    const bool same_needs = a.with == b.with && a.without == b.without;
    const bool same_modes =
        conditions_modes(one->conditions) == conditions_modes(other->conditions);
    if (has_symptom(one, other->symptoms->pdata[0]) ||
        has_symptom(other, one->symptoms->pdata[0])) {
        return same_needs || conditions_include(one->conditions, other->conditions) ||
               conditions_include(other->conditions, one->conditions);
    }
    return same_needs && same_modes && failure_family(one->kind) == failure_family(other->kind);
}

/* The example must fail at the cause's level. */
static void absorb(Cause *cause, Cause *other)
{
    cause->conditions = conditions_join(cause->conditions, other->conditions);
    cause->cases += other->cases;
    if (other->level < cause->level) {
        const Cause upper = *cause;
        *cause = (Cause){other->level, other->kind, other->symptoms, upper.conditions,
                         true,         upper.cases, other->example};
        other->symptoms = upper.symptoms;
        other->example = upper.example;
    }
    for (guint i = 0; i < other->symptoms->len; i++) {
        add_symptom(cause, other->symptoms->pdata[i]);
    }
}

Cause *causes_add(GPtrArray *causes, const Finding *finding, const Diagnosis *diagnosis)
{
    const Failure *shown = diagnosis->tested ? &diagnosis->finding.failure : &finding->failure;
    const bool of_device = known_can_accept(shown->kind) && shown->kind != FAILURE_OFFSET;
    Cause *cause = g_new(Cause, 1);
    *cause = (Cause){
        .level = finding->lowest,
        .kind = shown->kind,
        .symptoms = g_ptr_array_new_with_free_func(g_free),
        .conditions = diagnosis->tested
                          ? diagnosis->conditions
                          : (Conditions){.with = of_device ? finding->traits & MODE_TRAITS : 0},
        .tested = diagnosis->tested,
        .cases = 1,
    };
    add_symptom(cause, shown->symptom);
    add_symptom(cause, finding->failure.symptom);

    /* A cause that has grown may now be one with yet another. */
    for (guint i = 0; i < causes->len;) {
        if (are_one(causes->pdata[i], cause)) {
            Cause *older = g_ptr_array_steal_index(causes, i);
            absorb(older, cause);
            free_cause(cause);
            cause = older;
            i = 0;
        } else {
            i++;
        }
    }
    g_ptr_array_add(causes, cause);
    return cause;
}

/* Where the manual gives the rule that the cause most likely breaks, or NULL. */
static const char *find_rule(const Cause *cause)
{
    const TraitSet with = cause->conditions.with;
    const FailureKind kind = cause->kind;
    if (kind >= FAILURE_STOPPED || !known_can_accept(kind)) {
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
        {kind == FAILURE_BZERO, "hardware.md#bzero"},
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
    const size_t start = text->len;
    conditions_append(text, cause->conditions, false);
    g_string_append(text, text->len > start ? ": " : "");
    append_printable(text, cause->symptoms->pdata[0]);
}

/* Its line for a known-deviations file. */
static void append_entry(GString *text, const Cause *cause)
{
    g_string_append_printf(text, "cause %s", level_name(cause->level));
    for (guint i = 0; i < cause->symptoms->len; i++) {
        g_string_append_printf(text, " \"%s\"", (const char *)cause->symptoms->pdata[i]);
    }
    g_string_append(text, cause->conditions.with | cause->conditions.without ? " " : "");
    conditions_append(text, cause->conditions, true);
    g_string_append_c(text, '\n');
}

static bool has_entry(const Cause *cause)
{
    return cause->tested || cause->kind == FAILURE_OFFSET;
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
