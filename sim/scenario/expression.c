#include "scenario/expression.h"

#include <inttypes.h>

#include "util/memory.h"
#include "scenario/limits.h"
#include "scenario/number.h"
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
    Span source, rest;
    Scope scope;
    Dialect dialect;
    Reading reading;
    size_t depth;
    Pending *pending;
    Text *cause;
} Yard;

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
    if (yard->depth == LIMIT_EXPRESSION_DEPTH) {
        text_printf(yard->cause, "the expression depth is past the limit of %d",
                    LIMIT_EXPRESSION_DEPTH);
        return false;
    }
    yard->pending[yard->depth++] = (Pending){operation, left};
    return true;
}

static const Operator *take_operator(Span *rest, const Operator *choices, size_t count)
{
    span_skip_blanks(rest);
    for (size_t i = 0; i < count; i++) {
        if (span_take(rest, choices[i].spelling)) {
            return &choices[i];
        }
    }
    return NULL;
}

static bool fail_at_rest(const Yard *yard, const char *wanted)
{
    span_fail(yard->cause, "in", yard->source, ": expected %s ", wanted);
    if (yard->rest.at == yard->rest.end) {
        text_append(yard->cause, "at the end");
        return false;
    }
    text_append(yard->cause, "at ");
    span_append_quoted(yard->cause, yard->rest);
    return false;
}

static bool look_up(Scope scope, Span name, Value *value, Text *cause)
{
    uint16_t reg;
    bool whole_pointer;
    if (scope.has_registers && register_find(name.at, span_length(name), &reg, &whole_pointer)) {
        *value = (Value){.number = reg};
        return true;
    }
    const Constant *constant = constants_find(scope.constants, name);
    if (constant != NULL) {
        *value = constant->value;
        return true;
    }
    Suggestion suggestion = {.word = name};
    for (reg = 0; scope.has_registers && reg < REGISTER_SPACE; reg += 2) {
        suggestion_consider(&suggestion, register_pointer_name(reg));
        suggestion_consider(&suggestion, register_name(reg));
    }
    constants_suggest(scope.constants, &suggestion);
    return suggestion_fail(&suggestion, scope.has_registers ? "register" : "constant", cause);
}

/* Prefixes, then a number or a name. */
static bool take_operand(Yard *yard)
{
    for (const Operator *prefix;
         (prefix = take_operator(&yard->rest, prefixes, COUNT_OF(prefixes))) != NULL;) {
        if (!push(yard, prefix, 0)) {
            return false;
        }
    }
    Value operand = {0};
    if (number_is_next(yard->rest)) {
        if (!number_take(&yard->rest, &operand, yard->cause)) {
            return false;
        }
    } else {
        const Span name = span_take_identifier(&yard->rest);
        if (span_length(name) == 0) {
            return fail_at_rest(yard, "a number or a name");
        }
        if (!look_up(yard->scope, name, &operand, yard->cause)) {
            return false;
        }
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
            return span_fail(yard->cause, "in", yard->source, ": a ')' has no '('");
        }
        yard->depth--;
    }
    return true;
}

static bool read_as(Dialect dialect, Span source, Scope scope, Reading *reading, Text *cause)
{
    Pending pending[LIMIT_EXPRESSION_DEPTH];
    Yard yard = {source, source, scope, dialect, .pending = pending, .cause = cause};
    while (take_operand(&yard) && take_closing_parentheses(&yard)) {
        if (yard.rest.at == yard.rest.end) {
            reduce(&yard, OPEN_RANK + 1);
            *reading = yard.reading;
            return yard.depth == 0 || fail_at_rest(&yard, "')'");
        }
        const Operator *infix = take_operator(&yard.rest, infixes, COUNT_OF(infixes));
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

static void append_reading(Text *text, const Reading *reading)
{
    const int64_t number = reading->value.number;
    if (reading->fault != NULL) {
        text_append(text, reading->fault);
    } else if (number > 9) {
        text_printf(text, "%" PRId64 " ($%" PRIx64 ")", number, (uint64_t)number);
    } else {
        text_printf(text, "%" PRId64, number);
    }
}

bool expression_evaluate(Span source, Scope scope, Value *value, Text *cause)
{
    Reading assembler = {0};
    if (!read_as(IN_ASSEMBLER, source, scope, &assembler, cause)) {
        return false;
    }
    Reading c = assembler;
    if (assembler.infix_count > 1 && !read_as(IN_C, source, scope, &c, cause)) {
        return false;
    }
    if (assembler.fault != NULL && c.fault != NULL) {
        return span_fail(cause, "", source, " has %s", c.fault);
    }
    if (assembler.fault != c.fault || assembler.value.number != c.value.number) {
        span_fail(cause, "", source, " is ");
        append_reading(cause, &assembler);
        text_append(cause, " in an Amiga assembler but ");
        append_reading(cause, &c);
        text_append(cause, " in C; add parentheses");
        return false;
    }
    *value = c.value;
    return true;
}
