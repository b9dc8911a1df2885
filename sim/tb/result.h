/* The result of one blit, or of one read of CLXDAT, in each aspect.
 *
 * Blits with no idle cycle between them count as one, and the result also covers the rest until the
 * next blit. The polls of a frame count with the read that follows them. */
#ifndef TB_RESULT_H
#define TB_RESULT_H

#include "tb/steps.h"

typedef struct {
    const Policy *policy;
    Outcome *outcome;

    bool is_read;
    uint32_t number; /* in the case; blits and reads each have their own */
    Place place;
    Burst burst; /* of a read, `blits` is 1 if there was anything to read */

    AspectSet off, raised; /* see Waiver */
    Reason reason;         /* for the latest of `off` */
    AspectSet reported;    /* in which a difference was found */
    AspectSet failed;      /* in which one was found while the check was on */

    /* Of all that the DUT did otherwise than the reference, whether that was a failure, waived or
     * within an offset; 0 if nothing. Those of the accesses are a sum over the DUT's less that over
     * the reference's, so that the accesses which both make alike need not be added. */
    uint64_t digests[ASPECTS];

    Failure failures[ASPECTS]; /* the first in each of `failed` */
} Result;

/* Takes each result once it is complete. It returns whether the case is to go on. */
typedef struct {
    bool (*take)(void *context, const Result *result);
    void *context;
} ResultSink;

/* Makes an empty result. */
void result_open(Result *result, uint32_t number);

/* Counts it in the outcome, and hands it on. */
void result_close(Result *result, ResultSink sink);

/* Those aspects of a level in which it was not compared. */
AspectSet result_unchecked(const Result *result, Level level);

/* Whether the next difference in an aspect is the first, and so needs its words. */
static inline bool result_awaits(const Result *result, Aspect aspect)
{
    return !(result->reported & SET_OF(aspect));
}

/* A failure at the devices' present place. */
Failure result_failure(const Result *result, Aspect aspect, Symptom symptom, const char *message);

/* The same, with the message "FIELD: RTL $0001, model $0002". */
Failure result_mismatch(const Result *result, Aspect aspect, Symptom symptom, Words field,
                        Words dut, Words ref);

/* Fails the aspect, unless its check is off. */
void result_report(Result *result, Aspect aspect, const Failure *failure);

/* The same for a difference that began before the check went off. */
void result_fail(Result *result, Aspect aspect, const Failure *failure);

static inline uint64_t digest_of(uint64_t where, uint64_t what)
{
    uint64_t mixed = (where + 1) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 32 ^ what) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 29) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ mixed >> 32;
}

#endif
