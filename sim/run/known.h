/* Known deviations: failures that a core's author has accepted, so that only new ones count.
 *
 *   feature NAME [LEVEL]   failures in or after a blit or frame with it, from that level up
 *   case NAME              any failure of the stored case of that name
 */
#ifndef RUN_KNOWN_H
#define RUN_KNOWN_H

#include <stddef.h>

#include "run/verdict.h"

typedef struct {
    uint32_t line;
    char *case_name; /* NULL for a feature */
    Feature feature;
    Level level;
    bool tried, needed;
} Deviation;

/* Starts as {0}, which accepts nothing. */
typedef struct {
    const char *path;
    Deviation *entries; /* features first, then cases by name */
    size_t count, capacity, feature_count;
} Known;

bool known_read(Known *known, const char *path, Text *error);
void known_free(Known *known);

/* Give it every case, passed or not. True if the case failed, and only in known ways. */
bool known_accepts(Known *known, const CaseResult *result, Level highest);

/* A line for each entry whose cases were played and no longer fail. */
void known_append_stale(Text *text, const Known *known);

#endif
