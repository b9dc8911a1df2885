/* The files of a case: its waves and, for a failure, the shrunk scenario and a picture. Each is
 * made in a play of its own, so that looking cannot change a verdict. */
#ifndef RUN_ARTIFACTS_H
#define RUN_ARTIFACTS_H

#include "run/bench.h"
#include "run/diagnosis.h"

/* The path of a case's files, less their endings, under which nothing of the user's is replaced. */
GString *artifacts_choose_stem(const Settings *settings, const Source *source, uint64_t index,
                               const char *name, const char *suffix);

/* Writes the waves of a whole case with this failure, which may be none, and appends how to open
 * them. */
bool artifacts_save_waves(const Settings *settings, const Stimulus *stimulus, const char *stem,
                          const Failure *failure, GString *details, GString *error);

/* Appends the scenario's path to `path`, printable, and lines about the files to `details`. */
bool artifacts_save_example(const Settings *settings, const FailedCase *failed,
                            const Diagnosis *diagnosis, const GString *scenario, GString *path,
                            GString *details, GString *error);

/* The run's own command, with a space before each word. `arguments` must be set. */
void artifacts_append_command(GString *text, const Settings *settings);

#endif
