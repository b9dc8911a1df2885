/* Assertions on what the reader makes of a text, given as the file "t.blit". */
#ifndef TESTS_SCENARIO_READING_H
#define TESTS_SCENARIO_READING_H

#include <stddef.h>

#include <glib.h>

typedef struct {
    const char *source, *expected;
} Example;

/* Appends the cases as the writer writes them, or else the error. */
void reading_of(GString *result, const char *name, const char *bytes, size_t length);

/* Each source reads as one case whose statements the writer writes as `expected`. */
void reading_assert_statements(const Example *examples, size_t count);

/* The same for whole files, `case` lines included, or for the errors that they give. */
void reading_assert_files(const Example *examples, size_t count);

void reading_assert_bytes(const char *bytes, size_t length, const char *expected);

#endif
