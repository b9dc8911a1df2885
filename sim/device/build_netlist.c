/* GHDL 2.0's Verilog is often another design than the VHDL, and nothing says so. This mends each
 * known slip from GHDL's other forms of the same netlist, or refuses the design. The patterns do
 * not match what is right already. tests/devices/translated.vhd has an example of each. */
#include <stdlib.h>
#include <string.h>

#include "device/build_steps.h"

#define PLACE "^ *\\/\\* (?<file>.*):(?<line>\\d+):(?<column>\\d+) +\\*\\/\\n"

enum {
    TAB_WIDTH = 8,
    INTEGER_BITS = 32,
};

typedef struct {
    const Netlist *netlist;
    const char *path; /* that the Verilog will have */
    GHashTable *defaults;
    Workspace *work;
    bool refused;
} Repair;

static GRegex *compile(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
}

static bool has(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

static const char *group(Repair *repair, const GMatchInfo *match, const char *name)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return workspace_printf(repair->work, "%s", text != NULL ? text : "");
}

static void expand(GString *verilog, const GMatchInfo *match, const char *replacement)
{
    g_autofree char *text = g_match_info_expand_references(match, replacement, NULL);
    g_string_append(verilog, text);
}

/* Whether the user's VHDL goes on like this at the match's PLACE. */
static bool source_has(Repair *repair, const GMatchInfo *match, const char *pattern)
{
    g_autofree char *source = NULL;
    if (!g_file_get_contents(group(repair, match, "file"), &source, NULL, NULL)) {
        return false;
    }
    const long line = strtol(group(repair, match, "line"), NULL, 10);
    const long column = strtol(group(repair, match, "column"), NULL, 10);
    const char *at = source;
    for (long passed = 1; passed < line && *at != '\0'; at++) {
        passed += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    for (long passed = 0; passed < column - 1 && *at != '\0'; at++) {
        passed += *at == '\t' ? TAB_WIDTH - passed % TAB_WIDTH : 1;
    }
    return g_regex_match_simple(pattern, at, G_REGEX_ANCHORED | G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean refuse(Repair *repair, const GMatchInfo *match, const char *reason)
{
    g_autoptr(GString) message = g_string_new(NULL);
    expand(message, match, *group(repair, match, "file") != '\0' ? "\\g<file>:\\g<line>: " : "");
    expand(message, match, reason);
    workspace_quote(repair->work, message);
    return repair->refused = true;
}

/* ---- Constants ---- */

static gboolean size_string(const GMatchInfo *match, GString *verilog, void *context)
{
    const char *bits = group(context, match, "bits");
    g_string_append_printf(verilog, "%zu'b%s", strlen(bits), bits);
    return false;
}

/* A negative integer in a wider vector is padded with zeros. Only the raw netlist tells it from an
 * unsigned one. */
static gboolean extend_sign(const GMatchInfo *match, GString *verilog, void *context)
{
    Repair *repair = context;
    const char *width = group(repair, match, "width");
    const char *low = group(repair, match, "low");
    const unsigned long value = strtoul(low, NULL, 2);
    const char *raw = repair->netlist->raw->str;
    if (!has(raw, workspace_printf(repair->work, "w%s} := \\$const_SB32\\S* #\\(\\$val=%lu\\)",
                                   width, value))) {
        expand(verilog, match, "\\0");
        return false;
    }
    if (has(raw, workspace_printf(repair->work, "\\b%s'uh%lx\\b", width, value))) {
        return refuse(repair, match,
                      workspace_printf(repair->work,
                                       "this GHDL writes the %s-bit constants %ld and %lu alike. "
                                       "Write the first with to_signed.",
                                       width, (long)(int32_t)value, value));
    }
    g_autofree char *ones = g_strnfill(strtoul(width, NULL, 10) - INTEGER_BITS, '1');
    g_string_append_printf(verilog, "%s'b%s%s", width, ones, low);
    return false;
}

/* ---- Selectors, which lose `when others` and the value of a signal that a branch leaves alone
 * ---- */

/* Maps each net that a selector drives to its default, as Verilog. */
static GHashTable *read_defaults(Repair *repair)
{
    g_autoptr(GRegex) selector = compile(
        "^ *with .* select (?<net>\\w+) <=\\n(?:.*,\\n)*+ *(?:['\"](?<bits>[01XZ]+)['\"]|"
        "\\((?<top>\\d+) downto 0 => '(?<bit>[01XZ])'\\)|(?:wrap_)?(?<name>\\w+)) when others;");
    GHashTable *defaults = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(selector, repair->netlist->vhdl->str, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        const char *form = *group(repair, match, "bits") != '\0'  ? "\"\\g<bits>\""
                           : *group(repair, match, "bit") != '\0' ? "{\\g<top> + 1{1'b\\g<bit>}}"
                                                                  : "\\g<name>";
        g_hash_table_insert(defaults, (char *)group(repair, match, "net"),
                            g_match_info_expand_references(match, form, NULL));
    }
    return defaults;
}

static gboolean add_default(const GMatchInfo *match, GString *verilog, void *context)
{
    Repair *repair = context;
    const char *value = g_hash_table_lookup(repair->defaults, group(repair, match, "net"));
    if (value == NULL) {
        return refuse(repair, match,
                      "this GHDL drops the default of a `case` or `with ... select`");
    }
    expand(verilog, match, "\\0      default: \\g<net> <= ");
    g_string_append_printf(verilog, "%s;\n", value);
    return false;
}

/* ---- The rest ---- */

/* `resize` keeps the sign of a signed number that it shortens, and `to_signed` does not. */
static gboolean keep_sign(const GMatchInfo *match, GString *verilog, void *context)
{
    Repair *repair = context;
    const bool keeps =
        source_has(repair, match, "(\\w+\\.)*resize\\b") &&
        has(repair->netlist->raw->str, workspace_printf(repair->work, "%%%s:\\S+ := \\$strunc",
                                                        group(repair, match, "number")));
    expand(verilog, match,
           !keeps ? "\\0"
           : *group(repair, match, "top") == '\0'
               ? "\\g<start>$signed(\\g<in>) < 0;"
               : "\\g<start>{$signed(\\g<in>) < 0, \\g<in>[\\g<top> - 1:0]};");
    return false;
}

/* A signal that is all X is a latch, unless GHDL has warned that nothing drives it. */
static gboolean refuse_latch(const GMatchInfo *match, GString *verilog, void *context)
{
    Repair *repair = context;
    g_autofree char *warning =
        g_match_info_expand_references(match, "\\g<file>:\\g<line>:\\g<column>:warning", NULL);
    expand(verilog, match, "\\0");
    return strstr(repair->netlist->log->str, warning) == NULL &&
           refuse(repair, match,
                  "the signal \\g<name> is a latch, which this GHDL turns into X. Clock it, or "
                  "give it a value in every branch.");
}

static gboolean refuse_gate(const GMatchInfo *match, GString *verilog, void *context)
{
    (void)verilog;
    return refuse(context, match,
                  "this GHDL has no Verilog for its gate \\g<gate>, such as a register with two "
                  "clock edges needs");
}

/* As `assert`, it is off during reset, and is reported with its place in the VHDL. */
static gboolean place_assertion(const GMatchInfo *match, GString *verilog, void *context)
{
    Repair *repair = context;
    if (source_has(repair, match, "([^;\"]|\"[^\"]*\")*?\\bseverity\\s+(note|warning)\\b")) {
        return false;
    }
    expand(verilog, match,
           "`begin_keywords \"1800-2017\"\n`line \\g<line> \"\\g<file>\" 0\n"
           "  always @* assert (\\g<holds>);\n`end_keywords\n");
    unsigned lines = 0;
    for (const char *at = verilog->str; *at != '\0'; at++) {
        lines += *at == '\n';
    }
    g_string_append_printf(verilog, "`line %u \"%s\" 0\n", lines + 2, repair->path);
    return false;
}

#define A "$signed(\\2)"
#define B "$signed(\\3)"

/* In the order in which they are made. */
static const struct {
    const char *pattern, *replacement;
    GRegexEvalCallback mend;
} repairs[] = {
    {"^ *\\d+'b[01]+: (?<net>\\w+) <?= .*\\n(?= *endcase)", .mend = add_default},
    {"\\b(?<width>\\d+)'b0+(?<low>1[01]{31})\\b", .mend = extend_sign},
    {"\"(?<bits>[01XZ]+)\"", .mend = size_string},
    {"\\$signed\\([\\w']+\\) >>(?= )", "\\0>", NULL},
    {"(= )(\\S+) / (\\S+); // sdiv", "\\1" A " / " B ";", NULL},
    {"(= )(\\S+) % (\\S+); // srem", "\\1" A " % " B ";", NULL},
    {"(= )(\\S+) % (\\S+); // smod",
     "\\1" A " % " B " + (" A " % " B " != 0 && (" A " < 0) != (" B " < 0) ? " B " : 0);", NULL},
    {"(\\w+) <= std_logic_vector\\(abs \\$signed\\((\\S+)\\)\\);",
     "assign \\1 = " A " < 0 ? -\\2 : \\2;", NULL},
    {"(\\w+) <= (\\S+) when (.*) else (\\S+);", "assign \\1 = \\3 ? \\2 : \\4;", NULL},
    {PLACE "(?<start> *assign n(?<number>\\d+)_o = )(?<in>\\w+)\\[(?:(?<top>[1-9]\\d*):|0:)?0\\]; "
           "+// trunc",
     .mend = keep_sign},
    /* An asynchronous load follows its value for as long as it lasts. */
    {" or posedge (\\w+)\\)\\n *if \\(\\1\\)\\n *(\\w+) <= ([a-z]\\w*);\\n *else\\n.*\\n",
     "\\0  always @(\\3) if (\\1) \\2 <= \\3;\n", NULL},
    {PLACE "(?: *assign| *always @\\*\\n) +(?<name>\\S+) = \\d+'bX; // \\(i?signal\\)",
     .mend = refuse_latch},
    {"(?:" PLACE ")? *gate_(?<gate>\\w+) inst_\\d+ \\(", .mend = refuse_gate},
    {PLACE " *always @\\*\\n *if \\(!(?<holds>\\S+)\\)\\n *\\$fatal\\(1, \"assertion.*\\n",
     .mend = place_assertion},
};

bool netlist_repair(Workspace *work, const Netlist *netlist, const char *path, GString *verilog)
{
    Repair repair = {netlist, path, .work = work};
    repair.defaults = read_defaults(&repair);
    /* A name in VHDL may well be a keyword of SystemVerilog. */
    char *text = g_strconcat("`begin_keywords \"1364-2005\"\n", netlist->verilog->str,
                             "`end_keywords\n", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(repairs) && !repair.refused; i++) {
        g_autoptr(GRegex) regex = compile(repairs[i].pattern);
        g_autofree char *before = text;
        text = repairs[i].mend != NULL
                   ? g_regex_replace_eval(regex, before, -1, 0, 0, repairs[i].mend, &repair, NULL)
                   : g_regex_replace(regex, before, -1, 0, repairs[i].replacement, 0, NULL);
    }
    g_string_append(verilog, text);
    g_free(text);
    g_hash_table_unref(repair.defaults);
    return !repair.refused;
}
