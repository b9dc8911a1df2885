/* The steps of `blitsim build`: verilate each of the user's modules alone, to check its ports and
 * whose it is; verilate the bench with them in it; compile that with the shim. */
#include "device/build.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "device/build_steps.h"
#include "device/device.h"
#include "util/files.h"
#include "util/strings.h"

enum {
    OLDEST_VERILATOR = 5,
};

typedef struct {
    const BuildRequest *request;
    Workspace work;
    const char *rtl;      /* our folder */
    GPtrArray *verilator; /* what each of its commands begins with */
    const char *blitter, *collision;
    ComparerKind comparer;
    DeniseKind denise;
} Build;

static bool is_empty(char **list)
{
    return list == NULL || *list == NULL;
}

static bool refuse(GString *error, const char *before, const char *word, const char *after)
{
    g_string_append(error, before);
    append_printable(error, word);
    g_string_append(error, after);
    return false;
}

static bool mentions(const GString *text, const char *phrase)
{
    return strcasestr(text->str, phrase) != NULL;
}

/* Before the work begins */

static bool check_module_name(const char *name, GString *error)
{
    return name == NULL || g_regex_match_simple("^[A-Za-z_]\\w*\\z", name, G_REGEX_RAW, 0) ||
           refuse(error, "this is not the name of a module: ", name, "");
}

static bool check_request(const BuildRequest *request, GString *error)
{
    if (request->clocks_per_slot < 1 || request->clocks_per_slot > MAX_CLOCKS_PER_SLOT) {
        g_string_append_printf(error, "--clocks-per-slot takes a number from 1 to %d, not %u",
                               MAX_CLOCKS_PER_SLOT, request->clocks_per_slot);
        return false;
    }
    if (request->denise != NULL && request->collision != NULL) {
        return refuse(error, "give --denise or --collision, not both: a Denise has its comparer",
                      "", "");
    }
    if (request->denise == NULL && request->strobe_cycle != STROBE_UNKNOWN) {
        return refuse(error, "--strobe-cycle needs --denise", "", "");
    }
    return check_module_name(request->blitter, error) &&
           check_module_name(request->denise, error) &&
           check_module_name(request->collision, error) &&
           ((request->output != NULL && *request->output != '\0') ||
            refuse(error, "name the device to write with -o OUT", "", ""));
}

/* An old device goes first, or it could be tested in place of one that failed to build. It is a
 * shared object with our symbol. A blitsim program is one too, but names an interpreter. */
static bool remove_old_device(const BuildRequest *request, GString *error)
{
    static const char form[] = "\\x7fELF.{12}\\x03\\0(?!.{0,4096}/ld-).*?" DEVICE_SYMBOL "\\0";
    const bool claimed = files_claim(request->output, form, error);
    if (claimed) {
        files_remove(request->output);
    }
    return claimed;
}

static const char *compiler(void)
{
    const char *chosen = getenv("CXX");
    chosen = chosen != NULL ? chosen + strspn(chosen, " ") : "";
    return *chosen != '\0' ? chosen : "g++";
}

static bool check_tools(Workspace *work)
{
    g_autoptr(GPtrArray) command = words_new(NULL);
    g_autoptr(GString) version = g_string_new(NULL);
    words_add(command, "verilator", "--version", NULL);
    if (!workspace_require(work, "verilator", "verilator") ||
        !workspace_run(work, command, version)) {
        return false;
    }
    const long major = strtol(version->str + strcspn(version->str, "0123456789"), NULL, 10);
    if (major > 0 && major < OLDEST_VERILATOR) {
        return refuse(work->error, "blitsim needs Verilator 5, and this is ",
                      g_strchomp(version->str),
                      ". Debian 12 and Ubuntu 24.04 have it, and so does conda-forge.");
    }
    const int length = (int)strcspn(compiler(), " ");
    return workspace_require(work, "make", "make") &&
           workspace_require(work, workspace_printf(work, "%.*s", length, compiler()), "g++");
}

