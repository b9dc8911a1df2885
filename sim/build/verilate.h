/* The first half of a build: from Verilog to C++. */
#ifndef BUILD_VERILATE_H
#define BUILD_VERILATE_H

#include <stdbool.h>

#include "util/text.h"
#include "build/request.h"
#include "build/scratch.h"

/* Checks the ports of the user's modules, then leaves the bench's C++ in the scratch folder. */
bool verilate_device(const BuildRequest *request, Scratch *scratch, Text *error);

#endif
