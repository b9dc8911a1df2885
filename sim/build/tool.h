/* Running Verilator and make, without a shell, and passing on what they complain of. */
#ifndef BUILD_TOOL_H
#define BUILD_TOOL_H

#include <stdbool.h>

#include "util/text.h"
#include "build/scratch.h"
#include "build/words.h"

/* Fails, naming the Debian package, unless the program is on the PATH. */
bool tool_require(const char *program, const char *package, Text *error);

/* Runs a command to its end. If it fails, `error` gets the useful part of what it printed. */
bool tool_run(const Words *command, Scratch *scratch, Text *error);

/* Between these calls a signal to stop ends the running tool and fails every later one, so that
 * the build can clear up. The second call then lets the signal end the program. */
void tool_defer_signals(void);
void tool_deliver_signals(void);

#endif
