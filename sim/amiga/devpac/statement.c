/* The directives that define symbols, data and sections. */
#include "amiga/devpac/pass.h"

#include <string.h>

enum {
    MAX_SECTIONS = 1000,
    NOP = 0x4e71,
};

static void append_ascii(Pass *pass, const char *bytes, size_t count)
{
    g_string_append(pass->text, ".ascii \"");
    for (size_t i = 0; i < count; i++) {
        const uint8_t byte = (uint8_t)bytes[i];
        const char octal[] = {'\\', (char)('0' + (byte >> 6)), (char)('0' + (byte >> 3 & 7)),
                              (char)('0' + (byte & 7))};
        g_string_append_len(pass->text, octal, sizeof octal);
    }
    g_string_append(pass->text, "\"; ");
}

void pass_bytes(Pass *pass, const char *bytes, size_t count)
{
    append_ascii(pass, bytes, count);
    pass_emit(pass, count);
    pass->may_be_odd = true;
}

static unsigned size_in_bytes(const Fields *fields)
{
    return fields->size == 'b' ? 1 : fields->size == 'l' ? 4 : 2;
}

static void equate(Pass *pass, const Fields *fields)
{
    const SymbolKind kind = same_word(fields->operation, "set") ? SYMBOL_SET : SYMBOL_EQU;
    const Value value = take_expression(pass);
    require_end(pass, fields);
    g_autofree char *start =
        g_strdup_printf(".set S%u,", symbol_define(pass, fields->label, kind, value));
    if (value.known) {
        g_string_truncate(pass->text, 0);
    } else {
        g_string_prepend(pass->text, start);
        pass_emit(pass, 0);
    }
}

static void equate_registers(Pass *pass, const Fields *fields)
{
    const uint16_t mask = take_registers(pass);
    if (!mask) {
        pass_fail(pass, "expected registers");
    }
    require_end(pass, fields);
    symbol_define(pass, fields->label, SYMBOL_REGISTERS, (Value){true, mask});
}

static void set_offset(Pass *pass, const Fields *fields)
{
    pass->offset = same_word(fields->operation, "rsset") ? (uint32_t)take_constant(pass) : 0;
}

static void reserve_offset(Pass *pass, const Fields *fields)
{
    const unsigned bytes = size_in_bytes(fields);
    pass->offset += bytes > 1 ? pass->offset % 2 : 0;
    if (*fields->label) {
        symbol_define(pass, fields->label, SYMBOL_EQU, (Value){true, (int32_t)pass->offset});
    }
    pass->offset += bytes * (uint32_t)take_constant(pass);
    require_end(pass, fields);
}

/* Takes a string that is a whole item, and not the start of an expression such as 'a'+1. */
static bool take_whole_string(Pass *pass, GString *content)
{
    const char *start = pass->cursor;
    if (take_string(pass, g_string_truncate(content, 0)) &&
        (*pass->cursor == ',' || !*pass->cursor)) {
        return true;
    }
    pass->cursor = start;
    return false;
}

static void define_data(Pass *pass, const Fields *fields)
{
    const unsigned bytes = size_in_bytes(fields);
    g_autoptr(GString) string = g_string_new(NULL);
    uint64_t total = 0;
    pass_label(pass, fields->label, bytes > 1);
    do {
        if (bytes == 1 && take_whole_string(pass, string)) {
            append_ascii(pass, string->str, string->len);
            total += string->len;
        } else {
            g_string_append(pass->text, bytes == 1 ? ".byte " : bytes == 2 ? ".word " : ".long ");
            take_sized(pass, bytes);
            g_string_append(pass->text, "; ");
            total += bytes;
        }
    } while (take(pass, ',') && !pass->line_failed);
    require_end(pass, fields);
    pass_emit(pass, total);
    pass->may_be_odd |= total % 2;
}

static void define_block(Pass *pass, const Fields *fields)
{
    const unsigned bytes = size_in_bytes(fields);
    pass_label(pass, fields->label, bytes > 1);
    g_string_append(pass->text, ".fill ");
    const Value count = take_expression(pass);
    if (count.number < 0) {
        pass_fail(pass, "the count is negative");
    }
    g_string_append_printf(pass->text, ",%u,", bytes);
    if (!take(pass, ',')) {
        g_string_append_c(pass->text, '0');
    } else if (!take_sized(pass, bytes).known) {
        pass_fail(pass, "a block cannot be filled with an address");
    }
    require_end(pass, fields);
    pass_emit(pass, count.known ? (uint64_t)MAX(count.number, 0) * bytes : 1);
    pass->may_be_odd |= bytes == 1;
}

