/* Constant expressions. Amiga assemblers and C rank their operators differently, so each is read
 * both ways and has a value only if the two agree. */
#include <inttypes.h>

#include "scenario/parser.h"
#include "scenario/registers.h"

typedef enum {
    IN_ASSEMBLER,
    IN_C,
    DIALECTS,
} Dialect;

enum {
    OPEN_RANK = 0,
    PREFIX_RANK = 7,
    WIDEST_SHIFT = 62,
};

typedef struct {
    const char *spelling;
    int rank[DIALECTS]; /* the higher binds tighter */
} Operator;

static const Operator infixes[] = {
    {"<<", {4, 4}}, {">>", {4, 4}}, {"&", {3, 3}}, {"^", {3, 2}}, {"|", {3, 1}}, {"!", {3, 1}},
    {"*", {2, 6}},  {"/", {2, 6}},  {"%", {2, 6}}, {"+", {1, 5}}, {"-", {1, 5}},
};

static const Operator prefixes[] = {
    {"(", {OPEN_RANK, OPEN_RANK}},     {"-", {PREFIX_RANK, PREFIX_RANK}},
    {"+", {PREFIX_RANK, PREFIX_RANK}}, {"~", {PREFIX_RANK, PREFIX_RANK}},
    {"#", {PREFIX_RANK, PREFIX_RANK}},
};

/* What one dialect makes of an expression. */
typedef struct {
    Value value;
    const char *fault; /* why the arithmetic has no result, or NULL */
    size_t infix_count;
} Reading;

typedef struct {
    const Operator *operation;
    int64_t left;
} Pending;

/* Dijkstra's shunting yard. `reading.value` is the operand on top. */
typedef struct {
    Parser *parser;
    Span source, rest;
    bool has_registers;
    Dialect dialect;
    Reading reading;
    size_t depth;
    Pending *pending;
} Yard;

const Constant *parser_constant(const Parser *parser, Span name)
{
    if (g_tree_nnodes(parser->constants) == 0) {
        return NULL;
    }
    g_autofree char *key = g_strndup(name.at, span_length(name));
    return g_tree_lookup(parser->constants, key);
}

static gboolean consider(void *name, void *constant, void *suggestion)
{
    (void)constant;
    suggestion_consider(suggestion, name);
    return FALSE;
}

void parser_suggest_constant(const Parser *parser, Suggestion *suggestion)
{
    g_tree_foreach(parser->constants, consider, suggestion);
}

static const char *const overflow = "an overflow";

static const char *shift(char symbol, int64_t left, int64_t count, int64_t *result)
{
    if (count < 0 || count > WIDEST_SHIFT) {
        return "a shift count out of range";
    }
    if (symbol == '>') {
        *result = left < 0 ? ~(~left >> count) : left >> count;
        return NULL;
    }
    return __builtin_mul_overflow(left, INT64_C(1) << count, result) ? overflow : NULL;
}

/* Returns why there is no result, or NULL. */
static const char *calculate(char symbol, int64_t left, int64_t right, int64_t *result)
{
    switch (symbol) {
    case '<':
    case '>':
        return shift(symbol, left, right, result);
    case '+':
        return __builtin_add_overflow(left, right, result) ? overflow : NULL;
    case '-':
        return __builtin_sub_overflow(left, right, result) ? overflow : NULL;
    case '*':
        return __builtin_mul_overflow(left, right, result) ? overflow : NULL;
    case '/':
    case '%':
        if (right == 0 || left == INT64_MIN) {
            return right == 0 ? "a division by zero" : overflow;
        }
        *result = symbol == '/' ? left / right : left % right;
        return NULL;
    case '&':
        *result = left & right;
        return NULL;
    case '^':
        *result = left ^ right;
        return NULL;
    case '~':
        *result = ~right;
        return NULL;
    default: /* `|` and `!`; and `#`, whose left operand is 0 like that of any prefix */
        *result = left | right;
        return NULL;
    }
}

