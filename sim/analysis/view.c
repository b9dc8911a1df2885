/* Puts a GTKWave save file together from the lists in waves/, whose format docs/waves.md gives. */
#include "analysis/view.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analysis/commentary.h"
#include "analysis/dump.h"
#include "scenario/registers.h"
#include "util/files.h"
#include "util/resources.h"

/* GTKWave finds a save file's dump and filters by their place relative to its [savefile] line.
 * That folder need not exist, so the real one, which may move or be hard to quote, is never named.
 */
#define NOMINAL_FOLDER "/blitsim-output"
#define FILTER_FOLDER  "filters"

/* In pixels of the screen. GTKWave's zoom is -log2 of the time between two grid lines. */
enum {
    WINDOW_WIDTH = 1400,
    WINDOW_HEIGHT = 900,
    TREE_WIDTH = 280,
    LETTER_WIDTH = 9,
    LEAD_IN_WIDTH = 500, /* the waves left of the marker */
    MARGIN_WIDTH = 320,  /* the waves left of the first action, where there is no marker */
    GRID_WIDTH = 200,
};

static const struct {
    const char *parts[4]; /* files in waves/, from the top down; then NULL */
    double ns_per_pixel;
} VIEWS[] = {
    [VIEW_AREA] = {{"bench", "blitter", "area"}, 4.0},
    [VIEW_LINE] = {{"bench", "blitter", "line"}, 4.0},
    [VIEW_COLLISION] = {{"bench", "collision"}, 1.1},
    [VIEW_DENISE] = {{"bench", "denise"}, 3.0},
};

/* GTKWave's trace flags. A line "@FLAGS" sets them for the traces that follow. */
enum {
    TRACE_HEX = 0x2,
    TRACE_DECIMAL = 0x4,
    TRACE_BINARY = 0x8,
    TRACE_RIGHT_JUSTIFIED = 0x20,
    TRACE_BLANK = 0x200,
    TRACE_TRANSLATED = 0x2000,
    TRACE_GROUP_BEGIN = 0x800000,
    TRACE_GROUP_END = 0x1000000,
};

enum {
    MAX_USERS_SIGNALS = 300,
    MAX_NAME_LETTERS = 40,   /* a longer name is shown by its end */
    SHORT_NAME_LETTERS = 24, /* with longer ones, the tree of instances makes room */
    VALUE_LETTERS = 15,
    RED = 1, /* GTKWave's colours */
    YELLOW = 3,
};

typedef struct {
    int radix;
    int colour;         /* 0 is GTKWave's own */
    const char *filter; /* or NULL */
} Style;

typedef struct {
    const View *view;
    const char *dump_path;
    GArray *signals;
    GString *traces;
    GString *heading, *group; /* the group under way, which is written only if it gets a signal */
    uint64_t focus_ns;        /* where the action starts */
    size_t name_letters;      /* of the longest that is shown */
    const char *filters;      /* the name of their folder */
} Layout;

/* A filter is lines of "VALUE TEXT", the value in hex with as many digits as GTKWave shows.
 * "?COLOUR?" before the text fills the trace. */

/* Bits 8-1 of the offset. Without an access they are shown as 0, which is no register of ours. */
static void list_registers(GString *filter)
{
    g_string_append(filter, "00 -\n");
    for (uint32_t address = 1; address < REGISTER_SPACE / 2; address++) {
        const char *name = register_name((uint16_t)(2 * address));
        if (name != NULL) {
            g_string_append_printf(filter, "%02X %s\n", address, name);
        }
    }
}

/* Whether there is an access, above its channel. */
static void list_channels(GString *filter)
{
    static const char *const colours[BLITREF_CHANNELS] = {"DarkGreen", "DarkCyan", "DarkSlateBlue",
                                                          "SaddleBrown"};
    g_string_append(filter, "0 -\n");
    for (int channel = BLITREF_A; channel < BLITREF_CHANNELS; channel++) {
        g_string_append_printf(filter, "%d ?%s?%c\n", BLITREF_CYCLE_ACCESS | channel,
                               colours[channel], 'A' + channel);
    }
}

