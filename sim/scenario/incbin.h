/* Loads the raw files that scenarios name. */
#ifndef SCENARIO_INCBIN_H
#define SCENARIO_INCBIN_H

#include <stdbool.h>
#include <stdint.h>

#include "util/text.h"

/* Appends the bytes of a regular file that is neither empty nor larger than `ram_bytes`. */
bool incbin_load(const char *path, uint32_t ram_bytes, Text *content, Text *cause);

#endif
