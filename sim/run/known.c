#include "run/known.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "util/files.h"
#include "util/memory.h"
#include "scenario/lines.h"
#include "scenario/suggestion.h"

static bool read_feature(Span *rest, Deviation *entry, Text *cause)
{
    const Span name = span_take_word(rest);
    Suggestion nearest = {.word = name};
    while (entry->feature < FEATURES && !span_is(name, feature_name(entry->feature))) {
        suggestion_consider(&nearest, feature_name(entry->feature++));
    }
    if (entry->feature == FEATURES) {
        return suggestion_fail(&nearest, "feature", cause);
    }
    if (!span_has_more(rest)) {
        return true;
    }
    nearest = (Suggestion){.word = span_take_word(rest)};
    while (entry->level < LEVELS && !span_is(nearest.word, level_name(entry->level))) {
        suggestion_consider(&nearest, level_name(entry->level++));
    }
    return entry->level < LEVELS || suggestion_fail(&nearest, "level", cause);
}

static void read_case_name(Span *rest, Deviation *entry)
{
    Text name = {0};
    if (!span_take_quoted(rest, &name)) {
        const Span plain = span_take_rest(rest);
        text_append_bytes(&name, plain.at, span_length(plain));
    }
    entry->case_name = memory_copy_string(text_string(&name));
    text_free(&name);
}

static bool read_entry(Known *known, const Lines *lines, Text *cause)
{
    Span rest = {text_string(&lines->line), text_string(&lines->line) + lines->line.len};
    if (!span_has_more(&rest)) {
        return true;
    }
    known->entries =
        memory_reserve(known->entries, &known->capacity, known->count + 1, sizeof(Deviation));
    Deviation *entry = &known->entries[known->count++];
    *entry = (Deviation){.line = lines->number};

    const Span keyword = span_take_word(&rest);
    const bool is_feature = span_is(keyword, "feature");
    if (!is_feature && !span_is(keyword, "case")) {
        return span_fail(cause, "unknown entry", keyword, "; write `feature NAME` or `case NAME`");
    }
    if (!span_has_more(&rest)) {
        return span_fail(cause, "a name is missing after", keyword, "%s", "");
    }
    known->feature_count += is_feature;
    if (!is_feature) {
        read_case_name(&rest, entry);
    } else if (!read_feature(&rest, entry, cause)) {
        return false;
    }
    return !span_has_more(&rest) || span_fail(cause, "unexpected", span_take_rest(&rest), "%s", "");
}

static int compare_entries(const void *left_entry, const void *right_entry)
{
    const Deviation *left = left_entry;
    const Deviation *right = right_entry;
    if (left->case_name == NULL || right->case_name == NULL) {
        return (left->case_name != NULL) - (right->case_name != NULL);
    }
    return strcasecmp(left->case_name, right->case_name);
}

bool known_read(Known *known, const char *path, Text *error)
{
    Lines lines = {.file = fopen(path, "rb")};
    if (lines.file == NULL) {
        return files_fail("read", path, error);
    }
    known->path = path;
    Text cause = {0};
    LinesResult result = LINES_READ;
    while (result == LINES_READ && (result = lines_next(&lines, &cause)) == LINES_READ) {
        result = read_entry(known, &lines, &cause) ? LINES_READ : LINES_FAILED;
    }
    if (result == LINES_FAILED) {
        text_append_printable(error, path);
        text_printf(error, ":%u: %s", lines.number, text_string(&cause));
    } else if (known->count > 0) {
        qsort(known->entries, known->count, sizeof(Deviation), compare_entries);
    }
    fclose(lines.file);
    text_free(&lines.line);
    text_free(&cause);
    return result != LINES_FAILED;
}

void known_free(Known *known)
{
    for (size_t i = 0; i < known->count; i++) {
        free(known->entries[i].case_name);
    }
    free(known->entries);
    *known = (Known){0};
}

static bool accepts_by_name(Known *known, const CaseResult *result, bool failed)
{
    if (known->count == known->feature_count) {
        return false;
    }
    const Deviation key = {.case_name = (char *)result->name};
    Deviation *entry = bsearch(&key, known->entries + known->feature_count,
                               known->count - known->feature_count, sizeof key, compare_entries);
    if (entry != NULL) {
        entry->tried = true;
        entry->needed |= failed;
    }
    return entry != NULL;
}

static bool accepts_at_level(Known *known, const Verdict *verdict, Level level)
{
    const bool failed = level >= verdict->levels_passed;
    bool accepted = !failed;
    for (size_t i = 0; i < known->feature_count; i++) {
        Deviation *entry = &known->entries[i];
        if (entry->level <= level && (verdict->features[level] & SET_OF(entry->feature))) {
            entry->tried = true;
            entry->needed |= failed;
            accepted = true;
        }
    }
    return accepted;
}

bool known_accepts(Known *known, const CaseResult *result, Level highest)
{
    const bool failed = result->verdict.failure.kind != FAILURE_NONE;
    bool by_features = true;
    for (Level level = 0; level <= highest; level++) {
        by_features &= accepts_at_level(known, &result->verdict, level);
    }
    const bool by_name = accepts_by_name(known, result, failed);
    return failed && (by_features || by_name);
}

void known_append_stale(Text *text, const Known *known)
{
    for (size_t i = 0; i < known->count; i++) {
        const Deviation *entry = &known->entries[i];
        if (entry->tried && !entry->needed) {
            const bool is_case = entry->case_name != NULL;
            text_append_printable(text, known->path);
            text_printf(text, ":%u: %s ", entry->line, is_case ? "case" : "feature");
            text_append_printable(text, is_case ? entry->case_name : feature_name(entry->feature));
            text_append(text, " no longer fails in this run\n");
        }
    }
}
