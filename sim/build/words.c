#include "build/words.h"

#include <stdlib.h>
#include <string.h>

#include "util/memory.h"

void words_add(Words *words, const char *word)
{
    words->items = memory_reserve(words->items, &words->capacity, words->count + 2, sizeof(char *));
    words->items[words->count++] = memory_copy_string(word);
    words->items[words->count] = NULL;
}

void words_addf(Words *words, const char *format, ...)
{
    Text word = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&word, format, arguments);
    va_end(arguments);
    words_add(words, text_string(&word));
    text_free(&word);
}

void words_add_all(Words *words, const Words *more)
{
    for (size_t i = 0; i < more->count; i++) {
        words_add(words, more->items[i]);
    }
}

void words_split(Words *words, const char *string, const char *separators)
{
    while (*(string += strspn(string, separators)) != '\0') {
        const size_t length = strcspn(string, separators);
        words_addf(words, "%.*s", (int)length, string);
        string += length;
    }
}

void words_free(Words *words)
{
    for (size_t i = 0; i < words->count; i++) {
        free(words->items[i]);
    }
    free(words->items);
    *words = (Words){0};
}
