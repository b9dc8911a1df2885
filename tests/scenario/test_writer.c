/* Whatever is written out as a scenario reads back the same. */
#include <stdlib.h>

#include "scenario/compare.h"
#include "scenario/host.h"
#include "scenario/reader.h"
#include "scenario/registers.h"
#include "scenario/writer.h"
#include "support/cmocka.h"
#include "util/random.h"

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
    } while (blitref_is_read_only(reg));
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
    statement->picture.planes = (uint8_t)random_between(random, 1, BLITREF_AGA_PLANES);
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

static RawCycle random_cycle(Random *random, uint32_t position)
{
    static const uint8_t accesses[] = {0, 0, 0, RAW_WRITE | RAW_TAKEN, RAW_READ, RAW_STORE};
    RawCycle cycle = {.flags = accesses[random_below(random, sizeof accesses)]};
    cycle.flags |= random_percent(random, 50) ? RAW_TAKEN : 0;
    if (random_percent(random, 90)) {
        cycle.flags |= RAW_BEAM;
        cycle.beam_line = (uint16_t)(position / BLITREF_CYCLES_PER_LINE % BLITREF_LINES_PER_FRAME);
        cycle.beam_cycle = (uint8_t)(position % BLITREF_CYCLES_PER_LINE);
    }
    if ((cycle.flags & RAW_WRITE) != 0) {
        cycle.reg = (uint16_t)(2 * random_below(random, REGISTER_WORDS));
        cycle.data = random_next(random) << 16 * random_below(random, 4);
    } else if ((cycle.flags & RAW_READ) != 0) {
        cycle.reg = random_percent(random, 50) ? BLITREF_CLXDAT : BLITREF_DMACONR;
    } else if ((cycle.flags & RAW_STORE) != 0) {
        cycle.address = 2 * random_below(random, 1000);
        cycle.data = (uint64_t)random_word(random) << 48;
    }
    return cycle;
}

static void add_cycles(Random *random, Case *test)
{
    for (uint32_t i = 0; i < LONGEST; i++) {
        const RawCycle cycle = random_cycle(random, i);
        case_add_cycles(test, &cycle, 1);
    }
}

static void add_statement(Random *random, Case *test)
{
    Statement statement = {.kind = (uint8_t)random_below(random, STATEMENT_INTREQ + 1)};
    statement.show = statement_is_observation(&statement) && random_percent(random, 30);
    switch (statement.kind) {
    case STATEMENT_WRITE:
        make_write(random, &statement);
        break;
    case STATEMENT_CYCLES:
        add_cycles(random, test);
        return;
    case STATEMENT_BEAM:
        statement.beam.line = random_below(random, BLITREF_SHOWN_LINES);
        statement.beam.cycle = random_below(random, BLITREF_CYCLES_PER_LINE);
        break;
    case STATEMENT_IRQ:
        statement.scalar = case_store_string(test, random_percent(random, 50) ? "9 21" : "");
        break;
    case STATEMENT_WAIT:
    case STATEMENT_RESET:
    case STATEMENT_INTREQ:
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
    case STATEMENT_SCREENSHOT:
        make_picture(random, test, &statement);
        break;
    case STATEMENT_SLOTS:
    case STATEMENT_TRACE:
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
    g_autoptr(GString) cause = g_string_new(NULL);
    for (int compared = 0; compared < CASES;) {
        char name[LONGEST + 1];
        make_name(&random, name);
        case_start(&test, name, random_below(&random, BLITREF_AGA + 1));
        for (uint32_t left = random_below(&random, 30); left > 0; left--) {
            add_statement(&random, &test);
        }
        if (case_check(&test, &(uint32_t){0}, cause)) {
            assert_true(compare_with_read_back(&test));
            compared++;
        }
    }
    case_free(&test);
}

/* A host that keeps the raw cycles that it is given, and ignores all else. */
typedef struct {
    Host host;
    GArray *cycles;
} Sink;

static void keep_cycles(Host *host, const RawCycle *cycles, size_t count)
{
    g_array_append_vals(((Sink *)host)->cycles, cycles, (guint)count);
}

static void ignore_number(Host *host, uint32_t number)
{
    (void)host, (void)number;
}

static void raw_cycles_are_recorded_and_played_exactly(void **state)
{
    (void)state;
    enum {
        CYCLES = 80000, /* more than a frame */
    };
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(RawCycle));
    Sink sink = {{.begin_statement = ignore_number, .cycles = keep_cycles}, seen};
    Random random = {2};
    Case test = {0};
    Recorder recorder;
    case_start(&test, "raw", BLITREF_AGA);
    Host *host = recorder_start(&recorder, &sink.host, &test);
    for (uint32_t i = 0; i < CYCLES; i++) {
        const RawCycle cycle = random_cycle(&random, i);
        host->cycles(host, &cycle, 1);
    }
    host_play(&sink.host, &test);
    assert_int_equal(seen->len, 2 * CYCLES);
    for (uint32_t i = 0; i < CYCLES; i++) {
        assert_memory_equal(&g_array_index(seen, RawCycle, i),
                            &g_array_index(seen, RawCycle, CYCLES + i),
                            offsetof(RawCycle, flags) + 1);
    }
    case_free(&test);
}

