/* The directives that define symbols, data and sections. */
#include "amiga/devpac/pass.h"

enum {
    NOP = 0x4e71,
    LOWEST_ORIGIN = 0x400, /* above the vectors */
    MAX_BOUNDARY = 4096,
};

static unsigned size_in_bytes(Pass *pass, const Fields *fields)
{
    if (fields->size == 's') {
        pass_fail(pass, "the size must be .b, .w or .l");
    }
    return fields->size == 'b' ? 1 : fields->size == 'l' ? 4 : 2;
}

static Value take_only_value(Pass *pass, const Fields *fields)
{
    const Value value = take_expression(pass);
    require_end(pass, fields);
    return value;
}

static void equate(Pass *pass, const Fields *fields)
{
    const SymbolKind kind = same_word(fields->operation, "set") ? SYMBOL_SET : SYMBOL_EQU;
    symbol_define(pass, fields->label, kind, take_only_value(pass, fields));
}

static void equate_registers(Pass *pass, const Fields *fields)
{
    const uint16_t mask = take_registers(pass);
    if (!mask) {
        pass_fail(pass, "expected registers");
    }
    require_end(pass, fields);
    symbol_define(pass, fields->label, SYMBOL_REGISTERS, constant(mask));
}

static void set_offset(Pass *pass, const Fields *fields)
{
    const bool resets = same_word(fields->operation, "rsreset");
    pass->offset = resets ? 0 : (uint32_t)take_only_value(pass, fields).number;
}

static void reserve_offset(Pass *pass, const Fields *fields)
{
    const unsigned bytes = size_in_bytes(pass, fields);
    pass->offset += bytes > 1 ? pass->offset % 2 : 0;
    if (*fields->label) {
        symbol_define(pass, fields->label, SYMBOL_EQU, constant(pass->offset));
    }
    pass->offset += bytes * (uint32_t)take_only_value(pass, fields).number;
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
    const unsigned bytes = size_in_bytes(pass, fields);
    g_autoptr(GString) string = g_string_new(NULL);
    place_label(pass, fields->label, bytes > 1);
    do {
        if (bytes == 1 && take_whole_string(pass, string)) {
            emit_bytes(pass, string->str, string->len);
        } else {
            emit(pass, require_fit(pass, take_expression(pass), bytes), bytes, 1);
        }
        pass->in_later_item = true;
    } while (take(pass, ','));
    pass->in_later_item = false;
    require_end(pass, fields);
}

static void define_block(Pass *pass, const Fields *fields)
{
    const unsigned bytes = size_in_bytes(pass, fields);
    place_label(pass, fields->label, bytes > 1);
    const int32_t count = take_expression(pass).number;
    if (count < 0) {
        pass_fail(pass, "the count is negative");
    }
    const uint32_t value = take(pass, ',') ? require_fit(pass, take_expression(pass), bytes) : 0;
    require_end(pass, fields);
    emit(pass, value, bytes, (uint64_t)MAX(count, 0));
}

/* In a section of code CNOP pads with NOPs, since the processor may run through them. */
static void align(Pass *pass, const Fields *fields)
{
    place_label(pass, "", true);
    if (same_word(fields->operation, "cnop")) {
        const uint32_t offset = (uint32_t)take_expression(pass).number;
        const uint32_t boundary = take(pass, ',') ? (uint32_t)take_expression(pass).number : 0;
        if (offset > MAX_BOUNDARY || boundary < 2 || boundary > MAX_BOUNDARY ||
            boundary & (boundary - 1)) {
            pass_fail(pass, "cnop takes an offset, and a power of two from 2 to 4096");
        } else {
            const uint32_t bytes = (-next_address(pass) & (boundary - 1)) + offset;
            emit(pass, pass->section->is_code ? NOP : 0, 2, bytes / 2);
            emit(pass, 0, 1, bytes % 2);
        }
        require_end(pass, fields);
    }
    place_label(pass, fields->label, false);
}

static const char section_types[] =
    "code data bss code_c data_c bss_c code_f data_f bss_f code_p data_p bss_p text ";