/* CNOP pads with NOPs, since code may run through it. */
static void align(Pass *pass, const Fields *fields)
{
    pass_label(pass, "", true);
    if (same_word(fields->operation, "cnop")) {
        const int32_t offset = take_constant(pass);
        const int32_t boundary = take(pass, ',') ? take_constant(pass) : 0;
        if (offset < 0 || boundary < 2 || boundary > PROGRAM_ADDRESS || boundary & (boundary - 1)) {
            pass_fail(pass, "cnop takes an offset, and a power of two from 2 to 4096");
        }
        g_string_append_printf(pass->text, ".balignw %d,%d; .fill %d,2,%d; .fill %d", boundary, NOP,
                               offset / 2, NOP, offset % 2);
        pass_emit(pass, (uint32_t)MAX(offset, 0));
        pass->may_be_odd = offset % 2;
    }
    pass_label(pass, fields->label, false);
}

/* The sections are subsections of one, so that they come out in order and back to back. */
static void enter_section(Pass *pass, const Fields *fields)
{
    const char *name =
        same_word(fields->operation, "section") ? fields->operands : fields->operation;
    g_autofree char *key = g_strndup(name, strcspn(name, ","));
    guint index = 0;
    if (pass->sections->len == 0 && pass->bytes > 0) {
        g_ptr_array_add(pass->sections, g_strdup("code"));
    }
    const bool known = g_ptr_array_find_with_equal_func(pass->sections, key, g_str_equal, &index);
    if (!known && pass->sections->len == MAX_SECTIONS) {
        pass_fail(pass, "there are more than %d sections", MAX_SECTIONS);
    } else if (!known) {
        index = pass->sections->len;
        g_ptr_array_add(pass->sections, g_steal_pointer(&key));
    }
    g_string_append_printf(pass->text, known ? ".text %u" : ".text %u; .balign 8,0", index);
    pass_emit(pass, 0);
    pass->may_be_odd = known;
    pass_label(pass, fields->label, false);
}

static void set_origin(Pass *pass, const Fields *fields)
{
    const int32_t address = take_constant(pass);
    require_end(pass, fields);
    if (address < PROGRAM_ADDRESS / 4 || address >= MAX_PROGRAM_BYTES || address % 2) {
        pass_fail(pass, "org takes an even address in chip RAM, from $400 up");
    } else if (pass->bytes == 0) {
        pass->result->origin = (uint32_t)address;
    } else if ((uint32_t)address < pass->result->origin + pass->bytes) {
        pass_fail(pass, "org cannot go back");
    } else {
        g_string_append_printf(pass->text, ".org %u", (uint32_t)address - pass->result->origin);
        pass_emit(pass, 0);
    }
    pass_label(pass, fields->label, false);
}

static void ignore(Pass *pass, const Fields *fields)
{
    pass_label(pass, fields->label, false);
}

static void fail(Pass *pass, const Fields *fields)
{
    pass_fail(pass, "fail %s%s", fields->operands, fields->comment);
}

void rewrite_statement(Pass *pass, const Fields *fields)
{
    static const struct {
        const char *names;
        void (*rewrite)(Pass *pass, const Fields *fields);
    } directives[] = {
        {"dc ", define_data},
        {"ds dcb blk ", define_block},
        {"equ = set ", equate},
        {"equr reg ", equate_registers},
        {"rs ", reserve_offset},
        {"rsreset rsset ", set_offset},
        {"even cnop ", align},
        {"section code code_c code_f data data_c data_f bss bss_c bss_f ", enter_section},
        {"org ", set_origin},
        {"fail ", fail},
        {" opt output list nolist page nopage plen llen ttl spc idnt xdef xref load jumpptr ",
         ignore},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (word_index(fields->operation, directives[i].names) >= 0) {
            directives[i].rewrite(pass, fields);
            return;
        }
    }
    pass_label(pass, fields->label, true);
    if (is_mnemonic(fields->operation)) {
        rewrite_instruction(pass, fields);
    } else {
        pass_fail(pass, "'%s' is not a 68000 instruction, a directive or a macro%s",
                  fields->operation, *fields->label ? "" : "; a label begins in the first column");
    }
}
