#include "scenario/suggestion.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

enum {
    LONGEST_NAME = 32,
    /* A swap of neighbours is the commonest slip, so it wins a tie. */
    SWAP_COST = 2,
    EDIT_COST = 3,
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Letter case does not count, nor does O for 0, or I or L for 1. */
static int folded(char character)
{
    const int lower = tolower((uint8_t)character);
    return lower == 'o' ? '0' : lower == 'l' || lower == 'i' ? '1' : lower;
}

/* The cost of the insertions, deletions, changes and swaps that turn one name into the other. */
static size_t distance_between(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (i + j) * EDIT_COST;
                continue;
            }
            const size_t change = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : EDIT_COST;
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + EDIT_COST,
                                 cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1])) {
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + SWAP_COST);
            }
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *name)
{
    const size_t length = span_length(suggestion->word);
    if (name == NULL || length > LONGEST_NAME || strlen(name) > LONGEST_NAME) {
        return;
    }
    const size_t distance = distance_between(suggestion->word.at, length, name, strlen(name));
    const bool near = distance <= (length + 1) / 2 * EDIT_COST;
    if (near && (suggestion->nearest == NULL || distance < suggestion->distance)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

bool suggestion_fail(const Suggestion *suggestion, const char *kind, Text *cause)
{
    text_printf(cause, "unknown %s ", kind);
    span_append_quoted(cause, suggestion->word);
    if (suggestion->nearest != NULL) {
        text_printf(cause, "; did you mean %s?", suggestion->nearest);
    }
    return false;
}
