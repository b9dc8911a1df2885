/* Writing files so that no failure goes unseen. Each call that fails says why in `error`. */
#ifndef UTIL_FILES_H
#define UTIL_FILES_H

#include <stdbool.h>
#include <stdio.h>

#include "util/text.h"

/* Makes the folder and its parents, if they are missing. */
bool files_make_folder(const char *path, Text *error);

/* Opens a file for writing, making its folder first. NULL on failure. */
FILE *files_create(const char *path, Text *error);

/* Closes the file, and fails if any write to it did. */
bool files_close(FILE *file, const char *path, Text *error);

bool files_write(const char *path, const Text *content, Text *error);

/* Appends the whole of a file to `content`. */
bool files_read(const char *path, Text *content, Text *error);

/* Says "cannot VERB PATH: " and what errno holds. Returns false. */
bool files_fail(const char *verb, const char *path, Text *error);

#endif
