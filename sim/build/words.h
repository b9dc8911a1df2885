/* A list of strings that can serve as a program's arguments. */
#ifndef BUILD_WORDS_H
#define BUILD_WORDS_H

#include <stddef.h>

#include "util/text.h"

/* Starts as {0}. Once it has an item, a NULL follows the last. */
typedef struct {
    char **items;
    size_t count;
    size_t capacity;
} Words;

void words_add(Words *words, const char *word);
void words_addf(Words *words, const char *format, ...) PRINTF_LIKE(2);
void words_add_all(Words *words, const Words *more);

/* Adds each stretch of `string` that lies between separators and is not empty. */
void words_split(Words *words, const char *string, const char *separators);

void words_free(Words *words);

#endif
