/* VHDL sources, which GHDL synthesizes into Verilog. */
#include "device/build_steps.h"
#include "util/files.h"

static const GRegexCompileFlags regex_flags = G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW;

bool vhdl_is_source(const char *path)
{
    return g_regex_match_simple("\\.vhdl?\\z", path, regex_flags, 0);
}

/* With a NULL entity, GHDL looks for the top one. */
static bool synthesize(Workspace *work, const GPtrArray *sources, const char *entity,
                       const char *format, GString *netlist)
{
    g_autoptr(GPtrArray) command = words_new(NULL);
    words_add(command, "ghdl", "--synth", format, "--std=08", "-frelaxed", "-fsynopsys",
              "--latches", NULL);
    g_ptr_array_extend(command, (GPtrArray *)sources, NULL, NULL);
    words_add(command, "-e", entity, NULL);
    return workspace_run(work, command, netlist);
}

static bool translate(Workspace *work, const GPtrArray *sources, const char *entity,
                      GPtrArray *files)
{
    g_autoptr(GString) faulty = g_string_new(NULL);
    g_autoptr(GString) vhdl = g_string_new(NULL);
    g_autoptr(GString) raw = g_string_new(NULL);
    g_autoptr(GString) verilog = g_string_new(NULL);
    const char *path = workspace_printf(work, "%s/from_vhdl_%u.sv", work->folder, files->len);
    words_add(files, path, NULL);
    return synthesize(work, sources, entity, "--out=verilog", faulty) &&
           synthesize(work, sources, entity, "--out=vhdl", vhdl) &&
           synthesize(work, sources, entity, "--out=raw", raw) &&
           netlist_repair(work, &(Netlist){faulty, vhdl, raw, work->log}, path, verilog) &&
           files_write(path, verilog, work->error);
}

bool vhdl_translate(Workspace *work, const GPtrArray *sources, const char *const modules[2],
                    GPtrArray *command)
{
    g_autoptr(GString) vhdl = g_string_new(NULL);
    g_autoptr(GPtrArray) files = words_new(NULL);
    bool good = workspace_require(work, "ghdl", "ghdl");
    for (guint i = 0; good && i < sources->len; i++) {
        good = files_read(sources->pdata[i], vhdl, work->error);
        g_string_append_c(vhdl, '\n');
    }
    for (int i = 0; good && i < 2; i++) {
        if (modules[i] != NULL &&
            g_regex_match_simple(workspace_printf(work, "^\\s*entity\\s+%s\\s+is\\b", modules[i]),
                                 vhdl->str, regex_flags, 0)) {
            good = translate(work, sources, modules[i], files);
        }
    }
    good = good && (files->len > 0 || translate(work, sources, NULL, files));
    g_ptr_array_extend(command, files, NULL, NULL);
    return good;
}
