/* A pass's mistakes and symbols. */
#include "amiga/devpac/pass.h"

#include "util/strings.h"

enum {
    MAX_MISTAKES = 10,
    MAX_MISTAKE_BYTES = 320,
    MAX_SYMBOLS = 200000,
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
    return is_local(name) ? g_strdup_printf("%u %.*s", pass->scope, (int)length, name)
                          : g_strndup(name, length);
}

/* Devpac tells `Screen` from `SCREEN` and AsmOne does not. Both kinds of source work if the exact
 * spelling is tried first. */
const Symbol *symbol_find(const Pass *pass, const char *name, size_t length, NameMatch *match)
{
    g_autofree char *exact = full_name(pass, name, length);
    const Symbol *symbol = g_hash_table_lookup(pass->symbols, exact);
    *match = NAME_EXACT;
    if (!symbol) {
        g_autofree char *folded = g_ascii_strdown(exact, -1);
        symbol = g_hash_table_lookup(pass->folded, folded);
        *match = symbol ? NAME_IN_OTHER_CASE : NAME_UNKNOWN;
    }
    return symbol;
}

static void add_folded(gpointer name, gpointer symbol, gpointer folded)
{
    g_autofree char *key = g_ascii_strdown(name, -1);
    const Symbol *rival = g_hash_table_lookup(folded, key);
    if (!rival || rival->number > ((const Symbol *)symbol)->number) {
        g_hash_table_insert(folded, g_steal_pointer(&key), symbol);
    }
}

static bool same_value(Value one, Value other)
{
    return one.number == other.number && one.known == other.known && one.labels == other.labels;
}

void symbol_define(Pass *pass, const char *name, SymbolKind kind, Value value)
{
    if (!*name || name_length(name) != strlen(name)) {
        pass_fail(pass, *name ? "'%s' cannot be a label" : "a label is missing%s", name);
        return;
    }
    g_autofree char *key = full_name(pass, name, strlen(name));
    Symbol *symbol = g_hash_table_lookup(pass->symbols, key);
    if (!symbol && g_hash_table_size(pass->symbols) >= MAX_SYMBOLS) {
        pass_fail(pass, "there are more than 200,000 symbols");
        return;
    }
    if (!symbol) {
        symbol = g_new(Symbol, 1);
        *symbol = (Symbol){.kind = kind, .number = ++pass->symbol_count};
        add_folded(key, symbol, pass->folded);
        g_hash_table_insert(pass->symbols, g_steal_pointer(&key), symbol);
        pass->changed = true;
    }
    const bool may_repeat =
        symbol->kind == kind &&
        (kind == SYMBOL_SET || (kind != SYMBOL_LABEL && same_value(symbol->value, value)));
    if (symbol->pass == pass->number && !may_repeat) {
        pass_fail(pass, "'%s' is defined twice", name);
        return;
    }
    symbol->kind = kind;
    symbol->value = value;
    symbol->pass = pass->number;
    if (kind == SYMBOL_LABEL && !is_local(name)) {
        pass->scope = symbol->number;
    }
}

/* Returns whether to forget it. */
static gboolean end_symbol(gpointer name, gpointer entry, gpointer context)
{
    (void)name;
    Symbol *symbol = entry;
    Pass *pass = context;
    pass->changed |= !same_value(symbol->before, symbol->value);
    symbol->before = symbol->value;
    return symbol->pass != pass->number;
}

void symbols_end_pass(Pass *pass)
{
    if (g_hash_table_foreach_remove(pass->symbols, end_symbol, pass) > 0) {
        pass->changed = true;
        g_hash_table_remove_all(pass->folded);
        g_hash_table_foreach(pass->symbols, add_folded, pass->folded);
    }
}