/* Applies the pending operators that bind at least as tightly as `rank`. */
static void reduce(Yard *yard, int rank)
{
    Reading *reading = &yard->reading;
    while (yard->depth > 0 &&
           yard->pending[yard->depth - 1].operation->rank[yard->dialect] >= rank) {
        const Pending *top = &yard->pending[--yard->depth];
        const char symbol = top->operation->spelling[0];
        const char *fault =
            calculate(symbol, top->left, reading->value.number, &reading->value.number);
        reading->fault = reading->fault != NULL ? reading->fault : fault;
        reading->value.complemented |= symbol == '~';
    }
}

static bool push(Yard *yard, const Operator *operation, int64_t left)
{
    if (yard->depth == MAX_EXPRESSION_DEPTH) {
        parser_fail(yard->parser, "the expression depth is past the limit of %d",
                    MAX_EXPRESSION_DEPTH);
        return false;
    }
    yard->pending[yard->depth++] = (Pending){operation, left};
    return true;
}

static const Operator *take_operator(Span *rest, const Operator *choices, size_t count)
{
    span_skip_blanks(rest);
    for (size_t i = 0; i < count && !starts_operand(*rest); i++) {
        if (span_take(rest, choices[i].spelling)) {
            return &choices[i];
        }
    }
    return NULL;
}

static bool fail_at_rest(const Yard *yard, const char *wanted)
{
    parser_fail_at(yard->parser, "in", yard->source, ": expected %s ", wanted);
    return yard->rest.at == yard->rest.end
               ? parser_fail(yard->parser, "at the end")
               : parser_fail_at(yard->parser, "at", yard->rest, "%s", "");
}

/* 16 for a character that is no digit. */
static int digit_value(char character)
{
    return g_ascii_isdigit(character)    ? character - '0'
           : g_ascii_isxdigit(character) ? ascii_lower(character) - 'a' + 10
                                         : 16;
}

static bool take_number(Yard *yard, Value *value)
{
    Span *rest = &yard->rest;
    const char *start = rest->at;
    const int base = span_take(rest, "$") || span_take(rest, "0x")   ? 16
                     : span_take(rest, "%") || span_take(rest, "0b") ? 2
                                                                     : 10;
    Span digits = span_take_identifier(rest);
    const Span whole = {start, rest->at};
    int count = 0;
    for (int digit; (digit = digit_value(span_first(digits))) < base; digits.at++, count++) {
        value->number = value->number * base + digit;
        if (value->number > UINT32_MAX) {
            return parser_fail_at(yard->parser, "", whole, " does not fit in 32 bits");
        }
    }
    value->written_long = base != 10 && count > (base == 16 ? 4 : 16);
    /* C's integer suffixes change nothing here. */
    span_take(&digits, "u");
    span_take(&digits, "l");
    return (count > 0 && digits.at == digits.end) ||
           parser_fail_at(yard->parser, "", whole, " is not a %s",
                          base == 16  ? "hex number"
                          : base == 2 ? "binary number"
                                      : "decimal number; hex starts with $ or 0x");
}

static bool take_name(Yard *yard, Value *value)
{
    const Span name = span_take_identifier(&yard->rest);
    if (span_length(name) == 0) {
        return fail_at_rest(yard, "a number or a name");
    }
    const Constant *constant = parser_constant(yard->parser, name);
    uint16_t reg;
    if (yard->has_registers && register_find(name.at, span_length(name), &reg, &(bool){false}) &&
        (constant == NULL || !register_name_is_recent(reg))) {
        value->number = reg;
        return true;
    }
    if (constant != NULL) {
        *value = constant->value;
        return true;
    }
    Suggestion suggestion = {.word = name.at, .length = span_length(name)};
    for (reg = 0; yard->has_registers && reg < REGISTER_SPACE; reg += 2) {
        suggestion_consider(&suggestion, register_pointer_name(reg));
        suggestion_consider(&suggestion, register_name(reg));
    }
    parser_suggest_constant(yard->parser, &suggestion);
    return parser_fail_unknown(yard->parser, yard->has_registers ? "register" : "constant",
                               &suggestion);
}

