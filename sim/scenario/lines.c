#include "scenario/lines.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "scenario/limits.h"

/* By its byte order mark, or by the zero half of each of its first characters. */
static bool is_utf16(const char *bytes, size_t length)
{
    enum {
        SAMPLE = 8,
    };
    if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
        return true;
    }
    bool alternating = length >= SAMPLE;
    for (size_t i = 1; alternating && i < SAMPLE; i++) {
        alternating = (bytes[i] == '\0') != (bytes[i - 1] == '\0');
    }
    return alternating;
}

static bool mostly_ends_with_cr(const char *bytes, size_t length)
{
    size_t lone_returns = 0;
    size_t feeds = 0;
    for (size_t i = 0; i < length; i++) {
        lone_returns += bytes[i] == '\r' && (i + 1 == length || bytes[i + 1] != '\n');
        feeds += bytes[i] == '\n';
    }
    return lone_returns > feeds;
}

static bool is_known_too_large(FILE *file)
{
    struct stat status;
    return fileno(file) >= 0 && fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size > LIMIT_FILE_BYTES;
}

static bool refill(Lines *lines, Text *cause)
{
    const bool first = lines->total == 0;
    lines->at = 0;
    lines->filled = fread(lines->block, 1, sizeof lines->block, lines->file);
    lines->total += lines->filled;
    if (ferror(lines->file) != 0) {
        text_printf(cause, "cannot read the file: %s", strerror(errno));
        return false;
    }
    if (lines->total > LIMIT_FILE_BYTES || (first && is_known_too_large(lines->file))) {
        text_printf(cause, "the file size is past the limit of %d MiB", LIMIT_FILE_BYTES >> 20);
        return false;
    }
    if (first && is_utf16(lines->block, lines->filled)) {
        text_append(cause, "this file is UTF-16; save it as UTF-8");
        return false;
    }
    if (first) {
        lines->ends_with_cr = mostly_ends_with_cr(lines->block, lines->filled);
    }
    return true;
}

/* Moves bytes from the block to the line, up to a line end or a NUL outside a comment. */
static void take_bytes(Lines *lines, bool *in_comment)
{
    const size_t start = lines->at;
    for (; lines->at < lines->filled; lines->at++) {
        const char byte = lines->block[lines->at];
        if (byte == '\n' || (byte == '\r' && (lines->ends_with_cr || !*in_comment)) ||
            (byte == '\0' && !*in_comment)) {
            break;
        }
        *in_comment = *in_comment || byte == ';';
    }
    text_append_bytes(&lines->line, lines->block + start, lines->at - start);
}

LinesResult lines_next(Lines *lines, Text *cause)
{
    text_clear(&lines->line);
    lines->number++;
    for (bool in_comment = false;;) {
        if (lines->at == lines->filled && !refill(lines, cause)) {
            return LINES_FAILED;
        }
        if (lines->filled == 0) {
            return lines->line.len > 0 ? LINES_READ : LINES_ENDED;
        }
        lines->at += lines->after_cr && lines->block[lines->at] == '\n';
        lines->after_cr = false;
        take_bytes(lines, &in_comment);
        if (lines->line.len > LIMIT_LINE_BYTES) {
            text_printf(cause, "the line length is past the limit of %d MiB",
                        LIMIT_LINE_BYTES >> 20);
            return LINES_FAILED;
        }
        if (lines->at < lines->filled) {
            const char end = lines->block[lines->at++];
            if (end == '\0') {
                text_append(cause, "this is a binary file, not a scenario: it holds a NUL byte");
                return LINES_FAILED;
            }
            lines->after_cr = end == '\r';
            return LINES_READ;
        }
    }
}
