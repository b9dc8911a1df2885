/* Writing a file so that nobody ever sees a part of it. */
#ifndef UTIL_REPLACE_H
#define UTIL_REPLACE_H

#include <stdbool.h>

#include "util/text.h"

bool replace_file(const char *path, const Text *content, Text *error);

#endif
