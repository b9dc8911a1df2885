/* Whatever is written out as a scenario reads back the same. */
#include <stdlib.h>

#include "util/memory.h"
#include "util/random.h"
#include "scenario/check.h"
#include "scenario/compare.h"
#include "scenario/limits.h"
#include "scenario/reader.h"
#include "scenario/registers.h"
#include "scenario/writer.h"
#include "support/cmocka.h"

enum {
    LONGEST = 12,
};

/* Of any width, so that small values are common too. */
static uint32_t random_value(Random *random)
{
    const uint32_t value = (uint32_t)random_next(random);
    return value >> random_below(random, 32);
}

/* Of any bytes, and often of those that mean something to the reader. */
static void make_name(Random *random, char name[LONGEST + 1])
{
    static const char awkward[] = "\"'\\x41;, \r\n=:(equ\xc2\xa0";
    const uint32_t length = random_below(random, LONGEST + 1);
    for (uint32_t i = 0; i < length; i++) {
        name[i] =
            (char)(random_percent(random, 70) ? awkward[random_below(random, sizeof awkward - 1)]
                                              : random_between(random, 1, UINT8_MAX));
    }
    name[length] = '\0';
}

static void make_memory(Random *random, Case *test, Statement *statement)
{
    uint16_t words[LONGEST];
    for (size_t i = 0; i < LONGEST; i++) {
        words[i] = random_word(random);
    }
    statement->memory.address = 2 * random_below(random, case_ram_bytes(test) / 2);
    statement->memory.count = 1 + random_below(random, LONGEST);
    statement->memory.draws = 1 + random_below(random, 3);
    statement->memory.value =
        statement->kind == STATEMENT_FILL ? random_word(random) : random_value(random);
    if (statement->kind == STATEMENT_POKE || statement->kind == STATEMENT_MEM) {
        statement->memory.payload = case_store_words(test, words, statement->memory.count);
    }
}

static void make_write(Random *random, Statement *statement)
{
    uint16_t reg;
    do {
        reg = (uint16_t)(2 * random_below(random, REGISTER_SPACE / 2));
    } while (register_is_read_only(reg));
    statement->write.reg = reg;
    statement->write.is_long = register_name(reg) != NULL &&
                               register_name((uint16_t)(reg + 2)) != NULL &&
                               random_percent(random, 50);
    statement->write.value =
        random_value(random) & (statement->write.is_long ? UINT32_MAX : UINT16_MAX);
}

static void make_picture(Random *random, Case *test, Statement *statement)
{
    char name[LONGEST + 1];
    make_name(random, name);
    statement->picture.name = case_store_string(test, name);
    statement->picture.address = 2 * random_below(random, 1000);
    statement->picture.width = (uint16_t)random_between(random, 1, 640);
    statement->picture.height = (uint16_t)random_between(random, 1, 512);
    statement->picture.planes = (uint8_t)random_between(random, 1, LIMIT_PICTURE_PLANES);
    statement->picture.interleaved = random_percent(random, 50);
}

static uint32_t make_slots(Random *random, Case *test)
{
    char slots[LONGEST + 1] = {0};
    for (uint32_t i = random_below(random, LONGEST + 1); i-- > 0;) {
        slots[i] = "ABCD-"[random_below(random, 5)];
    }
    return case_store_string(test, slots);
}

static void add_statement(Random *random, Case *test)
{
    Statement statement = {.kind = (uint8_t)random_below(random, STATEMENT_TIMING + 1)};
    statement.show = statement_is_observation(&statement) && random_percent(random, 30);
    switch (statement.kind) {
    case STATEMENT_WRITE:
        make_write(random, &statement);
        break;
    case STATEMENT_WAIT:
    case STATEMENT_BZERO:
    case STATEMENT_BBUSY:
        statement.scalar = random_below(random, 2);
        break;
    case STATEMENT_IDLE:
    case STATEMENT_FRAME:
    case STATEMENT_CLXDAT:
        statement.scalar = (uint16_t)random_value(random);
        break;
    case STATEMENT_CONTENTION:
        statement.contention.kind = random_below(random, CONTENTION_RANDOM + 1);
        statement.contention.percent = random_below(random, 101);
        statement.contention.seed = random_value(random);
        break;
    case STATEMENT_PICTURE:
        make_picture(random, test, &statement);
        break;
    case STATEMENT_SLOTS:
        statement.scalar = make_slots(random, test);
        break;
    case STATEMENT_BUS:
    case STATEMENT_TIMING:
        statement.timing.lead = random_value(random);
        statement.timing.busy = random_value(random);
        break;
    default:
        make_memory(random, test, &statement);
        break;
    }
    case_add(test, statement);
}

static void random_cases_read_back(void **state)
{
    (void)state;
    enum {
        CASES = 3000,
    };
    Random random = {1};
    Case test = {0};
    Text cause = {0};
    for (int compared = 0; compared < CASES;) {
        char name[LONGEST + 1];
        make_name(&random, name);
        case_start(&test, name, random_percent(&random, 50));
        for (uint32_t left = random_below(&random, 30); left > 0; left--) {
            add_statement(&random, &test);
        }
        if (case_check(&test, &(uint32_t){0}, &cause)) {
            assert_true(compare_with_read_back(&test));
            compared++;
        }
    }
    text_free(&cause);
    case_free(&test);
}

static void every_statement_reads_back(void **state)
{
    (void)state;
    CaseList list = {0};
    Text error = {0};
    assert_true(reader_read_file(&list, "tests/scenario/everything.blit", &error));
    assert_int_equal(list.count, 2);
    assert_true(compare_with_read_back(&list.cases[0]));
    assert_true(compare_with_read_back(&list.cases[1]));
    case_list_free(&list);
}

static void a_long_poke_is_split_and_wraps(void **state)
{
    (void)state;
    const uint32_t count = LIMIT_LINE_BYTES / 5;
    const uint32_t address = 0x1ffff0;
    uint16_t *words = memory_allocate(count, sizeof *words);
    for (uint32_t i = 0; i < count; i++) {
        words[i] = (uint16_t)(i % 65521);
    }
    Case test = {0};
    case_start(&test, "long", true);
    case_poke(&test, address, words, count);

    Text text = {0};
    Text error = {0};
    CaseList list = {0};
    writer_append_case(&text, &test);
    assert_true(reader_read_text(&list, "long", text.str, text.len, &error));
    const Case *read = &list.cases[0];
    assert_int_equal(read->count, 2);
    assert_int_equal(read->statements[1].memory.address,
                     address + 2 * read->statements[0].memory.count - case_ram_bytes(read));
    assert_int_equal(read->word_count, count);
    assert_memory_equal(read->words, words, count * sizeof *words);

    case_list_free(&list);
    text_free(&text);
    case_free(&test);
    free(words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_cases_read_back),
        cmocka_unit_test(every_statement_reads_back),
        cmocka_unit_test(a_long_poke_is_split_and_wraps),
    };
    return cmocka_run_group_tests_name("writer", tests, NULL, NULL);
}
