#include "scenario/incbin.h"

#include <inttypes.h>
#include <sys/stat.h>

#include "util/files.h"

static bool refuse(const char *path, const char *reason, Text *cause)
{
    text_append(cause, "cannot load ");
    text_append_printable(cause, path);
    text_printf(cause, ": %s", reason);
    return false;
}

bool incbin_load(const char *path, uint32_t ram_bytes, Text *content, Text *cause)
{
    /* Looked at before it is opened: a pipe or a device could block, or never end. */
    struct stat status;
    if (stat(path, &status) != 0) {
        return files_fail("load", path, cause);
    }
    if (!S_ISREG(status.st_mode)) {
        return refuse(path, "it is not a regular file", cause);
    }
    if (status.st_size > 0 && status.st_size <= ram_bytes && !files_read(path, content, cause)) {
        return false;
    }
    if (status.st_size > ram_bytes || content->len > ram_bytes) {
        refuse(path, "it is larger than the limit, the size of chip RAM", cause);
        text_printf(cause, " (%" PRIu32 " KiB)", ram_bytes >> 10);
        return false;
    }
    return content->len > 0 || refuse(path, "it is empty", cause);
}
