/* blitsim run: plays scenario files. All are read before any is played. */
#include "cli/commands.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "util/files.h"
#include "util/resources.h"
#include "run/names.h"
#include "run/run.h"
#include "scenario/reader.h"

typedef struct {
    CaseList list;
    char **stems;
} Stored;

static const Case *load(void *context, uint64_t index, uint32_t steps, Case *room)
{
    (void)steps, (void)room;
    return &((const Stored *)context)->list.cases[index];
}

static const char *stem(void *context, uint64_t index)
{
    return ((const Stored *)context)->stems[index];
}

static int is_scenario(const struct dirent *entry)
{
    const char *extension = strrchr(entry->d_name, '.');
    return extension != NULL && strcmp(extension, ".blit") == 0;
}

static bool read_folder(CaseList *list, const char *folder, Text *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_scenario, alphasort);
    bool read = count >= 0 || files_fail("read", folder, error);
    Text path = {0};
    for (int i = 0; i < count; i++) {
        text_clear(&path);
        text_printf(&path, "%s/%s", folder, entries[i]->d_name);
        read = read && reader_read_file(list, text_string(&path), error);
        free(entries[i]);
    }
    free(entries);
    text_free(&path);
    return read;
}

static bool read_cases(CaseList *list, const Options *options, Text *error)
{
    Text folder = {0};
    bool read = !options->conformance || (resources_find("tests/conformance", &folder, error) &&
                                          read_folder(list, text_string(&folder), error));
    text_free(&folder);
    for (size_t i = 0; read && i < options->operand_count; i++) {
        read = reader_read_file(list, options->operands[i], error);
    }
    if (read && list->count == 0) {
        text_append(error, "no cases to run; give a .blit file, or --conformance");
    }
    return read && list->count > 0;
}

Status command_run(Options *options, Text *error)
{
    Stored stored = {0};
    Status status = STATUS_ERROR;
    if (read_cases(&stored.list, options, error)) {
        Settings *settings = &options->settings;
        /* The stored cases make the classic mistakes on purpose. */
        settings->speaks = options->operand_count > 0;
        settings->inputs = options->operands;
        settings->input_count = options->operand_count;
        stored.stems = names_assign(stored.list.cases, stored.list.count);
        status = run_cases(settings, &(Source){stored.list.count, &stored, load, stem, NULL});
        names_free(stored.stems, stored.list.count);
    }
    case_list_free(&stored.list);
    return status;
}
