/* The shrinker's search: the smallest failing case so far, and tries at a smaller one. */
#ifndef STIMULUS_SEARCH_H
#define STIMULUS_SEARCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "scenario/case.h"

typedef struct {
    Case best;
    Case candidate;
    bool (*still_fails)(void *context, const Case *candidate);
    void *context;
    double deadline;
    uint64_t most_blitted_words; /* a try cannot be interrupted, so it must not grow much longer */
    uint64_t successes;
} Search;

/* Takes `test` as the best so far, less what only prints or compares with an expected value. */
void search_start(Search *search, const Case *test, double seconds);
void search_free(Search *search);

bool search_timed_out(const Search *search);

/* Starts a candidate with the best case's statements before `end`. */
Case *search_begin(Search *search, size_t end);

/* Adds the best case's statements from `first` up to `end` to the candidate. */
void search_keep(Search *search, size_t first, size_t end);

/* Plays the candidate, which becomes the best if it fails. */
bool search_try(Search *search);

/* Tries the best case with one statement changed. A payload refers to the best case's words. */
bool search_try_changed(Search *search, size_t index, Statement statement);

bool search_try_without(Search *search, size_t first, size_t end);

static inline bool statement_stores(const Statement *statement)
{
    return statement->kind == STATEMENT_POKE || statement->kind == STATEMENT_FILL ||
           statement->kind == STATEMENT_NOISE;
}

#endif
