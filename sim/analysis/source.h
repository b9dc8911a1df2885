/* The files in waves/. */
#ifndef ANALYSIS_SOURCE_H
#define ANALYSIS_SOURCE_H

#include <stdbool.h>

#include "util/text.h"

/* Appends the whole of waves/NAME.EXTENSION to `content`. */
bool source_read(const char *name, const char *extension, Text *content, Text *error);

#endif
