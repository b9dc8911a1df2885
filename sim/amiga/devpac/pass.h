/* What the parts of the rewriting pass share. reader.c expands the source into statements, and
 * statement.c and instruction.c rewrite each.
 *
 * The pass is repeated until no symbol changes, so that a constant may be used before it is
 * defined. Only the last pass's output and mistakes count. */
#ifndef AMIGA_DEVPAC_PASS_H
#define AMIGA_DEVPAC_PASS_H

#include "amiga/devpac/devpac.h"

typedef struct {
    bool known; /* it does not depend on an address */
    int32_t number;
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
    unsigned number; /* in its name for `as` */
    unsigned pass;   /* the last that defined it */
} Symbol;

/* One line, cut into its fields. */
typedef struct {
    const char *label, *operation; /* each may be empty */
    char size;                     /* the letter after the operation's dot, or 0 */
    const char *operands;
    const char *comment; /* all that follows the operands */
} Fields;

typedef struct {
    Rewritten *result;
    unsigned number; /* from 1 */
    SourceLine at;   /* in a macro, the line that called it */
    GString *mistakes;
    unsigned mistake_count;
    bool line_failed;

    GHashTable *symbols;
    GHashTable *folded; /* from a name in lower case to the first symbol of that spelling */
    unsigned symbol_count;
    bool changed;   /* a symbol has another value than in the pass before */
    GString *scope; /* the last label that was not local */

    GPtrArray *sections; /* their names */
    uint32_t offset;     /* of `rs` */
    uint64_t bytes;      /* made so far, at least */
    bool may_be_odd;

    const char *cursor;         /* in the operands */
    const char *expression_end; /* of the last in this line, or NULL */
    GString *text;              /* the output line under way */
} Pass;

/* Where included files are looked for. */
typedef struct {
    GPtrArray *roots;   /* the folders that files may come from, the source's first */
    GPtrArray *incdirs; /* as the source names them */
    uint64_t tries;
} Search;

/* source.c */

/* Returns the path, or NULL. It lies in or below one of the roots. */
char *find_file(Search *search, const char *includer, const char *name);

/* The fields point into `line` and `room`. */
Fields split_line(const char *line, GString *room);

/* statement.c */

/* Rewrites a directive or an instruction. */
void rewrite_statement(Pass *pass, const Fields *fields);
void pass_bytes(Pass *pass, const char *bytes, size_t count);

/* instruction.c */

bool is_mnemonic(const char *name);
void rewrite_instruction(Pass *pass, const Fields *fields);

/* Takes a register or a list of them, and returns their mask, or 0 if there is none. */
uint16_t take_registers(Pass *pass);

/* expression.c */

/* Takes an expression from the cursor, and appends it to the output line. */
Value take_expression(Pass *pass);

/* The same, but fails unless its value fits that many bytes, signed or unsigned. */
Value take_sized(Pass *pass, unsigned bytes);

/* Takes an expression that must be constant, and appends nothing. */
int32_t take_constant(Pass *pass);

/* Takes text in either kind of quotes, in which a doubled quote stands for one. */
bool take_string(Pass *pass, GString *content);

/* Fails unless the operands have all been read. */
void require_end(Pass *pass, const Fields *fields);

/* pass.c */

/* Reports a mistake, unless this line has had one. Returns false. */
bool pass_fail(Pass *pass, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Ends the output line. `bytes` is the least that it makes. */
void pass_emit(Pass *pass, uint64_t bytes);

/* Defines the label, if any, at the next byte, or with `even` at the next word. */
void pass_label(Pass *pass, const char *label, bool even);

/* The length of the symbol's name that `text` begins with, or 0. */
size_t name_length(const char *text);

/* NULL unless the source defines it. */
const Symbol *symbol_find(const Pass *pass, const char *name, size_t length);

/* Returns its number. */
unsigned symbol_define(Pass *pass, const char *name, SymbolKind kind, Value value);

/* Forgets the symbols that this pass did not define. */
void symbols_end_pass(Pass *pass);

/* names.c */

/* The position of a word in a list of words with a space after each, in any letter case, or -1. */
int word_index(const char *word, const char *list);

/* The names of Commodore's include files, in any letter case. */
bool standard_name_find(const char *name, int32_t *value);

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
