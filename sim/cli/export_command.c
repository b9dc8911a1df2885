/* blitsim export: writes cases as ROMs or disks, and says what it had to leave out. */
#include "cli/cli.h"

#include <inttypes.h>

#include "amiga/export/export.h"
#include "stimulus/stimulus.h"
#include "util/resources.h"
#include "util/strings.h"

enum {
    MAX_GENERATED = 100000,
    MAX_TRIES = 100, /* generated cases in a row that are left out */
};

static const char *const reasons[OMISSIONS] = {
    [OMIT_DURING_BLIT] = "a write during a blit, which a CPU cannot place in an exact cycle",
    [OMIT_DURING_FRAME] = "an access in mid-frame, which a CPU cannot place in an exact cycle",
    [OMIT_CYCLES] = "a `cycles` statement, whose exact cycles a CPU cannot make",
    [OMIT_BLIT_AND_FRAME] = "a blit under a frame, whose cycles a CPU cannot keep exact",
    [OMIT_FRAME_EDGE] = "an answer that depends on the exact cycle in which a frame begins or ends",
    [OMIT_NOT_MODELLED] = "a display mode, or a write by the copper, that is not modelled",
    [OMIT_ENDLESS] = "a blit that never ends",
    [OMIT_NOTHING_TO_SEE] = "no `expect` or `show` that a CPU can make",
    [OMIT_TOO_LARGE] = "more data than one image holds",
    [OMIT_SLOTS] = "bus, slots, timing, trace and irq, since a CPU cannot see slots",
    [OMIT_UNTIMED_READ] = "reads whose value depends on a cycle that a CPU cannot choose",
    [OMIT_CONTENTION] = "`contention`, since a machine's own DMA decides which cycles are free",
    [OMIT_PICTURE] = "pictures, since the player has no files",
    [OMIT_REGISTER] = "writes to registers that are not modelled",
};

typedef struct {
    Exporter *exporter;
    GArray *cases; /* of Exported */
    uint64_t omitted[OMISSIONS];
    char *examples[OMISSIONS];
    bool verbose;
} Export;

static char *describe(const Case *test, uint32_t line)
{
    GString *text = g_string_new(NULL);
    append_printable(text, test->name);
    if (test->file != NULL) {
        append_printable(g_string_append(text, " ("), test->file);
        g_string_append_printf(text, ":%" PRIu32 ")", line != 0 ? line : test->line);
    }
    return g_string_free(text, false);
}

/* Returns whether the case is exported. */
static bool add_case(Export *export, const ExportRequest *request)
{
    const Exported exported = exporter_translate(export->exporter, request);
    if (exported.record == NULL) {
        g_autofree char *example = describe(request->test, exported.line);
        if (export->verbose) {
            printf("left out %s: %s\n", example, reasons[exported.omission]);
        }
        if (export->omitted[exported.omission]++ == 0) {
            export->examples[exported.omission] = g_steal_pointer(&example);
        }
        return false;
    }
    if (exported.unmet_line != 0) {
        g_autofree char *example = describe(request->test, exported.unmet_line);
        printf("note: the model does not meet an `expect` of %s\n", example);
    }
    for (int i = FIRST_STATEMENT_OMISSION; i < OMISSIONS; i++) {
        export->omitted[i] += exported.dropped[i];
    }
    g_array_append_val(export->cases, exported);
    return true;
}

static bool add_stored_cases(Export *export, const Options *options, GString *error)
{
    CaseList list = {0};
    const bool read = options_read_cases(options, &list, error);
    for (size_t i = 0; read && i < list.count; i++) {
        add_case(export, &(ExportRequest){.test = &list.cases[i]});
    }
    case_list_free(&list);
    return read;
}

