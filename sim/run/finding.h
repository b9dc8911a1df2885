/* A finding is one thing that is wrong with a blit or a read. A failure that only follows from
 * another, as wrong memory does from a wrong word, is none. */
#ifndef RUN_FINDING_H
#define RUN_FINDING_H

#include "run/run.h"
#include "util/strings.h"

typedef struct {
    Failure failure;
    Level lowest; /* at which it fails the case, if only through what follows from it */
    bool of_read;
    uint32_t number; /* of its Result */
    uint64_t count;  /* of the results of its case that have the like */
} Finding;

/* Those up to the policy's level, with the lowest level first. Returns how many there are. */
size_t findings_of(const Result *result, Finding findings[ASPECTS]);

/* Those that were compared and right, and in which no other failure could have hidden one. */
AspectSet aspects_passed(const Result *result);

/* The aspect in which a symptom shows. */
Aspect symptom_aspect(Symptom symptom);

/* For a failure that belongs to no result. */
static inline Finding finding_make(const Failure *failure)
{
    return (Finding){.failure = *failure, .lowest = failure->level, .count = 1};
}

/* A fault of the case, or a change from a baseline, says nothing of what is wrong with a device. */
static inline bool finding_has_cause(const Finding *finding)
{
    return !failure_is_the_cases(finding->failure.kind) && finding->failure.kind != FAILURE_CHANGED;
}

/* One kind stands for each family of symptoms: FAILURE_DATA for wrong results, FAILURE_CHANNEL for
 * the wrong accesses, and FAILURE_ACCESS_CYCLE for wrong timing. Any other is a family of its own.
 */
FailureKind failure_family(FailureKind kind);

/* "wrong results". NULL for a family that has no name but its symptoms. */
const char *failure_family_name(FailureKind kind);

/* Whether two symptoms differ in no more than the channel in which they first show. */
bool symptoms_are_alike(Symptom one, Symptom other);

/* Appends a line: the place, the case and the message. `source` and `file` may be NULL. */
void failure_append(GString *text, const Source *source, const char *file, const char *name,
                    const Failure *failure);

#endif
