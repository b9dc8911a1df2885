/* Known deviations: a file in which a core's author says which failures to accept.
 * docs/deviations.md has the format. */
#ifndef RUN_KNOWN_H
#define RUN_KNOWN_H

#include "run/verdict.h"
#include "scenario/parser.h"

/* Calls `read` for each line of a text file that is more than a comment. If that fails, with a
 * cause in the parser, this says "FILE:LINE: cause". */
bool read_entries(const char *path, bool (*read)(void *context, Parser *parser), void *context,
                  GString *error);

typedef struct Known Known;

/* A NULL path gives deviations that accept nothing. NULL on failure. */
Known *known_read(const char *path, GString *error);
void known_free(Known *known);

/* The line of an entry that accepts the finding of this case, or 0. None accepts a fault of the
 * case itself, and only a cause that names it accepts a blit or a clock that never ends. */
uint32_t known_accepts(Known *known, const char *name, const Finding *finding);

/* Give it every case, passed or not. */
void known_note_case(Known *known, const CaseResult *result);

/* Those of the case's checked features in which a wrong result would not have been accepted. */
FeatureSet known_leaves(const Known *known, const CaseResult *result);

/* A line for each entry whose blits were played and no longer fail. */
void known_append_stale(GString *text, const Known *known);

#endif
