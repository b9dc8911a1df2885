/* The shrinker's candidates, and the order of its work: find the place of the failure in a long
 * case, go downhill in small steps, leap to other forms of the case and go downhill from those,
 * then pack the result. */
#include "stimulus/shrinker.h"

#include <string.h>

#include "stimulus/search.h"
#include "util/clock.h"

enum {
    LONG_CASE = 150, /* statements */
    RAW_DATA_WORDS = 4,
    LINE_CYCLES = BLITREF_CYCLES_PER_LINE,
    FRAME_CYCLES = BLITREF_LINES_PER_FRAME * LINE_CYCLES,
    /* A case of more lines than these is packed, at some cost to the reader. */
    BLITTER_LINES = 15,
    DISPLAY_LINES = 30,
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
    if (write.reg == BLITREF_BLTSIZE) {
        count->rows = (write.value / OCS_MAX_WORDS - 1U) % OCS_MAX_ROWS + 1;
        count->words += count->rows * ((write.value - 1U) % OCS_MAX_WORDS + 1);
    } else if (count->ecs && write.reg == BLITREF_BLTSIZV) {
        count->rows = (write.value - 1U) % ECS_MAX_ROWS + 1;
    } else if (count->ecs && write.reg == BLITREF_BLTSIZH) {
        count->words += count->rows * ((write.value - 1U) % ECS_MAX_WORDS + 1);
    }
}

