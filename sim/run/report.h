/* What a run tells: its lines as the cases end, its summary, and its JUnit file. */
#ifndef RUN_REPORT_H
#define RUN_REPORT_H

#include "run/baseline.h"

/* report.c takes in the results in order, has the failures looked into, and prints. */

typedef struct Report Report;

/* Reads the known deviations and the baseline. NULL on failure. It keeps `error`: once that holds
 * anything, the run is over. */
Report *report_open(const Settings *settings, GString *error);

/* NULL if the run has none. */
const Baseline *report_baseline(const Report *report);

/* `source` gives the case again if it has failed, and must last until the report is closed. */
void report_add(Report *report, const CaseResult *result, const char *output, const Source *source);

/* Shows how far the run is, as a share of 1, if it is time to. */
void report_progress(Report *report, double share);

uint64_t report_cases(const Report *report);

/* Whether an error, an interrupt or --fail-fast has ended the run. */
bool report_wants_no_more(const Report *report);

/* Whether the run would be refused, as nothing in it could have failed. */
bool report_is_vacuous(const Report *report, uint8_t inert_units);

/* Notes only whether the case could have failed. It may be another shard's. */
void report_note_checks(Report *report, const CaseResult *result);

/* Prints the summary, with the lines of `remarks`, writes the files, and frees the report.
 * `inert_units` do nothing at all, which no waiver turns into a pass. */
Status report_close(Report *report, const char *remarks, uint8_t inert_units);

/* summary.c */

typedef struct {
    uint64_t blits, failed; /* or reads of CLXDAT */
} Score;

/* Starts as {0}. */
typedef struct {
    uint64_t passed, failed;
    uint64_t known, recorded; /* of those passed, as known deviations and by the baseline */
    uint64_t unchecked;       /* of those passed, with nothing compared on a unit under test */
    uint64_t sides[AGREEMENTS];
    Tally tally;
    uint64_t known_blits; /* that failed, and that known deviations alone accept */
    Score by_features[LEVELS][ALL_FEATURES + 1];
} Totals;

void totals_add(Totals *totals, const Verdict *verdict, Level highest);

/* The report card: how many blits and reads pass at each level, by feature. */
void summary_append_card(GString *text, const Totals *totals, const Policy *policy, bool markdown);

/* What was checked, and what was not. */
void summary_append_checks(GString *text, const Totals *totals, Level highest);

/* junit.c */

typedef enum {
    JUNIT_PASSED,
    JUNIT_FAILED,
    JUNIT_SKIPPED,
    JUNIT_ERROR,
    JUNIT_STATES,
} JunitState;

extern const char junit_form[]; /* for files_claim() */

typedef struct Junit Junit;

/* NULL on failure. */
Junit *junit_open(const char *suite, GString *error);
void junit_add(Junit *junit, const CaseResult *result, JunitState state, const char *message,
               const char *details);

/* Replaces the file all at once, and frees the report. With a `problem`, the report also holds an
 * error, so that a part of a run cannot be taken for a pass. */
bool junit_close(Junit *junit, const char *path, const char *problem, GString *error);

/* A report that holds only such an error. */
bool junit_write_problem(const char *path, const char *suite, const char *problem, GString *error);

#endif