static void list_strobes(GString *filter)
{
    g_string_append(filter, "0 -\n1 STREQU\n2 STRVBL\n3 STRHOR\n");
}

static void list_stages(GString *filter)
{
    static const char *const names[BLITREF_STAGES] = {
        "idle", "start 1", "start 2", "start 3", "A", "B", "C",     "D",
        "open", "B",       "C",       "gap",     "D", "D", "drain", "last D"};
    for (unsigned stage = 0; stage < BLITREF_STAGES; stage++) {
        g_string_append_printf(filter, "%X %s\n", stage, names[stage]);
    }
}

/* The stages that hold a token. Two tokens at once stand out. */
static void list_tokens(GString *filter)
{
    for (unsigned tokens = 0; tokens < 16; tokens++) {
        g_string_append_printf(filter, "%X %s", tokens,
                               tokens == 0                    ? "-"
                               : (tokens & (tokens - 1)) != 0 ? "?DarkRed?"
                                                              : "");
        for (unsigned stage = 0; stage < 4; stage++) {
            if ((tokens >> stage & 1) != 0) {
                g_string_append_printf(filter, "%u%s", stage + 1, tokens >> stage > 1 ? "+" : "");
            }
        }
        g_string_append_c(filter, '\n');
    }
}

static void list_minterms(GString *filter)
{
    for (unsigned minterm = 0; minterm <= UINT8_MAX; minterm++) {
        g_string_append_printf(filter, "%02X $%02X = ", minterm, minterm);
        append_minterm(filter, (uint8_t)minterm);
        g_string_append(filter, "\n");
    }
}

static const struct {
    const char *name;
    void (*list)(GString *filter);
} FILTERS[] = {
    {"register", list_registers}, {"channel", list_channels}, {"stage", list_stages},
    {"tokens", list_tokens},      {"minterm", list_minterms}, {"strobe", list_strobes},
};

static char *filter_path(const char *folder, const char *filters, size_t index)
{
    return g_strdup_printf("%s/%s/%s.txt", folder, filters, FILTERS[index].name);
}

/* All runs share the filters, so their folder takes another name only for a file of the user's. */
static GString *choose_filter_folder(const char *folder)
{
    GString *filters = g_string_new(FILTER_FOLDER);
    for (size_t i = 0; i < G_N_ELEMENTS(FILTERS);) {
        g_autofree char *path = filter_path(folder, filters->str, i++);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!files_may_write(path) || g_file_test(parent, G_FILE_TEST_IS_REGULAR)) {
            g_string_append(filters, "+again");
            i = 0;
        }
    }
    return filters;
}

static bool save_filters(const char *folder, const char *filters, GString *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < G_N_ELEMENTS(FILTERS); i++) {
        g_autoptr(GString) filter = g_string_new(NULL);
        g_autofree char *path = filter_path(folder, filters, i);
        FILTERS[i].list(filter);
        ok = files_write(path, filter, error);
    }
    return ok;
}

static void begin_group(Layout *layout, const char *heading)
{
    if (layout->group->len > 0) {
        /* A heading pushes the values aside as a name does, so a long one is shown by its end. */
        const size_t letters = MIN(layout->heading->len, SHORT_NAME_LETTERS);
        const char *shown = layout->heading->str + layout->heading->len - letters;
        const char *cut = shown > layout->heading->str ? "~" : "";
        g_string_append_printf(layout->traces, "@%x\n-%s%s\n%s@%x\n-%s%s\n",
                               TRACE_GROUP_BEGIN | TRACE_BLANK, cut, shown, layout->group->str,
                               TRACE_GROUP_END | TRACE_BLANK, cut, shown);
        layout->name_letters = MAX(layout->name_letters, letters);
    }
    g_string_truncate(layout->group, 0);
    g_string_assign(layout->heading, heading);
}

