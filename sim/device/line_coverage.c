/* Merges the counts that a device's processes leave, in Verilator's format, into one lcov file. */
#include <stdlib.h>
#include <string.h>

#include "device/build.h"
#include "device/device.h"
#include "util/files.h"
#include "util/strings.h"
#include "util/tool.h"

enum {
    MAX_RANGES_SHOWN = 12,
};

struct LineCoverage {
    char *folder;
    bool is_ours; /* or the environment named it, and it stays */
};

/* What is known of one line of a source. */
typedef struct {
    uint64_t count;
    bool has_code;
} Line;

LineCoverage *line_coverage_begin(GString *error)
{
    const char *named = getenv(DEVICE_COVERAGE_VARIABLE);
    char *folder = named != NULL ? g_strdup(named) : temporary_folder_make(error);
    if (folder == NULL) {
        return NULL;
    }
    return g_memdup2(&(LineCoverage){folder, named == NULL}, sizeof(LineCoverage));
}

void line_coverage_count_here(const LineCoverage *coverage)
{
    g_setenv(DEVICE_COVERAGE_VARIABLE, coverage->folder, false);
}

/* A point is a line `C 'FIELDS' COUNT`, and each field is \1 NAME \2 VALUE. The last, h, is the
 * instance, which is dropped so that all instances of a module add up. */
static bool add_points(GHashTable *points, GString *file)
{
    const bool is_whole = g_str_has_suffix(file->str, "\n");
    char *rest = NULL;
    for (char *line = strtok_r(file->str, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        char *instance = strstr(line, "\1h\2");
        if (instance != NULL) {
            const uint64_t count = g_ascii_strtoull(strrchr(line, '\'') + 1, NULL, 10);
            *instance = '\0';
            if (!g_hash_table_contains(points, line)) {
                g_hash_table_insert(points, g_strdup(line), g_new0(uint64_t, 1));
            }
            *(uint64_t *)g_hash_table_lookup(points, line) += count;
        }
    }
    return is_whole;
}

static bool read_points(const LineCoverage *coverage, GHashTable *points, GString *error)
{
    g_autoptr(GDir) folder = g_dir_open(coverage->folder, 0, NULL);
    bool good = true;
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (!g_str_has_suffix(name, ".dat")) { /* a draft, whose worker was stopped */
            continue;
        }
        g_autofree char *path = g_build_filename(coverage->folder, name, NULL);
        g_autoptr(GString) file = g_string_new(NULL);
        good = good && files_read(path, file, error);
        if (good && !add_points(points, file)) {
            g_string_append(error, "the counts of lines were cut short: is TMPDIR full?");
            good = false;
        }
    }
    return good;
}

/* NULL if the point has no such field. Verilator writes an awkward byte as %XX. */
static char *field_of(const char *point, const char *start)
{
    const char *value = strstr(point, start);
    if (value == NULL) {
        return NULL;
    }
    value += strlen(start);
    g_autofree char *escaped = g_strndup(value, strcspn(value, "\1"));
    char *plain = g_uri_unescape_string(escaped, NULL);
    return plain != NULL ? plain : g_steal_pointer(&escaped);
}

/* The field S lists the point's lines, as in 7,9-12. A line that several points share, such as
 * `if (x) y <= 1;`, has been reached as often as the rarest. */
static void count_lines(void *point, void *count, void *sources)
{
    g_autofree char *name = field_of(point, "\1f\2");
    g_autofree char *ranges = field_of(point, "\1S\2");
    if (name == NULL || ranges == NULL) {
        return;
    }
    GArray *lines = g_tree_lookup(sources, name);
    if (lines == NULL) {
        lines = g_array_new(false, true, sizeof(Line));
        g_tree_insert(sources, g_strdup(name), lines);
    }
    for (char *at = ranges; g_ascii_isdigit(*at); at += *at == ',') {
        const guint first = (guint)strtoul(at, &at, 10);
        const guint last = *at == '-' ? (guint)strtoul(at + 1, &at, 10) : first;
        g_array_set_size(lines, MAX(lines->len, last + 1));
        for (guint number = first; number <= last; number++) {
            Line *line = &g_array_index(lines, Line, number);
            const uint64_t reached = *(const uint64_t *)count;
            *line = (Line){line->has_code ? MIN(line->count, reached) : reached, true};
        }
    }
}

static bool is_missed(const GArray *lines, guint number)
{
    const Line *line = &g_array_index(lines, Line, number);
    return number < lines->len && line->has_code && line->count == 0;
}

static void append_missed(GString *summary, const GArray *lines)
{
    unsigned shown = 0;
    for (guint first = 1; first < lines->len && shown <= MAX_RANGES_SHOWN; first++) {
        if (is_missed(lines, first) && !is_missed(lines, first - 1)) {
            guint last = first;
            while (is_missed(lines, last + 1)) {
                last++;
            }
            g_string_append(summary, shown == 0 ? "; never " : ", ");
            if (shown++ == MAX_RANGES_SHOWN) {
                g_string_append(summary, "...");
            } else {
                g_string_append_printf(summary, last > first ? "%u-%u" : "%u", first, last);
            }
        }
    }
}

static void describe_source(const char *name, const GArray *lines, GString *lcov, GString *summary)
{
    unsigned found = 0;
    unsigned reached = 0;
    g_string_append_printf(lcov, "TN:\nSF:%s\n", name);
    for (guint number = 1; number < lines->len; number++) {
        const Line *line = &g_array_index(lines, Line, number);
        if (line->has_code) {
            g_string_append_printf(lcov, "DA:%u,%" G_GUINT64_FORMAT "\n", number, line->count);
            found++;
            reached += line->count > 0;
        }
    }
    g_string_append_printf(lcov, "LF:%u\nLH:%u\nend_of_record\n", found, reached);

    g_string_append(summary, "  ");
    append_printable(summary, name);
    g_string_append_printf(summary, ": %u of %u", reached, found);
    append_missed(summary, lines);
    g_string_append_c(summary, '\n');
}

static int compare_names(const void *left, const void *right, void *unused)
{
    (void)unused;
    return strcmp(left, right);
}

static bool write_lcov(GHashTable *points, const char *path, GString *summary, GString *error)
{
    g_autoptr(GTree) sources =
        g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_array_unref);
    g_hash_table_foreach(points, count_lines, sources);
    g_autoptr(GString) lcov = g_string_new(NULL);
    g_string_append(summary, "Lines of RTL reached, as counted in ");
    append_printable(summary, path);
    g_string_append(summary, g_tree_nnodes(sources) > 0 ? ":\n" : ": none were counted\n");
    for (GTreeNode *node = g_tree_node_first(sources); node != NULL;
         node = g_tree_node_next(node)) {
        describe_source(g_tree_node_key(node), g_tree_node_value(node), lcov, summary);
    }
    return files_write(path, lcov, error);
}

bool line_coverage_end(LineCoverage *coverage, const char *path, GString *summary, GString *error)
{
    g_autoptr(GHashTable) points = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const bool good = read_points(coverage, points, error) &&
                      (path == NULL || write_lcov(points, path, summary, error));
    if (coverage->is_ours) {
        temporary_folder_remove(g_steal_pointer(&coverage->folder));
    }
    g_free(coverage->folder);
    g_free(coverage);
    return good;
}