/* The words of all the blits that a case starts. After COPCON any poke may be a list of MOVEs. */
static uint64_t blitted_words(const Case *test)
{
    BlitCount count = {.ecs = test->chipset != BLITREF_OCS, .rows = ECS_MAX_ROWS};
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
           register_is_blitters((uint16_t)statement->cycles.target);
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

bool search_timed_out(const Search *search)
{
    return clock_seconds() >= search->deadline;
}

static void accept_candidate(Search *search)
{
    const Case beaten = search->best;
    search->best = search->candidate;
    search->candidate = beaten;
}

bool search_try(Search *search)
{
    const Case *candidate = &search->candidate;
    if (search_timed_out(search) || !is_new(search, candidate) || !is_playable(search, candidate) ||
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

/* ---- The order of work ---- */

/* Drops runs of statements, from long ones to single ones, and from the end backwards. */
static void drop_statements(Search *search)
{
    for (size_t run = search->best.count / 2; run > 0; run /= 2) {
        for (size_t end = search->best.count; end > 0 && !search_timed_out(search);) {
            const size_t first = end > run ? end - run : 0;
            search_begin(search, first);
            search_try_with_rest(search, end);
            end = MIN(first, search->best.count);
        }
    }
}

static void lower_chipset(Search *search)
{
    for (BlitrefChipset chipset = BLITREF_OCS; chipset < search->best.chipset; chipset++) {
        Case *candidate = search_begin(search, search->best.count);
        candidate->chipset = chipset;
        for (size_t i = 0; i < candidate->count; i++) {
            Statement *statement = &candidate->statements[i];
            if (statement_stores(statement)) {
                statement->memory.address %= case_ram_bytes(candidate);
                statement->memory.count =
                    MIN(statement->memory.count, case_ram_bytes(candidate) / 2);
            } else if (statement_has_raw(statement, RAW_STORE)) {
                statement->cycles.target %= case_ram_bytes(candidate);
            }
        }
        search_try(search);
    }
}

static void descend(Search *search)
{
    uint64_t before;
    do {
        drop_statements(search);
        before = search->successes;
        lower_chipset(search);
        for (size_t i = search->best.count; i-- > 0 && !search_timed_out(search);) {
            rewrite_as_word_writes(search, i);
            simplify_statement(search, i);
        }
        drop_statements(search);
    } while (search->successes != before);
}

/* As a file, with its `case` and `chipset`. A long poke is wrapped, and counts for more. */
static size_t lines_of(const Case *test)
{
    enum {
        WORDS_IN_A_LINE = 16
    };
    size_t lines = test->count + 1 + (test->chipset != BLITREF_OCS);
    for (size_t i = 0; i < test->count; i++) {
        if (test->statements[i].kind == STATEMENT_POKE) {
            lines += test->statements[i].memory.count / WORDS_IN_A_LINE;
        }
    }
    return lines;
}

/* Applies the rewrite at the first place where the case then descends to fewer lines. */
static bool leap(Search *search, Rewrite *rewrite)
{
    Case origin = {0};
    case_copy(&origin, &search->best);
    bool shorter = false;
    for (size_t i = origin.count; i-- > 0 && !shorter && !search_timed_out(search);) {
        if (rewrite(search, i)) {
            descend(search);
            shorter = lines_of(&search->best) < lines_of(&origin);
            if (!shorter) {
                case_copy(&search->best, &origin);
            }
        }
    }
    case_free(&origin);
    return shorter;
}

static void leap_while_it_helps(Search *search)
{
    static Rewrite *const rewrites[] = {
        rewrite_without_copper, rewrite_as_data_register, rewrite_as_snapshot,
        rewrite_as_flood,       rewrite_at_address_zero,  rewrite_as_idle,
    };
    for (size_t i = 0, fruitless = 0; fruitless < G_N_ELEMENTS(rewrites);) {
        if (leap(search, rewrites[i])) {
            fruitless = 0;
        } else {
            fruitless++;
            i = (i + 1) % G_N_ELEMENTS(rewrites);
        }
    }
}

static bool shows_display(const Case *test)
{
    for (const Statement *at = test->statements; at < test->statements + test->count; at++) {
        if (at->kind == STATEMENT_FRAME || at->kind == STATEMENT_BEAM ||
            statement_has_raw(at, RAW_BEAM)) {
            return true;
        }
    }
    return false;
}

static void pack(Search *search)
{
    const Case *best = &search->best;
    const bool display = shows_display(best);
    const size_t limit = display ? DISPLAY_LINES : BLITTER_LINES;
    g_hash_table_remove_all(search->tried); /* this goes back to forms that were left */
    for (size_t i = 0; i < best->count && !search_timed_out(search);) {
        const Statement *statement = &best->statements[i];
        const bool half_pointer =
            statement->kind == STATEMENT_WRITE && register_is_pointer(statement->write.reg);
        const bool joined =
            (half_pointer || lines_of(best) > limit) && rewrite_as_long_write(search, i);
        i = joined ? 0 : i + 1;
    }
    /* The testbench finishes the last blit unasked, but a reader looks for the wait. */
    if (!display && lines_of(best) < limit &&
        best->statements[best->count - 1].kind == STATEMENT_WRITE) {
        case_add_scalar(search_begin(search, best->count), STATEMENT_WAIT, 0);
        search_try(search);
    }
}

/* Takes the case as the best so far, less what only prints or compares with an expected value. */
static void start_search(Search *search, const Case *test)
{
    search->max_blitted_words = blitted_words(test) + OCS_MAX_ROWS * OCS_MAX_WORDS;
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

void shrink_case(Case *test, bool (*still_fails)(void *context, const Case *candidate),
                 void *context, double seconds)
{
    const double packing_seconds = seconds / 10;
    Search search = {.still_fails = still_fails,
                     .context = context,
                     .deadline = clock_seconds() + seconds - packing_seconds,
                     .tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    start_search(&search, test);
    rewrite_raw_cycles(&search);
    while (search.best.count > LONG_CASE && rewrite_as_one_section(&search)) {
    }
    search_begin(&search, search.best.count);
    if (search.successes > 0 || search_try(&search)) {
        drop_statements(&search);
        rewrite_raw_cycles(&search);
        descend(&search);
        leap_while_it_helps(&search);
        search.deadline += packing_seconds;
        pack(&search);
        case_copy(test, &search.best);
    }
    g_hash_table_destroy(search.tried);
    case_free(&search.best);
    case_free(&search.candidate);
}
