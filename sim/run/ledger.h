/* Takes in the results of a run, in order: prints them, saves failures, and reports at the end. */
#ifndef RUN_LEDGER_H
#define RUN_LEDGER_H

#include "util/status.h"
#include "analysis/coverage.h"
#include "run/card.h"
#include "run/groups.h"
#include "run/junit.h"
#include "run/known.h"
#include "run/progress.h"
#include "run/settings.h"

/* Starts as {.settings = ...}. */
typedef struct {
    const Settings *settings;
    uint64_t passed, failed;
    uint64_t accepted; /* of those passed, as known deviations */
    uint64_t printed, saved;
    double shrinking_seconds;
    Tally tally;
    Coverage coverage;
    Card card;
    Groups groups;
    Known known;
    Junit junit;
    Progress progress;
    Text error; /* once there is one, the run ends with STATUS_ERROR */
} Ledger;

/* Reads and opens the files that the settings name. Whatever it returns, close the ledger. */
bool ledger_open(Ledger *ledger);

/* `source` and `index` find the case again if it has failed. */
void ledger_add(Ledger *ledger, const CaseResult *result, const char *output, const Source *source,
                uint64_t index);

Status ledger_close(Ledger *ledger);

#endif
