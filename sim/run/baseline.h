/* A baseline pins all that the golden model cannot vouch for. For each blit or read that was not
 * just like the reference's, it has a digest of what the DUT did in each aspect that differed.
 * docs/deviations.md has the format. */
#ifndef RUN_BASELINE_H
#define RUN_BASELINE_H

#include "run/verdict.h"

typedef struct Baseline Baseline;

extern const char baseline_form[]; /* of any version, for files_claim() */

/* How a new one begins. `first_edition` says that its generated cases are those of version 1. */
void baseline_append_heading(GString *text, bool first_edition);

/* NULL on failure. */
Baseline *baseline_read(const char *path, GString *error);
void baseline_free(Baseline *baseline);

/* False for version 1, which says only in which statement a case first failed. */
bool baseline_has_digests(const Baseline *baseline);

bool baseline_is_of_first_edition(const Baseline *baseline);

/* Of all that decides what a case does, which its name does not. `identity` may be NULL. */
uint64_t baseline_hash(const Case *test, const char *identity);

/* The hash under which the baseline has the case `constant-offset`, and whether it has it. */
uint64_t baseline_offset_hash(const Baseline *baseline, bool *recorded);

/* Follows the results of one case. It starts with the first four members, of which `baseline` may
 * be NULL, and it fills in the verdict's `change`, `first_change` and `record`. */
typedef struct {
    const Baseline *baseline;
    Verdict *verdict;
    const char *name;        /* of the case, or NULL if no record is wanted */
    bool offsets_have_moved; /* since the baseline was written */

    guint next_pin[2]; /* for blits, and for reads */

    /* Of the record's last line. */
    size_t line_start;
    uint32_t next_blit, last_digests[ASPECTS];
} BaselineCheck;

void baseline_take_result(BaselineCheck *check, const Result *result);
void baseline_end_case(BaselineCheck *check, Level level);

/* Give it every case, passed or not. */
void baseline_note_case(Baseline *baseline, const Verdict *verdict);

/* The counts of the changes, the cases that are mended, and those that a whole run did not have. */
void baseline_append_changes(GString *text, const Baseline *baseline, bool of_shard);

#endif
