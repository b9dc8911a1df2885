#include "util/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "util/strings.h"

bool files_fail(const char *verb, const char *path, GString *error)
{
    const char *cause = strerror(errno);
    g_string_append_printf(error, "cannot %s ", verb);
    append_printable(error, path);
    g_string_append_printf(error, ": %s", cause);
    return false;
}

bool files_make_folder(const char *path, GString *error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || files_fail("make the folder", path, error);
}

bool files_read(const char *path, GString *content, GString *error)
{
    return files_read_up_to(path, FILES_READ_LIMIT, content, error);
}

bool files_read_up_to(const char *path, size_t limit, GString *content, GString *error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return files_fail("read", path, error);
    }
    struct stat status;
    bool fits = fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode) ||
                (size_t)status.st_size <= limit;
    char block[BUFSIZ];
    for (size_t total = 0, length; fits && (length = fread(block, 1, sizeof block, file)) > 0;) {
        g_string_append_len(content, block, (gssize)length);
        total += length;
        fits = total <= limit;
    }
    errno = fits ? errno : EFBIG;
    const bool whole = (ferror(file) == 0 && fits) || files_fail("read", path, error);
    if (!fits) {
        g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
        g_string_append_printf(error, " (the limit is %s)", size);
    }
    fclose(file);
    return whole;
}
