/* Expressions, in 32 bits with Devpac's ranks. */
#include "amiga/devpac/pass.h"

#include <string.h>

enum {
    MAX_DEPTH = 64,
    UNARY_RANK = 6,
};

bool take_string(Pass *pass, GString *content)
{
    const char quote = *pass->cursor;
    if (!take(pass, '\'') && !take(pass, '"')) {
        return false;
    }
    while (!take(pass, quote) || *pass->cursor == quote) {
        if (!*pass->cursor) {
            return pass_fail(pass, "a closing quote is missing");
        }
        g_string_append_c(content, *pass->cursor++);
    }
    return true;
}

static Value constant(uint32_t number)
{
    return (Value){true, (int32_t)number};
}

static Value take_number(Pass *pass)
{
    unsigned base = take(pass, '$') ? 16 : take(pass, '%') ? 2 : take(pass, '@') ? 8 : 10;
    if (base == 10 && g_ascii_strncasecmp(pass->cursor, "0x", 2) == 0) {
        base = 16;
        pass->cursor += 2;
    }
    const char *digits = pass->cursor;
    uint64_t number = 0;
    for (; (unsigned)g_ascii_xdigit_value(*pass->cursor) < base; pass->cursor++) {
        number = number * base + (unsigned)g_ascii_xdigit_value(*pass->cursor);
        if (number > UINT32_MAX) {
            pass_fail(pass, "a number has more than 32 bits");
        }
    }
    if (pass->cursor == digits) {
        pass_fail(pass, *digits ? "expected a value at '%s'" : "a value is missing%s", digits);
    }
    return constant((uint32_t)number);
}

static Value take_characters(Pass *pass)
{
    g_autoptr(GString) characters = g_string_new(NULL);
    take_string(pass, characters);
    if (characters->len > 4) {
        pass_fail(pass, "only dc.b takes more than four characters");
    }
    uint32_t number = 0;
    for (size_t i = 0; i < characters->len; i++) {
        number = number << 8 | (uint8_t)characters->str[i];
    }
    return constant(number);
}

static Value take_symbol(Pass *pass)
{
    const char *start = pass->cursor;
    size_t length = name_length(start);
    const Symbol *symbol = symbol_find(pass, start, length);
    if (!symbol && length > 2 && start[length - 2] == '.' && strchr("wWlL", start[length - 1])) {
        length -= 2; /* that was the size of an address */
        symbol = symbol_find(pass, start, length);
    }
    pass->cursor += length;
    if (symbol && symbol->kind != SYMBOL_REGISTERS) {
        g_string_append_printf(pass->text, "S%u", symbol->number);
        return symbol->value;
    }
    g_autofree char *name = g_strndup(start, length);
    Value value = {0};
    value.known = !symbol && standard_name_find(name, &value.number);
    if (!value.known) {
        pass_fail(pass, symbol ? "'%s' is a register, not a value" : "'%s' is not defined", name);
    }
    return value;
}

typedef struct {
    const char *spelling;
    unsigned rank;
    char kind;
    const char *for_as;
} Operator;

