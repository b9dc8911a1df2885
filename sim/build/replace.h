/* Writing a file so that nobody ever sees a part of it. */
#ifndef BUILD_REPLACE_H
#define BUILD_REPLACE_H

#include <stdbool.h>

#include "base/text.h"

bool replace_file(const char *path, const Text *content, Text *error);

#endif
