/* What a pass keeps: its mistakes, its output and the symbols. */
#include "amiga/devpac/pass.h"

#include <string.h>

#include "util/strings.h"

enum {
    MAX_MISTAKES = 10,
    MAX_MISTAKE_BYTES = 200,
};

bool pass_fail(Pass *pass, const char *format, ...)
{
    if (!pass->line_failed && pass->mistake_count++ < MAX_MISTAKES) {
        char cause[MAX_MISTAKE_BYTES];
        va_list arguments;
        va_start(arguments, format);
        g_vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        g_string_append(pass->mistakes, pass->mistakes->len ? "\n" : "");
        append_printable(pass->mistakes, pass->at.file);
        g_string_append_printf(pass->mistakes, ":%u: ", pass->at.line);
        append_printable(pass->mistakes, cause);
    }
    pass->line_failed = true;
    return false;
}

void pass_emit(Pass *pass, uint64_t bytes)
{
    Rewritten *result = pass->result;
    g_string_append_printf(result->text, ".L%u: %s\n", result->lines->len, pass->text->str);
    g_string_truncate(pass->text, 0);
    const SourceLine line = {pass->at.file, pass->at.line, bytes > 0};
    g_array_append_val(result->lines, line);
    pass->bytes += bytes;
}

/* Symbols. */

size_t name_length(const char *text)
{
    size_t length = strspn(text, G_CSET_DIGITS);
    if (length > 0) {
        return text[length] == '$' ? length + 1 : 0;
    }
    while (g_ascii_isalnum(text[length]) || text[length] == '_' || text[length] == '.') {
        length++;
    }
    return length;
}

static bool is_local(const char *name)
{
    return name[0] == '.' || g_ascii_isdigit(name[0]);
}

static char *full_name(const Pass *pass, const char *name, size_t length)
{
    return g_strdup_printf("%s %.*s", is_local(name) ? pass->scope->str : "", (int)length, name);
}

/* Some assemblers tell `Screen` from `SCREEN` and some do not. Both kinds of source work if the
 * exact spelling is tried first. */
const Symbol *symbol_find(const Pass *pass, const char *name, size_t length)
{
    g_autofree char *exact = full_name(pass, name, length);
    const Symbol *symbol = g_hash_table_lookup(pass->symbols, exact);
    if (symbol) {
        return symbol;
    }
    g_autofree char *folded = g_ascii_strdown(exact, -1);
    symbol = g_hash_table_lookup(pass->folded, folded);
    int32_t ignored = 0;
    const bool hides_standard_name =
        symbol && symbol->kind == SYMBOL_LABEL && standard_name_find(exact + 1, &ignored);
    return hides_standard_name ? NULL : symbol;
}

static void add_folded(gpointer name, gpointer symbol, gpointer folded)
{
    g_autofree char *key = g_ascii_strdown(name, -1);
    const Symbol *rival = g_hash_table_lookup(folded, key);
    if (!rival || rival->number > ((const Symbol *)symbol)->number) {
        g_hash_table_insert(folded, g_steal_pointer(&key), symbol);
    }
}

unsigned symbol_define(Pass *pass, const char *name, SymbolKind kind, Value value)
{
    if (!*name || name_length(name) != strlen(name)) {
        return pass_fail(pass, *name ? "'%s' cannot be a label" : "a label is missing%s", name);
    }
    g_autofree char *key = full_name(pass, name, strlen(name));
    Symbol *symbol = g_hash_table_lookup(pass->symbols, key);
    if (!symbol) {
        symbol = g_new(Symbol, 1);
        *symbol = (Symbol){.kind = kind, .number = ++pass->symbol_count};
        add_folded(key, symbol, pass->folded);
        g_hash_table_insert(pass->symbols, g_steal_pointer(&key), symbol);
        pass->changed = true;
    }
    const bool same = symbol->kind == kind && symbol->value.known == value.known &&
                      symbol->value.number == value.number;
    if (kind != SYMBOL_SET || symbol->kind != SYMBOL_SET) {
        if (symbol->pass == pass->number && !(same && value.known)) {
            return pass_fail(pass, "'%s' is defined twice", name);
        }
        pass->changed |= !same;
    }
    *symbol = (Symbol){kind, value, symbol->number, pass->number};
    if (kind == SYMBOL_LABEL && !is_local(name)) {
        g_string_assign(pass->scope, name);
    }
    return symbol->number;
}

static gboolean is_stale(gpointer name, gpointer symbol, gpointer pass)
{
    (void)name;
    return ((const Symbol *)symbol)->pass != ((const Pass *)pass)->number;
}

void symbols_end_pass(Pass *pass)
{
    if (g_hash_table_foreach_remove(pass->symbols, is_stale, pass) > 0) {
        pass->changed = true;
        g_hash_table_remove_all(pass->folded);
        g_hash_table_foreach(pass->symbols, add_folded, pass->folded);
    }
}

void pass_label(Pass *pass, const char *label, bool even)
{
    if (even && pass->may_be_odd) {
        g_string_append(pass->text, ".balign 2,0");
        pass_emit(pass, 0);
        pass->may_be_odd = false;
    }
    if (*label) {
        const unsigned number = symbol_define(pass, label, SYMBOL_LABEL, (Value){0});
        g_string_append_printf(pass->text, "S%u:", number);
        pass_emit(pass, 0);
    }
}
