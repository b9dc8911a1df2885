/* The test plan as data: groups of named points, each group a cross of a few axes. */
#ifndef ANALYSIS_PLAN_H
#define ANALYSIS_PLAN_H

#include <stddef.h>
#include <stdint.h>

#include "analysis/coverage.h"

enum {
    PLAN_VERSION = 3, /* of the file too */
    MAX_AXES = 4,
};

typedef struct {
    const char *name;
    size_t count;
    const char *const *labels; /* NULL if the values are numbers... */
    size_t first;              /* ...which begin with this one */
} Axis;

/* Its points are in the order of a C array: the last axis changes fastest. */
typedef struct {
    const char *name;
    size_t offset, points;           /* its counters in a Coverage */
    int first_version, last_version; /* of the plans that have it */
    const char *purpose;
    const Axis *axes[MAX_AXES + 1]; /* ends with NULL */
} Group;

/* The group after `group`, or the first if that is NULL, in one version of the plan; then NULL. */
const Group *plan_next(const Group *group, int version);

#define FOR_EACH_GROUP(group, version)                                                             \
    for (const Group *(group) = NULL; ((group) = plan_next(group, version)) != NULL;)

static inline const uint64_t *group_counters(const Group *group, const Coverage *coverage)
{
    return (const void *)((const char *)coverage + group->offset);
}

static inline uint64_t *group_writable_counters(const Group *group, Coverage *coverage)
{
    return (void *)((char *)coverage + group->offset);
}

size_t group_axis_count(const Group *group);
size_t group_points_hit(const Group *group, const Coverage *coverage);

/* Where a point lies on the group's first `axes` axes: "DESC=1 ASH=7". */
void group_append_point(GString *text, const Group *group, size_t point, size_t axes);

void axis_append_label(GString *text, const Axis *axis, size_t value);

#endif
