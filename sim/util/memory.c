#include "util/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/status.h"

static void *or_exit(void *memory)
{
    if (memory == NULL) {
        fputs("blitsim: out of memory\n", stderr);
        exit(STATUS_ERROR);
    }
    return memory;
}

void *memory_allocate(size_t count, size_t item_size)
{
    return or_exit(calloc(count > 0 ? count : 1, item_size));
}

void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items != NULL && needed <= *capacity) {
        return items;
    }
    *capacity = needed + needed / 2 + 8;
    return or_exit(*capacity <= SIZE_MAX / item_size ? realloc(items, *capacity * item_size)
                                                     : NULL);
}

char *memory_copy_string(const char *string)
{
    return or_exit(strdup(string));
}
