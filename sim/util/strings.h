/* What GLib lacks for users' text: showing it, naming a file after it, and finding a near miss. */
#ifndef UTIL_STRINGS_H
#define UTIL_STRINGS_H

#include <stddef.h>

#include <glib.h>

/* For a terminal: control characters and bytes that are not UTF-8 become \xNN. */
void append_printable(GString *text, const char *string);

/* As a file name: only letters, digits and "._-", no leading dot or dash, and not too long. */
void append_file_name(GString *text, const char *string);

/* The known name that is nearest to a mistyped word. Starts as {word, length}. */
typedef struct {
    const char *word;
    size_t length;
    const char *nearest; /* NULL while nothing is within one slip, or two for a long word */
    size_t distance;
} Suggestion;

/* The name must outlive the suggestion. NULL is ignored. */
void suggestion_consider(Suggestion *suggestion, const char *name);

#endif
