/* The assembler, for the dialect of Devpac and AsmOne. reader.c expands the source into statements,
 * and statement.c and instruction.c make the bytes of each.
 *
 * The pass is repeated until no symbol changes, so that one may be used before it is defined. Only
 * the last pass's bytes and mistakes count. Nothing is optimised, so an instruction's length does
 * not depend on any value, and two or three passes are enough. */
#ifndef AMIGA_DEVPAC_PASS_H
#define AMIGA_DEVPAC_PASS_H

#include "amiga/m68k/instructions.h"
#include "amiga/program.h"
#include "amiga/words.h"

#define BUILD_IT "build an executable, as with vasmm68k_mot -Fhunkexe, and run that"

typedef struct {
    int32_t number;
    bool known; /* every symbol in it has had a value */
    int labels; /* added, less those subtracted: 0 for a constant or a distance */
} Value;

typedef enum {
    SYMBOL_LABEL,
    SYMBOL_EQU,
    SYMBOL_SET,
    SYMBOL_REGISTERS, /* of `equr` and `reg` */
} SymbolKind;

typedef struct {
    SymbolKind kind;
    Value value;     /* for registers, a mask with D0 in bit 0 and A7 in bit 15 */
    Value before;    /* at the end of the pass before */
    unsigned number; /* in the order of definition */
    unsigned pass;   /* the last that defined it */
} Symbol;

typedef struct {
    char *key; /* its type and its name */
    bool is_code, asks_for_chip_ram;
    uint32_t address;
    GByteArray *bytes;
} Section;

/* One line, cut into its fields. */
typedef struct {
    const char *label, *operation; /* each may be empty */
    char size;                     /* the letter after the operation's dot in lower case, or 0 */
    char size_as_typed;
    const char *operands;
    const char *comment; /* all that follows the operands */
} Fields;

typedef struct {
    Program *program; /* gets its address, its entry and its lines */
    unsigned number;  /* from 1 */
    SourceLine at;    /* in a macro, the line that called it */
    GString *mistakes;
    unsigned mistake_count;
    bool line_failed;
    bool changed; /* something is otherwise than in the pass before */

    GHashTable *symbols;
    GHashTable *folded; /* from a name in lower case to the first symbol of that spelling */
    unsigned symbol_count;
    unsigned scope;    /* the number of the last label that was not local */
    bool ignores_case; /* some pass after the first met a symbol in another letter case */

    GPtrArray *sections;
    Section *section;
    GArray *addresses; /* of the sections, as the pass before laid them out */
    uint64_t bytes;    /* made so far */
    uint32_t offset;   /* of `rs` */
    bool has_sections, has_org, has_xref;

    const char *cursor;         /* in the operands */
    const char *expression_end; /* of the last in this line, or NULL */
    bool in_later_item;         /* of `dc` */
} Pass;

/* Where included files are looked for. */
typedef struct {
    GPtrArray *roots;   /* the folders that files may come from, the source's first */
    GPtrArray *incdirs; /* as the source names them */
    uint64_t tries;
} Search;

/* The kinds of operand that follow the addressing modes. */
enum {
    MODE_LIST = MODE_IMMEDIATE + 1, /* of several registers */
    MODE_SR,
    MODE_CCR,
    MODE_USP,
};

/* An operand, as it is written. */
typedef struct {
    unsigned mode, reg;
    uint16_t registers; /* a mask, if it is made of registers alone */
    uint16_t index;     /* as in the extension word */
    Value value;        /* the displacement, the address or the data */
} Argument;

typedef enum {
    NAME_UNKNOWN,
    NAME_IN_OTHER_CASE,
    NAME_EXACT,
} NameMatch;

/* source.c */

/* Returns the path, or NULL. It lies in or below one of the roots. */
char *find_file(Search *search, const char *includer, const char *name);

/* The fields point into `line` and `room`. */
Fields split_line(const char *line, GString *room);

/* statement.c */

bool is_directive(const char *name);

/* Assembles a directive or an instruction. */
void assemble_statement(Pass *pass, const Fields *fields);

/* instruction.c */

bool is_mnemonic(const char *name);
void assemble_instruction(Pass *pass, const Fields *fields);

/* operand.c */

Argument take_argument(Pass *pass);

/* Takes a register or a list of them, and returns their mask, or 0 if there is none. */
uint16_t take_registers(Pass *pass);

/* Takes one of a list of words, and returns its position or -1. */
int take_word(Pass *pass, const char *list);

/* expression.c */

Value take_expression(Pass *pass);

/* Fails unless the value fits that many bytes, signed or unsigned. Returns it. */
uint32_t require_fit(Pass *pass, Value value, unsigned bytes);

/* Takes text in either kind of quotes, in which a doubled quote stands for one. */
bool take_string(Pass *pass, GString *content);

/* Fails unless the operands have all been read. */
void require_end(Pass *pass, const Fields *fields);

/* section.c */

void sections_begin_pass(Pass *pass);

/* Lays the sections out back to back. */
void sections_end_pass(Pass *pass);

/* Puts the last pass's sections into the program. */
void sections_finish(const Pass *pass);

/* `type` is "code", "data" or "bss". */
void section_enter(Pass *pass, const char *name, const char *type, bool asks_for_chip_ram);

/* Appends the low `bytes` of the value, `count` times. */
void emit(Pass *pass, uint32_t value, unsigned bytes, uint64_t count);
void emit_bytes(Pass *pass, const char *bytes, size_t count);

/* Defines the label, if any, at the next byte, or with `even` at the next word. */
void place_label(Pass *pass, const char *label, bool even);

/* pass.c */

/* Reports a mistake, unless this line has had one. Returns false. */
bool pass_fail(Pass *pass, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The length of the symbol's name that `text` begins with, or 0. */
size_t name_length(const char *text);

/* The source's symbol of that name, or else of that name in another letter case, or NULL. */
const Symbol *symbol_find(const Pass *pass, const char *name, size_t length, NameMatch *match);

void symbol_define(Pass *pass, const char *name, SymbolKind kind, Value value);

/* Looks for changes, and forgets the symbols that this pass did not define. */
void symbols_end_pass(Pass *pass);

/* names.c */

/* The names of Commodore's include files. */
NameMatch standard_name_find(const char *name, int32_t *value);

static inline Value constant(uint32_t number)
{
    return (Value){.number = (int32_t)number, .known = true};
}

static inline uint32_t next_address(const Pass *pass)
{
    return pass->section->address + pass->section->bytes->len;
}

static inline bool take(Pass *pass, char wanted)
{
    const bool found = *pass->cursor == wanted;
    pass->cursor += found;
    return found;
}

static inline bool same_word(const char *one, const char *other)
{
    return g_ascii_strcasecmp(one, other) == 0;
}

#endif
