/* Reads .blit files into cases. docs/scenario.md describes the format. */
#ifndef SCENARIO_READER_H
#define SCENARIO_READER_H

#include <stdbool.h>
#include <stddef.h>

#include <glib.h>

#include "scenario/case.h"

/* Starts as {0}. */
typedef struct {
    Case *cases;
    size_t count, capacity;
} CaseList;

/* Appends the cases of a file, each of which has passed case_check(); "-" is standard input.
 * On failure it adds none, and appends "FILE:LINE: cause" to `error`, printable, with no newline.
 */
bool reader_read_file(CaseList *list, const char *path, GString *error);

/* The same for bytes that stand for the file `name`. */
bool reader_read_text(CaseList *list, const char *name, const char *bytes, size_t length,
                      GString *error);

void case_list_free(CaseList *list);

#endif