/* Goes on past the cases that are left out, until there are as many as were asked for. */
static bool add_generated_cases(Export *export, const Options *options, GString *error)
{
    const FeatureSet timed = SET_OF(FEATURE_LIVE) | SET_OF(FEATURE_CONTENTION);
    const GeneratorOptions generator = {
        .seed = options->seed,
        .features = options->features != 0 ? options->features : ALL_FEATURES & ~timed,
        .aga = true,
    };
    if (generator.features & timed) {
        g_string_append(error, "the features live and contention cannot be exported: a CPU "
                               "cannot choose exact cycles");
        return false;
    }
    Case test = {0};
    uint64_t added = 0, tries = 0;
    for (uint64_t index = 0; added < options->cases && tries++ < MAX_TRIES; index++) {
        if (!generator_is_marathon(index)) {
            generator_make_case(&test, &generator, index);
            if (add_case(export, &(ExportRequest){.test = &test, .add_checks = true})) {
                added++;
                tries = 0;
            }
        }
    }
    case_free(&test);
    if (added < options->cases) {
        g_string_append(error, "too few of the generated cases can be exported");
    }
    return added == options->cases;
}

static bool add_probes(Export *export, GString *error)
{
    Survey survey = {0};
    g_autoptr(GString) path = g_string_new(NULL);
    const bool loaded = resources_find("sim/amiga/export/survey.blit", path, error) &&
                        survey_load(&survey, path->str, error);
    for (size_t i = 0; loaded && i < survey.probes.count; i++) {
        const ExportRequest request = survey_request(&survey, i);
        add_case(export, &request);
    }
    survey_free(&survey);
    return loaded;
}

static void print_omissions(const Export *export)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < OMISSIONS; i++) {
        if (export->omitted[i] == 0) {
            continue;
        }
        const bool whole = i < FIRST_STATEMENT_OMISSION;
        append_count(g_string_append(text, "left out "), export->omitted[i],
                     whole ? "case" : "statement");
        g_string_append_printf(text, whole ? " with %s\n" : ": %s\n", reasons[i]);
        if (whole) {
            g_string_append_printf(text, "  first: %s\n", export->examples[i]);
        }
    }
    fputs(text->str, stdout);
}

static const char *usage_mistake(const Options *options)
{
    const bool has_cases = options->conformance || options->cases != 0 || options->operands->len;
    if (options->output == NULL) {
        return "name the image to write: -o NAME.rom or -o NAME.adf";
    }
    if (options->settings.unsettled) {
        return has_cases ? "--unsettled writes the survey, and takes no other cases" : NULL;
    }
    if (options->cases > MAX_GENERATED) {
        return "--cases takes at most 100000 here";
    }
    if (options->cases == 0 && (options->features != 0 || options->seed != 1)) {
        return "--seed and --features need --cases N";
    }
    return has_cases ? NULL : "give scenario files, --conformance, --cases N or --unsettled";
}

static bool write_images(Export *export, const Options *options, const ImageSet *images,
                         GString *error)
{
    export->exporter = exporter_create(images_room(images));
    const bool gathered = images->is_survey ? add_probes(export, error)
                                            : add_stored_cases(export, options, error) &&
                                                  add_generated_cases(export, options, error);
    exporter_destroy(export->exporter);
    if (!gathered) {
        return false;
    }
    print_omissions(export);
    if (export->cases->len == 0) {
        g_string_append(error, "no case is left to export, so the image would check nothing");
        return false;
    }
    g_autoptr(GString) report = g_string_new(NULL);
    const bool written = images_write(images, &g_array_index(export->cases, Exported, 0),
                                      export->cases->len, report, error);
    fputs(report->str, stdout);
    return written;
}

static void free_exported(void *item)
{
    const Exported *exported = item;
    g_byte_array_unref(exported->record);
    g_free(exported->scenario);
}

Status command_export(Options *options, GString *error)
{
    const char *mistake = usage_mistake(options);
    if (mistake != NULL) {
        g_string_append(error, mistake);
        return STATUS_ERROR;
    }
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(Exported));
    g_array_set_clear_func(cases, free_exported);
    Export export = {.cases = cases, .verbose = options->settings.verbose};
    ImageSet images;
    const bool written =
        images_begin(&images, options->output, options->settings.unsettled, error) &&
        write_images(&export, options, &images, error);
    for (int i = 0; i < OMISSIONS; i++) {
        g_free(export.examples[i]);
    }
    return written ? STATUS_PASSED : STATUS_ERROR;
}
