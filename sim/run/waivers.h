/* The two ways to accept failures, so that only new ones count: a file of known deviations, which a
 * core's author writes, and a baseline, which a run writes. docs/deviations.md has the formats. */
#ifndef RUN_WAIVERS_H
#define RUN_WAIVERS_H

#include "run/verdict.h"
#include "scenario/parser.h"

/* known.c */

/* Calls `read` for each line of a text file that is more than a comment. If that fails, with a
 * cause in the parser, this says "FILE:LINE: cause". */
bool waivers_read_lines(const char *path, bool (*read)(void *context, Parser *parser),
                        void *context, GString *error);

typedef struct Known Known;

/* A NULL path gives deviations that accept nothing. NULL on failure. */
Known *known_read(const char *path, GString *error);
void known_free(Known *known);

/* No entry accepts an expected value that the reference does not meet either. A hang is accepted
 * only by a cause that names it. */
bool known_can_accept(FailureKind kind);

/* Give it every case, passed or not. Returns the set of the verdict's findings that it does not
 * accept, and the line of an entry that accepted one. */
uint32_t known_filter(Known *known, const CaseResult *result, Level highest, uint32_t *line);

/* Those of the case's checked features in which a wrong result would not have been accepted. */
FeatureSet known_leaves(const Known *known, const CaseResult *result);

/* A line for each entry whose cases were played and no longer fail. */
void known_append_stale(GString *text, const Known *known);

/* baseline.c */

typedef struct Baseline Baseline;

/* The start of every baseline, as a regular expression. */
extern const char baseline_signature[];

/* A NULL path gives a baseline in which every case passed. NULL on failure. */
Baseline *baseline_read(const char *path, GString *error);
void baseline_free(Baseline *baseline);

/* Of all that decides what a case does, which its name does not. `identity` may be NULL. */
uint64_t baseline_hash(const Case *test, const char *identity);

/* Give it every case, passed or not. Returns the set of the verdict's findings that are worse than
 * recorded, and any wrong `expect`. If the case was recorded as failing and is worse, it appends to
 * `how` in what way. */
uint32_t baseline_filter(Baseline *baseline, const CaseResult *result, Level highest, GString *how);

/* The cases that are mended, and the entries that no case of the run matched. */
void baseline_append_changes(GString *text, const Baseline *baseline);

/* The text of a new baseline: the heading, and then each case. */
void baseline_append_heading(GString *text);
void baseline_append_case(GString *text, const CaseResult *result, Level highest);

#endif
