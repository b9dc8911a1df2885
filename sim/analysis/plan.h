/* The test plan as data: groups of named points, each group a cross of a few axes. */
#ifndef ANALYSIS_PLAN_H
#define ANALYSIS_PLAN_H

#include <stddef.h>
#include <stdint.h>

#include "util/text.h"
#include "analysis/counters.h"

enum {
    PLAN_MOST_AXES = 4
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
    size_t offset, points; /* its counters in a Coverage */
    const char *purpose;
    const Axis *axes[PLAN_MOST_AXES + 1]; /* ends with NULL */
} Group;

/* Ends with a group that has no name. */
extern const Group plan_groups[];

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
void group_append_point(Text *text, const Group *group, size_t point, size_t axes);

void axis_append_label(Text *text, const Axis *axis, size_t value);

#endif