/* Our blitter beside a user's Denise has no use for that one's clocks. */
static unsigned blitter_clocks(const BuildRequest *request)
{
    return request->denise != NULL && request->blitter == NULL ? 1 : request->clocks_per_slot;
}

/* Verilator's command line */

static bool add_paths(Build *build, const char *flag, char **paths)
{
    for (; !is_empty(paths); paths++) {
        const char *alias = workspace_alias(&build->work, *paths);
        if (alias == NULL) {
            return false;
        }
        words_add(build->verilator, flag, alias, NULL);
    }
    return true;
}

/* The file's own folder is searched too, for what it includes or instantiates. */
static bool add_source(Build *build, const char *path, GPtrArray *vhdl)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        errno = EISDIR;
        return files_fail("read", path, build->work.error);
    }
    /* The compiler runs in another folder. */
    const bool is_compiled = g_regex_match_simple("\\.(c|cc|cpp)\\z", path, G_REGEX_RAW, 0);
    g_autofree char *whole = is_compiled ? realpath(path, NULL) : NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    const char *alias = workspace_alias(&build->work, whole != NULL ? whole : path);
    words_add(vhdl_is_source(path) ? vhdl : build->verilator, alias, NULL);
    return alias != NULL && add_paths(build, "-y", (char *[]){folder, NULL});
}

static bool add_operands(Build *build)
{
    g_autoptr(GPtrArray) vhdl = g_ptr_array_new();
    for (char **word = build->request->operands; !is_empty(word); word++) {
        if (**word == '+') {
            words_add(build->verilator, *word, NULL);
        } else if (!add_source(build, *word, vhdl)) {
            return false;
        }
    }
    const char *const modules[] = {
        build->blitter, build->collision != NULL ? build->collision : build->request->denise};
    return vhdl->len == 0 || vhdl_translate(&build->work, vhdl, modules, build->verilator);
}

/* The user's flags follow ours, to override them, and their folders come before ours. */
static bool begin_command(Build *build)
{
    const BuildRequest *request = build->request;
    Workspace *work = &build->work;
    const char *flags = workspace_resource(work, "sim/device/verilator.f");
    build->rtl = flags != NULL ? workspace_resource(work, "rtl") : NULL;
    /* Other people's RTL is taken as it is: what a synthesis tool accepts should build. */
    words_add(build->verilator, "verilator", "-Wno-fatal", "-Wno-lint", "-Wno-style",
              "-Wno-BLKANDNBLK", "--assert",
              workspace_printf(work, "-DBLITSIM_CLOCKS_PER_SLOT=%u", blitter_clocks(request)), "-f",
              flags, NULL);
    if (build->rtl == NULL || !add_paths(build, "-y", request->folders) ||
        !add_paths(build, "-f", request->file_lists)) {
        return false;
    }
    for (char **define = request->defines; !is_empty(define); define++) {
        words_add(build->verilator, workspace_printf(work, "-D%s", *define), NULL);
    }
    for (char **flag = request->flags; !is_empty(flag); flag++) {
        words_add(build->verilator, *flag, NULL);
    }
    const bool added = add_operands(build);
    words_add(build->verilator, "-y", build->rtl, "-y",
              workspace_printf(work, "%s/blitter", build->rtl), "-y",
              workspace_printf(work, "%s/collision", build->rtl), NULL);
    return added;
}

/* Verilator reads a .v file as SystemVerilog, in which `do`, `bit` and `final` are keywords. */
static void suggest_older_verilog(Build *build, GPtrArray *command)
{
    static char flag[] = "+1364-2005ext+v";
    GString *error = build->work.error;
    const size_t length = error->len;
    g_auto(GStrv) parts =
        g_regex_split_simple("(:\\d+:\\d+: syntax error)", error->str, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 2) {
        return;
    }
    g_ptr_array_insert(command, 1, flag);
    workspace_run(&build->work, command, NULL);
    g_string_truncate(error, length);
    if (!mentions(build->work.log, parts[1])) {
        g_string_append_printf(error,
                               "\nA source uses a keyword of SystemVerilog as a name. To read .v "
                               "files as plain Verilog, end the command with: -- %s",
                               flag);
    }
}

