/* The temporary folder of a build.
 *
 * Verilator and its makefiles misread spaces, quotes, `$` and `#` in paths. So this folder's own
 * path is plain, and any other that is not goes by an alias: a link in this folder. */
#ifndef BUILD_SCRATCH_H
#define BUILD_SCRATCH_H

#include <stdbool.h>

#include "util/text.h"
#include "build/words.h"

/* Starts as {0}. It owns every path that it returns. */
typedef struct {
    const char *folder;
    Words paths;
    Words aliases, originals; /* in pairs */
} Scratch;

bool scratch_create(Scratch *scratch, Text *error);
void scratch_remove(Scratch *scratch);

/* The path of `name` in the folder. */
const char *scratch_path(Scratch *scratch, const char *name);

/* A plain path to a file or folder: its own, if that is plain. NULL if it cannot be read. */
const char *scratch_alias(Scratch *scratch, const char *path, Text *error);

/* A plain path to one of the files that come with blitsim. NULL if it is missing. */
const char *scratch_resource(Scratch *scratch, const char *name, Text *error);

/* Appends a tool's message, printable and with the user's own paths in place of aliases. */
void scratch_unalias(const Scratch *scratch, const char *message, Text *text);

#endif
