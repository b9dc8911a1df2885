/* Cuts a line into words, expressions and names, and quotes them in messages. */
#include <string.h>

#include "scenario/parser.h"

enum {
    MAX_QUOTATION = 60,
};

bool span_is(Span span, const char *word)
{
    return span_take(&span, word) && span.at == span.end;
}

bool span_take(Span *span, const char *prefix)
{
    const char *at = span->at;
    for (; *prefix != '\0'; prefix++, at++) {
        if (at == span->end || g_ascii_tolower(*at) != g_ascii_tolower(*prefix)) {
            return false;
        }
    }
    span->at = at;
    return true;
}

static bool take_blank(Span *span)
{
    /* Besides ASCII's and the end-of-file mark of DOS, what web pages, PDFs and `cat` leave:
     * no-break, en, em, figure, thin, zero-width, narrow and ideographic spaces, and the BOM. */
    static const char blanks[] =
        u8" \t\v\f\r\x1a\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff";
    if (span->at == span->end || g_ascii_isgraph(*span->at)) {
        return false;
    }
    const gunichar character = g_utf8_get_char_validated(span->at, span->end - span->at);
    if (!g_unichar_validate(character) || g_utf8_strchr(blanks, -1, character) == NULL) {
        return false;
    }
    span->at = g_utf8_next_char(span->at);
    return true;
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
    return !g_ascii_isalnum(span_first(span)) && (at_end(span) || take_separator(&span));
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
           (g_ascii_isalnum(*span->at) || *span->at == '_' || *span->at == '.')) {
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
