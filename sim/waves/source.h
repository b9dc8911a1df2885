/* The files in waves/. */
#ifndef WAVES_SOURCE_H
#define WAVES_SOURCE_H

#include <stdbool.h>

#include "base/text.h"

/* Appends the whole of waves/NAME.EXTENSION to `content`. */
bool source_read(const char *name, const char *extension, Text *content, Text *error);

#endif
