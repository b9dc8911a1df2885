/* Functional coverage: how often each point of docs/test-plan.md was hit. */
#ifndef ANALYSIS_COVERAGE_H
#define ANALYSIS_COVERAGE_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>
#include "tb/subscriber.h"
#include "analysis/counters.h"

/* What is remembered between the events of one case. All members are private. */
typedef struct {
    Coverage *coverage;
    bool ecs;
    bool blitted;
    BlitMode last_mode;
    uint32_t written; /* the blitter registers written since the last blit, as a set */
    uint16_t bplcon0, bplcon1, clxcon;
} CoverageProbe;

/* Sets `probe` up for one case. The observer counts into `coverage` for as long as both live. */
Subscriber coverage_subscriber(CoverageProbe *probe, Coverage *coverage);

void coverage_merge(Coverage *into, const Coverage *coverage);
bool coverage_complete(const Coverage *coverage);

/* A line with the points hit and, if there are holes, a line with their groups. */
void coverage_append_summary(GString *text, const Coverage *coverage);

bool coverage_save(const Coverage *coverage, const char *path, GString *error);

/* Merges a saved file into `into`, which a failure leaves as it was. */
bool coverage_load(Coverage *into, const char *path, GString *error);

/* A page that shows every point, and lists the holes. */
bool coverage_save_html(const Coverage *coverage, const char *path, GString *error);

#endif