/* `section NAME,TYPE,MEMORY`, or a type alone, which is then the name too. */
static void enter_section(Pass *pass, const Fields *fields)
{
    static const char *const types[] = {"code", "data", "bss"};
    const bool is_named = same_word(fields->operation, "section");
    g_autofree char *text =
        is_named ? g_strdup(fields->operands) : g_ascii_strdown(fields->operation, -1);
    g_auto(GStrv) parts = g_strsplit(*text ? text : "code", ",", 3);
    const int type = parts[1] ? word_index(parts[1], section_types)
                              : MAX(word_index(parts[0], section_types), 0);
    const int memory = parts[1] && parts[2] ? word_index(parts[2], "public fast chip ") : 0;
    if (type < 0 || memory < 0) {
        pass_fail(pass, "a section's type is code, data or bss, with _c for chip RAM");
    } else {
        section_enter(pass, parts[0], types[type % 3], type / 3 == 1 || memory == 2);
    }
    pass->has_sections = true;
    place_label(pass, fields->label, false);
}

static void set_origin(Pass *pass, const Fields *fields)
{
    const uint32_t address = (uint32_t)take_only_value(pass, fields).number;
    if (address < LOWEST_ORIGIN || address >= MAX_PROGRAM_BYTES || address % 2) {
        pass_fail(pass, "org takes an even address in chip RAM, from $400 up");
    } else if (pass->bytes == 0 && pass->sections->len == 1) {
        pass->section->address = address;
    } else if (address < next_address(pass)) {
        pass_fail(pass, "org cannot go back");
    } else {
        emit(pass, 0, 1, address - next_address(pass));
    }
    pass->has_org = true;
    place_label(pass, fields->label, false);
}

static void set_entry(Pass *pass, const Fields *fields)
{
    place_label(pass, fields->label, false);
    pass->program->entry = (uint32_t)take_only_value(pass, fields).number;
}

static void ignore(Pass *pass, const Fields *fields)
{
    pass->has_xref |= word_index(fields->operation, "xref nref ") >= 0;
    place_label(pass, fields->label, false);
}

static void fail(Pass *pass, const Fields *fields)
{
    pass_fail(pass, "fail %s%s", fields->operands, fields->comment);
}

typedef void Directive(Pass *pass, const Fields *fields);

static Directive *find_directive(const char *name)
{
    static const struct {
        const char *names;
        Directive *run;
    } directives[] = {
        {"dc ", define_data},
        {"ds dcb blk ", define_block},
        {"equ = set ", equate},
        {"equr reg ", equate_registers},
        {"rs ", reserve_offset},
        {"rsreset rsset ", set_offset},
        {"even cnop ", align},
        {"section ", enter_section},
        {section_types, enter_section},
        {"org ", set_origin},
        {"jumpptr ", set_entry},
        {"fail ", fail},
        {" opt output list nolist page nopage plen llen ttl spc printt printv echo idnt xdef xref "
         "nref load mc68000 mc68010 machine ",
         ignore},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (word_index(name, directives[i].names) >= 0) {
            return directives[i].run;
        }
    }
    return NULL;
}

bool is_directive(const char *name)
{
    return find_directive(name);
}

/* Some assemblers take "nop : rts" as two instructions, and Devpac as one and a comment. */
static void refuse_second_instruction(Pass *pass, const Fields *fields)
{
    const char *rest = fields->comment + strspn(fields->comment, " \t");
    if (*rest == ':' || same_word(fields->operands, ":")) {
        rest += strspn(rest, ": \t");
        g_autofree char *word = g_strndup(rest, strcspn(rest, ". \t"));
        if (is_mnemonic(word)) {
            pass_fail(pass, "a line holds one instruction: give '%s' its own", rest);
        }
    }
}

void assemble_statement(Pass *pass, const Fields *fields)
{
    Directive *directive = find_directive(fields->operation);
    if (directive) {
        directive(pass, fields);
        return;
    }
    place_label(pass, fields->label, true);
    if (is_mnemonic(fields->operation)) {
        refuse_second_instruction(pass, fields);
        assemble_instruction(pass, fields);
    } else {
        pass_fail(pass,
                  "'%.60s' is not a 68000 instruction, a directive or a macro%s; if your assembler "
                  "knows it, " BUILD_IT,
                  fields->operation, *fields->label ? "" : " (a label begins in the first column)");
    }
}
