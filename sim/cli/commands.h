/* The commands but `build`. Each leaves the cause of STATUS_ERROR in `error`, or prints it. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

Status command_run(Options *options, Text *error);
Status command_fuzz(Options *options, Text *error);
Status command_demo(Options *options, Text *error);
Status command_bench(Options *options, Text *error);
Status command_coverage(Options *options, Text *error);

#endif
