/* A libFuzzer target. Whatever the bytes, the reader gives either one printable error with its
 * place, or cases that the writer can write and that read back the same. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "util/memory.h"
#include "scenario/compare.h"
#include "scenario/incbin.h"
#include "scenario/reader.h"
#include "scenario/span.h"

#define FILE_NAME "fuzz.blit"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
bool __real_incbin_load(const char *path, uint32_t ram_bytes, Text *content, Text *cause);
bool __wrap_incbin_load(const char *path, uint32_t ram_bytes, Text *content, Text *cause);

/* The linker sends every `incbin` here, so that it reaches only the files that fuzz.mk made in the
 * working folder, whatever it names. */
bool __wrap_incbin_load(const char *path, uint32_t ram_bytes, Text *content, Text *cause)
{
    static const char *const files[] = {"even", "odd", "empty", "huge", "corpus", "missing"};
    return __real_incbin_load(files[strlen(path) % COUNT_OF(files)], ram_bytes, content, cause);
}

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    CaseList list = {0};
    Text error = {0};
    if (reader_read_text(&list, FILE_NAME, (const char *)data, size, &error)) {
        require(list.count > 0 && error.len == 0);
    } else {
        Span message = {text_string(&error), text_string(&error) + error.len};
        require(list.count == 0 && span_is_printable(message));
        require(span_take(&message, FILE_NAME ":") && isdigit((uint8_t)span_first(message)));
    }
    for (size_t i = 0; i < list.count; i++) {
        require(compare_with_read_back(&list.cases[i]));
    }
    case_list_free(&list);
    text_free(&error);
    return 0;
}
