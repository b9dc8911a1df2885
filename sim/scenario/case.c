#include "scenario/case.h"

#include <stdlib.h>
#include <string.h>

#include <blitref/ram.h>

#include "util/memory.h"

const char *const observation_names[] = {"BZERO", "BBUSY", "CLXDAT", "mem", "crc",
                                         "bus",   "slots", "timing", NULL};

void case_start(Case *test, const char *name, bool ecs)
{
    char *own_name = memory_copy_string(name);
    free(test->name);
    test->name = own_name;
    test->file = NULL;
    test->line = 0;
    test->ecs = ecs;
    test->count = test->word_count = test->string_length = 0;
}

void case_free(Case *test)
{
    free(test->name);
    free(test->statements);
    free(test->words);
    free(test->strings);
    *test = (Case){0};
}

/* Appends `count` items to one of a case's arrays, and returns the array. */
static void *append(void *items, size_t *length, size_t *capacity, const void *more, size_t count,
                    size_t item_size)
{
    if (count > 0) {
        items = memory_reserve(items, capacity, *length + count, item_size);
        memcpy((char *)items + *length * item_size, more, count * item_size);
        *length += count;
    }
    return items;
}

void case_copy(Case *copy, const Case *original)
{
    case_start(copy, original->name, original->ecs);
    copy->file = original->file;
    copy->line = original->line;
    copy->statements = append(copy->statements, &copy->count, &copy->capacity, original->statements,
                              original->count, sizeof(Statement));
    case_store_words(copy, original->words, original->word_count);
    copy->strings = append(copy->strings, &copy->string_length, &copy->string_capacity,
                           original->strings, original->string_length, 1);
}

void case_add(Case *test, Statement statement)
{
    test->statements =
        append(test->statements, &test->count, &test->capacity, &statement, 1, sizeof statement);
}

uint32_t case_store_words(Case *test, const uint16_t *words, size_t count)
{
    const uint32_t payload = (uint32_t)test->word_count;
    test->words =
        append(test->words, &test->word_count, &test->word_capacity, words, count, sizeof *words);
    return payload;
}

uint32_t case_store_string(Case *test, const char *string)
{
    const uint32_t payload = (uint32_t)test->string_length;
    test->strings = append(test->strings, &test->string_length, &test->string_capacity, string,
                           strlen(string) + 1, 1);
    return payload;
}

void case_write(Case *test, uint16_t reg, uint16_t value)
{
    case_add(test, (Statement){.kind = STATEMENT_WRITE, .write = {reg, false, value}});
}

void case_write_long(Case *test, uint16_t reg, uint32_t value)
{
    case_add(test, (Statement){.kind = STATEMENT_WRITE, .write = {reg, true, value}});
}

void case_poke(Case *test, uint32_t address, const uint16_t *words, uint32_t count)
{
    const uint32_t payload = case_store_words(test, words, count);
    case_add(test, (Statement){.kind = STATEMENT_POKE,
                               .memory = {.address = address, .count = count, .payload = payload}});
}

void case_add_scalar(Case *test, StatementKind kind, uint32_t scalar)
{
    case_add(test, (Statement){.kind = (uint8_t)kind, .scalar = scalar});
}

uint32_t case_ram_bytes(const Case *test)
{
    return test->ecs ? BLITREF_ECS_RAM_BYTES : BLITREF_OCS_RAM_BYTES;
}
