/* File names for stored cases and their pictures: safe, and no two alike in a run. */
#ifndef RUN_NAMES_H
#define RUN_NAMES_H

#include <stddef.h>

#include "scenario/case.h"

/* Returns a stem for each case, and gives each `picture` statement the name of its file. The second
 * and later users of a name get "+2" and so on. */
char **names_assign(Case *cases, size_t count);
void names_free(char **stems, size_t count);

#endif
