/* The order of the shrinker's work: find the place of the failure in a long case, go downhill in
 * small steps, leap to other forms of the case and go downhill from those, then pack the result. */
#include "stimulus/shrinker.h"

#include "util/memory.h"
#include "stimulus/rewrite.h"
#include "stimulus/search.h"
#include "stimulus/simplify.h"
#include "stimulus/snapshot.h"

enum {
    LONG_CASE = 150, /* statements */
    SECTIONS = 16,
    /* A case of more lines than these is packed, at some cost to the reader. */
    BLITTER_LINES = 15,
    DISPLAY_LINES = 30,
};

static bool ends_section(const Statement *statement)
{
    return statement->kind == STATEMENT_WAIT || statement->kind == STATEMENT_FRAME;
}

/* The end of the first blit or frame from `index` on, with the reads that follow it. */
static size_t section_end(const Case *test, size_t index)
{
    while (index < test->count && !ends_section(&test->statements[index++])) {
    }
    while (index < test->count && statement_is_observation(&test->statements[index])) {
        index++;
    }
    return index < test->count ? index : test->count;
}

/* Plays each section of the case alone, from a snapshot, until one fails. Together they cost
 * about one run, where a bisection would cost one for each step. */
static bool isolate_section(Search *search)
{
    const size_t count = search->best.count;
    Snapshot snapshot;
    snapshot_start(&snapshot, &search->best);
    bool found = false;
    for (size_t first = 0, end; first < count && !found && !search_timed_out(search); first = end) {
        end = section_end(&search->best, first + count / SECTIONS);
        snapshot_advance(&snapshot, &search->best, first);
        Case *candidate = search_begin(search, 0);
        snapshot_add_to(&snapshot, candidate);
        search_keep(search, first, end);
        found = candidate->count < count && search_try(search);
    }
    snapshot_free(&snapshot);
    return found;
}

/* Drops runs of statements, from long ones to single ones, and from the end backwards. */
static void drop_statements(Search *search)
{
    for (size_t run = search->best.count / 2; run > 0; run /= 2) {
        for (size_t end = search->best.count; end > 0 && !search_timed_out(search);) {
            const size_t first = end > run ? end - run : 0;
            search_try_without(search, first, end);
            end = first;
        }
    }
}

static void drop_ecs(Search *search)
{
    if (search->best.chipset != BLITREF_OCS) {
        search_begin(search, search->best.count)->ecs = false;
        search_try(search);
    }
}

static void descend(Search *search)
{
    uint64_t before;
    do {
        do {
            before = search->successes;
            drop_statements(search);
        } while (search->successes != before);
        drop_ecs(search);
        for (size_t i = search->best.count; i-- > 0 && !search_timed_out(search);) {
            rewrite_as_word_writes(search, i);
            simplify_statement(search, i);
        }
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
    static Rewrite *const rewrites[] = {rewrite_as_data_register, rewrite_as_snapshot,
                                        rewrite_as_flood, rewrite_at_address_zero, rewrite_as_idle};
    for (size_t i = 0, fruitless = 0; fruitless < COUNT_OF(rewrites);) {
        if (leap(search, rewrites[i])) {
            fruitless = 0;
        } else {
            fruitless++;
            i = (i + 1) % COUNT_OF(rewrites);
        }
    }
}

static bool has_frame(const Case *test)
{
    for (size_t i = 0; i < test->count; i++) {
        if (test->statements[i].kind == STATEMENT_FRAME) {
            return true;
        }
    }
    return false;
}

static void pack(Search *search)
{
    const Case *best = &search->best;
    const bool display = has_frame(best);
    const size_t limit = display ? DISPLAY_LINES : BLITTER_LINES;
    for (size_t i = 0; i < best->count && !search_timed_out(search);) {
        const Statement *statement = &best->statements[i];
        const bool half_pointer =
            statement->kind == STATEMENT_WRITE && register_is_pointer(statement->write.reg);
        const bool joined =
            (half_pointer || lines_of(best) > limit) && rewrite_as_long_write(search, i);
        i = joined ? 0 : i + 1;
    }
    /* The bench finishes the last blit unasked, but a reader looks for the wait. */
    if (!display && lines_of(best) < limit &&
        best->statements[best->count - 1].kind == STATEMENT_WRITE) {
        case_add_scalar(search_begin(search, best->count), STATEMENT_WAIT, 0);
        search_try(search);
    }
}

static bool confirm(Search *search)
{
    search_begin(search, search->best.count);
    return search_try(search);
}

void shrink_case(Case *test, bool (*still_fails)(void *context, const Case *candidate),
                 void *context, double seconds)
{
    const double packing_seconds = seconds / 10;
    Search search = {.still_fails = still_fails, .context = context};
    search_start(&search, test, seconds - packing_seconds);
    while (search.best.count > LONG_CASE && isolate_section(&search)) {
    }
    if (search.successes > 0 || confirm(&search)) {
        descend(&search);
        leap_while_it_helps(&search);
        search.deadline += packing_seconds;
        pack(&search);
        case_copy(test, &search.best);
    }
    search_free(&search);
}
