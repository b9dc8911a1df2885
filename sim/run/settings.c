#include "run/settings.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_input(const Settings *settings, const char *path)
{
    struct stat output;
    struct stat input;
    const bool exists = stat(path, &output) == 0;
    for (size_t i = 0; exists && i < settings->input_count; i++) {
        if (stat(settings->inputs[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            return true;
        }
    }
    return false;
}

static bool is_stem_of_input(const Settings *settings, const char *stem)
{
    Text path = {0};
    text_printf(&path, "%s.blit", stem);
    const bool found = is_input(settings, text_string(&path));
    text_free(&path);
    return found;
}

/* `--junit *.blit`, with the report's name forgotten, would take the first scenario for it. */
bool settings_allow_report(const Settings *settings, const char *path, Text *error)
{
    const char *extension = path != NULL ? strrchr(path, '.') : NULL;
    const bool is_scenario = extension != NULL && strcasecmp(extension, ".blit") == 0;
    if (is_scenario || (path != NULL && is_input(settings, path))) {
        text_append(error, "will not write a report over the scenario ");
        text_append_printable(error, path);
        return false;
    }
    return true;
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
    while (is_stem_of_input(settings, text_string(path))) {
        text_append(path, "+again");
    }
}
