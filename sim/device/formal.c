/* Yosys turns Verilog into circuits. It gets a user's Verilog from Verilator's preprocessor, so
 * that the circuit has the same files and macros as the device. */
#include "device/formal.h"

#include <stdlib.h>
#include <string.h>

#include "device/build_steps.h"
#include "util/files.h"
#include "util/strings.h"

/* In a device, this is followed by the kind's name, a colon, its clocks, and the circuit. */
#define HEADING "blitsim's circuit of the "

static const struct {
    const char *name, *miter, *ours;
} kinds[CIRCUIT_KINDS] = {
    {"blitter", "blitter_miter", "blt_core"},
    {"comparer", "comparer_miter", "clx_compare_aga"},
    {"collision unit", "collision_miter", "clx_core -chparam AGA 1"},
    {"Denise", "denise_miter", NULL},
};

/* Of these Yosys only warns, and then makes a circuit that is not the design. A name with a dot is
 * one in another module. */
static const char fatal_warnings[] =
    "\\..*' is implicitly declared|conflicting drivers|driver conflict|logic loop";

static const GRegexCompileFlags regex_flags = G_REGEX_MULTILINE | G_REGEX_RAW;

const char *formal_kind_name(CircuitKind kind)
{
    return kinds[kind].name;
}

/* Yosys */

/* Fails if the script has dumped any cell. */
static bool check_clocking(Workspace *work, const char *dump)
{
    g_autoptr(GRegex) cell =
        g_regex_new("(?:attribute \\\\src \"(.*?:\\d+)[-.\\d]*(?:\\|.*)?\"\\n(?: *attribute "
                    ".*\\n)*)?^  cell (\\S+)",
                    regex_flags, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(cell, dump, 0, &match)) {
        return true;
    }
    g_string_append(work->error, "--formal takes only registers on the rising edge of clk:");
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        const char *what = strstr(parts[2], "latch") != NULL ? "a latch"
                           : strstr(parts[2], "ff") != NULL  ? "a register on another edge or clock"
                                                             : "logic that reads the clock";
        const char *place =
            workspace_printf(work, "%s: %s", *parts[1] != '\0' ? parts[1] : "in a memory", what);
        if (g_hash_table_add(told, (char *)place)) {
            g_autoptr(GString) line = g_string_new(place);
            g_string_append(work->error, "\n  ");
            workspace_quote(work, line);
        }
    }
    return false;
}

/* `elaborate` is the commands that read the design and choose its top. */
static bool synthesize(Workspace *work, const char *elaborate, GString *aiger)
{
    const char *script = workspace_resource(work, "sim/device/circuit.ys");
    if (script == NULL || !workspace_require(work, "yosys", "yosys")) {
        return false;
    }
    const char *dump_path = workspace_printf(work, "%s/refused.il", work->folder);
    const char *aiger_path = workspace_printf(work, "%s/circuit.aag", work->folder);
    g_autoptr(GPtrArray) command = words_new(NULL);
    words_add(command, "yosys", "-q", "-q", "-e", fatal_warnings, "-p",
              workspace_printf(work,
                               "%s; tee -q -o %s script %s; "
                               "write_aiger -ascii -symbols -no-startoffset %s",
                               elaborate, dump_path, script, aiger_path),
              NULL);
    g_autoptr(GString) dump = g_string_new(NULL);
    g_autoptr(GString) ignored = g_string_new(NULL);
    const bool ran = workspace_run(work, command, NULL);
    /* A refused cell is the likely cause of whatever failed after it. */
    if (files_read(dump_path, dump, ran ? work->error : ignored) && !ran &&
        strstr(dump->str, "\n  cell ") != NULL) {
        g_string_truncate(work->error, 0);
    }
    return check_clocking(work, dump->str) && work->error->len == 0 &&
           files_read(aiger_path, aiger, work->error);
}

/* `files` is a pattern in a folder of the source tree. */
static bool make_circuit(const char *folder, const char *files, const char *top, GString *aiger,
                         GString *error)
{
    Workspace work;
    const char *rtl = workspace_open(&work, error) ? workspace_resource(&work, "rtl") : NULL;
    const char *home = rtl != NULL ? workspace_resource(&work, folder) : NULL;
    const bool made =
        home != NULL &&
        synthesize(&work,
                   workspace_printf(&work,
                                    "read_verilog -defer -I%s %s/%s.v; hierarchy -check -top %s",
                                    rtl, home, files, top),
                   aiger);
    workspace_close(&work);
    return made;
}

bool formal_make_ours(CircuitKind kind, GString *aiger, GString *error)
{
    return kinds[kind].ours != NULL &&
           make_circuit("rtl", kind == CIRCUIT_BLITTER ? "blitter/*" : "collision/*",
                        kinds[kind].ours, aiger, error);
}

bool formal_make_miter(CircuitKind kind, GString *aiger, GString *error)
{
    return make_circuit("sim/prove", kinds[kind].miter, kinds[kind].miter, aiger, error);
}

/* The user's Verilog */

/* `verilator -E` leaves out the files that are found by the name of a module. `read` has them all,
 * among much else. Adds those that the text names and does not hold, and returns how many. */
