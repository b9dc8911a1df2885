#include "scenario/case.h"

#include <string.h>

#include <zlib.h>

#include <blitref/ram.h>

enum {
    MAX_PATTERN = 80, /* of a generated `cycles` statement, which should fit on a line */
};

const char *const chipset_names[] = {"ocs", "ecs", "aga", NULL};
const char *const observation_names[] = {"BZERO", "BBUSY",  "CLXDAT", "mem", "crc",    "bus",
                                         "slots", "timing", "trace",  "irq", "INTREQ", NULL};

void case_start(Case *test, const char *name, BlitrefChipset chipset)
{
    char *own_name = g_strdup(name);
    g_free(test->name);
    test->name = own_name;
    test->file = NULL;
    test->line = 0;
    test->chipset = chipset;
    test->assignment.line = 0;
    test->count = test->word_count = test->string_length = 0;
}

void case_free(Case *test)
{
    g_free(test->name);
    g_free(test->statements);
    g_free(test->words);
    g_free(test->strings);
    *test = (Case){0};
}

/* Appends `count` items to one of a case's arrays, and returns the array. */
static inline void *append(void *items, size_t *length, size_t *capacity, const void *more,
                           size_t count, size_t item_size)
{
    if (count > 0) {
        if (items == NULL || *length + count > *capacity) {
            *capacity = MAX(*length + count, 2 * *capacity);
            items = g_realloc_n(items, *capacity, item_size);
        }
        memcpy((char *)items + *length * item_size, more, count * item_size);
        *length += count;
    }
    return items;
}

void case_copy(Case *copy, const Case *original)
{
    case_start(copy, original->name, original->chipset);
    copy->file = original->file;
    copy->line = original->line;
    copy->assignment = original->assignment;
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

/* The `cycles` statement that the cycle can join: the last one, or else a new one. */
static Statement *open_cycles(Case *test, const RawCycle *cycle)
{
    const uint8_t beam = cycle->flags & RAW_BEAM;
    Statement *last = test->count > 0 ? &test->statements[test->count - 1] : NULL;
    if (last != NULL && last->kind == STATEMENT_CYCLES && last->cycles.flags == beam) {
        const size_t length = strlen(&test->strings[last->cycles.pattern]);
        const uint32_t position =
            (uint32_t)cycle->beam_line * BLITREF_CYCLES_PER_LINE + cycle->beam_cycle;
        if (length < MAX_PATTERN && last->cycles.pattern + length + 1 == test->string_length &&
            (beam == 0 || statement_beam_position(last, length) == position)) {
            return last;
        }
    }
    case_add(test, (Statement){.kind = STATEMENT_CYCLES,
                               .cycles = {.pattern = case_store_string(test, ""),
                                          .beam_line = beam != 0 ? cycle->beam_line : 0,
                                          .beam_cycle = beam != 0 ? cycle->beam_cycle : 0,
                                          .flags = beam}});
    return &test->statements[test->count - 1];
}

void case_add_cycles(Case *test, const RawCycle *cycles, size_t count)
{
    for (const RawCycle *cycle = cycles; cycle < cycles + count; cycle++) {
        Statement *statement = open_cycles(test, cycle);
        test->string_length--; /* the pattern is the last string, so this grows it */
        case_store_string(test, (cycle->flags & RAW_TAKEN) != 0 ? "." : "-");
        if ((cycle->flags & RAW_ACCESS) != 0) {
            statement->line = cycle->line;
            statement->cycles.flags |= cycle->flags & RAW_ACCESS;
            statement->cycles.target =
                (cycle->flags & RAW_STORE) != 0 ? cycle->address : cycle->reg;
        }
        if ((cycle->flags & (RAW_WRITE | RAW_STORE)) != 0) {
            const uint64_t data = cycle->data;
            const uint16_t words[] = {(uint16_t)(data >> 48), (uint16_t)(data >> 32),
                                      (uint16_t)(data >> 16), (uint16_t)data};
            statement->cycles.data = case_store_words(test, words, G_N_ELEMENTS(words));
        }
    }
}

uint32_t chipset_ram_bytes(BlitrefChipset chipset)
{
    return chipset == BLITREF_OCS ? BLITREF_OCS_RAM_BYTES : BLITREF_ECS_RAM_BYTES;
}

uint32_t case_ram_bytes(const Case *test)
{
    return chipset_ram_bytes(test->chipset);
}

uint32_t words_crc(uint32_t crc, const uint16_t *words, size_t count)
{
    uint16_t block[2048];
    for (size_t done = 0; done < count; done += G_N_ELEMENTS(block)) {
        const size_t length = MIN(count - done, G_N_ELEMENTS(block));
        for (size_t i = 0; i < length; i++) {
            block[i] = GUINT16_TO_BE(words[done + i]);
        }
        crc = (uint32_t)crc32_z(crc, (const uint8_t *)block, 2 * length);
    }
    return crc;
}
