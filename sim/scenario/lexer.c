/* Cuts a line into words, expressions and names, and quotes them in messages. */
#include <string.h>

#include "scenario/parser.h"

enum {
    MAX_QUOTATION = 60,
};

/* Besides ASCII's and the end-of-file mark of DOS, what web pages, PDFs and `cat` leave: no-break,
 * en, em, figure, thin, zero-width, narrow and ideographic spaces, and the BOM. Returns the bytes
 * of the one that starts the span, or 0. */
static size_t rare_blank_length(Span span)
{
    static const char blanks[] =
        u8"\t\v\f\r\x1a\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff";
    const gunichar character = g_utf8_get_char_validated(span.at, span.end - span.at);
    return g_unichar_validate(character) && g_utf8_strchr(blanks, -1, character) != NULL
               ? (size_t)(g_utf8_next_char(span.at) - span.at)
               : 0;
}

static inline bool take_blank(Span *span)
{
    if (span->at == span->end || (*span->at > ' ' && *span->at <= '~')) {
        return false;
    }
    const size_t length = *span->at == ' ' ? 1 : rare_blank_length(*span);
    span->at += length;
    return length > 0;
}

static inline bool take_separator(Span *span)
{
    return take_blank(span) || span_take(span, ",");
}

static bool at_end(Span span)
{
    return span.at == span.end || *span.at == ';';
}

bool span_is_at_word_end(Span span)
{
    return at_end(span) || take_separator(&span);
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
    Span name = {span->at, span->at};
    while (name.end < span->end &&
           (g_ascii_isalnum(*name.end) || *name.end == '_' || *name.end == '.')) {
        name.end++;
    }
    span->at = name.end;
    return name;
}

Span span_take_word(Span *span)
{
    span_has_more(span);
    Span rest = *span;
    for (ptrdiff_t open = 0; rest.at < rest.end; rest.at++) {
        if (g_ascii_isalnum(*rest.at)) {
            continue;
        }
        if (open > 0 ? at_end(rest) : span_is_at_word_end(rest)) {
            break;
        }
        open += (*rest.at == '(') - (*rest.at == ')');
    }
    const Span word = {span->at, rest.at};
    *span = rest;
    return word;
}

/* Cuts an operator that stands alone, if a word follows it. */
static bool take_lone_operator(Span *span)
{
    Span rest = *span;
    span_skip_blanks(&rest);
    if (at_end(rest) || starts_operand(rest) || strchr("+-*/%&^|!<>", *rest.at) == NULL) {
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
    if (span_take(&escape, "\\x") && span_length(escape) >= 2 && g_ascii_isxdigit(escape.at[0]) &&
        g_ascii_isxdigit(escape.at[1])) {
        span->at = escape.at + 2;
        return (char)(g_ascii_xdigit_value(escape.at[0]) << 4 | g_ascii_xdigit_value(escape.at[1]));
    }
    return *span->at++;
}

bool span_take_quoted(Span *span, GString *content)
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
        g_string_append_len(content, &byte, 1);
    }
    span->at = close + 1;
    return true;
}

bool parser_fail(Parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(parser->cause, format, arguments);
    va_end(arguments);
    return false;
}

bool parser_fail_at(Parser *parser, const char *before, Span span, const char *format, ...)
{
    g_autofree char *quoted = g_strndup(span.at, MIN(span_length(span), MAX_QUOTATION));
    parser_fail(parser, "%s%s'", before, *before != '\0' ? " " : "");
    append_printable(parser->cause, quoted);
    g_string_append(parser->cause, span_length(span) > MAX_QUOTATION ? "...'" : "'");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(parser->cause, format, arguments);
    va_end(arguments);
    return false;
}

bool parser_fail_unknown(Parser *parser, const char *kind, const Suggestion *suggestion)
{
    parser_fail(parser, "unknown ");
    parser_fail_at(parser, kind, (Span){suggestion->word, suggestion->word + suggestion->length},
                   "%s", "");
    return suggestion->nearest != NULL &&
           parser_fail(parser, "; did you mean %s?", suggestion->nearest);
}
