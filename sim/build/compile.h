/* The second half of a build: from C++ to a shared object. */
#ifndef BUILD_COMPILE_H
#define BUILD_COMPILE_H

#include <stdbool.h>

#include "util/text.h"
#include "build/request.h"
#include "build/scratch.h"

/* Fails unless make and the compiler, which is $CXX or g++, are there. */
bool compile_require_tools(Text *error);

/* Compiles what Verilator left in the scratch folder. `device` gets the shared object's bytes. */
bool compile_device(const BuildRequest *request, Scratch *scratch, Text *device, Text *error);

#endif