static const Operator *peek_operator(const Pass *pass)
{
    static const Operator operators[] = {
        {"<<", 5, 'L', "<<"}, {">>", 5, 'R', ">>"}, {"<=", 1, 'l', "<="}, {">=", 1, 'g', ">="},
        {"<>", 1, 'n', "!="}, {"!=", 1, 'n', "!="}, {"==", 1, '=', "=="}, {"=", 1, '=', "=="},
        {"<", 1, '<', "<"},   {">", 1, '>', ">"},   {"+", 2, '+', "+"},   {"-", 2, '-', "-"},
        {"*", 3, '*', "*"},   {"/", 3, '/', "/"},   {"&", 4, '&', "&"},   {"!", 4, '|', "|"},
        {"|", 4, '|', "|"},   {"^", 4, '^', "^"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        if (*pass->cursor == operators[i].spelling[0] &&
            g_str_has_prefix(pass->cursor, operators[i].spelling)) {
            return &operators[i];
        }
    }
    return NULL;
}

/* A comparison that holds gives -1. */
static int64_t calculate(Pass *pass, char kind, int64_t left, int64_t right)
{
    switch (kind) {
    case 'L':
        return (uint64_t)right < 32 ? (uint32_t)left << right : 0;
    case 'R':
        return (uint64_t)right < 32 ? (uint32_t)left >> right : 0;
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
        return right != 0 ? left / right : pass_fail(pass, "division by zero");
    case '&':
        return left & right;
    case '|':
        return left | right;
    case '^':
        return left ^ right;
    default:
        return strchr(left < right ? "<ln" : left > right ? ">gn" : "=lg", kind) ? -1 : 0;
    }
}

/* NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it. */
static Value take_ranked(Pass *pass, unsigned rank, unsigned depth);

static Value take_term(Pass *pass, unsigned depth)
{
    const char first = *pass->cursor;
    if (take(pass, '-') || take(pass, '~') || take(pass, '+')) {
        g_string_append_c(pass->text, first);
        Value value = take_ranked(pass, UNARY_RANK, depth + 1);
        const uint32_t number = (uint32_t)value.number;
        value.number = (int32_t)(first == '-' ? -number : first == '~' ? ~number : number);
        return value;
    }
    if (take(pass, '(') || take(pass, '[')) {
        const Value value = take_ranked(pass, 0, depth + 1);
        if (!take(pass, first == '(' ? ')' : ']')) {
            pass_fail(pass, "a closing bracket is missing");
        }
        return value;
    }
    if (take(pass, '*')) {
        g_string_append_printf(pass->text, ".L%u", pass->result->lines->len);
        return (Value){0};
    }
    if (first == '\'' || first == '"') {
        return take_characters(pass);
    }
    return name_length(pass->cursor) > 0 ? take_symbol(pass) : take_number(pass);
}

/* Takes operators of `rank` and above. The output has brackets round every operation, and a number
 * in place of every part that is constant. */
static Value take_ranked(Pass *pass, unsigned rank, unsigned depth)
{
    if (depth > MAX_DEPTH) {
        pass_fail(pass, "the expression is nested too deeply");
        return (Value){0};
    }
    GString *text = pass->text;
    const size_t start = text->len;
    Value value = take_term(pass, depth);
    for (;;) {
        if (value.known) {
            g_string_append_printf(g_string_truncate(text, start), "%d", value.number);
        }
        const Operator *next = peek_operator(pass);
        if (!next || next->rank < rank || pass->line_failed) {
            return value.known ? value : (Value){0};
        }
        pass->cursor += strlen(next->spelling);
        g_string_append_printf(g_string_insert_c(text, (gssize)start, '('), "%s ", next->for_as);
        const Value right = take_ranked(pass, next->rank + 1, depth + 1);
        g_string_append_c(text, ')');
        value.known &= right.known;
        if (value.known) {
            value = constant((uint32_t)calculate(pass, next->kind, value.number, right.number));
        }
    }
}
/* NOLINTEND(misc-no-recursion) */

Value take_expression(Pass *pass)
{
    const Value value = take_ranked(pass, 0, 0);
    pass->expression_end = pass->cursor;
    return value;
}

Value take_sized(Pass *pass, unsigned bytes)
{
    const Value value = take_expression(pass);
    const int64_t range = INT64_C(1) << 8 * bytes;
    if (value.number >= range || value.number < -range) {
        pass_fail(pass, "$%x does not fit a %s", (unsigned)value.number,
                  bytes == 1 ? "byte" : "word");
    }
    return value;
}

int32_t take_constant(Pass *pass)
{
    const size_t start = pass->text->len;
    const Value value = take_expression(pass);
    g_string_truncate(pass->text, start);
    if (!value.known) {
        pass_fail(pass, "this value may not depend on the address of a label");
    }
    return value.number;
}

/* To Devpac "40 * 256" is 40 and a comment. Nobody means that, so it is refused. In
 * "asr #4,d0 /16" and "equ 40 *8 pixels" the comment is meant. */
static bool looks_like_arithmetic(const Pass *pass, const char *comment)
{
    const size_t operator_length = comment[0] == ' ' ? strspn(comment + 1, "+-*/&|!<>^") : 0;
    if (operator_length == 0 || pass->cursor != pass->expression_end) {
        return false;
    }
    const char *term = comment + 1 + operator_length;
    term += *term == ' ';
    const size_t length = name_length(term);
    if (length == 0) {
        const size_t digits = strspn(term, "$%" G_CSET_DIGITS "abcdefABCDEF");
        return *term == '(' ||
               (digits > 0 && !g_ascii_isalpha(term[digits + strspn(term + digits, " \t")]));
    }
    const char *after = term + length + strspn(term + length, " \t");
    g_autofree char *name = g_strndup(term, length);
    int32_t ignored = 0;
    return !g_ascii_isalpha(*after) &&
           (symbol_find(pass, term, length) || standard_name_find(name, &ignored));
}

void require_end(Pass *pass, const Fields *fields)
{
    if (*pass->cursor) {
        pass_fail(pass, "unexpected '%s'", pass->cursor);
    } else if (looks_like_arithmetic(pass, fields->comment)) {
        pass_fail(pass, "a space ends the operands: remove it, or put ';' before '%s'",
                  fields->comment + 1);
    }
}
