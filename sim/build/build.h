/* `blitsim build`: verilates a user's core into a device that `--dut` loads. */
#ifndef BUILD_BUILD_H
#define BUILD_BUILD_H

#include "util/status.h"

/* argv[0] is "build". */
Status build_command(int argc, char **argv);

#endif
