/* Expressions, in 32 bits. One that Devpac and vasm would read differently is refused. */
#include "amiga/devpac/pass.h"

#include "scenario/registers.h"

enum {
    MAX_DEPTH = 64,
    MAX_LABELS = 1 << 16, /* so that their count cannot overflow */
    UNARY_RANK = 9,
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

/* Whether a name that is built in, and that the source defines in another letter case, means the
 * built-in one. Devpac tells the two apart, so it does if it is spelt as Commodore's include files
 * or the hardware manual spell it, unless the source's own is that register's full address. */
static bool means_standard_name(const char *name, const Symbol *own)
{
    g_autofree char *lower = g_ascii_strdown(name, -1), *upper = g_ascii_strup(name, -1);
    int32_t value = 0;
    return (standard_name_find(name, &value) == NAME_EXACT ||
            (g_str_equal(name, upper) && standard_name_find(lower, &value) == NAME_EXACT)) &&
           own->value.number != value && own->value.number != REGISTER_BASE + value;
}

static Value take_symbol(Pass *pass)
{
    const char *start = pass->cursor;
    size_t length = name_length(start);
    NameMatch match;
    const Symbol *symbol = symbol_find(pass, start, length, &match);
    if (!symbol && length > 2 && start[length - 2] == '.' && strchr("wWlL", start[length - 1])) {
        length -= 2; /* that was the size of an address */
        symbol = symbol_find(pass, start, length, &match);
    }
    pass->cursor += length;
    g_autofree char *name = g_strndup(start, length);
    if (symbol && match == NAME_IN_OTHER_CASE && means_standard_name(name, symbol)) {
        if (pass->ignores_case) {
            pass_fail(pass,
                      "'%s' is a built-in name, and the source's own in another letter case: "
                      "spell it as it is defined, or rename it",
                      name);
        }
        symbol = NULL;
    } else if (match == NAME_IN_OTHER_CASE && pass->number > 1 && !pass->ignores_case) {
        pass->ignores_case = pass->changed = true;
    }
    Value value = symbol ? symbol->value : constant(0);
    if (!symbol && !standard_name_find(name, &value.number)) {
        value.known =
            pass_fail(pass, "'%.100s' is not defined%s", name,
                      pass->has_xref ? "; blitsim does not link, so link the program with "
                                       "vlink or the like, and run the executable"
                                     : "");
    } else if (symbol && symbol->kind == SYMBOL_REGISTERS) {
        pass_fail(pass, "'%s' is a register, not a value", name);
    } else if (!value.known) {
        pass_fail(pass, "'%s' is defined in terms of itself, or of an undefined name", name);
    }
    return value;
}

/* The two rank the operators differently. */
typedef enum {
    DEVPAC,
    VASM,
    DIALECTS,
} Dialect;

typedef struct {
    const char *spelling;
    unsigned rank[DIALECTS];
    char kind;
} Operator;

typedef struct {
    Pass *pass;
    Dialect dialect;
    unsigned operators; /* taken so far */
} Reading;

static const Operator *peek_operator(const Pass *pass)
{
    static const Operator operators[] = {
        {"<<", {8, 8}, 'L'}, {">>", {8, 8}, 'R'}, {"<=", {1, 2}, 'l'}, {">=", {1, 2}, 'g'},
        {"<>", {1, 1}, 'n'}, {"!=", {1, 1}, 'n'}, {"==", {1, 1}, '='}, {"=", {1, 1}, '='},
        {"<", {1, 2}, '<'},  {">", {1, 2}, '>'},  {"+", {3, 3}, '+'},  {"-", {3, 3}, '-'},
        {"*", {4, 4}, '*'},  {"/", {4, 4}, '/'},  {"&", {5, 7}, '&'},  {"^", {5, 6}, '^'},
        {"|", {5, 5}, '|'},  {"!", {5, 5}, '|'},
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
    if ((kind == 'L' || kind == 'R') && (right < 0 || right > 31)) {
        return pass_fail(pass, "a shift must be by 0 to 31, and not by %d", (int)right);
    }
    switch (kind) {
    case 'L':
        return (uint32_t)left << right;
    case 'R':
        return (uint32_t)left >> right;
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

static Value combine(Pass *pass, char kind, Value left, Value right)
{
    if (!left.known || !right.known) {
        return (Value){0};
    }
    Value value = constant((uint32_t)calculate(pass, kind, left.number, right.number));
    value.labels = kind == '+'   ? (left.labels + right.labels) % MAX_LABELS
                   : kind == '-' ? (left.labels - right.labels) % MAX_LABELS
                                 : left.labels || right.labels;
    return value;
}

/* NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it. */
static Value take_ranked(Reading *reading, unsigned rank, unsigned depth);

static Value take_term(Reading *reading, unsigned depth)
{
    Pass *pass = reading->pass;
    const char first = *pass->cursor;
    if (take(pass, '-') || take(pass, '+')) {
        return combine(pass, first, constant(0), take_ranked(reading, UNARY_RANK, depth + 1));
    }
    if (take(pass, '~')) {
        return combine(pass, '^', constant(~0U), take_ranked(reading, UNARY_RANK, depth + 1));
    }
    if (take(pass, '(') || take(pass, '[')) {
        const Value value = take_ranked(reading, 0, depth + 1);
        if (!take(pass, first == '(' ? ')' : ']')) {
            pass_fail(pass, "a closing bracket is missing");
        }
        return value;
    }
    if (take(pass, '*')) {
        if (pass->in_later_item) {
            pass_fail(pass,
                      "'*' may mean this item or the line's first: give the item its own line");
        }
        return (Value){(int32_t)next_address(pass), true, 1};
    }
    if (first == '\'' || first == '"') {
        return take_characters(pass);
    }
    return name_length(pass->cursor) > 0 ? take_symbol(pass) : take_number(pass);
}

/* Takes operators of `rank` and above. */
static Value take_ranked(Reading *reading, unsigned rank, unsigned depth)
{
    Pass *pass = reading->pass;
    if (depth > MAX_DEPTH) {
        pass_fail(pass, "the expression is nested too deeply");
        return (Value){0};
    }
    Value value = take_term(reading, depth);
    for (const Operator *next;
         (next = peek_operator(pass)) && next->rank[reading->dialect] >= rank;) {
        pass->cursor += strlen(next->spelling);
        reading->operators++;
        const Value right = take_ranked(reading, next->rank[reading->dialect] + 1, depth + 1);
        value = combine(pass, next->kind, value, right);
    }
    return value;
}
/* NOLINTEND(misc-no-recursion) */

Value take_expression(Pass *pass)
{
    const char *start = pass->cursor;
    Reading reading = {pass, DEVPAC, 0};
    const Value value = take_ranked(&reading, 0, 0);
    pass->expression_end = pass->cursor;
    if (reading.operators > 1 && !pass->line_failed) {
        pass->cursor = start;
        const Value other = take_ranked(&(Reading){pass, VASM, 0}, 0, 0);
        pass->cursor = pass->expression_end;
        if (other.number != value.number) {
            pass_fail(pass, "%.*s is ambiguous: $%x in Devpac but $%x in vasm; add brackets",
                      (int)MIN(pass->cursor - start, 100), start, (unsigned)value.number,
                      (unsigned)other.number);
        }
    }
    return value;
}

uint32_t require_fit(Pass *pass, Value value, unsigned bytes)
{
    const int64_t range = INT64_C(1) << 8 * bytes;
    if (value.number >= range || value.number < -range) {
        pass_fail(pass, "$%x does not fit a %s", (unsigned)value.number,
                  bytes == 1 ? "byte" : "word");
    }
    return (uint32_t)value.number;
}

/* To Devpac "40 * 256" is 40 and a comment. Nobody means that, so it is refused. In
 * "asr #4,d0 /16" and "equ 40 *8 pixels" the comment is meant. */
static bool looks_like_arithmetic(const Pass *pass, const char *comment)
{
    const char *sign = comment + strspn(comment, " \t");
    const size_t sign_length = strspn(sign, "+-*/&|!<>^");
    const bool is_set_off = *sign == '*' && (sign > comment + 1 || *comment == '\t');
    if (sign_length == 0 || is_set_off || pass->cursor != pass->expression_end) {
        return false;
    }
    const char *term = sign + sign_length + strspn(sign + sign_length, " \t");
    const size_t length = name_length(term);
    if (length == 0) {
        const size_t digits = strspn(term, "$%" G_CSET_DIGITS "abcdefABCDEF");
        return *term == '(' ||
               (digits > 0 && !g_ascii_isalpha(term[digits + strspn(term + digits, " \t")]));
    }
    const char *after = term + length + strspn(term + length, " \t");
    g_autofree char *name = g_strndup(term, length);
    int32_t ignored = 0;
    NameMatch match;
    return !g_ascii_isalpha(*after) &&
           (symbol_find(pass, term, length, &match) || standard_name_find(name, &ignored));
}

void require_end(Pass *pass, const Fields *fields)
{
    if (*pass->cursor) {
        pass_fail(pass, "unexpected '%s'", pass->cursor);
    } else if (looks_like_arithmetic(pass, fields->comment)) {
        pass_fail(pass, "a space ends the operands: remove it, or put ';' before '%s'",
                  fields->comment + strspn(fields->comment, " \t"));
    }
}
