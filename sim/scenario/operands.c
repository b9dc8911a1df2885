/* The operands that statements are made of: numbers, addresses, names and choices. */
#include <inttypes.h>
#include <string.h>

#include "scenario/parser.h"

bool parser_has_more(Parser *parser)
{
    return span_has_more(&parser->rest);
}

bool parser_end(Parser *parser)
{
    if (!parser_has_more(parser)) {
        return true;
    }
    const Span extra = span_take_rest(&parser->rest);
    Span start = extra;
    parser_fail_at(parser, "unexpected", extra, " after `%s`", parser->usage);
    if (span_take(&start, "//") || span_take(&start, "/*")) {
        return parser_fail(parser, "; a comment starts with ';'");
    }
    if (strchr("+-*/<>&|!^", span_first(extra)) != NULL) {
        return parser_fail(parser, "; an operator takes a space on both sides, or none");
    }
    return false;
}

static bool expect_more(Parser *parser, const char *what)
{
    return parser_has_more(parser) ||
           parser_fail(parser, "%s is missing from `%s`", what, parser->usage);
}

bool parser_word(Parser *parser, const char *what, Span *word)
{
    const bool present = expect_more(parser, what);
    *word = span_take_expression(&parser->rest);
    return present;
}

bool parser_in_range(Parser *parser, const char *what, Span word, uint32_t lowest, uint32_t highest,
                     uint32_t *number)
{
    Value value;
    if (!parser_evaluate(parser, word, &value)) {
        return false;
    }
    *number = (uint32_t)value.number;
    return (value.number >= lowest && value.number <= highest) ||
           parser_fail_at(parser, what, word,
                          " is out of range: it must be from %" PRIu32 " to %" PRIu32, lowest,
                          highest);
}

bool parser_number(Parser *parser, const char *what, uint32_t lowest, uint32_t highest,
                   uint32_t *number)
{
    Span word;
    return parser_word(parser, what, &word) &&
           parser_in_range(parser, what, word, lowest, highest, number);
}

bool parser_fits(Value value, int bits)
{
    const int64_t patterns = INT64_C(1) << bits;
    return value.number < patterns && value.number >= -patterns / (value.complemented ? 1 : 2);
}

bool parser_bits(Parser *parser, const char *what, int bits, uint32_t *pattern)
{
    Span word;
    Value value;
    if (!parser_word(parser, what, &word) || !parser_evaluate(parser, word, &value)) {
        return false;
    }
    *pattern = (uint32_t)(value.number & ((INT64_C(1) << bits) - 1));
    return parser_fits(value, bits) ||
           parser_fail_at(parser, what, word, " does not fit in %d bits", bits);
}

static bool name_ram(Parser *parser)
{
    g_autofree char *chipset = g_ascii_strup(chipset_names[parser->test.chipset], -1);
    return parser_fail(parser, "chip RAM (%" PRIu32 " KiB on %s)",
                       case_ram_bytes(&parser->test) >> 10, chipset);
}

bool parser_address(Parser *parser, uint32_t *address)
{
    Span word;
    Value value;
    if (!parser_word(parser, "the address", &word) || !parser_evaluate(parser, word, &value)) {
        return false;
    }
    if (value.number < 0 || value.number >= case_ram_bytes(&parser->test)) {
        parser_fail_at(parser, "the address", word, " is outside ");
        return name_ram(parser);
    }
    *address = (uint32_t)value.number;
    return *address % 2 == 0 ||
           parser_fail_at(parser, "the address", word, " is odd; words lie at even addresses");
}

bool parser_within_ram(Parser *parser, const char *what, uint64_t bytes)
{
    if (bytes <= case_ram_bytes(&parser->test)) {
        return true;
    }
    parser_fail(parser, "%s, %" PRIu64 " bytes, is larger than the limit, the size of ", what,
                bytes);
    return name_ram(parser);
}

bool parser_name(Parser *parser, const char *what, bool whole_line)
{
    if (!expect_more(parser, what)) {
        return false;
    }
    GString *name = g_string_truncate(parser->name, 0);
    Span after = parser->rest;
    if (span_take_quoted(&after, name) && !(whole_line && span_has_more(&after))) {
        parser->rest = after;
    } else {
        const Span plain =
            whole_line ? span_take_rest(&parser->rest) : span_take_word(&parser->rest);
        g_string_append_len(g_string_truncate(name, 0), plain.at, plain.end - plain.at);
    }
    if (name->len > MAX_NAME_BYTES) {
        return parser_fail(parser, "the length of %s is past the limit of %d KiB", what,
                           MAX_NAME_BYTES >> 10);
    }
    return strlen(name->str) == name->len || parser_fail(parser, "%s holds a NUL byte", what);
}

bool parser_pattern(Parser *parser, const char *alphabet, uint32_t *payload)
{
    if (!expect_more(parser, "the pattern")) {
        return false;
    }
    const Span word = span_take_word(&parser->rest);
    if (span_length(word) > MAX_SLOTS) {
        return parser_fail(parser, "the pattern is past the limit of %d characters", MAX_SLOTS);
    }
    g_autofree char *pattern = g_ascii_strup(word.at, word.end - word.at);
    g_strdelimit(pattern, "W", 'w');
    *payload = case_store_string(&parser->test, pattern);
    return strspn(pattern, alphabet) == span_length(word) ||
           parser_fail_at(parser, "the pattern", word, " may hold only the characters `%s`",
                          alphabet);
}

bool parser_take_keyword(Parser *parser, const char *keyword)
{
    Span after = parser->rest;
    const bool found = span_is(span_take_word(&after), keyword);
    parser->rest = found ? after : parser->rest;
    return found;
}

bool parser_choice(Parser *parser, const char *what, const char *const *choices, size_t *index)
{
    const Span word = span_take_word(&parser->rest);
    Suggestion suggestion = {.word = word.at, .length = span_length(word)};
    for (*index = 0; choices[*index] != NULL; ++*index) {
        if (span_is(word, choices[*index])) {
            return true;
        }
    }
    if (span_length(word) == 0) {
        parser_fail(parser, "the %s is missing", what);
    } else {
        for (size_t i = 0; choices[i] != NULL; i++) {
            suggestion_consider(&suggestion, choices[i]);
        }
        parser_fail_unknown(parser, what, &suggestion);
    }
    for (size_t i = 0; suggestion.nearest == NULL && choices[i] != NULL; i++) {
        parser_fail(parser, "%s%s",
                    i == 0                   ? "; expected "
                    : choices[i + 1] == NULL ? " or "
                                             : ", ",
                    choices[i]);
    }
    return false;
}
