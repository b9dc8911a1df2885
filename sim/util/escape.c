#include "util/escape.h"

#include <stdbool.h>
#include <string.h>

enum {
    MAX_FILE_NAME = 100, /* leaves room for suffixes in any file system's limit */
    FIRST_NOT_IN_XML = 0xfffe,
};

/* Appends the first character of `string`, and returns the rest. */
static const char *append_character(GString *text, const char *string)
{
    const gunichar code = g_utf8_get_char_validated(string, -1);
    if (!g_unichar_validate(code) || g_unichar_iscntrl(code) || (code & ~1U) == FIRST_NOT_IN_XML) {
        g_string_append_printf(text, "\\x%02x", (guchar)*string);
        return string + 1;
    }
    g_string_append_unichar(text, code);
    return g_utf8_next_char(string);
}

void escape_terminal(GString *text, const char *string)
{
    while (*string != '\0') {
        string = append_character(text, string);
    }
}

/* Both XML and Markdown read "&#60;" as the character itself. */
static void escape_as_references(GString *text, const char *string, const char *special)
{
    while (*string != '\0') {
        if (strchr(special, *string) != NULL) {
            g_string_append_printf(text, "&#%d;", *string++);
        } else {
            string = append_character(text, string);
        }
    }
}

void escape_xml(GString *text, const char *string)
{
    escape_as_references(text, string, "<>&\"'\n");
}

void escape_markdown(GString *text, const char *string)
{
    escape_as_references(text, string, "<>&\\`*_[]|~#!$@");
}

void escape_shell(GString *text, const char *string)
{
    static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-/+=,:@";
    const bool bare = *string != '\0' && string[strspn(string, plain)] == '\0';
    g_autofree char *word = bare ? g_strdup(string) : g_shell_quote(string);
    escape_terminal(text, word);
}

void escape_file_name(GString *text, const char *string)
{
    g_autofree char *name = g_strndup(*string != '\0' ? string : "_", MAX_FILE_NAME);
    g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-", '_');
    if (!g_ascii_isalnum(name[0])) {
        name[0] = '_';
    }
    g_string_append(text, name);
}
