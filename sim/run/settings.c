#include "run/settings.h"

#include <sys/stat.h>

static bool is_input(const Settings *settings, const char *stem)
{
    Text path = {0};
    struct stat output;
    struct stat input;
    text_printf(&path, "%s.blit", stem);
    const bool exists = stat(text_string(&path), &output) == 0;
    text_free(&path);
    for (size_t i = 0; exists && i < settings->input_count; i++) {
        if (stat(settings->inputs[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            return true;
        }
    }
    return false;
}

void source_append_stem(Text *path, const Source *source, uint64_t index, const Case *test,
                        const Settings *settings)
{
    text_printf(path, "%s%s/", settings->out[0] == '-' ? "./" : "", settings->out);
    if (source->stem != NULL) {
        text_append(path, source->stem(source->context, index));
    } else {
        text_append_file_name(path, test->name);
    }
    while (is_input(settings, text_string(path))) {
        text_append(path, "+again");
    }
}
