/* What GLib lacks for users' text: showing it, naming a file after it, and finding a near miss. */
#ifndef UTIL_STRINGS_H
#define UTIL_STRINGS_H

#include <stddef.h>

#include <glib.h>

/* For a terminal: control characters and bytes that are not UTF-8 become \xNN. */
void append_printable(GString *text, const char *string);

/* For XML, HTML or Markdown: printable, with each character of `special` as a reference. */
void append_markup(GString *text, const char *string, const char *special);

/* As one printable word of a shell command, quoted if it has to be. */
void append_shell_word(GString *text, const char *string);

/* "1 blit", "12,000 blits". */
void append_count(GString *text, guint64 count, const char *noun);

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
