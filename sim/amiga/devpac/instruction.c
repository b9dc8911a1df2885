/* Instructions and their operands. Each comes out in a form that `as` cannot shorten, so that the
 * program has the sizes and the timing that its author wrote. */
#include "amiga/devpac/pass.h"

#include <string.h>

enum {
    FIRST_ADDRESS_REGISTER = 8,
    STACK_POINTER = 15,
    MOVEQ = 0x70,             /* the high byte, for D0 */
    MOVE_LONG_TO_D0 = 0x203c, /* of immediate data */
};

typedef enum {
    FORM_NONE,
    FORM_BARE,    /* no operands, so what follows is a comment */
    FORM_SIZED,   /* a word unless it says otherwise */
    FORM_UNSIZED, /* its operands decide its size */
    FORM_BRANCH,
    FORM_LOOP,
} Form;

static const char conditions[] = "t f hi ls cc cs ne eq vc vs pl mi ge lt gt le hs lo ";

/* Also gives the spelling that `as` knows. */
static Form form_of(const char *name, GString *spelling)
{
    static const struct {
        Form form;
        const char *prefix; /* of a condition, or NULL */
        const char *names;
    } forms[] = {
        {FORM_BARE, NULL, "illegal nop reset rte rtr rts trapv "},
        {FORM_SIZED, NULL,
         "move movea movem movep add adda addi addq addx sub suba subi subq subx cmp cmpa cmpi "
         "cmpm and andi or ori eor eori not neg negx clr tst ext muls mulu divs divu chk asl asr "
         "lsl lsr rol ror roxl roxr "},
        {FORM_UNSIZED, "s",
         "moveq lea pea jmp jsr btst bset bclr bchg swap exg tas abcd sbcd nbcd link unlk trap "
         "stop "},
        {FORM_BRANCH, "b", "bra bsr "},
        {FORM_LOOP, "db", "dbra "},
    };
    g_string_ascii_down(g_string_assign(spelling, name));
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (word_index(name, forms[i].names) >= 0) {
            return forms[i].form;
        }
        if (!forms[i].prefix || !g_str_has_prefix(spelling->str, forms[i].prefix)) {
            continue;
        }
        const size_t length = strlen(forms[i].prefix);
        const int condition = word_index(name + length, conditions);
        if (condition >= (forms[i].form == FORM_BRANCH ? 2 : 0)) { /* there is no BT or BF */
            const int alias = word_index(name + length, "hs lo ");
            if (alias >= 0) {
                g_string_overwrite(spelling, length, alias == 0 ? "cc" : "cs");
            }
            return forms[i].form;
        }
    }
    return FORM_NONE;
}

bool is_mnemonic(const char *name)
{
    g_autoptr(GString) ignored = g_string_new(NULL);
    return form_of(name, ignored) != FORM_NONE;
}

/* Takes one of a list of words, and returns its position or -1. */
static int take_word(Pass *pass, const char *list)
{
    g_autofree char *word = g_strndup(pass->cursor, name_length(pass->cursor));
    const int index = word_index(word, list);
    pass->cursor += index >= 0 ? strlen(word) : 0;
    return index;
}

