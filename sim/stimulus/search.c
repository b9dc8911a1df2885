/* Builds the shrinker's candidates, and tries those that are new and can be played. */
#include "stimulus/search.h"

#include <string.h>

enum {
    RAW_DATA_WORDS = 4,
    /* What takes about as long as a simulated cycle, or so many. */
    WORK_OF_A_TRY = 300,
    WORK_OF_A_STATEMENT = 2,
    WORDS_IN_A_WORK = 16,
    LINE_CYCLES = BLITREF_CYCLES_PER_LINE,
    FRAME_CYCLES = BLITREF_LINES_PER_FRAME * LINE_CYCLES,
};

/* ---- Building a candidate ---- */

static void show_quiet_cycles(Search *search, uint32_t count)
{
    for (; count > 0; count--) {
        const RawCycle cycle = {.flags = RAW_BEAM,
                                .beam_line = (uint16_t)(search->beam_position / LINE_CYCLES),
                                .beam_cycle = (uint8_t)(search->beam_position % LINE_CYCLES)};
        case_add_cycles(&search->candidate, &cycle, 1);
        search->beam_position = (search->beam_position + 1) % FRAME_CYCLES;
        search->quiet_cycles++;
    }
}

/* A device must be shown the pixels of dropped `cycles`, or even a sound one would fail. Whole
 * lines may be left out only after one without a write: see blitref/pixels.h. */
static void move_beam(Search *search, uint32_t position)
{
    while (search->beam_position != position) {
        const uint32_t cycle = search->beam_position % LINE_CYCLES;
        if (cycle == 0 && search->quiet_cycles >= LINE_CYCLES) {
            search->beam_position = position - position % LINE_CYCLES;
            show_quiet_cycles(search, position % LINE_CYCLES);
        } else {
            show_quiet_cycles(search, 1);
        }
    }
}

/* Copies only the payloads in use, so that a case's memory shrinks with it. */
static void add_from(Search *search, const Case *source, Statement statement)
{
    Case *test = &search->candidate;
    if (statement.kind == STATEMENT_POKE) {
        statement.memory.payload = case_store_words(test, &source->words[statement.memory.payload],
                                                    statement.memory.count);
    } else if (statement.kind == STATEMENT_CYCLES) {
        const char *pattern = &source->strings[statement.cycles.pattern];
        if (statement_has_raw(&statement, RAW_BEAM)) {
            const size_t length = strlen(pattern);
            move_beam(search, statement_beam_position(&statement, 0));
            search->beam_position = statement_beam_position(&statement, length);
            search->quiet_cycles = statement_has_raw(&statement, RAW_WRITE)
                                       ? 0
                                       : search->quiet_cycles + (uint32_t)length;
        }
        statement.cycles.pattern = case_store_string(test, pattern);
        if (statement_has_raw(&statement, RAW_WRITE | RAW_STORE)) {
            statement.cycles.data =
                case_store_words(test, &source->words[statement.cycles.data], RAW_DATA_WORDS);
        }
    }
    case_add(test, statement);
}

static void start_candidate(Search *search, const Case *source)
{
    case_start(&search->candidate, source->name, source->chipset);
    search->candidate.file = source->file;
    search->candidate.line = source->line;
    search->beam_position = 0;
    search->quiet_cycles = LINE_CYCLES;
}

Case *search_begin(Search *search, size_t end)
{
    start_candidate(search, &search->best);
    search_keep(search, 0, end);
    return &search->candidate;
}

void search_add(Search *search, Statement statement)
{
    add_from(search, &search->best, statement);
}

void search_keep(Search *search, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        search_add(search, search->best.statements[i]);
    }
}

/* ---- Trying it ---- */

typedef struct {
    bool ecs;
    uint64_t rows, words;
} BlitCount;

static void count_blit(BlitCount *count, WordWrite write)
{
    if (write.reg == BLITREF_BLTSIZE || (count->ecs && write.reg == BLITREF_BLTSIZV)) {
        count->rows = blitref_size_rows(write.reg, write.value);
    }
    if (blitref_starts_blit(write.reg, count->ecs)) {
        count->words += count->rows * blitref_size_words(write.reg, write.value);
    }
}

/* The words of all the blits that a case starts. After COPCON any poke may be a list of MOVEs. */
static uint64_t blitted_words(const Case *test)
{
    BlitCount count = {.ecs = test->chipset != BLITREF_OCS, .rows = BLITREF_ECS_MAX_ROWS};
    bool copper_blits = false;
    for (size_t i = 0; i < test->count; i++) {
        WordWrite writes[2];
        const size_t written = statement_all_writes(test, &test->statements[i], writes);
        for (const WordWrite *write = writes; write < writes + written; write++) {
            count_blit(&count, *write);
            copper_blits |= write->reg == BLITREF_COPCON;
        }
    }
    for (size_t i = 0; copper_blits && i < test->count; i++) {
        const Statement *poke = &test->statements[i];
        for (uint32_t word = 0; poke->kind == STATEMENT_POKE && word < poke->memory.count; word++) {
            const uint16_t *move = &test->words[poke->memory.payload + word];
            count_blit(&count, (WordWrite){move[0], word + 1 < poke->memory.count ? move[1] : 0});
        }
    }
    return count.words;
}

