#include "util/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "util/memory.h"

bool files_fail(const char *verb, const char *path, Text *error)
{
    const char *cause = strerror(errno);
    text_printf(error, "cannot %s ", verb);
    text_append_printable(error, path);
    text_printf(error, ": %s", cause);
    return false;
}

static bool make_one_folder(const char *path, Text *error)
{
    struct stat status;
    if (mkdir(path, 0777) == 0) {
        return true;
    }
    const int cause = errno;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        return true;
    }
    errno = cause == EEXIST ? ENOTDIR : cause;
    return files_fail("make the folder", path, error);
}

static bool make_parents(const char *path, Text *error)
{
    char *copy = memory_copy_string(path);
    bool made = true;
    for (char *at = copy; made && *at != '\0'; at++) {
        if (*at == '/' && at != copy) {
            *at = '\0';
            made = make_one_folder(copy, error);
            *at = '/';
        }
    }
    free(copy);
    return made;
}

bool files_make_folder(const char *path, Text *error)
{
    return make_parents(path, error) && make_one_folder(path, error);
}

FILE *files_create(const char *path, Text *error)
{
    if (!make_parents(path, error)) {
        return NULL;
    }
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        files_fail("write", path, error);
    }
    return file;
}

bool files_close(FILE *file, const char *path, Text *error)
{
    const bool intact = ferror(file) == 0;
    return (fclose(file) == 0 && intact) || files_fail("write", path, error);
}

bool files_write(const char *path, const Text *content, Text *error)
{
    FILE *file = files_create(path, error);
    if (file == NULL) {
        return false;
    }
    fwrite(text_string(content), 1, content->len, file);
    return files_close(file, path, error);
}

bool files_read(const char *path, Text *content, Text *error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return files_fail("read", path, error);
    }
    char block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;) {
        text_append_bytes(content, block, length);
    }
    const bool complete = ferror(file) == 0 || files_fail("read", path, error);
    fclose(file);
    return complete;
}
