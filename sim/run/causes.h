/* The causes of a run's failures. Each has symptoms, the conditions under which they show, and a
 * shrunk example. */
#ifndef RUN_CAUSES_H
#define RUN_CAUSES_H

#include "run/grouping.h"

#define MARKDOWN_SPECIALS "<>&|*_`[]\\$~"

typedef struct Causes Causes;

/* It keeps `error`, for files that cannot be written. */
Causes *causes_new(const Settings *settings, GString *error);
void causes_free(Causes *causes);

/* Give it every case, passed or not. */
void causes_add_samples(Causes *causes, const Verdict *verdict);

/* The source must last until causes_find(). With `details`, the case is shrunk and saved at once,
 * and lines about its files are appended there. */
void causes_add_failure(Causes *causes, const FailedCase *failed, GString *details);

/* Once the cases have been played: groups the failures, and saves an example of each cause. */
void causes_find(Causes *causes);

void causes_append(GString *text, const Causes *causes, bool markdown);

#endif
