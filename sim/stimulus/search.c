#include "stimulus/search.h"

#include <time.h>

#include "stimulus/registers.h"

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The words of all the blits that a case starts. */
static uint64_t blitted_words(const Case *test)
{
    BlitrefBlitter blitter;
    blitref_blitter_reset(&blitter, (test->chipset != BLITREF_OCS));
    uint64_t words = 0;
    for (size_t i = 0; i < test->count; i++) {
        WordWrite writes[2];
        const size_t count = statement_word_writes(&test->statements[i], writes);
        for (const WordWrite *write = writes; write < writes + count; write++) {
            blitref_blitter_write(&blitter, write->reg, write->value);
            if (write->reg == BLITREF_BLTSIZE || ((test->chipset != BLITREF_OCS) && write->reg == BLITREF_BLTSIZH)) {
                words += (uint64_t)blitter.regs.rows * blitter.regs.words;
            }
        }
    }
    return words;
}

/* Copies only the words in use, so that a case's memory shrinks with it. */
static void add_from(Case *test, const Case *source, Statement statement)
{
    if (statement.kind == STATEMENT_POKE) {
        statement.memory.payload = case_store_words(test, &source->words[statement.memory.payload],
                                                    statement.memory.count);
    }
    case_add(test, statement);
}

static void start_like(Case *test, const Case *source)
{
    case_start(test, source->name, source->chipset);
    test->file = source->file;
    test->line = source->line;
}

void search_start(Search *search, const Case *test, double seconds)
{
    search->deadline = now() + seconds;
    search->most_blitted_words = blitted_words(test) + OCS_MOST_ROWS * OCS_MOST_WORDS;
    start_like(&search->best, test);
    for (size_t i = 0; i < test->count; i++) {
        const Statement *statement = &test->statements[i];
        if (statement->kind == STATEMENT_BZERO || statement->kind == STATEMENT_BBUSY ||
            statement->kind == STATEMENT_CLXDAT) {
            /* These read a register, and the read itself may be what fails. */
            case_add(&search->best,
                     (Statement){.kind = statement->kind, .show = true, .line = statement->line});
        } else if (!statement_is_observation(statement) && statement->kind != STATEMENT_PICTURE) {
            add_from(&search->best, test, *statement);
        }
    }
}

void search_free(Search *search)
{
    case_free(&search->best);
    case_free(&search->candidate);
}

bool search_timed_out(const Search *search)
{
    return now() >= search->deadline;
}

Case *search_begin(Search *search, size_t end)
{
    start_like(&search->candidate, &search->best);
    search_keep(search, 0, end);
    return &search->candidate;
}

void search_keep(Search *search, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        add_from(&search->candidate, &search->best, search->best.statements[i]);
    }
}

static bool is_playable(const Search *search, const Case *test)
{
    Text error = {0};
    uint32_t line;
    const bool legal = test->count > 0 && case_check(test, &line, &error);
    text_free(&error);
    return legal && blitted_words(test) <= search->most_blitted_words;
}

bool search_try(Search *search)
{
    if (search_timed_out(search) || !is_playable(search, &search->candidate) ||
        !search->still_fails(search->context, &search->candidate)) {
        return false;
    }
    const Case beaten = search->best;
    search->best = search->candidate;
    search->candidate = beaten;
    search->successes++;
    return true;
}

bool search_try_changed(Search *search, size_t index, Statement statement)
{
    add_from(search_begin(search, index), &search->best, statement);
    search_keep(search, index + 1, search->best.count);
    return search_try(search);
}

bool search_try_without(Search *search, size_t first, size_t end)
{
    search_begin(search, first);
    search_keep(search, end, search->best.count);
    return search_try(search);
}
