/* A libFuzzer target. Whatever the bytes, the reader gives either one printable error with its
 * place, or cases that the writer can write and that read back the same. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "scenario/compare.h"
#include "scenario/reader.h"
#include "util/strings.h"

#define FILE_NAME "fuzz.blit"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int __real_stat(const char *path, struct stat *status);
int __wrap_stat(const char *path, struct stat *status);

/* The linker sends the reader's first look at a file here, so that `incbin` and `incpng` reach only
 * what fuzz.mk put in the working folder. */
int __wrap_stat(const char *path, struct stat *status)
{
    errno = ENOENT;
    return strchr(path, '/') != NULL && !g_str_has_prefix(path, "corpus/")
               ? -1
               : __real_stat(path, status);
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
    g_autoptr(GString) error = g_string_new(NULL);
    g_autoptr(GString) printable = g_string_new(NULL);
    if (reader_read_text(&list, FILE_NAME, (const char *)data, size, error)) {
        require(list.count > 0 && error->len == 0);
    } else {
        append_printable(printable, error->str);
        require(list.count == 0 && g_string_equal(error, printable));
        require(g_str_has_prefix(error->str, FILE_NAME ":") &&
                g_ascii_isdigit(error->str[sizeof FILE_NAME]));
    }
    for (size_t i = 0; i < list.count; i++) {
        require(compare_with_read_back(&list.cases[i]));
    }
    case_list_free(&list);
    return 0;
}
