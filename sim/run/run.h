/* A run: what it plays, and how. This is all that a command needs of sim/run. */
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include <glib.h>

#include "scenario/host.h"
#include "tb/env.h"
#include "util/status.h"

/* Of the stored cases, in the source tree. */
#define CONFORMANCE_FOLDER "tests/conformance"

typedef struct {
    const char *program, *command; /* as typed, for the commands that a failure prints */
    char *const *arguments;        /* all of them, up to a NULL; optional */

    const DeviceType *dut, *ref;     /* `ref` is NULL for the golden model */
    const char *dut_path, *ref_path; /* NULL for our RTL, and for the golden model */
    Policy policy;
    bool unsettled, accept_offsets;
    bool first_edition; /* set by the run: its baseline knows the generator's first edition */

    uint32_t jobs;
    uint32_t shard, shards; /* from 1 */
    double seconds;         /* after which no more cases start, or 0 */
    bool fail_fast;

    const char *known_path, *baseline_path; /* to read; each may be NULL */
    const char *out;
    const char *junit_path, *summary_path, *coverage_path, *new_baseline_path; /* likewise */
    const char *lcov_path; /* NULL for rtl.info in `out` */
    bool waves, verbose;
    bool speaks;   /* notes and `show` lines are printed, and pictures saved */
    bool coverage; /* functional coverage is measured */
} Settings;

/* One play of a live case: a game or a program, which reacts to what it reads. */
typedef struct {
    Host *host;

    /* Fail it with outcome_fail(): FAILURE_TRUTH for a wrong answer, and FAILURE_ERROR for bad
     * input or a file that cannot be written. */
    Outcome *outcome;

    /* Gets what the case prints. A case that fails is played again to be looked into, with `output`
     * NULL: then it must make the same calls, and save nothing. */
    GString *output;
    const char *stem; /* the path of its files, without an extension; NULL with `output` */
    bool for_waves;   /* it is played only to be looked at, so it may end early */
} Session;

/* Numbered cases: from files, the generator, a game or a program. Each call may be made in any
 * process, and any number of times. */
typedef struct {
    uint64_t count;
    void *context;

    /* Returns the case, which it may build in `room`. Of a live case only the name, the file and
     * the chipset count. */
    const Case *(*load)(void *context, uint64_t index, Case *room);

    /* Optional: a name that is unique in the run, where the case's own may not be. It names the
     * case's files. */
    const char *(*stem)(void *context, uint64_t index);

    /* Makes the source live: drives the host until the case ends or the host halts. */
    void (*drive)(void *context, const Session *session);

    /* Optional: appends the place that a line of a live case stands for, such as "game.s:120". */
    void (*locate)(void *context, uint32_t line, GString *text);

    /* Of a live case. A baseline knows it by `identity`: all that decides what it does, such as
     * the options and a hash of the program. `canvas` goes to the first play's EnvSetup. */
    const char *identity;
    void *canvas;

    /* Optional: appends to `test` statements that fail as the live case did. Without it the case
     * is played again into a recorder, which suits all but the longest. */
    void (*record)(void *context, const Failure *failure, Case *test);
} Source;

/* Call it once the inputs that are known by name are protected. It fails unless each report may be
 * written, and replaces old ones with the news that the run has not ended. */
bool run_claim_reports(const Settings *settings, GString *error);

/* The file of --summary. `body` is Markdown. */
bool run_write_summary(const Settings *settings, const char *headline, const char *body,
                       GString *error);

/* Puts in those reports why the run could not end, unless it has. */
void run_abandon_reports(const Settings *settings, const char *cause);

/* Checks a user's device, plays the cases on all workers, and reports. It adds the offsets that it
 * measures to the policy. With STATUS_ERROR the cause is in `error`. */
Status run_cases(Settings *settings, const Source *source, GString *error);

#endif
