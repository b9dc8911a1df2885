/* The order of the shrinker's work: find the place of the failure in a long case, minimise it in
 * small steps, rewrite it in other forms and minimise those, then pack the result. */
#include "stimulus/search.h"
#include "stimulus/stimulus.h"

enum {
    LONG_CASE = 150, /* statements */
    /* A case of more lines than these is packed, at some cost to the reader. */
    BLITTER_LINES = 15,
    DISPLAY_LINES = 30,
};

/* Drops runs of statements, from long ones to single ones, and from the end backwards. */
static void drop_statements(Search *search)
{
    for (size_t run = search->best.count / 2; run > 0; run /= 2) {
        for (size_t end = search->best.count; end > 0 && !search_is_spent(search);) {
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

static void minimise(Search *search)
{
    uint64_t before;
    do {
        drop_statements(search);
        before = search->successes;
        lower_chipset(search);
        for (size_t i = search->best.count; i-- > 0 && !search_is_spent(search);) {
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

/* Applies the rewrite at the first place where the case then shrinks to fewer lines. */
static bool try_rewrite(Search *search, Rewrite *rewrite)
{
    Case origin = {0};
    case_copy(&origin, &search->best);
    bool shorter = false;
    for (size_t i = origin.count; i-- > 0 && !shorter && !search_is_spent(search);) {
        if (rewrite(search, i)) {
            minimise(search);
            shorter = lines_of(&search->best) < lines_of(&origin);
            if (!shorter) {
                case_copy(&search->best, &origin);
            }
        }
    }
    case_free(&origin);
    return shorter;
}

static void rewrite_while_it_helps(Search *search)
{
    static Rewrite *const rewrites[] = {
        rewrite_without_copper, rewrite_as_data_register, rewrite_as_snapshot,
        rewrite_as_full_ram,    rewrite_at_address_zero,  rewrite_as_idle,
    };
    for (size_t i = 0, failures = 0; failures < G_N_ELEMENTS(rewrites);) {
        if (try_rewrite(search, rewrites[i])) {
            failures = 0;
        } else {
            failures++;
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
    for (size_t i = 0; i < best->count && !search_is_spent(search);) {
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

void shrink_case(Case *test, bool (*still_fails)(void *context, const Case *candidate),
                 void *context, uint64_t *work, uint64_t allowance)
{
    const uint64_t packing = allowance / 10;
    Search search = {.still_fails = still_fails,
                     .context = context,
                     .work_limit = *work + allowance - packing,
                     .tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    search.work = work;
    search_start(&search, test);
    rewrite_raw_cycles(&search);
    while (search.best.count > LONG_CASE && rewrite_as_one_section(&search)) {
    }
    search_begin(&search, search.best.count);
    if (search.successes > 0 || search_try(&search)) {
        drop_statements(&search);
        rewrite_raw_cycles(&search);
        minimise(&search);
        rewrite_while_it_helps(&search);
        search.work_limit += packing;
        pack(&search);
        case_copy(test, &search.best);
    }
    g_hash_table_destroy(search.tried);
    case_free(&search.best);
    case_free(&search.candidate);
}
