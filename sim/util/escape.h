/* Keeps a user's text plain text, wherever it is put. Each call appends `string` to `text`. */
#ifndef UTIL_ESCAPE_H
#define UTIL_ESCAPE_H

#include <glib.h>

/* For a terminal: control characters, and bytes that are not UTF-8, become \xNN. */
void escape_terminal(GString *text, const char *string);

/* For XML and HTML, in content or attributes: the same, but for newlines, with markup escaped. */
void escape_xml(GString *text, const char *string);

/* For one line or table cell of Markdown. */
void escape_markdown(GString *text, const char *string);

/* As one word of a shell command, quoted if it has to be. */
void escape_shell(GString *text, const char *string);

/* As a file name: only letters, digits and "._-", no leading dot or dash, and not too long. */
void escape_file_name(GString *text, const char *string);

#endif