static void the_recorder_halts_after_its_steps(void **state)
{
    (void)state;
    Host inner = {.begin_statement = ignore_number, .idle = ignore_number};
    Case played = {0};
    Case recorded = {0};
    case_start(&played, "idles", BLITREF_OCS);
    case_copy(&recorded, &played);
    for (uint32_t i = 0; i < 5; i++) {
        case_add_scalar(&played, STATEMENT_IDLE, i);
    }
    Recorder recorder;
    Host *host = recorder_start(&recorder, &inner, &recorded);
    recorder.steps = 3;
    host_play(host, &played);
    played.count = 3;
    assert_true(host->halted && compare_cases(&played, &recorded));
    case_free(&played);
    case_free(&recorded);
}

static void every_statement_reads_back(void **state)
{
    (void)state;
    CaseList list = {0};
    g_autoptr(GString) error = g_string_new(NULL);
    assert_true(reader_read_file(&list, "tests/scenario/everything.blit", error));
    assert_int_equal(list.count, 3);
    for (size_t i = 0; i < list.count; i++) {
        assert_true(compare_with_read_back(&list.cases[i]));
    }
    case_list_free(&list);
}

static void a_long_poke_is_split_and_wraps(void **state)
{
    (void)state;
    const uint32_t count = MAX_LINE_BYTES / 5;
    const uint32_t address = 0x1ffff0;
    uint16_t *words = g_malloc0_n(count, sizeof *words);
    for (uint32_t i = 0; i < count; i++) {
        words[i] = (uint16_t)(i % 65521);
    }
    Case test = {0};
    case_start(&test, "long", BLITREF_ECS);
    case_poke(&test, address, words, count);

    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) error = g_string_new(NULL);
    CaseList list = {0};
    writer_append_case(text, &test);
    assert_true(reader_read_text(&list, "long", text->str, text->len, error));
    const Case *read = &list.cases[0];
    assert_int_equal(read->count, 2);
    assert_int_equal(read->statements[1].memory.address,
                     address + 2 * read->statements[0].memory.count - case_ram_bytes(read));
    assert_int_equal(read->word_count, count);
    assert_memory_equal(read->words, words, count * sizeof *words);

    case_list_free(&list);
    case_free(&test);
    g_free(words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_cases_read_back),
        cmocka_unit_test(every_statement_reads_back),
        cmocka_unit_test(raw_cycles_are_recorded_and_played_exactly),
        cmocka_unit_test(the_recorder_halts_after_its_steps),
        cmocka_unit_test(a_long_poke_is_split_and_wraps),
    };
    return cmocka_run_group_tests_name("writer", tests, NULL, NULL);
}
