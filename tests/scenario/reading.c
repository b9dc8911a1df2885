#include "scenario/reading.h"

#include <string.h>

#include "scenario/reader.h"
#include "scenario/writer.h"
#include "support/cmocka.h"

void reading_of(GString *result, const char *name, const char *bytes, size_t length)
{
    CaseList list = {0};
    const bool read = reader_read_text(&list, name, bytes, length, result);
    assert_int_equal(read, list.count > 0);
    for (size_t i = 0; i < list.count; i++) {
        writer_append_case(result, &list.cases[i]);
    }
    case_list_free(&list);
}

void reading_assert_bytes(const char *bytes, size_t length, const char *expected)
{
    g_autoptr(GString) result = g_string_new(NULL);
    reading_of(result, "t.blit", bytes, length);
    assert_string_equal(result->str, expected);
}

void reading_assert_statements(const Example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) expected = g_string_new(NULL);
        g_string_append_printf(expected, "case t\n%s\n", examples[i].expected);
        reading_assert_bytes(examples[i].source, strlen(examples[i].source), expected->str);
    }
}

void reading_assert_files(const Example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        reading_assert_bytes(examples[i].source, strlen(examples[i].source), examples[i].expected);
    }
}