static unsigned add_module_files(Workspace *work, GPtrArray *command, char **read, const char *text)
{
    unsigned added = 0;
    for (; *read != NULL; read++) {
        g_auto(GStrv) parts = g_regex_split_simple("(\\w+)\\.s?v\\z", *read, G_REGEX_RAW, 0);
        if (g_strv_length(parts) > 1 && !g_str_equal(parts[1], "blitsim_bench") &&
            !g_ptr_array_find(command, *read, NULL) &&
            strstr(text, workspace_printf(work, "\"%s\"", *read)) == NULL &&
            g_regex_match_simple(workspace_printf(work, "^(?!`line).*\\b%s\\b", parts[1]), text,
                                 regex_flags, 0)) {
            words_add(command, *read, NULL);
            added++;
        }
    }
    return added;
}

static bool preprocess(Workspace *work, const GPtrArray *verilator, const char *tops,
                       const char *path)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!files_read(workspace_printf(work, "%s/Vblitsim_bench__ver.d", work->folder), text,
                    work->error)) {
        return false;
    }
    g_auto(GStrv) read = g_strsplit_set(text->str, " \n", -1);
    g_autoptr(GPtrArray) command = words_new(verilator);
    /* Verilator needs a file, and this one holds only macros. */
    words_add(command, "-E", workspace_resource(work, "rtl/blitsim_regs.vh"), NULL);
    do {
        g_string_printf(text, "// %s\n", tops);
        if (!workspace_run(work, command, text)) {
            return false;
        }
    } while (add_module_files(work, command, read, text->str) > 0);

    /* Yosys is to see only `line, and nothing of a configuration file. */
    g_autoptr(GRegex) directives =
        g_regex_new("^`verilator_config(?s:.*?)(?=^`verilog|^`line .* 2$|\\z)|^[ \\t]*`(?!line ).*",
                    regex_flags, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(directives, text->str, -1, 0, "", 0, NULL);
    g_string_assign(text, plain);
    /* The pixels that blitsim_comparer adds for the shim are among the legal inputs anyway. */
    g_string_replace(text, "blitsim_bench.drain", "1'b0", 0);
    return files_write(path, text, work->error);
}

/* In the device */

static const char *code_path(Workspace *work)
{
    return workspace_printf(work, "%s/blitsim_circuits.cpp", work->folder);
}

bool formal_prepare(Workspace *work, GPtrArray *verilator, bool has_comparer)
{
    words_add(verilator, code_path(work), NULL);
    if (has_comparer) {
        words_add(verilator, "-UBLITSIM_COLLISION", "-DBLITSIM_COLLISION=blitsim_replay",
                  workspace_resource(work, "sim/device/blitsim_replay.v"), NULL);
    }
    return work->error->len == 0 && workspace_require(work, "yosys", "yosys");
}

bool formal_keep_circuits(Workspace *work, const GPtrArray *verilator, const char *blitter,
                          const char *comparer, const char *denise, unsigned clocks)
{
    const char *const named[CIRCUIT_KINDS] = {blitter, comparer != NULL ? "blitsim_comparer" : NULL,
                                              NULL, denise};
    const bool names_none = blitter == NULL && comparer == NULL && denise == NULL;
    g_autoptr(GString) code = g_string_new(NULL);
    const char *design = workspace_printf(work, "%s/design.sv", work->folder);
    for (CircuitKind kind = 0; kind < CIRCUIT_KINDS; kind++) {
        g_autoptr(GString) aiger = g_string_new(NULL);
        const char *top = names_none ? kinds[kind].ours : named[kind];
        if (top == NULL) {
            continue;
        }
        const char *elaborate = workspace_printf(
            work, "read_verilog -sv -nopp -defer -nooverwrite %s; hierarchy -simcheck -top %s",
            design, top);
        if (!preprocess(work, verilator, top, design) || !synthesize(work, elaborate, aiger)) {
            return false;
        }
        const bool by_cycle = kind == CIRCUIT_BLITTER || kind == CIRCUIT_DENISE;
        g_autofree char *escaped = g_strescape(aiger->str, NULL);
        g_string_append_printf(
            code, "__attribute__((used)) static const char circuit%d[] = \"" HEADING "%s:%u%s\";\n",
            kind, kinds[kind].name, by_cycle ? clocks : 1, escaped);
    }
    return files_write(code_path(work), code, work->error);
}

bool formal_find_circuit(const char *device_path, CircuitKind kind, GString *aiger,
                         unsigned *clocks, GString *error)
{
    g_autoptr(GString) file = g_string_new(NULL);
    g_autofree char *heading = g_strdup_printf(HEADING "%s:", kinds[kind].name);
    if (!files_read(device_path, file, error)) {
        return false;
    }
    char *found = memmem(file->str, file->len, heading, strlen(heading));
    if (found != NULL) {
        *clocks = (unsigned)strtoul(found + strlen(heading), &found, 10);
        g_string_append(aiger, found);
        return true;
    }
    if (memmem(file->str, file->len, HEADING, strlen(HEADING)) == NULL) {
        append_printable(error, device_path);
        g_string_append(error, " holds no circuit: make it with `blitsim build --formal`");
    }
    return false;
}
