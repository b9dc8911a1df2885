/* Checking a user's module against the ports that the bench connects. */
#ifndef BUILD_PORTS_H
#define BUILD_PORTS_H

#include <stdbool.h>

#include "util/text.h"
#include "build/request.h"

/* `header` is the C++ header that Verilator writes with the module as its top: the one list of
 * ports that all its versions give in the same form. `error` gets a line for each wrong port. */
bool ports_check(Unit unit, const char *module, const char *header, Text *error);

#endif