/* Prefixes, then a number or a name. */
static bool take_operand(Yard *yard)
{
    for (const Operator *prefix;
         (prefix = take_operator(&yard->rest, prefixes, G_N_ELEMENTS(prefixes))) != NULL;) {
        if (!push(yard, prefix, 0)) {
            return false;
        }
    }
    Value operand = {0};
    const char first = span_first(yard->rest);
    const bool is_number = first == '$' || first == '%' || g_ascii_isdigit(first);
    if (!(is_number ? take_number(yard, &operand) : take_name(yard, &operand))) {
        return false;
    }
    Value *value = &yard->reading.value;
    value->number = operand.number;
    value->written_long |= operand.written_long;
    value->complemented |= operand.complemented;
    return true;
}

static bool take_closing_parentheses(Yard *yard)
{
    for (span_skip_blanks(&yard->rest); span_take(&yard->rest, ")");
         span_skip_blanks(&yard->rest)) {
        reduce(yard, OPEN_RANK + 1);
        if (yard->depth == 0) {
            return parser_fail_at(yard->parser, "in", yard->source, ": a ')' has no '('");
        }
        yard->depth--;
    }
    return true;
}

static bool read_as(Parser *parser, Dialect dialect, Span source, bool has_registers,
                    Reading *reading)
{
    Pending pending[MAX_EXPRESSION_DEPTH];
    Yard yard = {parser, source, source, has_registers, dialect, .pending = pending};
    while (take_operand(&yard) && take_closing_parentheses(&yard)) {
        if (yard.rest.at == yard.rest.end) {
            reduce(&yard, OPEN_RANK + 1);
            *reading = yard.reading;
            return yard.depth == 0 || fail_at_rest(&yard, "')'");
        }
        const Operator *infix = take_operator(&yard.rest, infixes, G_N_ELEMENTS(infixes));
        if (infix == NULL) {
            return fail_at_rest(&yard, "an operator");
        }
        yard.reading.infix_count++;
        reduce(&yard, infix->rank[dialect]);
        if (!push(&yard, infix, yard.reading.value.number)) {
            return false;
        }
    }
    return false;
}

static void append_reading(GString *text, const Reading *reading)
{
    const int64_t number = reading->value.number;
    if (reading->fault != NULL) {
        g_string_append(text, reading->fault);
    } else if (number > 9) {
        g_string_append_printf(text, "%" PRId64 " ($%" PRIx64 ")", number, (uint64_t)number);
    } else {
        g_string_append_printf(text, "%" PRId64, number);
    }
}

static bool evaluate(Parser *parser, Span source, bool has_registers, Value *value)
{
    Reading assembler = {0};
    if (!read_as(parser, IN_ASSEMBLER, source, has_registers, &assembler)) {
        return false;
    }
    Reading c = assembler;
    if (assembler.infix_count > 1 && !read_as(parser, IN_C, source, has_registers, &c)) {
        return false;
    }
    if (assembler.fault != NULL && c.fault != NULL) {
        return parser_fail_at(parser, "", source, " has %s", c.fault);
    }
    if (assembler.fault != c.fault || assembler.value.number != c.value.number) {
        parser_fail_at(parser, "", source, " is ");
        append_reading(parser->cause, &assembler);
        parser_fail(parser, " in an Amiga assembler but ");
        append_reading(parser->cause, &c);
        parser_fail(parser, " in C; add parentheses");
        return false;
    }
    *value = c.value;
    return true;
}

bool parser_evaluate(Parser *parser, Span word, Value *value)
{
    return evaluate(parser, word, false, value);
}

bool parser_evaluate_register(Parser *parser, Span word, Value *value)
{
    return evaluate(parser, word, true, value);
}
