/* GTKWave's translate filters, which show a value as a name. */
#ifndef WAVES_FILTERS_H
#define WAVES_FILTERS_H

#include <stdbool.h>

#include "base/text.h"

/* Whether there is a filter of this name. */
bool filters_include(const char *name);

/* Writes each filter as FOLDER/NAME.txt. A reader, or another writer, never sees half of one. */
bool filters_save(const char *folder, Text *error);

#endif
