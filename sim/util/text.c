#include "util/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"

enum {
    LONGEST_FILE_NAME = 100, /* leaves room for suffixes in any file system's limit */
};

static char *make_room(Text *text, size_t more)
{
    text->str = memory_reserve(text->str, &text->allocated_len, text->len + more + 1, 1);
    return text->str + text->len;
}

void text_free(Text *text)
{
    free(text->str);
    *text = (Text){0};
}

void text_clear(Text *text)
{
    text->len = 0;
}

const char *text_string(const Text *text)
{
    return text->len > 0 ? text->str : "";
}

void text_append(Text *text, const char *string)
{
    text_append_bytes(text, string, strlen(string));
}

void text_append_bytes(Text *text, const void *bytes, size_t length)
{
    char *end = make_room(text, length);
    memcpy(end, bytes, length);
    end[length] = '\0';
    text->len += length;
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    if (length > 0) {
        vsnprintf(make_room(text, (size_t)length), (size_t)length + 1, format, again);
        text->len += (size_t)length;
    }
    va_end(again);
}

/* The length of the UTF-8 character at `bytes`, or 0 if it is malformed or a control character. */
static size_t printable_length(const uint8_t *bytes)
{
    if (bytes[0] < 0x80) {
        return bytes[0] >= ' ' && bytes[0] != 0x7f;
    }
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) {
        return 0;
    }
    const size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const uint32_t lowest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    const bool banned_in_xml = code == 0xfffe || code == 0xffff;
    return code >= lowest[length] && code <= 0x10ffff && !surrogate && !banned_in_xml ? length : 0;
}

/* Appends the first character of `string` and returns the rest. */
static const char *append_character(Text *text, const char *string)
{
    const size_t length = printable_length((const uint8_t *)string);
    if (length == 0) {
        text_printf(text, "\\x%02x", (uint8_t)*string);
        return string + 1;
    }
    text_append_bytes(text, string, length);
    return string + length;
}

void text_append_printable(Text *text, const char *string)
{
    while (*string != '\0') {
        string = append_character(text, string);
    }
}

void text_append_xml(Text *text, const char *string)
{
    while (*string != '\0') {
        if (strchr("<>&\"'\n", *string) != NULL) {
            text_printf(text, "&#%d;", *string++);
        } else {
            string = append_character(text, string);
        }
    }
}

static bool is_plain(char character, const char *punctuation)
{
    return isalnum((unsigned char)character) || strchr(punctuation, character) != NULL;
}

void text_append_shell_word(Text *text, const char *string)
{
    bool plain = *string != '\0';
    for (const char *at = string; *at != '\0'; at++) {
        plain = plain && is_plain(*at, "._-/+=,:@");
    }
    text_append(text, plain ? "" : "'");
    while (*string != '\0') {
        if (*string == '\'') {
            text_append(text, "'\\''");
            string++;
        } else {
            string = append_character(text, string);
        }
    }
    text_append(text, plain ? "" : "'");
}

void text_append_file_name(Text *text, const char *string)
{
    size_t length = 0;
    for (; string[length] != '\0' && length < LONGEST_FILE_NAME; length++) {
        const bool plain = is_plain(string[length], length == 0 ? "_" : "._-");
        text_append_bytes(text, plain ? &string[length] : "_", 1);
    }
    text_append(text, length == 0 ? "_" : "");
}
