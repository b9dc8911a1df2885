#include "scenario/parser.h"

#include <inttypes.h>
#include <string.h>

#include "scenario/expression.h"
#include "scenario/limits.h"
#include "scenario/suggestion.h"

bool parser_fail(Parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&parser->cause, format, arguments);
    va_end(arguments);
    return false;
}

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
    span_fail(&parser->cause, "unexpected", extra, " after `%s`", parser->usage);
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

bool parser_evaluate(Parser *parser, Span word, Value *value)
{
    return expression_evaluate(word, (Scope){&parser->constants, false}, value, &parser->cause);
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
           span_fail(&parser->cause, what, word,
                     " is out of range: it must be from %" PRIu32 " to %" PRIu32, lowest, highest);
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
           span_fail(&parser->cause, what, word, " does not fit in %d bits", bits);
}

static bool name_ram(Parser *parser)
{
    return parser_fail(parser, "chip RAM (%" PRIu32 " KiB on %s)",
                       case_ram_bytes(&parser->test) >> 10, parser->test.chipset ? "ECS" : "OCS");
}

bool parser_address(Parser *parser, uint32_t *address)
{
    Span word;
    Value value;
    if (!parser_word(parser, "the address", &word) || !parser_evaluate(parser, word, &value)) {
        return false;
    }
    if (value.number < 0 || value.number >= case_ram_bytes(&parser->test)) {
        span_fail(&parser->cause, "the address", word, " is outside ");
        return name_ram(parser);
    }
    *address = (uint32_t)value.number;
    return *address % 2 == 0 ||
           span_fail(&parser->cause, "the address", word, " is odd; words lie at even addresses");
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
    Text *name = &parser->name;
    text_clear(name);
    Span after = parser->rest;
    if (span_take_quoted(&after, name) && !(whole_line && span_has_more(&after))) {
        parser->rest = after;
    } else {
        const Span plain =
            whole_line ? span_take_rest(&parser->rest) : span_take_word(&parser->rest);
        text_clear(name);
        text_append_bytes(name, plain.at, span_length(plain));
    }
    if (name->len > LIMIT_NAME_BYTES) {
        return parser_fail(parser, "the length of %s is past the limit of %d KiB", what,
                           LIMIT_NAME_BYTES >> 10);
    }
    return strlen(text_string(name)) == name->len ||
           parser_fail(parser, "%s holds a NUL byte", what);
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
    Suggestion suggestion = {.word = span_take_word(&parser->rest)};
    for (*index = 0; choices[*index] != NULL; ++*index) {
        if (span_is(suggestion.word, choices[*index])) {
            return true;
        }
    }
    if (span_length(suggestion.word) == 0) {
        parser_fail(parser, "the %s is missing", what);
    } else {
        for (size_t i = 0; choices[i] != NULL; i++) {
            suggestion_consider(&suggestion, choices[i]);
        }
        suggestion_fail(&suggestion, what, &parser->cause);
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
