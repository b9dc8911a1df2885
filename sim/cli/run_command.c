/* blitsim run, which plays scenario files, and blitsim fuzz, which plays generated cases. */
#include "cli/cli.h"

#include <string.h>

#include "stimulus/stimulus.h"
#include "util/resources.h"
#include "util/strings.h"

enum {
    DEFAULT_CASES = 10000,
    DEFAULT_DENISE_CASES = 2000, /* which take a real one about a minute */
};

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Adds the paths of what a folder holds. Anything else holds nothing. */
static void list_folder(GPtrArray *paths, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    }
}

static bool read_conformance_cases(CaseList *list, GString *error)
{
    g_autoptr(GString) root = g_string_new(NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool read = resources_find(CONFORMANCE_FOLDER, root, error);
    g_ptr_array_add(paths, g_strdup(root->str));
    for (guint i = 0; read && i < paths->len; i++) {
        list_folder(paths, paths->pdata[i]);
    }
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0; read && i < paths->len; i++) {
        read = !g_str_has_suffix(paths->pdata[i], ".blit") ||
               reader_read_file(list, paths->pdata[i], error);
    }
    return read;
}

bool options_read_cases(const Options *options, CaseList *list, GString *error)
{
    bool read = !options->conformance || read_conformance_cases(list, error);
    for (guint i = 0; read && i < options->operands->len; i++) {
        read = reader_read_file(list, options->operands->pdata[i], error);
    }
    return read;
}

typedef struct {
    CaseList list;
    GPtrArray *stems;
} Stored;

/* Makes a file name that is new in the run, also where letter case does not count. No plain name
 * holds a plus sign, so a numbered one cannot meet another. */
static GString *name_file(GHashTable *counts, const char *name, const char *extension)
{
    GString *file = g_string_new(NULL);
    append_file_name(file, name);
    const size_t length = strlen(extension);
    if (file->len > length && g_ascii_strcasecmp(&file->str[file->len - length], extension) == 0) {
        g_string_truncate(file, file->len - length);
    }
    char *key = g_ascii_strdown(file->str, -1);
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
    g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
    if (count > 1) {
        g_string_append_printf(file, "+%u", count);
    }
    return file;
}

static void name_files(Stored *stored)
{
    g_autoptr(GHashTable) cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Case *test = stored->list.cases; test < stored->list.cases + stored->list.count; test++) {
        g_ptr_array_add(stored->stems, g_string_free(name_file(cases, test->name, ""), false));
        for (size_t i = 0; i < test->count; i++) {
            Statement *statement = &test->statements[i];
            if (statement->kind == STATEMENT_PICTURE || statement->kind == STATEMENT_SCREENSHOT) {
                g_autoptr(GString) stem =
                    name_file(pictures, &test->strings[statement->picture.name], ".png");
                statement->picture.name = case_store_string(test, stem->str);
            }
        }
    }
}

static const Case *load_stored(void *context, uint64_t index, Case *room)
{
    (void)room;
    return &((const Stored *)context)->list.cases[index];
}

static const char *stem_of_stored(void *context, uint64_t index)
{
    return ((const Stored *)context)->stems->pdata[index];
}

Status command_run(Options *options, GString *error)
{
    Stored stored = {.stems = g_ptr_array_new_with_free_func(g_free)};
    Status status = STATUS_ERROR;
    if (options_read_cases(options, &stored.list, error) && stored.list.count == 0) {
        g_string_append(error, "no cases to run; give a .blit file, or --conformance");
    }
    if (error->len == 0) {
        const Source source = {.count = stored.list.count,
                               .context = &stored,
                               .load = load_stored,
                               .stem = stem_of_stored};
        /* The stored cases make the classic mistakes on purpose. */
        options->settings.speaks = options->operands->len > 0;
        name_files(&stored);
        status = run_cases(&options->settings, &source, error);
    }
    g_ptr_array_unref(stored.stems);
    case_list_free(&stored.list);
    return status;
}

/* The generator's options are made for each case, as the run adds the offsets to the policy. */
static const Case *load_generated(void *context, uint64_t index, Case *room)
{
    const Options *options = context;
    const Settings *settings = &options->settings;
    GeneratorOptions generator =
        generator_options(&settings->policy, settings->dut, options->seed, options->features);
    generator.first_edition = settings->first_edition;
    /* A baseline also pins what is waived, and its cases must not change with the offsets. */
    if ((settings->baseline_path || settings->new_baseline_path) && !settings->first_edition) {
        generator.unsettled |= index % 2 == 1;
        generator.in_step = settings->policy.level == LEVEL_CYCLES;
    }
    generator_make_case(room, &generator, index);
    return room;
}

Status command_fuzz(Options *options, GString *error)
{
    Settings *settings = &options->settings;
    const bool has_blitter = settings->policy.units & UNIT_BLITTER;
    const bool has_collision = settings->policy.units & UNIT_COLLISION;
    const FeatureSet testable =
        (has_blitter ? BLITTER_FEATURES : 0) | (has_collision ? SET_OF(FEATURE_COLLISIONS) : 0);
    if (options->features != 0 && (options->features & testable) == 0) {
        g_string_append_printf(error, "these --features test only a %s, and the device has none",
                               has_blitter ? "collision unit" : "blitter");
        return STATUS_ERROR;
    }
    options->features &= testable;
    settings->coverage = true;
    const bool only_scenes =
        (options->features != 0 ? options->features : testable) == SET_OF(FEATURE_COLLISIONS);
    const uint64_t without_count = settings->seconds > 0 ? INT64_MAX
                                   : settings->policy.whole_denise && only_scenes
                                       ? DEFAULT_DENISE_CASES
                                       : DEFAULT_CASES;
    const Source source = {.count = options->cases != 0 ? options->cases : without_count,
                           .context = options,
                           .load = load_generated};
    return run_cases(settings, &source, error);
}
