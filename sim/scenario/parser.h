/* The inside of the reader: the lexer's spans, and the parser's state within one file. Each call
 * that fails says why in the parser's `cause`. */
#ifndef SCENARIO_PARSER_H
#define SCENARIO_PARSER_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#include "scenario/case.h"
#include "util/strings.h"

/* lexer.c */

/* A piece of a line. */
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

/* Whether it starts as a name does, or any number but one in `%binary`. */
static inline bool starts_operand(Span span)
{
    return g_ascii_isalnum(span_first(span)) || span_first(span) == '$';
}

/* g_ascii_tolower() is a call, and the reader makes it for nearly every character. */
static inline int ascii_lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

/* Cuts `prefix`, in any letter case, if the span starts with it. */
static inline bool span_take(Span *span, const char *prefix)
{
    const char *at = span->at;
    for (; *prefix != '\0'; prefix++, at++) {
        if (at == span->end || (*at != *prefix && ascii_lower(*at) != ascii_lower(*prefix))) {
            return false;
        }
    }
    span->at = at;
    return true;
}

/* In any letter case. */
static inline bool span_is(Span span, const char *word)
{
    return span_take(&span, word) && span.at == span.end;
}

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
bool span_take_quoted(Span *span, GString *content);

/* A number, and what its spelling says about its width. */
typedef struct {
    int64_t number;
    bool written_long; /* with more hex or binary digits than a word has */
    bool complemented; /* with `~`, which sets the bits above any width */
} Value;

typedef struct {
    Value value;
    uint32_t line;
    char name[];
} Constant;

typedef struct {
    const char *path;
    uint32_t line;
    Span rest;         /* what is left of the line */
    const char *usage; /* of the statement on it: "fill ADDR N W" */
    GString *cause;

    Case test;           /* the one being read */
    GTree *constants;    /* each Constant, by its name in any letter case */
    GString *name;       /* the last that parser_name() read */
    size_t loaded_bytes; /* from other files, so far */
    bool guessed_long;   /* the last write was taken for a whole pointer by its value alone */
} Parser;

/* These return false. The second says "BEFORE 'SPAN'" and then the rest. The third says
 * "unknown KIND 'WORD'", and suggests the nearest name if there is one. */
bool parser_fail(Parser *parser, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool parser_fail_at(Parser *parser, const char *before, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
bool parser_fail_unknown(Parser *parser, const char *kind, const Suggestion *suggestion);

/* expression.c */

/* NULL if there is none. */
const Constant *parser_constant(const Parser *parser, Span name);
void parser_suggest_constant(const Parser *parser, Suggestion *suggestion);

bool parser_evaluate(Parser *parser, Span word, Value *value);

/* The same, where a register's name stands for its offset. */
bool parser_evaluate_register(Parser *parser, Span word, Value *value);

/* operands.c */

bool parser_has_more(Parser *parser);

/* Fails if any operand is left. */
bool parser_end(Parser *parser);

/* In these, `what` names the operand for a message: "the count". */
bool parser_word(Parser *parser, const char *what, Span *word);
bool parser_in_range(Parser *parser, const char *what, Span word, uint32_t lowest, uint32_t highest,
                     uint32_t *number);
bool parser_number(Parser *parser, const char *what, uint32_t lowest, uint32_t highest,
                   uint32_t *number);

/* Whether a value, signed or not, fits in so many bits. */
bool parser_fits(Value value, int bits);

/* A value that fits in so many bits, as those bits. */
bool parser_bits(Parser *parser, const char *what, int bits, uint32_t *pattern);

/* An even address in chip RAM. */
bool parser_address(Parser *parser, uint32_t *address);

/* Fails if that is more than chip RAM holds. */
bool parser_within_ram(Parser *parser, const char *what, uint64_t bytes);

/* Reads a quoted name, or else one word or the rest of the line, into `parser->name`. */
bool parser_name(Parser *parser, const char *what, bool whole_line);

/* Reads a word made of the characters of `alphabet`, in any letter case, into a string payload. */
bool parser_pattern(Parser *parser, const char *alphabet, uint32_t *payload);

/* Cuts the next word if it is this one. */
bool parser_take_keyword(Parser *parser, const char *keyword);

/* Reads one of a list of words that ends with NULL. */
bool parser_choice(Parser *parser, const char *what, const char *const *choices, size_t *index);

/* writes.c: the statements that name a register. Each reads its operands. */

bool read_write(Parser *parser, Statement *statement);
bool read_write_word(Parser *parser, Statement *statement);
bool read_write_long(Parser *parser, Statement *statement);
bool read_move_word(Parser *parser, Statement *statement);
bool read_move_long(Parser *parser, Statement *statement);
bool read_clear_word(Parser *parser, Statement *statement);
bool read_clear_long(Parser *parser, Statement *statement);
bool read_cycles(Parser *parser, Statement *statement);

/* statements.c */

/* Reads the rest of the line, and adds the statement to the case. */
bool read_statement(Parser *parser, Span keyword);

#endif