static void add_trace(Layout *layout, const DumpSignal *signal, Style style)
{
    const int flags = TRACE_RIGHT_JUSTIFIED | (signal->width == 1 ? TRACE_BINARY : style.radix) |
                      (style.filter != NULL ? TRACE_TRANSLATED : 0);
    g_string_append_printf(layout->group, "@%x\n[color] %d\n", flags, style.colour);
    if (style.filter != NULL) {
        g_string_append_printf(layout->group, "^1 " NOMINAL_FOLDER "/%s/%s.txt\n", layout->filters,
                               style.filter);
    }
    const char *dot = strrchr(signal->path, '.');
    g_autofree char *name = g_strconcat(dot != NULL ? dot + 1 : signal->path, signal->range, NULL);
    const size_t letters = MIN(strlen(name), MAX_NAME_LETTERS);
    if (letters < strlen(name)) {
        g_string_append_printf(layout->group, "+{~%s} ", name + strlen(name) - letters + 1);
    }
    layout->name_letters = MAX(layout->name_letters, letters);
    g_string_append_printf(layout->group, DUMP_ROOT "%s%s\n", signal->path, signal->range);
}

static bool is_users(const Layout *layout, const char *path)
{
    return (layout->view->users_blitter && g_str_has_prefix(path, "blitter.")) ||
           (layout->view->users_collision && g_str_has_prefix(path, "collision.compare.")) ||
           g_str_has_prefix(path, "denise.");
}

/* One group for each instance in `scope`, if that is a user's unit. */
static void add_users_signals(Layout *layout, const char *scope)
{
    size_t shown = 0;
    for (guint i = 0; i < layout->signals->len && shown < MAX_USERS_SIGNALS; i++) {
        const DumpSignal *signal = &g_array_index(layout->signals, DumpSignal, i);
        if (g_str_has_prefix(signal->path, scope) && is_users(layout, signal->path)) {
            g_autofree char *instance =
                g_strndup(signal->path, (size_t)(strrchr(signal->path, '.') - signal->path));
            if (strcmp(instance, layout->heading->str) != 0) {
                begin_group(layout, instance);
            }
            add_trace(layout, signal, (Style){.radix = TRACE_HEX});
            shown++;
        }
    }
}

static const DumpSignal *find_signal(const Layout *layout, const char *path)
{
    for (guint i = 0; i < layout->signals->len; i++) {
        const DumpSignal *signal = &g_array_index(layout->signals, DumpSignal, i);
        if (strcmp(signal->path, path) == 0) {
            return signal;
        }
    }
    return NULL;
}

static bool read_style(Style *style, const char *word)
{
    static const struct {
        const char *name;
        Style style;
    } looks[] = {
        {"hex", {.radix = TRACE_HEX}},       {"decimal", {.radix = TRACE_DECIMAL}},
        {"binary", {.radix = TRACE_BINARY}}, {"red", {.colour = RED}},
        {"yellow", {.colour = YELLOW}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        if (strcmp(looks[i].name, word) == 0) {
            style->radix = looks[i].style.radix != 0 ? looks[i].style.radix : style->radix;
            style->colour = MAX(style->colour, looks[i].style.colour);
            return true;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FILTERS); i++) {
        if (strcmp(FILTERS[i].name, word) == 0) {
            style->filter = FILTERS[i].name;
            return true;
        }
    }
    return false;
}

/* A signal that the dump lacks is left out: a view is most needed just after the RTL has changed.
 */
static bool add_signal(Layout *layout, const char *path, char **rest)
{
    Style style = {.radix = TRACE_HEX};
    for (const char *word; (word = strtok_r(NULL, " \t", rest)) != NULL;) {
        if (!read_style(&style, word)) {
            return false;
        }
    }
    const DumpSignal *signal = find_signal(layout, path);
    if (signal != NULL && !is_users(layout, path)) {
        add_trace(layout, signal, style);
    }
    return true;
}

static bool read_line(Layout *layout, char *line)
{
    line[strcspn(line, "#")] = '\0';
    char *rest = NULL;
    const char *first = strtok_r(line, " \t", &rest);
    if (first == NULL) {
        return true;
    }
    if (strcmp(first, "@group") == 0) {
        begin_group(layout, g_strstrip(rest));
    } else if (strcmp(first, "@users") == 0) {
        add_users_signals(layout, g_strstrip(rest));
    } else if (strcmp(first, "@focus") == 0) {
        const DumpSignal *signal = find_signal(layout, g_strstrip(rest));
        layout->focus_ns = signal != NULL ? dump_first_change(layout->dump_path, signal) : 0;
    } else {
        return first[0] != '@' && add_signal(layout, first, &rest);
    }
    return true;
}

static bool read_part(Layout *layout, const char *name, GString *error)
{
    g_autofree char *resource = g_strdup_printf("waves/%s.view", name);
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) content = g_string_new(NULL);
    bool ok = resources_find(resource, path, error) && files_read(path->str, content, error);
    char *rest = content->str;
    for (int number = 1; ok && rest != NULL; number++) {
        ok = read_line(layout, strsep(&rest, "\n"));
        if (!ok) {
            g_string_append_printf(error, "%s:%d: unknown directive or style", resource, number);
        }
    }
    begin_group(layout, "");
    return ok;
}

