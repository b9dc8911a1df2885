#include "build/verilate.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "util/files.h"
#include "util/memory.h"
#include "util/resources.h"
#include "build/ports.h"
#include "build/tool.h"

/* Other people's RTL is taken as it is: what a synthesis tool accepts should build. */
static const char lenient_flags[] = "-Wno-fatal -Wno-lint -Wno-style -Wno-BLKANDNBLK --assert";

static const char *const unit_macros[UNITS] = {"BLITSIM_BLITTER", "BLITSIM_COLLISION"};
static const char *const our_folders[] = {"rtl", "rtl/blitter", "rtl/collision"};

/* Adds a path that has been given an alias, or fails if that is NULL. `flag` may be NULL. */
static bool add_path(Words *command, const char *flag, const char *alias)
{
    if (alias != NULL && flag != NULL) {
        words_add(command, flag);
    }
    if (alias != NULL) {
        words_add(command, alias);
    }
    return alias != NULL;
}

static bool add_paths(Words *command, const char *flag, const Words *paths, Scratch *scratch,
                      Text *error)
{
    bool added = true;
    for (size_t i = 0; added && i < paths->count; i++) {
        added = add_path(command, flag, scratch_alias(scratch, paths->items[i], error));
    }
    return added;
}

static bool is_c_or_cpp(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix != NULL &&
           (strcmp(suffix, ".c") == 0 || strcmp(suffix, ".cc") == 0 || strcmp(suffix, ".cpp") == 0);
}

/* The file's own folder is searched too, for what it includes or instantiates. */
static bool add_source(Words *command, const char *path, Scratch *scratch, Text *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return files_fail("read", path, error);
    }
    /* The compiler runs in another folder. */
    char *whole = is_c_or_cpp(path) ? realpath(path, NULL) : NULL;
    char *copy = memory_copy_string(path);
    const bool added =
        add_path(command, NULL, scratch_alias(scratch, whole != NULL ? whole : path, error)) &&
        add_path(command, "-y", scratch_alias(scratch, dirname(copy), error));
    free(copy);
    free(whole);
    return added;
}

/* The user's flags follow ours, to override them, and their folders come before ours. */
static bool begin_command(const BuildRequest *request, Words *command, Scratch *scratch,
                          Text *error)
{
    words_add(command, "verilator");
    words_split(command, lenient_flags, " ");
    words_addf(command, "-DBLITSIM_CLOCKS_PER_SLOT=%u", request->clocks_per_slot);
    bool added = add_path(command, "-f", scratch_resource(scratch, "sim/dut/verilator.f", error)) &&
                 add_paths(command, "-y", &request->folders, scratch, error) &&
                 add_paths(command, "-f", &request->file_lists, scratch, error);
    words_add_all(command, &request->flags);
    for (size_t i = 0; added && i < request->sources.count; i++) {
        added = add_source(command, request->sources.items[i], scratch, error);
    }
    for (size_t i = 0; added && i < COUNT_OF(our_folders); i++) {
        added = add_path(command, "-y", scratch_resource(scratch, our_folders[i], error));
    }
    return added;
}

/* Writes V`name`.h and the rest into the folder. `top_file` may be NULL. */
static bool run_verilator(const Words *start, const char *top, const char *top_file,
                          const char *folder, const char *name, Scratch *scratch, Text *error)
{
    Words command = {0};
    words_add_all(&command, start);
    words_split(&command, "--no-MMD --no-skip-identical --top-module", " ");
    words_add(&command, top);
    words_add(&command, "--prefix");
    words_addf(&command, "V%s", name);
    add_path(&command, "--Mdir", folder);
    add_path(&command, NULL, top_file);
    const bool succeeded = tool_run(&command, scratch, error);
    words_free(&command);
    return succeeded;
}

static bool mentions(const Text *text, const char *phrase)
{
    return strcasestr(text_string(text), phrase) != NULL;
}

static bool lacks_top(const Text *error)
{
    return mentions(error, "was not found in design") || mentions(error, "No Input Verilog file") ||
           mentions(error, "No top level module");
}

/* Verilates the module alone. It may be in no file given, but on the module path. */
static bool probe_module(const Words *start, const char *module, Scratch *scratch, Text *error)
{
    const char *folder = scratch_path(scratch, "probe");
    if (run_verilator(start, module, NULL, folder, "probe", scratch, error)) {
        return true;
    }
    if (!lacks_top(error)) {
        return false;
    }
    text_clear(error);
    if (run_verilator(start, module, module, folder, "probe", scratch, error)) {
        return true;
    }
    /* With a place before it, this would be about a module that it instantiates. */
    if (mentions(error, "%Error: Cannot find file containing module") || lacks_top(error)) {
        text_clear(error);
        text_printf(error, "there is no module %s in the files given", module);
    }
    return false;
}

static bool check_unit(const Words *start, Unit unit, const char *module, Scratch *scratch,
                       Text *error)
{
    Text header = {0};
    const bool fits = probe_module(start, module, scratch, error) &&
                      files_read(scratch_path(scratch, "probe/Vprobe.h"), &header, error) &&
                      ports_check(unit, module, text_string(&header), error);
    text_free(&header);
    return fits;
}

static bool is_our_module(const char *name)
{
    Text file = {0};
    Text ignored = {0};
    bool ours = false;
    for (size_t i = 0; !ours && i < COUNT_OF(our_folders); i++) {
        text_clear(&file);
        text_printf(&file, "%s/%s.v", our_folders[i], name);
        ours = resources_find(text_string(&file), &ignored, &ignored);
    }
    text_free(&file);
    text_free(&ignored);
    return ours;
}

static bool replaces_our_module(const char *path)
{
    Text source = {0};
    Words words = {0};
    if (files_read(path, &source, &source)) {
        words_split(&words, text_string(&source), " \t\r\n(#;");
    }
    bool replaces = false;
    for (size_t i = 1; !replaces && i < words.count; i++) {
        replaces = strcmp(words.items[i - 1], "module") == 0 && is_our_module(words.items[i]);
    }
    words_free(&words);
    text_free(&source);
    return replaces;
}

/* If --blitter is forgotten, our core must not be tested in place of theirs, and pass. */
static bool check_sources_are_used(const BuildRequest *request, Text *error)
{
    bool used = request->module[UNIT_BLITTER] != NULL || request->module[UNIT_COLLISION] != NULL ||
                request->sources.count + request->file_lists.count == 0;
    for (size_t i = 0; !used && i < request->sources.count; i++) {
        used = replaces_our_module(request->sources.items[i]);
    }
    text_append(error, used ? "" : "name your module with --blitter or --collision");
    return used;
}

bool verilate_device(const BuildRequest *request, Scratch *scratch, Text *error)
{
    Words command = {0};
    bool good =
        begin_command(request, &command, scratch, error) && check_sources_are_used(request, error);
    for (Unit unit = 0; good && unit < UNITS; unit++) {
        if (request->module[unit] != NULL) {
            good = check_unit(&command, unit, request->module[unit], scratch, error);
            words_addf(&command, "-D%s=%s", unit_macros[unit], request->module[unit]);
        }
    }
    const char *bench = good ? scratch_resource(scratch, "sim/dut/blitsim_bench.v", error) : NULL;
    good = bench != NULL && run_verilator(&command, "blitsim_bench", bench, scratch->folder,
                                          "blitsim_bench", scratch, error);
    words_free(&command);
    return good;
}