/* Takes ".w" or ".l", and returns its letter or `otherwise`. */
static char take_size(Pass *pass, char otherwise)
{
    const int size = take_word(pass, ".w .l ");
    return (char)(size < 0 ? otherwise : "wl"[size]);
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
    const Symbol *symbol = index < 0 && length > 0 ? symbol_find(pass, start, length) : NULL;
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

static void append_registers(Pass *pass, unsigned mask)
{
    for (unsigned i = 0; mask >> i; i++) {
        if (mask >> i & 1) {
            g_string_append_printf(pass->text, "%%%c%u%s", i < FIRST_ADDRESS_REGISTER ? 'd' : 'a',
                                   i % 8, mask >> i > 1 ? "/" : "");
        }
    }
}

/* Whether a bracket opens here with a register or the PC. */
static bool at_base(Pass *pass, const char *opening)
{
    const char *start = pass->cursor;
    if (!g_str_has_prefix(start, opening)) {
        return false;
    }
    pass->cursor += strlen(opening);
    const bool found = take_register_name(pass) || take_word(pass, "pc ") == 0;
    pass->cursor = start;
    return found;
}

/* Whether the cursor is at the newer form of a displacement, "(4,a0)". */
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

/* From the base register to the closing bracket. The displacement, if any, is in the output. */
static void rewrite_base(Pass *pass, const Value *displacement)
{
    const uint16_t base = take_register_name(pass);
    if (!base && take_word(pass, "pc ") < 0) {
        pass_fail(pass, "expected an address register or pc");
    }
    const bool indexed = take(pass, ',');
    const int32_t reach = indexed ? INT8_MAX : INT16_MAX;
    if (displacement && (displacement->number > reach || displacement->number < -reach - 1)) {
        pass_fail(pass, "the displacement %d does not fit a %s", displacement->number,
                  indexed ? "byte" : "word");
    }
    if (displacement) {
        g_string_append(pass->text, indexed || !base ? "," : ":w,");
    }
    append_registers(pass, base);
    g_string_append(pass->text, base ? "" : "%pc");
    if (indexed) {
        g_string_append_c(pass->text, ',');
        const uint16_t index = take_register_name(pass);
        if (!index) {
            pass_fail(pass, "expected an index register");
        }
        append_registers(pass, index);
        g_string_append_printf(pass->text, ".%c", take_size(pass, 'w'));
    }
    if (!take(pass, ')')) {
        pass_fail(pass, "expected ')' after the registers; a 68000 cannot scale an index");
    }
    g_string_append(pass->text, take(pass, '+') ? ")+" : ")");
}

static void rewrite_address(Pass *pass)
{
    if (at_base(pass, "(") || at_base(pass, "-(")) {
        g_string_append(pass->text, take(pass, '-') ? "-(" : "(");
        take(pass, '(');
        rewrite_base(pass, NULL);
        return;
    }
    const bool inner = at_inner_displacement(pass->cursor) && take(pass, '(');
    g_string_append_c(pass->text, '(');
    const Value value = take_expression(pass);
    const char size = take_size(pass, 'l');
    if (take(pass, inner ? ',' : '(')) {
        rewrite_base(pass, &value);
        return;
    }
    if (size == 'w' && value.number != (int16_t)value.number) {
        pass_fail(pass, "$%x is not a short address", (unsigned)value.number);
    }
    g_string_append_printf(pass->text, "):%c", size);
}

/* Returns the operand's mask if it is made of registers. */
static uint16_t rewrite_operand(Pass *pass, unsigned bytes, bool *is_special)
{
    static const char *const specials[] = {"%sr", "%ccr", "%usp"};
    const uint16_t registers = take_registers(pass);
    const int special = registers ? -1 : take_word(pass, "sr ccr usp ");
    if (registers) {
        append_registers(pass, registers);
    } else if (special >= 0) {
        g_string_append(pass->text, specials[special]);
        *is_special = true;
    } else if (take(pass, '#')) {
        g_string_append_c(pass->text, '#');
        take_sized(pass, bytes);
    } else {
        rewrite_address(pass);
    }
    return registers;
}

/* Takes "#value,dn" and leaves the value in the output, or else takes nothing and returns -1. */
static int take_immediate_to_data(Pass *pass, Value *value)
{
    const char *start = pass->cursor;
    if (take(pass, '#')) {
        *value = take_expression(pass);
        const uint16_t mask = take(pass, ',') ? take_registers(pass) : 0;
        if (mask != 0 && mask <= UINT8_MAX && (mask & (mask - 1)) == 0) {
            return g_bit_nth_lsf(mask, -1);
        }
    }
    g_string_truncate(pass->text, 0);
    pass->cursor = start;
    return -1;
}

/* `as` would turn MOVE.L of a small number into MOVEQ, and refuses MOVEQ of $ff and of a distance
 * between later labels. So these two are written as data. */
static bool rewrite_as_data(Pass *pass, bool quick)
{
    Value value = {0};
    const int reg = take_immediate_to_data(pass, &value);
    if (reg < 0) {
        return false;
    }
    if (quick && (value.number < INT8_MIN || value.number > UINT8_MAX)) {
        pass_fail(pass, "moveq takes -128 to 127, not %d", value.number);
    }
    g_autofree char *opcode = quick
                                  ? g_strdup_printf(".byte %d,", MOVEQ | reg << 1)
                                  : g_strdup_printf(".word %d; .long ", MOVE_LONG_TO_D0 | reg << 9);
    g_string_prepend(pass->text, opcode);
    return true;
}

static void rewrite_branch(Pass *pass, Form form, GString *name, char size)
{
    if (form == FORM_BRANCH) {
        g_string_append(name, size == 's' || size == 'b' ? ".s" : ".w");
    } else {
        append_registers(pass, take_registers(pass));
        g_string_append(pass->text, take(pass, ',') ? "," : "");
    }
    take_expression(pass);
}

static void rewrite_operands(Pass *pass, Form form, GString *name, char size)
{
    const bool immediate = *pass->cursor == '#';
    const unsigned bytes = form != FORM_SIZED || size == 'l' ? 4 : size == 'b' ? 1 : 2;
    bool is_special = false;
    uint16_t last = rewrite_operand(pass, bytes, &is_special);
    if (take(pass, ',')) {
        g_string_append_c(pass->text, ',');
        last = rewrite_operand(pass, bytes, &is_special);
    }
    /* Left to itself, `as` would choose ADDQ. */
    if (immediate && word_index(name->str, "add sub ") >= 0) {
        g_string_append_c(name, last > UINT8_MAX ? 'a' : 'i');
    }
    if (form == FORM_SIZED && !is_special) {
        g_string_append_printf(name, ".%c", size ? size : 'w');
    }
}

void rewrite_instruction(Pass *pass, const Fields *fields)
{
    g_autoptr(GString) name = g_string_new(NULL);
    const Form form = form_of(fields->operation, name);
    const bool quick = same_word(name->str, "moveq");
    const bool long_move = same_word(name->str, "move") && fields->size == 'l';
    if (form == FORM_BARE) {
        g_string_append(pass->text, name->str);
    } else if (!(quick || long_move) || !rewrite_as_data(pass, quick)) {
        const bool branches = form == FORM_BRANCH || form == FORM_LOOP;
        (branches ? rewrite_branch : rewrite_operands)(pass, form, name, fields->size);
        g_string_prepend(pass->text, g_string_append_c(name, ' ')->str);
    }
    if (form != FORM_BARE) {
        require_end(pass, fields);
    }
    pass_emit(pass, 2);
}