/* Writes `prefix`.h and the rest into the workspace. `top_file` may be NULL. */
static bool verilate(Build *build, const char *prefix, const char *top, const char *top_file)
{
    g_autoptr(GPtrArray) command = words_new(build->verilator);
    words_add(command, "--MMD", "--no-skip-identical", "--Mdir", build->work.folder, "--prefix",
              prefix, "--top-module", top, top_file, NULL);
    if (workspace_run(&build->work, command, NULL)) {
        return true;
    }
    suggest_older_verilog(build, command);
    return false;
}

/* Whose modules they are. Our own core must never be tested in place of the user's, and pass. */

static bool gives_files(const BuildRequest *request)
{
    bool gives = !is_empty(request->folders) || !is_empty(request->file_lists);
    for (char **word = request->operands; !is_empty(word); word++) {
        gives = gives || **word != '+';
    }
    for (char **word = request->flags; !is_empty(word); word++) {
        gives =
            gives || g_regex_match_simple("^-[yvfF]\\z|^[^-+].*\\.s?v\\z", *word, G_REGEX_RAW, 0);
    }
    return gives;
}

/* Whether the last run with this prefix read all of our files that match the pattern, and there
 * are some. Verilator reads one of ours only for a module that the user's files do not have. */
static bool has_read_ours(Build *build, const char *prefix, const char *pattern)
{
    Workspace *work = &build->work;
    g_autofree char *rule = NULL;
    g_file_get_contents(workspace_printf(work, "%s/%s__ver.d", work->folder, prefix), &rule, NULL,
                        NULL);
    g_auto(GStrv) words = g_strsplit_set(rule != NULL ? rule : "", " \n", -1);
    g_autoptr(GHashTable) read = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (char **word = words; *word != NULL; word++) {
        char *whole = realpath(*word, NULL);
        if (whole != NULL) {
            g_hash_table_add(read, whole);
        }
    }
    glob_t ours = {0};
    bool all =
        glob(workspace_printf(work, "%s/%s", build->rtl, pattern), GLOB_BRACE, NULL, &ours) == 0;
    for (size_t i = 0; all && i < ours.gl_pathc; i++) {
        g_autofree char *whole = realpath(ours.gl_pathv[i], NULL);
        all = whole != NULL && g_hash_table_contains(read, whole);
    }
    globfree(&ours);
    return all;
}

static bool lacks_top(const GString *error)
{
    return mentions(error, "was not found in design") || mentions(error, "No Input Verilog file") ||
           mentions(error, "No top level module");
}

/* Verilates the module alone. It may be in no file given, but on the module path. */
static bool probe(Build *build, const char *module)
{
    GString *error = build->work.error;
    const bool found = verilate(build, "probe", module, NULL);
    if (found || !lacks_top(error)) {
        return found;
    }
    g_string_truncate(error, 0);
    if (verilate(build, "probe", module, module)) {
        return true;
    }
    /* With a place before it, this would be about a module that it instantiates. */
    if (mentions(error, "%Error: Cannot find file containing module") || lacks_top(error)) {
        g_string_printf(error, "there is no module %s in the files given", module);
    }
    return false;
}

static bool probe_is_ours(Build *build, const char *module)
{
    /* One of the user's modules inside blt_core makes it theirs. */
    return has_read_ours(build, "probe",
                         g_str_equal(module, "blt_core")
                             ? "blitter/*.v"
                             : workspace_printf(&build->work, "*/%s.v", module));
}

/* Gives the header in which Verilator has declared its ports. */
static bool find_unit(Build *build, const char *module, GString *header)
{
    GString *error = build->work.error;
    if (!probe(build, module) ||
        !files_read(workspace_printf(&build->work, "%s/probe.h", build->work.folder), header,
                    error)) {
        return false;
    }
    return !gives_files(build->request) || !probe_is_ours(build, module) ||
           refuse(error, "", module,
                  " is blitsim's own module, so none of your files would be tested. Name your "
                  "wrapper, which has the same ports.");
}

