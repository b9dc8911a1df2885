/* The reader's state within one file, and the operands that its statements are made of.
 * Each call that fails says why in `cause`. Private to the reader. */
#ifndef SCENARIO_PARSER_H
#define SCENARIO_PARSER_H

#include <stdbool.h>
#include <stdint.h>

#include "util/text.h"
#include "scenario/case.h"
#include "scenario/constants.h"
#include "scenario/span.h"

typedef struct {
    const char *path;
    uint32_t line;
    Span rest;         /* what is left of the line */
    const char *usage; /* of the statement on it: "fill ADDR N W" */
    Text cause;

    Case test; /* the one being read */
    Constants constants;
    Text name;           /* the last that parser_name() read */
    size_t incbin_bytes; /* loaded so far */
    bool guessed_long;   /* the last write was taken for a whole pointer by its value alone */
} Parser;

/* Returns false. */
bool parser_fail(Parser *parser, const char *format, ...) PRINTF_LIKE(2);

bool parser_has_more(Parser *parser);

/* Fails if any operand is left. */
bool parser_end(Parser *parser);

/* In these, `what` names the operand for a message: "the count". */
bool parser_word(Parser *parser, const char *what, Span *word);
bool parser_evaluate(Parser *parser, Span word, Value *value);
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

/* Cuts the next word if it is this one. */
bool parser_take_keyword(Parser *parser, const char *keyword);

/* Reads one of a list of words that ends with NULL. */
bool parser_choice(Parser *parser, const char *what, const char *const *choices, size_t *index);

#endif
