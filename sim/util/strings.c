#include "util/strings.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    MAX_FILE_NAME = 100, /* leaves room for suffixes in any file system's limit */
    MAX_WORD = 32,
    LONG_WORD = 8,
    /* A swap of neighbours is the commonest slip, so it wins a tie. */
    SWAP_COST = 2,
    EDIT_COST = 3,
};

void append_printable(GString *text, const char *string)
{
    while (*string != '\0') {
        const gunichar character = g_utf8_get_char_validated(string, -1);
        /* XML has no place for U+FFFE and U+FFFF. */
        if (g_unichar_validate(character) && !g_unichar_iscntrl(character) &&
            (character | 1) != 0xffff) {
            g_string_append_unichar(text, character);
            string = g_utf8_next_char(string);
        } else {
            g_string_append_printf(text, "\\x%02x", (uint8_t)*string++);
        }
    }
}

void append_markup(GString *text, const char *string, const char *special)
{
    while (*string != '\0') {
        g_autofree char *plain = g_strndup(string, strcspn(string, special));
        append_printable(text, plain);
        string += strlen(plain);
        if (*string != '\0') {
            g_string_append_printf(text, "&#%d;", *string++);
        }
    }
}

void append_shell_word(GString *text, const char *string)
{
    static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-/+=,:@";
    const bool bare = *string != '\0' && string[strspn(string, plain)] == '\0';
    g_autofree char *word = bare ? g_strdup(string) : g_shell_quote(string);
    append_printable(text, word);
}

void append_count(GString *text, guint64 count, const char *noun)
{
    const size_t start = text->len;
    g_string_append_printf(text, "%" G_GUINT64_FORMAT, count);
    for (size_t end = text->len; end > start + 3; end -= 3) {
        g_string_insert_c(text, (gssize)end - 3, ',');
    }
    g_string_append_printf(text, " %s%s", noun, count == 1 ? "" : "s");
}

void append_file_name(GString *text, const char *string)
{
    for (size_t i = 0; string[i] != '\0' && i < MAX_FILE_NAME; i++) {
        const bool plain = g_ascii_isalnum(string[i]) || (i > 0 && strchr(".-", string[i]) != NULL);
        g_string_append_len(text, plain ? &string[i] : "_", 1);
    }
    g_string_append(text, *string == '\0' ? "_" : "");
}

/* Letter case does not count, nor does O for 0, or I or L for 1. */
static int folded(char character)
{
    const int lower = (uint8_t)g_ascii_tolower(character);
    return lower == 'o' ? '0' : lower == 'l' || lower == 'i' ? '1' : lower;
}

/* The cost of the insertions, deletions, changes and swaps that turn one name into the other. */
static size_t distance_between(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[MAX_WORD + 1][MAX_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (i + j) * EDIT_COST;
                continue;
            }
            const size_t change = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : EDIT_COST;
            const size_t gap = MIN(cost[i - 1][j], cost[i][j - 1]) + EDIT_COST;
            cost[i][j] = MIN(gap, cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1])) {
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + SWAP_COST);
            }
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *name)
{
    const size_t length = suggestion->length;
    if (name == NULL || length > MAX_WORD || strlen(name) > MAX_WORD) {
        return;
    }
    const size_t slips = length < 3 ? 0 : length < LONG_WORD ? 1 : 2;
    const size_t distance = distance_between(suggestion->word, length, name, strlen(name));
    if (distance <= slips * EDIT_COST &&
        (suggestion->nearest == NULL || distance < suggestion->distance)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}