static bool writes_blitter_raw(const Statement *statement)
{
    return statement_has_raw(statement, RAW_WRITE) &&
           blitref_is_blitter_register(statement->cycles.target, true);
}

static bool is_playable(const Search *search, const Case *test)
{
    /* No real bus writes to the blitter in two cycles running. */
    for (size_t i = 1; i < test->count; i++) {
        const Statement *statement = &test->statements[i];
        if (writes_blitter_raw(statement) && writes_blitter_raw(statement - 1) &&
            test->strings[statement->cycles.pattern + 1] == '\0') {
            return false;
        }
    }
    g_autoptr(GString) cause = g_string_new(NULL);
    uint32_t line;
    return test->count > 0 && case_check(test, &line, cause) &&
           blitted_words(test) <= search->max_blitted_words;
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3); /* FNV-1a */
    }
    return hash;
}

/* Only the operands that a statement has are sure to be set, so they are taken kind by kind. */
static uint64_t hash_statement(uint64_t hash, const Statement *statement)
{
    uint32_t fields[5] = {statement->kind, statement->scalar};
    if (statement_stores(statement)) {
        memcpy(&fields[1], &statement->memory, sizeof statement->memory);
    } else if (statement->kind == STATEMENT_WRITE) {
        fields[1] = statement->write.reg | statement->write.is_long;
        fields[2] = statement->write.value;
    } else if (statement->kind == STATEMENT_BEAM) {
        fields[2] = statement->beam.cycle;
    } else if (statement->kind == STATEMENT_CONTENTION) {
        memcpy(&fields[1], &statement->contention, sizeof statement->contention);
    } else if (statement->kind == STATEMENT_CYCLES) {
        fields[2] = statement->cycles.target;
        fields[3] = statement_beam_position(statement, 0);
        fields[4] = statement->cycles.flags;
    }
    return hash_bytes(hash, fields, sizeof fields);
}

static bool is_new(Search *search, const Case *test)
{
    uint64_t hash = hash_bytes(test->chipset + 1U, test->words, 2 * test->word_count);
    hash = hash_bytes(hash, test->strings, test->string_length);
    for (size_t i = 0; i < test->count; i++) {
        hash = hash_statement(hash, &test->statements[i]);
    }
    return g_hash_table_add(search->tried, g_memdup2(&hash, sizeof hash));
}

bool search_is_spent(const Search *search)
{
    return *search->work >= search->work_limit;
}

/* Of building, checking and setting up a candidate. */
static uint64_t work_of_try(const Case *test)
{
    uint64_t words = test->string_length;
    for (const Statement *at = test->statements; at < test->statements + test->count; at++) {
        words += statement_stores(at) ? (uint64_t)at->memory.count * MAX(at->memory.draws, 1) : 0;
    }
    return WORK_OF_A_TRY + WORK_OF_A_STATEMENT * test->count + words / WORDS_IN_A_WORK;
}

static void accept_candidate(Search *search)
{
    const Case previous = search->best;
    search->best = search->candidate;
    search->candidate = previous;
}

bool search_try(Search *search)
{
    const Case *candidate = &search->candidate;
    if (search_is_spent(search)) {
        return false;
    }
    *search->work += work_of_try(candidate);
    if (!is_new(search, candidate) || !is_playable(search, candidate) ||
        !search->still_fails(search->context, candidate)) {
        return false;
    }
    accept_candidate(search);
    search->successes++;
    return true;
}

bool search_try_with_rest(Search *search, size_t first)
{
    search_keep(search, first, search->best.count);
    return search_try(search);
}

void search_start(Search *search, const Case *test)
{
    search->max_blitted_words = blitted_words(test) + 2 * (uint64_t)BLITREF_OCS_MAX_ROWS;
    start_candidate(search, test);
    for (const Statement *at = test->statements; at < test->statements + test->count; at++) {
        if (at->kind == STATEMENT_BZERO || at->kind == STATEMENT_BBUSY ||
            at->kind == STATEMENT_CLXDAT) {
            /* These read a register, and the read itself may be what fails. */
            add_from(search, test, (Statement){.kind = at->kind, .show = true, .line = at->line});
        } else if (!statement_is_observation(at) && at->kind != STATEMENT_PICTURE &&
                   at->kind != STATEMENT_SCREENSHOT) {
            add_from(search, test, *at);
        }
    }
    accept_candidate(search);
}
