/* GTKWave's translate filters, which show a value as a name. */
#ifndef ANALYSIS_FILTERS_H
#define ANALYSIS_FILTERS_H

#include <stdbool.h>

#include "util/text.h"

/* Whether there is a filter of this name. */
bool filters_include(const char *name);

/* Writes each filter as FOLDER/NAME.txt. A reader, or another writer, never sees half of one. */
bool filters_save(const char *folder, Text *error);

#endif
