/* VHDL sources, which GHDL synthesizes into Verilog. */
#include <string.h>

#include "device/build_steps.h"
#include "util/files.h"

static const GRegexCompileFlags regex_flags = G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW;

/* What the first group of the pattern matches, or NULL. */
static char *find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, regex_flags, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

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
              "--latches", "--no-formal", NULL);
    g_ptr_array_extend(command, (GPtrArray *)sources, NULL, NULL);
    words_add(command, "-e", entity, NULL);
    return workspace_run(work, command, netlist);
}

/* GHDL 2.0's Verilog leaves out `when others`, and what a signal is in the branches that do not set
 * it. That would be another design, and would fail a correct core. The same netlist in VHDL has
 * these defaults, and the same names for its nets. */

/* Maps each net that a selector drives to its default, as VHDL. */
static GHashTable *read_defaults(const char *netlist)
{
    g_autoptr(GRegex) selector = g_regex_new(
        "^ *with .* select (\\w+) <=\\n(?:.*,\\n)*+ *(.*) when others;", regex_flags, 0, NULL);
    GHashTable *defaults = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(selector, netlist, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_hash_table_insert(defaults, g_match_info_fetch(match, 1), g_match_info_fetch(match, 2));
    }
    return defaults;
}

/* A constant or a net as Verilog, or NULL. In the VHDL, the top's ports have a prefix. */
static char *translate_value(const char *value)
{
    g_autofree char *bits = find("^['\"]([01XZ]+)['\"]$", value);
    g_autofree char *each_bit = find("^\\(\\d+ downto 0 => '([01XZ])'\\)$", value);
    return bits != NULL       ? g_strdup_printf("%zu'b%s", strlen(bits), bits)
           : each_bit != NULL ? g_strconcat("'", each_bit, NULL)
                              : find("^(?:wrap_)?(\\w+)$", value);
}

typedef struct {
    GHashTable *defaults;
    bool lost;
} Repair;

static gboolean add_default(const GMatchInfo *match, GString *verilog, void *context)
{
    Repair *repair = context;
    g_autofree char *last_branch = g_match_info_fetch(match, 0);
    g_autofree char *net = g_match_info_fetch(match, 1);
    const char *in_vhdl = g_hash_table_lookup(repair->defaults, net);
    g_autofree char *value = in_vhdl != NULL ? translate_value(in_vhdl) : NULL;
    repair->lost = value == NULL;
    if (!repair->lost) {
        g_string_append_printf(verilog, "%s      default: %s <= %s;\n", last_branch, net, value);
    }
    return repair->lost;
}

static bool append_repaired(GString *verilog, const char *faulty, const char *netlist,
                            GString *error)
{
    g_autoptr(GHashTable) defaults = read_defaults(netlist);
    g_autoptr(GRegex) last_branch =
        g_regex_new("^ *\\d+'b[01]+: (\\w+) <?= .*\\n(?= *endcase)", regex_flags, 0, NULL);
    /* It also writes a signed shift as one that brings in zeros. */
    g_autoptr(GRegex) signed_shift =
        g_regex_new("\\$signed\\(\\w+\\) >>(?= )", regex_flags, 0, NULL);
    Repair repair = {defaults, false};
    g_autofree char *whole =
        g_regex_replace_eval(last_branch, faulty, -1, 0, 0, add_default, &repair, NULL);
    g_autofree char *right = g_regex_replace(signed_shift, whole, -1, 0, "\\0>", 0, NULL);
    g_string_append(verilog, right);
    if (repair.lost) {
        g_string_append(error, "this GHDL drops the default of a `case` or `with ... select`, so "
                               "its Verilog is not your design. Use a newer GHDL.");
    }
    return !repair.lost;
}

static bool translate(Workspace *work, const GPtrArray *sources, const char *entity,
                      GString *verilog)
{
    g_autoptr(GString) faulty = g_string_new(NULL);
    g_autoptr(GString) netlist = g_string_new(NULL);
    return synthesize(work, sources, entity, "--out=verilog", faulty) &&
           synthesize(work, sources, entity, "--out=vhdl", netlist) &&
           append_repaired(verilog, faulty->str, netlist->str, work->error);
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
            g_regex_match_simple(workspace_printf(work, "^\\s*entity\\s+%s\\s+is\\b", modules[i]),
                                 vhdl->str, regex_flags, 0)) {
            good = translate(work, sources, modules[i], verilog);
        }
    }
    const char *path = workspace_printf(work, "%s/from_vhdl.v", work->folder);
    good = good && (verilog->len > 0 || translate(work, sources, NULL, verilog)) &&
           files_write(path, verilog, work->error);
    return good ? path : NULL;
}
