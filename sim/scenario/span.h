/* A piece of a line, and the ways to cut the next word or name from its front. */
#ifndef SCENARIO_SPAN_H
#define SCENARIO_SPAN_H

#include <stdbool.h>
#include <stddef.h>

#include "util/text.h"

typedef struct {
    const char *at, *end;
} Span;

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.at);
}

/* The first character, or NUL if there is none. */
static inline char span_first(Span span)
{
    return (char)(span.at < span.end ? *span.at : '\0');
}

/* In any letter case. */
bool span_is(Span span, const char *word);

/* Cuts `prefix`, in any letter case, if the span starts with it. */
bool span_take(Span *span, const char *prefix);

/* Blanks are spaces of every kind, tabs and byte order marks. */
void span_skip_blanks(Span *span);

/* Skips blanks and commas, and tells whether anything but a comment is left. */
bool span_has_more(Span *span);

/* Whether it is empty, or starts with a blank, a comma or a comment. */
bool span_is_at_word_end(Span span);

/* Cuts letters, digits, dots and underscores. */
Span span_take_identifier(Span *span);

/* Cuts up to the next comment, comma, or blank outside parentheses. */
Span span_take_word(Span *span);

/* Cuts a word, and any more that are joined to it by an operator with blanks on both sides. */
Span span_take_expression(Span *span);

/* Cuts up to the comment, and leaves out the blanks and commas at both ends. */
Span span_take_rest(Span *span);

/* Cuts a word in single or double quotes and appends what it holds, \xNN being a byte. Changes
 * nothing if there is no such word. */
bool span_take_quoted(Span *span, Text *content);

/* Whether it is UTF-8 without control characters. */
bool span_is_printable(Span span);

/* For a message: in quotes, printable, and cut short if it is long. */
void span_append_quoted(Text *text, Span span);

/* Says "BEFORE 'SPAN'" and then the rest. Returns false. */
bool span_fail(Text *cause, const char *before, Span span, const char *format, ...) PRINTF_LIKE(4);

#endif
