/* The syntax of operands: registers, their lists, and the addressing modes. */
#include "amiga/devpac/pass.h"

enum {
    ADDRESS_REGISTERS = 0xff00, /* in a mask */
    STACK_POINTER = 15,
    INDEX_POSITION = 12,
    LONG_INDEX = 0x0800,
};

int take_word(Pass *pass, const char *list)
{
    g_autofree char *word = g_strndup(pass->cursor, name_length(pass->cursor));
    const int index = word_index(word, list);
    pass->cursor += index >= 0 ? strlen(word) : 0;
    return index;
}

/* Takes a register's own name or a symbol for some, without any size. Returns a mask, or 0. */
static uint16_t take_register_name(Pass *pass)
{
    const char *start = pass->cursor;
    size_t length = name_length(start);
    if (length > 2 && start[length - 2] == '.' && strchr("wWlL", start[length - 1])) {
        length -= 2;
    }
    g_autofree char *name = g_strndup(start, length);
    const int index = word_index(name, "d0 d1 d2 d3 d4 d5 d6 d7 a0 a1 a2 a3 a4 a5 a6 a7 sp ");
    NameMatch match;
    const Symbol *symbol =
        index < 0 && length > 0 ? symbol_find(pass, start, length, &match) : NULL;
    if (index < 0 && !(symbol && symbol->kind == SYMBOL_REGISTERS)) {
        return 0;
    }
    pass->cursor += length;
    return (uint16_t)(symbol ? symbol->value.number : 1 << MIN(index, STACK_POINTER));
}

uint16_t take_registers(Pass *pass)
{
    unsigned mask = 0;
    do {
        const unsigned first = take_register_name(pass);
        if (!first) {
            return mask && pass_fail(pass, "expected a register after '/'");
        }
        unsigned last = first;
        if (take(pass, '-')) { /* d0-d7, or d0-7 */
            const unsigned digit = (unsigned)g_ascii_digit_value(*pass->cursor);
            pass->cursor += digit < 8;
            last = digit < 8 ? (first > 0xff ? 0x100U : 1U) << digit : take_register_name(pass);
        }
        if (last < first) {
            return pass_fail(pass, "a range of registers must go upwards");
        }
        mask |= first == last ? first : 2 * last - first;
    } while (take(pass, '/'));
    return (uint16_t)mask;
}

/* From 0 for D0 to 15 for A7, or -1 unless the mask has just one. */
static int only_register(unsigned mask)
{
    return mask & (mask - 1) ? -1 : g_bit_nth_lsf(mask, -1);
}

/* Takes `opening` if a register or the PC follows it. */
static bool take_base_opening(Pass *pass, const char *opening)
{
    const char *start = pass->cursor;
    if (!g_str_has_prefix(start, opening)) {
        return false;
    }
    pass->cursor += strlen(opening);
    const bool found = take_register_name(pass) || take_word(pass, "pc ") == 0;
    pass->cursor = start + (found ? strlen(opening) : 0);
    return found;
}

/* Whether the text is the newer form of a displacement, "(4,a0)". */
static bool at_inner_displacement(const char *text)
{
    for (int depth = 0; *text == '(' || (depth > 0 && *text); text++) {
        depth += (*text == '(') - (*text == ')');
        if (depth == 1 && *text == ',') {
            return true;
        }
    }
    return false;
}

/* From the base register to the closing bracket. `plain` is the mode if that is An alone. */
static Argument take_base(Pass *pass, Value displacement, Mode plain)
{
    const uint16_t base = take_register_name(pass);
    if (base ? only_register(base) < 0 || !(base & ADDRESS_REGISTERS)
             : take_word(pass, "pc ") < 0) {
        pass_fail(pass, "expected an address register or pc");
    }
    Argument argument = {.mode = base ? plain : MODE_PC_DISPLACED,
                         .reg = (unsigned)only_register(base) % 8,
                         .value = displacement};
    if (take(pass, ',')) {
        const int index = only_register(take_register_name(pass));
        if (index < 0) {
            pass_fail(pass, "expected an index register");
        }
        argument.mode = base ? MODE_INDEXED : MODE_PC_INDEXED;
        argument.index = (uint16_t)((unsigned)index << INDEX_POSITION |
                                    (take_word(pass, ".w .l ") == 1 ? LONG_INDEX : 0));
    }
    if (!take(pass, ')')) {
        pass_fail(pass, "expected ')' after the registers; a 68000 cannot scale an index");
    }
    return argument;
}

static Argument take_address(Pass *pass)
{
    if (take_base_opening(pass, "-(")) {
        const Argument argument = take_base(pass, constant(0), MODE_PREDECREMENT);
        if (argument.mode != MODE_PREDECREMENT) {
            pass_fail(pass, "expected an address register alone in -( )");
        }
        return argument;
    }
    if (take_base_opening(pass, "(")) {
        Argument argument = take_base(pass, constant(0), MODE_INDIRECT);
        if (argument.mode == MODE_INDIRECT && take(pass, '+')) {
            argument.mode = MODE_POSTINCREMENT;
        }
        return argument;
    }
    const bool inner = at_inner_displacement(pass->cursor) && take(pass, '(');
    const Value value = take_expression(pass);
    const bool is_short = take_word(pass, ".w .l ") == 0;
    if (take(pass, inner ? ',' : '(')) {
        return take_base(pass, value, MODE_DISPLACED);
    }
    return (Argument){.mode = is_short ? MODE_ABSOLUTE_WORD : MODE_ABSOLUTE_LONG, .value = value};
}

Argument take_argument(Pass *pass)
{
    const uint16_t registers = take_registers(pass);
    if (registers) {
        const int reg = only_register(registers);
        return (Argument){.mode = reg < 0   ? MODE_LIST
                                  : reg < 8 ? MODE_DN
                                            : MODE_AN,
                          .reg = (unsigned)reg % 8,
                          .registers = registers};
    }
    const int special = take_word(pass, "sr ccr usp ");
    if (special >= 0) {
        return (Argument){.mode = MODE_SR + (unsigned)special};
    }
    if (take(pass, '#')) {
        return (Argument){.mode = MODE_IMMEDIATE, .value = take_expression(pass)};
    }
    return take_address(pass);
}
