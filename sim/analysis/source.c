#include "analysis/source.h"

#include "util/files.h"
#include "util/resources.h"

bool source_read(const char *name, const char *extension, Text *content, Text *error)
{
    Text resource = {0};
    Text path = {0};
    text_printf(&resource, "analysis/%s.%s", name, extension);
    const bool ok = resources_find(text_string(&resource), &path, error) &&
                    files_read(text_string(&path), content, error);
    text_free(&resource);
    text_free(&path);
    return ok;
}