/* Files with no unit named must replace a module of ours, as a netlist or a mutant does. */
static bool names_no_unit(const Build *build)
{
    return build->blitter == NULL && build->collision == NULL && build->request->denise == NULL &&
           gives_files(build->request);
}

/* The bench has no clx_compare of its own for a copy to replace. */
static bool adopt_copy_of_comparer(Build *build)
{
    const bool probed = probe(build, "clx_compare");
    if (probed && !probe_is_ours(build, "clx_compare")) {
        build->collision = "clx_compare";
    }
    return probed;
}

static bool check_files_are_used(Build *build)
{
    return !has_read_ours(build, "Vblitsim_bench",
                          "{blitter/*,collision/clx_{compare_aga,core,pl*,sprite,window}}.v") ||
           refuse(build->work.error,
                  "none of your files would be tested: name your module with --blitter, "
                  "--denise or --collision",
                  "", "");
}

/* The bench */

static bool add_blitter(Build *build)
{
    Workspace *work = &build->work;
    g_autoptr(GString) header = g_string_new(NULL);
    const bool fits = find_unit(build, build->blitter, header) &&
                      ports_check_blitter(build->blitter, header->str, work->error);
    words_add(build->verilator, workspace_printf(work, "-DBLITSIM_BLITTER=%s", build->blitter),
              NULL);
    return fits;
}

static bool add_denise(Build *build)
{
    Workspace *work = &build->work;
    const char *module = build->request->denise;
    DeniseKind *kind = &build->denise;
    g_autoptr(GString) header = g_string_new(NULL);
    const bool fits = find_unit(build, module, header) &&
                      ports_check_denise(module, header->str, kind, work->error);
    words_add(build->verilator, workspace_printf(work, "-DBLITSIM_DENISE=%s", module),
              workspace_printf(work, "-DBLITSIM_DENISE_BITS=%d", kind->data_bits),
              "-DBLITSIM_USERS_PIXEL_CLOCK", kind->has_ecs ? "-DBLITSIM_DENISE_ECS" : NULL, NULL);
    words_add(build->verilator, kind->has_aga ? "-DBLITSIM_DENISE_AGA" : NULL, NULL);
    return fits;
}

static bool add_comparer(Build *build)
{
    Workspace *work = &build->work;
    g_autoptr(GString) header = g_string_new(NULL);
    if (!find_unit(build, build->collision, header) ||
        !ports_check_comparer(build->collision, header->str, &build->comparer, work->error)) {
        return false;
    }
    const char *adapter = workspace_resource(work, "sim/device/blitsim_comparer.v");
    words_add(build->verilator, "-DBLITSIM_COLLISION=blitsim_comparer", "-DBLITSIM_COLLISION_AGA",
              "-DBLITSIM_USERS_PIXEL_CLOCK",
              workspace_printf(work, "-DBLITSIM_COMPARER=%s", build->collision), adapter, NULL);
    words_add(build->verilator, build->comparer.eight_planes ? "-DBLITSIM_EIGHT_PLANES" : NULL,
              NULL);
    words_add(build->verilator,
              build->comparer.always_compares ? "-DBLITSIM_ALWAYS_COMPARES" : NULL, NULL);
    return adapter != NULL;
}

static unsigned users_units(const Build *build)
{
    return (build->blitter != NULL ? UNIT_BLITTER : 0) |
           (build->collision != NULL || build->request->denise != NULL ? UNIT_COLLISION : 0);
}

/* Our lines are counted only in a device that has no unit of the user's. */
static bool add_coverage(Build *build)
{
    const char *path = workspace_printf(&build->work, "%s/coverage.vlt", build->work.folder);
    g_autoptr(GString) settings = g_string_new("`verilator_config\n");
    if (users_units(build) != 0) {
        g_string_append_printf(settings, "coverage_off -file \"%s/*\"\n", build->rtl);
    }
    words_add(build->verilator, "--coverage-line", path, NULL);
    return files_write(path, settings, build->work.error);
}

