/* A string that grows, and ways to put a user's text into it safely. */
#ifndef UTIL_TEXT_H
#define UTIL_TEXT_H

#include <stdarg.h>
#include <stddef.h>

#include <glib.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Starts as {0}. */
typedef GString Text;

void text_free(Text *text);
void text_clear(Text *text);

/* Never NULL. Valid until the text next changes. */
const char *text_string(const Text *text);

void text_append(Text *text, const char *string);
void text_append_bytes(Text *text, const void *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static inline void text_append_character(Text *text, char character)
{
    if (text->len + 1 < text->allocated_len) {
        text->str[text->len++] = character;
        text->str[text->len] = '\0';
    } else {
        text_append_bytes(text, &character, 1);
    }
}

/* For a terminal: control characters and bytes that are not UTF-8 become \xNN. */
void text_append_printable(Text *text, const char *string);

/* For XML and HTML, in content or attributes: printable but for newlines, with markup escaped. */
void text_append_xml(Text *text, const char *string);

/* As one word of a shell command, quoted if it has to be. */
void text_append_shell_word(Text *text, const char *string);

/* As a file name: only letters, digits and "._-", no leading dot or dash, and not too long. */
void text_append_file_name(Text *text, const char *string);

#endif
