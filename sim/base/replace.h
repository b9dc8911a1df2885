/* Writing a file so that nobody ever sees a part of it. */
#ifndef BASE_REPLACE_H
#define BASE_REPLACE_H

#include <stdbool.h>

#include "base/text.h"

bool replace_file(const char *path, const Text *content, Text *error);

#endif
