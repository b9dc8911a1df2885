/* A whole run: checks a user's device, plays the cases on all workers, and reports. */
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "util/status.h"
#include "run/settings.h"

/* Sets the offsets in `settings` to those that it measures. */
Status run_cases(Settings *settings, const Source *source);

#endif