static bool verilate_bench(Build *build)
{
    if ((names_no_unit(build) && !adopt_copy_of_comparer(build)) ||
        (build->blitter != NULL && !add_blitter(build)) ||
        (build->collision != NULL && !add_comparer(build)) ||
        (build->request->denise != NULL && !add_denise(build)) ||
        (build->request->coverage && !add_coverage(build)) ||
        (build->request->formal &&
         !formal_prepare(&build->work, build->verilator, build->collision != NULL))) {
        return false;
    }
    const char *bench = workspace_resource(&build->work, "sim/device/blitsim_bench.v");
    return bench != NULL && verilate(build, "Vblitsim_bench", "blitsim_bench", bench) &&
           (!names_no_unit(build) || check_files_are_used(build)) &&
           (!build->request->formal ||
            formal_keep_circuits(&build->work, build->verilator, build->blitter, build->collision,
                                 build->request->denise, build->request->clocks_per_slot)) &&
           workspace_unalias_code(&build->work);
}

/* The macros of shim.cpp. */
static const char *shim_flags(Build *build)
{
    const BuildRequest *request = build->request;
    const bool is_whole = request->denise != NULL;
    const bool takes_aga = is_whole ? build->denise.has_ecs && build->denise.has_aga
                                    : build->collision == NULL || build->comparer.eight_planes;
    return workspace_printf(&build->work,
                            "SHIM_FLAGS=-DBLITSIM_USERS_UNITS=%u -DBLITSIM_TAKES_AGA=%d "
                            "-DBLITSIM_OCS_ONLY=%d -DBLITSIM_CLOCKS_PER_SLOT=%u "
                            "-DBLITSIM_DENISE_CLOCKS=%u -DBLITSIM_STROBE_CYCLE=%d",
                            users_units(build), takes_aga, is_whole && !build->denise.has_ecs,
                            blitter_clocks(request), is_whole ? request->clocks_per_slot : 0,
                            request->strobe_cycle);
}

static bool compile(Build *build, GString *device)
{
    /* What Verilator's FST writer includes; lz4.h only in its newer versions. */
    static const char *const packages[][2] = {{"zlib.h", "zlib1g-dev"}, {"lz4.h", "liblz4-dev"}};
    Workspace *work = &build->work;
    const char *shim = workspace_resource(work, "sim/device");
    const char *link = workspace_printf(work, "%s/shim", work->folder);
    if (shim == NULL || (symlink(shim, link) != 0 && !files_fail("write", link, work->error))) {
        return false;
    }
    g_autoptr(GPtrArray) command = words_new(NULL);
    words_add(command, "make", "--silent", "--no-print-directory", "--directory", work->folder,
              "--file=shim/device.make",
              workspace_printf(work, "--jobs=%u", g_get_num_processors()),
              workspace_printf(work, "CXX=%s", compiler()), shim_flags(build), "device.so", NULL);
    if (workspace_run(work, command, NULL)) {
        return files_read(workspace_printf(work, "%s/device.so", work->folder), device,
                          work->error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++) {
        if (mentions(work->error, packages[i][0])) {
            g_string_append_printf(work->error, "\nOn Debian, %s is in the package %s.",
                                   packages[i][0], packages[i][1]);
        }
    }
    return false;
}

Status device_build(const BuildRequest *request, GString *error)
{
    if (!check_request(request, error) || !remove_old_device(request, error)) {
        return STATUS_ERROR;
    }
    g_autoptr(GPtrArray) verilator = words_new(NULL);
    g_autoptr(GString) device = g_string_new(NULL);
    Build build = {request, .verilator = verilator, request->blitter, request->collision};
    const bool built = workspace_open(&build.work, error) && check_tools(&build.work) &&
                       begin_command(&build) && verilate_bench(&build) && compile(&build, device);
    if (!built && build.work.folder != NULL) {
        workspace_blame_full_disk(&build.work);
    }
    workspace_close(&build.work);
    return built && files_write(request->output, device, error) ? STATUS_PASSED : STATUS_ERROR;
}
