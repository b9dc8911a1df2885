/* Allocation that ends the program, with a message, rather than return NULL. */
#ifndef UTIL_MEMORY_H
#define UTIL_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed room for `count` items. */
void *memory_allocate(size_t count, size_t item_size);

/* Returns `items`, moved if need be, with room for `needed` of them. */
void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

char *memory_copy_string(const char *string);

#endif
