/* Sorts a run's failures into groups, by the conditions that tell them from the blits that pass. */
#ifndef RUN_GROUPING_H
#define RUN_GROUPING_H

#include "run/conditions.h"
#include "run/verdict.h"

enum {
    MAX_CONDITIONS = 8,
};

/* One finding of a case. */
typedef struct {
    const Source *source;
    const char *name;
    uint64_t index;
    uint32_t rank; /* how many of the case's other findings tell more */
    Finding finding;
} FailedCase;

/* What a run has seen. */
typedef struct {
    GArray *samples;  /* of blits and reads that passed in some aspect */
    uint64_t offered; /* so many, of which a long run keeps one in `stride` */
    uint64_t stride;
    GPtrArray *failures; /* of FailedCase */
} Evidence;

void evidence_add_sample(Evidence *evidence, const Sample *sample);

typedef struct {
    GPtrArray *members; /* of FailedCase, in the run's order within each symptom */
    Conditions conditions;
    Conditions common; /* all that hold for every member */
    uint32_t in_aspect[ASPECTS];
    AspectSet aspects;
    uint32_t families; /* a set of the kinds that stand for them */
    bool vague;        /* its conditions hold for a good part of all blits, of which few fail */
    bool sparse;       /* hardly any of those that meet them fail */
    bool bzero_with_d; /* a member with USED has a wrong BZERO */
    double bits;       /* see grouping.c */
} Group;

/* Returns the groups. Each failure is in one. */
GPtrArray *groups_find(const Evidence *evidence);

/* Gives a group these conditions. Members for which they do not hold become a new one. */
void group_narrow(const Evidence *evidence, GPtrArray *groups, Group *group, Conditions conditions);

/* The blits or reads that meet its conditions, and pass in its aspects. */
uint64_t group_count_passes(const Evidence *evidence, const Group *group);

#endif
