/* Finding the files that come with blitsim: the RTL, the shim, wave views and stored cases. */
#ifndef UTIL_RESOURCES_H
#define UTIL_RESOURCES_H

#include <stdbool.h>

#include <glib.h>

/* Appends to `path` where a file or folder is, given its name in the source tree. The same tree is
 * installed in ../share/blitsim from the program, and linked as `source` in the build folder. */
bool resources_find(const char *name, GString *path, GString *error);

#endif
