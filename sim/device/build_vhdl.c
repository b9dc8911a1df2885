/* VHDL sources, which GHDL synthesizes into Verilog. */
#include "device/build_steps.h"
#include "util/files.h"

static bool matches(const char *pattern, const char *text)
{
    const GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW;
    return g_regex_match_simple(pattern, text, flags, 0);
}

bool vhdl_is_source(const char *path)
{
    return matches("\\.vhdl?\\z", path);
}

/* With a NULL entity, GHDL looks for the top one. */
static bool synthesize(Workspace *work, const GPtrArray *sources, const char *entity,
                       GString *verilog)
{
    static const char *const start[] = {"ghdl",      "--synth",    "--out=verilog", "--std=08",
                                        "-frelaxed", "-fsynopsys", "--latches",     "--no-formal"};
    g_autoptr(GPtrArray) command = g_ptr_array_new_null_terminated(0, NULL, true);
    for (size_t i = 0; i < G_N_ELEMENTS(start); i++) {
        g_ptr_array_add(command, (char *)start[i]);
    }
    g_ptr_array_extend(command, (GPtrArray *)sources, NULL, NULL);
    g_ptr_array_add(command, "-e");
    g_ptr_array_add(command, (char *)entity);
    return workspace_run(work, command, verilog);
}

/* GHDL 2.0 leaves out `when others`, and what a signal is in the branches that do not set it. That
 * would be another design, and would fail a correct core. */
static bool check_defaults(const char *verilog, GString *error)
{
    const bool lost = matches("^ *case \\(.*\\n(?: *\\d+'b.*\\n)* *endcase", verilog);
    if (lost) {
        g_string_append(error,
                        "this GHDL drops the default of each `case` and `with ... select`, so its "
                        "Verilog is not your design.\nUse a newer GHDL, or make Verilog with its "
                        "Yosys plugin and give that to `blitsim build`:\n  yosys -m ghdl -p 'ghdl "
                        "--std=08 FILE... -e ENTITY; write_verilog core.v'");
    }
    return !lost;
}

const char *vhdl_translate(Workspace *work, const GPtrArray *sources, const char *const modules[2])
{
    g_autoptr(GString) vhdl = g_string_new(NULL);
    g_autoptr(GString) verilog = g_string_new(NULL);
    bool good = workspace_require(work, "ghdl", "ghdl");
    for (guint i = 0; good && i < sources->len; i++) {
        good = files_read(sources->pdata[i], vhdl, work->error);
        g_string_append_c(vhdl, '\n');
    }
    for (int i = 0; good && i < 2; i++) {
        if (modules[i] != NULL &&
            matches(workspace_printf(work, "^\\s*entity\\s+%s\\s+is\\b", modules[i]), vhdl->str)) {
            good = synthesize(work, sources, modules[i], verilog);
        }
    }
    const char *path = workspace_printf(work, "%s/from_vhdl.v", work->folder);
    good = good && (verilog->len > 0 || synthesize(work, sources, NULL, verilog)) &&
           check_defaults(verilog->str, work->error) && files_write(path, verilog, work->error);
    return good ? path : NULL;
}
