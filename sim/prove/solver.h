/* Runs ABC on a miter. */
#ifndef PROVE_SOLVER_H
#define PROVE_SOLVER_H

#include "prove/miter.h"

/* The script of a bounded search, which gives a shortest counterexample. */
#define BMC "bmc3 -g -v -F 300"

typedef struct {
    bool proved; /* no output is ever 1 */
    bool refuted;
    unsigned depth; /* none is within so many clocks */
    char **trace;   /* a counterexample, or NULL; the caller frees it */
} Answer;

/* ABC's path, to be freed, or NULL. */
char *solver_find(GString *error);

/* The solver gets about so many seconds of processor time, and dies with the calling process. Its
 * files go in `folder`. If it cannot do its work at all, `error` says so. */
Answer solver_run(const Miter *miter, const char *script, double seconds, const char *folder,
                  GString *error);

#endif
