/* Playing a case on a pair of devices, and finding how it does at each level. */
#ifndef RUN_VERDICT_H
#define RUN_VERDICT_H

#include "run/conditions.h"
#include "run/run.h"

/* Starts with the devices and the policy, and 0 for the rest. */
typedef struct {
    const DeviceType *dut, *ref;
    Policy policy;
    bool isolated; /* each play has a process of its own, so that the device may crash */
    Env *env;
} Bench;

Bench bench_for(const Settings *settings, bool isolated);
Bench bench_against_model(const DeviceType *device, Level level);
void bench_free(Bench *bench);

/* What came of one play. */
typedef struct {
    Outcome outcome;
    TraitTracker tracker;
    int64_t mismatch_ns;
} Play;

/* Only `test` is needed. */
typedef struct {
    const Case *test;
    const Source *source; /* if it is live, it drives the host in place of the statements */
    GString *output;      /* as in its Session */
    const char *stem;
    EnvSetup setup; /* but for the policy */

    Case *recording; /* optional: gets the first `steps` statements of a live case */
    uint64_t steps;

    /* Looks at the devices afterwards. An isolated play keeps only the first `kept_bytes` of what
     * it changes in `context`. */
    void (*inspect)(void *context, Env *env, Outcome *outcome);
    void *context;
    size_t kept_bytes;
} Stimulus;

void bench_play(Bench *bench, const Stimulus *stimulus, Level level, Play *play);

/* Fails the case of a process that died with this wait status. */
void outcome_fail_by_death(Outcome *outcome, int wait_status);

/* One thing that is wrong with a case. A case whose timing is off in one blit, and whose result is
 * wrong in another, has two. */
typedef struct {
    Failure failure;
    Level level;  /* at which it shows so */
    Level lowest; /* at which it fails the case at all, if only through what follows from it */
    TraitSet traits;
    uint32_t blits, size_step; /* as in its Moment */
} Finding;

Finding finding_make(const Play *play, Level level);

/* One kind stands for each family of symptoms: FAILURE_DATA for wrong results, FAILURE_CHANNEL for
 * the wrong accesses, FAILURE_ACCESS_CYCLE for wrong timing, and FAILURE_BZERO for that flag during
 * a blit. Any other kind is a family of its own. */
FailureKind failure_family(const Failure *failure);

/* The symptom that stands for its whole family, or its own if none does. */
const char *failure_family_name(const Failure *failure);

/* Whether two symptoms differ in no more than the channel in which they first show. */
bool failures_are_alike(const Failure *one, const Failure *other);

/* Appends a line: the place, the case and the message. `source` and `file` may be NULL. */
void failure_append(GString *text, const Source *source, const char *file, const char *name,
                    const Failure *failure);

/* Which of two devices that differ does as the golden model does. */
typedef enum {
    AGREEMENT_UNKNOWN,
    AGREES_WITH_DUT,
    AGREES_WITH_REF,
    AGREES_WITH_NEITHER,
    AGREES_WITH_BOTH, /* what they differ in is not enforced against the model */
    AGREEMENTS,
} Agreement;

const char *agreement_words(Agreement agreement);

/* How a case ended at one level. */
typedef struct {
    /* Where it passed, the features that were checked. Where it failed, those that may be the
     * cause: any earlier blit can have left the wrong pointers or data. */
    FeatureSet features;
    FailureKind kind;
    uint32_t step;
    uint64_t cycle;
} LevelEnd;

/* It holds no pointers. */
typedef struct {
    LevelEnd at[LEVELS];
    FeatureSet checked;   /* at any level */
    Tally tally;          /* at the highest level */
    uint64_t lower_blits; /* compared only at a lower one, as they come after a failure */
    char waiver[sizeof(((Outcome *)NULL)->waiver)];
    Agreement agreement;
    uint32_t finding_count;
    Finding findings[LEVELS + 1]; /* from the highest level down; the last tells most */
} Verdict;

/* The verdict of one play, which is taken to hold at the lower levels too. */
void verdict_start(Verdict *verdict, const Play *play, Level level);

/* Plays a case that has failed at `level` at ever lower ones, until it passes. */
void verdict_descend(Verdict *verdict, Bench *bench, const Stimulus *stimulus, Level level,
                     Play *play);

/* NULL for a pass. */
static inline const Finding *verdict_finding(const Verdict *verdict)
{
    return verdict->finding_count > 0 ? &verdict->findings[verdict->finding_count - 1] : NULL;
}

typedef struct {
    const char *name;
    const char *file; /* NULL if the case was generated */
    uint64_t index;
    uint64_t hash; /* of its content, if there is a baseline to read or write */
    double seconds;
    Verdict verdict;
} CaseResult;

#endif
