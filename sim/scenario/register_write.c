#include "scenario/register_write.h"

#include <blitref/ram.h>

#include "scenario/expression.h"
#include "scenario/registers.h"

typedef enum {
    WIDTH_OPEN, /* nothing has said yet */
    WIDTH_WORD,
    WIDTH_LONG,
} Width;

enum {
    HIGHEST_HIGH_WORD = (BLITREF_ECS_RAM_BYTES - 1) >> 16, /* of an address in chip RAM */
};

/* Only `write.w` may address the other chips' registers, so that a mistyped address is caught. */
static bool read_register_address(Parser *parser, Span word, Width width, uint16_t *reg)
{
    Value value;
    if (!expression_evaluate(word, (Scope){&parser->constants, true}, &value, &parser->cause)) {
        return false;
    }
    const int64_t offset = value.number - (value.number >= REGISTER_BASE ? REGISTER_BASE : 0);
    if (offset < 0 || offset >= REGISTER_SPACE || offset % 2 != 0) {
        return span_fail(&parser->cause, "unknown register", word,
                         ": registers lie at the even addresses from $dff000 to $dff1fe");
    }
    *reg = (uint16_t)offset;
    return width == WIDTH_WORD || register_name(*reg) != NULL ||
           span_fail(&parser->cause, "unknown register", word,
                     ": it is none of the blitter's or the collision unit's; `write.w` puts it on "
                     "the bus all the same");
}

/* A name settles an open width. So does an address, unless it is that of a pointer. */
static bool read_register(Parser *parser, uint16_t *reg, Width *width)
{
    Span word;
    if (!parser_word(parser, "the register", &word)) {
        return false;
    }
    bool whole_pointer = false;
    const bool named = register_find(word.at, span_length(word), reg, &whole_pointer);
    if (!named && !read_register_address(parser, word, *width, reg)) {
        return false;
    }
    if (*width == WIDTH_OPEN && (named || register_pointer_name(*reg) == NULL)) {
        *width = whole_pointer ? WIDTH_LONG : WIDTH_WORD;
    }
    if (register_is_read_only(*reg)) {
        return parser_fail(parser, "%s is read-only; `expect` and `show` read it",
                           register_name(*reg));
    }
    return *width != WIDTH_LONG || register_name((uint16_t)(*reg + 2)) != NULL ||
           parser_fail(parser, "no register follows %s to take the low word of a write.l",
                       register_name(*reg));
}

/* The statement just before this one, if it is a write of `reg`. */
static Statement *previous_write(Parser *parser, uint16_t reg)
{
    const Case *test = &parser->test;
    Statement *last = test->count > 0 ? &test->statements[test->count - 1] : NULL;
    return last != NULL && last->kind == STATEMENT_WRITE && last->write.reg == reg ? last : NULL;
}

/* $dff050 is both BLTAPT and BLTAPTH. A long value is a pointer, and a short one that can be the
 * high word of an address is that. Any other is a pointer, unless its neighbour is the low word. */
static Width guess_width(Parser *parser, uint16_t reg, Value value, bool *in_doubt)
{
    if (value.written_long || !parser_fits(value, 16)) {
        return WIDTH_LONG;
    }
    const bool high_word = value.number >= 0 && value.number <= HIGHEST_HIGH_WORD;
    *in_doubt = !high_word && previous_write(parser, (uint16_t)(reg + 2)) == NULL;
    return *in_doubt ? WIDTH_LONG : WIDTH_WORD;
}

/* A write of the low word shows that the doubtful value before it was the high word. */
static void revise_guess(Parser *parser, uint16_t reg)
{
    Statement *high = previous_write(parser, (uint16_t)(reg - 2));
    if (parser->guessed_long && high != NULL) {
        high->write.is_long = false;
        high->write.value &= UINT16_MAX;
    }
}

static bool read_write(Parser *parser, Width width, Statement *statement)
{
    uint16_t reg;
    Span word;
    Value value;
    if (!read_register(parser, &reg, &width) || !parser_word(parser, "the value", &word) ||
        !parser_evaluate(parser, word, &value)) {
        return false;
    }
    revise_guess(parser, reg);
    parser->guessed_long = false;
    if (width == WIDTH_OPEN) {
        width = guess_width(parser, reg, value, &parser->guessed_long);
    }
    const bool is_long = width == WIDTH_LONG;
    if (!parser_fits(value, is_long ? 32 : 16)) {
        return span_fail(&parser->cause, "the value", word, " does not fit in %s",
                         is_long ? "32 bits" : "16 bits; write.l writes two registers at once");
    }
    statement->write.reg = reg;
    statement->write.is_long = is_long;
    statement->write.value = is_long ? (uint32_t)value.number : (uint16_t)value.number;
    return true;
}

bool register_write_read(Parser *parser, Statement *statement)
{
    return read_write(parser, WIDTH_OPEN, statement);
}

bool register_write_read_word(Parser *parser, Statement *statement)
{
    return read_write(parser, WIDTH_WORD, statement);
}

bool register_write_read_long(Parser *parser, Statement *statement)
{
    return read_write(parser, WIDTH_LONG, statement);
}
