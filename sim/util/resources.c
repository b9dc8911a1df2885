#include "util/resources.h"

#include <stdlib.h>
#include <string.h>

#include "util/files.h"
#include "util/memory.h"

bool resources_find(const char *name, Text *path, Text *error)
{
    static const char *const roots[] = {"source", "../share/blitsim"};
    char *folder = realpath("/proc/self/exe", NULL);
    if (folder == NULL) {
        return files_fail("find", "the program's own folder", error);
    }
    *strrchr(folder, '/') = '\0';

    Text candidate = {0};
    char *found = NULL;
    for (size_t i = 0; found == NULL && i < COUNT_OF(roots); i++) {
        text_clear(&candidate);
        text_printf(&candidate, "%s/%s/%s", folder, roots[i], name);
        found = realpath(text_string(&candidate), NULL);
    }
    const bool exists = found != NULL || files_fail("find", text_string(&candidate), error);
    text_append(path, found != NULL ? found : "");
    free(found);
    free(folder);
    text_free(&candidate);
    return exists;
}
