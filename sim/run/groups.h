/* Failures, grouped by what goes wrong and where, with the register bits that they all share. */
#ifndef RUN_GROUPS_H
#define RUN_GROUPS_H

#include <stddef.h>

#include "run/verdict.h"

typedef struct {
    FailureKind kind;
    uint32_t levels_passed;
    FeatureSet unit; /* area, fill, line or collisions; empty before any of them */
    uint64_t count;
    uint64_t with_feature[FEATURES];
    uint32_t controls, varying_controls; /* the first one's, and the bits in which others differ */
    Text example;
} Group;

/* Starts as {0}. */
typedef struct {
    Group *groups;
    size_t count, capacity;
} Groups;

/* Returns the failure's group, which is valid until the next call. */
Group *groups_add(Groups *groups, const Verdict *verdict);

/* There must be at least one. Sorts them. */
void groups_append(Text *text, Groups *groups);
void groups_free(Groups *groups);

#endif