static void append_header(GString *save, const char *name, const Layout *layout)
{
    const View *view = layout->view;
    const double scale = VIEWS[view->kind].ns_per_pixel;
    const double start = view->marker_ns >= 0 ? (double)view->marker_ns - LEAD_IN_WIDTH * scale
                                              : (double)layout->focus_ns - MARGIN_WIDTH * scale;
    g_string_append_printf(save, "[dumpfile] \"" NOMINAL_FOLDER "/%s.fst\"\n", name);
    g_string_append_printf(save, "[savefile] \"" NOMINAL_FOLDER "/%s.gtkw\"\n", name);
    g_string_append_printf(save, "[timestart] %.0f\n", fmax(start, 0));
    g_string_append_printf(save, "[size] %d %d\n", WINDOW_WIDTH, WINDOW_HEIGHT);
    g_string_append_printf(save, "*%f %" PRId64 "\n", -log2(GRID_WIDTH * scale), view->marker_ns);
    g_string_append(save, "[treeopen] TOP.\n[treeopen] " DUMP_ROOT "\n");
    /* GTKWave puts each value after the longest name, and cuts off what the pane cannot hold. */
    const bool has_tree = layout->name_letters <= SHORT_NAME_LETTERS;
    g_string_append_printf(save, "[sst_width] %d\n[sst_expanded] %d\n[signals_width] %zu\n",
                           has_tree ? TREE_WIDTH : 1, has_tree,
                           (layout->name_letters + VALUE_LETTERS) * LETTER_WIDTH);
}

bool view_save(const char *stem, const View *view, GString *error)
{
    g_autofree char *name = g_path_get_basename(stem);
    g_autofree char *folder = g_path_get_dirname(stem);
    g_autofree char *dump_path = g_strconcat(stem, ".fst", NULL);
    g_autofree char *save_path = g_strconcat(stem, ".gtkw", NULL);
    g_autoptr(GArray) signals = dump_read_signals(dump_path, error);
    g_autoptr(GString) traces = g_string_new(NULL);
    g_autoptr(GString) heading = g_string_new(NULL);
    g_autoptr(GString) group = g_string_new(NULL);
    g_autoptr(GString) save = g_string_new(NULL);
    g_autoptr(GString) filters = choose_filter_folder(folder);
    Layout layout = {view, dump_path, signals, traces, heading, group, 0, 0, filters->str};
    bool ok = signals != NULL;
    for (const char *const *part = VIEWS[view->kind].parts; ok && *part != NULL; part++) {
        ok = read_part(&layout, *part, error);
    }
    append_header(save, name, &layout);
    g_string_append(save, traces->str);
    return ok && save_filters(folder, filters->str, error) && files_write(save_path, save, error);
}
