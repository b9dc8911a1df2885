#include "scenario/span.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"

enum {
    LONGEST_QUOTATION = 60,
    DOS_END_OF_FILE = 0x1a,
};

bool span_is(Span span, const char *word)
{
    return span_take(&span, word) && span.at == span.end;
}

bool span_take(Span *span, const char *prefix)
{
    const char *at = span->at;
    for (; *prefix != '\0'; prefix++, at++) {
        if (at == span->end || tolower((uint8_t)*at) != tolower((uint8_t)*prefix)) {
            return false;
        }
    }
    span->at = at;
    return true;
}

static bool take_blank(Span *span)
{
    /* What web pages, PDFs and `cat` leave: no-break, en, em, figure, thin, zero-width, narrow and
     * ideographic spaces, and the byte order mark. */
    static const char *const wide_blanks[] = {u8"\u00a0", u8"\u2002", u8"\u2003",
                                              u8"\u2007", u8"\u2009", u8"\u200b",
                                              u8"\u202f", u8"\u3000", u8"\ufeff"};
    const uint8_t first = (uint8_t)span_first(*span);
    if (isspace(first) || first == DOS_END_OF_FILE) {
        span->at++;
        return true;
    }
    for (size_t i = 0; first > INT8_MAX && i < COUNT_OF(wide_blanks); i++) {
        if (span_take(span, wide_blanks[i])) {
            return true;
        }
    }
    return false;
}

static bool take_separator(Span *span)
{
    return take_blank(span) || span_take(span, ",");
}

static bool at_end(Span span)
{
    return span.at == span.end || *span.at == ';';
}

bool span_is_at_word_end(Span span)
{
    return !isalnum((uint8_t)span_first(span)) && (at_end(span) || take_separator(&span));
}

void span_skip_blanks(Span *span)
{
    while (take_blank(span)) {
    }
}

bool span_has_more(Span *span)
{
    while (take_separator(span)) {
    }
    return !at_end(*span);
}

Span span_take_identifier(Span *span)
{
    const char *start = span->at;
    while (span->at < span->end &&
           (isalnum((uint8_t)*span->at) || *span->at == '_' || *span->at == '.')) {
        span->at++;
    }
    return (Span){start, span->at};
}

Span span_take_word(Span *span)
{
    span_has_more(span);
    const char *start = span->at;
    for (ptrdiff_t open = 0; open > 0 ? !at_end(*span) : !span_is_at_word_end(*span); span->at++) {
        open += (*span->at == '(') - (*span->at == ')');
    }
    return (Span){start, span->at};
}

/* Cuts an operator that stands alone, if a word follows it. */
static bool take_lone_operator(Span *span)
{
    Span rest = *span;
    span_skip_blanks(&rest);
    if (at_end(rest) || strchr("+-*/%&^|!<>", *rest.at) == NULL) {
        return false;
    }
    if (!span_take(&rest, "<<") && !span_take(&rest, ">>")) {
        rest.at++;
    }
    const bool alone = take_blank(&rest);
    span_skip_blanks(&rest);
    if (!alone || span_is_at_word_end(rest)) {
        return false;
    }
    *span = rest;
    return true;
}

Span span_take_expression(Span *span)
{
    Span expression = span_take_word(span);
    while (take_lone_operator(span)) {
        expression.end = span_take_word(span).end;
    }
    return expression;
}

Span span_take_rest(Span *span)
{
    span_has_more(span);
    Span rest = {span->at, span->at};
    while (span_has_more(span)) {
        rest.end = ++span->at;
    }
    return rest;
}

/* Cuts one character of a quoted word. */
static char take_escaped(Span *span)
{
    Span escape = *span;
    if (span_take(&escape, "\\x") && span_length(escape) >= 2 && isxdigit((uint8_t)escape.at[0]) &&
        isxdigit((uint8_t)escape.at[1])) {
        const char digits[] = {escape.at[0], escape.at[1], '\0'};
        span->at = escape.at + 2;
        return (char)strtol(digits, NULL, 16);
    }
    return *span->at++;
}

bool span_take_quoted(Span *span, Text *content)
{
    const char quote = span_first(*span);
    if (quote != '"' && quote != '\'') {
        return false;
    }
    const char *close = memchr(span->at + 1, quote, span_length(*span) - 1);
    if (close == NULL || !span_is_at_word_end((Span){close + 1, span->end})) {
        return false;
    }
    for (Span inside = {span->at + 1, close}; inside.at < inside.end;) {
        const char byte = take_escaped(&inside);
        text_append_bytes(content, &byte, 1);
    }
    span->at = close + 1;
    return true;
}

static void append_printable(Text *text, const char *bytes, size_t length)
{
    Text copy = {0};
    text_append_bytes(&copy, bytes, length);
    text_append_printable(text, text_string(&copy));
    text_free(&copy);
}

bool span_is_printable(Span span)
{
    Text shown = {0};
    append_printable(&shown, span.at, span_length(span));
    const bool unchanged = shown.len == span_length(span);
    text_free(&shown);
    return unchanged;
}

void span_append_quoted(Text *text, Span span)
{
    const bool whole = span_length(span) <= LONGEST_QUOTATION;
    text_append(text, "'");
    append_printable(text, span.at, whole ? span_length(span) : LONGEST_QUOTATION);
    text_append(text, whole ? "'" : "...'");
}

bool span_fail(Text *cause, const char *before, Span span, const char *format, ...)
{
    text_printf(cause, "%s%s", before, *before != '\0' ? " " : "");
    span_append_quoted(cause, span);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(cause, format, arguments);
    va_end(arguments);
    return false;
}
