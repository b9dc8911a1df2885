#include "util/replace.h"

#include <stdio.h>
#include <unistd.h>

#include "util/files.h"

bool replace_file(const char *path, const Text *content, Text *error)
{
    Text draft = {0};
    text_printf(&draft, "%s.%ld.part", path, (long)getpid());
    const bool replaced = files_write(draft.str, content, error) &&
                          (rename(draft.str, path) == 0 || files_fail("write", path, error));
    if (!replaced) {
        unlink(draft.str);
    }
    text_free(&draft);
    return replaced;
}
