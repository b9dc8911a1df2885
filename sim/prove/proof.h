/* Proving two units equal: a portfolio of attempts, each with its share of the time. */
#ifndef PROVE_PROOF_H
#define PROVE_PROOF_H

#include "device/formal.h"
#include "prove/miter.h"
#include "tb/policy.h"

typedef struct {
    CircuitKind kind;
    MiterParts parts;
    const char *settings; /* of the miter, in every attempt */
    double seconds;       /* of processor time, for all attempts together */
    uint32_t jobs;

    /* A counterexample counts only if these fail on it. `ref` is NULL for the golden model. Without
     * a `dut` there is no simulation, and the solver is believed. */
    const DeviceType *dut, *ref;
    Policy policy;
} Problem;

typedef struct {
    const char *name;     /* for the user */
    const char *script;   /* for ABC; NULL to play generated cases */
    const char *settings; /* of the miter */
    bool shares_registers;
    bool is_partial; /* it leaves out some of the inputs, so it proves nothing */
    double share;    /* of the time, at most */
} Attempt;

typedef enum {
    VERDICT_OPEN,
    VERDICT_PROVED,
    VERDICT_DIFFERS,
} ProofVerdict;

const char *proof_verdict_name(ProofVerdict verdict);

typedef struct {
    double seconds;
    ProofVerdict verdict;
    unsigned depth; /* in clocks of the miter, within which the ports do not differ */
    unsigned first_register_clock;
    char first_register[160]; /* to differ, or empty */
    bool unconfirmed;         /* the solver has seen the ports differ, and the simulator has not */

    /* If it differs: a scenario, or a comparer's inputs as replay.h has them. The caller frees it.
     */
    char *counterexample;
} ProofResult;

/* attempt.c. It plays the devices in this process. */
ProofResult attempt_run(const Problem *problem, const Attempt *attempt, double seconds,
                        const char *folder, GString *error);

/* proof.c. Each tells of its progress on standard error, and ends early at an interrupt. */

/* For all legal inputs. */
ProofResult proof_run(const Problem *problem, GString *error);

/* For classes of small blits. `results` gets one for each class. */
enum {
    BLIT_CLASSES = 17
};
void proof_run_classes(const Problem *problem, ProofResult results[BLIT_CLASSES], GString *error);

/* "2x3 ABD": the rows, the words in a row, and the channels. */
const char *proof_class_name(unsigned index);

#endif
