/* Lists of words in one string, with a space after each. A dash holds a place. */
#ifndef AMIGA_WORDS_H
#define AMIGA_WORDS_H

#include <string.h>

#include <glib.h>

/* The position of a word in any letter case, or -1. */
static inline int word_index(const char *word, const char *list)
{
    const size_t length = strlen(word);
    for (int index = 0; *list && *word != '-'; index++) {
        const char *end = strchr(list, ' ');
        if ((size_t)(end - list) == length && g_ascii_strncasecmp(list, word, length) == 0) {
            return index;
        }
        list = end + 1;
    }
    return -1;
}

/* A copy of the word at a position, or NULL if there is none. */
static inline char *word_at(int index, const char *list)
{
    for (; index > 0 && *list; index--) {
        list = strchr(list, ' ') + 1;
    }
    return index == 0 && *list && *list != '-' ? g_strndup(list, strcspn(list, " ")) : NULL;
}

#endif
