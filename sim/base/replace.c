#include "base/replace.h"

#include <stdio.h>
#include <unistd.h>

#include "base/files.h"

bool replace_file(const char *path, const Text *content, Text *error)
{
    Text draft = {0};
    text_printf(&draft, "%s.%ld.part", path, (long)getpid());
    const bool replaced = files_write(draft.bytes, content, error) &&
                          (rename(draft.bytes, path) == 0 || files_fail("write", path, error));
    if (!replaced) {
        unlink(draft.bytes);
    }
    text_free(&draft);
    return replaced;
}
