/* What the parts of the shrinker share: the smallest failing case so far, and tries at a smaller.
 */
#ifndef STIMULUS_SEARCH_H
#define STIMULUS_SEARCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <glib.h>

#include "scenario/case.h"
#include "stimulus/registers.h"

typedef struct {
    Case best;
    Case candidate;
    bool (*still_fails)(void *context, const Case *candidate);
    void *context;
    uint64_t *work, work_limit;
    uint64_t max_blitted_words; /* a try cannot be interrupted, so it must not grow much longer */
    uint64_t successes;
    GHashTable *tried; /* the hashes of the candidates so far */

    /* Of the candidate's `cycles` statements: where they leave the beam, and how many cycles it has
     * shown since the last write. */
    uint32_t beam_position, quiet_cycles;
} Search;

/* ---- search.c ---- */

/* Takes the case as the best so far, less what only prints or compares with an expected value. */
void search_start(Search *search, const Case *test);

bool search_is_spent(const Search *search);

/* Starts a candidate with the best case's statements before `end`. */
Case *search_begin(Search *search, size_t end);

/* Adds a statement, whose payloads are the best case's, to the candidate. */
void search_add(Search *search, Statement statement);

/* Adds the best case's statements from `first` up to `end` to the candidate. */
void search_keep(Search *search, size_t first, size_t end);

/* Plays the candidate, which becomes the best if it fails. */
bool search_try(Search *search);

/* Keeps the best case's statements from `first` on, and then plays the candidate. */
bool search_try_with_rest(Search *search, size_t first);

/* ---- simplify.c ---- */

/* Makes one statement's operands as plain as they can be. */
void simplify_statement(Search *search, size_t index);

/* ---- rewrite.c: changes that span statements ----
 *
 * They make a case different rather than smaller, and are worth keeping only if it then shrinks
 * further. Each does nothing unless it applies at `index`, and returns whether the case still
 * fails.
 */
typedef bool Rewrite(Search *search, size_t index);

/* At the first store: fills all of RAM instead of storing anything, so that no pointer matters. */
Rewrite rewrite_as_full_ram;

/* At a source's pointer: switches the source off and writes its data register instead. */
Rewrite rewrite_as_data_register;

/* At a pointer: moves what it points at to address 0, where reset points. */
Rewrite rewrite_at_address_zero;

/* At a write: lets time pass instead of it and of the writes and idles that follow. */
Rewrite rewrite_as_idle;

/* At COP1LC: makes the list's MOVEs at once instead. */
Rewrite rewrite_without_copper;

/* At a word write: joins it with a write to the next register. */
Rewrite rewrite_as_long_write;

/* At a long write that is not to a pointer: splits it. */
Rewrite rewrite_as_word_writes;

/* Takes the display out of the `cycles` statements, and if it can, turns them into plain ones. */
bool rewrite_raw_cycles(Search *search);

/* ---- snapshot.c: rewrites that leave out the start of a case ---- */

/* At a wait, frame or size write: sets up directly what the statements before it leave. */
Rewrite rewrite_as_snapshot;

/* Plays each section of a long case alone, from a snapshot, until one fails. Together they cost
 * about one run, where a bisection would cost one for each step. */
bool rewrite_as_one_section(Search *search);

static inline bool statement_stores(const Statement *statement)
{
    return statement->kind == STATEMENT_POKE || statement->kind == STATEMENT_FILL ||
           statement->kind == STATEMENT_NOISE;
}

static inline bool statement_has_raw(const Statement *statement, uint8_t flags)
{
    return statement->kind == STATEMENT_CYCLES && (statement->cycles.flags & flags) != 0;
}

/* As statement_word_writes(), but with the write of a `cycles` statement too. */
static inline size_t statement_all_writes(const Case *test, const Statement *statement,
                                          WordWrite writes[2])
{
    if (!statement_has_raw(statement, RAW_WRITE)) {
        return statement_word_writes(statement, writes);
    }
    writes[0] =
        (WordWrite){(uint16_t)statement->cycles.target, test->words[statement->cycles.data]};
    return 1;
}

static inline bool statement_writes_size(const Case *test, const Statement *statement)
{
    WordWrite writes[2];
    const size_t count = statement_all_writes(test, statement, writes);
    return count > 0 && blitref_starts_blit(writes[count - 1].reg, true);
}

#endif
